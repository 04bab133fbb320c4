# VapourSynth's headers, the tool that packs the wheel, and what its test needs.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - vapoursynth=73
  - python=3.12
  - pip
  - wheel
  - mypy
