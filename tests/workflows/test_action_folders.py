import pytest

from jointwise.errors import JointwiseError
from jointwise.workflows.action_folders import list_actions


def folder_with(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).touch()
    return root


def test_folders_name_the_actions_and_the_performers(tmp_path):
    folder_with(tmp_path, "挥手/p1/a.MOV", "None/b.mp4", "cafe\u0301/c.mp4", "None/._b.mp4", "None/Thumbs.db")
    listed = {(row.action, row.performer) for row in list_actions(tmp_path)}
    assert listed == {("挥手", "p1"), ("none", None), ("café", None)}


@pytest.mark.parametrize(
    "text",
    [
        "file,action,start_s,end_s,subject\nclips/a.mp4,wave,1.5,3,p1\n",
        "\ufeffMy clips\r\n\r\nVideo;Action;Start_s;End_s;Performer\r\n"
        "clips\\a.mp4;wave;1,5;0:03;p1\r\n;;;;\r\n",
    ],
)
def test_a_list_gives_actions_spans_and_performers(tmp_path, text):
    (folder_with(tmp_path, "clips/a.mp4") / "labels.csv").write_bytes(text.encode())
    (row,) = list_actions(tmp_path)
    assert (row.name, row.action, row.start_s, row.end_s, row.performer) == (
        "clips/a.mp4",
        "wave",
        1.5,
        3,
        "/p1",
    )


def test_a_clip_outside_any_action_and_a_listed_one_that_is_missing_are_named(tmp_path):
    with pytest.raises(JointwiseError, match=r"stray\.mp4 is in no action's folder"):
        list_actions(folder_with(tmp_path, "wave/a.mp4", "stray.mp4"))
    (tmp_path / "labels.csv").write_text("file,action,start_s,end_s\ngone.mp4,wave,,\n")
    with pytest.raises(JointwiseError, match=r"lists gone\.mp4"):
        list_actions(tmp_path)


def test_an_action_typed_in_two_cases_is_one(tmp_path):
    folder_with(tmp_path, "a.mp4", "b.mp4", "c.mp4")
    (tmp_path / "labels.csv").write_text("file,action,start_s,end_s\na.mp4,Bow,,\nb.mp4,bow,,\nc.mp4,bow,,\n")
    assert [row.action for row in list_actions(tmp_path)] == ["bow"] * 3
