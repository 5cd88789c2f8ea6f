"""Models that are ready for ordinary English, trained once on a machine.

Two things set them apart from the models of the papers. They learn from the pocket treebank's
everyday sentences as well as from the newspaper, and their tagger reads a pretrained encoder.
"""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from headway.corpus.shared import english_chunks, english_trees, on_conll2000, on_treebank
from headway.errors import HeadwayError, require
from headway.progress import notice
from headway.tagging import EncoderTagger, Tagger
from headway.trees import plain

TAG_WEIGHT = 1.0

PARSERS = ("pcfg", "annotated pcfg", "model1", "model2", "model3", "best parser")
LEARNERS = (
    *("Baseline", "IGTree", "C50", "IB1IG", "MaxEnt", "LSOMMBL"),
    *("ALLiS", "Aleph", "FST", "LSCG", "MDL"),
)
CHUNKERS = (*map(str.lower, LEARNERS), "team of three", "ensemble", "best chunker")
NAMES = ("tagger", *PARSERS, *CHUNKERS)


def english(name: str, *, encoder: bool | None = None) -> Any:
    """A trained model that takes plain text, such as `english("model2")` or `english("maxent")`.

    The names: tagger, pcfg, annotated pcfg, model1, model2, model3, best parser, baseline, igtree,
    c50, ib1ig, maxent, lsommbl, allis, aleph, fst, lscg, mdl, team of three, ensemble, best
    chunker. Capitals, spaces and hyphens make no difference.

    If the encoder cannot be had, a tagger without it stands in, under a notice. `encoder=True`
    makes that an error, and `encoder=False` does without it anyway.
    """
    known = spelling_of(name)
    require(known, f"there is no ready model called {name!r}: the names are {', '.join(NAMES)}")
    encoder = encoder_problem() is None if encoder is None else encoder
    if known in PARSERS:
        return on_treebank(_parser(known, encoder), "English trees", english_trees)
    if known == "tagger":
        return on_treebank(EncoderTagger() if encoder else Tagger(), "English tags", _english_tags)
    chunker = _chunker(known)  # first, since its training needs the most memory
    chunker.tagger = english("tagger", encoder=encoder)
    return chunker


def spelling_of(name: object) -> str:
    """The one of `NAMES` that is meant, or an empty string."""
    letters = partial(re.sub, r"[\W_]", "")
    return {letters(known): known for known in NAMES}.get(letters(str(name).lower()), "")


def encoder_problem() -> str | None:
    """Fetch the encoder if need be. If that fails, give the reason, which is also a notice."""
    from headway.tagging import pretrained

    try:
        pretrained.encoder()
    except HeadwayError as error:
        _notice_once(f"A simpler tagger stands in, since the encoder could not be had: {error}.")
        return str(error)
    return None


def _english_tags() -> list[list[tuple[str, str]]]:
    return [plain(tree).pos() for tree in english_trees()]


def _parser(name: str, encoder: bool) -> Any:
    from headway.parsing import PCFG, Model1, Model2, Model3

    if name == "pcfg":
        return PCFG(retag=True, encoder=encoder)
    if name == "annotated pcfg":
        return PCFG(parent=True, markov=1, splits="all", retag=True, encoder=encoder)
    if name == "best parser":
        from headway.best import BestParser

        return BestParser(encoder=encoder, tag_weight=TAG_WEIGHT)
    kind = {"model1": Model1, "model2": Model2, "model3": Model3}[name]
    return kind(encoder=encoder, tag_weight=TAG_WEIGHT)


def _chunker(name: str) -> Any:
    from headway import chunking
    from headway.best import BestChunker
    from headway.combining import BestMethod, Ensemble, Majority, ten_learners

    if name == "team of three":  # the best comes first, since it settles ties
        members = map(_chunker, ("maxent", "igtree", "baseline"))
        return Ensemble.from_trained(list(members), Majority())
    kinds: dict[str, Callable[[], Any]] = {
        **{learner.lower(): getattr(chunking, learner) for learner in LEARNERS},
        "ensemble": lambda: Ensemble(ten_learners(), BestMethod()),
        "best chunker": BestChunker,
    }
    return on_conll2000(kinds[name](), "English chunks", english_chunks)


_notice_once = cache(notice)
