"""Erasing a player's name from titles, such as “Ann's birthday game”, and from their addresses."""

import re
import secrets
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from django.apps import apps
from django.db.models import Model, Q, QuerySet
from django.utils.functional import cached_property

from accounts.models import StaffLink, StoredAnswer, tournament_slug_of
from players.directory import searchable
from tournaments.identity.mentions import Mentions, is_title_word, parts_of
from tournaments.log.facts import kinds_where
from tournaments.models import Call, Event, Flight, Player, Receipt, Ticket, Tournament
from tournaments.setup.commands.settings import SettingsChanged
from tournaments.state import lookups

# For each model with a title: the fields to search, and the lookups that lead to its players, the
# most direct first. Models are named by strings because most of their apps import this one.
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
    "tournaments.Festival": (("name", "description"), ("tournaments__entries__player",)),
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
WITH_ADDRESSES = ("tournaments.Tournament", "tournaments.Festival", "leagues.League")
WITH_UNIQUE_NAMES = ("tournaments.Look", "tournaments.SavedStructure", "tables.FloorPlan")
# The keys under which a fact, a price, a prize or a receipt stores a title.
NAMING_KEYS = ("name", "label", "labels", "what")


@dataclass(frozen=True, slots=True)
class Change:
    """A new value for one field of one row. For a slug, `new` is only the stem."""

    model: type[Model]
    pk: int
    field: str
    old: Any
    new: Any
    tournament: int | None = None  # the id of the tournament whose screens show the value

    @property
    def moves_a_tournament(self) -> bool:
        return self.model is Tournament and self.field == "slug"


@dataclass
class Titles:
    """Finds the titles that mention a player.

    A first name or a nickname alone counts only in the title of something that the player played
    in.
    """

    player: Player
    keep: Collection[str] = ()  # words of their name that mean something else, such as the pub
    _by_row: dict[tuple[type[Model], int], Mentions] = field(default_factory=dict)

    @cached_property
    def _unambiguous(self) -> Mentions:
        return Mentions.unambiguous(self.player)

    @cached_property
    def changes(self) -> list[Change]:
        changes: list[Change] = []
        for label, (fields, _lookups) in TITLED.items():
            model = apps.get_model(label)
            for field_name in fields:
                rows = model._base_manager.exclude(
                    **{field_name: model._meta.get_field(field_name).get_default()}
                )
                changes += self._changes_in(rows, field_name, model, "pk")
            if label in WITH_ADDRESSES:
                changes += self._slug_changes(model)
        changes += self._changes_in(Flight.objects.exclude(name=""), "name")
        changes += self._changes_in(Call.objects.exclude(claimer=""), "claimer")
        with_titles = Event.objects.filter(kind__in=kinds_where(lambda kind: kind.stores_titles))
        changes += self._changes_in(with_titles, "data")
        renamed = {
            change.tournament for change in changes if change.field in ("prices", "goods", "data")
        }
        receipts = Receipt.objects.filter(tournament__in=renamed)
        changes += self._changes_in(receipts, "lines")
        return changes + list(self._link_label_changes())

    def doubtful_words(self) -> list[str]:
        """Words of the name that appear alone in a title. A person must judge whom they mean."""
        full_name = self._unambiguous.as_in_titles()
        texts = [full_name.blanked(str(change.old).replace("-", " ")) for change in self.changes]
        words = dict.fromkeys(filter(None, [*parts_of(self.player.name), self.player.nickname]))
        alone = {word: Mentions(frozenset()).and_names([word]).as_in_titles() for word in words}
        return [word for word in words if alone[word].blanked(texts) != texts]

    def _changes_in(
        self,
        rows: QuerySet[Any],
        field_name: str,
        owner: type[Model] = Tournament,
        owner_field: str = "tournament",
    ) -> Iterator[Change]:
        """The changes to one field of these rows. Each row's `owner` decides who played."""
        widest = self._mentions_among(set())
        for pk, owner_id, old in rows.values_list("pk", owner_field, field_name):
            if old and _blanked(widest, old) != old:  # rare, so only then query who played
                mentions = self._mentions_for(owner, owner_id)
                if (new := _blanked(mentions, old)) != old:
                    shown_in = owner_id if owner is Tournament else None
                    yield Change(rows.model, pk, field_name, old, new, shown_in)

    def _slug_changes(self, model: type[Model]) -> Iterator[Change]:
        widest = self._mentions_among(set())
        for pk, slug, name in model._base_manager.values_list("pk", "slug", "name"):
            if not _is_in_address(widest, slug, name):
                continue
            if _is_in_address(mentions := self._mentions_for(model, pk), slug, name):
                rest = re.sub(r"…\]?['’]s", "", mentions.blanked(name))
                stem = lookups.slug_from(rest) or model._meta.model_name
                yield Change(model, pk, "slug", slug, stem, pk if model is Tournament else None)

    def _link_label_changes(self) -> Iterator[Change]:
        widest = self._mentions_among(set())
        for pk, scope, old in StaffLink.objects.values_list("pk", "scope", "label"):
            if widest.blanked(old) != old:
                tournament = Tournament.objects.filter(slug=tournament_slug_of(scope)).first()
                mentions = (
                    self._mentions_for(Tournament, tournament.pk)
                    if tournament
                    else self._unambiguous.as_in_titles()
                )
                if (new := mentions.blanked(old)) != old:
                    yield Change(StaffLink, pk, "label", old, new)

    def _mentions_for(self, model: type[Model], pk: int) -> Mentions:
        """The mentions that count in this row's title. More count if the player played in it."""
        if (model, pk) not in self._by_row:
            self._by_row[model, pk] = self._unambiguous.as_in_titles()
            row = model._base_manager.filter(pk=pk)
            for lookup in TITLED[model._meta.label][1]:
                players = dict(row.values_list(lookup, f"{lookup}__search_key").distinct())
                if players.pop(self.player.pk, None):
                    others = set("".join(filter(None, players.values())).split())
                    self._by_row[model, pk] = self._mentions_among(others)
                    break
        return self._by_row[model, pk]

    def _mentions_among(self, others: set[str]) -> Mentions:
        """The mentions that count where the player played. `others` has the rivals' names."""
        name, nickname = self.player.name, self.player.nickname
        kept = set(map(searchable, self.keep))

        def is_ordinary(word: str) -> bool:
            return is_title_word(word) or searchable(word) in kept

        whole = [text for text in (name, nickname) if text and not is_ordinary(text)]
        return (
            self._unambiguous.and_names(whole)
            .and_parts_of([name], others, is_ordinary)
            .as_in_titles()
        )


