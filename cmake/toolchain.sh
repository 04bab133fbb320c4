# shellcheck shell=bash
# Makes and enters conda-forge environments. Sourced by ./run and .ci/run, from the project's root.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/ssimulacra2_vk

say() { printf '==> %s\n' "$*" >&2; }

fail() {
    printf 'error: %s\n' "$*" >&2
    exit 1
}

# Prints conda-forge's name for this system.
platform() {
    case $(uname -sm) in
    "Linux x86_64") echo linux-64 ;;
    "Linux aarch64") echo linux-aarch64 ;;
    *) fail "the toolchain is for x86-64 and arm64 Linux; docs/install.md shows a build with plain CMake" ;;
    esac
}

# Prints the path of micromamba, mamba or conda, and downloads the first where there is none.
package_manager() {
    type -P micromamba || type -P mamba || type -P conda || {
        local program=$cache/micromamba
        if [ ! -x "$program" ]; then
            say "Downloading micromamba"
            curl --fail --location --progress-bar --connect-timeout 15 --output "$program.part" \
                "https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-$(platform)" ||
                fail "cannot download micromamba with curl; put micromamba, mamba or conda on PATH"
            chmod +x "$program.part"
            mv "$program.part" "$program"
        fi
        echo "$program"
    }
}

# manifest_for PLATFORM MANIFEST: manifests are written for linux-64. Elsewhere the compilers have
# other names, and a build that is named by its hash does not exist.
manifest_for() {
    local changes=
    [ "$1" = linux-64 ] || changes="s/_linux-64=/_$1=/; s/=h[0-9a-f]{7}_[0-9]+.*//"
    grep -v '^ *#' "$2" | sed -E "$changes"
}

# environment NAME MANIFEST: prints the folder of that environment, which it makes on first use.
environment() (
    set -e
    platform=$(platform)
    manifest=$(manifest_for "$platform" "$2")
    prefix=$cache/$1-$(sha256sum <<<"$manifest" | cut -c1-8)
    mkdir -p "$cache"
    exec 9>"$cache/lock"
    flock 9
    if [ ! -e "$prefix/.complete" ]; then
        manager=$(package_manager)
        say "Installing the $1 in $prefix (once; a few minutes)"
        rm -rf "$prefix"
        echo "$manifest" >"$prefix.yml"
        CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true CONDA_PKGS_DIRS=$cache/packages \
            "$manager" env create --prefix "$prefix" --file "$prefix.yml" >&2
        touch "$prefix/.complete"
    fi
    echo "$prefix"
)

# package_info ENVIRONMENT PACKAGE: prints the folder that has the package's licences and recipe.
package_info() { echo "$(jq -r .extracted_package_dir "$1/conda-meta/$2"-[0-9]*.json)/info"; }

# copy_licenses ENVIRONMENT FOLDER PACKAGE...
copy_licenses() {
    local package
    for package in "${@:3}"; do
        mkdir -p "$2/$package"
        cp -R "$(package_info "$1" "$package")/licenses/." "$2/$package"
    done
}

# Prints the address of a mirror of Debian, and fails where there is none or no apt to ask it.
debian_mirror() {
    local mirrors=${S2VK_DEBIAN_MIRROR:-}
    type -P apt-get >/dev/null || return 1
    # shellcheck disable=SC2016 # apt expands this itself
    [ -n "$mirrors" ] || mirrors=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' |
        sed -n '\,/debian/$,p')
    [ -n "$mirrors" ] && echo "${mirrors%%$'\n'*}"
}

vapoursynth_headers() { echo "$(environment vapoursynth vapoursynth/environment.yml)/include/vapoursynth"; }

# Sets $toolchain and the variables that make CMake and FFmpeg's configure use it.
enter_toolchain() {
    platform >/dev/null
    toolchain=${S2VK_TOOLCHAIN:-}
    if [ -z "$toolchain" ]; then
        [[ $cache != *[[:space:]]* ]] ||
            fail "the toolchain cannot live in '$cache'; set XDG_CACHE_HOME to a path with no spaces"
        toolchain=$(environment toolchain environment.yml)
    fi
    export PATH=$toolchain/bin:$PATH
    local compilers
    compilers=$toolchain/bin/$(uname -m)-conda-linux-gnu
    export CC=$compilers-gcc CXX=$compilers-g++
    export CMAKE_PREFIX_PATH=$toolchain CMAKE_GENERATOR=Ninja
    export PKG_CONFIG_PATH=$toolchain/lib/pkgconfig:$toolchain/share/pkgconfig
    [ -x "$CC" ] || fail "$toolchain is not an environment made from environment.yml"
}
