// Two trees for one sentence. A bracket, picked in a tree or in the lists, lights up in both.

import { button, fill, h, onWidth, quoted, term } from "../../core/dom.js";
import { editor } from "../../core/editor.js";
import { widget } from "../../core/frame.js";
import { pager } from "../../core/player.js";
import { sentenceBox } from "../../core/sentence.js";
import { treeView } from "../../core/tree.js";

export default widget((frame) => {
  const { names, scores, parses } = frame.options;
  let data = {};
  const sentence = sentenceBox(frame, "Parse");
  const draft = h(
    "p.hw-draft",
    { hidden: true },
    `${names[0]} starts as a copy of the parser’s tree. Edit its brackets to say what you meant.`,
  );
  const pages = pager("sentence", (page) => frame.ask("page", [page]));
  const send = () =>
    frame.ask(
      "brackets",
      editors.map((one) => one.element.value),
    );
  const editors = names.map((name) => editor(`${name} brackets`, send, parses ? 12 : 6));
  const editing = h(
    "div.hw-stack",
    { hidden: true },
    editors
      .slice(0, parses ? 1 : 2)
      .map((one, side) => h("label", {}, h("span.hw-note", {}, names[side]), one.element)),
    h(
      "p.hw-note",
      {},
      !parses && "For a sentence of your own, type its tree. ",
      "Tags are optional: (S (NP the dog) (VP barked)).",
    ),
  );
  const opener = button("Edit the brackets", () => edit(editing.hidden), {
    "aria-expanded": "false",
  });
  const figures = h("div.hw-scores");
  const drawings = [0, 1].map((side) => treeView((node, index) => light(side, index)));
  const pair = h(
    "div.hw-pair",
    {},
    drawings.map((one, side) =>
      h("div.hw-stack", {}, h("p.hw-heading", {}, names[side]), one.element),
    ),
  );
  const lists = h("div.hw-fates");
  const note = h("p.hw-note");
  const body = h("div.hw-stack", {}, scores && figures, pair, note, lists);
  const controls = h("div.hw-row", {}, pages.element, opener);
  fill(frame.root, parses && sentence.element, controls, editing, draft, frame.message, body);
  onWidth(pair, arrange);

  function edit(open) {
    editing.hidden = !open;
    opener.setAttribute("aria-expanded", String(open));
  }

  function arrange() {
    const widest = Math.max(...(data.trees ?? []).map((tree) => tree.wide.width + 20));
    pair.classList.toggle("hw-abreast", widest * 0.8 < pair.clientWidth / 2 - 8);
  }

  function light(side, index) {
    const { pair: number } = data.trees[side].nodes[index];
    const twin =
      number == null ? null : data.trees[1 - side].nodes.findIndex((node) => node.pair === number);
    drawings[side].light(index);
    drawings[1 - side].light(twin);
  }

  function fate(mark, side, sign, meaning) {
    const { nodes } = data.trees[side];
    const bracket = (index) => {
      const { label, start, end } = nodes[index];
      const text = [term(label, false), " ", quoted(data.words[side].slice(start, end))];
      return h("button.hw-choice", { type: "button", onclick: () => light(side, index) }, text);
    };
    const found = [...nodes.keys()].filter((index) => nodes[index].mark === mark);
    return h(
      `div.hw-panel.hw-fate-${mark}`,
      {},
      h(
        "p.hw-heading",
        { class: mark === "matched" ? "hw-good" : "hw-bad" },
        `${sign} ${found.length} ${mark}`,
        h("span.hw-note", {}, meaning),
      ),
      h("div.hw-choices", {}, found.map(bracket)),
    );
  }

  return (next) => {
    data = next;
    sentence.draw(data.sentence ?? { text: "" });
    pages.draw(data.page, data.pages);
    draft.hidden = !data.is_draft;
    if (data.is_draft) edit(true);
    editors.forEach((one, side) => one.draw(data.brackets[side]));
    if ((body.hidden = !data.trees)) return edit(true);
    const { matched, gold, guessed, precision, recall, f } = data.scores;
    fill(
      figures,
      scoreCard("Precision", precision, `${matched} of ${guessed} in ${names[1]}`),
      scoreCard("Recall", recall, `${matched} of ${gold} in ${names[0]}`),
      scoreCard("F", f, `2 × ${matched} / (${guessed} + ${gold})`),
    );
    fill(note, data.note).hidden = !data.note;
    arrange();
    drawings.forEach((one, side) => one.draw(data.trees[side]));
    fill(
      lists,
      fate("matched", 1, "✓", "in both"),
      fate("missing", 0, "−", `only in ${names[0]}`),
      fate("extra", 1, "+", `only in ${names[1]}`),
    );
  };
});

function scoreCard(name, figure, working) {
  return h(
    "div.hw-panel",
    {},
    h("p", {}, name, " ", h("b.hw-figure", {}, `${figure}%`)),
    h("p.hw-note", {}, working),
  );
}
