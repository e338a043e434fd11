"""The actions of a turn."""

from attrs import evolve

from beacon_engine.language.declare import Key, Kind, Scope, Verbs
from beacon_engine.language.kinds import BY, ONE, TEXT, named, number, one_of, optional
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Effect
from beacon_engine.model.steps import Choice
from beacon_engine.model.text import exact, fold, pick
from beacon_engine.model.views import Suggestion
from beacon_engine.rules.effects import bestow, until_next_turn

from ..book import rulings
from ..rules.budgets import spend_mp, take_minor_or_move, take_standard
from ..rules.channeling import channel, release
from ..rules.checks import search
from ..rules.defending import defend
from ..rules.phases import PHASE_ACTIONS, PHASE_OF_ACTION, allows, titled
from ..rules.refresh import REFRESHES, SECOND_CHOICES, refresh
from ..stats import Combatant, Table, abilities_of, book
from .abilities import ABILITY_CHOICES, ABILITY_NAME, ABILITY_ROLLS

VERBS = Verbs()
_SPELLINGS = {"movement": "move", "standard": "ability"}
_TARGETED = ("mark", "search", "refresh")
_MINOR_OR_MOVE = {"minor": "minor", "move": "movement"}
_LOG_WORDS = {  # any other action is logged as its name with an s
    "ability": "takes a standard action",
    "defend": "is defending until their next turn",
    "full-attack": "makes a Full Attack",
    "mark": "marks a target",
    "minor": "takes a minor action",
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
            (not fits, Suggestion(action, text, unfinished=action in ("mark", "search", "ready")))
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


def _out_of_place(word: str, scope: Scope) -> Refusal:
    """The complaint of an earlier place is the better one."""
    _target(word, scope)
    return Refusal(f"{scope.args['what']} names just one combatant.")


def _channeled(word: str, scope: Scope) -> str:
    if scope.args.get("what") != "channel":
        raise _out_of_place(word, scope)
    name = str(ABILITY_NAME.read(word, scope))
    if book(scope.table).ability[name].phase != "channel":
        raise Refusal(f"{name} is not channeled. Use it with `power {name}`.")
    return name


def _channeled_suggestions(scope: Scope) -> list[Suggestion]:
    if scope.args.get("what") != "channel":
        return []
    known = book(scope.table).ability
    every = ABILITY_NAME.suggestions(scope)
    return [
        each._replace(unfinished=False) for each in every if known[each.text].phase == "channel"
    ]


def _trigger(word: str, scope: Scope) -> object:
    if scope.args.get("what") != "ready":
        _channeled(word, scope)
        raise Refusal("Only one ability can be channeled.")
    return TEXT.read(word, scope)


@VERBS.declare(
    "act",
    "Take a standard action, the minor action or the movement",
    optional("what", Kind(_action, _action_suggestions), "the action"),
    optional("at", _TARGET, "whom to Mark or Search for, or the ally whom a Refresh helps"),
    optional("ability", Kind(_channeled, _channeled_suggestions), "what to channel"),
    optional("trigger", Kind(_trigger), "what a readied action waits for", many="text"),
    BY,
    named("mp", number(0, 999), "MP that it costs"),
    rolls=("focus", "mind", "agility", *ABILITY_ROLLS),
    choices={
        "refresh": one_of("thing to Refresh called", REFRESHES),
        "also": one_of("second choice called", _second_choices),
        "channels": None,
        **ABILITY_CHOICES,
    },
    key=Key("x", footer=True),
    synopsis="[WHAT [WHO|ABILITY|TRIGGER]] [by=WHO] [mp=N]",
)
def act(
    table: Table,
    what: str = "ability",
    at: Combatant | None = None,
    by: Combatant | None = None,
    mp: int = 0,
    ability: str = "",
    trigger: str = "",
) -> None:
    who = table.actor(by)
    if what == "release":
        release(table, who)
    elif what == "channel":
        channel(table, who, ability or ("" if mp else _asked_ability(table, who)))
    elif what == "ready":
        take_standard(table, who, what)
        _ready(table, who, trigger)
    else:
        if what in _MINOR_OR_MOVE:
            take_minor_or_move(table, who, _MINOR_OR_MOVE[what])
        else:
            take_standard(table, who, what)
        table.announce(f"{who} {_LOG_WORDS.get(what, f'{what}s')}.", who)
        _take_effect(table, who, what, at)
    spend_mp(table, who, mp)


def _asked_ability(table: Table, who: Combatant) -> str:
    """Which of their own they channel. Empty for one that is not on the sheet."""
    own = {name: each for name, each in abilities_of(table, who).items() if each.phase == "channel"}
    if not own:
        return ""
    choices = [*(Choice(name, str(each)) for name, each in own.items()), Choice("other", "unnamed")]
    prompt = f"What does {who} channel?"
    name = table.choose("channels", choices, choices[0].value, who, own=True, prompt=prompt)
    return name if name in own else ""


def _ready(table: Table, who: Combatant, trigger: str) -> None:
    """The trigger is for the GM alone."""
    who.put(Effect("readied", "boon", ends=until_next_turn(who)))
    who.stats = evolve(who.stats, readied_for=trigger)
    said = f"{who} readies an action"
    table.say(f"{said}: {trigger}" if trigger else f"{said}.", who, public=f"{said}.")


def _take_effect(table: Table, who: Combatant, action: str, at: Combatant | None) -> None:
    if action == "defend":
        defend(table, who)
    elif action == "refresh":
        refresh(table, who, at or who)
    elif action == "hide":
        who.put(Effect("hidden", "condition", source=who.id))
    elif action == "mark" and at:
        bestow(table, at, Effect("marked", "condition", source=who.id))
    elif action == "search" and at:
        search(table, who, at)
