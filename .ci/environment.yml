# The linters that .ci/run installs.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-22=22.1 # clang-tidy's own headers
  - clang-tools=22.1
  - shellcheck=0.11
  - typescript=5.9
