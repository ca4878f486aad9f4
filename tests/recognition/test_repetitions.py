import pytest

from jointwise.pose.landmarks import Pose
from jointwise.recognition.repetitions import LiveCount, repetitions_by, with_repetitions
from jointwise.recognition.segments import Segment
from stick_figures import STANDING, moved, track_through

PEAKS = {
    "jumping_jack": moved(elbow=(0.05, -0.22), wrist=(0, -0.45), ankle=(0.1, 0)),
    "squat": moved(head=(0, 0.17), shoulder=(0, 0.17), hip=(0, 0.17), wrist=(0, 0.1)),
    "lunge": moved(head=(0, 0.1), shoulder=(0, 0.1), hip=(0, 0.1)),
    "push_up": moved(head=(0, 0.1), shoulder=(0, 0.1)),
    "jump": STANDING - (0, 0.07),
}


def repeated(action, times, period_s=1.0):
    return [(period_s / 2, PEAKS[action]), (period_s / 2, STANDING)] * times


def performed(keys, **how):
    return track_through([(0, STANDING), (1, STANDING), *keys, (1, STANDING)], jitter=0.002, **how)


@pytest.mark.parametrize("action", PEAKS)
@pytest.mark.parametrize(("times", "period_s", "rate_hz"), [(1, 1, 30), (7, 0.8, 10), (4, 4, 60)])
def test_repetitions_are_counted_at_any_pace(action, times, period_s, rate_hz):
    track = performed(repeated(action, times, period_s), rate_hz=rate_hz)
    assert with_repetitions(Segment(1, action, 1, 1 + times * period_s, 1), track).repetitions == times


def test_a_wobble_at_the_bottom_of_a_squat_is_no_repetition():
    low, nearly = PEAKS["squat"], 0.8 * PEAKS["squat"] + 0.2 * STANDING
    track = performed([(0.6, low), (0.3, nearly), (0.3, low), (0.6, STANDING)] * 3)
    assert with_repetitions(Segment(1, "squat", 1, 6.4, 1), track).repetitions == 3


def test_segments_side_by_side_share_no_repetition_and_the_count_grows_with_time():
    track = performed(repeated("squat", 5))
    first, second = Segment(1, "squat", 1, 3, 1), Segment(1, "squat", 3, 6, 1)
    assert [with_repetitions(each, track).repetitions for each in (first, second)] == [2, 3]
    assert [repetitions_by(second, track, time_s) for time_s in (3, 4, 5, 6)] == [0, 1, 2, 3]


def test_other_actions_are_not_counted():
    assert (
        with_repetitions(Segment(1, "wave", 1, 4, 1), performed(repeated("jumping_jack", 3))).repetitions
        is None
    )


@pytest.mark.parametrize(("rest_s", "last_shown"), [(2, 5), (8, 2)])
def test_the_live_count_runs_on_over_a_short_rest(rest_s, last_shown):
    track = performed([*repeated("squat", 3), (rest_s, STANDING), *repeated("squat", 2)])
    count, ended = LiveCount(), []
    # The model names an action a moment after it begins.
    bouts = [Segment(1, "squat", 1.8, 4.2, 1), Segment(1, "squat", 4.8 + rest_s, 6.2 + rest_s, 1)]
    for time_s, landmarks in zip(track.times_s, track.landmarks, strict=True):
        if bouts and time_s > bouts[0].end_s:
            ended.append(count.ended(bouts.pop(0)).repetitions)
        action = bouts[0] if bouts and time_s >= bouts[0].start_s else None
        count.push(time_s, Pose(landmarks), action)
        if action:
            shown = count.counted(action).repetitions
    assert (shown, ended) == (last_shown, [3, 2])
