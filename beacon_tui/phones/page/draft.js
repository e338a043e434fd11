// A request as the player fills it in. It outlives any number of new states.

const WHOLE_NUMBER = /^[-−]?\d{1,4}$/;
export const TURN_KINDS = ["attack", "power"];

export class Draft {
  constructor(option) {
    this.option = option;
    // Among checkboxes, a guess would stay ticked beside the player's own picks, and be hit too.
    this.targets = option.targets?.most === 1 ? [option.targets.among[0].id] : [];
    this.typed = {};
    this.naturals = {};
    this.choice = null;
    this.touched = false;
    this.gone = false;
  }

  /** An attack or a power gets a new id as the fight moves on, but is the same thing to ask for. */
  follow(options) {
    const { id, kind, label } = this.option;
    const isTwin = (each) =>
      TURN_KINDS.includes(kind) && each.kind === kind && each.label === label;
    const now = options.find((each) => each.id === id) ?? options.find(isTwin);
    this.gone = !now;
    this.option = now ?? this.option;
    this.targets = this.targets.filter((id) =>
      this.option.targets?.among.some((who) => who.id === id),
    );
    if (!this.option.choices.some(({ id }) => id === this.choice)) this.choice = null;
  }

  aimAt(id) {
    if (this.targets.includes(id)) this.targets = this.targets.filter((each) => each !== id);
    else this.targets = this.option.targets.most === 1 ? [id] : [...this.targets, id];
  }

  text(name) {
    return (this.typed[name] ?? "").trim();
  }

  /** Whether it would be sent with no total, for the tracker to roll. */
  get leavesTheRoll() {
    const { kind, totals } = this.option;
    return (
      !TURN_KINDS.includes(kind) && totals.length > 0 && !totals.some(({ name }) => this.text(name))
    );
  }

  /** What stops it from being sent, as `{words, total}`, or null. */
  get fault() {
    const { targets, totals, choices } = this.option;
    if (targets && this.targets.length < targets.least) {
      return { words: targets.least === 1 ? "Pick a target." : `Pick ${targets.least} targets.` };
    }
    if (targets?.most && this.targets.length > targets.most)
      return { words: `Pick at most ${targets.most} targets.` };
    if (choices.length && !this.choice) return { words: "Pick one of the choices." };
    for (const { name, label, required } of totals) {
      const isNeeded = required || this.text(name) || this.naturals[name];
      if (isNeeded && !WHOLE_NUMBER.test(this.text(name)))
        return { words: `${label}: type a whole number.`, total: name };
    }
    return null;
  }

  get request() {
    const total = (name) => ({
      total: Number(this.text(name).replace("−", "-")),
      natural: this.naturals[name] ?? null,
    });
    const given = this.option.totals.filter(({ name }) => this.text(name));
    return {
      targets: this.targets,
      totals: Object.fromEntries(given.map(({ name }) => [name, total(name)])),
      choice: this.choice,
    };
  }
}
