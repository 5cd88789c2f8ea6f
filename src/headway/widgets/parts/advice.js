// An adviser's factor: one line that says what it is, and a table of the weights behind it.

import { h } from "./dom.js";

export function factorLine({ adviser, claim, belief, base, weight }) {
  const power = [base ? `(${base})` : belief, h("sup", {}, weight)];
  return h("span", {}, `${adviser}: ${claim}`, h("span.est-formula", {}, `P = ${belief}, so `, power));
}

export function factorWorking({ features, total, note }) {
  const row = (name, weight) => h("tr", {}, h("td", {}, name), h("td.hw-figure", {}, weight));
  const head = h("thead", {}, h("tr", {}, h("th", {}, "What it noticed"), h("th", {}, "Weight")));
  const rows = [...features.map((pair) => row(...pair)), row(h("b", {}, "Total"), h("b", {}, total))];
  const table = h("table.hw-table", {}, head, h("tbody", {}, rows));
  return h("div.hw-advice", {}, table, h("p.hw-note", {}, note));
}
