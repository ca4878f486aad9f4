"""Reviewing one video: its analysis, as the user's choices shape it."""

import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path

import numpy as np

from jointwise.errors import JointwiseError
from jointwise.labels.result import Presence, Result
from jointwise.pose.tracks import MAX_GAP_S, Track
from jointwise.recognition.segmenter import Selection
from jointwise.recognition.segments import Segment
from jointwise.render.figures import person_title
from jointwise.workflows.analysis import Analysis
from jointwise.workflows.analyze import Analyzer, Progress
from jointwise.workflows.export import refuse_to_overwrite
from jointwise.workflows.loading import load_classifier
from jointwise.workflows.roster import Roster
from jointwise.workflows.scenes import RecordedScenes
from jointwise.workflows.settings import Settings
from jtgraphformer.files import replacing
lazy from jointwise.labels.files import write_labels
lazy from jointwise.labels.sheet import Sheet
lazy from jointwise.recognition.classifier import Classifier

_UPDATE_EVERY_S = 0.5
_REST_A_SECOND_OF_WORK_S = 8
_TOGETHER_S = 1.0

# A dataclass evaluates its annotations, which would import torch. An alias stays lazy.
type _Loaded = Classifier


@dataclass(frozen=True)
class Findings:
    """An analysis of the video up to `done_s`, and what `selection` makes of it."""

    analysis: Analysis
    selection: Selection
    result: Result
    classifier: _Loaded
    done_s: float


@dataclass(frozen=True)
class Total:
    """One action of one person."""

    action: str
    seconds: float
    bouts: int
    repetitions: int | None


class Review:
    """`result` has the merged people under one id and leaves out the ignored ones."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.selection = Selection()
        self.roster = Roster()
        self.findings: Findings | None = None
        self.complete = False

    def analyse(self, settings: Settings, report: Callable[[Findings | float], None]) -> Findings:
        """For a worker thread. It reports the share done, and now and then what is found so far."""
        classifier, due_at = load_classifier(settings), 0.0

        def findings(analysis: Analysis, done_s: float) -> Findings:
            selection = self.selection
            return Findings(
                analysis, selection, analysis.result(self.path.name, selection), classifier, done_s
            )

        def on_progress(progress: Progress) -> None:
            nonlocal due_at
            report(progress.done_s / progress.duration_s)
            if (started_at := time.perf_counter()) >= due_at:
                report(findings(progress.so_far(), progress.done_s))
                now = time.perf_counter()
                due_at = now + max(_UPDATE_EVERY_S, _REST_A_SECOND_OF_WORK_S * (now - started_at))

        with Analyzer(settings, model=classifier) as analyzer:
            analysis = analyzer.analyze(self.path, on_progress)
        return findings(analysis, analysis.video.duration_s)

    def accept(self, findings: Findings, complete: bool = False) -> None:
        self.findings, self.complete = findings, complete
        self.select(self.selection)
        if complete:
            saved, own = Roster.load(findings.analysis.tracks), self.roster
            self.roster = Roster(
                saved.names | own.names, own.merged or saved.merged, saved.ignored | own.ignored
            )
            if own != Roster():
                self._save()

    def select(self, selection: Selection) -> None:
        self.selection = selection
        if self.findings and self.findings.selection != selection:
            result = self.findings.analysis.result(self.path.name, selection)
            self.findings = replace(self.findings, selection=selection, result=result)

    def people(self) -> dict[int, list[Track]]:
        """Everybody, ignored or not, with their tracks."""
        people = defaultdict(list)
        for track in self.findings.analysis.tracks if self.findings else ():
            people[self.roster.person_of(track.person)].append(track)
        return dict(people)

    def title(self, person: int) -> str:
        return person_title(person, self.roster.names.get(person))

    def name(self, person: int, typed: str) -> None:
        name = " ".join(typed.split())
        if other := next(
            (each for each in self.people() if each != person and self.title(each) == name), None
        ):
            raise JointwiseError(f"“{self.title(other)}” is taken. If they are the same person, merge them.")
        self.roster.names.pop(person, None)
        if name and name != person_title(person):
            self.roster.names[person] = name
        self._save()

    def ignore(self, people: list[int], ignored: bool) -> None:
        self.roster.ignored = (
            self.roster.ignored | set(people) if ignored else self.roster.ignored - set(people)
        )
        self._save()

    def merge(self, people: list[int]) -> None:
        tracks = self.people()
        for one, other in combinations(people, 2):
            pairs = ((a, b) for a in seen_spans(tracks[one]) for b in seen_spans(tracks[other]))
            if sum(max(min(a[1], b[1]) - max(a[0], b[0]), 0) for a, b in pairs) > _TOGETHER_S:
                raise JointwiseError(
                    f"{self.title(one)} and {self.title(other)} are in view together, so they are two people."
                )
        self.roster.merge(people)
        self._save()

    def separate(self, people: list[int]) -> None:
        self.roster.separate(people)
        self._save()

    def result(self) -> Result:
        if self.findings is None:
            raise JointwiseError("Nothing has been analysed yet.")
        found, roster = self.findings.result, self.roster
        parts = defaultdict(list)
        for presence in found.people:
            parts[roster.person_of(presence.person)].append(presence)
        people = [
            Presence(
                person,
                min(part.start_s for part in own),
                max(part.end_s for part in own),
                sum(part.tracked_s for part in own),
                roster.names.get(person),
            )
            for person, own in parts.items()
            if person not in roster.ignored
        ]
        segments = [
            replace(each, person=roster.merged[each.person]) if each.person in roster.merged else each
            for each in found.segments
            if roster.person_of(each.person) not in roster.ignored
        ]
        video = (
            found.video
            if self.complete
            else replace(found.video, duration_s=self.findings.done_s, partial=True)
        )
        return replace(found, video=video, people=people, segments=segments)

    def scenes(self, evidence: bool = False) -> RecordedScenes:
        if self.findings is None:
            return RecordedScenes([])
        tracks = [
            replace(track, person=person)
            for person, own in self.people().items()
            for track in own
            if person not in self.roster.ignored
        ]
        classifier = self.findings.classifier if evidence else None
        return RecordedScenes(tracks, self.result().segments, dict(self.roster.names), classifier)

    def export(self, out: Path) -> None:
        """JSON, CSV or WebVTT, by the ending."""
        refuse_to_overwrite(self.path, out)
        if out.suffix.lower() == ".json":
            with replacing(out) as partial:
                partial.write_text(self.result().to_json(), encoding="utf-8")
            return
        sheet = Sheet.of_results([self.result()])
        names = {str(person): name for person, name in self.roster.names.items()}
        sheet.records = [replace(each, person=names.get(each.person, each.person)) for each in sheet.records]
        write_labels(sheet, out)

    def _save(self) -> None:
        if self.findings and self.complete:
            self.roster.save(self.findings.analysis.tracks)


def seen_spans(tracks: list[Track]) -> list[tuple[float, float]]:
    spans = []
    for track in tracks:
        breaks = np.flatnonzero(np.diff(track.times_s) * track.time_scale > MAX_GAP_S) + 1
        spans += [(float(run[0]), float(run[-1])) for run in np.split(track.times_s, breaks)]
    return spans


def totals(segments: list[Segment]) -> list[Total]:
    """The action that took the most time comes first."""
    bouts = defaultdict(list)
    for segment in segments:
        bouts[segment.action].append(segment)
    found = [
        Total(
            action,
            sum(s.end_s - s.start_s for s in own),
            len(own),
            sum(s.repetitions or 0 for s in own) or None,
        )
        for action, own in bouts.items()
    ]
    return sorted(found, key=lambda total: -total.seconds)
