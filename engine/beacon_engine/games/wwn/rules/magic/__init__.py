"""Spells, arts and creatures' powers. Every file here is imported once a hook is first needed."""
