"""From a course to its formats: checks, workers, staged output and what is kept between runs."""

import gc


def collect_garbage_rarely() -> None:
    """Python's default would walk the many small objects of a build over and over."""
    gc.set_threshold(50_000, 20, 100)
