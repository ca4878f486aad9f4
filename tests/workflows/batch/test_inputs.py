from jointwise.workflows.batch.inputs import gather_inputs


def names(root, files, given):
    for name in files:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(name)
    inputs = gather_inputs([root / name for name in given], root / "out")
    return {name: video.relative_to(root).as_posix() for name, video in inputs.videos.items()}


def test_a_file_keeps_its_name_and_a_folders_video_its_path_below_it(tmp_path):
    files = ["x/one.mp4", "day/wave/a.mp4", "day/wave/a.MOV"]
    assert names(tmp_path, files, ["x/one.mp4", "day"]) == {
        "one.mp4": "x/one.mp4",
        "wave/a.MOV": "day/wave/a.MOV",
        "wave/a.mp4": "day/wave/a.mp4",
    }


def test_namesakes_take_on_folders_until_they_differ(tmp_path):
    files = ["mon/cam/a.mp4", "tue/cam/a.mp4", "tue/cam/b.mp4", "wed/A.mp4"]
    assert names(tmp_path, files, ["mon/cam/a.mp4", "tue/cam", "wed"]) == {
        "mon/cam/a.mp4": "mon/cam/a.mp4",
        "tue/cam/a.mp4": "tue/cam/a.mp4",
        "b.mp4": "tue/cam/b.mp4",
        "wed/A.mp4": "wed/A.mp4",
    }


def test_a_longer_name_does_not_land_on_a_third_video(tmp_path):
    files = ["x/a.mp4", "y/a.mp4", "all/x/a.mp4"]
    assert sorted(names(tmp_path, files, ["x", "y", "all"]).values()) == sorted(files)


def test_a_video_given_twice_is_read_once(tmp_path):
    assert names(tmp_path, ["day/a.mp4"], ["day", "day/a.mp4", "day/../day"]) == {"a.mp4": "day/a.mp4"}


def test_rendered_videos_are_not_taken_for_new_inputs(tmp_path):
    assert list(names(tmp_path, ["a.mp4", "out/a.mp4.annotated.mp4"], ["."])) == ["a.mp4"]


def test_a_folder_without_videos_is_named(tmp_path):
    assert gather_inputs([tmp_path], tmp_path / "out").problems == [
        f"{tmp_path} holds no videos. Check the path."
    ]
