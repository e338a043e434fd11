"""The actions of a turn, and releasing a channeled ability."""

from attrs import evolve

from beacon_engine.language.declare import Key, Kind, Scope, Verbs
from beacon_engine.language.kinds import BY, ONE, ONE_WHO, named, number, one_of, optional
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Effect
from beacon_engine.model.text import exact, fold, pick
from beacon_engine.model.views import Suggestion
from beacon_engine.rules.effects import bestow, until_next_turn

from ..book import rulings
from ..rules.budgets import spend_mp, take_minor_or_move, take_standard
from ..rules.phases import PHASE_ACTIONS, PHASE_OF_ACTION, allows, note_who_went, titled
from ..rules.refresh import REFRESHES, SECOND_CHOICES, refresh
from ..stats import Combatant, Table, book, defense

VERBS = Verbs()
_SPELLINGS = {"movement": "move", "standard": "ability"}
_TARGETED = ("mark", "search", "refresh")
_MINOR_OR_MOVE = {"minor": "minor", "move": "movement"}
_LOG_WORDS = {  # any other action is logged as its name with an s
    "ability": "takes a standard action",
    "channel": "begins channeling",
    "defend": "is defending until their next turn",
    "full-attack": "makes a Full Attack",
    "mark": "marks a target",
    "minor": "takes a minor action",
    "ready": "readies an action",
    "refresh": "refreshes",
    "rush": "rushes",
    "search": "searches",
}


def _action(word: str, scope: Scope) -> str:
    """The present phase's actions need the fewest letters."""
    if spelling := exact(word, _SPELLINGS):
        return _SPELLINGS[spelling]
    now = PHASE_ACTIONS.get(scope.table.phase or "", ())
    begun = [action for action in now if fold(word) and fold(action).startswith(fold(word))]
    return begun[0] if len(begun) == 1 else pick(word, rulings()["action"], "action")


def _action_suggestions(scope: Scope) -> list[Suggestion]:
    """Those of the present phase, those of any phase, and then the rest."""
    table, suggestions = scope.table, []
    free = table.active is not None and not table.active.pc
    for action, text in rulings()["action"].items():
        fits = free or allows(table, action)
        text = text if fits else f"({titled(PHASE_OF_ACTION[action])} phase) {text}"
        suggestions.append(
            (not fits, Suggestion(action, text, unfinished=action in ("mark", "search")))
        )
    return [suggestion for _, suggestion in sorted(suggestions, key=lambda pair: pair[0])]


def _second_choices(scope: Scope) -> dict[str, str]:
    return SECOND_CHOICES | dict.fromkeys(book(scope.table).condition, "clear it")


def _target(word: str, scope: Scope) -> object:
    if scope.args.get("what") not in _TARGETED:
        _action(word, scope)
        raise Refusal("Give one action. Only mark, search and refresh name someone.")
    return ONE.read(word, scope)


_TARGET = ONE._replace(
    read=_target,
    suggestions=lambda scope: ONE.suggestions(scope) if scope.args.get("what") in _TARGETED else (),
)


@VERBS.declare(
    "act",
    "Take a standard action, the minor action or the movement",
    optional("what", Kind(_action, _action_suggestions), "the action"),
    optional("at", _TARGET, "whom to Mark or Search for, or the ally whom a Refresh helps"),
    BY,
    named("mp", number(0, 999), "MP that it costs"),
    rolls=("focus",),
    choices={
        "refresh": one_of("thing to Refresh called", REFRESHES),
        "also": one_of("second choice called", _second_choices),
    },
    key=Key("x", footer=True),
    synopsis="[WHAT [WHO]] [by=WHO] [mp=N]",
)
def act(
    table: Table,
    what: str = "ability",
    at: Combatant | None = None,
    by: Combatant | None = None,
    mp: int = 0,
) -> None:
    who = table.actor(by)
    if what == "release":
        release(table, who)
    else:
        if what in _MINOR_OR_MOVE:
            take_minor_or_move(table, who, _MINOR_OR_MOVE[what])
        else:
            take_standard(table, who, what)
        table.announce(f"{who} {_LOG_WORDS.get(what, f'{what}s')}.", who)
        _take_effect(table, who, what, at)
    spend_mp(table, who, mp)


def _take_effect(table: Table, who: Combatant, action: str, at: Combatant | None) -> None:
    if action == "defend":
        _gain_focus(table, who)
        who.put(Effect("defending", "boon", ends=until_next_turn(who)))
    elif action == "refresh":
        refresh(table, who, at or who)
    elif action == "channel":
        if who.has("channeling"):
            table.warn(f"{who} can channel only one ability, so the earlier one is dropped.")
        who.put(Effect("channeling", "boon"))
    elif action == "ready":
        who.put(Effect("readied", "boon", ends=until_next_turn(who)))
    elif action == "hide":
        who.put(Effect("hidden", "condition", source=who.id))
    elif action == "mark" and at:
        bestow(table, at, Effect("marked", "condition", source=who.id))
    elif action == "search" and at and at.has("hidden"):
        table.say(f"Roll {who}'s Mind against {at}'s Agility, and clear hidden on a success.")
    elif action == "search" and at:
        table.announce(f"{who} learns {at}'s scores and abilities.", who, at)


def _gain_focus(table: Table, who: Combatant) -> None:
    armor, had = defense(table, who, "armor"), who.stats.focus
    roll = table.roll("focus", f"d3+{armor}" if armor else "d3", who)
    who.stats = evolve(who.stats, focus=had + max(0, roll.total))
    text = f"Gains {roll} Focus: {had} → {who.stats.focus}."
    table.tell(who, text)


def _channelers(table: Table) -> list[str]:
    return [who.id for who in table.living if who.has("channeling")]


@VERBS.declare(
    "release",
    "Release a channeled ability; it is no turn, and pays for an attack",
    ONE_WHO,
    key=Key("y", "selected", among=_channelers),
)
def release(table: Table, who: Combatant) -> None:
    if not (channeling := who.effect("channeling")):
        raise Refusal(f"{who} is not channeling. `act channel` begins it.")
    if not allows(table, "release"):
        table.warn("Release belongs in the Release phase.")
    if who.has("silenced"):
        table.warn(f"{who} is silenced, and should not release.")
    who.drop(channeling)
    who.stats = evolve(who.stats, paid=("release", *who.stats.paid))
    if table.started:
        note_who_went(table, who)
    table.announce(f"{who} releases the channeled ability.", who)
