"""From clips to a model that knows their actions, and a cross-validated report."""

import copy
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import one_hot

from jtgraphformer.checkpoint import Model
from jtgraphformer.errors import DataError
from jtgraphformer.koopman import KoopmanHead
from jtgraphformer.spec import NONE, Action, ModelSpec
from jtgraphformer.teaching.head import Steps, fit_head
from jtgraphformer.teaching.report import TeachReport, Verdict
from jtgraphformer.training.bank import Bank
from jtgraphformer.training.batches import recorded_windows
from jtgraphformer.training.clips import Clip, part_needed
from jtgraphformer.training.memory import condense, successive_pairs
from jtgraphformer.training.stages import frozen_features
from jtgraphformer.training.takes import Take
from jtgraphformer.training.vocabulary import UNSURE
from jtgraphformer.windows import over_sequences

MAX_ACTIONS = 500
_WINDOWS_AN_ACTION = 160
_WINDOWS_AT_ONCE = 192
_MEMORY_AN_ACTION = 96
_FEWEST_FRAMES = 3
_SMOOTHING = 0.02
_FOLDS, _FOLDS_OF_MANY, _MANY_CLIPS = 5, 3, 100


def teach_model(
    base: Model, clips: list[Clip], only: bool = False, on_progress: Callable[[float], None] | None = None
) -> tuple[Model, TeachReport]:
    """`on_progress` is given the share that is done, and may raise to stop the work."""
    report = on_progress or (lambda _: None)
    lesson = Lesson(base, clips, only, lambda share: report(0.5 * share))
    folds, answers = _folds(lesson.takes), dict[int, str]()
    for fold in range(folds.max() + 1):
        answers |= lesson.check(np.flatnonzero(folds == fold))
        report(0.5 + 0.5 * (fold + 1) / (folds.max() + 2))
    verdicts = [
        Verdict(clip.name, clip.action or NONE, answers.get(index)) for index, clip in enumerate(lesson.clips)
    ]
    model = lesson.model()
    report(1.0)
    return model, TeachReport(verdicts)


