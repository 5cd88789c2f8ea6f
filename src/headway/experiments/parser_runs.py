"""What the parsing experiments share: running a parser, and saying what it was trained on."""

from collections.abc import Sequence
from typing import Any

from headway import scoring
from headway.corpus.splits import Treebank
from headway.parsing.parallel import map_sentences
from headway.parsing.parser import Parser
from headway.scoring import Score
from headway.storage.cache import cached, fit_cached
from headway.trees import Tree, plain
from headway.trees.tree import one_line


def parses(parser: Parser, gold: Sequence[Tree], jobs: int, tags: bool = False) -> list[Tree]:
    """A parser's trees for the sentences of gold ones, from their words or with their tags too."""
    sentences = [tree.pos() if tags else tree.leaves() for tree in map(plain, gold)]
    # A crippled variant has a notice for most sentences, and its score says as much.
    return [tree for tree, _notices in map_sentences(parser.tree_and_notices, sentences, jobs)]


def trained(untrained: Any, train: list[Tree], afterwards: dict[str, Any]) -> Any:
    """A copy from the cache, with any settings that need no training of their own."""
    model = fit_cached(untrained.clone(), train)
    return model.using(**afterwards) if afterwards else model


def run(untrained: Parser, train: list[Tree], gold: list[Tree], **afterwards: Any) -> list[str]:
    """The `parses` of that copy, in brackets, worked out once on a machine."""
    return cached(_parses, untrained, train, gold, afterwards)


def _parses(
    untrained: Parser, train: list[Tree], gold: list[Tree], afterwards: dict[str, Any]
) -> list[str]:
    return list(map(one_line, parses(trained(untrained, train, afterwards), gold, jobs=1)))


def score(parser: Parser, gold: Sequence[Tree], jobs: int, tags: bool = False) -> Score:
    """The bracket score of `parses`."""
    return scoring.trees(gold, parses(parser, gold, jobs, tags))


def sizes(bank: Treebank) -> str:
    """The difference that every comparison with the paper must be read with."""
    ours = f"{len(bank.train):,} {'pocket ' * bank.is_pocket}trees"
    return f"We train on {ours}; Collins had about 40,000, and other test sentences."
