"""The player directory: finding people, and telling namesakes apart."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Annotated, Protocol

from django.db import connection, transaction
from django.db.models import Case, Max, Q, QuerySet, When
from pydantic import BaseModel, Field

from common import bulk
from common.bulk import batches
from common.failures import Missing
from common.field_types import Email, Name, Notes, ShortText
from engine.refusal import Invalid, Refused
from engine.translation import gettext as _
from players import member_cards
from players.files.names import RosterLine
from players.models import Alias, Player

# Letters that Unicode does not split into a base and an accent.
UNACCENTED = str.maketrans(
    {
        "ø": "o",
        "ł": "l",
        "đ": "d",
        "ð": "d",
        "ı": "i",
        "æ": "ae",
        "œ": "oe",
        "þ": "th",
        "-": " ",
        ",": " ",
    }
    | dict.fromkeys("'’.", "")
)
LONGEST_NUMBER = 40
NAMES_LOCK = 0x53_48_55_47  # any number that is ours among PostgreSQL's advisory locks
DETAILS = ("name", "nickname", "member_number", "email", "phone", "country", "notes")

NAMESAKE = re.compile(r"(.+) \(([0-9]{1,4})\)?")


class Person(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def email(self) -> str: ...
    @property
    def member_number(self) -> str: ...


def name_key(name: str) -> str:
    return unicodedata.normalize("NFC", name.casefold()).replace("’", "'")


def searchable(text: str) -> str:
    """Folds case and accents, so that "soren ohare" finds Søren O'Hare."""
    split = unicodedata.normalize("NFKD", text.casefold()).translate(UNACCENTED)
    return " ".join("".join(c for c in split if not unicodedata.combining(c)).split())


def with_search_keys(player: Player) -> Player:
    player.name_key = name_key(player.name)
    # The leading space lets a search match the start of any word.
    player.search_key = " " + searchable(f"{player.name} {player.nickname}")
    player.contact_key = " " + searchable(f"{player.member_number} {player.email} {player.phone}")
    player.member_key = member_cards.key(player.member_number)
    return player


def details_of(player: Player) -> dict[str, str]:
    return {name: getattr(player, name) for name in DETAILS}


def find(player_id: int) -> Player:
    if player := Player.objects.filter(pk=player_id).first():
        return player
    raise Missing(_("The directory has no player {id}.").format(id=player_id))


def lock(player: Player) -> Player:
    """Read the player afresh. Nobody can merge or erase them until the transaction ends."""
    try:
        player.refresh_from_db(from_queryset=Player.objects.select_for_update(no_key=True))
    except Player.DoesNotExist:
        raise Missing(_("{name} has just been merged.").format(name=player.label)) from None
    return player


def lock_names() -> None:
    """Stop anyone else from adding a player until the transaction ends.

    A player who is not in the directory yet has no row to lock, so two desks could each add one.
    Take this lock before any player's.
    """
    if connection.features.has_select_for_update:  # SQLite has one writer
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [NAMES_LOCK])


def check_not_erased(player: Player | None) -> None:
    if player and player.erased_at:
        raise Refused(_("That player has been erased. Add them as a new player."))


def lock_for_entry(player_id: int) -> Player:
    """The player, locked, for a command that will enter or name them. Refused if erased."""
    check_not_erased(player := lock(find(player_id)))
    return player


@transaction.atomic
def save(player: Player, **details: str) -> Player:
    if player.pk:
        check_not_erased(lock(player))
    else:
        lock_names()
    was_called = player.name_key if player.pk else None
    if player.pk and searchable(details.get("name") or player.name) != searchable(player.name):
        remember((player, alias) for alias in aliases_of(player))
    for field, value in details.items():
        setattr(player, field, value)
    if not player.name:
        raise Refused(_("A player needs a name."))
    player.member_number = member_cards.unwrapped(player.member_number)[:LONGEST_NUMBER]
    if with_search_keys(player).name_key != was_called:
        _number_namesakes([player])
    player.save()
    return player


def aliases_of(person: Person) -> list[str]:
    """What a file may know this person by: the name with each particular, then the name alone."""
    name = searchable(person.name)
    particulars = filter(None, (member_cards.key(person.member_number), person.email.casefold()))
    return [*(_hash(f"{name}\n{particular}") for particular in particulars), _hash(name)]


def id_alias(source_id: str) -> str:
    return Alias.ID + _hash(source_id)[:60]


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def remember(aliases: Iterable[tuple[Player, str]]) -> None:
    """Have later imports take each alias to mean its player."""
    players = {digest: player for player, digest in aliases}
    for digests in batches(players):
        Alias.objects.filter(digest__in=digests).delete()
    Alias.objects.bulk_create(Alias(player=player, digest=key) for key, player in players.items())


def add_all(players: Sequence[Player]) -> None:
    lock_names()
    _number_namesakes(players)
    bulk.insert(Player, players)


