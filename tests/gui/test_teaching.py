import cv2
import numpy as np

from cameras import demo_pictures
from jointwise.folders import data_folder
from jointwise.workflows.lesson import COUNTDOWN_S, FIRST_COUNTDOWN_S
from jointwise.workflows.taught import TaughtActions
from jtgraphformer.spec import ModelSpec
from windows import Performance, answer, click, texts, wait

NAME = "<b>挥手</b> & =1+1"


def resting(seconds):
    return demo_pictures(0, 0.1) * round(10 * seconds)


def taught_names(live):
    return [action.name for action in live.known.known if action.taught]


def perform_take(performance, countdown_s):
    """The figure leans over to one side and back, which is no built-in action."""
    live, (still,) = performance.live, resting(0.1)
    performance.show(resting(countdown_s - 0.2))
    assert live.stage.headline == "1"
    while live.stage.headline == "1":
        performance.show([still])
    assert [figure.highlighted for figure in live.stage.figures] == [True]
    pictures = []
    for degrees in 28 * np.sin(np.linspace(0, np.pi, 25)) ** 2:
        turn = cv2.getRotationMatrix2D((320, 320), degrees, 1)
        pictures.append(cv2.warpAffine(still, turn, (640, 360), borderMode=cv2.BORDER_REPLICATE))
    performance.show(pictures)
    while "Go" in live.stage.headline:
        performance.show([still])
    return pictures


def test_an_action_is_taught_recognised_kept_and_looked_after(qtbot, open_window, monkeypatch, tmp_path):
    window = open_window()
    performance = Performance(qtbot, window)
    live, panel = window.live, window.live.teaching
    performance.show(resting(0.3))
    panel.name.setText(NAME)
    click(panel, "Teach")
    for countdown_s in (FIRST_COUNTDOWN_S, *[COUNTDOWN_S] * 4):
        leaning = perform_take(performance, countdown_s)
    wait(qtbot, lambda: taught_names(live) == [NAME])
    assert performance.show(resting(2)) == set()
    assert NAME in performance.show(leaning + resting(0.5))
    assert {path.suffix for path in data_folder().rglob("*.*")} == {".json", ".npz", ".safetensors"}

    answer(monkeypatch, "choose_target", tmp_path / "mine.safetensors")
    click(panel, "Save model…")
    assert {NAME, "wave"} < set(ModelSpec.read(tmp_path / "mine.safetensors").class_names)

    takes = TaughtActions().actions()[NAME]
    panel.tree.setCurrentItem(panel.tree.topLevelItem(0).child(1))
    click(panel, "Replay")
    performance.show(resting(0.1))
    assert ([figure.name for figure in live.stage.figures], live.stage.look.picture) == (["Replay"], False)
    click(panel, "Do again")
    perform_take(performance, FIRST_COUNTDOWN_S)
    changed = [old != new for old, new in zip(takes, TaughtActions().actions()[NAME], strict=True)]
    assert changed == [False, True, False, False, False]

    answer(monkeypatch, "ask_text", "lean")
    click(panel, "Rename")
    wait(qtbot, lambda: taught_names(live) == ["lean"])
    window.close()

    performance = Performance(qtbot, open_window())
    live = performance.live
    assert "lean" in performance.show(resting(1.5) + leaning + resting(0.5))
    live.teaching.tree.setCurrentItem(live.teaching.tree.topLevelItem(0))
    click(live, "More takes")
    performance.show(resting(0.1))
    assert live.stage.caption == "Get ready for “lean”, take 1 of 3"
    click(live, "Stop")
    answer(monkeypatch, "confirm", True)
    click(live, "Remove")
    wait(qtbot, lambda: taught_names(live) == [])
    assert [path.name for path in (data_folder() / "taught").rglob("*.*")] == ["actions.json"]


def test_teaching_says_what_keeps_it_from_starting(qtbot, open_window):
    window = open_window()
    window.show_workspace("live")
    for typed, message in {
        " ": "Give the action a name",
        "Sit Down": "built in",
        "bow": "needs a picture",
    }.items():
        window.live.teaching.name.setText(typed)
        click(window, "Teach")
        assert message in window.live.notice.message
    assert "Stop" not in texts(window)
