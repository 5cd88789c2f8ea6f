"""The models that lessons share. Each is trained on the course's data, once on a machine."""

from typing import Any

from headway import systems
from headway.errors import require_choice

_TEAMS = ("team of three", "team of ten", "best chunker")
_ENCODED = {"span parser": "span parser", "best parser with encoder": "best parser"}
NAMES = ("tagger", *systems.PARSERS, "best parser with encoder", *systems.LEARNERS, *_TEAMS)


def trained(name: str) -> Any:
    """A model trained on the course's data, such as `trained("model1")`.

    The names: tagger, pcfg, annotated pcfg, model1, model2, model3, baseline, igtree, c50, ib1ig,
    maxent, lsommbl, allis, aleph, fst, lscg, mdl, team of three, team of ten, best parser, best
    chunker, span parser, best parser with encoder. The team of ten learns from a part of the data,
    unless `headway prepare` has trained it on all. The best chunker learns from the `train` of
    `held_out`. If the encoder cannot be had, those that read it do without, under a notice.
    Each call gives a copy of its own, so retraining one disturbs no other.
    """
    from headway.corpus import shared  # only now, so that importing this is quick
    from headway.tagging import Tagger

    require_choice("the model's name", name, NAMES)
    if name == "tagger":
        return shared.on_treebank(Tagger(), shared.course_tags)
    if name in _ENCODED:
        return shared.on_treebank(with_encoder(_ENCODED[name]), shared.course_trees)
    if name in systems.PARSERS:
        return shared.on_treebank(systems.untrained(name), shared.course_trees)
    if name in systems.LEARNERS:
        return shared.on_conll2000(systems.untrained(name), shared.course_chunks)
    return _team(name)


def with_encoder(name: str) -> Any:
    """An untrained model that reads the encoder, if that can be had."""
    from headway.ready import encoder_problem

    return systems.untrained(name, encoder=encoder_problem() is None)


def _team(name: str) -> Any:
    from headway.combining import Ensemble, Majority
    from headway.course.materials.learners import best_chunker, team_of_ten

    if name == "team of three":
        return Ensemble.from_trained(list(map(trained, systems.TEAM_OF_THREE)), Majority())
    return team_of_ten() if name == "team of ten" else best_chunker()
