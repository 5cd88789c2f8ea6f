"""At 800 px with the file browser open, no word breaks and nothing sticks out of a widget."""

import pytest
from playwright.sync_api import expect

FAULTS = """root => {
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), faults = [];
    while (texts.nextNode())
        for (const word of texts.currentNode.data.matchAll(/[A-Za-z]{2,}/g)) {
            const range = document.createRange();
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            if (new Set([...range.getClientRects()].map(box => box.top)).size > 1)
                faults.push(word[0]);
        }
    return root.scrollWidth > root.clientWidth ? [...faults, "too wide"] : faults;
}"""
CALLS = {
    "chart": "widgets.chart(model1(), 'He says he has no money.')",
    "why not": "widgets.why_not(model1(), 'I saw men with hats.', '[men with hats]')",
    "weights": "widgets.weights(team().trained['MaxEnt'], AMBIGUOUS, 2, tagger())",
    "path": "widgets.path(team().trained['IGTree'], AMBIGUOUS, 2, tagger())",
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_a_widget_fits_beside_the_file_browser(notebook, call):
    notebook.page.evaluate("window.jupyterapp.shell.expandLeft()")
    try:
        expect(notebook.page.locator(".jp-FileBrowser")).to_be_visible()
        widget = notebook.widget(call)
        assert widget.bounding_box()["width"] < 450
        assert widget.evaluate(FAULTS) == []
    finally:
        notebook.page.evaluate("window.jupyterapp.shell.collapseLeft()")
