"""The tree explorer and the comparison, which both read typed brackets."""

import pytest
from browser import examples as ex

from headway import Tree, corpus, scoring, widgets
from headway.trees import plain
from headway.widgets.core.brackets import read_brackets, write_brackets


def marks(tree):
    return [(n["label"], n["start"], n["end"]) for n in tree["nodes"] if "sign" in n]


def test_spans_count_only_spoken_words_and_a_trace_finds_its_phrase():
    tree = widgets.tree(ex.RELATIVE).data["full"]
    nodes = {node["label"]: node for node in tree["nodes"]}
    assert [nodes[label]["span"] for label in ("SBAR", "VP", "*T*-1")] == [[2, 5], [4, 5], [5, 5]]
    assert tree["nodes"][nodes["*T*-1"]["stands_for"]]["label"] == "WHNP-1"
    assert tree["posts"] == sorted(tree["posts"]) and len(tree["posts"]) == 6


def test_the_numbers_on_each_side_of_a_full_stop_do_not_touch():
    posts = widgets.tree("(S (NP she) (VP left) (. .))").data["full"]["posts"]
    assert posts[-1] - posts[-2] >= 18


def test_a_lesson_can_hide_function_tags_and_traces():
    widget = widgets.tree(ex.RELATIVE, annotations=False)
    assert widget.tree == plain(Tree.fromstring(ex.RELATIVE))
    assert "SBJ" not in str(widget.data) + widget.picture()


