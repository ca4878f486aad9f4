"""The bundled clip: a drawn figure that waves, does five jumping jacks and then three squats."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from jointwise.workflows.settings import Settings

if TYPE_CHECKING:
    from jointwise.video.source import Source

DEMO_CLIP = Path(__file__).parents[1] / "resources" / "demo.mp4"


def demo_source() -> Source:
    from jointwise.video.source import PacedFile

    source = PacedFile(DEMO_CLIP, loop=True)
    source.name = "Demo"
    return source


def demo_lines(settings: Settings) -> list[str]:
    """A table of the segments that analysing the clip gives."""
    from jointwise.workflows.analyze import Analyzer

    with Analyzer(settings) as analyzer:
        segments = analyzer.analyze(DEMO_CLIP).segments()
    return [
        "person  start_s  end_s  confidence  repetitions  action",
        *(
            f"{each.person:6}  {each.start_s:7.1f}  {each.end_s:5.1f}  {each.confidence:10.2f}  "
            f"{each.repetitions or '':11}  {each.action}"
            for each in segments
        ),
    ]
