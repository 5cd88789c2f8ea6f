import pytest
from hypothesis import given
from hypothesis import strategies as st

from headway import HeadwayError, tokenise
from headway.errors import LimitError
from headway.full_stops import several_sentences
from headway.words import canonical, words_and_tags


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Last week IBM bought Lotus.", "Last week IBM bought Lotus ."),
        ("It didn’t (yet).", "It did n't -LRB- yet -RRB- ."),
        ("She said “no” twice.", "She said `` no '' twice ."),
        ('She said "no."', "She said `` no . ''"),
        ("She said “no.”", "She said `` no . ''"),
        ("She said 'no' twice.", "She said ` no ' twice ."),
        ("She said ‘no’ twice.", "She said ` no ' twice ."),
        ("The boys' dog isn't Ann's.", "The boys ' dog is n't Ann 's ."),
        ("AT&T rose 1/2 to $41.50, or £3.", "AT&T rose 1/2 to $ 41.50 , or £ 3 ."),
        ("Mr. Li paid 1,000—in cash…", "Mr. Li paid 1,000 -- in cash ..."),
        ("Zoë\u00a0flew to 東京.\n", "Zoë flew to 東京 ."),
        ("Prices rose – sharply.", "Prices rose -- sharply ."),
        ("The 1990–95 Oslo–Rome line–mostly.", "The 1990-95 Oslo-Rome line -- mostly ."),
        ("She left the U.S.", "She left the U.S. ."),
        ('"She left the U.S."', "`` She left the U.S. . ''"),
        ("She left Acme Inc.", "She left Acme Inc ."),
        (
            "The '80s, the ’90s and the boys' '86 car.",
            "The '80s , the '90s and the boys ' '86 car .",
        ),
        ("She said '10 times' and got 'em.", "She said ` 10 times ' and got 'em ."),
        ("«It fell to −2» for US$5.", "`` It fell to -2 '' for US$ 5 ."),
        ("It´s a re\u00adport.", "It 's a report ."),
        (
            "He went home. She didn't. Dr. J. Li left.",
            "He went home . She did n't . Dr. J. Li left .",
        ),
        ("he went home. she stayed", "he went home . she stayed"),
        ('He said "Go." Acme Corp. did.', "He said `` Go . '' Acme Corp. did ."),
        ("?!", "? !"),
        (" ", ""),
    ],
)
def test_tokenise(text, tokens):
    assert tokenise(text) == tokens.split()


@given(st.text("ab1 .,'\"’“”()&$\\/\t\u00a0"))
def test_tokens_fit_in_a_tree_and_keep_every_letter(text):
    tokens = tokenise(text)
    assert all(token.split() == [token] and not {"(", ")"} & set(token) for token in tokens)
    assert [c for c in "".join(tokens) if c in "ab1&"] == [c for c in text if c in "ab1&"]


@pytest.mark.parametrize(
    ("word", "spelling"),
    [
        ("(", "-LRB-"),
        (r"1\/2", "1/2"),
        ("’s", "'s"),
        ("–", "--"),
        ("e\u0301", "é"),
        ("a)", "a-RRB-"),
    ],
)
def test_canonical(word, spelling):
    assert canonical(word) == canonical(spelling) == spelling


def test_every_form_of_sentence():
    assert words_and_tags("Go.") == (["Go", "."], [None, None])
    assert words_and_tags(iter([("Go", "VB"), "."])) == (["Go", "."], ["VB", None])


@pytest.mark.parametrize("sentence", ["", [], None, ["New York"], [""], [("a", "B", "C")], [3]])
def test_what_is_no_sentence(sentence):
    with pytest.raises(HeadwayError):
        words_and_tags(sentence)


def test_the_limit():
    assert len(words_and_tags("a " * 500)[0]) == 500
    for sentence in ("a " * 501, "a, " * 251, ["a"] * 501):
        with pytest.raises(LimitError, match="limit is 500"):
            words_and_tags(sentence)


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("He went home. She stayed.", "She"),
        ("Why? Nobody knows.", "Nobody"),
        ('He said "Go." They went.', "They"),
        ('"Why?" Ann asked.', None),
        ("Mr. Li left the U.S. Army on Jan. 3.", None),
        ("1. Buy milk.", None),
    ],
)
def test_a_second_sentence_is_pointed_out(text, start):
    notices = several_sentences(tokenise(text))
    assert [f"“{start}”" in message for message in notices] == [True] * bool(start)


def test_a_no_break_space_may_stand_in_a_token():
    assert words_and_tags(["3\u00a01/4"]) == (["3\u00a01/4"], [None])
