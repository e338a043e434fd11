"""Campaigns on disk: one file for the party, one for each fight, and what passes between."""
