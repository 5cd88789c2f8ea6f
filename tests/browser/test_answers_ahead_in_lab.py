"""Answers that are fetched before the click: they need no kernel, and never outlive their data."""

from playwright.sync_api import expect

# The kernel refuses every click on a word, so whatever shows for one was fetched ahead.
DEAF = """
from headway.chunking import FST
model = FST(alphas=(4, 99)).fit(corpus.pocket_chunks().train[:60])
shown = widgets.state_merging(model, "The dog barked", 0, tagger())
shown.on_word = lambda position: 1 / 0
shown
"""
PICK = """async (word) => {
    const root = word.closest(".hw"), pause = () => new Promise((done) => setTimeout(done, 20));
    for (let tries = 0; tries < 3000; tries++) {
        word.click();
        if (!root.ariaBusy) return;
        while (root.ariaBusy) await pause();
        await pause();
    }
    throw new Error("no answer was fetched ahead");
}"""


def test_a_prepared_answer_needs_no_kernel_and_is_never_stale(notebook):
    merging = notebook.widget(DEAF)
    words = merging.locator(".hw-chunked-word")
    picked = merging.locator('.hw-merging-hop[aria-pressed="true"]')
    words.nth(2).evaluate(PICK)
    expect(picked).to_contain_text("barked")

    merging.locator(".hw-merging-card").last.click()  # which changes the answers, but not the data
    expect(merging).to_contain_text("The best path for α = 99")
    words.nth(1).evaluate(PICK)
    expect(picked).to_contain_text("dog")
    assert "The best path for α = 99" in merging.inner_text()

    merging.get_by_label("Sentence", exact=True).fill("A cat slept")
    merging.get_by_label("Sentence", exact=True).press("Enter")
    expect(words.nth(2)).to_contain_text("slept")
    words.nth(2).evaluate(PICK)
    assert "slept" in picked.inner_text()
