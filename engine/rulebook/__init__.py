"""The tournament rules of the Poker TDA, in this project's own words, and a search of them."""

from engine.rulebook import amounts, betting, conduct, dealing, levels, seating, showdown
from engine.rulebook.entries import EDITION, Rule
from engine.rulebook.searching import cited_number, ranked

__all__ = ["EDITION", "RULES", "Rule", "find", "search"]

RULES: tuple[Rule, ...] = (
    *conduct.AUTHORITY,
    *seating.ENTERING,
    *seating.MOVING,
    *levels.CLOCK,
    *levels.BLINDS,
    *dealing.ERRORS,
    *betting.ACTING,
    *amounts.AMOUNTS,
    *betting.TURNS,
    *showdown.SHOWDOWN,
    *showdown.FINISHING,
    *levels.CHIPS,
    *conduct.CONDUCT,
)
_BY_NUMBER = {rule.number: rule for rule in RULES}


def find(number: str) -> Rule | None:
    """The rule with this number, in any usual spelling: "47", "47-A", "rule 47" or "rp5"."""
    return _BY_NUMBER.get(cited_number(number) or "")


def search(query: str) -> list[Rule]:
    """The rule with this number, or else the rules that contain every word, the closest first."""
    if number := cited_number(query):
        return [rule for rule in RULES if rule.number == number]
    return ranked(query, RULES, _searched_texts)


def _searched_texts(rule: Rule) -> tuple[str, ...]:
    heading = f"{rule.number} {rule.title}"
    return heading, " ".join(rule.words), f"{rule.text} {rule.example}", rule.subject
