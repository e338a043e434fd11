"""The rules of Aspects of Nature, one subject a file."""
