"""Links into the rule reference."""

import re

from django import template
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from engine import rulebook

register = template.Library()

CITED = re.compile(r"\b(?:[Rr]ule |RP-)\d+\b")


@register.filter
def with_rule_links(text: str) -> SafeString:
    """Escapes the text, and makes a link of each "rule 47" or "RP-5" that the reference has."""

    def link(cited: re.Match[str]) -> str:
        rule = rulebook.find(cited[0])
        if rule is None:
            return cited[0]
        address = reverse("rules", fragment=f"rule-{rule.number}")
        return format_html('<a href="{}">{}</a>', address, cited[0])

    return mark_safe(CITED.sub(link, escape(str(text))))
