// The engine's toned text. Its bars and pips are drawn, and spoken as numbers.

import { el } from "./dom.js";

const GLYPHS = /([▆▁]+|[●○]+|[■□]+)/;
const FULL = /[▆●■]/g;
const SHAPES = { "▆": "bar", "▁": "bar", "●": "round", "○": "round", "■": "square", "□": "square" };

export function pips(full, most, shape, tone = "accent") {
  if (most > 12) return el("span", { tone }, `${full}/${most}`);
  const marks = Array.from({ length: most }, (_, place) => el(place < full ? "i.full" : "i"));
  return el("span.pips", { tone: `${shape} ${tone}`, role: "img", "aria-label": `${full} of ${most}` }, marks);
}

/** Numbers always stand beside it, so a screen reader skips it. */
export function bar(left, most) {
  const tone = 2 * left > most ? "good" : 4 * left > most ? "warn" : "bad";
  return el("progress", { tone, value: Math.max(left, 0), max: Math.max(most, 1), "aria-hidden": true });
}

/** A gauge comes as two spans, the full part and the empty. Here they become one piece. */
function pieces(line) {
  const found = [];
  for (const [whole, tone] of line) {
    for (const text of whole.split(GLYPHS).filter(Boolean)) {
      const shape = SHAPES[text[0]];
      if (shape && shape === found.at(-1)?.shape) found.at(-1).text += text;
      else found.push({ text, tone, shape });
    }
  }
  return found;
}

/** With `health`, the line's first bar is drawn exactly rather than in steps. */
export function spans(line, health = null) {
  const all = pieces(line);
  const firstBar = all.find(({ shape }) => shape === "bar");
  return all.map((piece) => {
    const { text, tone, shape } = piece;
    if (!shape) return el("span", { tone }, text);
    const full = text.match(FULL)?.length ?? 0;
    if (shape === "bar") return health && piece === firstBar ? bar(...health) : bar(full, text.length);
    return text.length > 12 ? el("span", { tone }, text) : pips(full, text.length, shape, tone);
  });
}

export function badges(line) {
  const badge = (span) => [el("span.badge", { tone: span[1] }, spans([span])), " "];
  return line.length > 0 && el("p.badges", null, line.map(badge));
}
