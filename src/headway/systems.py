"""The names by which `english`, `course.trained` and the commands know the models.

Importing this loads none of them, so that `headway --help` is instant.
"""

from typing import Any

PARSERS = {
    "pcfg": "PCFG",
    "annotated pcfg": "PCFG",
    "model1": "Model1",
    "model2": "Model2",
    "model3": "Model3",
    "best parser": "BestParser",
    "span parser": "SpanParser",
}
_IN_ORDER = "Baseline IGTree C50 IB1IG MaxEnt LSOMMBL ALLiS Aleph FST LSCG MDL"
LEARNERS = {name.lower(): name for name in _IN_ORDER.split()}
"""As the lessons bring them in."""

TEAM_OF_THREE = ("maxent", "igtree", "baseline")
"""The best comes first, since it settles ties."""

_CLASSES = PARSERS | LEARNERS | {"best chunker": "BestChunker", "encoder chunker": "EncoderChunker"}
_SETTINGS = {"annotated pcfg": {"parent": True, "markov": 1, "splits": "all"}}


def model_class(name: str) -> Any:
    from headway.storage.model import class_named

    return class_named(_CLASSES[name])


def untrained(name: str, **settings: Any) -> Any:
    """A new model of this name. "ensemble" is the ten learners, under their best combiner."""
    if name == "ensemble":
        from headway.combining import BestMethod, Ensemble, ten_learners

        return Ensemble(ten_learners(), BestMethod(), **settings)
    return model_class(name)(**_SETTINGS.get(name, {}) | settings)
