"""Which motion is made, and how much of each."""

from collections.abc import Callable
from functools import partial

import numpy as np

from jtgraphformer.training.synthetic import exercises, gaits, gestures, idling
from jtgraphformer.training.synthetic.puppet import Puppet
from jtgraphformer.training.takes import Take

Maker = Callable[[np.random.Generator], Puppet]
SYNTHETIC = "synthetic"
SIGN = "sign"
_SIGN_WORDS = 120
_AT_REST_FRAMES = 20
_IDLING: tuple[Maker, ...] = (
    *(idling.shift_about, idling.touch_the_face, idling.rest_the_chin, idling.talk_with_the_hands),
    *(idling.busy_hands, idling.stretch),
)
_MAKERS: tuple[Maker, ...] = (
    *(gestures.wave_from_the_elbow, gestures.wave_from_the_shoulder, gestures.clap, gestures.raise_hand),
    *(gestures.drink, gestures.phone_call, gestures.punch, gestures.throw),
    *(exercises.squat, exercises.lunge, exercises.bend, exercises.push_up, exercises.jump),
    *(exercises.jumping_jack, exercises.sit_and_stand, exercises.fall, exercises.crumple),
    *(gaits.walk, gaits.run),
    *_IDLING,
)


def synthetic_takes(random: np.random.Generator, each: int) -> list[Take]:
    """`each` takes of every kind, and a twentieth of that of every sign."""
    makers = [(maker.__name__, maker) for maker in _MAKERS] * each
    signs = [(f"{SIGN} {word}", partial(idling.sign, word=word)) for word in range(_SIGN_WORDS)]
    return [_take(kind, maker(random)) for kind, maker in makers + signs * max(each // 20, 1)]


def idle_takes(random: np.random.Generator, each: int) -> list[Take]:
    return [_take(maker.__name__, maker(random)) for maker in _IDLING * each]


def _take(kind: str, puppet: Puppet) -> Take:
    xyz, labels = puppet.perform()
    active = labels > 0
    if not active.any():
        active[_AT_REST_FRAMES:-_AT_REST_FRAMES] = True
    return Take(xyz, labels, active, f"{SYNTHETIC} {kind}", SYNTHETIC)
