"""Reading the floor's forms, whose fields are tapped in or typed freely."""

from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _

from common import typed
from engine.refusal import Invalid
from tournaments.floor.advice import question_named
from tournaments.floor.commands.remedies import TAKES
from tournaments.rules.questions.asking import Ask, Question, Widget


def facts(question: type[Question], form: QueryDict) -> dict[str, Any]:
    """Those that are left empty are left out."""
    read = {each.name: _fact(each, form) for each in question.asks()}
    return {name: value for name, value in read.items() if value not in ("", [], {})}


def missing(question: type[Question], given: dict[str, Any]) -> list[str]:
    return [each.label for each in question.asks() if each.required and each.name not in given]


def _fact(asked: Ask, form: QueryDict) -> Any:
    name = f"fact-{asked.name}"
    text = form.get(name, "").strip()
    match asked.widget:
        case Widget.AMOUNT:
            return text and typed.chips(text)
        case Widget.AMOUNTS:
            return [typed.chips(each) for each in form.getlist(name) if each.strip()]
        case Widget.CHIPS | Widget.ACTIONS:
            return text.split()
        case Widget.TICK:
            return bool(text)
        case Widget.SEATS:
            return form.getlist(name)
        case Widget.STAKES:
            return {seat: typed.chips(each) for seat, each in typed.keyed(name, form)}
        case Widget.HOLES:
            return dict(typed.keyed(name, form))
    return text


def ruling(form: QueryDict) -> dict[str, Any]:
    if not (key := form.get("question")):
        return remedy(form)
    question = question_named(key)
    given = facts(question, form)
    if wanted := missing(question, given):
        raise Invalid(_("Still needed: {facts}.").format(facts="; ".join(wanted).lower()))
    return remedy(form) | {"facts": given}


def remedy(form: QueryDict) -> dict[str, Any]:
    """The form holds the fields of every remedy, and only the chosen one's are read."""
    do = form.get("remedy-do") or None
    prefix = "award" if do == "correct" else "remedy"  # it may be of an earlier hand
    names = [*TAKES.get(do, "").replace("*", "").split(), "hand_number", "action_number", "back_to"]
    given: dict[str, Any] = {
        n: text for n in names if (text := form.get(f"{prefix}-{n}", "").strip())
    }
    if not (do or "back_to" in given):
        return {}
    if wanted := [
        name for name in TAKES.get(do, "").split() if name[-1] != "*" and name not in given
    ]:
        raise Invalid(
            _("To apply it to the hand, give the {fact}.").format(fact=_asked_as(wanted[0]))
        )
    given |= {name: typed.chips(given[name]) for name in ("to", "chips") if name in given}
    return {"remedy": given | {"do": do}}


def _asked_as(name: str) -> str:
    if name.endswith("seat"):
        return _("player")
    return _("card") if name.endswith("card") else _("amount")
