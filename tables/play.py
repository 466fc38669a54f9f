"""A table whose hands are tracked: dealing, acting and paying. A writer holds the table's lock."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime
from typing import Self

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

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
from tables import notes, records, time_and_random
from tables.models import DealtIn, Hand, HandAction, Occupant, Table
from tables.records import Row, Ruled
from tables.rules import next_hand
from tables.rules.next_hand import Conditions, LastDeal
from tables.rules.room import check_has_seat, seats_in

PLAY_FIELDS = [
    *("version", "scored", "delay_seconds", "hand", "hands_dealt", "last_deal", "button"),
    *("balanced", "hold", "waiting_since", "wake_at", "redeal_stakes"),
    *("held", "countdown", "synced_hand", "synced_over"),
    *("delayed_until", "unheard", "unheard_until"),
]


class LiveTable:
    def __init__(self, table: Table, now: datetime) -> None:
        self.table, self.room, self.now = table, table.room, now
        self.changed = False
        self.news_for_the_floor = False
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
        return {each.seat or 0: each for each in self.table.occupants.order_by("seat")}

    @cached_property
    def dealt_in(self) -> dict[int, DealtIn]:
        return {each.seat: each for each in self.record.players.all()} if self.hand else {}

    @property
    def record(self) -> Hand:
        assert self.table.hand is not None
        return self.table.hand

    @property
    def state(self) -> HandState:
        if self.hand is None:
            raise Refused(_("No hand is being played at this table."))
        return self.hand

    @property
    def last_deal(self) -> LastDeal | None:
        stored = self.table.last_deal
        return records.LAST_DEAL.validate_python(stored) if stored else None

    @property
    def deck_is_lost(self) -> bool:
        return bool(self.record.deck) and self._deck is None

    def load(self) -> None:
        """Read now whatever would be read on first use, so that the lock is not needed later."""
        _read = self.occupants, self.hand, self.dealt_in

    def carry_on_from(self, last: Self) -> None:
        """Take over what another has loaded, of this same version of the table."""
        self.table.hand, self.hand, self.rows = last.table.hand, last.hand, list(last.rows)
        self.occupants, self.dealt_in = last.occupants, last.dealt_in

    def next_positions(self) -> Positions:
        table, seated = self.table, {seat: each.pk for seat, each in self.occupants.items()}
        balanced = seats_in(table.balanced)
        return next_hand.positions_for(seated, table.size, self.last_deal, table.button, balanced)

    def next_stakes(self, level: Stakes) -> Stakes:
        """What the next hand is for, if it is dealt at this level."""
        if self.table.redeal_stakes:
            return records.STAKES.validate_python(self.table.redeal_stakes)
        return next_hand.stakes_after(self.last_deal, self.room.rotation, level)

    def place_button(self, seat: int) -> None:
        """For the next hand."""
        check_has_seat(self.table.number, self.table.size, seat)
        self.table.button, self.changed = seat, True

    def deal(self, conditions: Conditions, willing_to_straddle: Collection[int] = ()) -> None:
        table, rng = self.table, time_and_random.current().rng
        stacks = {seat: each.chips or 0 for seat, each in self.occupants.items()}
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
        players_rows = DealtIn.objects.bulk_create(
            DealtIn(hand=table.hand, occupant=who, seat=seat, stack=stacks[seat], device=who.device)
            for seat, who in self.occupants.items()
            if seat in setup.seats
        )
        self.dealt_in = {each.seat: each for each in players_rows}
        seated = {seat: each.pk for seat, each in self.occupants.items()}
        before = self.last_deal and replace(self.last_deal, before=None)
        self._remember(LastDeal(positions, seated, spell, before, table.button, table.balanced))
        table.button, table.balanced, table.hold, table.redeal_stakes = None, 0, "", None
        self.restart_the_wait()

    def is_a_repeat(self, hand: int, number: int, row: Row, by: str) -> bool:
        """Whether this very action has been stored. Refuses if anything else has come first."""
        if self.hand and (self.record.number, len(self.rows)) == (hand, number):
            return False
        stored = HandAction.objects.filter(hand__table=self.table, hand__number=hand, number=number)
        first = stored.filter(by=by).first()
        if first and all(first.action.get(name) == value for name, value in row.items()):
            return True
        raise moved_on()

    def check_moment(self, hand: int, number: int) -> None:
        if not self.hand or (self.record.number, len(self.rows)) != (hand, number):
            raise moved_on()

    def check_not_held(self) -> None:
        if self.table.held:
            raise Refused(_("The floor is holding this table."))

    def act(self, action: Action, by: str) -> None:
        self.hand = records.with_next_street(act(self.state, action))
        self._append(records.row_of(action), by)
        if any(not each.penalty for each in self.rulings.values()):
            self.hand = self._replayed()  # an action that was bound may now be due

    def rule(self, ruled: Ruled, by: str) -> None:
        self._append(ruled.model_dump(mode="json"), by)
        self.hand = self._replayed()

    @property
    def rulings(self) -> dict[int, Ruled]:
        return records.rulings_in(self.rows)

    @property
    def can_step_back(self) -> bool:
        """Only the floor goes back past a ruling."""
        return bool(records.standing(self.rows[max(self.rulings, default=-1) + 1 :]))

    @property
    def moments(self) -> list[HandState]:
        """The hand before its first standing row, and after each."""
        found = dict(records.numbered_states(self.record.setup, self._deck, self.rows))
        return list(found.values())

    def notes(self, names: Names) -> list[tuple[int, str]]:
        return notes.of(self.record.setup, self._deck, self.rows, names) if self.hand else []

    def step_back(self, by: str) -> None:
        if self.rulings and not self.can_step_back:
            raise Refused(_("Only the floor can go back past a ruling."))
        if not self.can_step_back:
            raise Refused(_("Nothing has been done in this hand yet."))
        self._append(records.STEP_BACK, by)
        self.hand = self._replayed()

    def call_off(self, by: str) -> None:
        """Void the hand without playing any of it again."""
        for _row in records.standing(self.rows):
            self._append(records.STEP_BACK, by)
        self._append(records.row_of(Void()), by)
        self.record.deck, self._deck = "", None
        self.record.save(update_fields=["deck"])
        self.hand = self._replayed()

    def chips_after(self) -> dict[int, int]:
        """By seat. The net result is what counts, so that chips bought meanwhile survive."""
        return {
            seat: (self.occupants[seat].chips or 0) + stack - self.dealt_in[seat].stack
            for seat, stack in self.state.stacks.items()
        }

    def pay(self) -> None:
        """Settle the finished hand's chips. Whoever is left with none is the caller's to bust."""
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
        """Whether it is the last hand here, and its players sit as it left them."""
        if self.table.hand_id or not self.table.scored or record.number != self.table.hands_dealt:
            return False
        seated = {seat: (who.pk, who.chips or 0) for seat, who in self.occupants.items()}
        return all(
            seated.get(each.seat, (0, 0))[0] == each.occupant_id
            and seated[each.seat][1] >= each.stack + (each.net or 0)
            for each in record.players.all()
        )

    def reopen(self, record: Hand) -> None:
        """Take back the settling of the last hand, so that its dealer can step back in it."""
        self.dealt_in = {each.seat: each for each in record.players.all()}
        for seat, player in self.dealt_in.items():
            who = self.occupants[seat]
            who.chips, player.net = (who.chips or 0) - (player.net or 0), None
        bulk.update(Occupant, list(self.occupants.values()), ["chips"])
        bulk.update(DealtIn, list(self.dealt_in.values()), ["net"])
        record.result = record.settled_at = record.visible_at = None
        record.save(update_fields=["result", "settled_at", "visible_at"])
        self.table.hand, self.changed = record, True
        self.rows = list(record.actions.order_by("number").values_list("action", flat=True))
        self.hand = self._replayed()

    def deal_again(self, void: Hand) -> None:
        """Put the table back as its last deal found it (TDA 2026 rule 37-C)."""
        if misdeal := self.last_deal:
            table = self.table
            self._remember(misdeal.before)
            table.button, table.balanced = misdeal.placed_button, table.balanced | misdeal.balanced
            table.redeal_stakes = void.setup["stakes"]

    def restart_the_wait(self) -> None:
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
        self.restart_the_wait()

    def _replayed(self) -> HandState:
        rows = [] if self.deck_is_lost else self.rows
        *_earlier, hand = records.states(self.record.setup, self._deck, rows)
        return hand

    def _remember(self, last: LastDeal | None) -> None:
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
