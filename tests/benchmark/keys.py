"""How soon a key is answered."""

from beacon_saves import EncounterFile
from tests.tools.terminal import Terminal

from .fights import encounter, fight_of, small_fight, stock_library
from .measuring import BEACON, KEYS, app_on, hello_world, idle_cpu, in_turns, memory


def watch_lag(path, app):
    with Terminal([*BEACON, "watch", path]) as screen:
        screen.wait_for("Party")

        def lag():
            screen.burst(0.13, 0.13)
            app.burst(0)
            app.send(" ")
            return screen.burst(2)[-1][0] - app.sent

        return in_turns(15, lag=lag)["lag"]


def plain_keys(key):
    small, large = small_fight(), fight_of("large", 200)
    with hello_world() as yardstick, app_on(small) as few, app_on(large) as many:
        keys = in_turns(
            KEYS,
            hello=lambda: key(yardstick, " "),
            few=lambda: key(few, " "),
            many=lambda: key(many, " "),
        )
        yield "`space` to repaint, saving included", keys["few"], keys["hello"], "ms", 3
        yield "The same with 200 combatants, against 12", keys["many"], keys["few"], "ms", 1.2
        yield "Memory with 200 combatants", memory(many), memory(yardstick), "MiB", 1.5
        yield "Idle CPU, against 1% of a core", idle_cpu(many), 1, "%", 1
        yield "`watch` following a key, against 250 ms", watch_lag(small, few), 250, "ms", 1


def volley(key):
    """Each is undone, so that all fifty have an Act for the next, which has other dice."""
    lines = ("add Ash Imp x50 group=yes", "start", "next imp1", "attack party")
    path = encounter("volley", "set party max_hp=9999 hp=9999", *lines)
    with app_on(small_fight()) as few, app_on(path) as group:

        def attack():
            took = key(group, ".")
            key(group, "u")
            return took

        def typed():
            key(group, "a")
            took = key(group, "\r")
            key(group, "u")
            return took

        keys = in_turns(KEYS // 2, plain=lambda: key(few, " "), attack=attack, typed=typed)
        key(group, ".")
    assert len(EncounterFile(path).history.steps[-1].command.args["volley"]) == 50
    yield "A group of 50 attacking by `.`, against `space`", keys["attack"], keys["plain"], "ms", 3
    yield "The same by the Enter of `a⏎`", keys["typed"], keys["plain"], "ms", 3


def triggers(key):
    """Of every kind. The fights are alike but for them, and turns and damage happen in both."""
    events = ["round=999", "start=ghost", "end=ghost", "hurt=ghost", "full=Roof"]
    events += ["half=imp1", "half=imp*", "down=imp*", "down=party", "down=imp2"]
    armed = [f'when {events[n % len(events)]} "note Number {n}"' for n in range(200)]
    scene = ("add Ghost hp=9 arrives=later", "clock Roof 4")
    bare, path = fight_of("bare", 12, *scene), fight_of("triggers", 12, *scene, *armed)
    with app_on(bare) as without, app_on(path) as waiting:
        keys = in_turns(KEYS, plain=lambda: key(without, " "), armed=lambda: key(waiting, " "))
    assert len(EncounterFile(path).history.encounter.triggers) == 200
    yield "`space` with 200 triggers waiting, against none", keys["armed"], keys["plain"], "ms", 1.2


def searching(key):
    small = small_fight()
    stock_library(2000)
    with hello_world() as yardstick, app_on(small) as app:
        app.send("+")
        app.wait_for("Library")
        typing = iter([*"frost tr", *"\x7f" * 8] * KEYS)
        keys = in_turns(
            KEYS, hello=lambda: key(yardstick, " "), search=lambda: key(app, next(typing))
        )
    yield "A search key over 2,000 creatures", keys["search"], keys["hello"], "ms", 10
