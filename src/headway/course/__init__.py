"""What the lessons call, and what brings the course to a student's machine."""

import os
from importlib import import_module
from typing import Any

from headway.progress import notice

# Each name's module loads on first use, so that `check` does not wait for the library.
_HOMES = {
    "ablated": "materials.ablations",
    "check": "checking.check",
    "hand_out": "notebooks.handout",
    "held_out": "materials.learners",
    "inside_outside_diagram": "materials.diagrams",
    "ladder": "materials.ladder",
    "leaderboard": "materials.leaderboard",
    "my_work": "checking.work_widget",
    "passed": "checking.record",
    "plug_in": "materials.plugging",
    "prepare": "materials.preparing",
    "quick_english": "materials.stand_ins",
    "record_answers": "classroom.marking.recording",
    "running_sentence": "materials.learners",
    "show_source": "materials.source",
    "ten_trees": "materials.small_treebank",
    "trained": "materials.models",
    "waiting_for": "materials.waiting",
}

__all__ = list(_HOMES)

if "BINDER_LAUNCH_HOST" in os.environ or "BINDER_REPO_URL" in os.environ:
    notice(
        "Binder deletes this session, and your work with it, after about ten idle minutes. "
        "To keep your work, save, and download it from the contents page, index.ipynb."
    )


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
