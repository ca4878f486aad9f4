"""The labelling workspace, by keyboard and pointer. Made-up findings stand in for the background analysis."""

import pytest
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QKeySequence
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QApplication, QFileDialog, QPlainTextEdit

from clips import number_of, waving_clip
from commands import TINY_MODEL, read_table
from jointwise.gui.label.desk import View
from jointwise.labels.files import write_labels
from jointwise.labels.formats.names import Format
from jointwise.labels.label import NOTHING
from jointwise.labels.sheet import Record, Sheet
from jointwise.labels.store import STORE_NAME
from jointwise.pose.tracks import VideoTracks
from jointwise.workflows.labelling.suggesting import Suggester
from jointwise.workflows.poses import PoseFinder
from jointwise.workflows.settings import Settings
from label_folders import analyse, label, make_folder, spans
from windows import answer, choose, click_at, wait

NAMES = ("a.mp4", "b.mp4", "c.mp4", "d.mp4")


@pytest.fixture
def store(tmp_path, monkeypatch):
    """Another window's view of the folder. The model is least sure of a.mp4, then b.mp4, and so on."""
    monkeypatch.setattr(Suggester, "run", lambda *_: None)
    monkeypatch.setattr(PoseFinder, "find", lambda *_: VideoTracks(None, []))
    with make_folder(tmp_path / "videos", *NAMES, playable=True) as store:
        for index, name in enumerate(NAMES):
            analyse(
                store, name, ("jump", 1.5, 1.9), duration_s=2, certainty=index / 10, features=[[index, 1]]
            )
        yield store


@pytest.fixture
def open_desk(qtbot, open_window):
    def open_one(folder, settings=None):
        window = open_window(settings)
        window.open_path(folder)
        wait(qtbot, lambda: window.label.desk and window.label.desk.clip.player.playing)
        return window.label.desk

    return open_one


@pytest.fixture
def desk(store, open_desk):
    return open_desk(store.folder)


def press(*keys):
    for key in keys:
        (combination,) = QKeySequence(key)
        QTest.keyClick(QApplication.focusWidget(), combination.key(), combination.keyboardModifiers())


def type_action(name):
    press("/")
    QTest.keyClicks(QApplication.focusWidget(), name)
    press("Return")


def actions(store):
    return [", ".join(video.actions) for video in store.videos()]


def test_a_folder_is_labelled_from_nothing_by_keyboard(qtbot, store, desk):
    type_action("<b>x</b> 10")  # Its letters and digits are also commands.
    wait(qtbot, lambda: desk.clip.player.stage.frame)
    assert number_of(desk.clip.player.stage.frame.rgb) in range(20, 40), "b.mp4 is on show"
    press("1", "Return", "0")
    assert actions(store) == ["<b>x</b> 10", "<b>x</b> 10", "jump", NOTHING]
    assert desk.videos.count.text() == "4 of 4 labelled"
    press("Ctrl+Z", "Ctrl+Z")
    assert (actions(store)[2:], desk.current.name) == (["", ""], "c.mp4")
    press("Ctrl+Shift+Z")
    assert actions(store)[2] == "jump"


def test_a_span_is_marked_split_merged_and_deleted_by_keyboard(store, desk):
    press("K", "Home", "Right", "Right", "I", "Shift+Right")
    type_action("wave")
    assert (spans(store, "a.mp4"), desk.current.name) == ([("wave", 0.2, 1.2)], "a.mp4")
    press("Left", "Left", "S")
    assert spans(store, "a.mp4") == [("wave", 0.2, 1), ("wave", 1, 1.2)]
    press("M", "Shift+O")
    assert spans(store, "a.mp4") == [("wave", 0.2, 1)]
    press("Delete")
    assert spans(store, "a.mp4") == []


def test_dragging_an_edge_moves_it(store, open_desk):
    label(store, "a.mp4", "wave", 0.2, 0.6)
    timeline = open_desk(store.folder).clip.timeline
    grip, goal = (timeline.point_of(0, time_s).toPoint() for time_s in (0.595, 1.2))
    QTest.mousePress(timeline.viewport(), Qt.MouseButton.LeftButton, pos=grip)
    QTest.mouseMove(timeline.viewport(), goal)
    QTest.mouseRelease(timeline.viewport(), Qt.MouseButton.LeftButton, pos=goal)
    assert spans(store, "a.mp4") == [("wave", 0.2, pytest.approx(1.2, abs=0.02))]


