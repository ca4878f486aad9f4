"""The actions of the arms. The right hand leads; the camera mirrors half of what it films."""

import numpy as np

from jtgraphformer.training.synthetic.postures import at_rest, straight_arm
from jtgraphformer.training.synthetic.puppet import Puppet, Targets


def _ready(random: np.random.Generator) -> tuple[Puppet, dict[str, np.ndarray]]:
    puppet = at_rest(random)
    return puppet.move(puppet.between(0.3, 1)), puppet.now


def _relax(puppet: Puppet, rest: dict[str, np.ndarray]) -> Puppet:
    return puppet.move(puppet.between(0.4, 0.8), "none", **rest).move(0.6)


def wave_from_the_elbow(random: np.random.Generator) -> Puppet:
    puppet, rest = _ready(random)
    hand = "hands" if puppet.chance(0.2) else "right"
    centre = puppet.point((0.22, -0.03, 0.03), (0.52, 0.3 if puppet.chance(0.7) else 0.5, 0.32))
    size = np.exp(puppet.between(np.log(0.025), np.log(0.2)))
    swing = size * np.array([1, puppet.between(-0.5, 0.1), puppet.between(-0.4, 0.4)])
    half_s = 0.5 / (puppet.between(1.7, 3.4) - 4 * size)
    flare = np.exp(puppet.between(-2, 1))
    if puppet.chance(0.3):  # Some swing the arm up by the side.
        puppet.move(0.3, "none", **{hand: straight_arm(puppet.between(50, 85), 0.15, 0.52)}, flare=flare)
    puppet.move(puppet.between(0.25, 0.7), "none", **{hand: centre - 0.5 * swing}, flare=flare)
    for beat in puppet.count(3, 16):
        puppet.move(half_s, "wave", **{hand: puppet.near(centre + (-1) ** beat * swing, size / 7)})
    return _relax(puppet, rest)


def wave_from_the_shoulder(random: np.random.Generator) -> Puppet:
    puppet, rest = _ready(random)
    hand = "hands" if puppet.chance(0.55) else "right"
    low, high = puppet.between(15, 130), puppet.between(150, 205)
    forward, bent = puppet.between(0.02, 0.2), puppet.between(0.36, 0.57)
    half_s = puppet.between(0.25, 0.55) + (high - low) / 400 * puppet.between(0.3, 1.6)
    outer, inner = straight_arm(low, forward, puppet.between(bent, 0.58)), straight_arm(high, forward, bent)
    midway = straight_arm((low + high) / 2, forward, (bent + 0.58) / 2)
    puppet.move(0.5, "none", **{hand: outer}, flare=puppet.between(0.6, 2))
    for beat in puppet.count(3, 9):
        puppet.move(half_s / 2, "wave", **{hand: midway})
        puppet.move(half_s / 2, "wave", **{hand: puppet.near(outer if beat % 2 else inner, 0.015)})
    return _relax(puppet, rest)


def clap(random: np.random.Generator) -> Puppet:
    puppet, rest = _ready(random)
    centre = puppet.point((0.01, -0.35, 0.22), (0.04, 0.1, 0.42))
    width = puppet.between(0.25, 0.7) if puppet.chance(0.3) else puppet.between(0.04, 0.22)
    apart = centre + np.array([width, puppet.between(-0.03, 0.04), -0.5 * width**2])
    half_s, aside = puppet.between(0.12, 0.22) + 0.6 * width, puppet.near((0, 0, 0), (0.03, 0.012, 0))
    puppet.move(puppet.between(0.3, 0.6), hands=apart, flare=puppet.between(0.2, 1.2))
    for beat in puppet.count(5, 22):
        place = puppet.near(apart if beat % 2 else centre, 0.008)
        puppet.move(half_s, "clap", left=place + aside, right=place - aside)
    return _relax(puppet, rest)


def raise_hand(random: np.random.Generator) -> Puppet:
    puppet, rest = _ready(random)
    top = puppet.point((0.24, 0.17, 0.03), (0.42, 0.36, 0.25))
    if puppet.chance(0.55):
        top = puppet.point((0.13, 0.38, 0), (0.36, 0.6, 0.22))
    rise_s, torso = puppet.between(0.45, 1), rest["torso"] + (0, 0, puppet.between(-7, 1))
    puppet.move(0.6 * rise_s, right=(top[0], 0.02, 0.3))
    puppet.move(0.4 * rise_s, "raise_hand", right=top, torso=torso, flare=puppet.between(0.3, 1.5))
    puppet.move(puppet.between(0.8, 4.5), "raise_hand", right=puppet.near(top, 0.012))
    return _relax(puppet.move(0.35, right=(top[0], 0, 0.28)), rest)


def drink(random: np.random.Generator) -> Puppet:
    puppet, rest = _ready(random)
    cup, lips = puppet.point((0.08, -0.35, 0.22), (0.22, -0.15, 0.38)), puppet.near((0.055, 0.07, 0.2), 0.012)
    tip = puppet.between(0.3, 1)
    tipped = {"right": lips + tip * np.array([0, 0.13, 0]), "head": rest["head"] - (0, 0.01, 0.06 * tip)}
    puppet.move(0.5, right=cup).move(puppet.between(0.1, 0.8)).move(
        puppet.between(0.4, 0.8), right=lips - 0.03
    )
    puppet.move(puppet.between(0.4, 0.9), "drink", **tipped, flare=0.5 + tip * puppet.between(0.3, 1.8))
    puppet.move(puppet.between(0.4, 2.5), "drink", right=puppet.now["right"] + (0, 0.02, 0))
    puppet.move(0.4, "drink", right=lips, head=rest["head"], flare=rest["flare"])
    return _relax(puppet.move(0.6, right=cup), rest)


