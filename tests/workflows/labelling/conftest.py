import pytest

from label_folders import make_folder


@pytest.fixture
def store(tmp_path):
    with make_folder(tmp_path / "videos", "a.mp4", "b.mp4", "c.mp4", "d.mp4", "wave/e.mp4") as store:
        yield store
