"""The venue's own rules: one ordered list, for every tournament."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.utils import timezone

from common.failures import Missing
from common.field_types import one_line, paragraphs
from engine.refusal import Invalid, Refused
from engine.rulebook.searching import cited_number, ranked
from engine.translation import gettext as _
from players.directory import searchable
from tournaments.models import HouseRule

MOST_RULES = 100
LONGEST_TITLE = 100
LONGEST_TEXT = 4000


def search(query: str) -> list[HouseRule]:
    """The rules that match, best first. A citation such as "rule 47-A" searches for 47."""
    return ranked(
        searchable(cited_number(query) or query) or query,
        HouseRule.objects.all(),
        lambda rule: (searchable(rule.title), searchable(rule.text)),
    )


def add(title: str, text: str, position: int | None = None) -> HouseRule:
    with _editing() as rules:
        if len(rules) >= MOST_RULES:
            raise Refused(
                _("There can be at most {most} house rules. Delete one, or join two.").format(
                    most=MOST_RULES
                )
            )
        rule = HouseRule()
        _save_wording(rule, title, text)
        rules.insert(min(position or MOST_RULES, MOST_RULES) - 1, rule)
    return rule


def change(
    rule_id: int, title: str | None = None, text: str | None = None, position: int | None = None
) -> HouseRule:
    """Change what is given. Positions count from 1, and one past the end means last."""
    with _editing() as rules:
        rule = _find_in(rules, rule_id)
        _save_wording(
            rule, rule.title if title is None else title, rule.text if text is None else text
        )
        if position is not None:
            rules.remove(rule)
            rules.insert(position - 1, rule)
    return rule


def delete(rule_id: int) -> HouseRule:
    with _editing() as rules:
        rule = _find_in(rules, rule_id)
        rules.remove(rule)
        HouseRule.objects.filter(pk=rule_id).delete()
    return rule


@contextmanager
def _editing() -> Iterator[list[HouseRule]]:
    """Lock the rules and yield them as a list. The list's order is saved afterwards."""
    with transaction.atomic():
        if connection.vendor == "postgresql":  # a row lock would not block a second insert
            with connection.cursor() as cursor:
                cursor.execute(f"LOCK TABLE {HouseRule._meta.db_table} IN EXCLUSIVE MODE")
        rules = list(HouseRule.objects.all())
        yield rules
        for position, rule in enumerate(rules, 1):
            rule.position = position
        HouseRule.objects.bulk_update(rules, ["position"])


def _find_in(rules: list[HouseRule], rule_id: int) -> HouseRule:
    for rule in rules:
        if rule.pk == rule_id:
            return rule
    raise Missing(_("There is no such house rule. It may have been deleted."))


def _save_wording(rule: HouseRule, title: str, text: str) -> None:
    # Lengths are checked after tidying, which can make a text longer as well as shorter.
    title, text = one_line(title), paragraphs(text)
    if not title:
        raise Invalid(_("Give the rule a title."))
    if not text:
        raise Invalid(_("Write what the rule says."))
    if len(title) > LONGEST_TITLE or len(text) > LONGEST_TEXT:
        raise Invalid(
            _("A title can have {title} characters, and a rule {text:,}.").format(
                title=LONGEST_TITLE, text=LONGEST_TEXT
            )
        )
    if (title, text) != (rule.title, rule.text):
        rule.title, rule.text, rule.changed_at = title, text, timezone.now()
        rule.save()
