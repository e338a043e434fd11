"""What Beacon TUI keeps on disk: encounters, the library, sheets and settings."""

from .encounter_file import EncounterFile

__all__ = ["EncounterFile"]
