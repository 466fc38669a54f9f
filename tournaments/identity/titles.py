"""A player's name in the names of other things, such as a birthday game, and in addresses."""

import re
import secrets
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from django.apps import apps
from django.db.models import Model, Q, QuerySet

from accounts.models import StaffLink, StoredAnswer, event_of
from players.directory import searchable
from tournaments.identity.mentions import Mentions, is_title_word, parts_of
from tournaments.models import Call, Event, Flight, Player, Receipt, Ticket, Tournament
from tournaments.setup.commands.settings import SettingsChanged
from tournaments.state import lookups

# Each thing with a name: its fields, and the ways from it to its players, the nearest first.
# They are strings because most of these packages import this one.
TITLED = {
    "tournaments.Tournament": (
        ("name", "prices", "goods"),
        (
            "entries__player",
            "sign_ups__player",
            "night__series__nights__tournament__entries__player",
            "template_of__nights__tournament__entries__player",
            "league_nights__season__nights__tournament__entries__player",
        ),
    ),
    "schedule.Series": (
        ("name",),
        ("nights__tournament__entries__player", "template__entries__player"),
    ),
    "leagues.League": (
        ("name",),
        ("seasons__nights__tournament__entries__player", "seasons__nights__results__player"),
    ),
    "leagues.Season": (
        ("name",),
        ("nights__tournament__entries__player", "nights__results__player"),
    ),
    "leagues.Night": (("name",), ("results__player", "season__nights__results__player")),
    "screens.Tv": (("name",), ("flight__tournament__entries__player",)),
    "tournaments.HouseRule": (("title", "text"), ()),
    "tournaments.Look": (("name",), ()),
    "tournaments.SavedStructure": (("name",), ()),
    "tables.FloorPlan": (("name",), ()),
    "tables.PlanTable": (("section",), ()),
}
WITH_ADDRESSES = ("tournaments.Tournament", "leagues.League")
WITH_UNIQUE_NAMES = ("tournaments.Look", "tournaments.SavedStructure", "tables.FloorPlan")
# The facts that repeat the name of a tournament, a flight, a price or a prize.
NAMING_FACTS = (
    *("settings_changed", "structure_changed", "payouts_set", "extra"),
    *("flights_added", "flight_changed", "flight_removed"),
)
NAMING_KEYS = ("name", "label", "labels", "what")


@dataclass(frozen=True, slots=True)
class Change:
    model: type[Model]
    pk: int
    field: str
    old: Any
    new: Any
    tournament: int | None = None  # whose screens show it


@dataclass
class Titles:
    """A first name or a nickname alone counts only in the name of something that they played."""

    player: Player
    anywhere: Mentions
    keep: Collection[str] = ()  # words of their name that mean something else, such as the pub
    _by_row: dict[tuple[type[Model], int], Mentions] = field(default_factory=dict)

    def changes(self) -> list[Change]:
        found: list[Change] = []
        for label, (fields, _ways) in TITLED.items():
            model = apps.get_model(label)
            for name in fields:
                found += self._in(model._base_manager.all(), name, model, "pk")
            if label in WITH_ADDRESSES:
                found += self._addresses(model)
        found += self._in(Flight.objects.exclude(name=""), "name")
        found += self._in(Call.objects.exclude(claimer=""), "claimer")
        found += self._in(Event.objects.filter(kind__in=NAMING_FACTS), "data")
        renamed = {each.tournament for each in found if each.field in ("prices", "goods", "data")}
        receipts = Receipt.objects.filter(tournament__in=renamed)
        found += self._in(receipts, "lines")
        return found + list(self._link_labels())

    def doubtful_words(self) -> list[str]:
        """Those of their name that stand alone in a title, which only a person can judge."""
        full_name = self.anywhere.as_in_titles()
        texts = [full_name.blanked(str(each.old).replace("-", " ")) for each in self.changes()]
        words = dict.fromkeys(filter(None, [*parts_of(self.player.name), self.player.nickname]))
        alone = {word: Mentions(frozenset()).and_names([word]).as_in_titles() for word in words}
        return [word for word in words if alone[word].blanked(texts) != texts]

    def _in(
        self,
        rows: QuerySet[Any],
        name: str,
        owner: type[Model] = Tournament,
        by: str = "tournament",
    ) -> Iterator[Change]:
        widest = self._among(set())
        for pk, owner_id, old in rows.values_list("pk", by, name):
            if _blanked(widest, old) != old:  # seldom, so only then ask who played
                new = _blanked(self._for(owner, owner_id), old)
                if new != old:
                    shown_in = owner_id if owner is Tournament else None
                    yield Change(rows.model, pk, name, old, new, shown_in)

    def _addresses(self, model: type[Model]) -> Iterator[Change]:
        widest = self._among(set())
        for pk, slug, name in model._base_manager.values_list("pk", "slug", "name"):
            if not _is_in_address(widest, slug, name):
                continue
            if _is_in_address(mentions := self._for(model, pk), slug, name):
                rest = re.sub(r"…\]?['’]s", "", mentions.blanked(name))
                stem = lookups.slug_from(rest) or model._meta.model_name
                yield Change(model, pk, "slug", slug, stem, pk if model is Tournament else None)

    def _link_labels(self) -> Iterator[Change]:
        widest = self._among(set())
        for pk, scope, old in StaffLink.objects.values_list("pk", "scope", "label"):
            if widest.blanked(old) != old:
                tournament = Tournament.objects.filter(slug=event_of(scope)).first()
                mentions = (
                    self._for(Tournament, tournament.pk)
                    if tournament
                    else self.anywhere.as_in_titles()
                )
                if (new := mentions.blanked(old)) != old:
                    yield Change(StaffLink, pk, "label", old, new)

    def _for(self, model: type[Model], pk: int) -> Mentions:
        if (model, pk) not in self._by_row:
            self._by_row[model, pk] = self.anywhere.as_in_titles()
            row = model._base_manager.filter(pk=pk)
            for way in TITLED[model._meta.label][1]:
                players = dict(row.values_list(way, f"{way}__search_key").distinct())
                if players.pop(self.player.pk, None):
                    others = set("".join(filter(None, players.values())).split())
                    self._by_row[model, pk] = self._among(others)
                    break
        return self._by_row[model, pk]

    def _among(self, others: set[str]) -> Mentions:
        """`others` has the words in the names of those whom they played with."""
        name, nickname = self.player.name, self.player.nickname
        kept = set(map(searchable, self.keep))

        def is_ordinary(word: str) -> bool:
            return is_title_word(word) or searchable(word) in kept

        whole = [each for each in (name, nickname) if each and not is_ordinary(each)]
        return (
            self.anywhere.and_names(whole).and_parts_of([name], others, is_ordinary).as_in_titles()
        )


