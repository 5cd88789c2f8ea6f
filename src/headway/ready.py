"""Models that are ready for ordinary English, trained once on a machine.

Two things set them apart from the models of the papers. They learn from the pocket treebank's
everyday sentences as well as from the newspaper, and their tagger reads a pretrained encoder.
"""

import re
from functools import cache, partial
from typing import Any

from headway import systems
from headway.corpus import shared
from headway.errors import HeadwayError, require
from headway.progress import notice
from headway.tagging import EncoderTagger, Tagger

TAG_WEIGHT = 1.0
_TAGGING: dict[str, dict[str, Any]] = {
    **{name: {"retag": True} for name in ("pcfg", "annotated pcfg")},
    **{name: {"tag_weight": TAG_WEIGHT} for name in ("model1", "model2", "model3")},
}
"""What makes a parser hear its tagger on every word. The best parser does so anyway."""

PARSERS = tuple(systems.PARSERS)
CHUNKERS = (*systems.LEARNERS, "team of three", "ensemble", "best chunker")
NAMES = ("tagger", *PARSERS, *CHUNKERS)


def english(name: str, *, encoder: bool | None = None) -> Any:
    """A trained model that takes plain text, such as `english("model2")` or `english("maxent")`.

    The names: tagger, pcfg, annotated pcfg, model1, model2, model3, best parser, span parser,
    baseline, igtree, c50, ib1ig, maxent, lsommbl, allis, aleph, fst, lscg, mdl, team of three,
    ensemble, best chunker. Capitals, spaces and hyphens make no difference.

    If the encoder cannot be had, a model without it stands in, under a notice. `encoder=True`
    makes that an error, and `encoder=False` does without it anyway.
    """
    known = spelling_of(name)
    require(known, f"there is no ready model called {name!r}: the names are {', '.join(NAMES)}")
    encoder = encoder_problem() is None if encoder is None else encoder
    return full_size(known, encoder)


def full_size(name: str, encoder: bool, train: bool = True) -> Any:
    """One of `NAMES`. Without `train`, one that is not in the cache is a `NotCachedError`."""
    if name in PARSERS:
        parser = systems.untrained(name, encoder=encoder, **_TAGGING.get(name, {}))
        return shared.on_treebank(parser, shared.english_trees, train)
    if name == "tagger":
        tagger = EncoderTagger() if encoder else Tagger()
        return shared.on_treebank(tagger, shared.english_tags, train)
    chunker = _chunker(name, train)  # first, since its training needs the most memory
    chunker.tagger = full_size("tagger", encoder, train)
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
        _notice_once(f"Simpler models stand in, since the encoder could not be had: {error}.")
        return str(error)
    return None


def _chunker(name: str, train: bool) -> Any:
    if name == "team of three":
        from headway.combining import Ensemble, Majority

        return Ensemble.from_trained(
            [_chunker(m, train) for m in systems.TEAM_OF_THREE], Majority()
        )
    return shared.on_conll2000(systems.untrained(name), shared.english_chunks, train)


_notice_once = cache(notice)
