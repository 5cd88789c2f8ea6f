"""The why-not widget, the lexicalised chart and the head rules, clicked through in JupyterLab."""

from playwright.sync_api import expect


def test_why_not(notebook):
    widget = notebook.widget("widgets.why_not(model1(), 'I saw the man with the telescope.')")
    words, typed = widget.locator(".hw-why-words button"), widget.get_by_label("Your brackets")
    verdict = widget.locator(".hw-why-verdict")
    expect(verdict).to_be_hidden()
    words.nth(0).click()
    for key in ["ArrowRight", "Enter"]:
        notebook.page.keyboard.press(key)
    expect(typed).to_have_value("[I saw] the man with the telescope .")
    expect(verdict).to_contain_text("The model is to blame")
    widget.locator("button.hw-why-event").first.click()
    expect(widget.locator(".hw-chosen")).to_have_count(1)
    expect(widget.locator(".est-level").first).to_be_visible()
    typed.fill("[<b> man]")
    expect(widget.get_by_role("alert")).to_contain_text("“<b>” is neither")
    widget.get_by_role("button", name="Edit the parser’s tree").click()
    expect(verdict).to_contain_text("The parser agrees with you")
    widget.get_by_role("button", name="Clear").click()
    expect(typed).to_have_value("")


def test_why_not_blames_the_search_and_can_keep_events_shut(notebook):
    widget = notebook.widget(
        "text = 'He says he has no money.'\n"
        "widgets.why_not(model1().using(beam=10), text, model1().parse_one(text), levels=False)"
    )
    expect(widget.locator(".hw-why-loss")).to_contain_text("the beam there allows 10")
    widget.locator("button.hw-why-event").first.click()
    expect(widget.locator(".hw-chosen")).to_have_count(1)
    expect(widget.locator(".est-panel")).to_have_count(0)


def test_an_advisers_factor_opens_into_its_weights_and_counts_in_the_chart(notebook):
    widget = notebook.widget(
        "from headway.best import BestParser\n"
        "best = fit_cached(BestParser(), corpus.pocket().train)\n"
        "widgets.why_not(best, 'I saw the <b> with a telescope.', '[I saw]')"
    )
    expect(widget.locator(".hw-why-verdict")).to_contain_text("Heads: ")
    factor = widget.locator("button.hw-why-event", has_text="The phrase adviser").first
    factor.click()
    expect(widget.locator(".hw-advice")).to_contain_text("Total")
    more = widget.locator(".hw-advice button")
    hidden = int(more.inner_text().removesuffix(" more"))
    more.click()
    expect(widget.locator(".hw-advice tbody tr")).to_have_count(8 + hidden + 1)
    expect(widget.locator(".hw-chosen")).to_have_count(1)
    widget.locator("button.hw-why-event").first.click()
    expect(widget.locator(".est-level").first).to_be_visible()
    expect(widget.locator(".hw-advice")).to_have_count(0)

    chart = notebook.widget("widgets.chart(best, 'He has money.')")
    chart.locator(".hw-cell").last.click()
    chart.locator(".hw-finished").first.click()
    expect(chart.locator(".hw-item-sum").last).to_contain_text("the advisers")


def test_the_beam_loses_a_tree_and_a_pruned_item_opens_into_its_events(notebook):
    chart = notebook.widget("widgets.chart(model1(), 'He says he has no money.')")
    outcome = chart.locator(".hw-beam-outcome")
    expect(outcome).to_contain_text("The best tree survives")
    chart.get_by_label("Beam").fill("1")
    expect(outcome).to_contain_text("The best tree is lost")
    expect(chart.locator(".hw-beam-widths :is(.hw-good, .hw-bad)")).to_contain_text(["✗", "✓"])
    chart.get_by_role("button", name="Open that cell").click()
    expect(chart.locator(".hw-mask-note")).to_contain_text("The mask lets in")
    expect(chart.locator(".hw-lost")).to_have_attribute("aria-pressed", "true")
    expect(chart.locator(".hw-lost")).to_be_in_viewport(ratio=0.9)
    expect(chart.locator(".hw-standing")).to_contain_text("✗ Pruned")
    expect(chart.locator(".hw-face-pruned")).to_have_count(1)
    chart.locator(".hw-finished").first.click()
    expect(chart.locator(".hw-standing")).to_contain_text("✓ Kept")
    expect(chart.locator(".hw-face-pruned")).to_have_count(0)
    chart.locator(".hw-lost").click()
    expect(chart.locator(".hw-standing")).to_contain_text("✗ Pruned")
    chart.locator(".est-event").first.click()
    expect(chart.locator(".est-level").first).to_be_visible()
    chart.get_by_label("Mask").uncheck()
    expect(chart.locator(".hw-mask-note")).to_have_count(0)
    chart.get_by_label("Beam").fill("0")
    expect(outcome).to_contain_text("No tree survives")
    chart.get_by_role("button", name="Open that cell").click()
    expect(chart.locator(".hw-lost")).to_be_in_viewport(ratio=0.9)


def test_the_editor_of_head_rules_turns_to_the_chosen_phrases_row(notebook):
    heads = notebook.widget("widgets.heads('(VP (VBD sold) (ADJP (RB very) (JJ cheap)))')")
    editor = heads.get_by_label("Head rules")
    heads.get_by_role("button", name="Edit the head rules").click()
    expect(editor).not_to_have_js_property("scrollTop", 0)
    heads.get_by_role("button", name="ADJP(cheap)").click()  # the table's first row
    expect(editor).to_have_js_property("scrollTop", 0)
