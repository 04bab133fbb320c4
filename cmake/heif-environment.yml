# The readers of AVIF and HEIC. conda-forge builds them against other releases of dav1d and SVT-AV1
# than environment.yml has, so they get an environment of their own.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - libavif=1.4
  - libheif=1.19=lgpl*
