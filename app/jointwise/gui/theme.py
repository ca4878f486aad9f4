"""The light and dark looks. Widgets that paint themselves read their colours from the palette."""

from dataclasses import asdict, dataclass
from pathlib import Path
from string import Template

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QColor, QPalette
from PyQt6.QtWidgets import QApplication

RESOURCES = Path(__file__).parents[1] / "resources"
THEMES = ("system", "light", "dark")


@dataclass(frozen=True)
class _Colours:
    window: str
    card: str
    control: str
    hover: str
    line: str
    text: str
    muted: str
    accent: str
    on_accent: str
    tint: str
    warning: str
    danger: str


_DARK = _Colours(
    *("#14181f", "#1c222b", "#28303c", "#333d4c", "#303947", "#e8ecf2"),
    *("#94a0b2", "#38d6c0", "#08211d", "#1c3f3e", "#45381c", "#e5484d"),
)
_LIGHT = _Colours(
    *("#f1f3f6", "#ffffff", "#e7ebf0", "#d9dfe7", "#d8dde5", "#1a212b"),
    *("#5f6b7c", "#0a8272", "#ffffff", "#d3efea", "#fdf0cf", "#cf2f35"),
)


def apply_theme(theme: str) -> None:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    hints = application.styleHints()
    system_is_light = hints is not None and hints.colorScheme() == Qt.ColorScheme.Light
    colours = _LIGHT if theme == "light" or (theme == "system" and system_is_light) else _DARK
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours.control), QColor(colours.window))
    for colour, roles in (
        (colours.card, (role.Base, role.ToolTipBase)),
        (colours.window, (role.AlternateBase,)),
        (colours.text, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText)),
        (colours.muted, (role.PlaceholderText,)),
        (colours.line, (role.Mid,)),
        (colours.accent, (role.Highlight, role.Accent, role.Link)),
        (colours.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colours.muted))
    application.setPalette(palette)
    sheet = Template((RESOURCES / "theme.qss").read_text(encoding="utf-8"))
    tick = "tick_light.svg" if colours is _LIGHT else "tick_dark.svg"
    application.setStyleSheet(sheet.substitute(asdict(colours), resources=RESOURCES.as_posix(), tick=tick))
