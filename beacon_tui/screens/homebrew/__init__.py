"""Homebrew without an editor: a list of the GM's own rules, and a form for each."""

from .screen import HomebrewScreen

__all__ = ["HomebrewScreen"]
