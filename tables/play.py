"""Dealing, playing and settling hands at a scored or dealt table."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime
from typing import Self

from django.utils.functional import cached_property

from common import bulk
from engine import cards
from engine.actions import Action, Void
from engine.cards import Cards
from engine.hand import act, deal
from engine.history import Names
from engine.positions import Positions
from engine.refusal import Refused
from engine.stakes import Stakes, Street
from engine.state import DECISIONS, Did
from engine.state import Hand as HandState
from engine.translation import gettext as _
from tables import records, ruling_notes, time_and_random
from tables.models import DealtIn, Hand, HandAction, Occupant, Table
from tables.records import Row, Ruled
from tables.rules import next_hand
from tables.rules.next_hand import Conditions, LastDeal
from tables.rules.room import check_has_seat, seats_in

PLAY_FIELDS = [
    *("version", "scored", "delay_seconds", "hand", "hands_dealt", "last_deal", "button"),
    *("balanced", "hold", "waiting_since", "wake_at", "redeal_stakes", "recount_due"),
    *("held", "countdown", "synced_hand", "synced_over"),
    *("delayed_until", "unheard", "unheard_until"),
]


class LiveTable:
    """A table and its current hand, read from the database as they are needed.

    `hand` is the engine's state of the hand, and `record` is its Hand row. A caller that changes
    anything must have the table's lock, and must call `save` afterwards.
    """

    def __init__(self, table: Table, now: datetime) -> None:
        self.table, self.room, self.now = table, table.room, now
        self.changed = False  # so the new state must be published
        self.news_for_the_floor = False  # something has changed that the floor's screens show
        self._unsaved: list[HandAction] = []

    @cached_property
    def rows(self) -> list[Row]:
        """Every action stored for the hand in play."""
        stored = HandAction.objects.filter(hand=self.table.hand_id).order_by("number")
        return list(stored.values_list("action", flat=True)) if self.table.hand_id else []

    @cached_property
    def hand(self) -> HandState | None:
        return self._replayed() if self.table.hand_id else None

    @cached_property
    def _deck(self) -> Cards | None:
        return records.deck_in(self.record.deck)

    @cached_property
    def occupants(self) -> dict[int, Occupant]:
        """By seat."""
        return {occupant.seat or 0: occupant for occupant in self.table.occupants.order_by("seat")}

    @cached_property
    def dealt_in(self) -> dict[int, DealtIn]:
        """The players in the current hand, by seat."""
        return {player.seat: player for player in self.record.players.all()} if self.hand else {}

    @property
    def record(self) -> Hand:
        assert self.table.hand is not None
        return self.table.hand

    @property
    def state(self) -> HandState:
        """The same as `hand`, but refuses if no hand is being played."""
        if self.hand is None:
            raise Refused(_("No hand is being played at this table."))
        return self.hand

    @property
    def last_deal(self) -> LastDeal | None:
        stored = self.table.last_deal
        return records.LAST_DEAL.validate_python(stored) if stored else None

    @property
    def deck_is_lost(self) -> bool:
        """Whether the deck was sealed under another SECRET_KEY, and so cannot be read."""
        return bool(self.record.deck) and self._deck is None

    def load(self) -> None:
        """Fill the cached properties now, so that they can be used after the lock is released."""
        _read = self.occupants, self.hand, self.dealt_in

    def reuse(self, last: Self) -> None:
        """Reuse what `last` has loaded. It must be for the same version of this table."""
        self.table.hand, self.hand, self.rows = last.table.hand, last.hand, list(last.rows)
        self.occupants, self.dealt_in = last.occupants, last.dealt_in

    def next_positions(self) -> Positions:
        table, seated = self.table, {seat: occupant.pk for seat, occupant in self.occupants.items()}
        balanced = seats_in(table.balanced)
        return next_hand.positions_for(seated, table.size, self.last_deal, table.button, balanced)

    def next_stakes(self, level: Stakes) -> Stakes:
        """The stakes of the next hand, if it is dealt at this level."""
        if self.table.redeal_stakes:
            return records.STAKES.validate_python(self.table.redeal_stakes)
        return next_hand.stakes_after(self.last_deal, self.room.rotation, level)

    def place_button(self, seat: int) -> None:
        """Put the button on this seat for the next hand."""
        check_has_seat(self.table.number, self.table.size, seat)
        self.table.button, self.changed = seat, True

    def deal(self, conditions: Conditions, willing_to_straddle: Collection[int] = ()) -> None:
        table, rng = self.table, time_and_random.current().rng
        stacks = {seat: occupant.chips or 0 for seat, occupant in self.occupants.items()}
        if self.room.dealt and not (table.last_deal or table.button):
            table.button = rng.choice(list(stacks))
        positions = self.next_positions()
        players = len(stacks) - len(positions.waiting)
        spell = next_hand.spell_for(conditions.rotation, self.last_deal, players)
        if table.redeal_stakes:  # TDA 2026 rule 37-C
            stakes = records.STAKES.validate_python(table.redeal_stakes)
            conditions = replace(conditions, stakes=stakes, rotation=None)
        setup = next_hand.setup_for(conditions, spell, positions, stacks, willing_to_straddle)
        self._deck = cards.shuffled(rng) if self.room.dealt else None
        self.hand, self.rows = deal(setup, self._deck), []

        table.hands_dealt += 1
        table.hand = Hand.objects.create(
            table=table,
            number=table.hands_dealt,
            setup=records.SETUP.dump_python(setup, mode="json"),
            deck=records.seal(self._deck) if self._deck else "",
            dealt_at=self.now,
        )
        dealt_in = DealtIn.objects.bulk_create(
            DealtIn(
                hand=table.hand,
                occupant=occupant,
                seat=seat,
                stack=stacks[seat],
                device=occupant.device,
            )
            for seat, occupant in self.occupants.items()
            if seat in setup.seats
        )
        self.dealt_in = {player.seat: player for player in dealt_in}
        seated = {seat: occupant.pk for seat, occupant in self.occupants.items()}
        before = self.last_deal and replace(self.last_deal, before=None)
        self._store_last_deal(
            LastDeal(positions, seated, spell, before, table.button, table.balanced)
        )
        table.button, table.balanced, table.hold, table.redeal_stakes = None, 0, "", None
        self.restart_timer()

    def is_a_repeat(self, hand: int, number: int, row: Row, by: str) -> bool:
        """Whether this same action is stored already. Refuses if another took its place."""
        if self.hand and (self.record.number, len(self.rows)) == (hand, number):
            return False
        stored = HandAction.objects.filter(hand__table=self.table, hand__number=hand, number=number)
        first = stored.filter(by=by).first()
        if first and all(first.action.get(name) == value for name, value in row.items()):
            return True
        raise moved_on()

    def check_moment(self, hand: int, number: int) -> None:
        """Refuse unless the table is still at this hand and action number."""
        if not self.hand or (self.record.number, len(self.rows)) != (hand, number):
            raise moved_on()

    def check_not_held(self) -> None:
        if self.table.held:
            raise Refused(_("The floor is holding this table."))

    def act(self, action: Action, by: str) -> None:
        self.hand = records.with_next_street(act(self.state, action))
        self._append(records.row_of(action), by)
        if any(not ruled.penalty for ruled in self.rulings.values()):
            self.hand = self._replayed()  # a binding action out of turn may now be due

    def rule(self, ruled: Ruled, by: str) -> None:
        """Apply a floor ruling to the hand."""
        self._append(ruled.model_dump(mode="json"), by)
        self.hand = self._replayed()

    @property
    def rulings(self) -> dict[int, Ruled]:
        return records.rulings_in(self.rows)

    @property
    def can_step_back(self) -> bool:
        """Whether a dealer has a row to take back. Only the floor can go back past a ruling."""
        return bool(records.standing_rows(self.rows[max(self.rulings, default=-1) + 1 :]))

    @property
    def moments(self) -> list[HandState]:
        """The state of the hand at the deal, and after each row that has not been taken back."""
        by_row = dict(records.numbered_states(self.record.setup, self._deck, self.rows))
        return list(by_row.values())

    def notes(self, names: Names) -> list[tuple[int, str]]:
        return (
            ruling_notes.for_hand(self.record.setup, self._deck, self.rows, names)
            if self.hand
            else []
        )

    def step_back(self, by: str) -> None:
        if self.rulings and not self.can_step_back:
            raise Refused(_("Only the floor can go back past a ruling."))
        if not self.can_step_back:
            raise Refused(_("Nothing has been done in this hand yet."))
        self._append(records.STEP_BACK, by)
        self.hand = self._replayed()

    def call_off(self, by: str) -> None:
        """Void the hand without replaying it, which is impossible once its deck is lost."""
        for _row in records.standing_rows(self.rows):
            self._append(records.STEP_BACK, by)
        self._append(records.row_of(Void()), by)
        self.record.deck, self._deck = "", None
        self.record.save(update_fields=["deck"])
        self.hand = self._replayed()

    def chips_after(self) -> dict[int, int]:
        """Each seat's stack once the hand is settled.

        The hand's net result is added to the stack, so that chips bought during the hand are kept.
        """
        return {
            seat: (self.occupants[seat].chips or 0) + stack - self.dealt_in[seat].stack
            for seat, stack in self.state.stacks.items()
        }

    def settle(self) -> None:
        """Pay the finished hand's pots into the stacks. The caller records any bust."""
        hand, record, table = self.state, self.record, self.table
        if hand.result is None:
            raise Refused(_("The hand is not over yet."))
        for seat, chips in self.chips_after().items():
            self.occupants[seat].chips = chips
            player = self.dealt_in[seat]
            player.net = hand.stacks[seat] - player.stack
            if not hand.result.void:
                player.vpip, player.raised = _before_the_flop(hand, seat)
        bulk.update(Occupant, list(self.occupants.values()), ["chips"])
        bulk.update(DealtIn, list(self.dealt_in.values()), ["net", "vpip", "raised"])
        record.result = records.outcome_of(hand).model_dump(mode="json")
        record.public_deck = records.public_deck(self._deck or (), hand)
        record.settled_at, record.visible_at = self.now, table.visible_at(self.now)
        record.save(update_fields=["result", "public_deck", "settled_at", "visible_at"])
        if hand.result.void:
            self.deal_again(record)
        table.hand, table.waiting_since, self.hand, self.rows = None, None, None, []
        self.dealt_in, self.changed = {}, True

    def can_reopen(self, record: Hand) -> bool:
        """Whether this is the last hand here, and its players still have their seats and chips."""
        if self.table.hand_id or not self.table.scored or record.number != self.table.hands_dealt:
            return False
        seated = {
            seat: (occupant.pk, occupant.chips or 0) for seat, occupant in self.occupants.items()
        }
        return all(
            seated.get(player.seat, (0, 0))[0] == player.occupant_id
            and seated[player.seat][1] >= player.stack + (player.net or 0)
            for player in record.players.all()
        )

    def reopen(self, record: Hand) -> None:
        """Undo the settling of the last hand, so that its dealer can step back in it."""
        self.dealt_in = {player.seat: player for player in record.players.all()}
        for seat, player in self.dealt_in.items():
            occupant = self.occupants[seat]
            occupant.chips, player.net = (occupant.chips or 0) - (player.net or 0), None
        bulk.update(Occupant, list(self.occupants.values()), ["chips"])
        bulk.update(DealtIn, list(self.dealt_in.values()), ["net"])
        record.result = record.settled_at = record.visible_at = None
        record.save(update_fields=["result", "settled_at", "visible_at"])
        self.table.hand, self.changed = record, True
        self.rows = list(record.actions.order_by("number").values_list("action", flat=True))
        self.hand = self._replayed()

    def deal_again(self, void: Hand) -> None:
        """Put the button and stakes back as they were before a misdeal (TDA 2026 rule 37-C)."""
        if misdeal := self.last_deal:
            table = self.table
            self._store_last_deal(misdeal.before)
            table.button, table.balanced = misdeal.placed_button, table.balanced | misdeal.balanced
            table.redeal_stakes = void.setup["stakes"]

    def restart_timer(self) -> None:
        self.table.waiting_since, self.changed = self.now, True

    def save(self) -> None:
        HandAction.objects.bulk_create(self._unsaved)
        self._unsaved = []
        bulk.update(Table, [self.table], PLAY_FIELDS)

    def _append(self, row: Row, by: str) -> None:
        self._unsaved.append(
            HandAction(hand=self.record, number=len(self.rows), action=row, by=by, at=self.now)
        )
        self.rows.append(row)
        if self.table.countdown:
            self.table.countdown, self.news_for_the_floor = None, True
        self.restart_timer()

    def _replayed(self) -> HandState:
        rows = [] if self.deck_is_lost else self.rows
        *_earlier, hand = records.states(self.record.setup, self._deck, rows)
        return hand

    def _store_last_deal(self, last: LastDeal | None) -> None:
        self.table.last_deal = last and records.LAST_DEAL.dump_python(last, mode="json")


def moved_on() -> Refused:
    return Refused(_("The hand has moved on, so that was not done."))


def _before_the_flop(hand: HandState, seat: int) -> tuple[bool | None, bool | None]:
    """Whether this player put chips in by choice, and whether they raised."""
    done = {s.did for s in hand.log if s.seat == seat and s.street is Street.PREFLOP} & DECISIONS
    if not done:
        return None, None
    raised = bool(done & {Did.BET, Did.RAISE, Did.COMPLETE})
    return raised or Did.CALL in done, raised
