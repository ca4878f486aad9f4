import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jointwise.labels.result import MAX_FILE_BYTES, Presence, Result, ResultFileError
from jointwise.recognition.segments import Segment
from jointwise.video.file import VideoInfo

FORMAT_1 = Path(__file__).parents[1] / "fixtures/result_format_1.json"


def test_a_result_of_format_1_opens():
    result = Result.read(FORMAT_1)
    assert (result.path, result.video, result.time_scale) == (
        "wave/a.mp4",
        VideoInfo(4.2, 1280, 720, True),
        0.5,
    )
    assert result.people == [Presence(1, 0.0, 4.2, 4.0, "left")]
    assert result.segments == [Segment(1, "wave", 0.8, 3.1, 0.94, 3), Segment(1, "挥手", 3.2, 4.0, 0.6)]
    assert result.made_from.video_modified_ns == 1700000000123456789
    assert Result.from_json(result.to_json()) == result


def test_only_the_promised_keys_are_needed_and_others_are_passed_over(tmp_path):
    document = {
        "format": 1,
        "video": {"path": "a.mp4", "duration_s": 4, "width": 64, "height": 48, "novel": 1},
        "people": [{"person": 1, "start_s": 1, "end_s": 4}],
        "segments": [],
    }
    (tmp_path / "a.json").write_text(json.dumps(document), "utf-8-sig")
    assert Result.read(tmp_path / "a.json") == Result(
        "a.mp4", VideoInfo(4, 64, 48), [Presence(1, 1, 4, 3)], []
    )


@pytest.mark.parametrize(
    ("text", "says"),
    [('{"format": 2}', "newer"), ("", "damaged"), ("[]", "damaged"), ("[" * 10**6, "damaged")],
    ids=range(4),
)
def test_a_newer_or_damaged_result_is_named(text, says):
    with pytest.raises(ResultFileError, match=f"a.json .*{says}"):
        Result.from_json(text, "a.json")


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "a.json").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(ResultFileError, match="the limit is 256 MiB"):
        Result.read(tmp_path / "a.json")


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.data(), st.none() | st.floats() | st.integers() | st.text(max_size=3) | st.just([[]]) | st.just({}))
def test_any_value_in_any_place_gives_a_sound_result_or_a_plain_error(data, value):
    document = json.loads(FORMAT_1.read_bytes())
    entry = data.draw(
        st.sampled_from([document, document["video"], *document["people"], *document["segments"]])
    )
    entry[data.draw(st.sampled_from(sorted(entry)))] = value
    try:
        result = Result.from_json(json.dumps(document))
    except ResultFileError:
        return
    assert "NaN" not in result.to_json()
    assert all(isinstance(each.action, str) and isinstance(each.end_s, float) for each in result.segments)
