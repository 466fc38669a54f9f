class Refused(Exception):
    """The rules, or the state of play, do not allow this. The message can be read aloud."""


class Invalid(Refused):
    """Wrong in itself, whatever the state of play."""
