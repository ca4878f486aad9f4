"""Colours, as "#rrggbb". Each is light enough for dark text and stands out on video."""

import colorsys
import zlib

import numpy as np

INK = "#10141b"
STAGE = "#0b0e13"
HIGHLIGHT = "#ffffff"
_PEOPLE = ("#38d6c0", "#ffb454", "#7fb2ff", "#ff8fb1", "#b7e35f", "#c6a2ff", "#ffe066", "#ff8f6b")
# The built-in actions get evenly spread hues, with those that are often seen together far apart.
_SPREAD = (
    *("wave", "sit_down", "kick", "run", "raise_hand", "squat", "drink", "push_up", "clap", "walk"),
    *("throw", "bend", "jumping_jack", "phone_call", "lunge", "stand_up", "punch", "jump", "fall"),
)
_EVIDENCE_STOPS = np.array([(96, 125, 170), (255, 214, 80), (255, 72, 60)])


def person_colour(person: int) -> str:
    return _PEOPLE[(person - 1) % len(_PEOPLE)]


def action_colour(action: str) -> str:
    """The same name always has the same colour."""
    if action in _SPREAD:
        hue = (_SPREAD.index(action) + 1) / len(_SPREAD)
    else:
        hue = zlib.crc32(action.encode(errors="replace")) / 2**32
    return _hex(np.array(colorsys.hls_to_rgb(hue % 1, 0.7, 0.66)) * 255)


def evidence_colour(strength: float) -> str:
    """From cool at 0 to hot at 1."""
    return _hex(np.array([np.interp(strength, (0, 0.5, 1), channel) for channel in _EVIDENCE_STOPS.T]))


def _hex(rgb: np.ndarray) -> str:
    return "#" + bytes(rgb.round().astype(np.uint8)).hex()
