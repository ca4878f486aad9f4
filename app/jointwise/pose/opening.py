"""Building the engine that the settings name. Only that one's libraries are imported."""

import struct

from jointwise.pose.engine import PoseEngine
from jointwise.pose.networks import PoseNetworksError, load_networks
from jointwise.pose.settings import EngineName, PoseSettings
lazy from jointwise.pose.stock.engine import StockEngine
lazy from jointwise.pose.tuned.engine import TunedEngine


def open_engine(settings: PoseSettings, threads: int = 1, lanes: int = 1) -> PoseEngine:
    """`lanes` people are looked at side by side, with `threads` for each."""
    networks = load_networks(settings.networks)
    try:
        if settings.engine is EngineName.MEDIAPIPE:
            return StockEngine(networks, settings.max_people)

        return TunedEngine(networks, settings.max_people, threads, lanes)
    except (RuntimeError, ValueError, struct.error) as error:
        raise PoseNetworksError(
            "The pose networks could not be loaded. If you named your own, check that they are "
            "MediaPipe's pose detector and landmark network."
        ) from error
