"""The exceptions that say why something was not done, in words meant for the user."""


class Refused(Exception):
    """The rules, or the state of play, do not allow this. The message can be read aloud."""


class Invalid(Refused):
    """The input is wrong in itself, whatever the state of play."""
