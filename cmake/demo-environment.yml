# The stock FFmpeg that a first ./run demo encodes with, and builds the command against.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - ffmpeg=9.0.2=gpl*
