"""A labelled folder as examples to teach, train or evaluate with."""

from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from jointwise.labels.label import NOTHING, Label
from jointwise.labels.places import Trail, main_person, person_at
from jointwise.labels.store import LabelledVideo, read_labelled_folder
from jointwise.pose.tracks import Track, VideoTracks
from jointwise.video.container import VideoError
from jointwise.workflows.examples import Example
from jointwise.workflows.poses import PoseFinder
from jointwise.workflows.settings import Settings

OnProgress = Callable[[float], None]


def labelled_poses(
    folder: Path, settings: Settings, on_progress: OnProgress | None = None, notes: list[str] | None = None
) -> Iterator[tuple[LabelledVideo, VideoTracks]]:
    """A video that cannot be read is named in `notes` or, with no list to take it, raises."""
    videos = read_labelled_folder(folder)
    with closing(PoseFinder(settings)) as poses:
        for index, video in enumerate(videos):

            def report(_: object = None, share: float = index / len(videos)) -> None:
                if on_progress:
                    on_progress(share)

            report()
            try:
                found = poses.find(video.path, report)
            except VideoError as error:
                if notes is None:
                    raise
                notes.append(f"Passed over: {error}")
            else:
                yield video, found


def tracks_meant(label: Label, tracks: list[Track], trails: list[Trail]) -> list[Track]:
    """Who shows the label. For the clip, that is its main person, but "nothing" holds for everybody."""
    seen = [trail.person for trail in trails if len(trail.within(label.start_s, label.end_s))]
    if label.place:
        people = [person_at(label.place, trails)]
    elif label.subject:  # Another tool's name for somebody says nothing about where they are.
        people = [*seen] if len(seen) == 1 else []
    else:
        people = [*seen] if label.action == NOTHING else [main_person(trails, label.start_s, label.end_s)]
    return [track for track in tracks if track.person in people and track.person in seen]


def labelled_examples(
    folder: Path, settings: Settings, on_progress: OnProgress | None = None, notes: list[str] | None = None
) -> list[Example]:
    """Labels of an instant, or of somebody who is not found, give no example."""
    examples: list[Example] = []
    unused = 0
    for video, found in labelled_poses(folder, settings, on_progress, notes):
        trails = [Trail.of(track) for track in found.tracks]
        for label in video.labels:
            tracks = tracks_meant(label, found.tracks, trails) if label.end_s != label.start_s else []
            unused += not tracks and label.action != NOTHING
            action = None if label.action == NOTHING else label.action
            span_s = None if label.end_s is None else (label.start_s, label.end_s)
            examples += (Example(action, track, video.name, span_s) for track in tracks)
    if unused and notes is not None:
        notes.append(f"Labels left out because they have no length or their person was not found: {unused}.")
    return examples
