"""Pairs of players who may be one person."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from django.db import models
from django.utils.translation import gettext_lazy as _

from players import directory
from tournaments.models import Player

# A key that more players share is the venue's own email or a very common name, and is ignored.
MOST_ALIKE = 8
SHORTEST_WITH_A_TYPO = 8  # letters in a name, for a one-letter difference to count as a typo
SHORTEST_PHONE = 7  # digits


class Sign(models.TextChoices):
    """A reason to think that two players are one person. The strongest comes first."""

    MEMBER_NUMBER = "member_number", _("Same member number")
    EMAIL = "email", _("Same email")
    PHONE = "phone", _("Same phone")
    NAME = "name", _("Same name")
    SIMILAR_NAME = "similar_name", _("Similar names")


@dataclass(frozen=True, slots=True)
class Pair:
    older: Player
    newer: Player
    signs: list[Sign]


def likely_pairs() -> list[Pair]:
    """The likeliest pairs first. For speed, only players who share a key are compared."""
    sharing: dict[tuple[Sign, str], list[Player]] = defaultdict(list)
    for player in Player.objects.filter(erased_at=None).defer("notes").order_by("id"):
        for sign, key in set(_keys(player)):
            if key:
                sharing[sign, key].append(player)
    signs_by_pair: dict[tuple[Player, Player], set[Sign]] = defaultdict(set)
    for (sign, _key), players in sharing.items():
        if len(players) <= MOST_ALIKE:
            for pair in combinations(players, 2):
                signs_by_pair[pair].add(sign)
    pairs = [
        Pair(*pair, _signs_to_show(signs))
        for pair, signs in signs_by_pair.items()
        if signs - {Sign.NAME, Sign.SIMILAR_NAME} or directory.may_be_one_person(*pair)
    ]
    return sorted(pairs, key=_rank)


def has_namesakes(player: Player) -> bool:
    return Player.objects.filter(name_key=player.name_key).count() > 1


def _keys(player: Player) -> Iterator[tuple[Sign, str]]:
    yield Sign.MEMBER_NUMBER, player.member_key
    yield Sign.EMAIL, player.email.casefold()
    if len(digits := re.sub(r"\D", "", player.phone)) >= SHORTEST_PHONE:
        yield Sign.PHONE, digits[-9:]  # with or without the country's code
    words = directory.searchable(player.name).split()
    yield Sign.NAME, " ".join(sorted(words))
    whole = "".join(words)
    if any(letter.isdigit() for letter in whole):  # Guest 11 is not Guest 12
        return
    if len(words) > 1:  # Dan Marsh and Daniel J. Marsh
        yield Sign.SIMILAR_NAME, f"{words[0][:3]} {words[-1]}"
    if len(whole) >= SHORTEST_WITH_A_TYPO:
        # Two names that differ by one typo become equal when the right letters are dropped.
        for dropped in range(len(whole) + 1):
            yield Sign.SIMILAR_NAME, whole[:dropped] + whole[dropped + 1 :]


def _signs_to_show(signs: set[Sign]) -> list[Sign]:
    shown = signs - {Sign.SIMILAR_NAME} if Sign.NAME in signs else signs
    return [sign for sign in Sign if sign in shown]


def _rank(pair: Pair) -> tuple[int, int, int, int]:
    return -len(pair.signs), list(Sign).index(pair.signs[0]), pair.older.pk, pair.newer.pk
