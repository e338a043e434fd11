"""What every game must do, whatever is typed at it."""

import json
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from typing import Literal, get_args, get_origin

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from beacon_engine import GAMES, Refusal, games
from beacon_engine.forecast.fights import play_fights
from beacon_engine.games import every_game, load_game
from beacon_engine.history.building import Builder
from beacon_engine.history.describing import fields_of
from beacon_engine.history.stored_steps import read_step, store_step
from beacon_engine.language.completion import complete
from beacon_engine.language.declare import Form
from beacon_engine.language.reading import Reading
from beacon_engine.language.targets import handle
from beacon_engine.model.facts import (
    SHARED_FACTS,
    Damaged,
    Fact,
    Fell,
    Healed,
    Hit,
    Missed,
    TurnStarted,
)
from beacon_engine.model.records import Played
from beacon_engine.model.steps import Command, Step
from beacon_engine.model.views import Suggestion, text_of
from beacon_engine.report.lookup import entries
from beacon_saves.encounters import file_format, starting
from beacon_saves.encounters.starting import example
from beacon_tui.keyboard.keymap import ACTIONS
from beacon_tui.lines.fitting import cells
from beacon_tui.styles.ascii import ASCII
from tests.support import SIZES, Fight, random_line
from tests.tui.driver import demo

TOY = "brawl"
TOY_FOLDER = Path(__file__).parents[1] / "toy_game"


@contextmanager
def toy_registered():
    """The toy game as docs/adding-a-game.md has it: a package, a line of GAMES and an example."""
    package = f"{games.__name__}.{TOY}"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(games, "__path__", [*games.__path__, str(TOY_FOLDER)])
        patch.setitem(GAMES, TOY, "Tavern Brawl")
        patch.setattr(starting, "get_data", lambda _, name: (TOY_FOLDER / name).read_bytes())
        try:
            yield
        finally:
            vars(games).pop(TOY, None)
            for name in [name for name in sys.modules if name.startswith(package)]:
                del sys.modules[name]


@pytest.fixture(params=[*GAMES, TOY])
def game(request):
    if request.param == TOY:
        with toy_registered():
            yield TOY
    else:
        yield request.param


def test_the_toy_game_is_under_200_lines_in_all():
    files = [path for path in TOY_FOLDER.rglob("*") if path.suffix in (".py", ".toml", ".txt")]
    assert 0 < sum(len(path.read_text("utf-8").splitlines()) for path in files) < 200


def test_the_toy_game_leaves_no_trace():
    with toy_registered():
        assert Fight.example(TOY).state["title"] == "Closing Time"
    assert [name for name in (*GAMES, *sys.modules, *vars(games)) if TOY in name] == []
    assert "another game" not in Fight("wwn").refused("add Stranger guard=1")


def render(history):
    table, game = history.table(), history.game
    groups = game.view.sections(table)
    here = {key for key, who in table.combatants.items() if not who.is_waiting}
    assert {key for group in groups for key in group.ids} == here  # a wave is listed apart
    for who in table.everyone:
        assert len(game.view.cells(table, who)) == len(game.view.columns)
        assert all(pane.title for pane in game.view.panes(table, who))
        assert isinstance(game.view.peril(table, who), str)
        assert all(note.text for note in game.view.notes(table, who))
        assert text_of(game.view.vitals(table, who))
        assert game.view.condition(table, who)
    assert table.phase is None or table.phase in game.rules.phases(table)
    assert set(game.view.prompt_verbs(table)) <= set(game.verbs)
    assert isinstance(game.view.prompt(table), str)
    for step in history.steps[-1:]:
        assert all(suggestion.text for suggestion in game.view.reactions(table, step))