def test_paging_and_parsing_change_the_tree():
    widget = widgets.tree([ex.LOW, ex.RELATIVE], parser=ex.toy())
    ex.ask(widget, "page", 1)
    assert widget.tree.leaves()[1] == "soup"
    ex.ask(widget, "sentence", ex.AMBIGUOUS)
    assert widget.tree == Tree.fromstring(ex.HIGH)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("", "type a tree in brackets"),
        ("the dog barked", "type a tree in brackets"),
        ("(S (NP a) (VP b", "2 closing brackets are missing"),
        ("(S a\n b))", "line 2 has a closing bracket too many"),
        ("(NP a) (VP b)", "has ended before “(” on line 1"),
        ("(S (dog) b)", "(dog) holds no words"),
        ("(S ((NP a)))", "a label must follow"),
        ("(S (-NONE- *))", "no spoken words"),
        ("(S " * 2000, "more than 300 deep"),
        ("(S" + " a" * 501 + ")", "501 words"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_in_the_brackets_gets_a_line(text, line):
    assert line in widgets.tree(text).data["message"]
    assert line in ex.refusal(widgets.tree(ex.LOW), "brackets", text)


def test_a_tree_of_chunks_gets_a_line_of_explanation():
    chunks = Tree("S", [Tree("NP", [("dogs", "NNS")])])
    assert "has no tag of its own" in widgets.tree(chunks).data["message"]


def test_the_deepest_tree_allowed_is_drawn():
    tree = read_brackets("(S " * 299 + "(NN a" + ")" * 300)
    assert len(widgets.tree(tree).data["full"]["nodes"]) == 301
    assert widgets.compare(tree, tree).data["scores"]["matched"] == 299


def test_brackets_read_back_as_they_were_written():
    for tree in [*corpus.pocket().dev, Tree("S", [Tree("SYM", ["\\"])])]:
        assert read_brackets(write_brackets(tree)) == tree


def test_two_attachments_differ_in_one_bracket_each():
    data = widgets.compare(ex.HIGH, ex.LOW).data
    assert list(map(marks, data["trees"])) == [[("VP", 1, 3)], [("NP", 2, 5)]]
    assert [data["scores"][name] for name in ("matched", "gold", "f")] == [6, 7, "85.7"]


def test_trees_typed_without_tags_count_one_word_phrases():
    data = widgets.compare("(S (NP old men) (VP left) .)", "(S old (NP men) (VP left .))").data
    assert list(map(marks, data["trees"])) == [[("NP", 0, 2)], [("NP", 1, 2)]]
    assert data["scores"]["matched"] == 2


def test_trees_for_different_words_get_a_line():
    assert "word 2" in widgets.compare("(S a b)", "(S a c)").data["message"]


def test_trees_with_different_tokens_each_keep_their_own():
    widget = widgets.compare("(S (NP high-tech firms) won)", "(S (NML high - tech) (VP firms won))")
    assert list(map(marks, widget.data["trees"])) == [[("NP", 0, 2)], [("VP", 3, 5)]]
    assert widget.data["words"][1][3:5] == ["firms", "won"]
    assert "Not counted, as part of one word: NML." in widget.picture()


def test_a_typed_sentence_gives_a_draft_of_its_gold_tree():
    widget = widgets.compare(ex.LOW, ex.toy())
    ex.ask(widget, "sentence", "cats eat fish")
    assert widget.data["is_draft"] and widget.data["scores"]["f"] == "100.0"
    assert read_brackets(widget.data["brackets"][0]) == ex.toy().parse_one("cats eat fish")
    ex.ask(widget, "brackets", "(S (X cats eat) fish)", "")
    assert not widget.data["is_draft"] and marks(widget.data["trees"][0]) == [("X", 0, 2)]
    ex.ask(widget, "page", 0)
    assert widget.data["sentence"]["text"] == ex.AMBIGUOUS


@pytest.mark.parametrize("text", ["<b> & $", 'She said "no" (twice).', "."])
def test_any_sentence_s_draft_matches_its_parse(text):
    widget = widgets.compare(ex.LOW, ex.pcfg())
    ex.ask(widget, "sentence", text)
    assert widget.data["sentence"]["text"] == text
    assert [marks(tree) for tree in widget.data["trees"]] == [[], []]


def test_a_corrected_tag_lasts_while_the_gold_brackets_are_edited():
    widget = widgets.compare(ex.LOW, ex.pcfg())
    ex.ask(widget, "sentence", "Dogs bark")
    ex.ask(widget, "retag", 1, "NN")
    ex.ask(widget, "brackets", "(NP Dogs bark)", "")
    assert widget.data["sentence"]["tokens"][1] == {"word": "bark", "tag": "NN", "fixed": True}


def test_the_marks_on_a_parser_s_trees_add_up_to_its_score():
    golds = corpus.pocket().dev[:15]
    widget = widgets.compare(golds, ex.pcfg())
    score = scoring.trees(golds, ex.pcfg().predict(plain(gold).leaves() for gold in golds))
    assert len(score.sentences) == 15
    for page, counts in enumerate(score.sentences):
        ex.ask(widget, "page", page)
        wrong = [len(marks(tree)) for tree in widget.data["trees"]]
        assert wrong == [counts.gold - counts.matched, counts.guessed - counts.matched]


@pytest.mark.parametrize(
    ("gold", "guess", "f"),
    [
        ("(S (NP Prices) (VP fell))", "(S (NP (NNS Prices)) (VP (VBD fell)))", "100.0"),
        ("(S (NP We) (VP left))", "(S (VP We) (NP left))", "33.3"),
        ("(S (NP We) (VP (Verb left)))", "(S (VP We) (VP (Verb left)))", "66.7"),
        ("(TOP (VB Go))", "(TOP (VB Go))", "100.0"),
        ("( (S (NP-SBJ *pro*) (VP (VB Go))) (ID A,1))", "(S1 (S (VP (VB Go))))", "100.0"),
    ],
)
def test_trees_are_compared_however_typed(gold, guess, f):
    assert widgets.compare(gold, guess).data["scores"]["f"] == f


def test_the_picture_has_every_page_if_they_are_few_sound_and_ours():
    pages = [f"(NP word{n})" for n in range(6)]
    licensed = Tree.fromstring("(NP word1)")
    licensed.corpus = "treebank"
    assert all(f">word{n}<" in widgets.tree(pages[:5]).picture() for n in range(5))
    for more in (pages[1:], [pages[1], "(NP"], [licensed]):
        picture = widgets.tree([pages[0], *more]).picture()
        assert ">word0<" in picture and "word1" not in picture


def test_the_picture_of_a_comparison_gives_the_counts_behind_its_scores():
    picture = widgets.compare("(S (NP a b) (VP c))", "(S (NP a b) c)").picture()
    assert "Precision 100.0 (2 of 2), recall 66.7 (2 of 3), F 80.0" in picture
