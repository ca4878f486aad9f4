"""Captured motion as takes: each source's labels mapped to ours, on MediaPipe's proportions."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

import numpy as np

from jtgraphformer.training import spans
from jtgraphformer.training.anatomy import retarget, rotation, sensor_pitch
from jtgraphformer.training.motion import MOTION_RATE_HZ, MotionClip, read_motion
from jtgraphformer.training.takes import Take
from jtgraphformer.training.vocabulary import LABELS, UNSURE

# utkinect and msrc12 are for testing only.
TRAINING_SETS = (
    *("accad", "berkeley_mhad", "cad60", "hdm05", "kard", "kinder_gator"),
    *("msr_action3d", "msr_daily_subset", "precog", "reactidle", "ui_prmd", "utd_mhad"),
)
# The first pattern that matches a source's whole label names it. Whatever is left is "none".
_PATTERNS = {
    "unsure": "horizontal arm wave|toss paper|pick up and throw|tennis serve|basketball shoot|throwBasketball"
    "|hammer|bowling|sit to stand|shoulder (abduction|scaption)|straight leg raise|elbowToKnee|sneak"
    "|grabHighR|back fist|elbow strike|rinsing.*|random.|lie down on sofa|take umbrella|carry"
    "|lift your leg.*|.*(Crouch|Skip|Hop|Leap|Jump|Box$|box$|Box_|BoxTo|BoxT2|BoxLift|SideStep|Sidestep).*"
    "|.*(Ready|Victory|Extended|Form_|RandomStuff|Advance|Retreat|Bounce|Duck|Stance|CartWheel|Capoeira).*",
    "wave": ".*wave.*",
    "clap": "clap.*",
    "raise_hand": "raise your (other )?hand",
    "jumping_jack": ".*jumping jacks",
    "jump": "jump.*|hopBothLegs",
    "squat": ".*squat",
    "lunge": ".*lunge",
    "kick": "(?i:.*(kick|roundhouse|crescent).*)",
    "punch": "(?i:.*(punch|boxing|jab|hook|uppercut|backfist).*)|(Body)?Cross.*",
    "throw": "(high )?throw.*",
    "run": "run in place.*|jog.*|.*Run.*",
    "walk": "walk.*|.*Walk.*",
    "sit_down": "sit down",
    "stand_up": "stand up",
    "bend": "bend|bow|touch your toes|depositFloorR|pick up",
    "drink": "drink.*",
    "phone_call": "phone call|talking on the phone",
}
_EXCEPTIONS = {"hopBothLegs": "jump", "PickUpBox": "bend", "WalkWithBox": "walk", "RunWithBox": "run"}
_NEVER_AT_REST = {"reactidle", "cad60"}
_SINGLE_CYCLES = {"hopBothLegs", "squat", "jogLeftCircle", "rotateArmsBothBackward"}
_WALK_SPEEDS, _RUN_SPEED = (0.35, 1.6), 2.0


def action_of(label: str) -> str:
    matches = (name for name, pattern in _PATTERNS.items() if re.fullmatch(pattern, label))
    return _EXCEPTIONS.get(label) or next(matches, "none")


def read_fitted(folder: Path, sets: Collection[str]) -> list[MotionClip]:
    """The clips, level and with MediaPipe's proportions."""
    clips = read_motion(folder, sets)
    frames = defaultdict(list)
    for clip in clips:
        frames[clip.performer].append(clip.xyz[::5])
    level = {performer: rotation(0, -sensor_pitch(np.concatenate(xyz))) for performer, xyz in frames.items()}
    return [replace(clip, xyz=retarget(clip.xyz @ level[clip.performer].T)) for clip in clips]


def captured_takes(folder: Path) -> list[Take]:
    takes = (_take(clip) for clip in read_fitted(folder, TRAINING_SETS))
    return [take for take in takes if take.active.sum() >= 6]


def _take(clip: MotionClip) -> Take:
    xyz = _without_t_pose(clip.xyz) if clip.set == "kinder_gator" else clip.xyz
    action = action_of(clip.label)
    if clip.spans:
        labels = np.zeros(len(xyz), int)
        for span in clip.spans:
            frames = slice(round(span.start_s * MOTION_RATE_HZ), round(span.end_s * MOTION_RATE_HZ))
            labels[frames] = LABELS[action_of(span.label)]
        return Take(xyz, labels, labels > 0, "martial arts", clip.performer)
    if clip.set == "accad" and action in ("walk", "run"):
        labels = _gaits(xyz, clip.label)
        return Take(xyz, labels, labels > 0, f"{action} about", clip.performer)
    # accad has one or two clips of each name, and its unsure ones hold unmarked walks and runs.
    kind = (
        f"assorted {action}"
        if clip.set == "accad"
        else re.sub(r" (with \w+ )?other( leg| arm)?", "", clip.label)
    )
    throughout = (
        (clip.set in _NEVER_AT_REST and action in ("none", "unsure"))
        or (clip.set == "hdm05" and clip.label in _SINGLE_CYCLES)
        or (clip.set == "accad" and action in ("none", "unsure"))
    )
    active = (spans.whole if throughout else spans.FINDERS[action])(xyz)
    return Take(xyz, LABELS[action] * active, active, kind, clip.performer)


def _gaits(xyz: np.ndarray, label: str) -> np.ndarray:
    speed = spans.ground_speed(xyz)
    slowest, fastest = _WALK_SPEEDS
    walking = speed < (fastest if "Run" in label else np.inf)
    choices = {0: speed < slowest, LABELS["walk"]: walking & ("Walk" in label)}
    choices[LABELS["run"]] = speed > (_RUN_SPEED if "Walk" in label else 1.0)
    return np.select(list(choices.values()), list(choices), UNSURE)


def _without_t_pose(xyz: np.ndarray) -> np.ndarray:
    """These recordings often begin or end with both arms held out, for the sensor."""
    lowered = np.flatnonzero(spans.hand_heights(xyz).min(1) < -0.42)
    return xyz[lowered[0] : lowered[-1] + 1] if len(lowered) and np.ptp(lowered) > MOTION_RATE_HZ else xyz