def apply(changes: list[Change]) -> None:
    """Save the changes, and update whatever refers to them. Lock their tournaments first."""
    replaced, moved = {}, {}
    for change in changes:
        new = _unique_value(change)
        change.model._base_manager.filter(pk=change.pk).update(**{change.field: new})
        if isinstance(new, str):
            replaced[change.old] = new
        if change.moves_a_tournament:
            moved[change.old] = new
    _follow_addresses(moved)
    _replace_in(StoredAnswer.objects.all(), "answer", replaced)


def _unique_value(change: Change) -> Any:
    """The new value, made unique where it must be."""
    rows, new = change.model._base_manager, change.new
    if change.field == "slug":
        # Always add a suffix, since a staff link may already exist for the bare stem.
        while rows.filter(slug=(slug := f"{new}-{secrets.token_hex(2)}")).exists():
            pass
        return slug
    if change.model._meta.label in WITH_UNIQUE_NAMES and rows.filter(name__iexact=new).exists():
        return f"{new[:30]} ({change.pk})"
    return new


def _follow_addresses(moved: dict[str, str]) -> None:
    """Update the satellites, tickets, staff links and events that name a changed slug."""
    for old, new in moved.items():
        Tournament.objects.filter(target=old).update(target=new)
        Ticket.objects.filter(target=old).update(target=new)
        for link in StaffLink.objects.filter(scope__startswith=old):
            if tournament_slug_of(link.scope) == old:
                link.scope = new + link.scope.removeprefix(old)
                link.save(update_fields=["scope"])
    has_target = Q(data__before__has_key="target") | Q(data__after__has_key="target")
    _replace_in(Event.objects.filter(has_target, kind=SettingsChanged.kind), "data", moved)


def _replace_in(rows: QuerySet[Any], field_name: str, texts: dict[str, str]) -> None:
    """In one field of these rows, replace each key of `texts` with its value."""
    if not texts:
        return
    either = "|".join(map(re.escape, sorted(texts, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![\w-])(?:{either})(?![^\W_]|-)")  # a flight's address adds "_1b"
    substitute = partial(pattern.sub, lambda match: texts[match[0]])

    def replaced(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: replaced(item) for key, item in value.items()}
        if isinstance(value, list):
            return [replaced(item) for item in value]
        return substitute(value) if isinstance(value, str) else value

    for pk, old in rows.values_list("pk", field_name):
        if (new := replaced(old)) != old:
            rows.filter(pk=pk).update(**{field_name: new})


def _blanked(mentions: Mentions, value: Any, key: str = "name") -> Any:
    if isinstance(value, dict):
        return {name: _blanked(mentions, item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_blanked(mentions, item, key) for item in value]
    return mentions.blanked(value) if key in NAMING_KEYS else value


def _is_in_address(mentions: Mentions, slug: str, name: str) -> bool:
    """Whether a slug mentions the player, either in its own words or by coming from `name`.

    The slug's words are not enough, since a slug drops apostrophes. Nor is `name`, which may have
    changed since the slug was made.
    """
    words = slug.replace("-", " ")
    if mentions.blanked(words) != words:
        return True
    stem = lookups.slug_from(name)
    return (
        bool(stem) and slug.startswith(stem) and lookups.slug_from(mentions.blanked(name)) != stem
    )
