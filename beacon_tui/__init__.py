"""The `beacon` command and its app."""

__all__: list[str] = []
