"""The Train button."""

from dataclasses import dataclass
from pathlib import Path

from jointwise.errors import JointwiseError
from jointwise.workflows.labelling.examples import OnProgress, labelled_examples
from jointwise.workflows.labelling.opening import known_actions
from jointwise.workflows.labelling.suggesting import MODEL_NAME
from jointwise.workflows.settings import Settings
lazy from jointwise.workflows.teach import teach

_READING_SHARE = 0.3


@dataclass(frozen=True)
class Round:
    """`weak` are the actions that need more examples."""

    report: str
    weak: list[str]


def train_folder(folder: Path, settings: Settings, actions: list[str], on_progress: OnProgress) -> Round:
    """Teach the folder's model afresh from every label.

    The starting model's own actions are kept only if the folder uses one that has no example yet.
    """

    notes: list[str] = []
    examples = labelled_examples(folder, settings, lambda share: on_progress(_READING_SHARE * share), notes)
    shown = {example.action for example in examples} - {None}
    if not shown:
        raise JointwiseError(
            "There is nothing to learn from yet. Label an action in a clip where somebody is found."
        )
    known = set(known_actions(settings))
    report = teach(
        examples,
        settings,
        folder / MODEL_NAME,
        only=not known & (set(actions) - shown),
        on_progress=lambda share: on_progress(_READING_SHARE + (1 - _READING_SHARE) * share),
    )
    return Round("\n".join(report.lines() + notes), list(filter(report.needs_examples, report.actions)))
