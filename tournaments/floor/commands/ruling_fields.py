"""Turning the posted form of a ruling into the body of its command."""

from typing import Any

from django.http import QueryDict

from common import typed
from engine.refusal import Invalid
from engine.translation import gettext as _
from engine.translation import in_a_sentence
from tournaments.floor.advice import question_named
from tournaments.floor.commands.remedies import TAKES
from tournaments.rules.questions.base import Ask, Question, Widget


def ruling(form: QueryDict) -> dict[str, Any]:
    if not (key := form.get("question")):
        return remedy(form)
    question = question_named(key)
    given = facts(question, form)
    if wanted := missing(question, given):
        raise Invalid(
            _("Still needed: {facts}.").format(facts="; ".join(map(in_a_sentence, wanted)))
        )
    return remedy(form) | {"facts": given}


def remedy(form: QueryDict) -> dict[str, Any]:
    """The remedy's part of the body. Only the chosen remedy's fields are read from the form."""
    do = form.get("remedy-do") or None
    prefix = "award" if do == "correct" else "remedy"  # an award has its own hand number
    names = [*TAKES.get(do, "").replace("*", "").split(), "hand_number", "action_number", "back_to"]
    given: dict[str, Any] = {
        name: text for name in names if (text := form.get(f"{prefix}-{name}", "").strip())
    }
    if not (do or "back_to" in given):
        return {}
    if wanted := [
        name for name in TAKES.get(do, "").split() if name[-1] != "*" and name not in given
    ]:
        raise Invalid(
            _("To apply it to the hand, give the {fact}.").format(fact=_label_of(wanted[0]))
        )
    given |= {name: typed.chips(given[name]) for name in ("to", "chips") if name in given}
    return {"remedy": given | {"do": do}}


def facts(question: type[Question], form: QueryDict) -> dict[str, Any]:
    """The question's facts as the form gives them, without any that were left empty."""
    values = {ask.name: _fact(ask, form) for ask in question.asks()}
    return {name: value for name, value in values.items() if value not in ("", [], {})}


def missing(question: type[Question], given: dict[str, Any]) -> list[str]:
    """The labels of the required facts that have not been given."""
    return [ask.label for ask in question.asks() if ask.required and ask.name not in given]


def _fact(ask: Ask, form: QueryDict) -> Any:
    name = f"fact-{ask.name}"
    text = form.get(name, "").strip()
    match ask.widget:
        case Widget.AMOUNT:
            return text and typed.chips(text)
        case Widget.AMOUNTS:
            return [typed.chips(amount) for amount in form.getlist(name) if amount.strip()]
        case Widget.CHIPS | Widget.ACTIONS:
            return text.split()
        case Widget.TICK:
            return bool(text)
        case Widget.SEATS:
            return form.getlist(name)
        case Widget.STAKES:
            return {seat: typed.chips(amount) for seat, amount in typed.keyed(name, form)}
        case Widget.HOLES:
            return dict(typed.keyed(name, form))
    return text


def _label_of(name: str) -> str:
    if name.endswith("seat"):
        return _("player")
    return _("card") if name.endswith("card") else _("amount")
