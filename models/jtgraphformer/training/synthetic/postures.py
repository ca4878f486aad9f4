"""Where people keep their hands and how they sit."""

import numpy as np

from jtgraphformer.training.synthetic.puppet import HANGING, Puppet, Targets

_ON_HIPS, _FOLDED, _CLASPED = (0.19, -0.42, 0.04), (-0.12, -0.24, 0.15), (0.03, -0.48, 0.17)
_BEHIND, _ON_LAP, _ON_DESK = (0.04, -0.48, -0.15), (0.14, -0.46, 0.28), (0.14, -0.32, 0.4)
STANDING_HANDS = (*[HANGING] * 5, _ON_HIPS, _FOLDED, _CLASPED, _BEHIND)
SEATED_HANDS = (_ON_LAP, _ON_LAP, _ON_DESK, _ON_DESK, _ON_DESK, _FOLDED, HANGING)


def one_of(
    puppet: Puppet, places: tuple[tuple[float, float, float], ...], spread: float = 0.02
) -> np.ndarray:
    return puppet.near(places[puppet.random.integers(len(places))], spread)


def seated(puppet: Puppet) -> Targets:
    """On a seat behind the feet, which stay where they are."""
    return {
        "hips": puppet.point((0, 0.4, -0.5), (0, 0.58, -0.28)),
        "torso": (puppet.between(-20, 20), 0, 0),
        "hands": one_of(puppet, SEATED_HANDS),
    }


def at_rest(random: np.random.Generator) -> Puppet:
    """Standing or seated."""
    puppet = Puppet(random)
    if puppet.chance(0.55):
        puppet.start(**seated(puppet), splay=puppet.between(-0.1, 0.5))
    else:
        puppet.start(hands=one_of(puppet, STANDING_HANDS))
    return puppet.start(head=puppet.near((0, 0.19, 0.04), (0.012, 0.015, 0.025)))


def straight_arm(degrees: float, forward: float = 0.08, length: float = 0.57) -> np.ndarray:
    """The hand of an arm lifted sideways: 0 hangs and 180 is straight up."""
    angle = np.radians(degrees)
    return np.array([0.17 + length * np.sin(angle), -length * np.cos(angle), forward])
