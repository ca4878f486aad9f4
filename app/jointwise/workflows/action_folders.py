"""Reading FOLDER/<action>/<clip>, or a folder labelled in the window, as examples."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from queue import SimpleQueue
from urllib.parse import unquote

from jointwise.errors import JointwiseError
from jointwise.labels.files import read_labels
from jointwise.labels.formats.names import Format
from jointwise.labels.formats.tables import Header
from jointwise.labels.places import Trail, main_person
from jointwise.labels.store import is_labelled_folder, read_labelled_folder
from jointwise.pose.tracks import VideoTracks
from jointwise.threads import ThreadBudget
from jointwise.video.container import VideoError
from jointwise.video.discovery import find_videos
from jointwise.workflows.examples import Example
from jointwise.workflows.labelling.examples import labelled_examples
from jointwise.workflows.poses import PoseFinder
from jointwise.workflows.settings import Settings
from jtgraphformer.spec import NONE

OnProgress = Callable[[float], None]
_LIST = "labels.csv"
_MOST_FINDERS = 8


@dataclass(frozen=True)
class Listed:
    """One action in one video. `end_s` None means the whole of it."""

    path: Path
    name: str
    action: str
    start_s: float = 0.0
    end_s: float | None = None
    performer: str | None = None


@dataclass
class Gathered:
    """`notes` name the clips that gave no example. `unreadable` counts those that are damaged."""

    examples: list[Example] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    unreadable: int = 0


def list_actions(folder: Path) -> list[Listed]:
    if not folder.is_dir():
        raise JointwiseError(f"{folder} is not a folder. Check the path.")
    if is_labelled_folder(folder) and (videos := read_labelled_folder(folder)):
        return [
            Listed(video.path, video.name, label.action, label.start_s, label.end_s)
            for video in videos
            for label in video.labels
        ]
    rows, listed, loose = _rows_of_the_list(folder), [], []
    for path in find_videos(folder):
        parts = path.relative_to(folder).parts
        name = "/".join(parts)
        if name in rows:
            listed += rows.pop(name)
        elif len(parts) > 1:
            listed.append(
                Listed(path, name, _action(unquote(parts[0])), performer=parts[1] if len(parts) > 2 else None)
            )
        else:
            loose.append(name)
    if rows:
        raise JointwiseError(
            f"{folder / _LIST} lists {next(iter(rows))}, which is not a video there. Correct it."
        )
    if not listed or loose:
        found = f"{folder / loose[0]} is in no action's folder" if loose else f"{folder} has no videos"
        raise JointwiseError(f"{found}. Put each clip in a folder named after its action, as in wave/1.mp4.")
    # Names that differ only in case are one action, in its commonest spelling.
    spellings = {
        name.casefold(): name for name, _ in reversed(Counter(row.action for row in listed).most_common())
    }
    return [replace(row, action=spellings[row.action.casefold()]) for row in listed]


def gather_examples(folder: Path, settings: Settings, on_progress: OnProgress | None = None) -> Gathered:
    gathered = Gathered()
    if is_labelled_folder(folder) and read_labelled_folder(folder):
        gathered.examples = labelled_examples(folder, settings, on_progress, gathered.notes)
        return gathered
    for rows, found in with_poses(list_actions(folder), settings, on_progress):
        if isinstance(found, VideoError):
            gathered.notes.append(f"Passed over: {found}")
            gathered.unreadable += 1
            continue
        trails = [Trail.of(track) for track in found.tracks]
        for row in rows:
            person = main_person(trails, row.start_s, row.end_s)
            if track := next((track for track in found.tracks if track.person == person), None):
                span_s = None if row.end_s is None else (row.start_s, row.end_s)
                action = None if row.action == NONE else row.action
                gathered.examples.append(Example(action, track, row.name, span_s, row.performer))
            else:
                gathered.notes.append(f"Nobody was found in {row.name}.")
    return gathered


def with_poses(
    listed: list[Listed], settings: Settings, on_progress: OnProgress | None = None
) -> Iterator[tuple[list[Listed], VideoTracks | VideoError]]:
    """Each video's rows and its people, in order. A video a core is worked on."""
    by_video: dict[Path, list[Listed]] = {}
    for row in listed:
        by_video.setdefault(row.path, []).append(row)
    workers, idle = min(settings.threads.cores, _MOST_FINDERS), SimpleQueue[PoseFinder]()

    def find(path: Path) -> VideoTracks | VideoError:
        finder = idle.get()
        try:
            return finder.find(path)
        except VideoError as error:
            return error
        finally:
            idle.put(finder)

    with ExitStack() as stack:
        for _ in range(workers):
            idle.put(stack.enter_context(closing(PoseFinder(replace(settings, threads=ThreadBudget(1))))))
        pool = ThreadPoolExecutor(workers, "pose-finder")
        stack.callback(pool.shutdown, cancel_futures=True)
        for done, pair in enumerate(zip(by_video.values(), pool.map(find, by_video), strict=True), 1):
            if on_progress:
                on_progress(done / len(by_video))
            yield pair


def _action(text: str) -> str:
    """macOS stores accents decomposed."""
    name = unicodedata.normalize("NFC", text).strip()
    return NONE if name.casefold() == NONE else name


def _rows_of_the_list(folder: Path) -> dict[str, list[Listed]]:
    if not (path := folder / _LIST).is_file():
        return {}
    records, text = read_labels(path, Format.CSV).records, path.read_text("utf-8-sig")
    aliases = dict.fromkeys(("file", "filename", "path", "clip"), "video") | {"subject": "performer"}
    header = Header.find(text, {"video", "performer"}, aliases)
    table = header.rows(text, ("video", "performer", "set")) if header else []
    performers = {row["video"]: f"{row['set']}/{row['performer']}" for _, row in table if row["performer"]}
    rows: dict[str, list[Listed]] = {}
    for record in records:
        name = record.video.replace("\\", "/").removeprefix("./")
        performer = performers.get(record.video)
        row = Listed(folder / name, name, _action(record.action), record.start_s, record.end_s, performer)
        rows.setdefault(name, []).append(row)
    return rows
