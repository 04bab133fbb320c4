# shellcheck shell=bash
# Sets up the cross build for Windows. Sourced after cmake/toolchain.sh, from the project's root.

# Follows enter_toolchain, whose build tools it keeps. Sets $cross, the compiler's environment, and
# $windows_libraries, where cmake/windows/build-libraries installs.
# shellcheck disable=SC2154 # cmake/toolchain.sh sets $cache and $toolchain
enter_windows_toolchain() {
    cross=$(environment windows-compiler cmake/windows/environment.yml)
    windows_libraries=$cache/windows-libraries
    local system=$cross/x86_64-w64-mingw32/sysroot/usr
    # The C++ library was built by GCC, whose thread-local variables are the emulated kind.
    local flags="--target=x86_64-w64-mingw32 --sysroot=$cross -idirafter$system/include -femulated-tls"
    export HOST_CC=$CC
    export CC="$cross/bin/clang-22 $flags" CXX="$cross/bin/clang++-22 $flags"
    export LDFLAGS="-B$system/lib -L$system/lib -L$windows_libraries/lib -fuse-ld=lld -static"
    export CROSS_PREFIX=$cross/bin/x86_64-w64-mingw32-
    export CMAKE_TOOLCHAIN_FILE=$PWD/cmake/windows/toolchain.cmake CMAKE_PREFIX_PATH=$windows_libraries
    export PKG_CONFIG_PATH='' PKG_CONFIG_LIBDIR=$windows_libraries/lib/pkgconfig
    export PATH=$toolchain/bin:$cross/bin:$PATH
}
