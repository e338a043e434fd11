"""What a game's rules may use, and the protocols that a game fills."""
