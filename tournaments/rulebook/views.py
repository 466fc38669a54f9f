"""The rule reference, the house rules and the beginner's guide. Anybody may read them."""

from itertools import groupby
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.actors import Actor
from accounts.callers import KeyReused
from accounts.languages import only_in_english
from accounts.models import Role
from accounts.views.decorators import signed_in
from common import failures, typed
from common.failures import Missing
from common.field_types import paragraphs
from common.forms.edits import EditForm
from common.page_requests import caller_of_form, query_of
from engine import rulebook
from engine.descriptions import best_hand
from engine.refusal import Invalid
from engine.rulebook import glossary
from engine.rulebook import guide as examples
from tournaments.models import HouseRule
from tournaments.rulebook import house_rules as house
from tournaments.setup.views.plain_terms import PlainTerms
from tournaments.web.visits import Visit, public_page


class ParagraphsField(forms.CharField):
    def to_python(self, value: Any) -> str:
        # Tidy before the length is checked: a browser counts a line break as one character but
        # sends two.
        return paragraphs(value or "")


class HouseRuleForm(EditForm):
    title = ParagraphsField(
        label=_("Title"),
        max_length=house.LONGEST_TITLE,
        error_messages={"required": _("Give the rule a title.")},
    )
    text = ParagraphsField(
        label=_("The rule"),
        max_length=house.LONGEST_TEXT,
        widget=forms.Textarea({"rows": 4}),
        error_messages={"required": _("Write what the rule says.")},
    )


@require_safe
@never_cache
@only_in_english
def reference(request: HttpRequest) -> HttpResponse:
    query = query_of(request)
    by_subject = groupby(rulebook.RULES, lambda rule: rule.subject)
    subjects = [(subject, list(rules)) for subject, rules in by_subject]
    context = {"query": query, "subjects": subjects, "edition": rulebook.EDITION}
    return render(request, "tournaments/rulebook/reference.html", context | _search_results(query))


@public_page
def tournament_rules(visit: Visit) -> HttpResponse:
    context = visit.context() | _search_results(visit.query) | {"edition": rulebook.EDITION}
    context["sections"] = PlainTerms(visit.tournament).sections().items()
    return render(visit.request, "tournaments/rulebook/tournament.html", context)


@require_safe
@only_in_english
def guide(request: HttpRequest) -> HttpResponse:
    context = {
        "rankings": examples.RANKINGS,
        "streets": examples.STREETS,
        "best": best_hand(examples.HOLE, examples.BOARD),
        "tables": [examples.table_of(9), examples.table_of(6)],
        "positions": examples.POSITIONS.items(),
        "structures": examples.STRUCTURES,
        "big_blind": examples.BIG_BLIND,
        "pot": examples.POT,
        "glossary": glossary.GLOSSARY.items(),
    }
    return render(request, "tournaments/rulebook/guide.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def house_rules(request: HttpRequest) -> HttpResponse:
    return _edit(request) if request.method == "POST" else _house_rules_page(request)


def _search_results(query: str) -> dict[str, Any]:
    venue_rules = house.search(query)
    if not query:
        return {"house_rules": venue_rules}
    rules, words = rulebook.search(query), glossary.define(query)
    count = len(venue_rules) + len(rules) + len(words)
    return {"house_rules": venue_rules, "rules": rules, "glossary": words.items(), "count": count}


@signed_in
def _edit(request: HttpRequest, actor: Actor) -> HttpResponse:
    """Add, reword, move or delete a house rule. Only adding and rewording have a form."""
    actor.require(Role.DIRECTOR)
    is_wording = not {"delete", "position"} & request.POST.keys()
    edited = HouseRule.objects.filter(pk=typed.whole_number(request.POST.get("rule", "")) or 0)
    saved: Any = edited.values("title", "text").first()
    # A rule that is new or deleted has no saved values, so what was typed stands in for them.
    form = HouseRuleForm(request.POST, initial=saved or request.POST.dict()) if is_wording else None
    if form and not form.is_valid():
        return _house_rules_page(request, form, 422)
    try:
        answer = caller_of_form(request, actor).once(lambda: _apply(request, form))
    except failures.EXPECTED as failure:
        message = failures.sentence_for(failure)
        if isinstance(failure, KeyReused):
            message = str(_("That form had been sent before. Check the list, and try again."))
        if form is None:
            messages.error(request, message)
            return redirect("house-rules")
        if isinstance(failure, Missing):
            message = str(_("That rule has been deleted. You can add your text as a new one."))
            messages.error(request, message)  # the form for adding may be off the screen
        form.add_error(None, message)
        return _house_rules_page(request, form, failures.status_of(failure))
    messages.success(request, answer["message"])
    return redirect(reverse("house-rules", fragment=answer["anchor"]))


def _apply(request: HttpRequest, form: HouseRuleForm | None) -> dict[str, Any]:
    if "delete" in request.POST:
        rule = house.delete(_posted_number(request, "rule"))
        return {"message": _("Deleted “{title}”.").format(title=rule.title), "anchor": None}
    if form is None:
        rule = house.change(
            _posted_number(request, "rule"), position=_posted_number(request, "position")
        )
        template = _("“{title}” is now number {position}.")
    elif "rule" in request.POST:
        rule = house.change(_posted_number(request, "rule"), **form.cleaned_data)
        template = _("Saved “{title}”.")
    else:
        rule = house.add(**form.cleaned_data)
        template = _("Added “{title}”.")
    message = template.format(title=rule.title, position=rule.position)
    return {"message": message, "anchor": f"house-rule-{rule.pk}"}


def _posted_number(request: HttpRequest, name: str) -> int:
    sent = request.POST.get(name, "")
    if not (sent.isdecimal() and len(sent) < 19 and int(sent)):
        raise Invalid(str(_("The page is out of date. Reload it.")))
    return int(sent)


def _house_rules_page(
    request: HttpRequest, sent: HouseRuleForm | None = None, status: int = 200
) -> HttpResponse:
    """A refused form is shown in its rule's place, or else as the form for adding a rule."""
    rows = []
    for rule in HouseRule.objects.all():
        form = HouseRuleForm(initial={"title": rule.title, "text": rule.text})
        if sent and request.POST.get("rule") == str(rule.pk):
            form, sent = sent, None
        form.auto_id = f"rule-{rule.pk}-%s"
        rows.append((rule, form))
    context = {"rows": rows, "new": sent or HouseRuleForm()}
    return render(request, "tournaments/rulebook/house.html", context, status=status)
