"""The tour's models, with no wait: small ones stand in until the ready ones have been trained.

They learn from a part of the pocket treebank, in a few seconds, and download nothing.
"""

from functools import cache
from typing import Any

from headway import corpus, ready, systems
from headway.chunks import from_tree
from headway.errors import require_choice
from headway.progress import notice
from headway.storage.cache import NotCachedError, fit_cached
from headway.tagging import EncoderTagger, Tagger, pretrained
from headway.trees import Tree, plain

NAMES = ("model2", "team of three")

# Compiling the search takes longer than all the rest. With a narrow beam, the plain one will do.
_SEARCH = {"compiled": False, "mask": None, "beam": 1000}


def quick_english(name: str) -> Any:
    """`english(name)` if it is in the cache, and otherwise a small model, under a notice.

    The names: model2, team of three.
    """
    require_choice("the model's name", name, NAMES)
    encoder = pretrained.is_here()
    try:
        return ready.full_size(name, encoder, train=False)
    except NotCachedError:
        _notice_once(
            "Small models stand in, so that you need not wait.\n"
            "They make more mistakes, and a sentence of 50 words can take half a minute.\n"
            "Once `headway prepare` has trained the full ones, run this cell again to get them."
        )
    return small(name, encoder)


def small(name: str, encoder: bool) -> Any:
    """The stand-in for one of `NAMES`."""
    pocket = corpus.pocket()
    # The encoder is slow, but teaches the tagger more than three times the trees would.
    trees = (pocket.everyday + pocket.train)[:: 6 if encoder else 2]
    if name == "model2":
        parser = systems.untrained(name, encoder=encoder, tag_weight=ready.TAG_WEIGHT, **_SEARCH)
        return fit_cached(parser, trees)
    return _team(trees, EncoderTagger() if encoder else Tagger())


def _team(trees: list[Tree], tagger: Tagger) -> Any:
    from headway.combining import Ensemble, Majority

    chunked = list(map(from_tree, trees))
    members = [fit_cached(systems.untrained(name), chunked) for name in systems.TEAM_OF_THREE]
    team = Ensemble.from_trained(members, Majority())
    team.tagger = fit_cached(tagger, [plain(tree).pos() for tree in trees])
    return team


_notice_once = cache(notice)
