"""Loading the classifier beside other work, since importing torch takes a second or more."""

from __future__ import annotations

from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING

from jointwise.workflows.settings import Settings
from jtgraphformer.spec import BUILT_IN_MODEL

if TYPE_CHECKING:
    from jointwise.recognition.classifier import Classifier
    from jtgraphformer.checkpoint import Model


def load_classifier(settings: Settings) -> Classifier:
    from jointwise.recognition.classifier import Classifier

    return Classifier(settings.model, settings.device, settings.threads.classifier)


def load_for_training(settings: Settings) -> Model:
    """The model as stored, on the chosen device, with torch given the cores."""
    import torch

    from jointwise.recognition.devices import choose_device
    from jtgraphformer.checkpoint import Model

    device = choose_device(settings.device)
    torch.set_num_threads(settings.threads.training)
    model = Model.load(settings.model or BUILT_IN_MODEL)
    model.network.to(device)
    return model


def load_classifier_in_background(settings: Settings) -> Future[Classifier]:
    loader = ThreadPoolExecutor(1, "model-loader")
    try:
        return loader.submit(load_classifier, settings)
    finally:
        loader.shutdown(wait=False)
