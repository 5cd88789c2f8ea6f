"""How errors, progress bars and unfinished exercises show in a real kernel."""

from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

MISTAKE = """from headway.words import words_and_tags
words_and_tags("")"""

BARS = """import time
from headway.progress import notice, progress
for _ in progress(range(2), "Outer"):
    for _ in progress(range(3), "Inner"):
        time.sleep(0.6)
    notice("A notice")"""

UNFINISHED = """from headway.course import waiting_for
with waiting_for("exercise 1"):
    raise NotImplementedError
with waiting_for("exercise 2"):
    {}["S"]"""


def test_each_leaves_a_line_at_most(monkeypatch):
    monkeypatch.delenv("TQDM_DISABLE", raising=False)
    notebook = new_notebook(cells=list(map(new_code_cell, [MISTAKE, BARS, UNFINISHED])))
    mistake, bars, unfinished = NotebookClient(notebook, allow_errors=True).execute().cells
    lines = ['At line 2: words_and_tags("")', "HeadwayError: the sentence is empty"]
    assert mistake.outputs[0].traceback == lines
    assert [output.data["text/plain"] for output in bars.outputs if "data" in output] == [""] * 3
    assert "".join(output.get("text", "") for output in bars.outputs) == "A notice\n" * 2
    assert "".join(output.text for output in unfinished.outputs).splitlines() == [
        "Waiting for exercise 1.",
        "Waiting for exercise 2 to pass. For now this gives KeyError: 'S'",
    ]
