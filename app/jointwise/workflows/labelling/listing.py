"""The list of a folder's videos: what is shown, and which comes next."""

from collections.abc import Callable

from jointwise.labels.certainty import most_instructive
from jointwise.labels.label import OPEN_STATES, State, Video
from jointwise.labels.store import LabelStore

ALL = "All videos"
FILTERS: dict[str, Callable[[Video], bool]] = {
    ALL: lambda video: True,
    "To do": lambda video: video.state in OPEN_STATES,
    "With suggestions": lambda video: bool(video.suggested),
    "Not looked at": lambda video: not video.actions and video.state in OPEN_STATES,
    "Labelled": lambda video: video.state in (State.LABELLED, State.STARTED),
    "Nothing happens": lambda video: video.state == State.NOTHING,
    "Nobody found": lambda video: video.people == 0,
    "Missing or unreadable": lambda video: video.state == State.MISSING or bool(video.problem),
}


class Listing:
    """`shown` is what passes the filter and the search, by name."""

    def __init__(self, store: LabelStore) -> None:
        self._store = store
        self._revision = -1
        self._filter, self._search = ALL, ""
        self._passed: set[int] = set()
        self._history: list[int] = []
        self.videos: dict[int, Video] = {}
        self.shown: list[Video] = []
        self.least_sure_first = True
        self.refresh()

    def refresh(self) -> set[int]:
        """Take in what any window or the model has changed, and return the ids of those videos."""
        changed, self._revision = self._store.videos_since(self._revision)
        for video in changed:
            self.videos[video.id] = video
            if video.state == State.MISSING and not video.actions:
                del self.videos[video.id]
        if changed:
            self.narrow(self._filter, self._search)
        return {video.id for video in changed}

    def narrow(self, filter_name: str = ALL, search: str = "") -> None:
        """`search` is looked for in each video's name, labels and suggestion."""
        self._filter, self._search = filter_name, search
        found = filter(FILTERS[filter_name], self.videos.values())
        if text := search.strip().casefold():
            found = filter(lambda v: text in "\n".join((v.name, v.suggested, *v.actions)).casefold(), found)
        self.shown = sorted(found, key=lambda video: video.name)

    @property
    def done(self) -> int:
        return sum(bool(video.actions) for video in self.videos.values())

    def visit(self, video: Video) -> None:
        self._passed.add(video.id)
        if self._history[-1:] != [video.id]:
            self._history.append(video.id)

    def back(self) -> Video | None:
        """The video that was on show before this one."""
        while len(self._history) > 1:
            self._history.pop()
            if video := self.videos.get(self._history[-1]):
                return video
        return None

    def next(self, current: Video | None) -> Video | None:
        """The next that needs work. One that was passed over comes again only after all the others."""
        waiting = [v for v in self.shown if v.state in OPEN_STATES and not (current and v.id == current.id)]
        if not self.least_sure_first:
            return next((v for v in waiting if current and v.name > current.name), next(iter(waiting), None))
        if all(video.id in self._passed for video in waiting):
            self._passed.clear()
        folder = self.videos.values()
        seen = self._passed | {video.id for video in folder if video.actions}
        return most_instructive((video for video in waiting if video.id not in self._passed), folder, seen)

    def beside(self, current: Video | None, step: int) -> Video | None:
        """The neighbour in the list, whatever its state."""
        ahead = (
            v
            for v in self.shown[::step]
            if not current or (v.name > current.name if step > 0 else v.name < current.name)
        )
        return next(ahead, None)
