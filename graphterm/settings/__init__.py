"""One typed, frozen object that holds every choice, filled from TOML, flags or keywords."""

from graphterm.settings.fields import Settings
from graphterm.settings.kinds import LinkAnalysis, TermList

__all__ = ["LinkAnalysis", "Settings", "TermList"]
