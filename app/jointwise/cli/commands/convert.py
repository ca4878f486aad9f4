import sys
from pathlib import Path
from typing import Annotated

import typer

from jointwise.labels.formats.names import READABLE, Format, format_of
lazy from jointwise.workflows.convert import convert


def run(
    source: Annotated[Path, typer.Argument(metavar="IN", help="A label file, or a labelled folder.")],
    out: Annotated[Path, typer.Argument(metavar="OUT", help="The file to write, or a folder for several.")],
    from_form: Annotated[
        Format | None,
        typer.Option(
            "--from", metavar="FORMAT", help=f"{', '.join(READABLE)}. By default the content tells."
        ),
    ] = None,
    to_form: Annotated[
        Format | None,
        typer.Option("--to", metavar="FORMAT", help=f"{', '.join(Format)}. By default the suffix tells."),
    ] = None,
    fps: Annotated[
        float | None, typer.Option("--fps", metavar="RATE", help="The Label Studio project's frame rate.")
    ] = None,
) -> None:
    """Convert labels between the formats of Jointwise and other tools."""
    if from_form and from_form not in READABLE:
        raise typer.BadParameter(f"{from_form} can only be written.", param_hint="--from")
    if not (to_form or format_of(out)):
        raise typer.BadParameter(
            f"the name {out.name} does not tell a format. Choose one with --to.", param_hint="OUT"
        )

    for note in convert(source, out, from_form, to_form, fps):
        print(note, file=sys.stderr)
