import numpy as np
import pytest
import torch

from jtgraphformer.benchmark.recipe import train_on_benchmark
from jtgraphformer.benchmark.recordings import DATA_SETS, Recording
from jtgraphformer.benchmark.sampling import Sampler
from jtgraphformer.benchmark.scoring import truths_and_answers
from jtgraphformer.benchmark.streams import stream_of
from jtgraphformer.errors import DataError
from jtgraphformer.skeletons import KINECT_V2
from jtgraphformer.training.anatomy import rotation
from jtgraphformer.training.run import Run
from skeleton_files import moving, write_ntu, write_nw_ucla

RANDOM = np.random.default_rng(0)
NAMES = ["S001C001P001R001A001", "S002C002P003R001A002", "S018C003P103R002A061", "S019C001P106R001A120"]


@pytest.fixture
def ntu(tmp_path):
    for place, name in enumerate(NAMES):
        write_ntu(tmp_path / f"{name}.skeleton", [{7: joints} for joints in moving(4 + place, 25, RANDOM)])
    return tmp_path


@pytest.mark.parametrize(
    ("split", "training", "test"),
    [
        ("ntu60-xsub", [1], [2]),
        ("ntu60-xview", [2], [1]),
        ("ntu120-xsub", [1, 61], [2, 120]),
        ("ntu120-xset", [2, 61], [1, 120]),
    ],
)
def test_the_standard_splits_of_ntu(ntu, split, training, test):
    sides = [[each.label for each in DATA_SETS[split].recordings(ntu, side)] for side in (False, True)]
    assert sides == [training, test]


def test_the_two_bodies_that_move_most_are_kept_by_their_ids(tmp_path):
    chair, actor, partner = np.ones((12, 25, 3)), 2 * moving(4, 25, RANDOM), moving(8, 25, RANDOM)
    frames = [{1: chair[n], 3: partner[n], 2: actor[n]} if n > 3 else {2: actor[n]} for n in range(12)]
    write_ntu(tmp_path / f"{NAMES[0]}.skeleton", [{}, *frames])
    write_ntu(tmp_path / "S001C001P001R002A001.skeleton", [{}, {}])
    (recording,) = DATA_SETS["ntu60-xsub"].recordings(tmp_path, test=False)
    partner[:4] = 0
    np.testing.assert_allclose(recording.xyz, np.stack([actor, partner], 1), rtol=1e-5)


def test_a_cut_off_file_is_named(ntu):
    path = ntu / f"{NAMES[0]}.skeleton"
    path.write_bytes(path.read_bytes()[:3000])
    with pytest.raises(DataError, match=NAMES[0]):
        DATA_SETS["ntu60-xsub"].recordings(ntu, test=False)


def test_two_bodies_train_and_are_scored(ntu):
    model = train_on_benchmark(ntu, "ntu60-xsub", "bone", Run(steps=10, batch=8, group_size=2))
    assert truths_and_answers(ntu, [model]) == ([2], [1])


def test_nw_ucla_tests_on_the_third_view_and_tunes_without_it(tmp_path):
    write_nw_ucla(tmp_path)
    for path in tmp_path.glob("*v03.json"):
        path.write_text("damaged")
    assert [each.label for each in DATA_SETS["nw-ucla"].recordings(tmp_path, False)] == [2] * 4 + [7] * 4 + [
        10
    ] * 4
    assert [len(DATA_SETS["nw-ucla-tuning"].recordings(tmp_path, side)) for side in (False, True)] == [6, 6]


def test_streams_are_differences_along_bones_and_frames():
    xyz = torch.randn(1, 3, 50, 3)
    joint, bone, joint_motion, bone_motion = stream_of(KINECT_V2, "all", xyz)[0].chunk(4, -1)
    assert torch.equal(joint, xyz[0])
    torch.testing.assert_close(bone[:, 25 + 6], 3 * (joint[:, 25 + 6] - joint[:, 25 + 5]))
    torch.testing.assert_close(joint_motion[0], 5 * (joint[1] - joint[0]))
    torch.testing.assert_close(bone_motion[1], 5 * (bone[2] - bone[1]))
    assert torch.equal(stream_of(KINECT_V2, "bone-motion", xyz)[0], bone_motion)


def test_as_filmed_measures_each_bodys_joints_from_its_own_spine_and_keeps_its_travel():
    xyz, travel = torch.randn(1, 3, 50, 3), torch.randn(1, 3, 2, 3).repeat_interleave(25, 2)
    still, moved = (stream_of(KINECT_V2, "as-filmed", each).chunk(4, -1) for each in (xyz, xyz + travel))
    torch.testing.assert_close(moved[0], still[0])
    torch.testing.assert_close((moved[2] - still[2])[:, 0], 5 * (travel[:, 1] - travel[:, 0]))


def test_only_as_filmed_tells_the_cameras_place_around_the_body():
    xyz = moving(4, 25, RANDOM)[:, None]
    views = [Recording(each, 1) for each in (xyz, xyz @ rotation(1, 1.0).T + 2)]
    first, second = Sampler(views, KINECT_V2, 8, "all").plain(range(2))
    np.testing.assert_allclose(first, second, atol=1e-5)
    first, second = Sampler(views, KINECT_V2, 8, "as-filmed").plain(range(2))
    np.testing.assert_allclose(first @ rotation(1, 1.0).T, second, atol=1e-5)


def test_a_mirrored_view_swaps_left_and_right():
    sampler = Sampler([Recording(moving(4, 25, RANDOM)[:, None], 1)], KINECT_V2, 8, "as-filmed")
    plain, mirrored = sampler.plain(range(1)), sampler.plain(range(1), mirrored=True)
    np.testing.assert_allclose(mirrored[:, :, 7], plain[:, :, 11] * [-1, 1, 1])
