import os
import sys
from collections.abc import Iterable

import pytest

from headway import HeadwayError, corpus, load
from headway.chunking import Baseline
from headway.cli import main
from headway.cli.settings import read_settings
from headway.cli.systems import PARSERS, SYSTEMS


@pytest.mark.parametrize("name", SYSTEMS)
def test_each_system_trains_on_a_file_and_runs(run, name, request):
    if name == "encoder-chunker":
        request.getfixturevalue("encoder")
    is_parser = name in PARSERS
    data = "trees-clean.mrg" if is_parser else "chunks-clean.txt"
    assert run("train", name, data, "-o", "m", "--jobs", 2).lines == []
    assert type(load("m")).__name__.lower() == name.replace("-", "")
    if is_parser:
        assert "(NNP Lotus)" in run("parse", "m", stdin="Last week IBM bought Lotus.").lines[0]
    else:
        assert run("chunk", "m", stdin="The DT\nteacher NN").lines[0] == "The DT B-NP"


def test_the_training_sentences_are_saved_only_on_request(run):
    run("train", "model1", "trees-clean.mrg", "-o", "bare")
    run("train", "model1", "trees-clean.mrg", "-o", "whole", "--examples")
    [tree, *_] = corpus.read_trees("trees-clean.mrg")
    level = load("bare").events(tree)[0].estimate.levels[0]
    assert next(load("whole").examples(level)).words[0] == tree.leaves()[0]
    with pytest.raises(HeadwayError, match="--examples"):
        load("bare").examples(level)


def test_with_no_file_it_learns_from_the_courses_training_part(run, folder):
    assert run("train", "baseline", "-o", "m").status == 0
    Baseline().fit(corpus.pocket_chunks().train).save("expected")
    assert (folder / "m").read_bytes() == (folder / "expected").read_bytes()
    assert f"on {len(corpus.pocket().train)} sentences" in run("train", "pcfg", "-o", "m").err


@pytest.mark.parametrize(
    "system", ["pcfg", "baseline", "baseline --task np", "baseline --task nested"]
)
def test_a_model_of_the_stand_in_says_so_when_it_is_used(run, monkeypatch, system):
    bank, chunks = corpus.pocket(), corpus.pocket_chunks()
    bank.problem = chunks.problem = "no network"
    monkeypatch.setattr(corpus, "treebank", lambda: bank)
    monkeypatch.setattr(corpus, "conll2000", lambda: chunks)
    run("train", *system.split(), "-o", "m")
    command = "parse" if system.endswith(("pcfg", "nested")) else "chunk"
    assert "The real corpus was not at hand" in run(command, "m", stdin="It PRP").err


@pytest.mark.parametrize(
    ("name", "clean", "found"),
    [
        ("pcfg", "trees-clean.mrg", "trees-indented.mrg"),
        ("baseline", "chunks-clean.txt", "chunks-as-found.txt"),
    ],
)
def test_files_as_found_give_the_same_model(run, folder, name, clean, found):
    text = (folder / clean).read_text(encoding="utf-8")
    run("train", name, clean, "-o", "clean")
    run("train", name, found, "-o", "found")
    run("train", name, "-", "-o", "piped", "--encoding", "utf-16", stdin=text.encode("utf-16"))
    assert len({(folder / file).read_bytes() for file in ("clean", "found", "piped")}) == 1


def test_several_files_are_read_in_turn(run):
    files = "trees-clean.mrg", "trees-indented.mrg"
    assert "on 6 sentences" in run("train", "pcfg", *files, "-o", "m").err


@pytest.mark.parametrize("name", ["pcfg", "model1"])
def test_unusual_labels_and_words_are_read_right(run, name):
    tree = r"(S (NP=2 (NML (PRP$ my) (HYPH -)) (NN \ )) (VP (VBD fell) (ADVP|PRT (RB 1\/2))))"
    assert run("train", name, "-", "-o", "m", stdin=tree).status == 0
    assert run("parse", "m", "--input", "tokens", stdin=r"my - \ fell 1\/2").lines == [
        r"(TOP (S (NP (NML (PRP$ my) (HYPH -)) (NN \ )) (VP (VBD fell) (ADVP (RB 1\/2)))))"
    ]


def test_the_np_task_keeps_only_noun_phrases(run):
    run("train", "baseline", "chunks-clean.txt", "-o", "m", "--task", "np")
    assert run("chunk", "m", stdin="It PRP\nwas VBD").lines == ["It PRP B-NP", "was VBD O", ""]
    assert "none" in run("train", "baseline", "-", "-o", "m", "--task", "np", stdin="a X O").mistake


def test_levels_are_given_as_json(run):
    levels = 'levels={"head": ["parent tag", "parent"]}'
    run("train", "model1", "trees-clean.mrg", "-o", "m", "--set", levels, "--set", "rare=0")
    assert load("m").levels == {"head": ["parent tag", "parent"]}
    with pytest.raises(HeadwayError, match="levels is written in JSON"):
        read_settings(type(load("m")), ["levels=head: parent"])
    with pytest.raises(HeadwayError, match="weight must be given in Python"):
        read_settings(type(load("m")), ["weight=0.5"])