def _blanked(mentions: Mentions, value: Any, key: str = "name") -> Any:
    if isinstance(value, dict):
        return {name: _blanked(mentions, each, name) for name, each in value.items()}
    if isinstance(value, list):
        return [_blanked(mentions, each, key) for each in value]
    return mentions.blanked(value) if key in NAMING_KEYS else value


def _is_in_address(mentions: Mentions, slug: str, name: str) -> bool:
    """It was made from the name that the thing had at first, less any apostrophe."""
    words = slug.replace("-", " ")
    if mentions.blanked(words) != words:
        return True
    stem = lookups.slug_from(name)
    return (
        bool(stem) and slug.startswith(stem) and lookups.slug_from(mentions.blanked(name)) != stem
    )


def apply(changes: list[Change]) -> None:
    """Their tournaments must be locked."""
    replaced, moved = {}, {}
    for each in changes:
        new = _free(each)
        each.model._base_manager.filter(pk=each.pk).update(**{each.field: new})
        if isinstance(new, str):
            replaced[each.old] = new
        if (each.model, each.field) == (Tournament, "slug"):
            moved[each.old] = new
    _follow_addresses(moved)
    _replace_in(StoredAnswer.objects.all(), "answer", replaced)


def _free(change: Change) -> Any:
    """The new value, made unique where it must be."""
    rows, new = change.model._base_manager, change.new
    if change.field == "slug":  # never the bare stem, for which a staff link may be waiting
        while rows.filter(slug=(slug := f"{new}-{secrets.token_hex(2)}")).exists():
            pass
        return slug
    if change.model._meta.label in WITH_UNIQUE_NAMES and rows.filter(name__iexact=new).exists():
        return f"{new[:30]} ({change.pk})"
    return new


def _follow_addresses(moved: dict[str, str]) -> None:
    for old, new in moved.items():
        Tournament.objects.filter(target=old).update(target=new)
        Ticket.objects.filter(target=old).update(target=new)
        for link in StaffLink.objects.filter(scope__startswith=old):
            if event_of(link.scope) == old:
                link.scope = new + link.scope.removeprefix(old)
                link.save(update_fields=["scope"])
    aimed = Q(data__before__has_key="target") | Q(data__after__has_key="target")
    _replace_in(Event.objects.filter(aimed, kind=SettingsChanged.kind), "data", moved)


def _replace_in(rows: QuerySet[Any], name: str, texts: dict[str, str]) -> None:
    if not texts:
        return
    either = "|".join(map(re.escape, sorted(texts, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![\w-])(?:{either})(?![^\W_]|-)")  # a flight's address adds "_1b"
    replace = partial(pattern.sub, lambda found: texts[found[0]])

    def replaced(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: replaced(each) for key, each in value.items()}
        if isinstance(value, list):
            return [replaced(each) for each in value]
        return replace(value) if isinstance(value, str) else value

    for pk, old in rows.values_list("pk", name):
        if (new := replaced(old)) != old:
            rows.filter(pk=pk).update(**{name: new})
