"""Each widget, clicked through in JupyterLab."""

import re

from playwright.sync_api import expect


def press(widget, name):
    widget.get_by_role("button", name=name).first.click()


def enter(widget, box, text):
    widget.get_by_label(box, exact=True).fill(text)
    widget.get_by_label(box, exact=True).press("Enter")


def words(widget):
    return widget.locator(".hw-tree").first.locator(".hw-word")


def test_trellis(notebook):
    trellis = notebook.widget("widgets.trellis(hmm(), 'cats fish')")
    working = trellis.locator(".hw-working")
    expect(working).to_contain_text("cats/Nfish/V")
    press(trellis, "Step")
    expect(working.locator("tbody tr")).to_have_text(["<s>1×0.8×0.5=0.4✓ best"])
    expect(trellis.locator(".hw-state.hw-unfilled")).to_have_count(3)
    press(trellis, "Play")
    expect(working).to_contain_text("The best tags, with probability 0.112")
    press(trellis, "Correct a tag")
    trellis.get_by_label("Tag of fish").select_option("N")
    expect(working).to_contain_text("probability 0.048")
    enter(trellis, "Sentence", "cats fish swim")
    press(trellis, "swim as V")
    expect(working.locator("tbody tr")).to_contain_text(["=0.0202✓ best", "=0.00672"])
    enter(trellis, "Sentence", "dogs swim")
    expect(trellis.get_by_role("status")).to_contain_text("the word 'dogs'")


def test_tree(notebook):
    tree = notebook.widget("widgets.tree([RELATIVE, HIGH])")
    tree.get_by_role("button", name="SBAR").hover()
    expect(tree.get_by_role("tooltip")).to_contain_text("subordinate clause")
    press(tree, "SBAR")
    expect(tree.locator(".hw-constituent")).to_contain_text("“that she made”, from 2 to 5")
    expect(tree.locator(".hw-trace")).to_have_count(1)
    tree.get_by_label("Function tags and traces").uncheck()
    expect(words(tree)).to_have_text(["the", "soup", "that", "she", "made"])
    press(tree, "Next tree")
    expect(tree.get_by_label("Brackets")).to_have_value(re.compile("forks"))
    tree.get_by_label("Brackets").fill("(S (NP we) (VP won)")
    expect(tree.get_by_role("status")).to_have_text("1 closing bracket is missing.")
    tree.get_by_label("Brackets").press_sequentially(")")
    expect(words(tree)).to_have_text(["we", "won"])
    expect(tree.get_by_role("status")).to_be_empty()


def test_grammar_editor(notebook):
    editor = notebook.widget("widgets.grammar_editor(GRAMMAR, AMBIGUOUS)")
    expect(editor.locator(".hw-tree-count")).to_contain_text("2 trees")
    press(editor, "Tree 2")
    expect(editor.locator(".hw-product")).to_contain_text("= 0.00138")
    press(editor, "Sample sentences")
    sample = editor.locator(".hw-samples button").first
    sample.click()
    expect(words(editor)).to_have_text(sample.locator("span").first.inner_text().split())
    editor.get_by_label("Grammar", exact=True).fill("S -> S S [0.6] | 'a' [0.4]")
    expect(editor.locator(".hw-health")).to_contain_text("never ends with probability 0.333")
    editor.get_by_label("Grammar", exact=True).fill("S -> 'a' [0.5]\nS 'b'")
    expect(editor.get_by_role("status")).to_contain_text("Line 2")
    enter(editor, "Sentence", "a a")
    expect(words(editor)).to_have_text(["a", "a"])
    expect(editor.get_by_label("Grammar", exact=True)).to_have_value(re.compile("S 'b'"))
    editor.get_by_label("Grammar", exact=True).fill("S -> 'a' [0.5]")
    expect(editor.locator(".hw-health")).to_contain_text("sum to 0.5")


def test_chart(notebook):
    chart = notebook.widget("widgets.chart(toy(), AMBIGUOUS)")
    press(chart, "1 to 5")
    expect(chart.locator(".hw-building tr")).to_contain_text(["= 0.0086✓ kept", "= 0.0043lost"])
    expect(chart.locator(".hw-face[data-role=child]")).to_have_text(["VP", "PP"])
    expect(chart.locator(".hw-cell-view .hw-word")).to_have_text(["eat", "fish", "with", "forks"])
    chart.locator(".hw-child").last.click()
    expect(chart.locator(".hw-cell-heading")).to_contain_text("From 3 to 5")
    chart.get_by_label("Shade by posterior").check()
    expect(chart.locator(".hw-triangle")).to_contain_text("33%")
    press(chart, "Step")
    expect(chart.locator(".hw-items button")).to_have_text(["N0.4", "NP0.32"])
    expect(chart.locator(".hw-cell[data-stock=unfilled]")).to_have_count(14)
    enter(chart, "Sentence", "cats eat fish")
    expect(chart.locator(".hw-cell")).to_have_count(6)
    expect(chart.locator(".hw-triangle")).to_contain_text("100%")
    press(chart, "Step")
    press(chart, "Play")
    expect(chart.locator(".hw-cell-heading")).to_contain_text("From 0 to 3")


