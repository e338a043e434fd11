"""What is told about an encounter, in any game: JSON, the players' share, recaps."""
