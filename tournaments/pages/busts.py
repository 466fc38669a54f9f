"""Finding a player who is out, and the sheet that records the bust."""

from django.http import HttpResponse

from accounts.models import Role
from players import member_cards
from players.directory import name_key
from tournaments.busts.views.bounties import MOST_UNSEATED_SHOWN
from tournaments.home_game.views import host
from tournaments.models import Entry
from tournaments.state import listings
from tournaments.web.visits import StaffVisit, staff_page


@staff_page()
def bust_matches(visit: StaffVisit) -> HttpResponse:
    """The players who match what was typed. `picked` is the player whom Enter would choose."""
    found = listings.by_name(listings.find(visit.tournament, visit.query))
    matches = list(found.still_in()[:8]) if visit.query else []
    exact = [entry for entry in matches if name_key(entry.name) == name_key(visit.query)]
    exact = exact or [entry for entry in matches if not _is_part_of_a_number(visit.query, entry)]
    picked = exact[0] if len(exact) == 1 else None
    table = visit.room.table_typed(visit.query)
    if table:
        if picked and picked.player:  # table 117 was as likely meant as member 117
            picked = None
        seated = [seat.entry for seat in table.seats if seat.entry]
        matches = list(dict.fromkeys([*([picked] if picked else []), *seated, *matches]))
    is_unmatched_name = not (matches or table) and any(map(str.isalpha, visit.query))
    out = list(found.latest_of_each()[:8]) if is_unmatched_name else []
    tournament, now = visit.tournament, visit.standings.now
    on_break = tournament.levels[tournament.flight.clock_at(now).position].is_break
    is_add_on_time = on_break or not tournament.add_ons_at_break
    return visit.show(
        "pages/bust_matches",
        matches=matches,
        picked=picked,
        table=table,
        out=out,
        is_a_new_name=is_unmatched_name and not out,
        sells_add_ons=is_add_on_time and tournament.flight.windows_at(now).add_ons,
    )


@staff_page(*Role)
def bust_sheet(visit: StaffVisit, entry_id: int) -> HttpResponse:
    entry = visit.entry(entry_id)
    visit.actor.require_table(entry.seat.table if entry.seat else None)
    asks_who_won = (
        visit.tournament.bounty_minor and not entry.seat and "in_full" not in visit.request.GET
    )
    nameless = host.tally(visit).unseated.blank if asks_who_won else []
    if nameless and "rebuy" not in visit.request.GET:
        return host.winner_sheet(visit, entry)
    others = visit.tournament.field.still_in().with_seats().exclude(pk=entry.pk)
    at_table = others.filter(stint__occupant__table=entry.occupant.table_id)
    others = at_table.order_by("stint__occupant__seat") if entry.seat else listings.by_name(others)
    if "rebuy" in visit.request.GET:
        visit.actor.require(Role.CASHIER, scope=visit.tournament.address)
        others = others.exclude(pk__in=nameless)[:MOST_UNSEATED_SHOWN]
        return visit.show(
            "pages/rebuy_sheet", entry=entry, others=others, has_nameless=bool(nameless)
        )
    return visit.show("pages/bust_sheet", entry=entry, others=others[:MOST_UNSEATED_SHOWN])


def _is_part_of_a_number(query: str, entry: Entry) -> bool:
    """Whether the query is a card number that is not wholly this player's.

    A scanner types a number and presses Enter, so member 101 must not pick member 1012.
    """
    if not entry.player or listings.SEAT_TYPED.fullmatch(query):
        return False
    return member_cards.is_a_code(query) and member_cards.key(query) != entry.player.member_key
