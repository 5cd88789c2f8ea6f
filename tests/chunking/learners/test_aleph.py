import itertools
import json
import os
import shutil
import subprocess

import numpy as np
import pytest
from chunking import awkward
from chunking.toy import sentence

from headway import HeadwayError, corpus
from headway.chunking import Aleph
from headway.chunking.learners.aleph.covering import (
    PSEUDOCOUNT,
    Examples,
    Limits,
    as_set,
    generalise,
    size,
)
from headway.chunking.tagger import DIRECTIONS
from headway.chunking.windows import EDGE, Text
from headway.chunks.schemes import SCHEMES
from headway.errors import LimitError
from headway.storage import fit_cached

POCKET = corpus.pocket_chunks()

# Sentences reach Prolog as character codes, so that they owe nothing to our quoting.
DRIVER = """
token([W, T], Word/Tag) :- atom_codes(Word, W), atom_codes(Tag, T).
main :-
    read(Sentences),
    forall(member(Codes, Sentences), (
        maplist(token, Codes, Tokens), findall(Found, chunk_tags(Tokens, Found), [Tags]),
        maplist(atom_codes, Tags, Answer), write(Answer), nl)).
"""


@pytest.fixture(scope="module")
def model():
    return Aleph().fit(POCKET.train)


@pytest.fixture
def agrees_with_prolog(tmp_path):
    if not shutil.which("swipl"):
        pytest.skip("SWI-Prolog is not installed: on Debian, it is swi-prolog-nox")

    def agrees(model, sentences):
        model.save_prolog(tmp_path / "theory.pl")
        (tmp_path / "driver.pl").write_text(DRIVER)
        codes = [[[list(map(ord, text)) for text in token[:2]] for token in s] for s in sentences]
        run = subprocess.run(
            ["swipl", "-q", "-f", "none", "-g", "main", "-t", "halt", "theory.pl", "driver.pl"],
            input=f"{codes}.\n",
            cwd=tmp_path,
            env=os.environ | {"LC_ALL": "C"},
            capture_output=True,
            text=True,
        )
        assert (run.returncode, run.stderr) == (0, "")
        lines = (json.loads(line.removeprefix("|: ")) for line in run.stdout.splitlines())
        theirs = [["".join(map(chr, tag)) for tag in line] for line in lines]
        assert theirs == [guess.chunk_tags for guess in model.predict(sentences)]

    return agrees


@pytest.mark.parametrize("seed", range(40))
def test_the_search_finds_what_enumeration_finds(seed):
    random = np.random.default_rng(seed)
    literals = random.random((7, 300)) < random.uniform(0.3, 0.9, (7, 1))
    positive = random.random(300) < 0.2 + 0.8 * literals[random.choice(7, 3)].all(axis=0)
    new, wrong = positive & (random.random(300) < 0.8), ~positive
    limits = Limits(1 + seed % 4, random.choice([0, 0.2, 0.6]), random.choice([1, 5, 20]))

    def merit(chosen):
        covered = literals[list(chosen)].all(axis=0)
        p, n = np.sum(covered & new), np.sum(covered & wrong)
        is_allowed = chosen and p >= limits.support and n <= limits.noise * (p + n)
        return (p / (p + n + PSEUDOCOUNT), -len(chosen)) if is_allowed else None

    subsets = [c for k in range(limits.length) for c in itertools.combinations(range(7), k + 1)]
    sets = np.stack([as_set(literal) for literal in literals])
    chosen, tried = generalise(sets, as_set(new), as_set(wrong), limits)
    assert merit(chosen) == max(filter(None, map(merit, subsets)), default=None)
    assert 7 <= tried <= len(subsets)


def test_a_literal_covers_the_examples_that_it_is_true_of():
    random = np.random.default_rng(0)
    columns = (random.zipf(1.5, (4, 30, 7)) % 20).astype(str).tolist()
    text = Text.learned_from(dict(zip(["word", "tag", "chunk", "class"], columns, strict=True)))
    examples = Examples(text, step=1)
    true_of = [set(examples.most_specific(seed)) for seed in range(len(examples))]
    for literal in set.union(*true_of):
        members = np.array([literal in literals for literals in true_of])
        assert examples.covered_by(literal).tolist() == as_set(members).tolist()
        assert examples.count(literal) == size(examples.covered_by(literal)) == members.sum()