@settings(max_examples=12)
@given(seed=st.integers(0, 10**6))
def test_random_commands_never_crash_and_undo_and_saving_are_exact(game, seed):
    random, data = Random(seed), example(game)
    history = file_format.read(data, game).history

    def do(line):
        nonlocal data
        data += file_format.encode_record(history.do(line).record)

    for _ in range(60):
        before, moves, line = history.encounter, len(history.done), random_line(history, random)
        try:
            do(line)
        except Refusal:
            assert history.encounter == before
            continue
        render(history)
        if history.pending:
            assert history.encounter == before
        elif len(history.done) == moves + 1:
            after = history.encounter
            do("undo")
            assert history.encounter == before, line
            assert list(history.encounter.combatants) == list(before.combatants)
            do("redo")
            assert history.encounter == after, line
    reopened = file_format.read(data, game)
    assert not reopened.lost_line
    assert reopened.history.encounter == history.encounter
    assert reopened.history.pending == history.pending
    assert list(reopened.history.steps) == list(history.steps)
    assert (reopened.history.done, reopened.history.undone) == (history.done, history.undone)


def test_attack_damage_and_heal_have_the_same_shape(game):
    verbs = load_game(game).verbs
    for name, key in (("damage", "d"), ("heal", "h")):
        assert [param.name for param in verbs[name].params[:2]] == ["who", "amount"]
        assert "amount" in verbs[name].rolls
        assert verbs[name].key.key == key
    assert [param.name for param in verbs["attack"].params[:2]] == ["who", "roll"]
    assert verbs["attack"].key[:2] == ("a", "aim")
    for name in ("attack", "damage", "act"):
        assert "by" in [param.name for param in verbs[name].params]


def test_a_key_means_one_thing_in_every_game(game):
    meanings = {key: name for name, (key, _) in ACTIONS.items()}
    for each in (load_game(game), *every_game()):
        for verb in each.verbs.values():
            assert verb.name not in ACTIONS
            if verb.key:
                assert meanings.setdefault(verb.key.key, verb.name) == verb.name


def test_another_games_verbs_and_fields_are_named_as_such(game):
    fight, own = Fight.example(game), load_game(game)
    fields = {field.name for field in own.fields}
    for other in every_game():
        for verb in other.verbs.keys() - own.verbs.keys():
            assert "another game" in fight.refused(f"{verb} all")
        for field in {field.name for field in other.fields} - fields:
            assert "another game" in fight.refused(f"add Stranger {field}=1")


def test_a_combatant_is_made_again_from_its_description(game):
    rules = load_game(game)
    example = Fight.example(game).history.table()
    first = Builder(rules, "First", 1, homebrew=example.homebrew)
    for who in example.everyone:
        first.add(fields_of(rules, who))
    for creature in rules.rules.creatures():
        first.add(creature)
    again = Builder(rules, "Again", 2, homebrew=example.homebrew, fresh=True)
    for who in first.table.everyone:
        again.add(fields_of(rules, who))
    assert again.encounter.combatants == first.encounter.combatants


def test_the_example_plays_itself_out_and_a_seed_repeats(game):
    history = Fight.example(game).history
    forecast = play_fights(history.game, history.encounter, 7, range(30))
    assert forecast == play_fights(history.game, history.encounter, 7, range(30))
    assert (forecast.fights, forecast.unfinished) == (30, 0)


def test_everything_in_the_look_up_has_words(game):
    assert all(entry.text for entry in entries(load_game(game), Fight(game).history.table()))


@pytest.mark.parametrize("size", SIZES)
def test_the_demo_fills_the_screen_and_has_an_ascii_form(game, size):
    with demo(game, size) as gm:
        for _ in range(30):
            screen = gm.press(" ")
            assert screen.translate(ASCII).isascii()
            rows = screen.split("\n")
            assert [cells(row) for row in rows] == [size[0]] * size[1]
            framed = [row for row in rows if row[0] in "╭│╰"]
            assert len(framed) >= size[1] - 6
            assert all(row[-1] in "╮│╯" for row in framed)


def test_damage_takes_a_type(game):
    assert (
        Fight.example(game)
        .do("option dice=auto", "damage foes 1 thermal")
        .history.steps[-1]
        .facts_of(Damaged)
    )


