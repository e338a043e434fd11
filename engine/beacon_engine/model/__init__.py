"""The data that everything else works on: state, facts, steps, records and views."""