def test_new_suggestions_come_with_the_next_page_and_not_under_the_hand(qtbot, store, desk):
    wait(qtbot, lambda: not desk.assistant.busy)
    analyse(store, "d.mp4", ("clap", 1.5, 1.9), duration_s=2, certainty=0)
    desk.refresh()
    press("G")
    for name in NAMES:
        analyse(store, name, ("wave", 1.5, 1.9), duration_s=2)
    desk.assistant.refreshed.emit()
    assert desk.grid.grid.page.title == "Suggested: jump"
    press("N")
    assert desk.grid.grid.page.title == "Suggested: wave"
    desk.status.clear()
    desk.assistant.refreshed.emit()
    assert "new suggestions" not in desk.status.text()


def test_the_grid_loops_each_clip_and_labels_the_selection_in_one_step(qtbot, store, desk):
    press("G")
    view, cells = desk.grid.view, desk.grid.grid.page.cells
    wait(qtbot, lambda: len(view.previews) == 4)
    for cell in cells:
        assert {number_of(frame.rgb) // 20 for frame in view.previews[cell.key]} == {
            NAMES.index(cell.video.name)
        }
    press("A")
    click_at(view, view.box_of([cell.video.name for cell in cells].index("b.mp4")).center().toPoint())
    press("Return")
    assert actions(store) == ["jump", "", "jump", "jump"]
    press("Ctrl+Z")
    assert actions(store) == [""] * 4


def test_find_similar_shows_the_most_alike_first_and_opens_a_clip(desk):
    press("F")
    assert [cell.video.name for cell in desk.grid.grid.page.cells] == ["b.mp4", "c.mp4", "d.mp4"]
    press("Right", "O")
    assert (desk.view, desk.current.name) == (View.CLIP, "c.mp4")


def test_one_undo_takes_back_accepting_everything(store, desk):
    choose(desk.menu, "Accept all suggestions in the listed videos")
    assert actions(store) == ["jump"] * 4
    press("Ctrl+Z")
    assert (actions(store), store.action_keys()) == ([""] * 4, {})


def test_another_windows_labels_appear(qtbot, store, desk):
    label(store, "a.mp4", "clap", 0, 1)
    wait(qtbot, lambda: "clap" in desk.panel.shown)
    assert [bar.text for bar in desk.clip.timeline.lanes[0].bars] == ["clap"]


def test_an_import_asks_for_the_frame_rate_and_an_export_holds_its_labels(
    qtbot, store, desk, tmp_path, monkeypatch
):
    write_labels(Sheet([Record("c.mp4", "clap", 0, 1)]), tmp_path / "in.json", Format.LABEL_STUDIO, 25)
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(tmp_path / "in.json")], ""))
    answer(monkeypatch, "ask_text", "12,5")
    choose(desk.menu, "Import labels…")
    wait(qtbot, lambda: "Imported" in desk.status.text())
    desk.commands.export_to(tmp_path / "out.csv", Format.CSV)
    wait(qtbot, lambda: "Exported" in desk.status.text())
    assert [(row["video"], row["end_s"]) for row in read_table(tmp_path / "out.csv")] == [("c.mp4", "2.000")]


def test_a_failed_import_says_why(qtbot, store, desk, tmp_path):
    (tmp_path / "in.csv").write_text("action,start_s,end_s\nwave,0,1\nwave,soon,2\n")
    desk.commands.import_files([tmp_path / "in.csv"])
    wait(qtbot, lambda: "line 3" in desk.notice.message)
    assert actions(store) == [""] * 4


def test_a_damaged_store_is_named_in_the_window(qtbot, open_window, tmp_path):
    (tmp_path / STORE_NAME).write_text("not a database" * 100)
    window = open_window()
    window.open_path(tmp_path)
    wait(qtbot, lambda: "damaged" in window.label.notice.message)
    assert window.label.desk is None


def test_training_reports_and_refreshes_the_suggestions(qtbot, open_desk, tmp_path):
    waving_clip(tmp_path / "a.mp4", 3)
    waving_clip(tmp_path / "b.mp4", 3.2)
    desk = open_desk(tmp_path, Settings(TINY_MODEL))
    type_action("hello")
    press("Ctrl+T")
    wait(qtbot, lambda: desk.assistant.advice.text() == "Label more of hello.")
    desk.assistant.report_button.click()
    assert "hello: 1 example" in desk.findChild(QPlainTextEdit).toPlainText()
    desk.findChild(QPlainTextEdit).window().close()
    wait(qtbot, lambda: not desk.assistant.busy and desk.clip.player.stage.figures)
    assert [video.guess for video in desk.listing.shown] == ["hello", "hello"]
