"""The menu that picks a camera, a stream or a file."""

from functools import partial

from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtWidgets import QWidget

from jointwise.gui import dialogs
from jointwise.gui.parts import menu_button, menu_item, row
from jointwise.video.camera import Camera, list_cameras
from jointwise.video.source import PacedFile
from jointwise.video.stream import Stream, public_part
from jointwise.workflows.demo import demo_source
from jointwise.workflows.preferences import Preferences

_TITLE_PX = 200


class SourcePicker(QWidget):
    chosen = pyqtSignal(object)
    refused = pyqtSignal(str)

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self._button, self.menu = menu_button("Source")
        self._button.setMinimumWidth(150)
        self.menu.aboutToShow.connect(self.fill_menu)
        self.setLayout(row(self._button))

    def usual_camera(self) -> Camera:
        """The one chosen last if it is connected, or else the first."""
        name = self._preferences.camera
        return Camera(name if name and any(camera.name == name for camera in list_cameras()) else None)

    def show_name(self, name: str) -> None:
        title = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, _TITLE_PX)
        self._button.setText(title.replace("&", "&&"))

    def fill_menu(self) -> None:
        self.menu.clear()
        cameras = list_cameras()
        for camera in cameras:
            menu_item(self.menu, camera.name, partial(self._choose_camera, camera.name))
        if not cameras:
            menu_item(self.menu, "Look for a camera", lambda: self.chosen.emit(Camera()))
        self.menu.addSeparator()
        menu_item(self.menu, "Stream…", self.choose_stream)
        menu_item(self.menu, "Video file…", self.choose_file)
        menu_item(self.menu, "Demo", self.choose_demo)

    def choose_demo(self) -> None:
        self.chosen.emit(demo_source())

    def choose_file(self) -> None:
        if path := dialogs.choose_video(self, self._preferences):
            self.chosen.emit(PacedFile(path, loop=True))

    def choose_stream(self) -> None:
        prompt = "The stream's URL, such as rtsp://camera.local/live. Only its host is remembered."
        url = (dialogs.ask_text(self, "Open a stream", prompt, self._preferences.stream_host) or "").strip()
        if "://" in url:
            self._preferences.stream_host = public_part(url)
            self.chosen.emit(Stream(url))
        elif url:
            self.refused.emit("That is not a stream's URL, which starts as rtsp:// or http://.")

    def _choose_camera(self, name: str) -> None:
        self._preferences.camera = name
        self.chosen.emit(Camera(name))
