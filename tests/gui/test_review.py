import json
import threading

import numpy as np
import pytest
from PyQt6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PyQt6.QtGui import QDropEvent

from cameras import demo_pictures
from clips import number_of, numbered_clip, write_clip
from commands import read_table
from jointwise.gui.timeline import Bar, Lane, Timeline
from jointwise.pose.tracker import Tracker
from jointwise.render.palette import person_colour
from jointwise.video.file import VideoFile
from windows import answer, choose, click, click_at, pixels_of, screenshot, texts, wait

NAME = "<b>张三</b>"
Key = Qt.Key


@pytest.fixture(scope="module")
def two_visits(tmp_path_factory):
    """Somebody waves, leaves for three seconds, and comes back for five jumping jacks."""
    empty = demo_pictures(0, 0.1)[0].copy()
    empty[:, 200:440] = empty[:, 500:501]
    pictures = [*demo_pictures(0, 5), *[empty] * 30, *demo_pictures(5, 12)]
    return write_clip(
        tmp_path_factory.mktemp("Vidéos 测试") / "two.mp4", pictures, np.arange(150) / 10, rate=10
    )


def analysed(qtbot, window, path):
    window.open_path(path)
    wait(
        qtbot,
        lambda: window.review.review.complete and not window.review.job and window.review.player.duration_s,
    )
    window.review.player.pause()
    return window.review


def lanes(workspace):
    return {lane.title: [bar.text for bar in lane.bars] for lane in workspace.timeline.lanes}


def exported(workspace, monkeypatch, title, out):
    answer(monkeypatch, "choose_target", out)
    choose(workspace.export_button.menu(), title)
    return out


def test_a_dropped_video_plays_while_analysis_is_cancelled_and_resumed(
    qtbot, open_window, monkeypatch, tmp_path
):
    go_on, update = threading.Event(), Tracker.update

    def update_then_stall(tracker, frame):
        if frame.time_s > 3:
            go_on.wait(60)
        return update(tracker, frame)

    monkeypatch.setattr(Tracker, "update", update_then_stall)
    monkeypatch.setattr("jointwise.workflows.review._UPDATE_EVERY_S", 0)
    monkeypatch.setattr("jointwise.workflows.review._REST_A_SECOND_OF_WORK_S", 0)
    window, data = open_window(), QMimeData()
    clip = write_clip(tmp_path / "a.mp4", demo_pictures(0, 4.5), np.arange(45) / 10, rate=10)
    data.setUrls([QUrl.fromLocalFile(str(clip))])
    how = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, *how))
    workspace = window.review
    wait(qtbot, lambda: workspace.player.stage.frame and workspace.player.stage.frame.time_s > 0.2)
    wait(qtbot, lambda: workspace.progress.value() > 30 and lanes(workspace))
    click(workspace, "Cancel")
    go_on.set()
    part = json.loads(exported(workspace, monkeypatch, "JSON…", tmp_path / "part.json").read_text())
    assert (part["video"]["partial"], part["video"]["duration_s"] < 3.5) == (True, True)
    click(workspace, "Analyse the whole video")
    wait(qtbot, lambda: workspace.review.complete)
    assert lanes(workspace) == {"Person 1": ["wave"]}


def test_keys_step_exactly_and_shuttle(qtbot, open_window, tmp_path):
    times_s = np.cumsum([0, *[1 / 60, 1 / 7, 1 / 30] * 40])
    workspace = analysed(qtbot, open_window(), numbered_clip(tmp_path / "a.mp4", times_s=times_s))
    player, stage = workspace.player, workspace.player.stage
    assert workspace.notice.message == "Nobody was found in this video."
    steps = [(Key.Key_Home, 0), (Key.Key_Right, 1), (Key.Key_Right, 2), (Key.Key_End, 120)]
    for key, number in steps + [(Key.Key_Left, 119 - back) for back in range(25)]:
        qtbot.keyClick(stage, key)
        wait(qtbot, lambda number=number: number_of(stage.frame.rgb) == number)
    player.scrub(times_s[37] + 0.01)
    wait(qtbot, lambda: number_of(stage.frame.rgb) == 37)
    assert "frame 37" in texts(player)

    for key, state in [(Key.Key_Space, (True, 1)), (Key.Key_L, (True, 2)), (Key.Key_K, (False, 2))]:
        qtbot.keyClick(stage, key)
        assert (player.playing, player.speed) == state
    qtbot.keyClick(stage, Key.Key_J)
    wait(qtbot, lambda: number_of(stage.frame.rgb) < 35)


