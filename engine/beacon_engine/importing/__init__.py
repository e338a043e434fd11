"""What a game needs in order to read creatures that other books and programs wrote."""
