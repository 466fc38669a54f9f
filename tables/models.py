"""Floor plans, rooms, tables, who sits at them, and the hands that are played there."""

from datetime import datetime, timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.functional import cached_property

from accounts.models import Revocable
from engine.rotation import Game, Rotation, Switch
from engine.stakes import Betting, HouseRules
from tables.rules.balance import Policy
from tables.rules.room import Guest, SeatAddress

LONGEST_DELAY = timedelta(hours=4)


def every_game() -> list[str]:
    return [betting.value for betting in Betting]


class FloorPlan(models.Model):
    """A venue's physical tables."""

    name = models.TextField(unique=True)
    # Both are as the user typed them. Each PlanTable stores its resulting position.
    opening_order = models.TextField(blank=True)
    breaking_order = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.name


class PlanTable(models.Model):
    """One physical table of a floor plan."""

    plan = models.ForeignKey(FloorPlan, models.CASCADE, related_name="tables")
    number = models.PositiveIntegerField()
    seats = models.PositiveSmallIntegerField()
    section = models.TextField(blank=True)
    # The table's position, from 1, in the order listed, the opening order and the breaking order.
    listed = models.PositiveIntegerField()
    opens = models.PositiveIntegerField()
    breaks = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["plan", "number"], name="one_plan_table_per_number")
        ]


class Room(models.Model):
    """A set of tables that balance among themselves."""

    format = models.CharField(max_length=16, default="standard")  # or "shootout" or "heads_up"
    seats_per_table = models.PositiveSmallIntegerField()
    final_table_size = models.PositiveSmallIntegerField(null=True)  # null: `seats_per_table`
    largest_gap = models.PositiveSmallIntegerField(default=1)
    balancing = models.CharField(max_length=16, default="big_blind")  # or "random"
    redraw_at = models.JSONField(default=list)
    break_order = models.JSONField(default=list)
    put_off = models.JSONField(default=list)  # proposal ids
    # Breaks count as put off while this is set: from opening a table by hand until the next bust.
    holding_tables = models.BooleanField(default=False)
    drawn = models.BooleanField(default=False)
    drawn_up_to = models.PositiveBigIntegerField(default=0)  # occupants with later ids came late
    moved_at = models.DateTimeField(null=True)
    claims = models.JSONField(default=dict)  # who is making each move: a `MoveClaim` by proposal id

    floor_plan = models.ForeignKey(FloorPlan, models.SET_NULL, null=True, related_name="rooms")
    use_tables = models.TextField(blank=True)  # a list such as "Red, 141-150"; blank for all
    cap_seats = models.BooleanField(default=False)  # limit plan tables to `seats_per_table`
    table_sizes = models.JSONField(default=dict)  # seats by table number, for resized tables
    late_seats = models.PositiveIntegerField(default=0)  # kept empty for late entries
    hold_breaks = models.BooleanField(default=False)  # no table breaks while registration is open
    # When the room's last DelayedSeat is released. After that, pages need not query for any.
    delayed_until = models.DateTimeField(null=True)

    # How hands are played at scored and dealt tables.
    dealt = models.BooleanField(default=False)  # by the app, at every table
    turn_seconds = models.PositiveSmallIntegerField(default=30)
    time_bank_seconds = models.PositiveSmallIntegerField(default=30)
    bet_cap = models.PositiveSmallIntegerField(default=4)
    ante_first = models.BooleanField(default=False)
    antes_in_pot_limit = models.BooleanField(default=False)
    rank_busts_after_ante = models.BooleanField(default=True)
    straddles = models.BooleanField(default=False)
    run_it_twice = models.BooleanField(default=False)
    switch_games = models.CharField(max_length=16, default=Switch.LEVEL.value)
    games = models.JSONField(default=every_game)
    hands_per_game = models.PositiveSmallIntegerField(default=8)
    limit_blinds_times = models.PositiveSmallIntegerField(default=1)

    @property
    def has_rounds(self) -> bool:
        """Whether each table plays to a winner, so that tables are never balanced."""
        return self.format != "standard"

    def house_rules(self, smallest_chip: int) -> HouseRules:
        return HouseRules(
            bet_cap=self.bet_cap,
            ante_first=self.ante_first,
            antes_in_pot_limit=self.antes_in_pot_limit,
            rank_busts_after_ante=self.rank_busts_after_ante,
            smallest_chip=smallest_chip,
            straddles=self.straddles,
            run_it_twice=self.run_it_twice,
        )

    @property
    def rotation(self) -> Rotation | None:
        """None when each level names its own game."""
        if self.switch_games == Switch.LEVEL:
            return None
        games = tuple(
            Game(betting, self.limit_blinds_times if betting is Betting.FIXED_LIMIT else 1)
            for betting in map(Betting, self.games)
        )
        return Rotation(games, Switch(self.switch_games), self.hands_per_game)

    @property
    def policy(self) -> Policy:
        return Policy(
            final_table_size=self.final_table_size or self.seats_per_table,
            largest_gap=self.largest_gap,
            break_order=tuple(self.break_order),
            redraw_at=tuple(self.redraw_at),
            put_off=frozenset(self.put_off),
            holding_tables=self.holding_tables,
            usual_size=self.seats_per_table,
        )

    @cached_property
    def sections(self) -> dict[int, str]:
        """Each table's section, by table number. Tables with no section are left out."""
        if not self.floor_plan_id:
            return {}
        named = PlanTable.objects.filter(plan=self.floor_plan_id).exclude(section="")
        return dict(named.order_by("listed").values_list("number", "section"))

    def size_of(self, number: int, usual: int) -> int:
        return usual if self.seats_per_table == 2 else int(self.table_sizes.get(str(number), usual))


