from commands import read_table
from jointwise.labels.result import Presence, Result
from jointwise.recognition.segments import Segment
from jointwise.video.file import VideoInfo
from jointwise.workflows.batch.tables import write_tables

VIDEO = VideoInfo(20.0, 64, 48)


def summary(folder, *results):
    write_tables({result.path: result for result in results}, folder)
    return [",".join(row.values()) for row in read_table(folder / "summary.csv")]


def test_the_summary_tells_nobody_seen_from_did_nothing(tmp_path):
    people = [Presence(1, 0.0, 20.0, 18.0), Presence(2, 5.0, 9.0, 4.0)]
    segments = [
        Segment(1, "squat", 1, 4.5, 0.9, 3),
        Segment(1, "fall", 6, 7.0, 0.8),
        Segment(1, "squat", 9, 11, 0.7, 2),
    ]
    empty = Result("empty.mp4", VideoInfo(3.0, 64, 48, partial=True), [], [])
    assert summary(tmp_path, Result("gym.mp4", VIDEO, people, segments), empty) == [
        "gym.mp4,1,fall,1,,1.000,18.000,whole",
        "gym.mp4,1,squat,2,5,5.500,18.000,whole",
        "gym.mp4,2,,0,,0.000,4.000,whole",
        "empty.mp4,,,0,,0.000,0.000,partial",
    ]


def test_slow_motion_is_summed_in_real_seconds_and_listed_in_the_videos_own(tmp_path):
    result = Result("a.mp4", VIDEO, [Presence(1, 0.0, 20.0, 20.0)], [Segment(1, "jump", 4, 8, 0.9)], 0.25)
    assert summary(tmp_path, result) == ["a.mp4,1,jump,1,,1.000,5.000,whole"]
    assert read_table(tmp_path / "segments.csv")[0]["end_s"] == "8.000"


def test_names_stay_text_in_a_spreadsheet(tmp_path):
    segments = [Segment(1, "=1+1", 0, 1, 0.9), Segment(1, "挥手", 2, 3, 0.9)]
    summary(tmp_path, Result("@a,b.mp4", VIDEO, [Presence(1, 0.0, 20.0, 20.0)], segments))
    for table in ("summary.csv", "segments.csv"):
        names = [(row["video"], row["action"]) for row in read_table(tmp_path / table)]
        assert names == [("'@a,b.mp4", "'=1+1"), ("'@a,b.mp4", "挥手")]
