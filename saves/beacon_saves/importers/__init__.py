"""Reading creatures from files and pasted text, whose format is told from their content."""

from .import_result import ImportResult, gather

__all__ = ["ImportResult", "gather"]
