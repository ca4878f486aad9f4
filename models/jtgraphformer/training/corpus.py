"""What the built-in model learns from, and in what proportions."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from jtgraphformer.spec import ModelSpec
from jtgraphformer.training.bank import Bank, Windows
from jtgraphformer.training.batches import filmed_windows, recorded_windows
from jtgraphformer.training.captured import captured_takes
from jtgraphformer.training.motion import MOTION_RATE_HZ
from jtgraphformer.training.synthetic.catalogue import SIGN, SYNTHETIC, synthetic_takes
from jtgraphformer.training.takes import Take, is_left_out
from jtgraphformer.training.variety import varied
from jtgraphformer.training.vocabulary import LABELS, UNSURE

LEFT_OUT_SHARE = 0.13
_SYNTHETIC_EACH = 320
_RECORDED_SHARE = 0.17
# An action weighs 1 unless it is listed.
_LABEL_WEIGHTS = {0: 14.5, UNSURE: 0.7} | {
    LABELS[name]: weight
    for name, weight in {
        "wave": 2.6,
        "walk": 2.6,
        "fall": 1.8,
        "clap": 1.3,
        "throw": 1.6,
        "run": 1.3,
        "punch": 1.5,
        "jump": 1.2,
    }.items()
}
# Most real clips are "none" or push-ups. Unweighted, the look of real landmarks would itself suggest those.
_RECORDED_WEIGHTS = {0: 0.6, UNSURE: 0.2, LABELS["push_up"]: 0.4, LABELS["fall"]: 1.3, LABELS["clap"]: 0.6}
_SYNTHETIC_SHARE = 0.45
_SYNTHETIC_SHARES = {LABELS[name]: 0.7 for name in ("raise_hand", "drink", "phone_call")}
_IDLE_KINDS = ("idle", "assorted none")


@dataclass(frozen=True)
class Corpus:
    """One side of the split by performer."""

    motion: Bank
    recorded: Bank | None
    spec: ModelSpec
    recorded_share: float

    def draw(self, count: int, random: np.random.Generator) -> Windows:
        length, real = self.spec.window_frames, round(count * self.recorded_share) if self.recorded else 0
        parts = [filmed_windows(self.motion, count - real, length, random)]
        if self.recorded:
            parts.append(recorded_windows(self.recorded, real, length, random, self.spec.actions))
        return Windows.join(parts)[random.permutation(count)]


@dataclass(frozen=True)
class Corpora:
    training: Corpus
    left_out: Corpus
    kinds: list[str]

    @classmethod
    def gather(
        cls, motion_folder: Path, recorded: list[Take], spec: ModelSpec, seed: int, size: float = 1.0
    ) -> Self:
        """`size` scales the amount of synthetic motion."""
        random, captured = np.random.default_rng(seed), captured_takes(motion_folder)
        sides = []
        for left_out, share in ((False, 1.0), (True, LEFT_OUT_SHARE)):
            motion, real = (
                [take for take in takes if is_left_out(take.performer, LEFT_OUT_SHARE) == left_out]
                for takes in (captured, recorded)
            )
            synthetic = synthetic_takes(random, max(round(_SYNTHETIC_EACH * share * size), 1))
            sides.append((motion + synthetic + varied(motion, synthetic, random), real))
        kinds = sorted({take.kind for motion, real in sides for take in motion + real})
        step = MOTION_RATE_HZ / spec.rate_hz
        training, left = (
            Corpus(
                Bank(motion, step, kinds, weigh_motion),
                Bank(real, 1, kinds, _weigh_recorded) if real else None,
                spec,
                _RECORDED_SHARE,
            )
            for motion, real in sides
        )
        return cls(training, left, kinds)


def weigh_motion(groups: list[tuple[int, str]], frames: np.ndarray) -> np.ndarray:
    """A label's weight is split between synthetic and captured motion, then by the root of each kind."""
    weights = np.sqrt(frames)
    signs = sum(kind.startswith(f"{SYNTHETIC} {SIGN}") for _, kind in groups)
    totals: Counter[tuple[int, bool]] = Counter()
    for index, (label, kind) in enumerate(groups):
        if kind.startswith(f"{SYNTHETIC} {SIGN}"):
            weights[index] *= 14 / signs
        elif kind in _IDLE_KINDS:
            weights[index] *= 2
        totals[label, kind.startswith(SYNTHETIC)] += weights[index]
    for index, (label, kind) in enumerate(groups):
        made_up, share = kind.startswith(SYNTHETIC), _SYNTHETIC_SHARES.get(label, _SYNTHETIC_SHARE)
        share = (share if made_up else 1 - share) if totals[label, not made_up] else 1
        weights[index] *= _LABEL_WEIGHTS.get(label, 1) * share / totals[label, made_up]
    return weights


def _weigh_recorded(groups: list[tuple[int, str]], frames: np.ndarray) -> np.ndarray:
    return np.sqrt(frames) * [_RECORDED_WEIGHTS.get(label, 1) for label, _ in groups]
