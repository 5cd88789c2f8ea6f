import json
import pickle
import zipfile
from pathlib import Path

import numpy as np
import pytest

from headway import HeadwayError
from headway.storage import archive

CONTENT = {"words": ["Zoë", "東京"], "table": np.arange(6, dtype=np.int16).reshape(2, 3)}


class Trap:
    """Makes a file when it is unpickled."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


@pytest.fixture
def path(tmp_path):
    archive.write(tmp_path / "model", CONTENT)
    return tmp_path / "model"


def test_round_trip(path):
    content = archive.read(path)
    assert content["words"] == CONTENT["words"]
    np.testing.assert_array_equal(content["table"], CONTENT["table"], strict=True)


def test_the_file_does_not_depend_on_the_clock(path):
    with zipfile.ZipFile(path) as file:
        assert {member.date_time[0] for member in file.infolist()} == {1980}


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(path):
    before = path.read_bytes()
    with pytest.raises(KeyboardInterrupt), archive.atomic(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("value", [{1, 2}, np.array([{}])])
def test_what_a_file_cannot_hold(tmp_path, value):
    with pytest.raises(HeadwayError, match="cannot hold"):
        archive.write(tmp_path / "model", value)
    assert not list(tmp_path.iterdir())


def test_places_that_cannot_be_used(path):
    for place in (path.parent / "absent/model", path / "model", path.parent):
        with pytest.raises(HeadwayError, match="cannot write"):
            archive.write(place, CONTENT)
        with pytest.raises(HeadwayError, match="cannot read"):
            archive.read(place)


def test_a_file_cut_off_anywhere(path):
    whole = path.read_bytes()
    for length in (0, *range(2, len(whole))):
        path.write_bytes(whole[:length])
        with pytest.raises(HeadwayError, match="cut off" if length else "empty"):
            archive.read(path)


def test_a_changed_byte_is_noticed_or_harmless(path):
    whole = path.read_bytes()
    for i in range(len(whole)):
        path.write_bytes(whole[:i] + bytes([whole[i] ^ 0x55]) + whole[i + 1 :])
        try:
            assert repr(archive.read(path)) == repr(CONTENT)
        except HeadwayError as error:
            assert str(path) in str(error)


def test_foreign_files(path):
    with zipfile.ZipFile(path, "w") as file:
        file.writestr("word/document.xml", "")
    trap = pickle.dumps(Trap(path.parent / "sprung"))
    for content in (path.read_bytes(), b"(S (NN text))", trap):
        path.write_bytes(content)
        with pytest.raises(HeadwayError, match="not a Headway model file"):
            archive.read(path)
    assert not (path.parent / "sprung").exists()


def test_a_pickle_inside_an_array_is_not_run(path):
    with zipfile.ZipFile(path, "w") as file:
        file.writestr("headway.json", json.dumps({"format": 1, "content": {"$array": "1.npy"}}))
        with file.open("1.npy", "w") as member:
            np.save(member, np.array([Trap(path.parent / "sprung")]))
    with pytest.raises(HeadwayError, match="damaged"):
        archive.read(path)
    assert not (path.parent / "sprung").exists()


def test_a_newer_file(path):
    with zipfile.ZipFile(path, "w") as file:
        newer = {"format": archive.FORMAT_VERSION + 1, "content": {"$array": "new kind"}}
        file.writestr("headway.json", json.dumps(newer))
    with pytest.raises(HeadwayError, match="newer Headway"):
        archive.read(path)
