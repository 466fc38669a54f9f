"""The facts of a ruling that the app knows already: the level's, and a tracked hand's."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from typing import Any

from django.utils.functional import cached_property
from pydantic import BaseModel, Field

from engine import flow, history
from engine.cards import UNKNOWN, Card, Cards
from engine.rulings.advice import Outcome, Verdict
from engine.rulings.disputes import Since
from engine.rulings.spot import Spot
from engine.stakes import Street
from engine.state import DECISIONS, Did, Hand, Step
from engine.visibility import public_view
from tables import records, time_and_random
from tables.rules.next_hand import stakes_after
from tournaments.floor.commands import remedies
from tournaments.models import Tournament
from tournaments.play.histories import History, in_full
from tournaments.rules.questions.base import MOST_LISTED, Question
from tournaments.rules.questions.betting import AboutABet, OutOfTurn, PotMiscount
from tournaments.rules.questions.dealing import FouledDeck
from tournaments.rules.questions.showdown import DisputedPot
from tournaments.state.live_tables.conditions import conditions_at
from tournaments.state.live_tables.table import TournamentTable


class Moment(BaseModel):
    back_to: int
    before: str = Field(description="What was done next")


@dataclass
class KnownFacts:
    """What the app can fill in for one question at one table.

    `back_to` asks about an earlier moment of the hand. `chosen_seat` is the player whom the
    question is about, if that is not the player to act.
    """

    tournament: Tournament
    question: type[Question]
    live: TournamentTable | None = None
    back_to: int | None = None
    chosen_seat: int | None = None

    @cached_property
    def _states(self) -> list[Hand]:
        return self.live.moments if self.live and self.live.hand else []

    @cached_property
    def moments(self) -> list[Moment]:
        """The moments that a ruling can go back to, the latest first."""
        if not (self.live and self._states):
            return []
        moments, hands = [], self._states
        for index in remedies.rewind_points(self.live, hands):
            public = public_view(hands[index + 1])
            if steps := public.log[len(hands[index].log) :]:
                words = history.sentence(
                    public, steps[0], history.names_for(public, self.live.names)
                )
                moments.append(Moment(back_to=index, before=words))
        return moments[::-1]

    @cached_property
    def hand(self) -> Hand | None:
        """The hand at `back_to`, or as it is now if it cannot go back to there."""
        if any(moment.back_to == self.back_to for moment in self.moments):
            return self._states[self.back_to or 0]
        self.back_to = None
        return self._states[-1] if self._states else None

    @cached_property
    def last_award(self) -> History | None:
        """The last hand of a scored table whose pot has been pushed, settled or not."""
        if not (self.live and self.live.table.scored):
            return None
        hands = in_full(self.live.table.hands.order_by("-number"))
        played = (History(self.tournament, record) for record in hands[:3])
        return next((h for h in played if (end := h.states[-1].result) and not end.void), None)

    @property
    def won(self) -> dict[int, int]:
        """What each seat was awarded in that hand."""
        return records.outcome_of(self.last_award.states[-1]).won if self.last_award else {}

    @property
    def seat(self) -> int | None:
        """The seat whose bet is in question. For action out of turn, guess the second to act."""
        about_a_bet = issubclass(self.question, AboutABet | PotMiscount)
        to_act = self.hand.to_act[self.question is OutOfTurn :] if self.hand and about_a_bet else ()
        return self.chosen_seat or next(iter(to_act), None)

    @cached_property
    def facts(self) -> dict[str, Any]:
        facts, asked = self._level_facts() | self._table_facts(), self.question.model_fields
        if self.hand:
            facts |= self._hand_facts(self.hand)
        if self.live and self.question in (DisputedPot, FouledDeck) and self.last_award:
            since = remedies.play_since(self.live, self.last_award.record)
            facts["since"] = Since.SAME_HAND if self.hand and self.question is FouledDeck else since
        return {name: value for name, value in facts.items() if name in asked}

    def remedy_for(self, outcome: Outcome) -> dict[str, Any]:
        """The remedy that would bring this outcome about, as far as the app can tell."""
        hand, verdict, to = self.hand, outcome.verdict, outcome.to or 0
        if self.question is DisputedPot:
            return {"do": "correct"} if verdict is Verdict.YES and self.last_award else {}
        if hand is None:
            fouled = self.question is FouledDeck and verdict is Verdict.REDEAL
            return {"do": "redeal"} if fouled else {}
        if verdict is Verdict.REDEAL:
            return {"do": "redeal", "button": next(iter(outcome.seats), None)}
        if verdict is Verdict.REPLACE_CARD:
            return {"do": "replace"} if self.cards else {}
        if verdict is Verdict.DEAD_HAND:
            return {"do": "kill"}
        # A miscounted bet is in the hand already, so it can only be corrected by going back.
        if self.seat not in hand.to_act or (self.question is PotMiscount and self.back_to is None):
            return {}
        if verdict is Verdict.FOLD:
            return {"do": "forfeit", "to": to} if to > hand.bet(self.seat or 0) else {"do": "fold"}
        if verdict in (Verdict.CHECK, Verdict.CALL) or (
            verdict is Verdict.ALL_IN and to <= hand.round.price
        ):
            return {"do": "check" if verdict is Verdict.CHECK else "call"}
        if verdict in (Verdict.MAY_RAISE, Verdict.MAY_NOT_RAISE) or to <= hand.round.price:
            return {}
        return {"do": "let_stand" if verdict is Verdict.STANDS else "raise", "to": to}

    @property
    def cards(self) -> list[Card]:
        """The cards that a dealer has entered, which a ruling could replace."""
        if not (self.hand and self.live and self.live.table.scored):
            return []
        entered = chain(*self.hand.boards, *map(self.hand.hole, self.hand.seats))
        return [card for card in dict.fromkeys(entered) if card != UNKNOWN]

    def _level_facts(self) -> dict[str, Any]:
        conditions = conditions_at(self.tournament, time_and_random.now())
        last = self.live.last_deal if self.live else None
        stakes = stakes_after(last, conditions.rotation, conditions.stakes)
        return {
            "betting": stakes.betting,
            "big_blind": stakes.big_blind,
            "bet_cap": 0 if conditions.last_two else conditions.rules.bet_cap,
            "smallest_chip": conditions.rules.smallest_chip,
        }

    def _table_facts(self) -> dict[str, Any]:
        if self.live is None or not self.live.table.size:
            return {}
        facts: dict[str, Any] = {
            "seated": list(self.live.entries),
            "table_size": self.live.table.size,
        }
        last = self.live.last_deal
        if last := (last and last.before) if self.hand else last:
            facts["last_small_blind"] = last.positions.small_blind
            facts["last_big_blind"] = last.positions.big_blind
        return facts

    def _hand_facts(self, hand: Hand) -> dict[str, Any]:
        setup, betting_round = hand.setup, hand.round
        river_bettor = (
            betting_round.aggressor
            if betting_round.street is Street.RIVER and betting_round.aggressor in hand.live
            else None
        )
        facts: dict[str, Any] = {
            "betting": setup.stakes.betting,
            "big_blind": setup.stakes.big_blind,
            "bet_cap": 0 if setup.last_two else setup.rules.bet_cap,
            "smallest_chip": setup.rules.smallest_chip,
            "street": betting_round.street,
            "pot": hand.dead_money + sum(hand.staked),
            "heads_up": len(hand.live) == 2,
            "done": _actions(hand.log),
            "on_the_flop": _actions(step for step in hand.log if step.street is Street.FLOP),
            "button": setup.positions.button,
            "live": sorted(hand.live),
            "river_bettor": river_bettor,
            "anyone_all_in": flow.is_anyone_all_in(hand),
            "betting_is_over": flow.is_betting_over(hand),
            "board": _as_text(hand.boards[0]),
            "holes": {
                seat: _as_text(hand.hole(seat)) for seat in hand.shown if _as_text(hand.hole(seat))
            },
            "put_in": {
                seat: hand.staked[seat]
                for seat in sorted(hand.seats)
                if hand.staked[seat] or (seat in hand.live and not hand.behind(seat))
            },
            "folded": [
                seat for seat in sorted(hand.seats) if hand.staked[seat] and seat not in hand.live
            ],
            "dead_money": hand.dead_money,
        }
        if hand.to_act and (seat := self.seat) in hand.seats:
            spot = Spot.of(hand, seat or 0)
            blind = setup.stakes.big_blind if betting_round.street is Street.PREFLOP else 0
            stack_field = "stack" if "stack" in self.question.model_fields else "behind"
            facts |= {
                "bets": [total for total in spot.totals if total > blind],
                "in_front": spot.in_front,
                "has_acted": spot.has_acted,
                stack_field: hand.behind(seat or 0),
                "pot": spot.pot,
            }
        return facts


def _actions(steps: Iterable[Step]) -> list[str]:
    done = [step.did for step in steps if step.did in DECISIONS][:MOST_LISTED]
    return [str(did) if did in (Did.FOLD, Did.CHECK, Did.CALL) else "raise" for did in done]


def _as_text(cards: Cards) -> str:
    return " ".join(card for card in cards if card != UNKNOWN)
