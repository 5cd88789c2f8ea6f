import os

import numpy as np
import pytest
from full_disk import room_for

from headway import HeadwayError
from headway.storage import archive


def test_wherever_the_disk_fills_up_there_is_one_error_and_no_file(tmp_path):
    content = [np.random.default_rng(size).random(size) for size in (3, 3000, 10, 1200)]
    for room in range(0, 31_000, 101):
        with pytest.raises(HeadwayError, match="cannot write"), room_for(room):
            archive.write(tmp_path / "model", content)
        assert list(tmp_path.iterdir()) == []


def test_the_draft_of_a_killed_process_is_cleared_away(tmp_path):
    old, new, foreign = (tmp_path / f".{name}.part" for name in ("a" * 32, "b" * 32, "film"))
    for path in old, new, foreign:
        path.touch()
    for path in old, foreign:
        os.utime(path, (0, 0))
    archive.write(tmp_path / "model", [])
    assert set(tmp_path.iterdir()) == {new, foreign, tmp_path / "model"}
