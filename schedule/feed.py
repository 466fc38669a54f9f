"""The public calendar as iCalendar (RFC 5545)."""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta

from icalendar import Calendar, Event, vDuration

from engine.translation import gettext as _
from live.priority import give_way
from schedule.listings import Item, Status

LOOKS_BACK = timedelta(days=31)
LOOKS_AHEAD = timedelta(days=366)
REFRESH = timedelta(hours=6)


def as_ics(
    items: Iterable[Item], now: datetime, address_of: Callable[[str], str], is_feed: bool = True
) -> bytes:
    feed = Calendar()
    feed.add("prodid", "-//Shuffle Up//Calendar//EN")
    feed.add("version", "2.0")
    if is_feed:  # with a name, an app would make a new calendar for a single event
        for name in ("name", "x-wr-calname"):  # the standard property, and the one most apps read
            feed.add(name, _("Poker tournaments"))
        feed.add("refresh-interval", vDuration(REFRESH), {"VALUE": "DURATION"})
    for item in items:
        give_way()
        feed.add_component(entry := _calendar_entry(item, now, address_of))
        if is_feed:
            entry.add("transp", "TRANSPARENT")  # or a subscriber would look busy every night
    return bytes(feed.to_ical())


def _calendar_entry(item: Item, now: datetime, address_of: Callable[[str], str]) -> Event:
    """Times are given in UTC, so that no calendar app has to know the zone's rules."""
    cancelled, terms = item.status is Status.CANCELLED, item.terms
    price = terms.money(terms.entry_price) if terms.entry_price else _("Free entry")
    entry = Event()
    entry.add("uid", str(item.uid))
    entry.add("dtstamp", now.astimezone(UTC))
    entry.add("dtstart", item.starts_at.astimezone(UTC))
    entry.add("duration", item.length)
    # Some apps ignore the status, so the title says that it is cancelled too.
    entry.add("summary", _("Cancelled: {name}").format(name=item.name) if cancelled else item.name)
    entry.add("status", "CANCELLED" if cancelled else "CONFIRMED")
    template = (
        _("{price} · {chips:,} chips") if terms.flight.is_for_sale else _("For those who bagged")
    )
    entry.add("description", template.format(price=price, chips=terms.starting_chips))
    if item.path:
        entry.add("url", address_of(item.path))
    if item.path and terms.venue_address:  # with no path, the terms may be an unlisted template's
        entry.add("location", terms.venue_address)
    return entry
