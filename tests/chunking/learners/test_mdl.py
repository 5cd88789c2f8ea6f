import math
import shutil
import subprocess
from collections import Counter
from itertools import pairwise

import pytest
from chunking.toy import TOY, sentence

from headway import corpus, load
from headway.chunking import MDL, NestedNP
from headway.chunking.learners.mdl.code import Code, Daughters
from headway.chunking.learners.mdl.search import shorten
from headway.chunking.learners.mdl.terms import Variable, generalise, show, substitute, unify, word

POCKET = corpus.pocket_chunks()
X, Y = Variable("X"), Variable("Y")
NN, NNS, JJ = word("NN"), word("NNS"), word("JJ")


@pytest.fixture(scope="module")
def model():
    return MDL().fit(POCKET.train)


@pytest.fixture
def prolog(tmp_path):
    """What SWI-Prolog prints for a goal. A warning about the program fails the test."""
    if not shutil.which("swipl"):
        pytest.skip("SWI-Prolog is not installed")

    def ask(program, goal):
        (tmp_path / "grammar.pl").write_text(f"{program}\nmain :- {goal}.\n", encoding="utf-8")
        command = ["swipl", "-q", "-f", "none", "-g", "main", "-t", "halt", "grammar.pl"]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout.split()

    return ask


def atoms(tags):
    return f"[{', '.join(map(show, tags))}]"


def code_for(bodies, rule_bits):
    """A goal whose escape takes 10 bits for any body."""
    daughters = Daughters(Counter(d for body, n in bodies.items() for d in body * n))
    return Code(Counter(bodies), daughters, lambda body: 10.0, lambda rule: rule_bits)


def test_unification():
    bindings = unify(("f", X, ("g", X)), ("f", "a", ("g", Y)))
    assert substitute(("h", X, Y), bindings) == ("h", "a", "a")
    assert unify(("f", X, X), ("f", "a", "b")) is None
    assert unify(("f", None, None), ("f", "a", "b")) == {}
    assert unify(("f", "a"), ("g", "a")) is None


def test_generalising_keeps_what_is_shared():
    assert generalise(NN, NNS) == ("word", "N", None)
    assert generalise(NN, JJ) == ("word", None, None)


def test_a_rule_is_taken_only_if_it_pays_for_itself():
    # All four escape: 40 bits. With a rule for NN, three take log(5/3), and one log(5/2) + 10.
    saved = 40 - (3 * math.log2(5 / 3) + math.log2(5 / 2) + 10)
    bodies = {(NN,): 3, (JJ,): 1}
    assert code_for(bodies, 26).change((NN,), []) == pytest.approx((26, -saved))
    assert code_for(bodies, 27).change((NN,), []) is None


def test_one_rule_with_a_variable_replaces_two():
    code = code_for({(NN,): 8, (NNS,): 8}, 20)
    moves = [(step.move, step.rule) for step in shorten(code, 3)]
    general = (("word", "N", None),)
    assert moves == [("propose", (NN,)), ("propose", (NNS,)), ("generalise", general)]
    assert code.rules == [general]
    assert code.bits((NN,)) == pytest.approx(math.log2(17 / 16) + 1)


def test_a_rule_that_no_longer_pays_is_dropped():
    code = code_for({(NN,): 9, (NNS,): 4, (word("NNP"),): 4}, 20)
    assert code.change((NN,), []) and code.change((("word", "N", None),), [])
    assert len(code.rules) == 2
    assert code.change(None, [(NN,)])
    assert code.rules == [(("word", "N", None),)]


def test_every_step_shortens_the_description(model):
    totals = [row["grammar_bits"] + row["data_bits"] for row in model.history]
    assert all(a > b for a, b in pairwise(totals))
    assert {row["move"] for row in model.history} >= {"start", "propose", "generalise"}
    assert model.history[-1]["rules"] == sum(
        line.split("%")[-1].strip().replace(",", "").isdigit() for line in model.dcg().splitlines()
    )


@pytest.mark.parametrize("prior", ["compression", "uniform"])
def test_the_parser_spends_the_bits_that_the_search_counted(prior):
    data = [TOY[0], TOY[1]] * 30 + [TOY[3]]
    model = MDL(prior=prior).fit(data)
    assert model.predict(data) == data
    bits = sum(model.explain(tokens, 0).bits for tokens in data)
    assert bits == pytest.approx(model.history[-1]["data_bits"])