def test_chart_practice(notebook):
    chart = notebook.widget("widgets.chart(toy(), 'cats fish', practice=True)")
    expect(chart.get_by_text("The best tree")).to_be_hidden()
    enter(chart, "Labels in this cell", "N V")
    feedback = chart.locator(".hw-feedback")
    expect(feedback.locator("p")).to_contain_text(["Right: N", "builds V", "1 label missing"])
    enter(chart, "Labels in this cell", "N NP")
    expect(chart.locator(".hw-cell-heading")).to_contain_text("From 1 to 2")
    press(chart, "Show me")
    expect(chart.locator(".hw-items button")).to_have_count(3)
    press(chart, "0 to 2")
    enter(chart, "Labels in this cell", "")
    expect(chart.locator(".hw-cell-heading")).to_contain_text("The chart is full")


def test_lexicalised_chart(notebook):
    chart = notebook.widget("widgets.chart(model1().analyse('Prices rose.'))")
    enter(chart, "Sentence", "The company sold the stores.")
    expect(words(chart)).to_have_text(["The", "company", "sold", "the", "stores", "."])
    expect(chart.locator(".hw-chart-word")).to_have_count(5)
    chart.locator(".hw-whole-tree").get_by_role("button", name="VP").click()
    expect(chart.locator(".hw-items [aria-pressed=true]")).to_contain_text("VP(sold,VBD)")
    before = chart.locator(".hw-chart-title").inner_text()
    chart.get_by_label("Beam").fill("1")
    expect(chart.locator(".hw-chart-title")).not_to_have_text(before, use_inner_text=True)
    expect(chart.locator(".hw-cell-heading")).to_contain_text("From 2 to 5")
    enter(chart, "Sentence", "?")
    expect(chart.get_by_role("status")).to_contain_text("only punctuation")
    expect(words(chart)).to_have_text(["?"])


def test_compare(notebook):
    compare = notebook.widget("widgets.compare(HIGH, LOW)")
    expect(compare.locator(".hw-scores b")).to_have_text(["85.7%"] * 3)
    expect(compare.locator(".hw-fate-missing button")).to_have_text(["VP “eat fish”"])
    expect(compare.locator(".hw-fate-extra button")).to_have_text(["NP “fish with forks”"])
    press(compare, "PP “with forks”")
    expect(compare.locator(".hw-chosen")).to_have_text(["PP", "PP"])
    press(compare, "Edit the brackets")
    compare.get_by_label("Guess brackets").fill("(S cats eat fish (PP with forks))")
    expect(compare.locator(".hw-scores b")).to_have_text(["100.0%", "28.6%", "44.4%"])
    compare.get_by_label("Guess brackets").fill("(S cat s eat fish (X with forks))")
    expect(compare.locator(".hw-fate-extra button")).to_have_text(["X “with forks”"])
    expect(compare).to_contain_text("different tokens")


def test_compare_drafts_a_typed_sentence(notebook):
    compare = notebook.widget("widgets.compare(LOW, toy())")
    compare.get_by_label("Sentence", exact=True).fill("cats eat fish")
    press(compare, "Parse")
    expect(compare.locator(".hw-draft")).to_be_visible()
    expect(compare.locator(".hw-scores b")).to_have_text(["100.0%"] * 3)
    compare.get_by_label("Gold brackets").fill("(S (X cats eat) fish)")
    expect(compare.locator(".hw-fate-missing button")).to_have_text(["X “cats eat”"])


def test_vote(notebook):
    gold = "corpus.pocket_chunks().test"
    vote = notebook.widget(f"widgets.vote(team(), 'Dogs bark.', corpus={gold}, tagger=tagger())")
    ballot, score = vote.locator(".hw-ballot"), vote.locator(".hw-team-score")
    press(vote, "Dogs")
    expect(ballot).to_contain_text("3 (winner)MaxEnt + IGTree + Baseline")
    press(vote, "Next spoiled")
    expect(ballot).to_contain_text("✗ the gold tag is")
    expect(vote.locator(".hw-column[aria-pressed=true] .hw-dissent").first).to_contain_text("≠")
    press(vote, "Next rescued")
    expect(ballot).to_contain_text("✓ right")
    vote.get_by_role("checkbox", name="MaxEnt").uncheck()
    expect(ballot).not_to_contain_text("MaxEnt")
    vote.get_by_role("checkbox", name="IGTree").uncheck()
    expect(score).to_contain_text("+0.00 against Baseline")
    vote.get_by_role("checkbox", name="Baseline").click()
    expect(vote.get_by_role("status")).to_contain_text("at least one system")
    expect(vote.get_by_role("checkbox", name="Baseline")).to_be_checked()
    enter(vote, "Sentence", "We won.")
    expect(vote.locator(".hw-column-word")).to_have_text(["We", "won", "."])


