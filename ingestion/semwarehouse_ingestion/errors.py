"""The one error that users are meant to read."""


class SemwarehouseError(Exception):
    """A problem that the user can mend. The message names the cause and the way out."""
