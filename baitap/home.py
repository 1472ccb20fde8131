"""baitap's data folder on this computer."""

import os
from pathlib import Path

from platformdirs import user_data_path


def user_folder() -> Path:
    return Path(os.environ.get("BAITAP_HOME") or user_data_path("baitap", appauthor=False))
