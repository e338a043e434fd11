"""Make docs/commands.md from the declarations of the commands, verbs and fields."""

from pathlib import Path

from beacon_engine.games import every_game
from beacon_engine.language.declare import Form
from beacon_engine.language.fields import STANDING
from beacon_engine.verbs import shared_verbs
from beacon_tui.cli import main
from beacon_tui.keyboard.keymap import ACTIONS
from tests.support import Fight

PAGE = Path(__file__).parents[2] / "docs/commands.md"


def table(headings, rows):
    yield ""
    for row in (headings, ["---"] * len(headings), *rows):
        yield "| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |"


def code(*words):
    return ", ".join(f"`{word}`" for word in words if word)


def commands():
    for name, command in sorted(main.commands.items()):
        context = main.context_class(command, info_name=name)
        options = [
            p.get_help_record(context)[0]
            for p in command.params
            if p.opts[0][0] == "-" and p.name != "version"
        ]
        usage = " ".join(
            [
                "beacon",
                name,
                *command.collect_usage_pieces(context)[1:],
                *(f"[{each}]" for each in options),
            ]
        )
        yield code(usage), " ".join(command.help.split("\n\n")[0].split())


def verbs(game, chosen, shared=False):
    at = Fight(game.name).history.table()
    for verb in sorted(chosen, key=lambda verb: verb.name):
        more = [*verb.rolls, *verb.choices]
        if not shared:
            more += [
                *game.rules.named_rolls(at, verb.name),
                *game.rules.named_choices(at, verb.name),
            ]
        words = [f"{name}=" for name in more]
        if verb.synopsis and not shared:
            hidden = (p for p in verb.params if p.form in (Form.NAMED, Form.FLAG))
            words[:0] = [p.name + "=" * (p.form is Form.NAMED) for p in hidden]
        yield (
            code(verb.key and verb.key.key),
            code(verb.usage),
            verb.help,
            code(*dict.fromkeys(words)),
        )


def lines():
    games, headings = list(every_game()), ("Key", "Verb", "Does", "Also takes")
    yield "# Command reference"
    yield ""
    yield "Made by `python3 dev.py docs`."
    yield "[The command line](language.md) explains WHO, dice and named rolls."
    yield from (
        "",
        "## The `beacon` command",
        "",
        "`beacon` alone opens the home screen, and `beacon FILE` an encounter.",
    )
    yield from table(("Command", "Does"), commands())
    yield from ("", "## Actions of the combat screen")
    yield from table(
        ("Key", "Action", "Does"),
        ((code(key) if key else "", code(name), does) for name, (key, does) in ACTIONS.items()),
    )
    yield from ("", "## Verbs of every game")
    yield from table(
        headings,
        verbs(
            games[0],
            shared_verbs(games[0].fields, games[0].rules.house_rules.values()),
            shared=True,
        ),
    )
    yield from table(("Field", "Means"), ((code(field.name), field.help) for field in STANDING))
    for game in games:
        yield from ("", f"## {game.title} (`{game.name}`)")
        at, own = Fight(game.name).history.table(), {verb.name for verb in game.own_verbs}
        extended = (
            v
            for v in game.verbs.values()
            if v.name in own
            or [*game.rules.named_rolls(at, v.name), *game.rules.named_choices(at, v.name)]
        )
        yield from table(headings, verbs(game, extended))
        yield from table(
            ("Field", "Means"),
            ((code(f.name), ": ".join(filter(None, (f.label, f.help)))) for f in game.fields),
        )
        yield from table(
            ("House rule", "Values, the default first", "Means"),
            ((code(r.name), code(*r.values), r.help) for r in game.rules.house_rules.values()),
        )


def text():
    return "\n".join(lines()) + "\n"


if __name__ == "__main__":
    PAGE.write_text(text(), "utf-8")
