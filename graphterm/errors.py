"""What graphterm raises and warns about when the cause is the user's to mend."""

from collections.abc import Iterable
from difflib import get_close_matches


class GraphtermError(ValueError):
    """Bad input or settings. The message is one line that names the file, if any, and the cause."""


class GraphtermWarning(UserWarning):
    """Something was left out or cut short, and the run went on."""


def unknown(kind: str, name: object, choices: Iterable[str]) -> GraphtermError:
    """The error for a name that is not among `choices`, with the likeliest correction."""
    choices = list(choices)
    if close := get_close_matches(str(name).lower(), choices, n=1):
        hint = f"did you mean {close[0]!r}?"
    else:
        hint = "choose from " + ", ".join(choices[:20]) + (", …" if len(choices) > 20 else "")
    return GraphtermError(f"unknown {kind} {name!r}; {hint}")
