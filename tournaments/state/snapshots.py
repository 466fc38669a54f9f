"""The public state of a tournament, as the API and the socket send it, and notes for phones.

The state has no player's name and nothing private, and its size does not grow with the field.
"""

from datetime import datetime
from typing import Any, Literal

from django.db.models import Sum
from pydantic import BaseModel, Field

from common import money
from common.phrases import WithPhrases, Worded
from engine.rotation import Game
from live.publish import Frame
from tables.models import Room
from tournaments.models import Entry, Flight, Phase, Sale, Tournament, Use
from tournaments.rules import places, pool, structure
from tournaments.rules.pool import PayJump
from tournaments.state.delayed import Delayed
from tournaments.state.shot_clock import ShotClock
from tournaments.state.standings import Standings
from tournaments.state.waiting import WaitingList

LOBBY_TOPIC = "lobby"
TOP_PRIZES = 10
SEAT_COLUMNS = ("table__number", "seat", "moved_from_table", "moved_from_seat", "moved_at")
Status = Literal["registering", "running", "finished"]


class ClockState(BaseModel):
    level: int = Field(
        description="Counts playing levels. It is 1 before the start, and during a break, the "
        "last one played"
    )
    running: bool
    remaining_ms: int = Field(description="As of server_time_ms")
    position: int = Field(description="The current row of `levels`, from 0")
    on_break: bool
    started: bool


class Announcement(BaseModel):
    text: str
    until_ms: int


class FlightState(BaseModel):
    slug: str = Field(description="In place of the tournament's, it addresses this flight")
    name: Worded
    day: int
    phase: Phase
    entries: int
    players_left: int = Field(description="With those who have bagged")
    bags: int
    last_hands: int | None = Field(description="Null until play stops for the day")
    ends_with: int = Field(description="The players left at which it stops, or 0")
    paid_places: int = Field(description="Its own, if it ends in the money")
    min_cash_minor: int
    stands_alone: bool = Field(description="A flight with a field of its own")


class RoundState(BaseModel):
    number: int = Field(description="0 until the draw")
    rounds: int = Field(description="How many there will be")
    name: Worded
    going_on: int = Field(description="Its winners and byes")
    is_over: bool = Field(description="Every table has a winner, and the next round can be drawn")


class MilestoneState(BaseModel):
    target_chips: int
    seats_won: int
    can_be_reached: bool = Field(description="If not, the last seats go to those who survive")


class State(WithPhrases):
    slug: str
    name: str
    version: int
    epoch: str = Field(description="Versions compare only within one epoch")
    server_time_ms: int
    status: Status = Field(description="`registering` until the clock starts")
    entries: int
    players_left: int
    rebuys: int
    add_ons: int
    tables: int
    tracked_tables: int = Field(description="Scored or dealt. Their stacks change with no version")
    dealt: bool
    chips_in_play: int
    average_stack: int
    currency: str
    minor_per_major: int = Field(description="100 for USD, 1 for JPY")
    locale: str
    time_zone: str
    prize_pool_minor: int
    paid_places: int = Field(
        description="A bubble's refund and a satellite's cash remainder are prizes, but not paid "
        "places"
    )
    top_prizes_minor: list[int] = Field(description="The first ten prizes")
    guarantee_minor: int = 0
    overlay_minor: int = Field(default=0, description="What the house adds to reach the guarantee")
    prizes_published: bool = False
    next_prize_minor: int = Field(default=0, description="For the next player out")
    pay_jump: PayJump | None = Field(
        default=None, description="When that prize next rises, and to what. Null if it does not"
    )
    seats: int = Field(default=0, description="That a satellite awards")
    deal_made: bool = Field(default=False, description="Then the prizes above no longer hold")
    free_seats: int | None = Field(default=None, description="Null if there is no cap")
    alternates: int = Field(default=0, description="Waiting for a seat, or called to one")
    to_the_money: int = Field(
        default=0, description="How many must go out before the rest are paid"
    )
    finalised: bool = False
    cancelled: bool = Field(
        default=False,
        description="A night of a recurring event that is off. Sales and starting the clock are "
        "refused",
    )
    bubble: bool
    in_the_money: bool
    registration_open: bool
    registration_override: bool | None = Field(description="Null while the structure decides")
    rebuys_open: bool
    moved_at_ms: int | None = Field(description="When a player last changed seats")
    hand_for_hand: int | None = Field(
        default=None, description="The hand that every table is on. Null outside hand-for-hand"
    )
    play_paused: bool = Field(default=False, description="By the director, during hand-for-hand")
    announcement: Announcement | None = None
    provisional: bool = Field(
        default=False, description="Entries, or the merging of flights, can still change the places"
    )
    flight: FlightState | None = Field(default=None, description="Null in a one-day tournament")
    round: RoundState | None = Field(default=None, description="Of a shootout or bracket")
    milestone: MilestoneState | None = None
    shot_clock: ShotClock | None = Field(default=None, description="Null unless it is in use now")
    rotation: list[Game] = Field(
        default=[],
        description="The games that every table plays in turn. A level's blinds are multiplied "
        "by the game's `blinds_times`, and its own `betting` is not used. Empty when "
        "each level names its game",
    )
    clock: ClockState
    levels: list[dict[str, Any]] = Field(
        description="The structure's rows, as this flight plays them. A flight can have its own "
        "level length, so to edit the rows, start from `GET structure`"
    )


def milliseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)


def status_of(standings: Standings) -> Status:
    if standings.has_winner:
        return "finished"
    started = any(flight.clock_started for flight in standings.tournament.all_flights)
    return "running" if started else "registering"


def snapshot(standings: Standings) -> dict[str, Any]:
    standings = standings.live  # the state names nobody, so it is never delayed
    tournament, now = standings.tournament, standings.now
    flight, levels = tournament.flight, tournament.levels
    clock, windows = flight.clock_at(now), flight.windows_at(now)
    left, field, money_line = standings.players_left, standings.field, standings.money_line
    open_tables = flight.room.tables.filter(size__gt=0)
    tables = open_tables.count()
    scored = open_tables.filter(scored=True).count() if tournament.uses(Use.WATCHED_TABLES) else 0
    no_jumps = standings.deals or standings.has_winner or standings.days.await_merging
    ladder = [] if no_jumps else standings.prizes[len(standings.qualifiers) :]
    under_way = field.left < field.entries or bool(flight.opened_at)
    return State(
        slug=tournament.address,
        name=tournament.name,
        version=tournament.version,
        epoch=tournament.epoch,
        server_time_ms=milliseconds(now),
        status=status_of(standings),
        entries=standings.entries,
        players_left=left,
        rebuys=standings.extras[Sale.REBUY],
        add_ons=standings.extras[Sale.ADD_ON],
        tables=tables,
        tracked_tables=tables if flight.room.dealt else scored,
        dealt=flight.room.dealt,
        chips_in_play=standings.chips_in_play,
        average_stack=standings.chips_in_play // field.left if field.left else 0,
        currency=tournament.currency,
        minor_per_major=money.minor_per_major(tournament.currency),
        locale=tournament.locale,
        time_zone=tournament.time_zone,
        prize_pool_minor=standings.pool_minor,
        paid_places=standings.paid_places,
        top_prizes_minor=standings.prizes[:TOP_PRIZES],
        guarantee_minor=tournament.guarantee_minor,
        overlay_minor=standings.pool.overlay,
        prizes_published=tournament.published_prizes is not None,
        next_prize_minor=pool.prize_for(left, ladder),
        pay_jump=pool.next_jump(left, ladder),
        seats=standings.seats,
        deal_made=bool(standings.deals),
        free_seats=standings.free_seats,
        alternates=WaitingList(standings).alternates,
        to_the_money=max(0, money_line[0] - money_line[1]) if money_line[1] else 0,
        finalised=bool(tournament.finalised_at),
        cancelled=(cancelled := tournament.is_cancelled),
        bubble=under_way and places.on_the_bubble(*money_line),
        in_the_money=under_way and places.in_the_money(*money_line),
        registration_open=windows.registration and not cancelled,
        registration_override=flight.registration_override,
        rebuys_open=windows.rebuys and tournament.max_rebuys != 0 and not cancelled,
        moved_at_ms=milliseconds(flight.room.moved_at) if flight.room.moved_at else None,
        hand_for_hand=flight.hand_for_hand and flight.hand_for_hand["number"],
        play_paused=bool(flight.synced_hand and flight.synced_hand.paused),
        announcement=_announcement(flight, now),
        provisional=standings.is_provisional,
        flight=flight_state(standings, flight) if tournament.has_flights else None,
        round=_round_state(standings) if tournament.has_rounds else None,
        milestone=_milestone_state(standings),
        shot_clock=ShotClock.of(standings),
        rotation=list(rotation.games) if (rotation := flight.room.rotation) else [],
        clock=ClockState(
            level=structure.level_number(levels, clock.position),
            running=clock.running,
            remaining_ms=clock.remaining_ms,
            position=clock.position,
            on_break=levels[clock.position].is_break,
            started=clock.started,
        ),
        levels=tournament.structure
        if levels is tournament.shared_levels
        else structure.as_json(levels),
    ).model_dump(mode="json")


