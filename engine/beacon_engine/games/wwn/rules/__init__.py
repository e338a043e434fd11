"""The rules of Worlds Without Number, one subject a file."""
