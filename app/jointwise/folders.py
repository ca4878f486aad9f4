"""Where Jointwise keeps things. Two environment variables move them."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    """What can be fetched or computed again."""
    return Path(os.environ.get("JOINTWISE_CACHE") or platformdirs.user_cache_path("jointwise", False))


def data_folder() -> Path:
    """What the user made: settings and taught actions."""
    return Path(os.environ.get("JOINTWISE_DATA") or platformdirs.user_data_path("jointwise", False))