def test_settings_reach_the_model(run):
    run("train", "pcfg", "trees-clean.mrg", "-o", "m", "--set", "parent=True", "--set=markov=1")
    assert repr(load("m")) == "PCFG(parent=True, markov=1)"


class Dials:
    def __init__(
        self,
        *,
        rate: float = 1,
        top_k: int | None = 1,
        style: str = "",
        sizes: tuple[int, ...] = (),
        names: str | Iterable[str] = (),
    ): ...


@pytest.mark.parametrize(
    ("assignment", "expected"),
    [
        ("rate=1e-05", {"rate": 0.00001}),
        ("rate = 2", {"rate": 2.0}),
        ("top-k=None", {"top_k": None}),
        ("style=none", {"style": "none"}),
        ("style=1=2", {"style": "1=2"}),
        ("sizes=3", {"sizes": (3,)}),
        ("names=all", {"names": "all"}),
        ("names=a, b", {"names": ("a", "b")}),
    ],
)
def test_a_value_takes_the_type_of_its_setting(assignment, expected):
    assert repr(read_settings(Dials, [assignment])) == repr(expected)


@pytest.mark.parametrize("assignment", ["rate=true", "rate=", "top_k=1.5", "rate=1,5"])
def test_a_value_of_another_type_is_refused(assignment):
    with pytest.raises(HeadwayError, match=r"must be a (whole )?number"):
        read_settings(Dials, [assignment])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("model9", "one of pcfg, model1"),
        ("pcfg --set colour=red", "no setting colour: its settings are parent, markov"),
        ("pcfg --set parent", "name=value"),
        ("pcfg --set parent=2", "parent must be true or false, not '2'"),
        ("pcfg --set markov=-1", "markov must be a whole number, at least 0"),
        ("pcfg --set rare=1 --set rare=2", "rare twice"),
        ("pcfg --task np", "--task is for chunkers"),
        ("baseline --task verbs", "'verbs'"),
        ("baseline --jobs 0", "--jobs"),
        ("pcfg absent.mrg", "cannot read absent.mrg"),
        ("pcfg empty", "empty is empty"),
        ("baseline empty", "empty is empty"),
        ("pcfg trees-unbalanced.mrg", "trees-unbalanced.mrg, line 2:"),
        ("pcfg chunks-clean.txt", "line 1: expected a tree"),
        ("baseline short", "short, line 2:"),
        ("baseline latin", "--encoding"),
        ("baseline chunks-clean.txt --encoding klingon", "--encoding klingon"),
        ("pcfg deep", "300"),
        ("pcfg failed", "no trees"),
    ],
)
def test_a_mistake_leaves_the_old_model_and_nothing_else(run, folder, arguments, message):
    files = {
        "m": b"the old model",
        "empty": b"",
        "short": b"The DT B-NP\ncat I-NP\nsat VBD B-VP\n",
        "latin": "café NN B-NP\n".encode("latin-1"),
        "deep": b"(S " * 400 + b"(NN x)" + b")" * 400,
        "failed": b"(())\n",
    }
    for name, content in files.items():
        (folder / name).write_bytes(content)
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert message in run("train", *arguments.split(), "-o", "m").mistake
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize(
    ("output", "message"),
    [
        ("absent/m", "No such file"),
        ("sentences.txt/m", "Not a directory"),
        (".", "a folder"),
        ("pipe", "not an ordinary file"),
        ("./chunks-clean.txt", "the training data"),
        ("m" * 300, "too long"),
    ],
)
def test_the_output_is_checked_before_training(run, monkeypatch, output, message):
    os.mkfifo("pipe")
    monkeypatch.setattr(Baseline, "fit", lambda *_: pytest.fail("training began"))
    assert message in run("train", "baseline", "chunks-clean.txt", "-o", output).mistake


@pytest.mark.parametrize("given", ["data", "data/../data", "~/data", "~/data/part/train.txt", "-"])
def test_the_training_data_is_never_overwritten(run, folder, monkeypatch, given):
    monkeypatch.setenv("HOME", str(folder))
    file = folder / "data/part/train.txt"
    file.parent.mkdir(parents=True)
    file.write_text("It PRP B-NP\n")
    with file.open() as stream:
        monkeypatch.setattr(sys, "stdin", stream)
        assert main(["train", "baseline", given, "-o", str(file)]) == 2
    assert file.read_text() == "It PRP B-NP\n"


def test_a_model_may_be_kept_in_its_training_folder(run, folder):
    (folder / "data").mkdir()
    (folder / "data/train.txt").write_text("It PRP B-NP\n")
    for _ in range(2):
        assert run("train", "baseline", "data", "-o", "data/m.headway").status == 0


def test_training_without_parts_of_speech_must_be_asked_for(run):
    arguments = "train", "igtree", "two-columns.txt", "-o", "m"
    assert "no parts of speech" in run(*arguments).mistake
    assert run(*arguments, "--columns", "word,chunk").status == 0
