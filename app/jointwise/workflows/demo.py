"""The bundled clip: a drawn figure that waves, does five jumping jacks and then three squats."""

from pathlib import Path

DEMO_CLIP = Path(__file__).parents[1] / "resources" / "demo.mp4"