def offered(line, scope):
    """What completion offers, once it is checked to be well formed."""
    start, suggestions, _ = complete(line, scope)
    assert 0 <= start <= len(line), line
    for each in suggestions:
        assert type(each) is Suggestion, line
        assert [type(part) for part in each] == [str, str, str, bool, str], (line, each)
        assert each.text, line
    return [each.text for each in suggestions]


def names_taken_by(verb, scope):
    reading = Reading(verb, scope)
    return [*(param.name for param in verb.params), *reading.rolls, *reading.choices]


def a_value_for(param, reading):
    """A word that this parameter accepts, where completion offers one or a plain one will do."""
    offers = [each.text for each in param.kind.suggestions(reading.scope)]
    for word in (*offers, "1", "x2", "d6"):
        with suppress(Refusal):
            reading.args[param.name] = param.kind.read(word, reading.scope)
            return word
    return None


def lines_up_to_each_place(verb, scope, leave_out_who):
    """`give `, `give Imp `, `give Imp burning `, and so on."""
    reading, line = Reading(verb, scope), f"{verb.name} "
    yield line
    for param in verb.params:
        word = param.form in (Form.NEEDED, Form.OPTIONAL) and a_value_for(param, reading)
        if word and not (param.implied and leave_out_who):
            line += f"{word} "
            yield line


@pytest.mark.parametrize("implied", [0, 1, 2], ids=["typed", "one-implied", "two-implied"])
def test_completion_after_every_parameter_of_every_verb(game, implied):
    history = Fight.example(game).do("option dice=auto", "next").history
    scope = history.scope(list(history.encounter.combatants)[:implied])
    someone = handle(next(iter(scope.table.everyone)))
    values = set()
    for verb in history.game.verbs.values():
        lines = list(lines_up_to_each_place(verb, scope, leave_out_who=implied > 0))
        for line in lines:
            for word in offered(line, scope):
                if not word.endswith("="):
                    offered(line + word[:1], scope)
        for line in (lines[0], lines[-1]):
            for name in names_taken_by(verb, scope):
                values.update(offered(f"{line}{name}=", scope))
                offered(f"{line}{name}@{someone}=", scope)
    assert {"yes", "auto", someone} <= values


def test_completion_in_an_amendment_of_every_verb_and_in_its_answer(game):
    history = Fight.example(game).history
    values = set()
    for verb in history.game.verbs.values():
        reading = Reading(verb, history.scope())
        for param in reading.missing:
            a_value_for(param, reading)
        step = Step(history.last_number + 1, Command(verb.name, verb.name, reading.args))
        history.apply(Played(store_step(step)))
        scope = attrs.evolve(history.scope(), pending=step.command)
        for line in ("amend ", f"amend {step.number} ", "answer "):
            offered(line, scope)
            for name in names_taken_by(verb, scope):
                values.update(offered(f"{line}{name}=", scope))
    assert {"yes", "auto"} <= values


def samples_of(kind):
    """Values of a fact's field."""
    if get_origin(kind) is Literal:
        return st.sampled_from(get_args(kind))
    if get_origin(kind) is tuple and get_args(kind)[-1] is ...:
        return st.lists(samples_of(get_args(kind)[0]), max_size=3).map(tuple)
    return facts_of_kind(kind) if attrs.has(kind) else st.from_type(kind)


def facts_of_kind(kind):
    fields = attrs.fields(attrs.resolve_types(kind))
    return st.builds(kind, **{field.alias: samples_of(field.type) for field in fields})


def subclasses(kind):
    return [each for child in kind.__subclasses__() for each in (child, *subclasses(child))]


