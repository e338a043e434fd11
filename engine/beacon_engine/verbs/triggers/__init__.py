"""Triggers and the offers that they make. A hazard is a trigger that runs unasked."""
