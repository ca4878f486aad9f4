"""Loading the classifier beside other work, since importing torch takes a second or more."""

from __future__ import annotations

from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING

from jointwise.workflows.settings import Settings

if TYPE_CHECKING:
    from jointwise.recognition.classifier import Classifier


def load_classifier(settings: Settings) -> Classifier:
    from jointwise.recognition.classifier import Classifier

    return Classifier(settings.model, settings.device, settings.threads.classifier)


def load_classifier_in_background(settings: Settings) -> Future[Classifier]:
    loader = ThreadPoolExecutor(1, "model-loader")
    try:
        return loader.submit(load_classifier, settings)
    finally:
        loader.shutdown(wait=False)
