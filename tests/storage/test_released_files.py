"""Files that a release saved must go on loading, and saying what they said.

Run this module to add a file for a new class. It never rewrites one that exists.
"""

import json
import re
import zipfile
from pathlib import Path

import nltk
import pytest

from headway import chunking, combining, corpus, load, parsing, tagging
from headway.best import BestChunker, BestParser
from headway.storage.model import CLASSES
from headway.trees import plain
from headway.trees.tree import one_line

FOLDER = Path(__file__).parent / "format-1"
SAID = FOLDER / "said.json"
TEXT = "The/DT man/NN saw/VBD the/DT cake/NN with/IN a/DT fork/NN ./."
SENTENCE = list(map(nltk.str2tuple, TEXT.split()))


def says(model):
    if isinstance(model, nltk.ChunkParserI):
        return " ".join(model.predict([SENTENCE])[0].chunk_tags)
    if isinstance(model, nltk.ParserI):
        return one_line(model.parse_one([word for word, _ in SENTENCE]))
    return " ".join(tag for _, tag in model.tag([word for word, _ in SENTENCE]))


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.headway")), ids=lambda path: path.stem)
def test_it_says_what_it_said(path):
    assert says(load(path)) == json.loads(SAID.read_text())[path.stem]


def test_every_class_is_in_some_file():
    stored = set()
    for path in FOLDER.glob("*.headway"):
        with zipfile.ZipFile(path) as archive:
            stored.update(re.findall(r'"\$model": "(\w+)"', archive.read("headway.json").decode()))
    cache_only = {"Answers", "Runs"}
    assert stored >= {name for names in CLASSES.values() for name in names} - cache_only


def samples():
    trees, chunks = corpus.pocket().train[:15], corpus.pocket_chunks().train[:20]
    yield "Tagger", tagging.Tagger().fit([plain(tree).pos() for tree in trees])
    for name in CLASSES["headway.parsing"]:
        yield name, getattr(parsing, name)(rare=0).fit(trees)
    yield "BestParser", BestParser(rare=1).fit(trees[:6])
    words = " | ".join(f"{word!r} [{1 / 8}]" for word, _ in SENTENCE[:-1])
    grammar = f"S -> W S [0.5] | '.' [0.5]\nW -> {words}"
    yield "written-grammar", parsing.PCFG.from_grammar(grammar)
    for learner in chunking.Baseline(), *combining.ten_learners():
        yield type(learner).__name__, learner.fit(chunks)
    for learner in chunking.IGTree(), chunking.LSCG(), chunking.MDL():
        yield f"nested-{type(learner).__name__}", chunking.NestedNP(learner).fit(trees)
    yield "ParserChunker", combining.ParserChunker(parsing.Model1(rare=0), trees).fit(chunks)
    members = [chunking.IGTree(stages=1), chunking.Baseline(), chunking.Baseline(scheme="ioe2")]
    for name, combiner in {**combining.ten_combiners(), "best": combining.BestMethod()}.items():
        yield f"ensemble-{name}", combining.Ensemble(members, combiner, held_out=0.4).fit(chunks)
    yield "BestChunker", BestChunker().fit(chunks[:8])


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    said = json.loads(SAID.read_text()) if SAID.exists() else {}
    for name, model in samples():
        if name not in said:
            model.save(FOLDER / f"{name}.headway")
            said[name] = says(model)
    SAID.write_text(json.dumps(said, indent=2) + "\n")
