"""Making a ruling: choose the question, give the facts, and read the advice as they change."""

from contextlib import suppress
from typing import Any

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from accounts.models import Role
from common import failures
from common.failures import Missing
from engine import history
from engine.cards import DECK
from engine.rulings.advice import Advice, Outcome
from engine.setup import MOST_PLAYERS
from tournaments.floor.commands import ruling_fields
from tournaments.floor.known_facts import Known
from tournaments.floor.record import find_ruling
from tournaments.rules.questions import QUESTIONS, SUBJECTS
from tournaments.rules.questions.asking import Question
from tournaments.state.live_tables.table import TournamentTable, read
from tournaments.web.visits import StaffVisit, staff_page

OTHER = "other"  # a matter with no calculator
MOST_BOXES = 8


@staff_page(Role.FLOOR)
def questions(visit: StaffVisit) -> HttpResponse:
    subjects = [(name, [(q.key, q.title) for q in asked]) for name, asked in SUBJECTS.items()]
    return visit.show("floor/questions", subjects=subjects, live=_table(visit))


@staff_page(Role.FLOOR)
def question(visit: StaffVisit, key: str) -> HttpResponse:
    known = _known(visit, key)
    asks = [(each, known.facts.get(each.name, each.default)) for each in known.question.asks()]
    overrules = visit.number("overrules")
    return visit.show(
        "floor/question",
        key=key,
        title=getattr(known.question, "title", ""),
        asks=[each for each in asks if not each[0].seldom],
        seldom=[each for each in asks if each[0].seldom],
        boxes=range(MOST_BOXES),
        denominations=visit.tournament.chips_at(visit.standings.now),
        overrules=find_ruling(visit.tournament, overrules) if overrules else None,
        **_advised(visit, known, known.facts),
    )


@staff_page(Role.FLOOR)
def advice(visit: StaffVisit, key: str) -> HttpResponse:
    return visit.show("floor/advice", **_advised(visit, _known(visit, key), None))


def _advised(visit: StaffVisit, known: Known, facts: dict[str, Any] | None) -> dict[str, Any]:
    """With no `facts`, they are read from the form."""
    live = known.live
    every_seat = range(1, ((live and live.table.size) or MOST_PLAYERS) + 1)
    shown: dict[str, Any] = {
        "known": known,
        "live": live,
        "every_seat": every_seat,
        "seats": ((live and live.names) or dict.fromkeys(every_seat, "")).items(),
        "deck": DECK[::-1],
        "remedies": _remedies(known).items(),
    }
    if known.question is Question:
        return shown
    try:
        facts = ruling_fields.facts(known.question, visit.request.GET) if facts is None else facts
        if wanted := ruling_fields.missing(
            known.question, {k: v for k, v in facts.items() if v not in ("", {})}
        ):
            return shown | {"wanted": wanted}
        advised = known.question.model_validate(facts).advise()
    except failures.EXPECTED as failure:
        return shown | {"fault": failures.sentence_for(failure)}
    return shown | _chosen(visit, known, advised)


def _remedies(known: Known) -> dict[str, str]:
    """Those that could apply."""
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


def _chosen(visit: StaffVisit, known: Known, advised: Advice) -> dict[str, Any]:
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
    """In the order paid. The advice has seats alone, since the record keeps it word for word."""
    named = {seat: f"{name} ({seat})" for seat, name in live.names.items()}
    return [
        (
            history.pot_name(pot, outcome.pots).capitalize(),
            pot.chips,
            ", ".join(named.get(seat, str(seat)) for seat in pot.seats),
        )
        for pot in outcome.pots
    ]


def _known(visit: StaffVisit, key: str) -> Known:
    if key not in (*QUESTIONS, OTHER):
        raise Http404
    question = QUESTIONS.get(key, Question)
    return Known(
        visit.tournament, question, _table(visit), visit.number("back_to"), visit.number("seat")
    )


def _table(visit: StaffVisit) -> TournamentTable | None:
    """The one that is named, or the only one."""
    number = visit.number("table")
    if "table" not in visit.request.GET and len(visit.room.tables) == 1:
        number = visit.room.tables[0].number
    with suppress(Missing):
        return read(visit.tournament, number) if number else None
    return None
