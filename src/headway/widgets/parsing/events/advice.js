// An adviser's factor: one line that says what it is, and a table of the weights behind it.

import { button, fill, h } from "../../core/dom.js";

export function factorLine({ adviser, claim, belief, base, weight }) {
  const power = [base ? `(${base})` : belief, h("sup", {}, weight)];
  return h("span", {}, `${adviser}: ${claim}`, h("span.est-formula", {}, `P = ${belief}, so `, power));
}

export function factorWorking({ features, shown, rest, total, note }) {
  if (!features) return h("p.hw-advice.hw-note", {}, note);
  const row = (name, weight) => h("tr", {}, h("td", {}, name), h("td.hw-figure", {}, weight));
  const head = h("thead", {}, h("tr", {}, h("th", {}, "What it noticed"), h("th", {}, "Weight")));
  const body = h("tbody");
  const list = (most) =>
    fill(
      body,
      features.slice(0, most).map((pair) => row(...pair)),
      most < features.length && row(button(`${features.length - most} more`, () => list(Infinity)), rest),
      row(h("b", {}, "Total"), h("b", {}, total)),
    );
  list(shown);
  return h("div.hw-advice", {}, h("table.hw-table", {}, head, body), h("p.hw-note", {}, note));
}
