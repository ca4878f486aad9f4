from jointwise.labels.files import parse_labels, read_labels

HEADER = "Observation id,Source,Media duration (s),Subject,Behavior,Start (s),Stop (s),Media file name\n"


def placed(sheet):
    return [(r.video, r.person, r.action, r.start_s, r.end_s) for r in sheet.records]


def test_chained_videos_get_their_own_times_and_an_event_across_them_is_split():
    chain = "one,player #1:a.mp4;b.mp4,10.000;20.000"
    rows = ["No focal\u00a0subject,walk,8,12.5,a.mp4", "Ann,clap,10,10,b.mp4", "Ann,sit,9,10,a.mp4"]
    assert placed(parse_labels(HEADER + "".join(f"{chain},{row}\n" for row in rows))) == [
        ("a.mp4", "", "walk", 8, 10),
        ("b.mp4", "", "walk", 0, 2.5),
        ("b.mp4", "Ann", "clap", 0, 0),
        ("a.mp4", "Ann", "sit", 9, 10),
    ]


def test_every_event_of_the_real_exports_is_read(shared):
    paths = sorted((shared / "formats" / "boris").iterdir())
    assert paths
    for path in paths:
        events = sum("STATE" in line or "POINT" in line for line in path.read_text().splitlines())
        assert len(read_labels(path).records) == events, path.name


def test_a_real_chained_export_counts_from_each_videos_start(shared):
    sheet = read_labels(shared / "formats" / "boris" / "boris9_aggregated_observation2.csv")
    assert placed(sheet)[-1] == ("video_test_25fps_360s.mp4", "subject2", "s", 137.43, 140.405)


def test_the_older_layout_never_gives_a_later_video_the_chains_times(shared):
    sheet = read_labels(shared / "formats" / "boris" / "test_export_aggregated_events_test_full_1.tsv")
    assert sheet.records[-1].video == "video_test_25fps_180s.mp4 + video_test_25fps_360s.mp4"
    assert "count from the start of the first" in sheet.notes[0]
