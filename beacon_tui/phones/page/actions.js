// What a seated player can ask for now, and what became of what they asked.

import { button, el } from "./dom.js";
import { TURN_KINDS } from "./draft.js";

const FATES = {
  sending: "Sending…",
  waiting: "Waiting for the GM",
  taken: "Done",
  dropped: "Dropped",
};
const SHOWN_AT_FIRST = 4;

export const fateWords = ({ status, why }) => (why ? `${FATES[status]}: ${why}` : FATES[status]);

export const isSettled = ({ status }) => status === "taken" || status === "dropped";

const needsForm = ({ targets, totals, choices }) => targets || totals.length || choices.length;

/** What shows without unfolding. Reactions are to one hit, and do not crowd out the attacks. */
function timelyAmong(options, myTurn) {
  const reactions = byOccasion(options.filter(({ kind }) => kind === "reaction"))
    .slice(0, 1)
    .flatMap(([, members]) => members.map(({ option }) => option));
  const others = options.filter(
    ({ kind }) => kind !== "reaction" && (myTurn || !TURN_KINDS.includes(kind)),
  );
  return [
    ...others.slice(0, SHOWN_AT_FIRST),
    ...reactions.slice(0, myTurn ? SHOWN_AT_FIRST / 2 : SHOWN_AT_FIRST),
  ];
}

/** A reaction's words open with what it answers. That is said once, above all that share it. */
function byOccasion(options) {
  const groups = new Map();
  for (const option of options) {
    const [first, ...rest] = option.about.split(" · ");
    const occasion = option.kind === "reaction" && rest.length ? first : "";
    if (!groups.has(occasion)) groups.set(occasion, []);
    groups.get(occasion).push({ option, about: occasion ? rest.join(" · ") : option.about });
  }
  return [...groups];
}

export class Actions {
  constructor(phone, form, redraw) {
    Object.assign(this, { phone, form, redraw });
    this.unfolded = false;
    this.cleared = new Set(); // settled requests that the player has had time to read
    this.takenIn = new Map(); // the turn in which each was taken
  }

  /** Word of a request that was taken goes as the turn passes. Word of a dropped one stays. */
  tidy() {
    const { table, requests } = this.phone.state;
    const turn = `${table.round} ${table.turn}`;
    for (const { id, status } of requests) {
      if (status !== "taken") continue;
      if (!this.takenIn.has(id)) this.takenIn.set(id, turn);
      if (this.takenIn.get(id) !== turn) this.cleared.add(id);
    }
  }

  use(option) {
    this.unfolded = false;
    this.phone.requests.filter(isSettled).forEach(({ id }) => this.cleared.add(id));
    if (needsForm(option)) this.form.open(option);
    else if (!this.phone.awaits(option)) this.phone.ask(option);
    this.redraw();
  }

  request(request) {
    const { id, words, status } = request;
    const dismiss = () => {
      this.cleared.add(id);
      this.redraw();
    };
    const withdraw = () => this.phone.withdraw(id);
    return el(
      "li.request.beside",
      { key: id, tone: status },
      el("p", null, el("b", null, fateWords(request)), " ", el("span", null, words)),
      isSettled(request)
        ? button(".quiet", { onclick: dismiss, "aria-label": `OK: ${words}` }, "OK")
        : button(
            ".quiet",
            { onclick: withdraw, disabled: !this.phone.live, "aria-label": `Withdraw: ${words}` },
            "Withdraw",
          ),
    );
  }

  group([occasion, members]) {
    const named = occasion ? { role: "group", "aria-label": occasion } : {};
    return el(
      "div.options",
      { key: occasion, ...named },
      occasion && el("p.occasion", { "aria-hidden": true }, occasion),
      members.map((each) => this.option(each)),
    );
  }

  option({ option, about }) {
    const { kind, label, chosen } = option;
    return button(
      ".option",
      {
        key: `${kind} ${label}`,
        tone: `to-${kind}`,
        disabled: !this.phone.live,
        "aria-pressed": chosen || null,
        onclick: () => this.use(option),
      },
      el("b", null, label),
      about && el("small", null, ` ${about}`),
    );
  }

  view() {
    this.tidy();
    const { own } = this.phone.state;
    const options = this.phone.state.options.filter(
      (each) => each.kind !== "answer" || !this.phone.awaits(each),
    );
    const latest = this.phone.requests.filter(isSettled).at(-1);
    const requests = this.phone.requests.filter(
      (each) => !isSettled(each) || (each === latest && !this.cleared.has(each.id)),
    );
    const timely = timelyAmong(options, own?.my_turn);
    const rest = options.filter((each) => !timely.includes(each));
    const shown = this.unfolded ? [...timely, ...rest] : timely;
    const toggle = () => {
      this.unfolded = !this.unfolded;
      this.redraw();
    };
    return [
      requests.length > 0 &&
        el(
          "ul.requests",
          { role: "list", "aria-label": "Your requests" },
          requests.map((each) => this.request(each)),
        ),
      byOccasion(shown).map((each) => this.group(each)),
      rest.length > 0 &&
        button(
          ".quiet.fold",
          { onclick: toggle, "aria-expanded": this.unfolded },
          this.unfolded
            ? "Fewer actions"
            : `${timely.length ? "More actions" : "Actions"} (${rest.length})`,
        ),
    ];
  }
}
