# The cross compiler for Windows. It is Clang, because GCC cannot align the stack for AVX there.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-22=22.1
  - lld=22.1
  - llvm-tools-22=22.1
  - gxx_impl_win-64=14 # for MinGW-w64's headers and libraries, and the C++ library
  - meson=1 # dav1d's build
