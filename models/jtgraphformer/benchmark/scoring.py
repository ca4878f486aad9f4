"""The answers of one model, or of several fused, on a benchmark's test side."""

from functools import partial
from pathlib import Path

import numpy as np
import torch

from jtgraphformer.benchmark.recordings import DATA_SETS, Recording
from jtgraphformer.benchmark.sampling import Sampler
from jtgraphformer.benchmark.streams import stream_of
from jtgraphformer.checkpoint import Model
from jtgraphformer.errors import DataError
from jtgraphformer.training.stages import frozen_features

_CLIPS_AT_ONCE = 512
# Shares of a clip's length. Training sees nearly every clip with its ends cut.
_CROPS = ((0.0, 1.0), (0.07, 0.93), (0.0, 0.87), (0.13, 1.0))


def truths_and_answers(folder: Path, models: list[Model]) -> tuple[list[int], list[int]]:
    """Fusion adds up the models' probabilities."""
    benchmark, *others = {model.spec.benchmark for model in models}
    if others or benchmark not in DATA_SETS:
        raise DataError("Only models that were trained on one benchmark can be fused.")
    recordings = DATA_SETS[benchmark].recordings(folder, test=True)
    fused = np.sum([probabilities(model, recordings) for model in models], 0)
    return [each.label for each in recordings], (1 + fused.argmax(1)).tolist()


@torch.no_grad()
def probabilities(model: Model, recordings: list[Recording]) -> np.ndarray:
    """[clips, actions], from the paper's score: the mean over the clip's steps. Views are averaged."""
    network, rows, stream = model.network, range(len(recordings)), str(model.spec.stream)
    sampler = Sampler(recordings, network.skeleton, model.spec.window_frames, stream)
    encode = partial(stream_of, network.skeleton, stream)

    def of_view(crop: tuple[float, float], mirrored: bool) -> np.ndarray:
        lots = (rows[row : row + _CLIPS_AT_ONCE] for row in rows[::_CLIPS_AT_ONCE])
        parts = (sampler.plain(lot, *crop, mirrored) for lot in lots)
        logits = [network.frame_logits(frozen_features(network, part, encode)).mean(1) for part in parts]
        return torch.cat(logits)[:, 1:].softmax(1).cpu().numpy()

    return np.mean([of_view(crop, mirrored) for crop in _CROPS for mirrored in (False, True)], 0)
