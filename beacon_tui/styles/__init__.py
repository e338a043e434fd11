"""Themes, tones and stylesheets."""