class Lesson:
    """The body's features of the clips are found once, and serve every fit of the head."""

    def __init__(
        self, base: Model, clips: list[Clip], only: bool, on_progress: Callable[[float], None]
    ) -> None:
        old = base.network.head
        if base.memory is None or not isinstance(old, KoopmanHead):
            raise DataError("This model was not trained for teaching. Start from the built-in one.")
        self._base, self._only, self._memory = base, only, base.memory
        self.clips = [clip for clip in clips if clip.joints[clip.span or slice(None), :, 2].any()]
        self.spec, self.takes = _vocabulary(base.spec, self.clips, only)
        names, known = self.spec.class_names, base.spec.class_names
        self._labels = np.array([names.index(clip.action or NONE) for clip in self.clips])
        self._trained = sorted({*self._labels.tolist(), *[0] * only})
        self._new = [label for label in self._trained if label and (only or names[label] not in known)]

        self._head = KoopmanHead(len(names), old.matrices.shape[1]).requires_grad_(False)
        self._kept = 1 if only else len(known)
        self._head.matrices[: self._kept] = old.matrices[: self._kept].detach()
        self._head.log_scale.copy_(old.log_scale.detach())
        self._old_head = copy.deepcopy(old).cpu()
        self._rehearsed = self._as_before(self._memory)
        self._augment(on_progress)

    def model(self) -> Model:
        network, random = self._base.network.cpu(), np.random.default_rng(0)
        network.head = self._fit(np.ones(len(self.takes), bool))
        labels = self._shown.targets.argmax(1)
        # So that a later lesson rehearses these actions too.
        own = [condense(self._shown.pairs[labels == label], _MEMORY_AN_ACTION, random) for label in self._new]
        return Model(self.spec, network, torch.cat([self._memory, *own]))

    def check(self, left_out: np.ndarray) -> dict[int, str]:
        """What a head fitted without these clips says of them. An action's only clip cannot be checked."""
        used = ~np.isin(np.arange(len(self.takes)), left_out)
        checked = [index for index in left_out.tolist() if self._labels[index] in {0, *self._labels[used]}]
        if not checked or not used.any():
            return {}
        head = self._fit(used)

        @torch.no_grad()
        def probabilities(windows: np.ndarray) -> np.ndarray:
            logits = head(frozen_features(self._base.network, windows).cpu())
            return (torch.cat([logits[:, :1], logits], 1) / self.spec.temperature).softmax(-1).numpy()

        takes, answers = [self.takes[index] for index in checked], {}
        thresholds = np.array([np.inf, *(action.threshold for action in self.spec.actions)])
        scored = over_sequences(probabilities, [take.points for take in takes], self.spec.window_frames)
        for index, take, scores in zip(checked, takes, scored, strict=True):
            frames = (scores[take.active] >= thresholds).sum(0)
            answers[index] = self.spec.class_names[frames.argmax() if frames.max() >= _FEWEST_FRAMES else 0]
        return answers

    def _fit(self, used: np.ndarray) -> KoopmanHead:
        shown, rehearsed = (
            self._shown[used[self._shown_by]],
            self._rehearsed + self._around[used[self._around_by]],
        )
        return fit_head(self._head, self.spec.temperature, self._new, self._trained, shown, rehearsed)

    def _augment(self, on_progress: Callable[[float], None]) -> None:
        bank, random = Bank(self.takes, 1, [take.kind for take in self.takes]), np.random.default_rng(0)
        total = max(_WINDOWS_AN_ACTION * len(set(self._labels)), 2 * len(self.takes))
        shown, around, labels, shown_by, around_by = [], [], [], [], []
        for done in range(0, total, _WINDOWS_AT_ONCE):
            count = min(_WINDOWS_AT_ONCE, total - done)
            windows = recorded_windows(bank, count, self.spec.window_frames, random, self.spec.actions)
            features = frozen_features(self._base.network, windows.points).cpu()
            takes = np.broadcast_to(windows.kinds[:, None], windows.labels.shape)
            own = windows.active & (windows.labels == self._labels[takes])
            # The rest before and after, thinned so that it does not outweigh the memory.
            rest = ~own & (windows.labels != UNSURE) & (random.random(own.shape) < 150 / total)
            shown.append(successive_pairs(features, own))
            around.append(successive_pairs(features, rest))
            labels.append(windows.labels[:, 1:][own[:, 1:]])
            shown_by.append(takes[:, 1:][own[:, 1:]])
            around_by.append(takes[:, 1:][rest[:, 1:]])
            on_progress((done + count) / total)
        classes = len(self.spec.class_names)
        targets = one_hot(torch.from_numpy(np.concatenate(labels)), classes) * (1 - _SMOOTHING)
        self._shown = Steps(torch.cat(shown), targets + _SMOOTHING / classes)
        self._around = self._as_before(torch.cat(around))
        self._shown_by, self._around_by = np.concatenate(shown_by), np.concatenate(around_by)

    @torch.no_grad()
    def _as_before(self, pairs: Tensor) -> Steps:
        """With the answers that the base model gives."""
        targets = torch.zeros(len(pairs), len(self.spec.class_names))
        logits = self._old_head(pairs)[:, 0, : self._kept]
        targets[:, : self._kept] = (logits / self.spec.temperature).softmax(-1)
        return Steps(pairs, targets)


def _vocabulary(base: ModelSpec, clips: list[Clip], only: bool) -> tuple[ModelSpec, list[Take]]:
    kept = () if only else base.actions
    taught = {clip.action for clip in clips if clip.action and clip.action != NONE}
    if not taught:
        raise DataError("There is no example of an action with a person in it. Add some.")
    names = [NONE, *(action.name for action in kept)]
    names += sorted(taught - set(names))
    if len(names) > MAX_ACTIONS + 1:
        raise DataError(f"That makes {len(names) - 1} actions, and the limit is {MAX_ACTIONS}. Teach fewer.")
    takes = [clip.take(names.index(clip.action or NONE), str(index)) for index, clip in enumerate(clips)]
    by_action: dict[str | None, list[Take]] = {}
    for clip, take in zip(clips, takes, strict=True):
        by_action.setdefault(clip.action, []).append(take)
    added = (Action(name, part_needed(by_action[name]), taught=True) for name in names[len(kept) + 1 :])
    return replace(base, actions=(*kept, *added)), takes


def _folds(takes: list[Take]) -> np.ndarray:
    """Each action's performers are dealt round. An action that has only one is dealt by its clips."""
    performers = Counter(label for label, _ in {(take.label, take.performer) for take in takes})
    groups = {take: take.performer if performers[take.label] > 1 else take for take in takes}
    count, fold_of = _FOLDS if len(takes) < _MANY_CLIPS else _FOLDS_OF_MANY, dict[str | Take, int]()
    for take in sorted(takes, key=lambda take: take.label):
        fold_of.setdefault(groups[take], len(fold_of) % count)
    return np.array([fold_of[groups[take]] for take in takes])
