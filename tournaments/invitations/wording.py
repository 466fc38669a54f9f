"""What a poster, an invitation and a reminder say about an event. All of it is public."""

from dataclasses import dataclass

from django.utils.text import capfirst

from common import dates
from engine.translation import gettext as _
from engine.translation import ngettext
from tournaments.desk.attendance import Attendance
from tournaments.models import Tournament
from tournaments.setup import summary
from tournaments.state.standings import Standings


@dataclass(frozen=True, slots=True)
class Billing:
    """An event as it is billed. A part that does not apply is empty."""

    tournament: Tournament

    @property
    def when(self) -> str:
        start = self.tournament.scheduled_at
        return dates.with_time(start.astimezone(self.tournament.zone), "full") if start else ""

    @property
    def price(self) -> str:
        price = self.tournament.entry_price
        return self.tournament.money(price) if price else _("Free")

    @property
    def offer(self) -> str:
        """Such as “$1,100 for 40,000 chips”."""
        message = (
            _("{price} for {chips} chips")
            if self.tournament.entry_price
            else _("Free, with {chips} chips")
        )
        return message.format(
            price=self.price, chips=self.tournament.number(self.tournament.starting_chips)
        )

    @property
    def breakdown(self) -> str:
        """Where the price goes, unless it all goes to the prize pool."""
        tournament = self.tournament
        parts = {
            _("{amount} prize pool"): tournament.buy_in_minor,
            _("{amount} bounty"): tournament.bounty_minor,
            _("{amount} fee"): tournament.fee_minor,
            _("{amount} dealer fee"): tournament.staff_minor,
        }
        if tournament.entry_price == tournament.buy_in_minor:
            return ""
        return " + ".join(
            part.format(amount=tournament.money(minor)) for part, minor in parts.items() if minor
        )

    @property
    def guarantee(self) -> str:
        minor = self.tournament.guarantee_minor
        return _("{pool} guaranteed").format(pool=self.tournament.money(minor)) if minor else ""

    @property
    def re_entry(self) -> str:
        return capfirst(", ".join(summary.more_chips(self.tournament)))

    @property
    def late_entry(self) -> str:
        return capfirst(summary.until_row_with(self.tournament, "ends_registration"))

    @property
    def levels(self) -> str:
        minutes = sorted(
            {round(row.seconds / 60) for row in self.tournament.levels if not row.is_break}
        )
        alike = ngettext("{most} minute", "{most} minutes", minutes[0])
        message = _("{least} to {most} minutes") if len(minutes) > 1 else alike
        return message.format(least=minutes[0], most=minutes[-1])

    @property
    def headlines(self) -> list[str]:
        """When, where and for how much."""
        money = ", ".join(filter(None, (self.offer, self.guarantee)))
        return list(filter(None, (self.when, self.tournament.venue_address, money)))


def invitation(tournament: Tournament, link: str) -> str:
    billing = Billing(tournament)
    facts = "\n".join([tournament.title, *billing.headlines, billing.re_entry])
    ask = _("Are you in? {link}") if tournament.self_registration else _("Details: {link}")
    return "\n\n".join(filter(None, (facts, tournament.description, ask.format(link=link))))


def reminder(standings: Standings, link: str) -> str:
    tournament = standings.tournament
    lines = [_("Reminder: {name}").format(name=tournament.title), *Billing(tournament).headlines]
    if tournament.self_registration:
        lines.append(_("So far: {count}").format(count=Attendance(standings).summary))
    ask = (
        _("Reply, or change your answer: {link}")
        if tournament.self_registration
        else _("Details: {link}")
    )
    return "\n".join(lines) + "\n\n" + ask.format(link=link)


def seat_is_free(tournament: Tournament, link: str) -> str:
    lines = [_("A seat has come free at {name}, and it is yours.").format(name=tournament.title)]
    ask = _("If you can no longer come, say so here: {link}").format(link=link)
    return "\n".join([*lines, *Billing(tournament).headlines]) + "\n\n" + ask
