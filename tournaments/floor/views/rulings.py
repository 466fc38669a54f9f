"""Making a ruling: choose the question, give the facts, and read the advice as they change."""

from contextlib import suppress
from typing import Any

from django.http import Http404, HttpResponse

from accounts.models import Role
from common import failures
from common.failures import Missing
from engine import history
from engine.cards import DECK
from engine.rulings.advice import Advice, Outcome
from engine.setup import MOST_PLAYERS
from engine.translation import gettext as _
from tournaments.floor.advice import why_declined
from tournaments.floor.commands import ruling_fields
from tournaments.floor.known_facts import KnownFacts
from tournaments.floor.record import find_ruling
from tournaments.rules.questions import QUESTIONS, SUBJECTS
from tournaments.rules.questions.base import Question
from tournaments.state.live_tables.conditions import level_at
from tournaments.state.live_tables.table import TournamentTable, read
from tournaments.web.visits import StaffVisit, staff_page

OTHER = "other"  # a matter with no calculator
MOST_BOXES = 8


@staff_page(Role.FLOOR)
def questions(visit: StaffVisit) -> HttpResponse:
    live = _table(visit)
    number = live.table.number if live else None
    declined = {key: why_declined(q, visit.tournament, number) for key, q in QUESTIONS.items()}
    subjects = [
        (name, offered)
        for name, in_subject in SUBJECTS.items()
        if (offered := [(q.key, q.title) for q in in_subject if not declined[q.key]])
    ]
    return visit.show(
        "floor/questions",
        subjects=subjects,
        live=live,
        some_declined=any(declined.values()),
        game=level_at(visit.tournament, visit.standings.now).game,
    )


@staff_page(Role.FLOOR)
def question(visit: StaffVisit, key: str) -> HttpResponse:
    known = _known_facts(visit, key)
    asks = [(ask, known.facts.get(ask.name, ask.default)) for ask in known.question.asks()]
    overrules = visit.number("overrules")
    return visit.show(
        "floor/question",
        key=key,
        title=getattr(known.question, "title", ""),
        asks=[(ask, value) for ask, value in asks if not ask.seldom],
        seldom=[(ask, value) for ask, value in asks if ask.seldom],
        boxes=range(MOST_BOXES),
        denominations=visit.tournament.chips_at(visit.standings.now),
        overrules=find_ruling(visit.tournament, overrules) if overrules else None,
        **_advice_context(visit, known, known.facts),
    )


@staff_page(Role.FLOOR)
def advice(visit: StaffVisit, key: str) -> HttpResponse:
    return visit.show("floor/advice", **_advice_context(visit, _known_facts(visit, key), None))


def _advice_context(
    visit: StaffVisit, known: KnownFacts, facts: dict[str, Any] | None
) -> dict[str, Any]:
    """The advice for these facts, or what is wrong with them. With None, the form is read."""
    live = known.live
    every_seat = range(1, ((live and live.table.size) or MOST_PLAYERS) + 1)
    context: dict[str, Any] = {
        "known": known,
        "live": live,
        "every_seat": every_seat,
        "seats": ((live and live.names) or dict.fromkeys(every_seat, "")).items(),
        "deck": DECK[::-1],
        "remedies": _remedies(known).items(),
    }
    if known.question is Question:
        return context
    if reason := why_declined(
        known.question, visit.tournament, live.table.number if live else None
    ):
        return context | {"fault": reason}
    try:
        facts = ruling_fields.facts(known.question, visit.request.GET) if facts is None else facts
        if wanted := ruling_fields.missing(
            known.question, {k: v for k, v in facts.items() if v not in ("", {})}
        ):
            return context | {"wanted": wanted}
        advised = known.question.model_validate(facts).advise()
    except failures.EXPECTED as failure:
        return context | {"fault": failures.sentence_for(failure)}
    return context | _outcome_context(visit, known, advised)


def _remedies(known: KnownFacts) -> dict[str, str]:
    """The label of each remedy that could apply to the hand."""
    hand, offered = known.hand, {}
    if hand and hand.to_act:
        offered = {
            "call": _("Bind a call"),
            "check": _("Bind a check"),
            "raise": _("Bind a bet or raise"),
            "fold": _("Bind a fold"),
            "forfeit": _("Fold, leaving an undercall in"),
            "let_stand": _("Let a wrong size stand"),
        }
    if hand and not hand.result:
        offered["kill"] = _("Kill a hand")
    if known.cards:
        offered["replace"] = _("Replace a card")
    if hand or known.last_award:
        offered["redeal"] = _("Deal again")
    if known.last_award:
        offered["correct"] = _("Correct the award")
    return offered


def _outcome_context(visit: StaffVisit, known: KnownFacts, advised: Advice) -> dict[str, Any]:
    choice = visit.number("choice")
    outcome = advised.outcome or dict(enumerate(advised.choices)).get(
        -1 if choice is None else choice
    )
    return {
        "advice": advised,
        "choice": choice,
        "pots": _named_pots(outcome, known.live) if outcome and known.live else [],
        "remedy": known.remedy_for(outcome) if outcome else {},
    }


def _named_pots(outcome: Outcome, live: TournamentTable) -> list[tuple[str, int, str]]:
    """The pots in the order paid, with players' names.

    The advice itself has only seats, because it is stored word for word.
    """
    named = {seat: f"{name} ({seat})" for seat, name in live.names.items()}
    return [
        (
            history.pot_name(pot, outcome.pots).capitalize(),
            pot.chips,
            ", ".join(named.get(seat, str(seat)) for seat in pot.seats),
        )
        for pot in outcome.pots
    ]


def _known_facts(visit: StaffVisit, key: str) -> KnownFacts:
    if key not in (*QUESTIONS, OTHER):
        raise Http404
    question = QUESTIONS.get(key, Question)
    return KnownFacts(
        visit.tournament, question, _table(visit), visit.number("back_to"), visit.number("seat")
    )


def _table(visit: StaffVisit) -> TournamentTable | None:
    """The table that the request names, or else the room's only table."""
    number = visit.number("table")
    if "table" not in visit.request.GET and len(visit.room.tables) == 1:
        number = visit.room.tables[0].number
    with suppress(Missing):
        return read(visit.tournament, number) if number else None
    return None
