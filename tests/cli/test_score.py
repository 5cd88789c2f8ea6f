import json

import pytest


def figures(run, *arguments, stdin=""):
    return json.loads("\n".join(run("score", *arguments, "--json", stdin=stdin).lines))


@pytest.mark.parametrize(
    "arguments",
    [
        ("trees", "trees-clean.mrg", "trees-indented.mrg"),
        ("chunks", "chunks-clean.txt", "chunks-as-found.txt"),
    ],
)
def test_files_as_found_score_as_the_clean_ones(run, arguments):
    assert figures(run, *arguments)["f"] == 100
    assert ["Precision" in line for line in run("score", *arguments).lines].count(True) == 1


@pytest.mark.parametrize(
    ("arguments", "f"),
    [
        ("chunks suffix-tags-gold.txt suffix-tags-guess.txt", 0),
        ("chunks bmes-tags-gold.txt bmes-tags-guess.txt", 0),
        ("chunks bmes-tags-gold.txt suffix-tags-gold.txt", 100),
        ("chunks conlleval-gold-and-guess.txt", 200 / 3),
        ("chunks two-columns.txt two-columns.txt", 100),
        ("chunks conll2003-style.txt conll2003-style.txt --columns word,pos,_,chunk", 100),
        ("trees id-node.psd id-node-guess.mrg", 100),
        ("trees s1-root-gold.mrg s1-root-guess.mrg", 100),
        ("trees blank-failed-parse-gold.mrg blank-failed-parse-guess.mrg", 200 / 3),
        ("trees blank-failed-parse-gold.mrg blank-failed-parse-guess.mrg --task nested", 200 / 3),
    ],
)
def test_other_programs_files(run, arguments, f):
    assert figures(run, *arguments.split())["f"] == pytest.approx(f)


@pytest.mark.parametrize(
    ("file", "columns"),
    [("conll2003-style.txt", "word,pos,chunk"), ("tab-file-space-in-word.tsv", "word,pos,chunk")],
)
def test_a_chunkers_output_is_read_back(run, file, columns):
    assert run("train", "baseline", file, "-o", "m", "--columns", columns).status == 0
    output = run("chunk", "m", file).out
    assert figures(run, "chunks", file, "-", "--columns", columns, stdin=output)["f"] == 100


def test_columns_in_another_order_are_chunked_and_scored(run, folder):
    (folder / "odd").write_text("1 B-NP PRP It\n2 B-VP VBD fell\n")
    named = ["--columns", "_,chunk,pos,word"]
    assert "column 1 numbers the words" in run("train", "baseline", "odd", "-o", "m").mistake
    run("train", "baseline", "odd", "-o", "m", *named)
    assert "--columns" in run("chunk", "m", "odd").mistake
    output = run("chunk", "m", "odd", *named).out
    assert output == "1 B-NP PRP It B-NP\n2 B-VP VBD fell B-VP\n\n"
    assert figures(run, "chunks", "odd", "-", *named, stdin=output)["f"] == 100
    assert (
        figures(run, "chunks", "-", "--columns", "_,chunk,pos,word,guess", stdin=output)["f"] == 100
    )


@pytest.mark.parametrize("task", [[], ["--task", "nested"]])
def test_a_parser_may_have_its_own_tokens(run, folder, task):
    (folder / "gold").write_text("( (S (`` ``) (NP (JJ High-tech) (NNS firms)) (VP (VBD won))) )")
    guess = '(TOP (S (_ ") (NP (NML (_ High) (_ -) (_ tech)) (_ firms)) (VP (_ won))))'
    score = figures(run, "trees", "gold", "-", *task, stdin=guess)
    assert (score["f"], score["retokenised"]) == (100, 1)


def test_a_missing_blank_line_is_named(run, folder):
    (folder / "gold").write_text("Go VB B-VP\n\nStop VB B-VP\n")
    said = run("score", "chunks", "gold", "-", stdin="Go VB B-VP\nStop VB B-VP\n")
    assert "standard input lacks a blank line" in said.mistake


def test_a_failed_parse_has_no_brackets_and_is_counted(run, folder):
    (folder / "gold").write_text("(S (NP (PRP It)) (VP (VBD fell)))\n" * 2)
    score = figures(run, "trees", "gold", "-", stdin="(())\n(S (PRP It) (VP (VBD fell)))")
    assert [score[name] for name in ("precision", "recall", "f", "failed")] == pytest.approx(
        [100, 100 / 3, 50, 1]
    )


def test_a_chunkers_output_is_scored_by_its_last_column(run, folder):
    (folder / "gold").write_text("It PRP B-NP\nfell VBD B-VP\nfast RB B-ADVP\n")
    guess = "It PRP B-NP S-NP\nfell VBD B-VP B-VP\nfast RB B-ADVP E-VP\n"
    score = figures(run, "chunks", "gold", "-", stdin=guess)
    assert [score["precision"], score["recall"], score["f"]] == pytest.approx([50, 100 / 3, 40])


@pytest.mark.parametrize(
    ("kind", "gold"), [("trees", "trees-clean.mrg"), ("chunks", "chunks-clean.txt")]
)
def test_the_first_sentence_that_differs_is_named(run, folder, kind, gold):
    text = (folder / gold).read_text(encoding="utf-8")
    other_words = text.replace("aunt", "uncle").replace("paid", "sent")
    assert "sentence 2" in run("score", kind, gold, "-", stdin=other_words).mistake
    assert "no partner" in run("score", kind, gold, "-", stdin=text * 2).mistake


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("trees trees-clean.mrg trees-unbalanced.mrg", "trees-unbalanced.mrg, line 2"),
        ("trees trees-clean.mrg absent", "cannot read absent"),
        ("chunks chunks-clean.txt", "last two columns"),
        ("chunks conll2003-style.txt", "different kinds of chunk"),
        ("chunks conll2003-style.txt conll2003-style.txt", "columns 3 and 4"),
        ("trees - -", "only one"),
        ("tags a b", "'tags'"),
        ("trees trees-clean.mrg", "GUESS"),
    ],
)
def test_mistakes_are_named(run, arguments, message):
    assert message in run("score", *arguments.split()).mistake
