import pytest

from jointwise.labels.label import NOTHING
from jointwise.workflows.labelling.listing import Listing
from label_folders import analyse, label


@pytest.fixture
def listing(store):
    analyse(store, "a.mp4", people={})
    analyse(store, "b.mp4", ("clap", 1, 2), certainty=0.9)
    analyse(store, "c.mp4", ("jump", 1, 2), certainty=0.1)
    label(store, "d.mp4", NOTHING)
    return Listing(store)


def visits(listing, count):
    names, video = [], None
    for _ in range(count):
        listing.visit(video := listing.next(video))
        names.append(video.name)
    return names


def test_next_goes_to_the_least_sure_and_returns_to_a_skipped_video_last(listing):
    assert visits(listing, 5) == ["c.mp4", "b.mp4", "wave/e.mp4", "a.mp4", "c.mp4"]
    assert [listing.back().name, listing.back().name] == ["a.mp4", "wave/e.mp4"]


def test_next_does_not_stay_with_one_action_that_the_model_doubts(store):
    analyse(store, "a.mp4", ("wave", 1, 2), certainty=0.2)
    analyse(store, "b.mp4", ("wave", 1, 2), certainty=0.1)
    analyse(store, "c.mp4", ("clap", 1, 2), certainty=0.9)
    analyse(store, "d.mp4", ("clap", 1, 2), certainty=0.8)
    assert visits(Listing(store), 4) == ["b.mp4", "d.mp4", "a.mp4", "c.mp4"]


def test_list_order_passes_over_what_is_labelled(listing):
    listing.least_sure_first = False
    assert visits(listing, 5) == ["a.mp4", "b.mp4", "c.mp4", "wave/e.mp4", "a.mp4"]


@pytest.mark.parametrize(
    ("filter_name", "search", "names"),
    [
        ("Nobody found", "", ["a.mp4"]),
        ("Nothing happens", "", ["d.mp4"]),
        ("Not looked at", "WAVE", ["wave/e.mp4"]),
        ("All videos", "clap", ["b.mp4"]),
    ],
)
def test_the_filter_and_the_search_narrow_the_list(listing, filter_name, search, names):
    listing.narrow(filter_name, search)
    assert [video.name for video in listing.shown] == names
