import json
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jointwise.labels.files import labels_text, parse_labels
from jointwise.labels.formats.names import READABLE, Format
from jointwise.labels.sheet import LabelFileError, Record, Sheet, tidy_name
from label_folders import HOSTILE_NAMES

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
names = (st.sampled_from([*HOSTILE_NAMES, "none", "NA", "STATE", "action"]) | st.text(max_size=12)).filter(
    tidy_name
)
videos = st.sampled_from(["a.mp4", "Vidéos 测试/my clip.MOV", "=a, b.mp4", "50% a&b.avi", "20240131-day.mp4"])
RATE_HZ = 25


@st.composite
def sheets(draw):
    """Times are whole frames, which are whole milliseconds, so that every format holds them exactly."""
    video, records = draw(videos), []
    for _ in range(draw(st.integers(1, 6))):
        first, frames = draw(st.integers(0, 100_000)), draw(st.integers(1, 5000))
        person = draw(st.sampled_from(["", "1", "2", "07", "Ann", "clip", "=x", "Na"]))
        confidence = draw(st.none() | st.integers(0, 1000).map(lambda n: n / 1000))
        source = draw(st.sampled_from(["", "manual", "model"]))
        records.append(
            Record(
                video, draw(names), first / RATE_HZ, (first + frames) / RATE_HZ, person, confidence, source
            )
        )
    return Sheet(records)


def kept_by(form, sheet):
    lost = {
        Format.ELAN: {"confidence": None, "source": ""},
        Format.BORIS: {"confidence": None, "source": ""},
        Format.LABEL_STUDIO: {"source": ""},
    }.get(form, {})
    return sorted(repr(replace(record, **lost)) for record in sheet.records)


@pytest.mark.parametrize("form", READABLE)
@seeded
@given(sheets())
def test_what_is_written_is_recognised_and_read_back(form, sheet):
    text = labels_text(sheet, form, RATE_HZ).removeprefix("\ufeff")
    assert kept_by(form, parse_labels(text, None, RATE_HZ)) == kept_by(form, sheet)


@pytest.mark.parametrize("form", READABLE)
@seeded
@given(sheets(), st.data())
def test_a_spoilt_file_gives_labels_that_can_be_written_or_a_message(form, sheet, data):
    text = labels_text(sheet, form, RATE_HZ)
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(text)))
        text = (
            text[:at]
            + data.draw(st.text('",;\n\r<>{}[]-.e9 ', max_size=3))
            + text[at + data.draw(st.integers(0, 9)) :]
        )
    with suppress(LabelFileError):
        assert (
            labels_text(parse_labels(text, None, RATE_HZ), Format.CSV).lstrip("\ufeff").startswith("video,")
        )


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
    max_leaves=3,
)


@pytest.mark.parametrize("form", [Format.JSON, Format.LABEL_STUDIO])
@settings(seeded, max_examples=200)
@given(sheets(), st.data())
def test_any_value_in_any_json_field_gives_labels_or_a_message(form, sheet, data):
    document = parent = json.loads(labels_text(sheet, form, RATE_HZ))
    while True:
        key = data.draw(st.sampled_from(list(parent) if isinstance(parent, dict) else range(len(parent))))
        if not (parent[key] and isinstance(parent[key], dict | list) and data.draw(st.integers(0, 4))):
            break
        parent = parent[key]
    parent[key] = data.draw(anything)
    with suppress(LabelFileError):
        assert (
            "NaN" not in labels_text(parse_labels(json.dumps(document), form, RATE_HZ), Format.JSON).split()
        )
