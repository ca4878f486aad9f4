"""What people do when they do none of the actions."""

import numpy as np

from jtgraphformer.training.synthetic.postures import SEATED_HANDS, at_rest, one_of, straight_arm
from jtgraphformer.training.synthetic.puppet import Puppet

_ON_THE_HEAD = (
    *((0.01, 0.04, 0.14), (0.02, 0.12, 0.16), (0.05, 0.16, 0.15), (0.04, 0.24, 0.14)),  # Chin to forehead.
    *((0.08, 0.1, 0.12), (0.11, 0.19, 0.05), (0.07, 0.32, 0.03), (0.07, 0.1, -0.07), (-0.05, 0.1, 0.14)),
)
_UNDER_THE_CHIN = ((0.01, 0.03, 0.14), (0.02, 0, 0.13), (-0.02, 0.05, 0.15), (0.02, -0.1, 0.14))
_SIGNING_SPACE = (-0.08, -0.32, 0.12), (0.32, 0.14, 0.42)


def shift_about(random: np.random.Generator) -> Puppet:
    """Leaning, turning and looking around."""
    puppet = at_rest(random)
    rest, size = puppet.now, puppet.between(0, 1)
    for _ in range(5):
        torso = puppet.near(rest["torso"], size * np.array([9, 25, 7]))
        puppet.move(puppet.between(0.4, 1.3), torso=torso, head=puppet.near(rest["head"], 0.02 * size))
        hands = one_of(puppet, SEATED_HANDS) if puppet.chance(0.2) else puppet.now["left"]
        puppet.move(puppet.between(0.5, 1.2), hands=hands)
    return puppet


def touch_the_face(random: np.random.Generator) -> Puppet:
    puppet = at_rest(random)
    rest = puppet.now
    for _ in range(2):
        hand, place = "hands" if puppet.chance(0.15) else "right", one_of(puppet, _ON_THE_HEAD, 0.015)
        puppet.move(0.4).move(puppet.between(0.35, 0.8), "none", **{hand: place})
        rub, half_s = puppet.near((0, 0, 0), (0.008, 0.02, 0.015)), puppet.between(0.12, 0.4)
        for beat in puppet.count(1, 4):
            puppet.move(half_s, "none", **{hand: place + (-1) ** beat * rub})
        if puppet.chance(0.3):
            puppet.move(0.5, "none", **{hand: one_of(puppet, _ON_THE_HEAD)})
        puppet.move(puppet.between(0.4, 0.8), "none", **rest)
    return puppet


def rest_the_chin(random: np.random.Generator) -> Puppet:
    puppet = at_rest(random)
    hand, place = "hands" if puppet.chance(0.25) else "right", one_of(puppet, _UNDER_THE_CHIN, 0.015)
    return puppet.move(0.4).move(0.7, "none", **{hand: place}, flare=puppet.between(0, 0.4)).move(4)


def talk_with_the_hands(random: np.random.Generator) -> Puppet:
    puppet = at_rest(random)
    low, high = (0.04, -0.48, 0.15), (puppet.between(0.2, 0.5), puppet.between(-0.25, 0.08), 0.45)
    for _ in range(12):
        right = puppet.point(low, high)
        lefts = (puppet.now["left"], puppet.near(right, 0.03), puppet.point(low, high))
        puppet.move(puppet.between(0.25, 0.7), right=right, left=lefts[random.integers(3)])
        if puppet.chance(0.4):
            puppet.move(puppet.between(0.15, 0.6), right=puppet.near(right, 0.03))
    return puppet


def busy_hands(random: np.random.Generator) -> Puppet:
    """Typing, writing, or holding something to look at."""
    puppet = at_rest(random)
    place, size = puppet.point((0.03, -0.4, 0.22), (0.2, -0.05, 0.42)), puppet.between(0.002, 0.02)
    other = place if puppet.chance(0.7) else puppet.now["left"]
    puppet.start(right=place, left=other, head=puppet.near((0, 0.17, 0.07), 0.015))
    for _ in range(22):
        puppet.move(puppet.between(0.12, 0.35), right=puppet.near(place, size), left=puppet.near(other, size))
    return puppet


def stretch(random: np.random.Generator) -> Puppet:
    puppet = at_rest(random)
    rest = puppet.now
    places = (
        straight_arm(puppet.between(70, 175)),
        puppet.near((0.06, 0.2, -0.08), 0.02),
        (0.08, 0.05, 0.56),
    )
    puppet.move(0.5).move(0.5, hands=puppet.point((0.1, -0.1, 0.15), (0.45, 0.1, 0.3)))
    puppet.move(0.7, hands=places[random.integers(3)], flare=2, torso=puppet.near(rest["torso"], 6))
    return puppet.move(puppet.between(0.7, 2.5), torso=puppet.near(rest["torso"], 7)).move(
        1.1, "none", **rest
    )


def sign(random: np.random.Generator, word: int) -> Puppet:
    """One word of a made-up sign language. Telling words apart gives features that new actions can use."""
    puppet, script = at_rest(random), Puppet(np.random.default_rng(word))
    rest, pace, reach = puppet.now, puppet.between(0.75, 1.35), puppet.between(0.85, 1.15)
    # Large words take both arms, since one arm that is raised or swung is an action already.
    large, manner = script.chance(0.3), script.random.integers(4)
    space = ((0, -0.5, -0.05), (0.7, 0.45, 0.55)) if large else _SIGNING_SPACE
    rights = [script.point(*space) for _ in script.count(1, 3)]
    base, repeats = script.point(*_SIGNING_SPACE), script.chance(0.5)
    if script.chance(0.3):
        rights[0] = one_of(script, _UNDER_THE_CHIN + _ON_THE_HEAD[:4])
    if repeats and len(rights) < 3:  # Up and down or to and fro: from side to side would be a wave or a clap.
        rights = [rights[0], rights[0] + script.near((0, 0, 0), (0.015, 0.08, 0.08)) * (1 + large)]
    lefts = [[rest["left"]] * len(rights), [base] * len(rights), rights, rights[::-1]]
    steps = list(zip(rights, lefts[2 + manner % 2 if large else manner], strict=True))
    step_s = script.between(0.2, 0.5) + 0.25 * large
    puppet.move(0.5)
    for index, (right, left) in enumerate(steps * (3 if repeats else 1)):
        places = {"right": puppet.near(reach * right, 0.02), "left": puppet.near(left, 0.02)}
        puppet.move(pace * (step_s if index else 0.55), "none", **places)
    return puppet.move(puppet.between(0.1, 0.7)).move(0.6, "none", **rest).move(0.5)
