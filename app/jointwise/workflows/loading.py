"""Loading the classifier beside other work, since importing torch takes a second or more."""

from concurrent.futures import Future, ThreadPoolExecutor

lazy import torch

from jointwise.workflows.settings import Settings
from jtgraphformer.spec import BUILT_IN_MODEL
lazy from jointwise.recognition.classifier import Classifier
lazy from jointwise.recognition.devices import choose_device
lazy from jtgraphformer.checkpoint import Model


def load_classifier(settings: Settings) -> Classifier:
    return Classifier(settings.model, settings.device, settings.threads.classifier)


def load_for_training(settings: Settings) -> Model:
    """The model as stored, on the chosen device, with torch given the cores."""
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