def test_the_timeline_summary_and_choices_follow_the_analysis(qtbot, open_window, two_visits, monkeypatch):
    workspace = analysed(qtbot, open_window(), two_visits)
    timeline, choices = workspace.timeline, workspace.choices
    assert lanes(workspace) == {"Person 1": ["wave"], "Person 2": ["jumping_jack ×5"]}
    summary = workspace.people.tree.topLevelItem(1).child(0)
    assert [summary.text(column) for column in (0, 2, 3)] == ["jumping_jack", "1", "5"]

    (bar,) = timeline.lanes[1].bars
    click_at(timeline.viewport(), timeline.point_of(1, bar.end_s - 1).toPoint())
    assert (workspace.player.time_s, workspace.people.selected) == (bar.start_s, [2])
    stage = workspace.player.stage
    wait(qtbot, lambda: [each.action.action for each in stage.figures if each.action] == ["jumping_jack"])
    click(workspace, "Evidence")
    assert stage.figures[0].evidence.sum() == pytest.approx(1)
    click(workspace, "+")
    assert timeline.scale.span_s == pytest.approx(7.5)

    def named_s():
        return sum(bar.end_s - bar.start_s for lane in timeline.lanes for bar in lane.bars)

    monkeypatch.delattr(Tracker, "update")
    totals = []
    for position in (0, 20, 10):
        with qtbot.waitSignal(choices.changed):
            choices.sensitivity.setValue(position)
        totals.append(named_s())
    assert totals[0] < totals[2] <= totals[1]
    with qtbot.waitSignal(choices.changed):
        click(choices, "None")
        choices.boxes["wave"].setCheckState(Qt.CheckState.Checked)
    assert lanes(workspace) == {"Person 1": ["wave"], "Person 2": []}


def test_people_are_named_merged_and_ignored_and_stay_so(
    qtbot, open_window, two_visits, monkeypatch, tmp_path
):
    window = open_window()
    workspace = analysed(qtbot, window, two_visits)
    workspace.people.select(2)
    for typed in ("Person 1", f" {NAME} "):
        answer(monkeypatch, "ask_text", typed)
        click(workspace, "Name")
    assert "“Person 1” is taken" in workspace.notice.message
    workspace.people.select(1, 2)
    click(workspace, "Merge")
    window.close()

    workspace = analysed(qtbot, open_window(), two_visits)
    assert lanes(workspace) == {NAME: ["wave", "jumping_jack ×5"]}
    workspace.people.select(1)
    click(workspace, "Separate")
    assert len(set(lanes(workspace))) == 2
    workspace.people.select(1)
    click(workspace, "Ignore")
    result = json.loads(exported(workspace, monkeypatch, "JSON…", tmp_path / "a.json").read_bytes())
    assert {each["person"] for each in result["people"] + result["segments"]} == {2}
    click(workspace, "Include")
    assert len(lanes(workspace)) == 2


def test_every_export_holds_what_is_shown(qtbot, open_window, two_visits, monkeypatch, tmp_path):
    workspace = analysed(qtbot, open_window(), two_visits)
    workspace.people.select(1)
    answer(monkeypatch, "ask_text", NAME)
    click(workspace, "Name")
    result = json.loads(exported(workspace, monkeypatch, "JSON…", tmp_path / "a.json").read_bytes())
    assert result["people"][0]["name"] == NAME
    assert [(each["action"], each.get("repetitions")) for each in result["segments"]] == [
        *(("wave", None), ("jumping_jack", 5))
    ]
    rows = read_table(exported(workspace, monkeypatch, "CSV…", tmp_path / "a.csv"))
    assert [(row["person"], row["action"]) for row in rows] == [(NAME, "wave"), ("2", "jumping_jack")]
    subtitles = exported(workspace, monkeypatch, "WebVTT subtitles…", tmp_path / "a.vtt").read_text("utf-8")
    assert (subtitles[:6], subtitles.count("-->"), "&lt;b&gt;张三" in subtitles) == ("WEBVTT", 2, True)

    video = exported(workspace, monkeypatch, "Annotated video…", tmp_path / "a.mp4")
    wait(qtbot, lambda: workspace.notice.message == f"Saved {video}")
    for time_s, drawn in {2: True, 6.5: False}.items():
        assert (pixels_of(person_colour(1), VideoFile(video).frame_at(time_s).rgb, 25).sum() > 100) == drawn
    wait(qtbot, workspace.export_button.isEnabled)
    exported(workspace, monkeypatch, "Annotated video…", two_visits)
    wait(qtbot, lambda: "is the video itself" in workspace.notice.message)


def test_a_file_that_is_no_video_is_named_once_and_leaves_nothing_behind(
    qtbot, open_window, two_visits, tmp_path
):
    window = open_window()
    workspace = analysed(qtbot, window, two_visits)
    (tmp_path / "notes.mp4").write_text("no video")
    window.open_path(tmp_path / "notes.mp4")
    wait(qtbot, lambda: "notes.mp4 is not a video" in workspace.player.stage.message)
    assert (workspace.notice.message, lanes(workspace), workspace.export_button.isEnabled()) == (
        "",
        {},
        False,
    )


def test_an_hour_of_segments_is_drawn_and_each_can_be_reached(qtbot):
    timeline = Timeline()
    qtbot.addWidget(timeline)
    bars = [Bar(0.72 * index, 0.72 * index + 0.5, "wave", "#ff0000", index) for index in range(5000)]
    timeline.resize(1000, 100)
    timeline.show()
    timeline.set_duration(3600)
    timeline.set_lanes([Lane(1, "Person 1", "#00ff00", bars)])
    assert pixels_of("#ff0000", screenshot(timeline)).any(0).sum() > 850
    timeline.zoom(200, around_s=3000)
    with qtbot.waitSignal(timeline.bar_clicked) as clicked:
        click_at(timeline.viewport(), timeline.point_of(0, bars[4167].start_s + 0.2).toPoint())
    assert clicked.args[0].key == 4167
    with qtbot.waitSignal(timeline.seek_requested) as sought:
        click_at(timeline.viewport(), QPoint(round(timeline.scale.x(2995)), 5))
    assert sought.args[0] == pytest.approx(2995, abs=0.03)
