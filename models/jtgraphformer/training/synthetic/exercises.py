"""The actions of the whole body."""

import numpy as np
from numpy.typing import ArrayLike

from jtgraphformer.training.anatomy import STANDING_HIPS, TORSO
from jtgraphformer.training.synthetic.postures import STANDING_HANDS, one_of, seated, straight_arm
from jtgraphformer.training.synthetic.puppet import HANGING, Puppet, Targets

_EXERCISE_HANDS = ((0.03, -0.1, 0.25), (0.07, 0.18, -0.06), (0.36, 0.02, -0.03), (-0.1, -0.08, 0.13), HANGING)
_UPRIGHT = (0, 0, 0)


def _repeat(puppet: Puppet, label: str, down_s: float, low: Targets, most: int = 4) -> Puppet:
    high, hold_s, pause_s = puppet.now, puppet.between(0.02, 0.7) ** 2, puppet.between(0.02, 0.9) ** 2
    puppet.move(0.4)
    for _ in puppet.count(1, most):
        puppet.move(down_s, label, **low).move(hold_s, label).move(0.9 * down_s, label, **high).move(
            pause_s, label
        )
    return puppet.move(0.5)


def squat(random: np.random.Generator) -> Puppet:
    puppet = Puppet(random)
    stance, depth, hands = (
        puppet.between(0.11, 0.3),
        puppet.between(0.25, 0.58),
        one_of(puppet, _EXERCISE_HANDS),
    )
    puppet.start(
        left_foot=puppet.foot(stance), right_foot=puppet.foot(-stance), hands=hands, splay=2 * stance
    )
    puppet.start(hips=(0, STANDING_HIPS - 0.5 * (stance - 0.1) ** 2, 0))
    hips, lean = np.array([0, STANDING_HIPS - depth, -puppet.between(0.12, 0.27)]), puppet.between(15, 50)
    if puppet.chance(0.4):
        hands = puppet.hand_at(hips + np.array([0.15, 0.35, 0.9]), hips, lean)
        puppet.start(hands=(0.16, -0.03, 0.56) if puppet.chance(0.5) else HANGING)
    return _repeat(
        puppet, "squat", puppet.between(0.55, 1.9), {"hips": hips, "torso": (lean, 0, 0), "hands": hands}
    )


def lunge(random: np.random.Generator) -> Puppet:
    puppet = Puppet(random).start(hands=one_of(Puppet(random), STANDING_HANDS + _EXERCISE_HANDS[:2]))
    rest, step, down_s = puppet.now, puppet.between(0.65, 0.95), puppet.between(0.5, 1.1)
    step *= -1 if puppet.chance(0.3) else 1
    low = {"hips": (0, puppet.between(0.45, 0.62), step / 2), "torso": (puppet.between(0, 20), 0, 0)}
    puppet.move(0.4)
    for turn in puppet.count(1, 3):
        foot = ("left_foot", "right_foot")[turn % 2]
        lifted = {foot: rest[foot] + (0, 0.13, step / 2), "hips": rest["hips"] + (0, -0.02, step / 6)}
        planted = {foot: rest[foot] + (0, 0, step), "hips": (0, 0.73, 0.45 * step)}
        puppet.move(0.3, "lunge", **lifted).move(0.3, "lunge", **planted).move(down_s, "lunge", **low)
        puppet.move(down_s, "lunge", **planted).move(0.3, "lunge", **lifted).move(0.3, "lunge", **rest).move(
            0.3
        )
    return puppet


def bend(random: np.random.Generator) -> Puppet:
    puppet = Puppet(random)
    lean = puppet.between(65, 125)
    if puppet.chance(0.5):  # In mid-stride. It is the trunk that tells this from a lunge.
        stride = puppet.between(0.1, 0.3)
        left, right = puppet.foot(0.12, stride), puppet.foot(-0.12, -stride)
        puppet.start(left_foot=left, right_foot=right, hips=(0, STANDING_HIPS - stride**2 / 2, 0))
    hips = np.array([0, STANDING_HIPS - puppet.between(0.2, 0.58) ** 2, -puppet.between(0.08, 0.2)])
    floor = puppet.hand_at(puppet.point((0.05, 0, 0.2), (0.2, 0.2, 0.5)), hips, lean)
    other = floor if puppet.chance(0.5) else puppet.near((0.2, -0.45, 0.2), 0.05)
    low: Targets = {
        "hips": hips,
        "torso": (lean, puppet.between(0, 20), 0),
        "right": floor,
        "left": other,
    }
    return _repeat(puppet, "bend", puppet.between(0.7, 1.5), low, most=2)


