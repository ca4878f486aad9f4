from itertools import pairwise
from xml.etree.ElementTree import fromstring

import pytest
import xmlschema

from jointwise.labels.files import labels_text, parse_labels, read_labels
from jointwise.labels.formats.names import Format
from jointwise.labels.sheet import LabelFileError, Record, Sheet
from label_folders import HOSTILE_NAMES

CROWDED = Sheet(
    [Record("a b.mp4", name, i / 2, i / 2 + 2, str(i % 2 or "")) for i, name in enumerate(HOSTILE_NAMES)]
)


def aligned(id_, first, second, text):
    return (
        f'<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="{id_}" '
        f'TIME_SLOT_REF1="{first}" TIME_SLOT_REF2="{second}">'
        f"<ANNOTATION_VALUE>{text}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>"
    )


def referring(id_, parent, text):
    return (
        f'<ANNOTATION><REF_ANNOTATION ANNOTATION_ID="{id_}" ANNOTATION_REF="{parent}">'
        f"<ANNOTATION_VALUE>{text}</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION>"
    )


def document(*annotations):
    return (
        "<ANNOTATION_DOCUMENT><HEADER>"
        '<MEDIA_DESCRIPTOR MEDIA_URL="file:///v/my%20a.mp4" TIME_ORIGIN="500"/></HEADER>'
        '<TIME_ORDER><TIME_SLOT TIME_SLOT_ID="s1" TIME_VALUE="1000"/><TIME_SLOT TIME_SLOT_ID="s2"/>'
        '<TIME_SLOT TIME_SLOT_ID="s3" TIME_VALUE="3000"/></TIME_ORDER>'
        f'<TIER TIER_ID="Ann">{"".join(annotations)}</TIER></ANNOTATION_DOCUMENT>'
    )


def test_slots_without_a_value_references_and_the_media_offset_give_times():
    sheet = parse_labels(
        document(aligned(1, "s1", "s2", "wave"), aligned(2, "s2", "s3", ""), referring(3, 2, "clap"))
    )
    assert [(r.video, r.person, r.action, r.start_s, r.end_s) for r in sheet.records] == [
        ("/v/my a.mp4", "Ann", "wave", 1.5, 2.5),
        ("/v/my a.mp4", "Ann", "clap", 2.5, 3.5),
    ]
    assert sheet.notes == ["Passed over annotations with no text: annotation 2."]


@pytest.mark.parametrize(
    "annotation", [referring(7, 7, "loop"), referring(7, 8, "x"), aligned(7, "s1", "s9", "x")]
)
def test_an_annotation_without_times_is_named(annotation):
    with pytest.raises(LabelFileError, match="annotation 7"):
        parse_labels(document(annotation))


@pytest.mark.parametrize("entity", ['"wave"', 'SYSTEM "{secret}"'])
def test_entities_are_not_expanded(tmp_path, entity):
    (tmp_path / "secret").write_text("wave")
    declaration = f"<!DOCTYPE d [<!ENTITY e {entity.format(secret=(tmp_path / 'secret').as_uri())}>]>"
    with pytest.raises(LabelFileError, match="entities"):
        parse_labels(declaration + document(aligned(1, "s1", "s3", "&e;")))


def test_annotations_on_a_written_tier_never_overlap():
    root = fromstring(labels_text(CROWDED, Format.ELAN))
    times = {slot.get("TIME_SLOT_ID"): int(slot.get("TIME_VALUE")) for slot in root.iter("TIME_SLOT")}
    assert len(root.findall("TIER")) == 4
    for tier in root.iter("TIER"):
        for first, second in pairwise(tier.iter("ALIGNABLE_ANNOTATION")):
            assert times[first.get("TIME_SLOT_REF2")] <= times[second.get("TIME_SLOT_REF1")]


def test_written_files_follow_the_schema(shared):
    schema = xmlschema.XMLSchema(shared / "formats" / "elan" / "EAFv3.0.xsd", allow="local")
    for sheet in (CROWDED, Sheet()):
        schema.validate(labels_text(sheet, Format.ELAN))


def test_every_annotation_of_a_real_file_is_read(shared):
    path = shared / "formats" / "elan" / "test.eaf"
    assert len(read_labels(path).records) == path.read_text(encoding="utf-8").count("<ANNOTATION>")
    assert read_labels(path.with_name("blank.eaf")).records == []
