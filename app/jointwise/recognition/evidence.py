"""Why the model names an action: class activation mapping over the joints."""

import numpy as np
import torch

from jointwise.recognition.classifier import Classifier
from jtgraphformer.features import window_features
from jtgraphformer.network import pool_joints

RECENT_S = 1.0


def joint_evidence(classifier: Classifier, windows: np.ndarray, actions: list[str]) -> np.ndarray:
    """[windows, 13]: each joint's share of the evidence for its window's action, over the last second.

    The evidence is the gradient of the action's log-odds times the activation, on the last block's features.
    """
    network, spec = classifier.network, classifier.spec
    with torch.no_grad():
        activation = network.joint_features(window_features(torch.from_numpy(windows)).to(classifier.device))
    labels = torch.tensor([spec.class_names.index(action) for action in actions], device=classifier.device)
    own = torch.nn.functional.one_hot(labels, len(spec.class_names)).bool()[:, None]
    with torch.enable_grad():
        logits = network.frame_logits(pool_joints(activation.requires_grad_()))
        logits = logits[:, -round(RECENT_S * spec.rate_hz) :]
        log_odds = (logits * own).sum(2) - logits.masked_fill(own, -torch.inf).logsumexp(2)
        (gradient,) = torch.autograd.grad(log_odds.sum(), activation)
    evidence = (gradient * activation.detach()).sum((1, 3)).cpu().numpy()
    # Attention spreads part of the evidence over every joint alike, which says nothing about where it is.
    evidence = (evidence - np.median(evidence, axis=1, keepdims=True)).clip(0) * windows[..., 2].max(1)
    return evidence / np.maximum(evidence.sum(1, keepdims=True), 1e-9)
