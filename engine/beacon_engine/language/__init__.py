"""The command language: how a verb is declared, and how a line becomes a command."""
