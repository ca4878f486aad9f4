"""Teaching new actions from a few examples. The window and the command line both come here."""

from collections.abc import Callable
from pathlib import Path

from jointwise.errors import JointwiseError
from jointwise.workflows.examples import Example
from jointwise.workflows.loading import load_for_training
from jointwise.workflows.settings import Settings
from jtgraphformer.errors import JTGraphFormerError
from jtgraphformer.teaching.report import TeachReport
lazy from jtgraphformer.teaching.lesson import teach_model


def teach(
    examples: list[Example],
    settings: Settings,
    out: Path,
    only: bool = False,
    on_progress: Callable[[float], None] | None = None,
) -> TeachReport:
    """Write a model that knows the examples' actions and, unless `only`, those of `settings.model`."""
    try:
        base = load_for_training(settings)
        clips = [example.clip(base.spec.rate_hz) for example in examples]
        model, report = teach_model(base, clips, only, on_progress)
    except JTGraphFormerError as error:
        raise JointwiseError(str(error)) from error
    model.save(out)
    return report
