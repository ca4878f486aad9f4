"""JT-GraphFormer, ready to score windows. This is where the app imports torch."""

from pathlib import Path

import numpy as np
import torch

from jointwise.recognition.cuda_graphs import GraphedNetwork
from jointwise.recognition.devices import choose_device
from jointwise.recognition.settings import Device
from jtgraphformer.checkpoint import Model
from jtgraphformer.features import window_features
from jtgraphformer.spec import BUILT_IN_MODEL

_BATCH = {"cpu": 16, "cuda": 256, "mps": 64}


class Classifier:
    def __init__(self, model: Path | None = None, device: Device = Device.AUTO, threads: int = 1) -> None:
        self.device = choose_device(Device(device))
        self._threads = threads
        torch.set_num_threads(threads)
        loaded = Model.load(model or BUILT_IN_MODEL)
        self.spec = loaded.spec
        self.network = loaded.network.fold().to(self.device)
        self._run = GraphedNetwork(self.network) if self.device.type == "cuda" else self.network

    @torch.inference_mode()
    def probabilities(self, windows: np.ndarray) -> np.ndarray:
        """[windows, frames, 13, 3] -> [windows, frames, classes]. Class 0 is "none"."""
        torch.set_num_threads(self._threads)  # OpenMP keeps this for each calling thread.
        batches = torch.from_numpy(windows).split(_BATCH[self.device.type])
        logits = torch.cat([self._run(window_features(batch).to(self.device)) for batch in batches])
        return (logits / self.spec.temperature).softmax(-1).cpu().numpy()
