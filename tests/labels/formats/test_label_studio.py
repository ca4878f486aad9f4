import json

import pytest

from jointwise.labels.files import RateNeededError, labels_text, parse_labels, read_labels
from jointwise.labels.formats.names import Format
from jointwise.labels.sheet import Record, Sheet


def export(*ranges, video="a.mp4", **annotation):
    result = [{"value": {"timelinelabels": ["wave"], **({"ranges": own} if own else {})}} for own in ranges]
    return json.dumps(
        [{"data": {"video": video}, "annotations": [{"result": result, **annotation}], "predictions": [3]}]
    )


def test_frames_count_from_one_and_include_the_end():
    (record,) = parse_labels(export([{"start": 25, "end": 48}]), rate_hz=24).records
    assert (record.start_s, record.end_s) == (1, 2)


def test_the_rate_is_asked_for_and_never_guessed():
    with pytest.raises(RateNeededError, match="--fps"):
        parse_labels(export([{"start": 1, "end": 2}]))
    with pytest.raises(RateNeededError):
        labels_text(Sheet([Record("a.mp4", "wave", 0, 1)]), Format.LABEL_STUDIO)


def test_what_gives_no_label_is_reported():
    sheet = parse_labels(export(None, [{"start": 3}, {"start": 1, "end": 2}]), rate_hz=24)
    assert (len(sheet.records), sheet.notes) == (
        1,
        ["Passed over ranges without a start or an end: task 1, task 1."],
    )
    cancelled = parse_labels(export([{"start": 1, "end": 2}], was_cancelled=True), rate_hz=24)
    assert not cancelled.records
    assert "cancelled" in cancelled.notes[0]


@pytest.mark.parametrize(
    ("address", "name"),
    [
        ("/data/upload/7/0a1b2c3d-my%20clip.mp4", "my clip.mp4"),
        ("/data/local-files/?d=day%201/a.mp4", "day 1/a.mp4"),
        ("20240131-morning.mp4", "20240131-morning.mp4"),
    ],
)
def test_a_video_gets_its_own_name_back(address, name):
    assert parse_labels(export([{"start": 1, "end": 2}], video=address), rate_hz=24).records[0].video == name


def test_a_real_payload_is_read(shared):
    sheet = read_labels(shared / "formats" / "label_studio" / "test_timeline_labels_1.json", rate_hz=25)
    assert [(r.action, r.start_s, r.end_s) for r in sheet.records] == [
        ("Car", 0, 0.4),
        ("croquet_ball", 0.16, 0.6),
    ]
