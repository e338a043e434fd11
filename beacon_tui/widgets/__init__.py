"""The widgets that screens are made of. They hold no game state."""
