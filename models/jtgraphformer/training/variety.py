"""More takes from the captured ones: longer, travelling, seated, or with other arms."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from jtgraphformer.skeletons import HIPS
from jtgraphformer.training.anatomy import ON_THE_FLOOR, heading, middle, norm, rotation
from jtgraphformer.training.motion import MOTION_RATE_HZ
from jtgraphformer.training.spans import ground_speed
from jtgraphformer.training.synthetic import idling
from jtgraphformer.training.takes import Take, repeated, with_arms_of
from jtgraphformer.training.vocabulary import ACTIONS, LABELS

_GAIT_SPEEDS = {LABELS["walk"]: (0.5, 1.6), LABELS["run"]: (2.2, 3.8)}
_REPEATED = {LABELS[name] for name in ("squat", "jump", "kick", "punch", "lunge")}
_OF_THE_ARMS = {LABELS[action.name] for action in ACTIONS if action.needs == "arms"}
_LONG_S = 6.0
_BOTH_ARMS = "flapping both arms"


def varied(captured: list[Take], synthetic: list[Take], random: np.random.Generator) -> list[Take]:
    quiet_arms = [
        take for take in synthetic + captured if take.kind.endswith(("hands", "chin", "face", "idle"))
    ]
    made = [new for take in captured for new in _variations(take, quiet_arms, random)]
    # Only the legs tell a wave of both arms from a jumping jack.
    for take in captured + synthetic:
        if take.label == LABELS["jumping_jack"]:
            body = _fitted(idling.shift_about(random).perform()[0], len(take.points))
            labels = np.where(take.labels == take.label, LABELS["wave"], take.labels)
            made.append(replace(take, points=with_arms_of(body, take.points), labels=labels, kind=_BOTH_ARMS))
    # Made-up arms look more alive on a real body.
    bodies = [take for take in captured if take.kind == "idle"]
    for take in synthetic:
        if (
            bodies
            and take.label in _OF_THE_ARMS - {LABELS["throw"], LABELS["punch"]}
            and random.random() < 0.25
        ):
            body = _excerpt(bodies[random.integers(len(bodies))], len(take.points), random)
            made.append(replace(take, points=with_arms_of(body, take.points)))
    return made


def _variations(take: Take, quiet_arms: list[Take], random: np.random.Generator) -> Iterator[Take]:
    label, steady = (
        take.label,
        (take.labels[take.active] == take.label).all() and np.diff(take.active).sum() <= 2,
    )
    if label in _GAIT_SPEEDS and steady and take.active.sum() > MOTION_RATE_HZ:
        long = repeated(take, _LONG_S, gait=True)
        if "place" in take.kind or take.kind == "jogging":
            long = _travelling(long, random.uniform(*_GAIT_SPEEDS[label]) * (random.random() < 0.5))
        elif np.median(ground_speed(long.points)) < _GAIT_SPEEDS[label][0]:
            return
        yield long
        arms = _excerpt(quiet_arms[random.integers(len(quiet_arms))], len(long.points), random)
        if label == LABELS["walk"]:
            yield replace(long, points=with_arms_of(long.points, arms))
    elif label in _REPEATED and steady and take.active.sum() < 2.5 * MOTION_RATE_HZ and random.random() < 0.5:
        yield repeated(take, _LONG_S)
    elif (label in _OF_THE_ARMS or label == 0) and _stands_still(take) and random.random() < 0.3:
        body, _ = idling.shift_about(random).perform()
        yield replace(take, points=with_arms_of(_fitted(body, len(take.points)), take.points))


def _stands_still(take: Take) -> bool:
    return len(take.points) < 10 * MOTION_RATE_HZ and np.ptp(take.points[:, :3], axis=0).max() < 0.25


def _travelling(take: Take, speed: float) -> Take:
    facing = np.angle(np.exp(1j * heading(take.points)).mean())
    step = speed / MOTION_RATE_HZ * np.array([np.sin(facing), 0, np.cos(facing)], np.float32)
    return replace(
        take, points=take.points + np.arange(len(take.points), dtype=np.float32)[:, None, None] * step
    )


def _excerpt(take: Take, frames: int, random: np.random.Generator) -> np.ndarray:
    return _fitted(take.points[random.integers(max(len(take.points) - frames, 1)) :], frames)


def _fitted(xyz: np.ndarray, frames: int) -> np.ndarray:
    return np.pad(xyz[:frames], ((0, max(frames - len(xyz), 0)), (0, 0), (0, 0)), "reflect")


def spliced(first: np.ndarray, second: np.ndarray, cuts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """CutMix over time, of windows [batch, frames, 13, 3]: one action gives way to the next.

    Also says which splices are smooth: standing cannot turn into sitting unseen.
    """
    rows = np.arange(len(cuts))
    leaving, arriving = first[rows, cuts], second[rows, cuts]
    turn = rotation(1, heading(leaving) - heading(arriving))
    second = second - (middle(arriving, HIPS) * ON_THE_FLOOR)[:, None, None]
    second = second @ turn.mT[:, None] + (middle(leaving, HIPS) * ON_THE_FLOOR)[:, None, None]
    gaps = norm(second[rows, cuts] - leaving)
    smooth = (gaps[:, [0, 1, 2, 7, 8]].max(1) < 0.16) & (gaps[:, 9:].max(1) < 0.35)
    share = (
        ((np.arange(first.shape[1]) - cuts[:, None]) / 4 + 0.5).clip(0, 1).astype(np.float32)[..., None, None]
    )
    return first + share * (second - first), smooth
