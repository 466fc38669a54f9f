"""Pictures for a chat group: an event's poster, and one player's result."""

from common import dates
from engine.translation import gettext as _
from engine.translation import ngettext, ordinal
from tournaments.branding import lettering
from tournaments.branding.canvas import Canvas
from tournaments.branding.lettering import BOLD, REGULAR
from tournaments.invitations.wording import Billing
from tournaments.models import Tournament
from tournaments.state.listings import Line
from tournaments.state.standings import Standings

WIDTH, HEIGHT, MARGIN = 1200, 630, 72  # the shape that chat apps show whole
SMALLEST_SHARE = 0.6  # of its size that a long line shrinks to, before it is cut short


def poster(tournament: Tournament) -> bytes:
    card, billing = _Card(tournament), Billing(tournament)
    card.line(270, tournament.title, 84, card.palette.text, BOLD)
    card.line(350, billing.when, 46, card.palette.accent, BOLD)
    card.line(412, tournament.venue_address, 34, card.palette.dim)
    card.footer(billing.offer, billing.guarantee)
    return card.as_png()


def result(standings: Standings, line: Line) -> bytes:
    assert line.finish is not None
    tournament, place, card = standings.tournament, line.finish.place, _Card(standings.tournament)
    if line.entry.qualified or (place <= standings.seats and not standings.is_provisional):
        headline = _("Won a seat")
    else:
        headline = _("Winner") if place == 1 else _("{place} place").format(place=ordinal(place))
    field = ngettext("{count} entry", "{count} entries", standings.entries)
    facts = [field.format(count=tournament.number(standings.entries))]
    if won := (line.finish.prize_minor or 0) + line.bounties_won_minor:
        facts.insert(0, _("Won {amount}").format(amount=tournament.money(won)))
    if standings.is_provisional:
        facts.append(_("provisional"))
    card.line(238, line.entry.label, 60, card.palette.text, BOLD)
    card.line(384, headline, 140, card.palette.accent, BOLD)
    card.line(458, " · ".join(facts), 42, card.palette.text)
    day = tournament.date_at(tournament.starts_at or line.entry.created_at)
    card.footer(tournament.name, dates.show(day, "long"))
    return card.as_png()


class _Card(Canvas):
    def __init__(self, tournament: Tournament) -> None:
        super().__init__((WIDTH, HEIGHT), tournament.look)
        self.pen.rectangle((0, HEIGHT - 120, WIDTH, HEIGHT), self.palette.edge)
        self.pen.rectangle((0, 0, WIDTH, 10), self.palette.accent)
        room = WIDTH - 2 * MARGIN - self.logo(WIDTH - MARGIN, 48, (280, 110))
        venue = self.look.name if self.look else "Shuffle Up"
        self.left_text(MARGIN, 112, venue, 32, self.palette.dim, room, BOLD)

    def line(self, y: int, text: str, size: int, ink: str, weight: int = REGULAR) -> None:
        room = WIDTH - 2 * MARGIN
        share = room / max(room, lettering.width(text, size, weight))
        self.left_text(MARGIN, y, text, int(size * max(share, SMALLEST_SHARE)), ink, room, weight)

    def footer(self, left: str, right: str) -> None:
        room = WIDTH - 2 * MARGIN - lettering.width(right, 36, BOLD) - 40
        self.left_text(MARGIN, HEIGHT - 47, left, 36, self.palette.text, room, BOLD)
        self.right_text(WIDTH - MARGIN, HEIGHT - 47, right, 36, self.palette.accent, BOLD)
