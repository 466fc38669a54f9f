"""Keeping private links out of the server's log."""

import logging
import re

PRIVATE_PATH = re.compile(r"(/(?:setup|link|p|pass|q|r|unsubscribe|watch)/)[\w-]+")


class HideLinks(logging.Filter):
    """A private link is a password, and errors are logged with their path."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = PRIVATE_PATH.sub(r"\1...", record.getMessage()), None
        return True
