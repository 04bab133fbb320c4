# shellcheck shell=bash
# Unpacks Debian 13's packages for tests. It needs apt and dpkg, but no root.
# shellcheck source=cmake/toolchain.sh
. "$(dirname "${BASH_SOURCE[0]}")/../cmake/toolchain.sh"

# debian_root NAME ARCHITECTURE PACKAGE...: prints a folder that holds those packages and all they
# depend on, down to the dynamic linker. It is made on first use.
debian_root() (
    set -e
    name=$1 architecture=$2
    shift 2
    root=$cache/$name-$(echo "$architecture $*" | sha256sum | cut -c1-8)
    mkdir -p "$cache"
    exec 9>"$cache/$name.lock"
    flock 9
    if [ ! -d "$root" ]; then
        say "Unpacking Debian's $* in $root (once)"
        work=$(mktemp -d "$cache/download.XXXXXX") || exit
        trap 'rm -rf "$work"' EXIT
        download_from_debian "$work" "$architecture" "$@" >&2 || fail "cannot download $*"
        for package in "$work"/archives/*.deb; do
            dpkg -x "$package" "$work/root" || fail "cannot unpack $package"
        done
        ln -s usr/lib "$work/root/lib"
        mv "$work/root" "$root"
    fi
    echo "$root"
)

# download_from_debian FOLDER ARCHITECTURE PACKAGE...: leaves them in FOLDER/archives.
download_from_debian() {
    local work=$1 architecture=$2
    local keys=/usr/share/keyrings/debian-archive-keyring.gpg mirror
    shift 2
    type -P apt-get >/dev/null || fail "$* come by apt-get"
    [ -e "$keys" ] || fail "install debian-archive-keyring, which vouches for $*"
    mirror=$(debian_mirror) || fail "apt knows no mirror of Debian; name one in S2VK_DEBIAN_MIRROR"
    echo "deb [signed-by=$keys] $mirror trixie main" >"$work/sources.list"
    mkdir -p "$work/lists/partial" "$work/archives/partial"
    touch "$work/status" # with nothing counted as installed, every library comes too
    local apt=(apt-get -qq -oDir::Etc::sourcelist="$work/sources.list"
        -oDir::Etc::sourceparts=/dev/null -oDir::State::Lists="$work/lists"
        -oDir::State::status="$work/status" -oDir::Cache="$work" -oAPT::Sandbox::User="$(id -un)"
        -oAPT::Architecture="$architecture" -oAPT::Architectures="$architecture")
    "${apt[@]}" update --error-on=any &&
        "${apt[@]}" install --download-only --no-install-recommends "$@"
}