def test_the_uniform_prior_learns_by_heart(model):
    ours, uniform = model.history[-1], MDL(prior="uniform").fit(POCKET.train).history[-1]
    assert uniform["grammar_bits"] == 0 < ours["grammar_bits"]
    assert uniform["rules"] > 2 * ours["rules"]
    assert uniform["data_bits"] < ours["data_bits"]


def test_raw_text_gets_the_phrases_that_compress_it():
    texts = ["d n v", "v d n", "p d n p", "v v d n p", "d n d n", "p v"] * 10
    unbracketed = [sentence(" ".join(f"{t}/{t}/O" for t in text.split())) for text in texts]
    model = MDL(text="raw").fit(unbracketed[:12])
    assert model.history[0]["rule"] == "[d n]"
    assert model.predict(unbracketed[:1])[0].chunk_tags == ["B-X", "I-X", "O"]


def test_raw_text_takes_only_a_label_from_the_brackets():
    moved = [[(word, tag, "B-NP") for word, tag, _ in tokens] for tokens in POCKET.train]
    assert MDL(text="raw").fit(moved).dcg() == MDL(text="raw").fit(POCKET.train).dcg()


def test_prolog_unifies_as_we_do(model, prolog):
    used = [use for use in model.explain(TOY[0], 1).clauses if use.goal.startswith("xp")]
    assert [use.goal for use in used] == ["xp('NP', 'NN')"] and used[0].clause
    goal = "forall(phrase(xp(Label, Last), {}), format('~w/~w ', [Label, Last]))"
    program = model.dcg(escapes=False)
    assert prolog(program, goal.format(atoms(["DT", "NN"]))) == ["NP/NN"]
    assert prolog(program, goal.format(atoms(["NN", "DT"]))) == []


def test_prolog_derives_each_chunk_and_sentence_that_we_do(model, prolog):
    goals = []
    for guess in model.predict(POCKET.test[:15]):
        goals.append(f"phrase(s, {atoms(guess.tags)})")
        for label, start, end in guess.spans():
            tags = guess.tags[start:end]
            goals.append(f"phrase({show(('xp', label, tags[-1]))}, {atoms(tags)})")
    assert prolog(model.dcg(), f"{', '.join(goals)}, write(yes)") == ["yes"]


def test_prolog_runs_a_left_recursive_grammar(prolog):
    [grammar] = NestedNP(MDL()).fit(corpus.pocket().train).trained
    goal = f"phrase(xp('NP', Last), {atoms(['DT', 'NN', 'IN', 'DT', 'NN', 'IN', 'NNP'])})"
    assert prolog(grammar.dcg(escapes=False), f"{goal}, write(Last)") == ["NNP"]


@pytest.mark.parametrize("copies", [1, 30])
def test_any_text_is_quoted_safely(prolog, copies):
    tags = ["o'clock", "\\", "猫", "a\nb", "'.:-halt.%"]
    data = [[("w", tag, f"B-{tag}") for tag in tags]] * copies
    each = "phrase(xp(T, T), [T]), atom_length(T, N), print(N), nl"
    lengths = f"forall(member(T, {atoms(tags)}), ({each}))"
    assert prolog(MDL().fit(data).dcg(), lengths) == [str(len(tag)) for tag in tags]


@pytest.mark.parametrize("settings", [{"text": "raw"}, {"rounds": 0}])
def test_a_grammar_with_no_rules_still_parses(settings, tmp_path):
    MDL(**settings).fit([[("hello", "UH", "O")]]).save(tmp_path / "model")
    model = load(tmp_path / "model")
    assert model.history[-1]["rules"] == 0
    assert model.predict(TOY[:1])[0].chunk_tags == ["O"] * 7


def test_pieces_do_not_pass_for_a_description_of_the_sentence(model):
    words = [("the", "DT"), ("dog", "NN")]
    assert model.explain(words * 50, 0).bits > 0
    proof = model.explain(words * 51, 0)
    assert math.isnan(proof.bits) and "in pieces" in str(proof)
