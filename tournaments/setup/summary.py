"""A tournament's settings in plain words, for the top of Settings and for its poster."""

from collections.abc import Iterator

from django.utils.text import capfirst

from engine.translation import gettext as _
from engine.translation import ngettext
from tournaments.models import Tournament
from tournaments.rules.structure import level_number


def summary_of(tournament: Tournament) -> str:
    """Such as “$20 buy-in, 10,000 chips, rebuys until the end of the first break, 9 at a table.”"""
    parts = [*_prices(tournament), *more_chips(tournament), *_play(tournament)]
    return capfirst(", ".join(parts)) + "."


def _prices(tournament: Tournament) -> Iterator[str]:
    money, fees = tournament.money, tournament.fee_minor + tournament.staff_minor
    if not tournament.entry_price:
        yield _("free to enter")
    elif fees:
        text = _("{buy_in} buy-in + {fee} fee")
        yield text.format(buy_in=money(tournament.buy_in_minor), fee=money(fees))
    elif tournament.buy_in_minor:
        yield _("{buy_in} buy-in").format(buy_in=money(tournament.buy_in_minor))
    if tournament.bounty_minor:
        bounties = {
            "fixed": _("{bounty} bounty"),
            "progressive": _("{bounty} progressive bounty"),
            "mystery": _("{bounty} mystery bounty"),
        }
        yield bounties[tournament.bounty_kind].format(bounty=money(tournament.bounty_minor))
    if tournament.guarantee_minor:
        yield _("{pool} guaranteed").format(pool=money(tournament.guarantee_minor))
    if least := tournament.guaranteed_prizes_minor:
        yield _("{prize} guaranteed for first").format(prize=money(least[0]))
    if tournament.target_chips:
        text = _("a {seat} seat for reaching {chips} chips")
        yield text.format(
            seat=money(tournament.seat_minor), chips=tournament.number(tournament.target_chips)
        )
    elif tournament.seat_minor:
        yield _("a satellite for {seat} seats").format(seat=money(tournament.seat_minor))
    yield _("{chips} chips").format(chips=tournament.number(tournament.starting_chips))


def more_chips(tournament: Tournament) -> Iterator[str]:
    closing = until_row_with(tournament, "ends_registration") or _("until registration closes")
    if (most := tournament.max_rebuys) != 0:
        until = until_row_with(tournament, "ends_rebuys") or closing
        limited = ngettext("one rebuy {until}", "{most} rebuys {until}", most or 0)
        yield (limited if most else _("rebuys {until}")).format(most=most, until=until)
    if (most := tournament.max_reentries) != 0:
        limited = ngettext("one re-entry {until}", "{most} re-entries {until}", most or 0)
        yield (limited if most else _("re-entries {until}")).format(most=most, until=closing)
    if tournament.max_rebuys == tournament.max_reentries == 0:
        yield _("no rebuys or re-entries")
    if prices := [price.total for price in tournament.prices_of("add_on")]:
        most = tournament.max_add_ons
        if not any(prices):
            text = ngettext("a free add-on", "{most} free add-ons", most)
        elif len(set(prices)) > 1:
            text = ngettext("an add-on from {price}", "{most} add-ons from {price}", most)
        else:
            text = ngettext("an add-on for {price}", "{most} add-ons for {price} each", most)
        yield text.format(most=most, price=tournament.money(min(prices)))


def _play(tournament: Tournament) -> Iterator[str]:
    room = tournament.flight.room
    yield {
        "standard": _("{seats} at a table"),
        "shootout": _("a shootout with {seats} at a table"),
        "heads_up": _("a heads-up bracket"),
    }[room.format].format(seats=room.seats_per_table)
    if tournament.max_players:
        yield _("capped at {cap} players").format(cap=tournament.number(tournament.max_players))
    if room.dealt:
        yield _("dealt to phones")
    if tournament.on_tab:
        yield _("paid at the end")


def until_row_with(tournament: Tournament, flag: str) -> str:
    """When the row with this flag ends, or empty if no row has it."""
    levels = tournament.levels
    position = next((n for n, row in enumerate(levels) if getattr(row, flag)), None)
    if position is None:
        return ""
    if not levels[position].is_break:
        text = _("until the end of level {number}")
    elif any(row.is_break for row in levels[:position]):
        text = _("until the end of the break after level {number}")
    else:
        text = _("until the end of the first break")
    return text.format(number=level_number(levels, position))
