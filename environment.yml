# The toolchain and libraries that ./run installs into build/toolchain.
channels:
  - conda-forge
dependencies:
  # Compilers and build tools
  - gcc_linux-64=14
  - gxx_linux-64=14
  - sysroot_linux-64=2.28
  - cmake
  - ninja
  - make
  - nasm
  - pkg-config
  - patch
  - patchelf
  # Vulkan
  - shaderc=2026.3
  - spirv-tools
  - libvulkan-headers=1.4.341
  - libvulkan-loader
  - mesa-lavapipe=26.2
  - vulkan-validation-layers
  # The library and the command
  - libhwy
  - nlohmann_json
  - cli11
  # The bundled ffmpeg
  - dav1d-dev
  - svt-av1
  - x264
  - zimg
  - zlib
  # Tests and checks
  - gtest
  - gmock
  - clang-22
  - clang-tools=22
  - shellcheck