def test_every_fact_is_listed_under_a_tag_of_its_own(game):
    listed = (*SHARED_FACTS, *load_game(game).rules.own_facts)
    tags = [kind.tag for kind in listed]
    assert sorted(tags) == sorted(set(tags))
    homes = (Fact.__module__, f"{games.__name__}.{game.replace('-', '_')}.")
    declared = [k for k in subclasses(Fact) if k.__module__.startswith(homes) and "tag" in vars(k)]
    assert {kind.__name__ for kind in declared} == {kind.__name__ for kind in listed}


@settings(max_examples=20)
@given(data=st.data())
def test_every_fact_is_read_back_as_it_was_stored(game, data):
    rules = load_game(game)
    kinds = (*SHARED_FACTS, *rules.rules.own_facts)
    step = Step(1, Command("note"), facts=tuple(data.draw(facts_of_kind(each)) for each in kinds))
    assert read_step(rules, json.loads(json.dumps(store_step(step)))) == step


def a_pc_and_a_foe(game):
    fight = Fight.example(game).do("option dice=auto")
    table = fight.history.table()
    pc = next(who for who in table.everyone if who.pc)
    return fight, pc, next(who for who in table.opponents(pc) if not who.secret)


def step_of(fight, line):
    """The step of a line, with the default for any question."""
    fight.do(line)
    while fight.history.pending:
        fight.do("answer")
    return fight.history.steps[-1]


def test_an_attack_reports_a_hit_or_a_miss(game):
    fight, pc, foe = a_pc_and_a_foe(game)
    hurt = False
    for _ in range(20):  # a step's number is never used again, so each has new dice
        step = step_of(fight, f"attack {handle(foe)} by={handle(pc)}")
        (result,) = step.facts_of(Hit) + step.facts_of(Missed)
        assert (result.who, result.by) == (foe.id, pc.id)
        dealt = [(fact.who, fact.by) for fact in step.facts_of(Damaged)]
        hurt = hurt or (isinstance(result, Hit) and (foe.id, pc.id) in dealt)
        fight.do("undo")
    assert hurt


def test_damage_and_healing_report_what_was_taken_and_regained(game):
    fight, pc, foe = a_pc_and_a_foe(game)
    fight.do(f"heal {handle(pc)} 99")
    (damaged,) = step_of(fight, f"damage {handle(pc)} 3 by={handle(foe)}").facts_of(Damaged)
    assert (damaged.who, damaged.by) == (pc.id, foe.id)
    assert 0 < damaged.amount <= 3
    (healed,) = step_of(fight, f"heal {handle(pc)} 99").facts_of(Healed)
    assert (healed.who, healed.amount) == (pc.id, damaged.amount)


def test_a_fall_is_reported_in_the_step_that_causes_it(game):
    fight, _, foe = a_pc_and_a_foe(game)
    for line in [f"damage {handle(foe)} 9", f"next {handle(foe)}", "next"] * 100:
        fell = [fact.state for fact in step_of(fight, line).facts_of(Fell) if fact.who == foe.id]
        if fight[foe.name]["state"] != "up":
            break
        assert fell == []
    assert fell == [fight[foe.name]["state"]]


def test_next_reports_whose_turn_starts(game):
    fight, pc, foe = a_pc_and_a_foe(game)
    fight.do("finish", "start")
    began = []
    for _ in range(25):
        started = step_of(fight, "next").facts_of(TurnStarted)
        if active := fight.history.encounter.fight.active:
            assert started[-1].who == active
            began.append(active)
    assert {pc.id, foe.id} <= set(began)


@pytest.mark.parametrize("name", GAMES)
def test_every_real_game_has_the_same_files_and_folders(name):
    folder = Path(games.__file__).parent / name.replace("-", "_")
    found = {path.name for path in folder.iterdir() if path.name[0] != "."} - {"__pycache__"}
    modules = {"__init__.py", "game.py", "stats.py"}
    # These become packages where a game has classes, or reads formats of its own.
    parts = ("book", "fields", "importing", "tactics")
    modules |= {part if part in found else f"{part}.py" for part in parts}
    assert found == modules | {"view", "rules", "verbs", "data"}
