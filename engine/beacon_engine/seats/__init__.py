"""What a player at a phone may see and ask for. It knows nothing of sockets."""