class Table(models.Model):
    """A numbered table in a room. Its row is kept when it closes."""

    class Mode(models.TextChoices):
        UNTRACKED = "untracked"
        SCORED = "scored"
        DEALT = "dealt"

    room = models.ForeignKey(Room, models.CASCADE, related_name="tables")
    number = models.PositiveIntegerField()
    size = models.PositiveSmallIntegerField(default=0)  # 0 while closed
    # The physical table that is reserved. It is unique, so no two rooms can use the same one.
    holds = models.OneToOneField(PlanTable, models.PROTECT, null=True, related_name="holder")
    # Sets of seats, with bit n for seat n. `taken` repeats what the occupants' rows say, so that a
    # draw or a proposal reads only one row for each table.
    blocked = models.PositiveSmallIntegerField(default=0)
    taken = models.PositiveSmallIntegerField(default=0)
    version = models.PositiveBigIntegerField(default=0)

    scored = models.BooleanField(default=False)
    delay_seconds = models.PositiveIntegerField(default=0)  # for the public
    # Set when a player arrives from a delayed table. Until then this table is delayed too, or it
    # would show that player's stack early.
    delayed_until = models.DateTimeField(null=True)
    hand = models.ForeignKey("Hand", models.SET_NULL, null=True, related_name="+")  # until settled
    hands_dealt = models.PositiveIntegerField(default=0)
    last_deal = models.JSONField(null=True)  # a `rules.next_hand.LastDeal`
    button = models.PositiveSmallIntegerField(null=True)  # placed by hand, for the next deal
    redeal_stakes = models.JSONField(null=True)  # a misdeal's stakes, which the redeal uses
    # Another game was played while this hand stayed open, so the stacks are out of date.
    recount_due = models.BooleanField(default=False)
    # Bits for the seats that balancing has filled since the last deal.
    balanced = models.PositiveSmallIntegerField(default=0)
    hold = models.CharField(max_length=16, blank=True)  # why a dealt table is not dealing
    waiting_since = models.DateTimeField(null=True)  # the time of the hand's last step
    wake_at = models.DateTimeField(null=True, db_index=True)
    # A dealt hand is held because all of its players have lost their connection.
    unheard = models.BooleanField(default=False)
    # When that hold runs out. It has a limit only while other tables are connected.
    unheard_until = models.DateTimeField(null=True)

    held = models.BooleanField(default=False)  # by the floor, even in the middle of a hand
    countdown = models.JSONField(null=True)  # a `rules.countdown.Countdown`
    # In hand-for-hand: which of the room's hands this table last began (`SyncedHand.began`), and
    # whether the table has finished it.
    synced_hand = models.PositiveIntegerField(default=0)
    synced_over = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["room", "number"], name="one_table_per_number")
        ]

    @property
    def mode(self) -> Mode:
        if self.room.dealt:
            return self.Mode.DEALT
        return self.Mode.SCORED if self.scored else self.Mode.UNTRACKED

    def visible_at(self, now: datetime) -> datetime:
        """When the public may see what happens here now."""
        return max(now + timedelta(seconds=self.delay_seconds), self.delayed_until or now)


