"""The ready models beside the newspaper's, from plain words.

    python benchmarks/english.py [--test] [--trees FILE...] [NAME...]

Each model is scored on the newspaper's dev data (or with `--test` its test data), on the pocket
treebank's dev and test trees, and on each FILE of trees. A parser gets its F, and how many
sentences have every bracket and tag right. For a chunker, that is every chunk.
"""

import argparse
from pathlib import Path

from headway import corpus, english, ready, scoring
from headway.chunks import from_tree
from headway.course import trained
from headway.drawing import Table
from headway.trees import plain

TAGGED = {}  # chunkers share their taggers, so each set is tagged once by each


def parsed(parser, gold):
    guesses = parser.predict([plain(tree).leaves() for tree in gold])
    pairs = [
        (scoring.compare(t, g), plain(t).pos() == g.pos())
        for t, g in zip(gold, guesses, strict=True)
    ]
    right = sum(same_tags and not (c.missing or c.extra) for c, same_tags in pairs)
    return f"{scoring.trees(gold, guesses).f:.2f}, {right}"


def chunked(chunker, gold):
    tagger = chunker.tagger or trained("tagger")
    key = type(tagger), bool(chunker.tagger), id(gold)
    if key not in TAGGED:
        TAGGED[key] = [tagger.tag(sentence.words) for sentence in gold]
    guesses = chunker.predict(TAGGED[key])
    right = sum(a.chunk_tags == b.chunk_tags for a, b in zip(gold, guesses, strict=True))
    return f"{scoring.chunks(gold, guesses).f:.2f}, {right}"


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("names", nargs="*", default=["pcfg", "model2", "maxent"])
    parser.add_argument("--trees", nargs="*", type=Path, default=[])
    parser.add_argument("--test", action="store_true")
    arguments = parser.parse_args()
    bank, pocket = corpus.treebank(), corpus.pocket()
    sets = {file.stem: corpus.read_trees(file) for file in arguments.trees}
    sets |= {
        "pocket": pocket.dev + pocket.test,
        "newspaper": bank.test if arguments.test else bank.dev,
    }
    as_chunks = {name: list(map(from_tree, trees)) for name, trees in sets.items()}
    # The ready chunkers have learned from all of CoNLL's training part.
    as_chunks["newspaper"] = corpus.conll2000().test if arguments.test else as_chunks["newspaper"]
    rows = []
    for name in map(ready.spelling_of, arguments.names):
        score, data = (parsed, sets) if name in ready.PARSERS else (chunked, as_chunks)
        models = {
            "newspaper": lambda name=name: trained(name.replace("ensemble", "team of ten")),
            "ready, no encoder": lambda name=name: english(name, encoder=False),
            "ready": lambda name=name: english(name, encoder=True),
        }
        for kind, get in models.items():
            model = get()
            rows.append([name, kind, *(score(model, gold) for gold in data.values())])
    print(Table(["Model", "Kind", *sets], rows, caption="F, and sentences wholly right"))


if __name__ == "__main__":
    main()
