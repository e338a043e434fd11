"""The combat screen."""