class Occupant(Revocable):
    """A player's seat and stack in one room. There is no seat before the draw or after a bust."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="occupants")
    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="occupants")
    seat = models.PositiveSmallIntegerField(null=True)
    fixed_table = models.PositiveIntegerField(null=True)
    fixed_seat = models.PositiveSmallIntegerField(null=True)
    stack = models.PositiveBigIntegerField(null=True)  # the public count
    counted_at = models.DateTimeField(null=True)
    # Exact as of the last settled hand, and null wherever hands are not tracked.
    chips = models.PositiveBigIntegerField(null=True)
    # The seat last left, by a move or by going out. Only a move sets `moved_at`.
    moved_from_table = models.PositiveIntegerField(null=True)
    moved_from_seat = models.PositiveSmallIntegerField(null=True)
    moved_at = models.DateTimeField(null=True)

    # For dealt tables. `devices` lists the digest of every device that has claimed the seat, and
    # the last of them has it now.
    devices = models.JSONField(default=list)
    claimed_at = models.DateTimeField(null=True)
    sitting_out = models.BooleanField(default=True)
    straddles = models.BooleanField(default=False)
    runs_it_twice = models.BooleanField(default=False)
    bank_used_ms = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "seat"], name="one_player_per_seat"),
            models.CheckConstraint(
                condition=Q(table=None, seat=None) | Q(table__isnull=False, seat__isnull=False),
                name="a_seat_is_at_a_table",
            ),
        ]
        indexes = [
            models.Index(fields=["room", "moved_at"]),
            models.Index(fields=["room", "fixed_seat"]),
        ]

    @property
    def address(self) -> SeatAddress | None:
        return SeatAddress(self.table.number, self.seat) if self.table and self.seat else None

    @property
    def moved_from(self) -> SeatAddress | None:
        if self.moved_from_table and self.moved_from_seat:
            return SeatAddress(self.moved_from_table, self.moved_from_seat)
        return None

    @property
    def device(self) -> str:
        return str(self.devices[-1]) if self.devices else ""

    @property
    def guest(self) -> Guest:
        return Guest(self.pk, self.address, self.fixed_table, self.fixed_seat)


class Hand(models.Model):
    """One hand at a scored or dealt table. `tables.records` reads and writes its columns."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="hands")
    number = models.PositiveIntegerField()
    setup = models.JSONField()
    deck = models.CharField(max_length=200, blank=True)  # sealed until the tournament finishes
    # Set when the hand is settled: the deck, with ?? for each card that the table did not see.
    public_deck = models.CharField(max_length=104, blank=True, default="")
    result = models.JSONField(null=True)
    dealt_at = models.DateTimeField(default=timezone.now)
    settled_at = models.DateTimeField(null=True)
    visible_at = models.DateTimeField(null=True)  # to the public

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_hand_per_number")
        ]


class HandAction(models.Model):
    """A row of a hand's log. A step back is one more row."""

    hand = models.ForeignKey(Hand, models.CASCADE, related_name="actions", db_index=False)
    number = models.PositiveIntegerField()  # from 0
    action = models.JSONField()
    by = models.CharField(max_length=40)  # "player", "bot", "app", or a member of staff
    at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["hand", "number"], name="one_action_per_number")
        ]


class DealtIn(models.Model):
    """One player's part in a hand."""

    hand = models.ForeignKey(Hand, models.CASCADE, related_name="players", db_index=False)
    occupant = models.ForeignKey(Occupant, models.PROTECT, related_name="hands")
    seat = models.PositiveSmallIntegerField()
    stack = models.PositiveBigIntegerField()  # at the deal
    device = models.CharField(max_length=64, blank=True)  # the only device that may see the cards
    # The street on which the player has chosen in advance to check or fold.
    checks_or_folds_on = models.PositiveSmallIntegerField(null=True)
    net = models.BigIntegerField(null=True)  # null until the hand is settled
    # Whether the player put chips in by choice before the flop, and whether they raised. Both are
    # null for a player who had no decision to make.
    vpip = models.BooleanField(null=True)
    raised = models.BooleanField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["hand", "seat"], name="one_hand_per_seat")]


class DelayedFrame(models.Model):
    """A delayed table's state, stored until the public may see it.

    Of those that are visible already, only the newest is kept.
    """

    table = models.ForeignKey(Table, models.CASCADE, related_name="frames")
    state = models.JSONField()
    counts = models.JSONField(null=True)  # chips by occupant; null once released
    made_at = models.DateTimeField()
    visible_at = models.DateTimeField()


class DelayedSeat(models.Model):
    """A player's seat and stack as the public still sees them, after a change that is delayed."""

    # The table whose delay applies.
    table = models.ForeignKey(Table, models.CASCADE, related_name="delayed_seats")
    occupant = models.ForeignKey(Occupant, models.CASCADE, related_name="delayed_seats")
    seen_at_table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="+")
    seat = models.PositiveSmallIntegerField(null=True)
    stack = models.PositiveBigIntegerField(null=True)
    # Where the player sat down next. That table is delayed until this is released.
    went_to = models.ForeignKey(Table, models.CASCADE, null=True, related_name="delayed_arrivals")
    made_at = models.DateTimeField()
    visible_at = models.DateTimeField()
