"""Walking and running, from a stroll to a sprint. The captured gaits are few, and mostly slow."""

from collections.abc import Callable

import numpy as np

from jtgraphformer.training.anatomy import FOREARM, STANDING_HIPS, UPPER_ARM
from jtgraphformer.training.synthetic.postures import STANDING_HANDS, one_of
from jtgraphformer.training.synthetic.puppet import Puppet, Targets

# Of the share of a stride since a foot came down: that ankle's lead over the hips, its lift, the hips' drop.
Stride = Callable[[float], tuple[float, float, float]]
_KEYS_A_STRIDE = 10
_HOLDING = ((0.08, -0.22, 0.28), (0.16, -0.35, 0.3), (0.17, -0.48, 0.04))


def walk(random: np.random.Generator) -> Puppet:
    puppet = Puppet(random)
    briskness, lift = puppet.between(0, 1), puppet.between(0.6, 1.25)
    length, stride_s = (0.7 + briskness) * puppet.between(0.9, 1.1), 1.35 - 0.42 * briskness

    def stride(phase: float) -> tuple[float, float, float]:
        lead = np.interp(phase, (0, 0.45, 0.6, 0.72, 0.92, 1), (0.22, -0.21, -0.3, -0.16, 0.23, 0.22))
        up = np.interp(phase, (0, 0.1, 0.4, 0.6, 0.7, 0.87, 1), (0.02, 0, 0.01, 0.12, 0.18, 0.04, 0.02))
        return length * lead, lift * up, 0.022 * length**2 * np.cos(2 * np.pi * phase) ** 2

    swing, bend = puppet.between(3, 14 + 20 * briskness), puppet.between(8, 45)
    held = {
        hand: one_of(puppet, STANDING_HANDS + _HOLDING) for hand in ("left", "right") if puppet.chance(0.3)
    }
    return _travel(puppet, "walk", stride, length, stride_s, (swing, bend), held, puppet.between(-3, 12))


def run(random: np.random.Generator) -> Puppet:
    puppet = Puppet(random)
    effort = puppet.between(0, 1)
    length, stride_s = (1.45 + 1.9 * effort) * puppet.between(0.9, 1.1), 0.78 - 0.16 * effort
    reach, kick = 0.7 + 0.45 * effort, (0.2 + 0.35 * effort) * puppet.between(0.8, 1.2)
    off, bounce = 0.7 * reach / length, puppet.between(0.05, 0.1)

    def stride(phase: float) -> tuple[float, float, float]:
        lead = np.interp(phase, (0, off, off + 0.14, 0.72, 0.9, 1), (0.2, -0.42, -0.52, -0.08, 0.33, 0.2))
        up = np.interp(phase, (0, 0.6 * off, off, 0.6, 0.88, 1), (0, 0, 0.12, kick, 0.4 * kick, 0))
        return reach * lead, up, bounce * np.cos(2 * np.pi * (phase - off / 2)) ** 2

    arms = puppet.between(10, 25 + 30 * effort), puppet.between(45, 115)
    return _travel(puppet, "run", stride, length, stride_s, arms, {}, puppet.between(2, 12 + 12 * effort))


def _travel(
    puppet: Puppet,
    label: str,
    stride: Stride,
    length: float,
    stride_s: float,
    arms: tuple[float, float],
    held: dict[str, np.ndarray],
    lean: float,
) -> Puppet:
    """`arms` is their swing and the elbows' bend, in degrees. It may set off from rest, and may stop."""
    rest, width, (swing, bend) = puppet.now, puppet.between(0.05, 0.11), np.radians(arms)

    def pose(phase: float, z: float, share: float) -> Targets:
        targets: Targets = {"hips": (0, STANDING_HIPS - share * stride(phase % 1)[2], z)}
        targets["torso"] = (share * lean, 25 * swing * share * np.cos(2 * np.pi * phase), 0)
        for side, sign, own in (("left", 1, phase), ("right", -1, phase + 0.5)):
            lead, lift, _ = stride(own % 1)
            targets[f"{side}_foot"] = puppet.foot(sign * width, z + share * lead, share * lift)
            upper = -share * (swing * np.cos(2 * np.pi * own) + 0.2 * bend)
            fore = 1.4 * upper + share * 1.1 * bend
            down, forward = (UPPER_ARM * of(upper) + FOREARM * of(fore) for of in (np.cos, np.sin))
            targets[side] = held.get(side, (rest[side][0] - 0.15 * max(forward, 0), -down, forward))
        return targets

    keys = np.arange(round(puppet.between(2, 5) / stride_s * _KEYS_A_STRIDE))
    sets_off, stops, easing = puppet.chance(0.4), puppet.chance(0.4), puppet.between(4, 10)
    shares = np.minimum(
        keys / easing if sets_off else 1, keys[::-1] / easing if stops else np.ones(len(keys))
    )
    shares = shares.clip(0, 1)
    places = np.cumsum(shares) * length / _KEYS_A_STRIDE
    puppet.start(**pose(0, places[0], shares[0]), flare=puppet.between(0, 0.4))
    if sets_off:
        puppet.move(0.8)
    for key in keys[1:]:
        seen_as = label if shares[key] > 0.25 else "none"
        puppet.move(
            stride_s / _KEYS_A_STRIDE, seen_as, **pose(key / _KEYS_A_STRIDE, places[key], shares[key])
        )
    return puppet.move(0.8) if stops else puppet