def push_up(random: np.random.Generator) -> Puppet:
    puppet = Puppet(random)
    on_knees, width, pike = puppet.chance(0.2), puppet.between(0.17, 0.38), puppet.between(-8, 14)
    legs, pivot = (0.4, 0.06) if on_knees else (0.785, 0.14)

    def plank(shoulder_height: float) -> Targets:
        slope = np.arcsin((shoulder_height - pivot) / (legs + TORSO))
        along = slope + np.radians(pike) / 2
        hips, lean = (
            np.array([0, pivot + legs * np.sin(along), legs * np.cos(along)]),
            90 - np.degrees(slope) + pike,
        )
        hands = puppet.hand_at((width, 0.03, 0.93 * (legs + TORSO)), hips, lean)
        return {"hips": hips, "torso": (lean, 0, 0), "hands": hands}

    foot = np.array([0.08, 0.25, -0.33] if on_knees else [0.08, pivot, 0])
    puppet.start(**plank(0.56), left_foot=foot, right_foot=foot * (-1, 1, 1), flare=puppet.between(0.3, 2))
    high, low, down_s = puppet.now, plank(puppet.between(0.16, 0.33)), puppet.between(0.45, 1.4)
    for _ in range(3):
        puppet.move(down_s, "push_up", **low).move(down_s, "push_up", **high).move(0.3 * down_s, "push_up")
    return puppet


def jump(random: np.random.Generator) -> Puppet:
    """On both feet: on the spot or forward, once or in a row."""
    puppet = Puppet(random)
    rest, height, dip = puppet.now, puppet.between(0.06, 0.3), puppet.between(0.07, 0.28)
    length, swing = puppet.between(0.25, 0.9) * puppet.chance(0.6), puppet.between(0, 1) ** 2
    ground_s, air_s = 0.05 + dip * puppet.between(0.7, 1.4), 0.07 + 0.36 * height**0.5

    def pose(z: float, lift: float, hips: ArrayLike, lean: float, arms: float) -> Targets:
        feet = {foot: rest[foot] + (0, lift, z) for foot in ("left_foot", "right_foot")}
        hands = rest["left"] + swing * np.array([0, 0.55 * max(arms, 0.15), 0.4 * arms])
        return {**feet, "hips": rest["hips"] + hips + (0, 0, z), "torso": (lean, 0, 0), "hands": hands}

    puppet.move(0.5).move(0.3, "jump", **pose(0, 0, (0, -dip, -0.06), 110 * dip, -0.6))
    for hop in puppet.count(1, 7):
        z = hop * length
        puppet.move(0.6 * ground_s, "jump", **pose(z, 0.03, (0, 0, 0.25 * length), 15 * length, 0.5))
        puppet.move(air_s, "jump", **pose(z + 0.5 * length, 1.3 * height, (0, height, 0.06 * length), 5, 1))
        puppet.move(air_s, "jump", **pose(z + length, 0, (0, -0.03, -0.2 * length), 8, 0.4))
        puppet.move(0.7 * ground_s, "jump", **pose(z + length, 0, (0, -dip, -0.06), 110 * dip, -0.6))
    return puppet.move(0.4, "none", **pose(z + length, 0, _UPRIGHT, 0, 0)).move(0.5)


def jumping_jack(random: np.random.Generator) -> Puppet:
    puppet = Puppet(random)
    wide, top, quarter_s = puppet.between(0.25, 0.48), puppet.between(135, 195), puppet.between(0.2, 0.33)
    length, hop = puppet.between(0.45, 0.58), puppet.between(0.02, 0.09)

    def pose(opened: float, lift: float) -> Targets:
        x, hips = 0.08 + opened * (wide - 0.08), (0, STANDING_HIPS + (lift or -0.04 - 0.05 * opened), 0)
        hands = straight_arm(8 + opened * (top - 8), length=0.58 + opened * (length - 0.58))
        return {
            "left_foot": puppet.foot(x, 0, lift),
            "right_foot": puppet.foot(-x, 0, lift),
            "hips": hips,
            "hands": hands,
        }

    puppet.move(0.5).move(0.25, "none", **pose(0, 0), flare=1.5)
    for _ in puppet.count(2, 6):
        for opened, lift in ((0.5, hop), (1, 0), (0.5, hop), (0, 0)):
            puppet.move(quarter_s, "jumping_jack", **pose(opened, lift))
    return puppet.move(0.3, hips=(0, STANDING_HIPS, 0)).move(0.5)


