"""Where games keep what is installed on this machine."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    return Path(os.environ.get("TABLEJUDGE_HOME") or user_data_path("tablejudge"))
