"""Files that a release saved must go on loading, and saying what they said.

Run this module to add today's format's files for `samples`. It never rewrites one that exists.
"""

import json
import re
import zipfile
from pathlib import Path
from unittest.mock import patch

import nltk
import pytest

from headway import chunking, combining, corpus, load, parsing, tagging
from headway.best import EncoderChunker, SpanParser
from headway.storage.archive import FORMAT_VERSION
from headway.storage.model import CLASSES
from headway.trees.tree import one_line

HERE = Path(__file__).parent
FILES = sorted(HERE.glob("format-*/*.headway"))
TEXT = "The/DT man/NN saw/VBD the/DT cake/NN with/IN a/DT fork/NN ./."
SENTENCE = list(map(nltk.str2tuple, TEXT.split()))
WORDS = [word for word, _ in SENTENCE]


def says(model):
    if isinstance(model, nltk.ChunkParserI):
        return " ".join(model.predict([WORDS if model.tagger else SENTENCE])[0].chunk_tags)
    if isinstance(model, nltk.ParserI):
        return one_line(model.parse_one(WORDS))
    return " ".join(tag for _, tag in model.tag(WORDS))


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_it_says_what_it_said(path, request):
    if path.stem.startswith("Encoder"):
        request.getfixturevalue("encoder")
    assert says(load(path)) == json.loads(path.with_name("said.json").read_text())[path.stem]


@pytest.mark.parametrize("name", ["Model2", "IB1IG", "Aleph", "ParserChunker", "ensemble-tagpair"])
def test_format_1_opens_with_its_examples_and_can_be_saved_without(name, tmp_path):
    old = load(HERE / "format-1" / f"{name}.headway")
    old.save(tmp_path / "new")
    new = load(tmp_path / "new")
    assert old.left_out() is None and new.left_out() is not None
    assert says(new) == says(old)


def test_every_class_is_in_some_file():
    stored = set()
    for path in FILES:
        with zipfile.ZipFile(path) as archive:
            stored.update(re.findall(r'"\$model": "(\w+)"', archive.read("headway.json").decode()))
    assert stored >= {name for names in CLASSES.values() for name in names}


def samples():
    """A new class needs one, and so does each thing that a new format stores in a new way."""
    trees, chunks = corpus.pocket().train[:15], corpus.pocket_chunks().train[:20]
    yield "Model2", parsing.Model2(rare=0, seen_rules=True).fit(trees)
    yield "EncoderTagger", tagging.EncoderTagger().fit([SENTENCE] * 3)
    yield "SpanParser", SpanParser(encoder=False, size=16, passes=40).fit(trees)
    for learner in chunking.IB1IG(stages=1), chunking.Aleph():
        yield type(learner).__name__, learner.fit(chunks)
    with patch("headway.best.chunking.encoded.WIDTH", 8):  # for a small file
        yield "EncoderChunker", EncoderChunker().fit(chunks)
    yield "ParserChunker", combining.ParserChunker(parsing.Model1(rare=0), trees).fit(chunks)
    members = [chunking.IGTree(stages=1), chunking.Baseline(), chunking.Baseline(scheme="ioe2")]
    team = combining.Ensemble(members, combining.TagPair(), held_out=0.4)
    own_classes = [[(word, tag.lower(), chunk) for word, tag, chunk in s] for s in chunks[:10]]
    yield "ensemble-own-classes", team.fit(own_classes)


if __name__ == "__main__":
    folder = HERE / f"format-{FORMAT_VERSION}"
    folder.mkdir(exist_ok=True)
    record = folder / "said.json"
    said = json.loads(record.read_text()) if record.exists() else {}
    for name, model in samples():
        if name not in said:
            model.save(folder / f"{name}.headway")
            said[name] = says(model)
    record.write_text(json.dumps(said, indent=2) + "\n")