def flight_state(standings: Standings, flight: Flight) -> FlightState:
    days = standings.days
    field, paid = days.field(flight), days.paid_in(flight)
    return FlightState(
        slug=flight.address,
        name=flight.label,
        day=flight.day,
        phase=flight.phase,
        entries=field.entries,
        players_left=field.left,
        bags=field.bags,
        last_hands=flight.last_hands,
        ends_with=days.ends_with(flight),
        paid_places=paid,
        min_cash_minor=flight.min_cash_minor if paid else 0,
        stands_alone=days.stands_alone(flight),
    )


def _round_state(standings: Standings) -> RoundState:
    rounds, number = standings.rounds, standings.tournament.flight.round
    return RoundState(
        number=number,
        rounds=rounds.count,
        name=rounds.name_of(number or 1),
        going_on=rounds.going_on,
        is_over=number > 0 and standings.players_left == rounds.going_on > 1,
    )


def _milestone_state(standings: Standings) -> MilestoneState | None:
    if not (target := standings.tournament.target_chips):
        return None
    most = standings.chips_in_play - (standings.players_left - 1)
    return MilestoneState(
        target_chips=target,
        seats_won=len(standings.qualifiers),
        can_be_reached=standings.is_provisional or most >= target,
    )


def topic(tournament: Tournament) -> str:
    return f"flight.{tournament.flight.pk}"


def lobby_frame() -> Frame:
    """Return a number that rises with any tournament's version. The lobby then reloads its list."""
    return Frame.of({"version": Tournament.objects.aggregate(sum=Sum("version"))["sum"] or 0})


def delayed_notes(delayed: Delayed) -> dict[str, Any]:
    """Tell the phones at delayed tables only to refetch, since anyone can listen to their notes."""
    return {str(number): {"refetch": True} for number in delayed.numbers}


def seat_note(entry: Entry, room: Room) -> dict[str, Any]:
    """Return all that a phone needs to show a new seat without asking the server."""
    occupant, seat = entry.occupant, entry.seat
    move = (occupant.moved_from_table, occupant.moved_from_seat, occupant.moved_at)
    return note_of(room, seat.table if seat else None, occupant.seat, *move)


def note_of(
    room: Room,
    table: int | None,
    seat: int | None,
    from_table: int | None,
    from_seat: int | None,
    moved_at: datetime | None,
) -> dict[str, Any]:
    """Like `seat_note`, from the values of an occupant's `SEAT_COLUMNS`."""
    return {
        "table": table,
        "seat": seat,
        "section": room.sections.get(table or 0, ""),
        "from_table": from_table,
        "from_seat": from_seat,
        "moved_at_ms": milliseconds(moved_at) if moved_at else None,
    }


def _announcement(flight: Flight, now: datetime) -> Announcement | None:
    if flight.announced_until and flight.announced_until > now:
        return Announcement(text=flight.announcement, until_ms=milliseconds(flight.announced_until))
    return None
