"""The team widget: how good each system is, how alike they are, and what they can do together."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

from headway.combining import Outputs, predict_cached
from headway.combining.contest import Contest
from headway.combining.members import Members, named
from headway.drawing.intervals import Row, intervals_svg
from headway.errors import require
from headway.scoring import Interval
from headway.widgets.base import Data, Widget
from headway.widgets.methods import ABOUT, Menu
from headway.widgets.standings import difference, has_answers, standing


def team(
    held_out: Any,
    entrants: Members | None = None,
    *,
    methods: str | Iterable[str] = "all",
    brackets: bool = True,
) -> "TeamWidget":
    """A leaderboard with intervals, the systems' shared errors, and F by the size of the team.

    `held_out` has the systems' `outputs` and the `gold` sentences: a `Tuning`, or the course's
    `held_out()`. `entrants` join them. Each is a chunker, of which a copy learns from
    `held_out.train`, or in a dictionary by name it may be its answers for the gold sentences.

    `methods` is `"votes"` for the five votes, `"all"`, or a list of names from `ten_combiners`.
    Those that learn are cross-validated. `brackets=False` leaves out voting on brackets.
    """
    return TeamWidget(held_out, entrants, Menu(methods, brackets))


class TeamWidget(Widget):
    view, title = "team", "Team"

    def __init__(self, held_out: Any, entrants: Members | None, menu: Menu) -> None:
        expected = "expected systems' outputs with their gold sentences, as from held_out()"
        require(has_answers(held_out), f"{expected}, not {held_out!r:.40}")
        self._entrants = _answers(entrants, held_out) if entrants else {}
        self._contest = Contest(_joined(held_out, self._entrants), held_out.gold)
        self._members, self._menu = self._contest.members(), menu
        self._team = tuple(self._members)
        self._pairs = [asdict(pair) for pair in self._contest.pairs()]
        super().__init__()
        self._draw()

    def on_team(self, names: list[str]) -> Data:
        require(names, "leave at least one system in the team")
        self._team = tuple(name for name in self._members if name in names)
        self._draw()
        return self.on_standings()

    def on_method(self, name: str, on: str) -> Data:
        self._menu.choose(name, on)
        self._draw()
        return self.on_standings()

    def on_standings(self) -> Data:
        """The team's own figures, which follow the drawing so that they never hold it up."""
        method = self._menu.combiner
        interval = self._contest.result(method, self._team).interval
        return standing(self._contest, method, self._team) | {"vote": _range(interval)}

    def on_sizes(self) -> list[Data]:
        """The first of the team alone, the first two, and so on."""
        contest, method = self._contest, self._menu.combiner
        teams = [self._team[: size + 1] for size in range(len(self._team))]
        return [
            {"team": t, "f": contest.result(method, t).score.f, "ceiling": contest.ceiling_of(t).f}
            for t in teams
        ]

    def on_lead(self, first: str, second: str) -> Data:
        return difference(self._contest.lead(first, second))

    def picture(self) -> str:
        vote = self._contest.result(self._menu.combiner, self._team)
        scores = [*self._members.items(), (ABOUT[self._menu.name][0], vote.interval)]
        rows = [Row(n, f.estimate, f.low, f.high, n not in self._members) for n, f in scores]
        caption = (
            f"Chunk F on {len(vote.score.sentences):,} sentences, with 95% intervals.\n"
            f"A perfect chooser would score {self.data['ceiling']:.2f}."
        )
        return intervals_svg(sorted(rows, key=lambda row: -row.estimate), caption)

    def _draw(self) -> None:
        systems = [
            {"name": name, "on": name in self._team, "new": name in self._entrants, **_range(f)}
            for name, f in self._members.items()
        ]
        ceiling = self._contest.ceiling_of(self._team).f
        self.show(systems=systems, ceiling=ceiling, pairs=self._pairs, menu=self._menu.data())


def _range(f: Interval) -> Data:
    return {"f": f.estimate, "low": f.low, "high": f.high}


def _answers(entrants: Members, held_out: Any) -> dict[str, Any]:
    """What each entrant says of the gold sentences. It is never shown their chunks."""
    entries = dict(entrants) if isinstance(entrants, Mapping) else named(entrants)
    for name in entries:
        taken = f"there is a {name} already: name yours, as in {{'My {name}': ...}}"
        require(name not in held_out.outputs, taken)
    learners = {name: entry for name, entry in entries.items() if not isinstance(entry, list)}
    if learners:
        no_data = "there is no `train` for an entrant to learn from: give {name: its answers}"
        require(hasattr(held_out, "train"), no_data)
        entries.update(predict_cached(learners, held_out.train, held_out.gold))
    return entries


def _joined(held_out: Any, entrants: dict[str, Any]) -> Outputs:
    """The order breaks ties, so an entrant goes in ahead of the first system that it beats."""
    if not entrants:
        return held_out.outputs
    everyone, order = Outputs({**held_out.outputs, **entrants}), list(held_out.outputs)
    f = Contest(everyone, held_out.gold).f()
    for name in entrants:
        beaten = (place for place, other in enumerate(order) if f[other] < f[name])
        order.insert(next(beaten, len(order)), name)
    return everyone.only(order)
