"""The formats' names. This module is light, so that `--help` can import it."""

from enum import StrEnum
from pathlib import Path


class Format(StrEnum):
    CSV = "csv"
    JSON = "json"
    ELAN = "elan"
    BORIS = "boris"
    LABEL_STUDIO = "label-studio"
    ACTIVITYNET = "activitynet"
    WEBVTT = "webvtt"
    PYSKL = "pyskl"
    CLIPS = "clips"


READABLE = (Format.CSV, Format.JSON, Format.ELAN, Format.BORIS, Format.LABEL_STUDIO)
ONE_VIDEO_A_FILE = (Format.JSON, Format.ELAN, Format.WEBVTT)
NEEDING_VIDEOS = (Format.PYSKL, Format.CLIPS)
# Where two formats share a suffix, it stands for the first.
SUFFIXES = {
    Format.CSV: ".csv",
    Format.JSON: ".json",
    Format.ELAN: ".eaf",
    Format.BORIS: ".tsv",
    Format.LABEL_STUDIO: ".json",
    Format.ACTIVITYNET: ".json",
    Format.WEBVTT: ".vtt",
    Format.PYSKL: ".pkl",
}


def format_of(path: Path) -> Format | None:
    return next((form for form, suffix in SUFFIXES.items() if suffix == path.suffix.lower()), None)
