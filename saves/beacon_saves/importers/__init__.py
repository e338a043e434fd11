"""Reading creatures from files and pasted text, whose format is told from their content."""

from .haul import Haul, gather

__all__ = ["Haul", "gather"]
