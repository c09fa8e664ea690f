"""Messages to the person at the terminal."""

import sys


def say(message: str) -> None:
    """One line on standard error. Control characters, as in a file's name, are shown escaped."""
    shown = (c if c.isprintable() else c.encode("unicode_escape").decode() for c in message)
    print("graphterm:", "".join(shown), file=sys.stderr)
