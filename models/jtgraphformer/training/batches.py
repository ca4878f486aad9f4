"""Training windows, as the pose engine would have delivered them."""

from dataclasses import replace

import numpy as np
from scipy.ndimage import maximum_filter1d

from jtgraphformer.skeletons import ELBOWS, HIPS, KNEES, SHOULDERS, WRISTS
from jtgraphformer.spec import Action
from jtgraphformer.training.augmentation import degrade, frozen, laid_down, restage
from jtgraphformer.training.bank import Bank, Windows
from jtgraphformer.training.camera import Shot, View, film
from jtgraphformer.training.tracking_errors import as_tracked
from jtgraphformer.training.variety import spliced
from jtgraphformer.training.vocabulary import ACTIONS, LABELS, UNSURE

# Indexed by label, so the last entry serves UNSURE.
_NEEDS = np.array(["nothing", *(action.needs for action in ACTIONS), "nothing"])
_SHOT_SHARES = {"nothing": (0.5, 0.2, 0.3), "arms": (0.45, 0.2, 0.35), "hips": (0.8, 0.16, 0.04)}
_SHOT_SHARES["legs"] = (0.85, 0.12, 0.03)
_SPEED_SPREAD = np.where(_NEEDS == "hips", 0.65, 0.45)
_SPEED_SPREAD[[LABELS[name] for name in ("walk", "run", "jump", "jumping_jack", "fall")]] = 0.3
_SPEED_SPREAD[LABELS["squat"]] = 0.7
_SPEED_SPREAD[LABELS["wave"]] = 0.55
_SPLICED_SHARE = 0.4
_FROZEN_SHARE = 0.035
_LYING_SHARE = 0.12


def filmed_windows(
    bank: Bank, count: int, length: int, random: np.random.Generator, shot: Shot | None = None
) -> Windows:
    """Windows of 3D motion through the virtual camera. `shot` None picks what suits each action."""
    windows = _with_changes_of_action(bank.draw(count, length, random, _SPEED_SPREAD), random)
    needs = _NEEDS[windows.chosen]
    shares = np.array([_SHOT_SHARES[need] for need in needs])
    shots = (
        (random.random((count, 1)) > shares.cumsum(1)[:, :2]).sum(1) if shot is None else np.full(count, shot)
    )
    view = film(windows.points, shots, random_yaws(shots, needs == "arms", random), random)
    joints = as_tracked(view, random)
    labels = _only_what_shows(windows.labels, joints, ACTIONS, _leading_hand_shows(view))
    return _finish(replace(windows, labels=labels), joints, random)


def recorded_windows(
    bank: Bank,
    count: int,
    length: int,
    random: np.random.Generator,
    actions: tuple[Action, ...],
    crop_share: float = 0.12,
) -> Windows:
    """Windows of real landmarks."""
    windows = bank.draw(count, length, random, 0.45)
    joints = windows.points
    joints[..., 2] = joints[..., 2] > 0.5
    joints = restage(joints, random, crop_share)
    lying = (windows.labels == 0).all(1) & (random.random(count) < _LYING_SHARE)
    joints[lying] = laid_down(joints[lying], random)
    return _finish(replace(windows, labels=_only_what_shows(windows.labels, joints, actions)), joints, random)


def random_yaws(shots: np.ndarray, mostly_frontal: np.ndarray, random: np.random.Generator) -> np.ndarray:
    count = len(shots)
    frontal, anywhere = random.normal(0, 0.4, count), random.uniform(-np.pi, np.pi, count)
    side_on = random.choice([-1, 1], count) * random.normal(1.5, 0.3, count)
    draw = random.random(count) - 0.17 * mostly_frontal
    yaws = np.select([draw < 0.4, draw < 0.72], [frontal, side_on], anywhere)
    return np.where((shots == Shot.DESK) & (random.random(count) < 0.9), 0.8 * frontal, yaws)


def _with_changes_of_action(windows: Windows, random: np.random.Generator) -> Windows:
    count, length = windows.labels.shape
    earlier, cuts = windows[random.permutation(count)], random.integers(3, length - 6, count)
    points, smooth = spliced(earlier.points, windows.points, cuts)
    chosen = smooth & (random.random(count) < _SPLICED_SHARE) & earlier.present[:, 0]
    chosen &= windows.present[np.arange(count), cuts]
    before = chosen[:, None] & (np.arange(length) < cuts[:, None])
    return replace(
        windows,
        points=np.where(chosen[:, None, None, None], points, windows.points),
        labels=np.where(before, earlier.labels, windows.labels),
        active=windows.active & ~before,
        present=windows.present | before,
    )


def _leading_hand_shows(view: View) -> np.ndarray:
    """[batch, frames]: the higher hand is in the picture, or has left it by the top."""
    y = view.points[..., 1]
    shows = view.inside[:, :, WRISTS] | (view.inside[:, :, ELBOWS] & (y[:, :, ELBOWS] < y[:, :, SHOULDERS]))
    return np.take_along_axis(shows, y[:, :, WRISTS].argmin(2)[..., None], 2)[..., 0]


def _only_what_shows(
    labels: np.ndarray, joints: np.ndarray, actions: tuple[Action, ...], hand_shows: np.ndarray | None = None
) -> np.ndarray:
    """An action is "none" where the part that it needs is out of view."""
    seen = joints[..., 2] > 0
    shows = {
        "arms": seen[:, :, WRISTS].any(2) if hand_shows is None else hand_shows,
        "hips": seen[:, :, HIPS].any(2),
        "legs": seen[:, :, KNEES].any(2),
    }
    needs = np.array(["nothing", *(action.needs for action in actions), "nothing"])[labels]
    hidden = np.any(
        [(needs == part) & ~maximum_filter1d(shown, 7, axis=1) for part, shown in shows.items()], 0
    )
    # Without its legs a jumping jack is a wave of both arms.
    known = {action.name: label for label, action in enumerate(actions, 1)}
    waving = (labels == known.get("jumping_jack")) & maximum_filter1d(shows["arms"], 7, axis=1)
    return np.where(hidden, known.get("wave", 0) * waving, labels)


def _finish(windows: Windows, joints: np.ndarray, random: np.random.Generator) -> Windows:
    stopped = random.random((len(joints), 1)) < _FROZEN_SHARE
    joints[stopped[:, 0]] = frozen(joints[stopped[:, 0]], random)
    joints[..., 2] *= windows.present[..., None]
    joints = degrade(joints, random)
    present = joints[..., 2].max(2) > 0
    joints[~present] = 0
    labels, active = np.where(present, windows.labels * ~stopped, UNSURE), windows.active & present & ~stopped
    return replace(windows, points=joints, labels=labels, active=active, present=present)
