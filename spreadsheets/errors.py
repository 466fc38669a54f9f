"""How a file is refused, and how large it may be."""

MAX_BYTES = 5 * 1024 * 1024
MAX_UNZIPPED_BYTES = 50 * 1024 * 1024
MAX_FILE_ROWS = 50_000


class Unreadable(ValueError):
    """A file that cannot be imported. The message names the row, the value and the fix."""


class TooLarge(Unreadable):
    """A file past the limit on bytes, unzipped size or rows."""
