"""Converting labels from one format to another."""

from pathlib import Path

from jointwise.labels.files import format_of, read_labels, write_labels
from jointwise.labels.formats.names import NEEDING_VIDEOS, Format
from jointwise.labels.sheet import LabelFileError
from jointwise.workflows.labelling.exporting import check_destination, export_folder


def convert(
    source: Path,
    out: Path,
    from_form: Format | None = None,
    to_form: Format | None = None,
    rate_hz: float | None = None,
) -> list[str]:
    """`source` is a label file or a labelled folder. Returns notes on what `out` could not take."""
    if source.is_dir():
        return export_folder(source, out, to_form, rate_hz)
    check_destination(out)
    if (form := to_form or format_of(out)) in NEEDING_VIDEOS:
        raise LabelFileError(
            f"{form} needs the videos. Import {source.name} with `jointwise label`, then convert the folder."
        )
    sheet = read_labels(source, from_form, rate_hz)
    if out.exists() and out.samefile(source):
        raise LabelFileError(
            f"{out} is the input, and would lose what the format cannot hold. Choose another name."
        )
    empty = [] if sheet.records else [f"{source} holds no labels."]
    return sheet.notes + empty + write_labels(sheet, out, form, rate_hz)
