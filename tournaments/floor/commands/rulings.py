"""Recording a ruling, with whatever it does to a tracked hand."""

from collections.abc import Collection, Sequence
from typing import Any

from django.http import QueryDict
from pydantic import Field

from accounts.models import Role
from common.field_types import Count, Id, Notes, Reason, ShortText
from engine.refusal import Invalid, Refused
from engine.translation import gettext as _
from players import directory
from tables.rules.room import MOST_SEATS
from tournaments.floor.advice import AdviceOut, consult, question_named, why_declined
from tournaments.floor.commands import awards, calls, holds, penalties, ruling_fields
from tournaments.floor.commands.penalties import OnePenalty
from tournaments.floor.commands.remedies import Remedy
from tournaments.floor.record import find_ruling
from tournaments.log.body import Body, TableNumber
from tournaments.log.facts import Fact
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import Call, Event, Ruling, Use
from tournaments.state.live_tables.table import find, lock
from tournaments.state.lookups import find_entry


class RulingMade(Fact):
    kind = "ruling_made"
    undoable = False
    typed_fields = ("decision",)
    table: int | None
    decision: str
    overrules: int | None = None

    def sentence(self, words: Words) -> str:
        message = {
            (False, False): _("Ruled: {decision}"),
            (False, True): _("Ruled at table {table}: {decision}"),
            (True, False): _("Overruled: {decision}"),
            (True, True): _("Overruled at table {table}: {decision}"),
        }[bool(self.overrules), bool(self.table)]
        return message.format(table=self.table, decision=self.decision)

    def reveals_play_at(self, tables: Collection[int]) -> bool:
        return self.table in tables

    def why_not_undoable(self) -> str:
        return _("A ruling stays on the record. A director can overrule it.")

    def answer(self, run: Run) -> dict[str, Any]:
        return {"id": run.tournament.rulings.latest("id").pk}


class NewRuling(Body):
    table: TableNumber | None = None
    entry_ids: list[Id] = Field(default=[], max_length=MOST_SEATS, description="The players in it")
    question: ShortText = Field(default="", description="Empty for a matter that has no calculator")
    facts: dict[str, Any] = Field(
        default={}, description="As that question's calculator takes them"
    )
    choice: Count | None = Field(default=None, description="Among the advice's choices, from 0")
    decision: Reason = Field(default="", description="Your own words, in place of the advice")
    note: Notes = ""
    remedy: Remedy | None = None

    @classmethod
    def from_form(cls, form: QueryDict) -> dict[str, Any]:
        return ruling_fields.ruling(form)


@command("rulings", Role.FLOOR, after_finish=True, creates=True)
def make_ruling(run: Run, body: NewRuling) -> Event:
    """Record a ruling, apply its remedy, release the table and close the call that you took.

    The decision is the advice for `question` and `facts`, or one of its choices. Or give your own
    `decision`, with a `reason` if it is against the advice. The answer adds the ruling's `id`.

    A `remedy` has the table's `hand_number` and `action_number`, and `back_to`, `do` or both:

    - `fold`, `check`, `call` and `kill` take `seat`.
    - `raise`, `let_stand` and `forfeit` take `seat` and `to`.
    - `replace` takes `card` and `new_card`.
    - `redeal` takes `button`, if it moves.
    - `correct` takes `seat`, `to_seat`, `chips`, and `challenge`: `reading` or `count`. Its
      `hand_number` is the hand that was awarded.
    """
    ruling = Ruling(
        table=body.table,
        question=body.question,
        title=_("Another matter"),
        note=body.note,
        decision=body.decision,
    )
    advice = None
    if body.question:
        if reason := why_declined(question_named(body.question), run.tournament, body.table):
            raise Refused(reason)
        question, advice = consult(body.question, body.facts or {})
        ruling.title, ruling.told = str(question.title), question.facts_in_words()
        ruling.facts = question.model_dump(mode="json")
        ruling.advice, ruling.overridden = advice.model_dump(mode="json"), bool(body.decision)
        ruling.decision = body.decision or _chosen_outcome(advice, body.choice)
    if not ruling.decision:
        raise Invalid(_("Give the decision."))
    if ruling.overridden and not run.caller.reason:
        raise Invalid(_("Give a reason for ruling against the advice."))
    rule = advice.rule if advice and not ruling.overridden else ""
    event = record(run, ruling, body.entry_ids, body.remedy, rule)
    if body.table:
        calls.answer_at(run, body.table)
    return event


