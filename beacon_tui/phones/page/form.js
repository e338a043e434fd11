// The dialog in which a player aims, types totals and picks. Their own question opens it.

import { button, el, patch } from "./dom.js";
import { Draft } from "./draft.js";

const NATURALS = [1, 20];

export class Form {
  constructor(dialog, phone) {
    Object.assign(this, { dialog, phone });
    this.draft = null;
    this.questionsShown = new Set();
    dialog.addEventListener("close", () => {
      if (dialog.open) return; // it has been opened again since
      this.draft = null;
      this.update();
    });
  }

  open(option) {
    this.draft = new Draft(option);
    this.fault = null;
    this.questionsShown.add(option.id);
    this.dialog.replaceChildren();
    this.draw();
    if (!this.dialog.open) this.dialog.showModal();
    (this.dialog.querySelector("input[type=text]") ?? this.dialog.querySelector("h2")).focus();
  }

  /** A question of this player's that they have not been shown yet. */
  get question() {
    return this.phone.state.options.find(
      ({ id, kind }) => kind === "answer" && !this.questionsShown.has(id),
    );
  }

  close() {
    this.draft = null;
    this.dialog.close();
  }

  /** A question waits its turn behind a form that the player has begun to fill in. */
  update() {
    this.draft?.follow(this.phone.state.options);
    if (this.question && this.phone.live && !this.draft?.touched) this.open(this.question);
    else if (this.draft?.gone && !(this.draft.touched && this.phone.hasSeat)) this.close();
    else if (this.draft) this.draw();
  }

  edit(change) {
    change(this.draft);
    this.draft.touched = true;
    this.fault = null;
    this.draw();
  }

  send() {
    if (this.obstacle) return;
    const { option, request, fault } = this.draft;
    this.fault = fault;
    if (fault) {
      this.draw();
      this.dialog.querySelector("[aria-invalid=true]")?.focus();
    } else {
      this.close();
      this.phone.ask(option, request);
    }
  }

  get obstacle() {
    if (!this.phone.live) return "Reconnecting… What you have typed is kept.";
    return this.draft.gone ? "The fight has moved past this." : "";
  }

  targets({ least, most, among }) {
    const type = most === 1 && least === 1 ? "radio" : "checkbox";
    const target = ({ id, name, side }) => {
      const onchange = () => this.edit((draft) => draft.aimAt(id));
      const box = el("input", {
        type,
        name: "target",
        checked: this.draft.targets.includes(id),
        onchange,
      });
      return el(
        "label.pick",
        { key: id, tone: side === "party" ? "friend" : "foe" },
        box,
        el("b", null, name),
      );
    };
    return el(
      "fieldset.targets",
      null,
      el("legend", null, most === 1 ? "Target" : "Targets"),
      el("div.picks", null, among.map(target)),
    );
  }

  /** Where the choice is all that is asked, one tap sends it. */
  choices({ targets, totals, choices }) {
    const choice = ({ id, label, about }) => {
      const words = [el("b", null, label), about && el("small", null, ` ${about}`)];
      const pick = () => this.edit((draft) => (draft.choice = id));
      const pickAndSend = () => {
        pick();
        this.send();
      };
      if (!targets && !totals.length)
        return button(
          ".option",
          { key: id, disabled: Boolean(this.obstacle), onclick: pickAndSend },
          words,
        );
      const box = el("input", {
        type: "radio",
        name: "choice",
        checked: this.draft.choice === id,
        onchange: pick,
      });
      return el("label.pick", { key: id }, box, el("span", null, words));
    };
    return el("fieldset.choices", { "aria-labelledby": "form-title" }, choices.map(choice));
  }

  total({ name, label, dice, required, natural }, place, totals) {
    const isLast = place === totals.length - 1;
    const field = el("input", {
      type: "text",
      inputmode: "numeric",
      autocomplete: "off",
      maxlength: 5,
      enterkeyhint: isLast ? "send" : "next",
      placeholder: !required && "optional",
      "aria-required": required,
      "aria-invalid": this.fault?.total === name,
      oninput: ({ target }) => this.edit((draft) => (draft.typed[name] = target.value)),
      onkeydown: (event) => {
        if (event.key !== "Enter" || isLast) return;
        event.preventDefault();
        this.dialog.querySelectorAll("input[type=text]")[place + 1].focus();
      },
    });
    const face = (number) => {
      const isOn = this.draft.naturals[name] === number;
      const onclick = () => this.edit((draft) => (draft.naturals[name] = isOn ? null : number));
      return button(".natural", { onclick, "aria-pressed": isOn }, `Natural ${number}`);
    };
    const words = el("span", null, el("b", null, label), dice && el("small", null, ` ${dice}`));
    return el(
      "div.total",
      { key: name },
      el("label", null, words, field),
      natural && NATURALS.map(face),
    );
  }

  draw() {
    const { kind, label, about, targets, totals, choices } = this.draft.option;
    const onsubmit = (event) => {
      event.preventDefault();
      this.send();
    };
    const warning =
      this.obstacle ||
      this.fault?.words ||
      (this.question && "The GM has a question for you after this.");
    const sendWords = this.draft.leavesTheRoll ? "Roll it for me" : "Send";
    patch(
      this.dialog,
      el(
        "form",
        { onsubmit },
        el(
          "div.fields",
          null,
          el("h2", { id: "form-title", tabindex: -1 }, label),
          about && el("p.dim", null, about),
          targets && this.targets(targets),
          totals.map((each, place) => this.total(each, place, totals)),
          choices.length > 0 && this.choices(this.draft.option),
        ),
        el("p.warning", { role: "alert" }, warning),
        el(
          "div.ends",
          null,
          button(
            ".quiet",
            { onclick: () => this.close() },
            kind === "answer" && !this.draft.gone ? "Later" : "Cancel",
          ),
          (targets || totals.length > 0) &&
            button(".send", { type: "submit", disabled: Boolean(this.obstacle) }, sendWords),
        ),
      ),
    );
  }
}
