import json

from jointwise.labels.files import labels_text
from jointwise.labels.formats.names import Format
from jointwise.labels.sheet import Record, Sheet
from jointwise.video.file import VideoInfo


def test_a_models_findings_are_activitynet_predictions():
    sheet = Sheet([Record("x/a.mp4", "wave", 1, 2, "1", 0.9, "model")], {"empty.mp4": None})
    document = json.loads(labels_text(sheet, Format.ACTIVITYNET))
    assert set(document) == {"version", "external_data", "results"}
    assert document["results"] == {"empty": [], "x/a": [{"label": "wave", "segment": [1, 2], "score": 0.9}]}


def test_a_persons_labels_are_ground_truth_and_like_named_videos_stay_apart():
    sheet = Sheet(
        [Record("a.mp4", "wave", 0, None), Record("a.mov", "clap", 1, 2)], {"a.mp4": VideoInfo(9, 4, 3)}
    )
    database = json.loads(labels_text(sheet, Format.ACTIVITYNET))["database"]
    assert {name: own["duration"] for name, own in database.items()} == {"a.mp4": 9, "a.mov": 2}
    assert database["a.mp4"]["annotations"] == [{"label": "wave", "segment": [0, 9]}]


def test_subtitles_are_in_order_and_keep_names_as_text():
    sheet = Sheet([Record("a", "<b>x</b> --> &", 3599.9996, 3601.5, "2"), Record("a", "clap", 1, 1)])
    assert labels_text(sheet, Format.WEBVTT).split("\n\n") == [
        "WEBVTT",
        "00:00:01.000 --> 00:00:01.001\nclap",
        "01:00:00.000 --> 01:00:01.500\nPerson 2: &lt;b&gt;x&lt;/b&gt; --&gt; &amp;\n",
    ]
