"""Messages for the person at the terminal. They go to standard error, and data never does."""

import sys


def printable(text: str) -> str:
    """The text with control characters spelled out, so that a word cannot steer the terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def say(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)