def sit_and_stand(random: np.random.Generator) -> Puppet:
    puppet = Puppet(random)
    standing, chair, pace = puppet.now, seated(puppet), puppet.between(0.7, 1.5)
    seat = np.asarray(chair["hips"])
    over = {"hips": seat + np.array([0, 0.12, 0.14]), "torso": (puppet.between(18, 50), 0, 0)}
    over["hands"] = one_of(puppet, ((0.16, -0.42, 0.3), HANGING, (0.27, -0.48, 0)), 0.03)
    puppet.move(0.8).move(0.65 * pace, "sit_down", **over).move(0.3 * pace, "sit_down", hips=seat)
    puppet.move(0.45 * pace, "sit_down", **chair).move(puppet.between(1.8, 4))
    puppet.move(0.4 * pace, "stand_up", **over | {"hips": seat}).move(0.25 * pace, "stand_up", **over)
    return puppet.move(0.6 * pace, "stand_up", **standing).move(1)


def fall(random: np.random.Generator) -> Puppet:
    """From standing or from a seat, in any direction, to the floor or onto a bed. Then it lies there."""
    puppet = Puppet(random)
    from_seat = puppet.chance(0.25)
    if from_seat:
        puppet.start(**seated(puppet))
    before, seconds, direction = puppet.now, puppet.between(0.7, 1.7), puppet.between(-np.pi, np.pi)
    way = np.array([np.sin(direction), 0, np.cos(direction)])
    level = 0.12 if puppet.chance(0.7) else puppet.between(0.3, 0.52)

    def toppled(degrees: float, distance: float, height: float) -> Targets:
        up = np.sin(np.radians(degrees)) * way + (0, np.cos(np.radians(degrees)), 0)
        torso = np.degrees([np.arcsin(up[2]), puppet.between(-0.5, 0.5), np.arctan2(-up[0], up[1])])
        arms = {hand: puppet.point((0.1, -0.5, 0), (0.55, 0.25, 0.4)) for hand in ("left", "right")}
        return {
            "hips": (before["hips"] + distance * way) * (1, 0, 1) + (0, height, 0),
            "torso": torso,
            **arms,
        }

    reach = puppet.between(0.05, 0.45) if from_seat else puppet.between(0.3, 0.8)
    midway = level + (before["hips"][1] - level) * puppet.between(0.45, 0.8)
    puppet.move(puppet.between(0.5, 1.5))
    puppet.move(0.6 * seconds, "fall", **toppled(puppet.between(15, 50), 0.45 * reach, midway))
    puppet.move(0.22 * seconds, "fall", **toppled(puppet.between(45, 75), 0.9 * reach, level + 0.03))
    lying = toppled(puppet.between(78, 89), reach, level)
    for foot in ("left_foot", "right_foot"):
        lying[foot] = before[foot] - puppet.between(0, 0.8 - reach) * way + (0, puppet.between(0, level), 0)
    puppet.move(0.25 * seconds, "fall", **lying).move(0.5, "fall").move(0.5, "unsure")
    # Face down, some prop themselves up. That is no push-up.
    if np.asarray(lying["torso"])[0] > 50 and level < 0.2:
        puppet.move(
            puppet.between(0.6, 1.5),
            torso=toppled(puppet.between(55, 80), 0, 0)["torso"],
            hands=(0.22, 0.08, 0.3),
        )
    return puppet.move(puppet.between(1, 4), right=puppet.near(puppet.now["right"], 0.08))


def crumple(random: np.random.Generator) -> Puppet:
    """A fall that starts as a stoop: the knees give, the hands break it, and the body rolls down."""
    puppet = Puppet(random)
    pace, roll, level = puppet.between(0.6, 1.4), puppet.between(-70, 70), 0.13 + 0.35 * puppet.chance(0.3)
    puppet.move(puppet.between(0.5, 1.5))
    # Seconds, the hips' height and advance, and the lean.
    for seconds, height, forward, lean in (
        (0.5, puppet.between(0.7, 0.85), puppet.between(-0.1, 0.1), puppet.between(30, 70)),
        (
            0.45,
            max(puppet.between(0.42, 0.58), level + 0.2),
            puppet.between(0.1, 0.4),
            puppet.between(55, 90),
        ),
    ):
        hips = np.array([0, height, forward])
        left, right = (
            puppet.hand_at(puppet.near((0.25, level, forward + 0.6), 0.1), hips, lean) for _ in "lr"
        )
        puppet.move(seconds * pace, "fall", hips=hips, torso=(lean, roll / 4, 0), left=left, right=right)
    arms = {hand: puppet.point((0.15, -0.3, 0), (0.45, 0.4, 0.25)) for hand in ("left", "right")}
    hips = np.array([-roll / 300, level, puppet.between(0.35, 0.78)])
    puppet.move(0.55 * pace, "fall", hips=hips, torso=(puppet.between(72, 90), roll, 0), **arms)
    return puppet.move(0.5, "fall").move(0.5, "unsure").move(puppet.between(1, 3))
