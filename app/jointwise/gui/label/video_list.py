"""The folder's videos, with their filter and search."""

from PyQt6.QtCore import QAbstractListModel, QModelIndex, QRect, QSize, Qt, pyqtSignal
from PyQt6.QtGui import QColor, QPainter
from PyQt6.QtWidgets import QComboBox, QLineEdit, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from jointwise.gui.label.looks import label_colour, suggestion_text
from jointwise.gui.parts import Card, heading, shortcut, text
from jointwise.labels.label import State, Video
from jointwise.workflows.labelling.editor import action_title
from jointwise.workflows.labelling.listing import FILTERS, Listing


def state_text(video: Video) -> str:
    actions = ", ".join(map(action_title, video.actions))
    if video.state == State.SUGGESTED:
        return suggestion_text(video.suggested, video.confidence)
    return {State.LABELLED: actions, State.STARTED: f"{actions}, more suggested"}.get(
        video.state, video.state.value
    )


class _Videos(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.videos: list[Video] = []

    def rowCount(self, parent: QModelIndex | None = None) -> int:
        return len(self.videos)

    def data(self, index: QModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        video = self.videos[index.row()]
        return f"{video.name}, {state_text(video)}" if role == Qt.ItemDataRole.AccessibleTextRole else None

    def show(self, videos: list[Video]) -> None:
        if len(videos) == len(self.videos):
            self.videos = videos
            self.dataChanged.emit(self.index(0), self.index(len(videos) - 1))
        else:
            self.beginResetModel()
            self.videos = videos
            self.endResetModel()


class _Line(QStyledItemDelegate):
    def __init__(self, model: _Videos) -> None:
        super().__init__(model)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex) -> QSize:
        return QSize(100, 2 * option.fontMetrics.height() + 8)

    def paint(self, painter: QPainter | None, option: QStyleOptionViewItem, index: QModelIndex) -> None:
        assert painter
        video, box, palette = self._model.videos[index.row()], option.rect, option.palette
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        if option.state & QStyle.StateFlag.State_Selected:
            tint = palette.highlight().color()
            tint.setAlphaF(0.25)
            painter.setBrush(tint)
            painter.drawRoundedRect(box, 6, 6)
        colour = (
            QColor(label_colour(video.actions[0])) if video.actions else palette.placeholderText().color()
        )
        painter.setPen(colour)
        painter.setBrush(colour if video.actions else QColor(Qt.GlobalColor.transparent))
        painter.drawEllipse(box.left() + 7, box.center().y() - 4, 9, 9)
        line = QRect(box.left() + 24, box.top() + 4, box.width() - 28, option.fontMetrics.height())
        for content, brush, elide in (
            (video.name, palette.text(), Qt.TextElideMode.ElideLeft),
            (state_text(video), palette.placeholderText(), Qt.TextElideMode.ElideRight),
        ):
            painter.setPen(brush.color())
            painter.drawText(
                line, Qt.TextFlag.TextSingleLine, option.fontMetrics.elidedText(content, elide, line.width())
            )
            line.translate(0, line.height())
        painter.restore()


class VideoList(Card):
    """`left` means that the search box is done with the keyboard."""

    chosen = pyqtSignal(object)
    left = pyqtSignal()

    def __init__(self, listing: Listing, title: str) -> None:
        self._listing, self._model, self._current = listing, _Videos(), 0
        self.filter, self.search, self.view = QComboBox(), QLineEdit(), QListView()
        self.count = text(style="muted")
        super().__init__(heading(title), self.filter, self.search, self.view, self.count)
        self.setFixedWidth(250)
        self.filter.addItems(FILTERS)
        self.filter.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.search.setPlaceholderText("Search names and labels")
        self.view.setModel(self._model)
        self.view.setItemDelegate(_Line(self._model))
        self.view.setUniformItemSizes(True)
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.view.pressed.connect(lambda index: self.chosen.emit(self._model.videos[index.row()]))
        self.filter.currentTextChanged.connect(self._narrow)
        self.search.textChanged.connect(self._narrow)
        self.search.returnPressed.connect(self.left)
        shortcut(self.search, "Escape", self.left.emit)
        self.refresh()

    def refresh(self) -> None:
        bar = self.view.verticalScrollBar()
        assert bar
        scrolled = bar.value()
        self._model.show(self._listing.shown)
        self._highlight()
        bar.setValue(scrolled)
        total, shown = len(self._listing.videos), len(self._listing.shown)
        self.count.setText(
            f"{self._listing.done:,} of {total:,} labelled" + (f", {shown:,} shown" if shown < total else "")
        )

    def set_current(self, video: Video) -> None:
        self._current = video.id
        self._highlight()
        self.view.scrollTo(self.view.currentIndex())

    def _highlight(self) -> None:
        row = next((row for row, video in enumerate(self._model.videos) if video.id == self._current), -1)
        self.view.setCurrentIndex(self._model.index(row))

    def _narrow(self) -> None:
        self._listing.narrow(self.filter.currentText(), self.search.text())
        self.refresh()
