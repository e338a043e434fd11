"""A form for any fields. It knows no game, and nothing of what the fields describe."""
