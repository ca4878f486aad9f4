"""The network's view of each frame, before the head decides anything."""

import numpy as np
import torch

from jointwise.recognition.classifier import Classifier
from jtgraphformer.features import window_features
from jtgraphformer.windows import over_sequences

_BATCH = 16


def frame_features(classifier: Classifier, sequences: list[np.ndarray]) -> list[np.ndarray]:
    """[frames, 13, 3] -> [frames, channels] for each sequence."""

    @torch.inference_mode()
    def answer(windows: np.ndarray) -> np.ndarray:
        batches = (
            window_features(batch).to(classifier.device) for batch in torch.from_numpy(windows).split(_BATCH)
        )
        return torch.cat([classifier.network.features(batch) for batch in batches]).cpu().numpy()

    return over_sequences(answer, sequences, classifier.spec.window_frames)
