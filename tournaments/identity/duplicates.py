"""Pairs of players who may be one person."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from operator import attrgetter
from typing import NamedTuple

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


class Listed(NamedTuple):
    """The columns of a Player that are compared."""

    pk: int
    name: str
    nickname: str
    search_key: str
    member_number: str
    member_key: str
    email: str
    phone: str


class Pair(NamedTuple):
    older: int  # player ids
    newer: int
    signs: list[Sign]


def likely_pairs() -> list[Pair]:
    """The likeliest pairs first. For speed, only players who share a key are compared."""
    rows = Player.objects.filter(erased_at=None).order_by("id").values_list(*Listed._fields)
    players = {player.pk: player for player in map(Listed._make, rows)}
    # Few keys are shared, and a list for every key would keep the garbage collector busy.
    first_with: dict[Sign, dict[str, int]] = {sign: {} for sign in Sign}
    sharing: dict[Sign, dict[str, list[int]]] = {sign: {} for sign in Sign}
    for pk, player in players.items():
        for sign, keys in _keys(player):
            firsts, by_key = first_with[sign], sharing[sign]
            for key in keys:
                if key and (first := firsts.setdefault(key, pk)) != pk:
                    by_key.setdefault(key, [first]).append(pk)
    signs_by_pair: dict[tuple[int, int], list[Sign]] = defaultdict(list)
    for sign, by_key in sharing.items():
        alike = (ids for ids in by_key.values() if len(ids) <= MOST_ALIKE)
        for pair in {pair for ids in alike for pair in combinations(ids, 2)}:
            if not (sign is Sign.SIMILAR_NAME and Sign.NAME in signs_by_pair[pair]):
                signs_by_pair[pair].append(sign)
    known = {pk for pk, player in players.items() if player.email or player.member_key}
    pairs = [
        Pair(older, newer, signs)
        for (older, newer), signs in signs_by_pair.items()
        if older not in known
        or signs[0] not in (Sign.NAME, Sign.SIMILAR_NAME)
        or directory.may_be_one_person(players[older], players[newer])
    ]
    # A sort stops every other thread, and one by a tuple would stop them for too long.
    strength = {sign: position for position, sign in enumerate(Sign)}
    pairs.sort(key=attrgetter("newer"))
    pairs.sort(key=attrgetter("older"))
    pairs.sort(key=lambda pair: strength[pair.signs[0]] - len(strength) * len(pair.signs))
    return pairs


def with_players(pairs: Sequence[Pair]) -> list[tuple[Player, Player, list[Sign]]]:
    players = Player.objects.in_bulk({pk for pair in pairs for pk in pair[:2]})
    return [(players[older], players[newer], signs) for older, newer, signs in pairs]


def has_namesakes(player: Player) -> bool:
    return Player.objects.filter(name_key=player.name_key).count() > 1


def _keys(player: Listed) -> Iterator[tuple[Sign, Collection[str]]]:
    yield Sign.MEMBER_NUMBER, [player.member_key]
    yield Sign.EMAIL, [player.email.casefold()]
    if len(digits := re.sub(r"\D", "", player.phone)) >= SHORTEST_PHONE:
        yield Sign.PHONE, [digits[-9:]]  # with or without the country's code
    words = (directory.searchable(player.name) if player.nickname else player.search_key).split()
    yield Sign.NAME, [" ".join(sorted(words))]
    whole = "".join(words)
    if any(map(str.isdigit, whole)):  # Guest 11 is not Guest 12
        return
    if len(words) > 1:  # Dan Marsh and Daniel J. Marsh
        yield Sign.SIMILAR_NAME, [f"{words[0][:3]} {words[-1]}"]
    if len(whole) >= SHORTEST_WITH_A_TYPO:
        # Two names that differ by one typo become equal when the right letters are dropped.
        yield Sign.SIMILAR_NAME, {whole[:at] + whole[at + 1 :] for at in range(len(whole) + 1)}