class Overrule(Body):
    ruling_id: Id
    decision: Reason
    remedy: Remedy | None = None

    @classmethod
    def from_form(cls, form: QueryDict) -> dict[str, Any]:
        return ruling_fields.remedy(form)


@command("rulings/overrule", Role.DIRECTOR, after_finish=True, creates=True)
def overrule(run: Run, body: Overrule) -> Event:
    """Put another decision in a ruling's place. Any penalty being served for it ends.

    Say why in `reason`. `remedy` is as in `POST rulings`. The answer adds the new ruling's `id`.
    """
    earlier = find_ruling(run.tournament, body.ruling_id)
    if earlier.event.flight_id != run.flight.pk:
        raise Refused(
            _("That ruling was made in {flight}.").format(flight=earlier.event.flight.label)
        )
    if hasattr(earlier, "overruled_by"):
        raise Refused(_("That ruling has been overruled already."))
    if not (body.decision and run.caller.reason):
        raise Invalid(_("Give the new decision, and a reason."))
    kept = {
        name: getattr(earlier, name)
        for name in ("table", "question", "title", "facts", "told", "advice")
    }
    ruling = Ruling(**kept, hand=earlier.hand, decision=body.decision, overrules=earlier)
    event = record(run, ruling, list(earlier.entries.values_list("pk", flat=True)), body.remedy)
    for penalty in earlier.penalties.being_served(run.now):
        penalties.lift_penalty.as_step(run, OnePenalty(penalty_id=penalty.pk))
    if ruling.table:
        calls.answer_at(run, ruling.table, Call.Reason.RULING)
    return event


def record(
    run: Run, ruling: Ruling, entry_ids: Sequence[int], remedy: Remedy | None, rule: str = ""
) -> Event:
    """Log and save a ruling, apply its remedy, and release its table if that was held."""
    if ruling.table is None and remedy:
        raise Invalid(_("Name the table whose hand the remedy is for."))
    players = [find_entry(run.tournament, pk) for pk in entry_ids]
    table = find(run.tournament, ruling.table) if ruling.table else None
    overrules = ruling.overrules_id
    ruling.event = run.record(
        RulingMade(table=ruling.table, decision=ruling.decision, overrules=overrules)
    )
    if table and remedy:
        ruling.hand = remedy.hand_number
        ruling.remedy = remedy.model_dump(mode="json", exclude_none=True)
        live = lock(run.tournament, table.number)
        if remedy.do != "correct":  # a correction's seats may be those of an earlier hand
            players += [entry for seat, entry in live.entries.items() if seat == remedy.seat]
        awards.apply(run, live, remedy, rule)
    elif table and table.held:
        holds.set_held(run.tournament, table.number, False)
    if table and table.hand_id and not ruling.hand:
        ruling.hand = table.hands_dealt
    ruling.search_key = search_key_of(ruling)
    ruling.tournament = run.tournament
    run.tournament.start_using(Use.RULINGS)
    ruling.save()
    ruling.entries.set(players)
    return ruling.event


def search_key_of(ruling: Ruling) -> str:
    event = ruling.event
    words = [ruling.title, ruling.decision, ruling.note, event.reason, event.actor_name]
    return directory.searchable(" ".join([*words, *(ruling.advice or {}).get("rules", ())]))


def _chosen_outcome(advice: AdviceOut, choice: int | None) -> str:
    if advice.outcome and not choice:
        return advice.outcome.words
    if choice is None or choice >= len(advice.choices):
        raise Invalid(
            _("Choose one of the outcomes that the advice gives, or give your own decision.")
        )
    return advice.choices[choice].words
