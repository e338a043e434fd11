"""What the keys of the book's spells cannot say."""
