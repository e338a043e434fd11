"""Importing creatures into the library."""

from .screen import ImportScreen

__all__ = ["ImportScreen"]