def phone_call(random: np.random.Generator) -> Puppet:
    puppet, rest = _ready(random)
    head = rest["head"] - (puppet.between(0, 0.03), 0, 0)
    ear = puppet.near((0.105 - head[0], head[1] - 0.065, head[2] + 0.05), (0.012, 0.02, 0.015))
    if puppet.chance(0.4):
        puppet.move(0.5, right=(0.08, -0.18, 0.3)).move(puppet.between(0.3, 1))
    puppet.move(puppet.between(0.5, 0.9), right=ear, head=head, flare=puppet.between(0, 0.9))
    for _ in puppet.count(2, 5):
        other = puppet.point((0.1, -0.4, 0.2), (0.4, 0, 0.4)) if puppet.chance(0.3) else rest["left"]
        puppet.move(1.3, "phone_call", torso=puppet.near(rest["torso"], (3, 8, 2)), left=other)
    return _relax(puppet, rest)


def punch(random: np.random.Generator) -> Puppet:
    puppet = Puppet(random)
    puppet.start(
        left_foot=puppet.foot(0.13, puppet.between(0, 0.35)), hips=(0, puppet.between(0.8, 0.85), 0.08)
    )
    guard, lean = puppet.point((0.08, -0.25, 0.12), (0.2, 0.08, 0.28)), puppet.between(0, 12)
    out_s, twist, height = puppet.between(0.13, 0.35), puppet.between(3, 35), puppet.between(-0.15, 0.12)
    alternates, pause_s = puppet.chance(0.7), puppet.between(0.1, 0.6) * puppet.chance(0.4)
    reach = min(puppet.between(0.42, 0.7), 0.56)
    puppet.move(0.4).move(0.5, hands=guard, torso=(lean, 0, 0))
    for beat in puppet.count(1, 14):
        hand, sign = ("left", -1) if alternates and beat % 2 else ("right", 1)
        fist = puppet.near((0.07 + twist / 200, height, reach), 0.03)
        puppet.move(out_s, "punch", hands=guard, torso=(lean, sign * twist, 0), **{hand: fist})
        if pause_s or not alternates:
            puppet.move(1.3 * out_s, "punch", hands=guard, torso=(lean, 0, 0)).move(pause_s + 0.02, "punch")
        else:
            puppet.move(0.4 * out_s, "punch")
    return puppet.move(0.3, "punch", hands=guard, torso=(lean, 0, 0)).move(puppet.between(0.3, 1.2))


def throw(random: np.random.Generator) -> Puppet:
    puppet = Puppet(random)
    rest, effort, pace = puppet.now, puppet.between(0.2, 1) ** 2, puppet.between(0.75, 1.4)
    stride, back = effort * puppet.between(0.3, 1.1), puppet.point((0.2, 0.08, -0.25), (0.4, 0.3, 0.12))
    back += effort * np.array([0.12, 0, -0.1])
    puppet.move(0.5).move(0.5, hands=puppet.near((0.05, -0.2, 0.25), 0.04), torso=(0, -50 * effort, 0))
    if effort > 0.6 and puppet.chance(0.6):  # A pitcher lifts the knee.
        puppet.move(0.5 * pace, "throw", left_foot=puppet.foot(0, 0.15, 0.4), torso=(0, -85, 0))
    aim = np.add(rest["left"], effort * puppet.near((0.3, 0.55, 0.25), 0.08))
    stepped: Targets = {
        "left_foot": puppet.foot(0.1, stride),
        "hips": (0, 0.85 - 0.17 * stride, 0.45 * stride),
    }
    puppet.move(0.45 * pace, "throw", right=back, left=aim, torso=(-6, -80 * effort, 0), flare=2, **stepped)
    release = puppet.point((0.15, 0.15, 0.25), (0.45, 0.45, 0.45))
    puppet.move(0.16 * pace, "throw", right=release, left=(0.22, -0.3, 0.1), torso=(18 * effort, 10, 0))
    trailing = puppet.foot(-0.15, 0.25 * stride, 0.4 * stride * puppet.between(0, 1))
    through: Targets = {
        "right_foot": trailing,
        "hips": (0, 0.85 - 0.12 * stride, 0.75 * stride),
        "flare": 0.5,
    }
    end = puppet.point((-0.15, -0.4, 0.3), (0.15, -0.1, 0.5))
    puppet.move(
        0.22 * pace, "throw", right=end, torso=(effort * puppet.between(15, 70), 45 * effort, 0), **through
    )
    upright = {"hips": rest["hips"] + (0, 0, stride), "right_foot": puppet.foot(-0.12, stride)}
    return puppet.move(0.2, "throw").move(0.7, hands=rest["left"], torso=(0, 0, 0), **upright).move(0.5)
