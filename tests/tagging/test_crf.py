"""CRFsuite passes its weights through the temporary folder."""

import tempfile

import pytest
from full_disk import room_for

from headway import HeadwayError
from headway.tagging import crf

EXAMPLES = [([[f"word={n}", f"end={n % 9}"]], ["ABC"[n % 3]]) for n in range(1500)]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (folder := tmp_path / "Zoë's café").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


def states():
    return crf.train(EXAMPLES, l2=0.1, iterations=3).states.tolist()


@pytest.mark.parametrize("room", [0, 48, 5000, 50_000, 100_000])
def test_a_full_folder_is_named_and_left_clean(room, folder, capsys):
    with pytest.raises(HeadwayError, match="room in the temporary folder"), room_for(room):
        states()
    assert list(folder.iterdir()) == []


def test_the_folder_may_have_any_name():
    weights = crf.train(EXAMPLES, l2=0.1, iterations=3)
    assert weights.tags[weights.scores([["end=4"]]).argmax()] == "B"