def _number_namesakes(players: Sequence[Player]) -> None:
    highest: dict[str, int] = {}
    for keys in batches({player.name_key for player in players}):
        known = Player.objects.filter(name_key__in=keys).values_list("name_key")
        highest.update(known.annotate(Max("namesake")).order_by())
    for player in players:
        player.namesake = highest[player.name_key] = highest.get(player.name_key, 0) + 1


def matching(query: str, through: str = "", public: bool = False) -> Q:
    """Each word of the query starts a word of the name or, for staff, of a contact detail."""
    matches = Q(**{f"{through}erased_at": None})
    if label := NAMESAKE.fullmatch(query):  # as screens show a second player of one name
        query = label[1]
        matches &= Q(**{f"{through}namesake": int(label[2])})
    for word in searchable(query).split()[:6]:
        in_name = Q(**{f"{through}search_key__contains": f" {word}"})
        if not word.isascii():  # some scripts put no space between words
            in_name = Q(**{f"{through}search_key__contains": word})
        in_contact = Q(**{f"{through}contact_key__contains": f" {word}"})
        matches &= in_name if public else in_name | in_contact
    return matches


def search(query: str) -> QuerySet[Player]:
    """Players whose whole name or member number was typed are listed first."""
    if not query:
        return Player.objects.filter(erased_at=None).order_by("search_key", "id")
    whole = Q(name_key=name_key(query)) | with_member_number(query)
    players = Player.objects.filter(matching(query) | with_member_number(query))
    return players.order_by(Case(When(whole, then=0), default=1), "search_key", "id")


def holders(card: str) -> QuerySet[Player]:
    """The players who have this member number."""
    return Player.objects.filter(with_member_number(card)).order_by("id")


def with_member_number(card: str) -> Q:
    """Matches the whole member number, however it was typed or scanned."""
    key = member_cards.key(card)
    return Q(member_key=key) if key else Q(pk__in=[])


def holder(card: str) -> Player:
    players, number = list(holders(card)[:2]), member_cards.unwrapped(card)
    if not players:
        raise Missing(_("No player has the member number {number}.").format(number=number))
    if len(players) > 1:
        message = _("More than one player has the member number {number}. Say which is meant.")
        raise Refused(message.format(number=number))
    return players[0]


@transaction.atomic
def give_card(player: Player, card: str) -> Player:
    """Make this card's number the player's member number, in place of any earlier one."""
    number = member_cards.unwrapped(card)
    if not member_cards.key(card) or len(number) > LONGEST_NUMBER:
        message = _("A member number has from 1 to {most} letters and digits.")
        raise Invalid(message.format(most=LONGEST_NUMBER))
    if other := holders(card).exclude(pk=player.pk).first():
        raise Refused(_("That card is {name}’s.").format(name=other.label))
    return save(player, member_number=number)


def find_by_name(line: RosterLine) -> Player | None:
    """The directory's player of this name, locked, or None."""
    lock_names()
    locked = Player.objects.select_for_update(no_key=True).order_by("id")
    known = candidates(line, locked.filter(name_key=name_key(line.name)))
    if len(known) > 1:
        raise Refused(ambiguous(line, len(known)))
    return known[0] if known else None


def known_or_new(line: RosterLine) -> Player:
    """The directory's player of this name, or else a new player who is not saved yet."""
    return find_by_name(line) or new_player(line)


def new_player(line: RosterLine) -> Player:
    return with_search_keys(Player(**{name: getattr(line, name) for name in DETAILS}))


def may_be_one_person(one: Person, other: Person) -> bool:
    """Namesakes are one person unless an email or a member number says otherwise."""
    return all(mine == theirs for mine, theirs in _compared(one, other))


def candidates(line: RosterLine, namesakes: Iterable[Player]) -> list[Player]:
    possible = [player for player in namesakes if may_be_one_person(line, player)]
    return [player for player in possible if is_confirmed(line, player)] or possible


def is_confirmed(one: Person, other: Person) -> bool:
    """Whether an email or a member number shows these namesakes to be one person."""
    return bool(_compared(one, other)) and may_be_one_person(one, other)


def _compared(one: Person, other: Person) -> list[tuple[str, str]]:
    pairs = (
        (member_cards.key(one.member_number), member_cards.key(other.member_number)),
        (one.email.casefold(), other.email.casefold()),
    )
    return [(mine, theirs) for mine, theirs in pairs if mine and theirs]


def ambiguous(line: RosterLine, count: int) -> str:
    return _(
        "{count} players in the directory are called {name}. "
        "Add an email or a member number to say which one is meant."
    ).format(count=count, name=line.name)


class PlayerDetails(BaseModel):
    name: Name = ""
    nickname: Name = ""
    email: Email = ""
    phone: ShortText = ""
    member_number: ShortText = ""
    country: Annotated[Name, Field(max_length=60)] = ""
    notes: Notes = ""
