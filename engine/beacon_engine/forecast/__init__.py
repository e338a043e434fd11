"""Playing a fight out many times, and rating it."""
