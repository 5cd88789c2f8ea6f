"""A head-final treebank with labels of its own. The Turkish trees are ours, and model-labelled."""

import io

import pytest

from headway import corpus, load
from headway.parsing import Model1, Model2, Model3

TRAIN = ["turkish.mrg", "-o", "m", "--set", "rare=0"]
RULES = ["--head-rules", "turkish-heads.txt"]


def sentence_heads():
    return [load("m").prepare(tree).word for tree in corpus.read_trees("turkish.mrg")]


@pytest.mark.parametrize("system", ["model1", "model2", "model3", "best-parser"])
def test_it_trains_with_its_own_head_rules_and_parses_a_new_sentence(run, system):
    rare = 1 if system == "best-parser" else 0  # at 0 there is no tagger, and it needs one
    said = run("train", system, "turkish.mrg", "-o", "m", "--set", f"rare={rare}", *RULES)
    assert (said.status, said.err.count("Trained")) == (0, 1)
    assert f"(rare={rare}) with your head rules on 4 sentences" in said.err
    assert sentence_heads() == ["okudu", "yazdı", "oynadı", "aldı"]
    assert run("parse", "m", stdin="Kedi küçük kitabı aldı").lines == [
        "(TOP (TÜMCE (AÖ (AD Kedi)) (EÖ (AÖ (SIFAT küçük) (AD kitabı)) (EYLEM aldı))))"
    ]


def test_the_span_parser_learns_from_four_trees_by_their_spelling(run):
    run("train", "span-parser", "turkish.mrg", "-o", "m", "--set", "encoder=false", *RULES)
    assert run("parse", "m", stdin="Kedi küçük kitabı aldı").lines == [
        "(TOP (TÜMCE (AÖ (AD Kedi)) (EÖ (AÖ (SIFAT küçük) (AD kitabı)) (EYLEM aldı))))"
    ]
    links = load("m").dependencies(["Kedi", "küçük", "kitabı", "aldı"])
    assert [link.head for link in links] == [3, 2, 3, None]


def test_without_them_the_leftmost_child_is_the_head(run):
    run("train", "model1", *TRAIN)
    assert sentence_heads() == ["Çocuk", "Yaşlı", "Kedi", "Kız"]


def test_a_rule_file_as_windows_saves_it_gives_the_same_model(run, folder):
    run("train", "model1", *TRAIN, *RULES)
    clean, rules = (folder / "m").read_bytes(), folder / "turkish-heads.txt"
    rules.write_text(rules.read_text(encoding="utf-8"), encoding="utf-8-sig", newline="\r\n")
    (folder / "m").unlink()
    run("train", "model1", *TRAIN, *RULES)
    assert (folder / "m").read_bytes() == clean


@pytest.mark.parametrize(
    ("system", "file", "message"),
    [
        ("model1", "turkish.mrg", "turkish.mrg: head rules, line 1"),
        ("model1", "absent.txt", "absent.txt"),
        ("model1", "-", "standard input is empty"),
        ("model1", ".", "is a folder"),
        ("pcfg", "turkish-heads.txt", "is for model1"),
    ],
)
def test_mistakes_are_named(run, system, file, message):
    assert message in run("train", system, *TRAIN, "--head-rules", file).mistake


def test_labels_that_no_rule_names_are_pointed_out(run, folder):
    assert "No head rule names TÜMCE, EÖ, AÖ" in run("train", "model2", *TRAIN).err
    assert "head rule " not in run("train", "model2", *TRAIN, *RULES).err
    (folder / "rules").write_text("TÜMCE right eö\nEÖ right EYLEM,\nAÖ right AD", "utf-8")
    said = run("train", "model2", *TRAIN, "--head-rules", "rules").err
    assert "write EÖ" in said and "write EYLEM" in said
    said = run("train", "model2", "hyphenated-head.mrg", "-o", "m", "--set", "rare=0").err
    assert "(VP) no head rule names any of the children" in said


@pytest.mark.parametrize("model", [Model1, Model2, Model3])
def test_a_hyphen_in_a_tag_makes_no_difference(model):
    text = """(S (NP (PRO-N she)) (VP (ADV now) (V-FIN sees)
                 (NP (N-C dogs) (CONJ-C and) (N-C cats))))
              (S (NP (N-C dogs)) (VP (V-INF bark) (ADV now)))"""
    found = []
    for mark in "-_":
        trees = corpus.read_trees(io.StringIO(text.replace("-", mark)))
        parser = model(rare=0, head_rules=f"S left VP\nVP left V{mark}FIN").fit(trees)
        assert parser.prepare(trees[0]).word == "sees"
        analyses = [parser.analyse(tree.leaves()) for tree in trees]
        assert [analysis.tree for analysis in analyses] == trees
        found.append([analysis.logprob for analysis in analyses])
    assert found[0] == pytest.approx(found[1])


def test_two_sentences_on_a_line_get_a_notice(run, model):
    said = run("parse", model("pcfg"), stdin="He went home. She stayed.")
    assert "home)" in said.out and "second sentence seems to start at “She”" in said.err
