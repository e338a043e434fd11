"""The rules of Beacon Road, one subject a file."""
