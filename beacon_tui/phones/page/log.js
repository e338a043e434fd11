// The public log. The server sends its last lines, and here each gets a key that lasts.

import { el, patchInPlace } from "./dom.js";

/** How the new lines line up with the old: those from `start` on agree for `length`. */
function overlap(old, lines) {
  let best = { start: 0, length: 0 };
  for (let start = 0; start < old.length; start++) {
    let length = 0;
    while (length < lines.length && old[start + length]?.text === lines[length].text) length++;
    if (length > best.length) best = { start, length };
  }
  return best;
}

export class Log {
  constructor(scroller) {
    this.scroller = scroller;
    this.lines = [];
    this.keys = 0;
    this.atEnd = true;
    scroller.addEventListener("scroll", () => {
      this.atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 8;
    });
    new ResizeObserver(() => this.follow()).observe(scroller);
  }

  /** Returns the lines that are new. */
  show(lines) {
    const { start, length } = overlap(this.lines, lines);
    const added = lines.slice(length).map((line) => ({ ...line, key: this.keys++ }));
    this.lines = [...this.lines.slice(start, start + length), ...added];
    const items = this.lines.map(({ key, text, tone }) =>
      el("li.line", { key, tone: tone && `of-${tone}` }, text),
    );
    patchInPlace(
      this.scroller,
      items.length
        ? el("ol", { role: "list" }, items)
        : el("p.dim", null, "Nothing has happened yet."),
    );
    this.follow();
    return added;
  }

  follow() {
    if (this.atEnd) this.scroller.scrollTop = this.scroller.scrollHeight;
  }
}
