"""The built-in actions, and the labels that frames carry in training."""

from jtgraphformer.spec import NONE, Action

_NEEDS = {
    "wave": "arms",
    "clap": "arms",
    "raise_hand": "arms",
    "jump": "legs",
    "jumping_jack": "legs",
    "squat": "legs",
    "lunge": "legs",
    "push_up": "hips",
    "punch": "arms",
    "kick": "legs",
    "throw": "arms",
    "walk": "legs",
    "run": "legs",
    "sit_down": "hips",
    "stand_up": "hips",
    "bend": "hips",
    "drink": "arms",
    "phone_call": "arms",
    "fall": "hips",
}
ACTIONS = tuple(Action(name, needs) for name, needs in _NEEDS.items())
# Motion that people would disagree about. It is trained neither as an action nor as "none".
UNSURE = -1
LABELS = {NONE: 0, "unsure": UNSURE} | {action.name: index + 1 for index, action in enumerate(ACTIONS)}
