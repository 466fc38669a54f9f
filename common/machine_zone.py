"""The time zone that the server's own clock is set to."""

from datetime import UTC, datetime, tzinfo

import tzlocal


def machine_zone() -> tzinfo:
    """The named zone, or else today's offset from UTC. Windows has zones that tzlocal lacks."""
    try:
        return tzlocal.get_localzone()
    except (LookupError, OSError, ValueError):
        return datetime.now(UTC).astimezone().tzinfo or UTC
