"""The `beacon` command. Only those that open the app import Textual."""

from typing import Any

import click

from ..launch import ending_plainly
from . import (
    balance,
    campaigns,
    dice,
    encounters,
    forecasts,
    importing,
    library,
    reports,
    screens,
    serve,
)

_VERSION = click.version_option(package_name="beacon-tui", prog_name="beacon")


class _Beacon(click.Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """A first word that is no command is a file to open."""
        if args[0] not in self.commands and not args[0].startswith("-") and len(args) == 1:
            args = ["open", *args]
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        clicks_own = (click.ClickException, click.Abort, click.exceptions.Exit)
        with ending_plainly(*clicks_own):
            return super().invoke(ctx)


@click.group(
    cls=_Beacon,
    invoke_without_command=True,
    subcommand_metavar="[FILE | COMMAND [ARGS]...]",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@_VERSION
@click.pass_context
def main(ctx: click.Context) -> None:
    """A keyboard-driven combat tracker.

    With no arguments it opens the home screen, and with FILE that encounter or campaign.
    FILE is a path, or the name of a saved one. New here? Try `beacon demo`.
    """
    if ctx.invoked_subcommand is None:
        screens.home()


@main.command()
@_VERSION
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(shell: str) -> None:
    """Print a script that completes `beacon` commands in SHELL.

    For bash, put this in ~/.bashrc:  eval "$(beacon completion bash)"
    """
    from click.shell_completion import get_completion_class

    completer = get_completion_class(shell)
    assert completer
    click.echo(completer(main, {}, "beacon", "_BEACON_COMPLETE").source())


for _module in (
    screens,
    serve,
    encounters,
    campaigns,
    reports,
    forecasts,
    balance,
    library,
    importing,
    dice,
):
    for _command in _module.COMMANDS:
        main.add_command(_VERSION(_command))