def test_a_bad_sentence_gets_a_line_and_markup_stays_text(notebook):
    chart = notebook.widget("widgets.chart(pcfg(), '')")
    expect(chart.get_by_role("status")).to_have_text("The sentence is empty.")
    enter(chart, "Sentence", "very " * 70)
    expect(chart.get_by_role("status")).to_contain_text("70 words")
    tokens = ["<b>", "$", "x", "$", "&amp;", "<img>"]
    chart = notebook.widget(f"widgets.chart(pcfg(), {tokens})")
    expect(words(chart)).to_have_text(tokens)
    press(chart, "0 to 6")
    expect(chart.locator(".hw-cell-heading")).to_contain_text(" ".join(tokens))
    expect(chart.locator("img, mjx-container")).to_have_count(0)


def test_mathjax_leaves_still_pictures_alone(notebook):
    output = notebook.run(
        "from IPython.display import HTML\n"
        "from headway.chunks import Chunked\n"
        "from headway.drawing import Table\n"
        "display(Table(['$a$'], [['<b> $5 or $6']]), Chunked([('$', '$', 'O')] * 2), HTML('$x$'))"
    )
    expect(output.locator(".jp-OutputArea-child").last.locator("mjx-container")).to_have_count(1)
    expect(output.locator("mjx-container")).to_have_count(1)
    expect(output.locator("td")).to_have_text("<b> $5 or $6")


def test_the_keyboard_alone_will_do_and_its_keys_do_not_reach_the_notebook(notebook):
    chart, keyboard = notebook.widget("widgets.chart(toy(), AMBIGUOUS)"), notebook.page.keyboard
    chart.get_by_label("Sentence").focus()
    for key in ["Tab", "Tab", "Tab", "ArrowDown", "ArrowRight"]:
        keyboard.press(key)
    expect(chart.get_by_role("tooltip")).to_contain_text("verb phrase")
    keyboard.press("Enter")
    expect(chart.locator(".hw-cell-heading")).to_contain_text("From 1 to 5")
    chart.get_by_label("Progress").focus()
    for key in ["Tab", "ArrowRight", "ArrowUp", "d", "d", "b", "Space"]:
        keyboard.press(key)
    expect(chart.locator(".hw-cell-heading")).to_contain_text("From 1 to 3")
    expect(notebook.page.locator(".jp-Cell")).to_have_count(1)


def test_two_on_a_page_do_not_interfere(notebook):
    output = notebook.run("display(*[widgets.chart(toy(), AMBIGUOUS) for _ in range(2)])")
    first, second = output.locator(".hw").first, output.locator(".hw").nth(1)
    press(second, "3 to 5")
    enter(first, "Sentence", "cats eat fish")
    press(first, "1 to 3")
    expect(first.locator(".hw-items button")).to_contain_text(["VP"])
    expect(second.locator(".hw-items button")).to_contain_text(["PP"])
    expect(second.locator(".hw-cell")).to_have_count(15)


def test_forty_words_fit_in_800_pixels_and_follow_the_theme(notebook):
    output = notebook.run(
        "tree = pcfg().parse_one(FORTY)\n"
        "display(widgets.chart(pcfg(), FORTY), widgets.vote(team(), FORTY, tagger=tagger()),\n"
        "        widgets.compare(tree, pcfg()), widgets.tree(tree))"
    )
    expect(output.locator(".hw")).to_have_count(4)
    notebook.page.wait_for_function(
        """() => [...document.querySelectorAll(".hw, .hw-scroll, .hw-stave")]
            .every((element) => element.scrollWidth <= element.clientWidth + 1)"""
    )
    for theme, paper in [("dark", "rgb(21, 24, 28)"), ("light", "rgb(255, 255, 255)")]:
        notebook.theme(theme)
        expect(output.locator(".hw").first).to_have_css("background-color", paper)


def test_a_picture_is_downloaded_as_the_widget_stands(notebook):
    tree = notebook.widget("widgets.tree([RELATIVE, HIGH])")
    press(tree, "Save picture")
    expect(tree.locator(".hw-save button")).to_have_text(
        ["Save picture", "SVG", "PDF", "PNG", "LaTeX"]
    )
    with notebook.page.expect_download() as download:
        press(tree, "LaTeX")
    assert download.value.suggested_filename == "tree.tex"
    assert "[{soup}" in download.value.path().read_text()
    expect(tree.get_by_role("button", name="Forget my changes")).to_be_hidden()
    press(tree, "Next tree")
    expect(tree.locator(".hw-save button")).to_have_count(1)
    press(tree, "Save picture")
    with notebook.page.expect_download() as download:
        press(tree, "SVG")
    assert ">forks<" in download.value.path().read_text()
