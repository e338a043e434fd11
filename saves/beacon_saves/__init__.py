"""What Beacon TUI keeps on disk: encounters, the library, sheets and settings."""

from .encounters.file import EncounterFile

__all__ = ["EncounterFile"]
