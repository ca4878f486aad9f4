"""The bundled clip: a drawn figure that waves, does five jumping jacks and then three squats."""

from pathlib import Path

from jointwise.workflows.settings import Settings
lazy from jointwise.video.source import PacedFile, Source
lazy from jointwise.workflows.analyze import Analyzer

DEMO_CLIP = Path(__file__).parents[1] / "resources" / "demo.mp4"


def demo_source() -> Source:
    source = PacedFile(DEMO_CLIP, loop=True)
    source.name = "Demo"
    return source


def demo_lines(settings: Settings) -> list[str]:
    """A table of the segments that analysing the clip gives."""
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
