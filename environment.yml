# The compilers and libraries that ./run installs. The linters are in .ci/environment.yml.
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Compilers and build tools. The old system root lets the programs run on glibc 2.28 and later.
  - gcc_linux-64=14
  - gxx_linux-64=14
  - sysroot_linux-64=2.28
  - cmake=4.4
  - ninja=1.13
  - make=4.4
  - nasm=2.16
  - pkg-config=0.29
  - patch=2.8
  - patchelf=0.19
  - curl=8
  # Vulkan
  - shaderc=2026.3
  - spirv-tools=2026.4
  - libvulkan-headers=1.4.341
  # The library and the command
  - lcms2=2.19
  - libhwy=1.4
  - nlohmann_json=3.12
  - cli11=2.7
  # Stills; cmake/heif-environment.yml has the rest
  - libjpeg-turbo=3.2
  - libjxl=0.12
  - libpng=1.6
  - libwebp-base=1.6
  # The bundled ffmpeg
  - dav1d-dev=1.5
  - ffnvcodec-headers=13.0
  - libopus=1.6
  - libva=2.24
  - libvpx=1.17
  - libxml2-devel=2.15.2=h031cc0b_0 # the build without ICU, which is 35 MB
  - openssl=3
  - svt-av1=4.2
  - x264=1!164
  - x265=3.5
  - zimg=3.0
  - zlib=1.3
  # Tests
  - gtest=1.17
  - gmock=1.17
  - jq=1.8
  - libvulkan-loader=1.4.341
  - mesa-lavapipe=26.2
  - vulkan-validation-layers=1.4.341
