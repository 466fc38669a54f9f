"""What there is to tell phones of, worked out from what is stored.

A locked phone shows its alerts to anybody. So one says no more than the public pages do, and never
names its own player.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from django.core.cache import cache
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import translation

from accounts import languages
from common.transactions import reading
from engine.translation import ENGLISH
from engine.translation import gettext_lazy as _
from tables.models import LONGEST_DELAY
from tables.rules import autopilot
from tables.rules.balance import Kind
from tournaments.alerts.listeners import Listeners
from tournaments.alerts.push import Browser, Message
from tournaments.models import SignUp, Stint
from tournaments.state import listings
from tournaments.state.live_tables import states, table
from tournaments.state.standings import Standings

RECENT = timedelta(minutes=2)  # anything older is no longer news
BREAK_WARNING_MS = 120_000
TURN_GRACE = timedelta(seconds=4)  # a player who is looking acts before their phone buzzes
HOUR = 3600
Alert = tuple[Message, set[Browser]]


@dataclass
class News:
    standings: Standings

    def __post_init__(self) -> None:
        self.tournament, self.now = self.standings.tournament, self.standings.now
        self.flight, self.listeners = self.tournament.flight, Listeners(self.tournament)
        self.playing = self.flight.stints.filter(live=True)

    def not_yet_told(self) -> Iterator[Alert]:
        yield from self._turns()
        yield from self._moves()
        yield from self._floor_work()
        yield from self._next_day_seats()
        yield from self._end_of_break()
        yield from self._starred_busts()

    def of_a_seat(self, sign_up: SignUp) -> Iterator[Alert]:
        """For somebody who was waiting, and now has a seat."""
        text, seconds = _("A seat has come free, and it is yours."), 24 * HOUR
        if sign_up.at_desk:
            text, seconds = _("Your seat is ready. Go to the desk now."), 600
        return self._alerts(self.listeners.of_sign_up(sign_up), text, "join", "seat", seconds)

    def _is_new(self, key: object, seconds: int = 2 * HOUR) -> bool:
        """True only once for each key, whichever worker asks."""
        key = f"told:{self.tournament.epoch}:{self.flight.pk}:{key}".replace(" ", "")
        return cache.add(key, True, seconds)

    def _alerts(
        self, browsers: set[Browser], text: str, page: str, tag: str, seconds: int, **values: object
    ) -> Iterator[Alert]:
        """One for each language that these browsers read."""
        tournament = self.tournament
        path = reverse(page, args=[tournament.address])
        for language in {browser.language for browser in browsers}:
            is_offered = page != "floor" or languages.is_complete(language)
            with translation.override(language if is_offered else ENGLISH):
                title = tournament.title if tournament.public else "Shuffle Up"
                body = text.format(day=self.flight.label, **values)
            readers = {browser for browser in browsers if browser.language == language}
            yield Message(title, body, path, f"{tag}-{tournament.pk}", seconds), readers

    def _seats(self, stints: QuerySet[Stint], text: str, seconds: int) -> Iterator[Alert]:
        seated = stints.exclude(occupant__table=None)
        for number, at, seat in seated.values_list(
            "number", "occupant__table__number", "occupant__seat"
        ):
            if browsers := self.listeners.of_players([number]):
                yield from self._alerts(
                    browsers, text, "player", "seat", seconds, table=at, seat=seat
                )

    def _moves(self) -> Iterator[Alert]:
        lately = self.flight.room.occupants.filter(moved_at__gt=self.now - RECENT)
        for at in lately.values_list("moved_at", flat=True).distinct():
            if self._is_new(f"move {at}"):
                moved = self.playing.filter(occupant__moved_at=at)
                yield from self._seats(moved, _("Please move to table {table}, seat {seat}."), 600)

    def _next_day_seats(self) -> Iterator[Alert]:
        opened = self.flight.opened_at
        if opened and opened > self.now - RECENT and self._is_new(f"day {opened}"):
            text = _("Your seat for {day} is table {table}, seat {seat}.")
            yield from self._seats(self.playing, text, 24 * HOUR)

    def _end_of_break(self) -> Iterator[Alert]:
        clock, levels = self.flight.clock_at(self.now), self.tournament.levels
        row, *later = levels[clock.position : clock.position + 2]
        play_follows = later and not later[0].is_break and not row.stops_clock
        is_long = row.seconds * 1000 > BREAK_WARNING_MS
        if not (clock.running and row.is_break and is_long and play_follows):
            return
        if clock.remaining_ms <= BREAK_WARNING_MS and self._is_new(f"break {clock.position}", 150):
            is_on_time = clock.remaining_ms > 0.75 * BREAK_WARNING_MS
            body = (
                _("The break ends in two minutes.")
                if is_on_time
                else _("The break is about to end.")
            )
            browsers = self.listeners.of_players(self.playing.values_list("number", flat=True))
            yield from self._alerts(browsers, body, "player", "break", clock.remaining_ms // 1000)

    def _turns(self) -> Iterator[Alert]:
        if not self.flight.room.dealt:
            return
        waiting = self.flight.room.tables.filter(
            waiting_since__lte=self.now - TURN_GRACE, held=False
        )
        for number, since in waiting.exclude(hand=None).values_list("number", "waiting_since"):
            if self._is_new(f"turn {number} {since}"):
                with reading():
                    live = table.read(self.tournament, number)
                    is_awaited = not live.deck_is_lost and states.waits_for_a_person(live)
                    seat = (
                        is_awaited
                        and live.table.waiting_since == since
                        and autopilot.awaited(live.state)
                    )
                    numbers = [live.entries[seat].number] if seat else []
                browsers, seconds = (
                    self.listeners.of_players(numbers),
                    self.flight.room.turn_seconds,
                )
                yield from self._alerts(browsers, _("It is your turn."), "player", "turn", seconds)

    def _starred_busts(self) -> Iterator[Alert]:
        delayed_until = self.flight.room.delayed_until
        was_delayed = delayed_until and delayed_until > self.now - RECENT
        since = self.now - RECENT - (LONGEST_DELAY if was_delayed else timedelta())
        out = self.standings.for_the_public().delayed.out(self.tournament.field)
        for entry in out.busted().filter(busted_at__gt=since).select_related("player"):
            if self._is_new(f"bust {entry.pk} {entry.busted_at}"):
                named = _("{name} is out.")
                body = named if self.tournament.public else _("A player whom you starred is out.")
                browsers, tag = self.listeners.who_starred(entry.number), f"star-{entry.number}"
                yield from self._alerts(browsers, body, "follow", tag, HOUR, name=entry.label)

    def _floor_work(self) -> Iterator[Alert]:
        if not self.listeners.floor:
            return
        calls = self.flight.calls.filter(
            closed_at=None, claimed_by="", made_at__gt=self.now - RECENT
        )
        for call in calls:
            if self._is_new(f"call {call.pk}"):
                body = _("Table {table} needs the floor.")
                browsers, tag = self.listeners.of_the_floor([call.table]), f"call-{call.table}"
                yield from self._alerts(browsers, body, "floor", tag, 300, table=call.table)
        if self.flight.room.dealt or not self._is_new(f"version {self.tournament.version}"):
            return
        # A proposal has the same id whenever it is due, so it is new if it was not due last time.
        due = {each.id: each for each in listings.proposals(self.tournament) if not each.put_off}
        key = f"due:{self.tournament.epoch}:{self.flight.pk}"
        earlier = cache.get(key, ())
        cache.set(key, list(due), 24 * HOUR)
        texts = {
            Kind.BALANCE: _("A move is due from table {table} to table {to}."),
            Kind.BREAK: _("Table {table} is due to break."),
            Kind.FINAL_TABLE: _("The final table is due."),
        }
        for proposal in (due[name] for name in due if name not in earlier):
            tables = {"table": proposal.table, "to": proposal.to}
            browsers = self.listeners.of_the_floor(filter(None, tables.values()))
            yield from self._alerts(browsers, texts[proposal.kind], "floor", "move", 300, **tables)
