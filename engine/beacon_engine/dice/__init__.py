"""Dice: their notation, a roller that takes its faces from the caller, and exact odds."""
