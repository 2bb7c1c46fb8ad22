"""Things that a test needs from outside the checkout."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CATALOGUE_VERSION = "3.8.6"


def missing(reason):
    """Skip on a developer's machine, and fail in CI, where everything must be there."""
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


def shared(*parts):
    path = ROOT.parent.joinpath("shared", *parts)
    if not path.exists():
        missing(f"../shared/{'/'.join(parts)} is not beside the checkout")
    return path
