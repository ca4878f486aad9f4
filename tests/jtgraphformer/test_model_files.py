import json
import pickle

import numpy as np
import pytest
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

import jointwise
from commands import TINY_MODEL
from jtgraphformer.spec import BUILT_IN_MODEL, FORMAT, MAX_FILE_BYTES, METADATA_KEY, Action


def edited(path, edit):
    with safe_open(BUILT_IN_MODEL, "numpy") as file:
        fields = json.loads(file.metadata()[METADATA_KEY])
    tensors = load_file(BUILT_IN_MODEL)
    edit(fields, tensors)
    save_file(tensors, path, {METADATA_KEY: json.dumps(fields)})
    return path


def largest(tensors):
    return max((name for name in tensors if name != "memory"), key=lambda name: tensors[name].size)


def test_a_model_of_format_1_opens_and_gives_the_answers_that_it_always_gave():
    model = jointwise.load_model(TINY_MODEL, "cpu")
    assert model.spec.actions == (Action("wave"), Action("挥手", "hips", 0.4, 0.7, taught=True))
    window = np.ones((1, 16, 13, 3), np.float32)
    window[..., :2] = np.sin(np.arange(16 * 13 * 2)).reshape(16, 13, 2)
    expected = [[0.3303, 0.3471, 0.3227], [0.3453, 0.338, 0.3167], [0.3181, 0.366, 0.3159]]
    assert model.probabilities(window)[0, -3:] == pytest.approx(np.array(expected), abs=2e-4)


def test_an_unchanged_copy_loads(tmp_path):
    assert jointwise.load_model(edited(tmp_path / "m", lambda *_: None)).spec == jointwise.load_model().spec


def test_a_newer_model_asks_for_an_upgrade(tmp_path):
    with pytest.raises(jointwise.ModelFileError, match=r"newer Jointwise\. Upgrade"):
        jointwise.load_model(
            edited(tmp_path / "m", lambda fields, _: fields.update(format=FORMAT + 1, novel=1))
        )


DAMAGE = {
    "a weight is missing": lambda _, tensors: tensors.pop(largest(tensors)),
    "a weight is not a number": lambda _, tensors: tensors[largest(tensors)].fill(np.nan),
    "an action is missing": lambda fields, _: fields["actions"].pop(),
    "an action has no name": lambda fields, _: fields["actions"][0].update(name=None),
    "a threshold is 0": lambda fields, _: fields["actions"][0].update(threshold=0),
    "the rate is 0": lambda fields, _: fields.update(rate_hz=0),
    "the rate is text": lambda fields, _: fields.update(rate_hz="10"),
    "the window is endless": lambda fields, _: fields.update(window_frames=2**30),
    "the window splits a group": lambda fields, _: fields.update(window_frames=fields["window_frames"] + 1),
    "the temperature is 0": lambda fields, _: fields.update(temperature=0),
    "there are no heads": lambda fields, _: fields["architecture"].update(heads=0),
    "the skeleton is unknown": lambda fields, _: fields["architecture"].update(skeleton="octopus"),
    "the sizes are past any memory": lambda fields, _: fields["architecture"].update(widths=[2**40]),
}


@pytest.mark.filterwarnings("ignore:Initializing zero-element")
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_model_that_makes_no_sense_is_called_damaged(tmp_path, damage):
    with pytest.raises(jointwise.ModelFileError, match="is damaged"):
        jointwise.load_model(edited(tmp_path / "m", DAMAGE[damage]))


@pytest.mark.parametrize("share", [0, 0.0001, 0.002, 0.5, 0.9999])
def test_a_cut_off_model_is_called_damaged(tmp_path, share):
    whole = BUILT_IN_MODEL.read_bytes()
    (tmp_path / "m").write_bytes(whole[: int(share * len(whole))])
    with pytest.raises(jointwise.ModelFileError, match="is damaged"):
        jointwise.load_model(tmp_path / "m")


def test_a_pickle_is_refused_unread(tmp_path):
    class Marks:
        def __reduce__(self):
            return (tmp_path / "ran").touch, ()

    (tmp_path / "model.pt").write_bytes(pickle.dumps(Marks()))
    with pytest.raises(jointwise.ModelFileError, match="not a Jointwise model"):
        jointwise.load_model(tmp_path / "model.pt")
    assert not (tmp_path / "ran").exists()


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "m").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(jointwise.ModelFileError, match="the limit is 512 MiB"):
        jointwise.load_model(tmp_path / "m")
