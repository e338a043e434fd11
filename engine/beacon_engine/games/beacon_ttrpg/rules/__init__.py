"""The rules of BEACON, one subject a file."""
