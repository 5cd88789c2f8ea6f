"""The team that `headway train ensemble` trains."""

from typing import Any

from headway.errors import require, require_choice
from headway.systems import LEARNERS, untrained


def ensemble(
    *,
    members: tuple[str, ...] | None = None,
    method: str = "auto",
    on: str = "auto",
    held_out: float = 0.1,
    folds: int | None = None,
) -> Any:
    """The ten learners, or these, among which `ten` stands for those.

    What is left at `auto` is chosen on tuning data.
    """
    from headway.combining import BestMethod, Ensemble, ten_combiners, ten_learners

    require_choice("method", method, ["auto", *ten_combiners()])
    require_choice("on", on, ["auto", "tags", "brackets"])
    require(members != (), "members must name at least one chunker")
    team: list[Any] = []
    for name in members or ["ten"]:
        require_choice("a member", name, [*LEARNERS, "encoder-chunker", "ten"])
        team += ten_learners() if name == "ten" else [untrained(name.replace("-", " "))]
    methods = [
        combiner
        for form in ("tags", "brackets")
        for name, combiner in ten_combiners(on=form).items()
        if on in ("auto", form) and method in ("auto", name)
    ]
    combiner = methods[0] if len(methods) == 1 else BestMethod(methods=methods)
    return Ensemble(team, combiner, held_out=held_out, folds=folds)


def summary(team: Any) -> str:
    """A trained team in a few words, with the combiner that it chose."""
    combiner = team.combiner
    how = repr(combiner)
    if hasattr(combiner, "trials"):
        how = f"{combiner.chosen!r} (F {max(t.f for t in combiner.trials):.2f} on tuning data)"
    return f"{', '.join(team.names)} under {how}"
