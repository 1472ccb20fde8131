"""Keep setuptools out of build/, where a stale copy of a renamed question would ship again."""

import tempfile

from setuptools import setup

with tempfile.TemporaryDirectory() as scratch:
    setup(options={"build": {"build_base": scratch}})