def test_a_theory_worked_by_hand():
    # X is a chunk only between A and B, so its clause needs both.
    texts = ["w/A/O w/X/B-NP w/B/O"] * 3 + ["w/A/O w/X/O w/C/O"] * 4 + ["w/C/O w/X/O w/B/O"] * 5
    data = list(map(sentence, texts))
    model = Aleph().fit(data)
    [clause] = [clause for clause in model.theory if clause.label == "B-NP"]
    assert str(clause) == "label(W, 'B-NP') :- tag(W, -1, 'A'), tag(W, 1, 'B').  % 3 of 3"
    assert [(step.right, step.covered) for step in clause.growth] == [(3, 7), (3, 3)]
    assert {(c.column, c.offset): c.value for c in clause.most_specific} == {
        **{("word", k): value for k, value in enumerate([EDGE, *"www", EDGE], -2)},
        **{("tag", k): value for k, value in enumerate([EDGE, *"AXB", EDGE], -2)},
        **{("chunk", k): value for k, value in enumerate([EDGE, "O"], -2)},
        **{("class", k): value for k, value in enumerate([*"OOO", EDGE], -1)},
    }
    assert model.explain(data[0], 1).clause == clause
    assert model.history[-1]["covered"] == 100

    def learns_it(**settings):
        return any(clause.label == "B-NP" for clause in Aleph(**settings).fit(data).theory)

    assert not learns_it(length=1)
    assert learns_it(length=1, noise=0.6)  # 4 wrong of 7
    assert not learns_it(support=4)


def test_a_class_reaches_tags_that_its_examples_lacked():
    data = [sentence(f"w/{tag}/B-NP") for tag in "ABCD"] * 3 + [sentence("w/Z/O")] * 9
    data += [sentence(f"w/{tag}/B-NP w/X/I-NP") for tag in "ABC"]
    data += [sentence("w/Z/B-NP w/X/O")] * 5
    model = Aleph().fit(data)
    decision = model.explain([("w", "D"), ("w", "X")], 1)
    assert decision.chunk == "I-NP"
    assert "class(W, -1, 'B-NP')" in str(decision.clause)


def test_every_clause_keeps_the_limits_and_generalises_its_seed(model):
    learned = [clause for clause in model.theory if clause.most_specific]
    assert len(learned) == model.history[-1]["clauses"] > 50
    for clause in learned:
        assert set(clause.conditions) < set(clause.most_specific)
        assert len(clause.growth) <= model.length
        assert clause.right >= max(model.support, (1 - model.noise) * clause.covered)
    accuracies = [clause.right / clause.covered for clause in learned]
    assert accuracies == sorted(accuracies, reverse=True)


def test_each_clause_covers_something_new(model):
    words = sum(map(len, POCKET.train))
    assert len(model.history) > 1
    for before, after in itertools.pairwise(model.history):
        assert round((after["covered"] - before["covered"]) * words / 100) >= model.support


def test_a_proof_names_the_clauses_that_lost(model):
    proofs = [model.explain(POCKET.test[0], k) for k in range(len(POCKET.test[0]))]
    assert any(proof.outranked for proof in proofs)
    for proof in proofs:
        assert model.theory[proof.number] == proof.clause
        assert proof.clause.label == proof.label
        assert all(model.theory.index(clause) > proof.number for clause in proof.outranked)


def test_the_seed_changes_the_theory(model):
    assert Aleph(seed=1).fit(POCKET.train).theory != model.theory


def test_mistakes():
    with pytest.raises(HeadwayError, match="noise is a share, at most 1"):
        Aleph(noise=5)
    with pytest.raises(LimitError, match="length is 9, and the limit is 8"):
        Aleph(length=9)
    with pytest.raises(HeadwayError, match="not trained yet"):
        Aleph().to_prolog()


@pytest.mark.parametrize(("scheme", "direction"), list(itertools.product(SCHEMES, DIRECTIONS)))
def test_prolog_gives_our_tags(agrees_with_prolog, scheme, direction):
    model = Aleph(scheme=scheme, direction=direction).fit(POCKET.train[:100])
    scrambled = [tokens[::-1] for tokens in POCKET.test[:20]]  # whose labels need repair
    agrees_with_prolog(model, [*POCKET.test[:20], *scrambled, [], [("zorble", "UNSEEN")] * 3])


def test_words_stay_text_in_prolog(agrees_with_prolog):
    model = Aleph().fit(awkward.DATA)
    assert model.predict(awkward.DATA) == awkward.DATA
    assert "word(W, 0, 'o\\'clock')" in model.to_prolog()
    agrees_with_prolog(model, awkward.DATA)


def test_prolog_reads_labels_without_types_or_prefixes(agrees_with_prolog):
    data = [sentence("a/A/B b/B/I c/C/O"), sentence("d/D/NOUN e/E/S f/F/I-X")] * 3
    tokens = [(tag.lower(), tag) for tag in "ABCDEF"]
    agrees_with_prolog(Aleph().fit(data), list(itertools.product(tokens, repeat=3)))


@pytest.mark.full
def test_prolog_gives_our_tags_on_conll(agrees_with_prolog, conll):
    agrees_with_prolog(fit_cached(Aleph(), conll.train), conll.test[:300])
