"""Limits on input, each far above real use."""

MAX_TEXT_BYTES = 1_000_000
MAX_IMAGE_BYTES = 10_000_000
MAX_VARIANTS = 10_000
MAX_VERSIONS = 5_000
MAX_OPTIONS = 26
MAX_JOBS = 60
MAX_DRAWS = 3_000  # tries to find one variant
MAX_EXPONENT = 300  # numbers stay inside the range of a double, which every target uses
