// One's own character: numbers and budgets, effects with their rules, counters and powers.

import { button, el } from "./dom.js";
import { pips, spans } from "./spans.js";

function card(title, items) {
  return (
    items.length > 0 &&
    el("div.card", { key: title }, el("h2", null, title), el("ul", { role: "list" }, items))
  );
}

const entry = (name, tone, words) =>
  el("li.entry", { key: name }, el("b", { tone }, name), " ", el("span.dim", null, words));

function cards({ effects, panes, counters, powers }) {
  return [
    card(
      "Effects",
      effects.map(({ name, tone, rule }) => entry(name, tone, rule)),
    ),
    panes.map(({ title, lines }) =>
      card(
        title,
        lines.map((line) => el("li.numbers", null, spans(line))),
      ),
    ),
    card(
      "Counters",
      counters.map(({ name, left, max }) =>
        el("li.numbers", null, `${name} `, pips(left, max, "round")),
      ),
    ),
    card(
      "Attacks and powers",
      powers.map(({ name, about }) => entry(name, "", about)),
    ),
  ];
}

export function sheet(phone) {
  const { own, seat } = phone.state;
  const leave = () => confirm(`Give up ${seat.name}’s seat?`) && phone.leave();
  return [
    own && cards(own),
    phone.hasSeat &&
      button(".quiet.leave", { onclick: leave, disabled: !phone.live }, "Give up this seat"),
  ];
}
