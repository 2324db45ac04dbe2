"""Text for a console that lacks some of its letters, as redirected output on Windows does."""

import sys


def printable(text: str) -> str:
    """`text`, with an escape for each letter that standard output cannot encode."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)
