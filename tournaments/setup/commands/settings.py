"""Creating a tournament and changing its terms."""

import secrets
from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.db import IntegrityError, transaction
from django.db.models import Q
from pydantic import Field

from accounts.callers import Caller
from accounts.models import Role
from common import transactions
from engine.refusal import Invalid, Refused
from engine.translation import gettext as _
from engine.translation import number
from tables import seating
from tables.models import Room, Table
from tournaments.flights.commands import planning
from tournaments.log import played_templates, stacks
from tournaments.log.body import Body
from tournaments.log.facts import Fact, touch_keys
from tournaments.log.run import Run, save
from tournaments.log.runner import Answer, command, finish_command
from tournaments.log.words import Words
from tournaments.models import Account, Flight, Look, Tournament, Upload
from tournaments.models.looks import BACKGROUND
from tournaments.rules import structure
from tournaments.rules.clock import at_start
from tournaments.rules.display import Display
from tournaments.rules.payouts import Mode
from tournaments.rules.terms import HOUSES, ROOM_TERMS, House, Terms
from tournaments.seating.commands import table_reservations
from tournaments.state import lookups

PAYOUT_PLAN_FIELDS = (
    "payout_mode",
    "payout_shares",
    "payout_paid_percent",
    "payout_table",
    "bubble_refund",
    "goods",
)


class TournamentCreated(Fact):
    kind = "tournament_created"
    undoable = False

    def sentence(self, words: Words) -> str:
        return _("The tournament was created.")

    def answer(self, run: Run) -> dict[str, Any]:
        return {"warnings": run.tournament.structure_warnings}


FORM_FIELDS: dict[str, forms.Field] = {}  # by setting, for their labels. The form adds them


class SettingsChanged(Fact):
    kind = "settings_changed"
    stores_titles = True
    typed_fields = ("staff_notes", "description", "venue_address", "text")
    shared_key_prefixes = ("setting:",)
    before: dict[str, Any]
    after: dict[str, Any]

    def sentence(self, words: Words) -> str:
        changes = words.join(
            list(self.after.items()), lambda change: _describe_change(*change, words), "; "
        )
        return _("Settings changed: {changes}.").format(changes=changes)

    def touched(self) -> set[str]:
        return touch_keys("setting", self.after)

    def undo(self, run: Run) -> None:
        _change(run, self.before)

    def answer(self, run: Run) -> dict[str, Any]:
        return {"warnings": run.tournament.structure_warnings}


def create_tournament(
    caller: Caller,
    terms: Terms,
    levels: structure.Structure,
    copying: Tournament | None = None,
    payout_unit_minor: int | None = None,
) -> Answer:
    """Create a tournament with its first flight.

    With `copying`, that tournament's flights are copied, and so is its payout plan unless the plan
    is in amounts.
    """
    caller.actor.require(Role.DIRECTOR)
    terms.check()
    _check_target(terms)
    structure.check(levels)
    if "look_id" not in terms.model_fields_set:
        terms = terms.model_copy(update={"look_id": Look.default_id()})
    if not copying and terms.display == Display():
        terms = terms.model_copy(update=_display_of(terms.look_id))
    tournament_terms, room_terms = _split_columns(terms, Terms.model_fields)

    def create() -> Answer:
        table_reservations.check_choice(terms, copying.terms if copying else None)
        _check_look(terms)
        planning.check_format(terms, bool(copying and copying.has_flights))
        if not copying:
            check_background(terms.display)
        tournament = Tournament(**tournament_terms, structure=structure.as_json(levels))
        tournament.payout_unit_minor = payout_unit_minor
        if copying and copying.currency == terms.currency:
            tournament.payout_unit_minor = copying.payout_unit_minor
        if copying and copying.payout_mode != Mode.AMOUNTS:
            for name in PAYOUT_PLAN_FIELDS:
                setattr(tournament, name, getattr(copying, name))
        _save_with_a_free_slug(tournament)
        Flight.objects.create(
            tournament=tournament,
            room=Room.objects.create(**room_terms),
            clock_remaining_ms=at_start(levels).remaining_ms,
        )
        if copying:
            planning.copy_plan(copying, tournament)
        run = Run(tournament, caller)
        return finish_command(run, run.record(TournamentCreated()))

    with transactions.refusing_when_busy():
        return caller.once(create)


class GivenTerms(Terms):
    house_rules: House | None = Field(
        default=None,
        description="Sets `bet_cap`, `ante_first`, `antes_in_pot_limit`, "
        "`rank_busts_after_ante`, `straddles` and `run_it_twice` at once",
    )

    def given(self) -> dict[str, Any]:
        """The terms that the request set, with `house_rules` expanded into its six settings."""
        named = self.model_fields_set & set(Terms.model_fields)
        house = HOUSES[self.house_rules] if self.house_rules else {}
        return house | {name: getattr(self, name) for name in named}


class Settings(GivenTerms, Body):
    pass


@command("settings", Role.DIRECTOR, after_finish=True)
def change_settings(run: Run, body: Settings) -> SettingsChanged:
    """Change the settings that are given.

    New prices apply to later sales only. It is refused if nothing would change. The answer adds
    `warnings` about the structure.

    `display` lays out the TVs, and is replaced as a whole. A new `look_id` brings any layout that
    the look has, unless the tournament has a layout of its own.
    """
    given = body.given()
    present = run.tournament.terms
    has_own_layout = present.display not in (Display(), *_display_of(present.look_id).values())
    if given.get("look_id") not in (None, present.look_id) and not has_own_layout:
        given = _display_of(given["look_id"]) | given
    if "display" in given:
        check_background(body.display)
    fact = _change(run, given)
    if fact.after.keys() & played_templates.TERMS_OF_THE_RESULT:
        played_templates.check_result_may_change(run)
    return fact


def _describe_change(name: str, value: Any, words: Words) -> str:
    if name == "look_id":
        return _("branding")
    if name == "display":
        return _("the display’s layout")
    if name == "floor_plan_id":
        return _("floor plan")
    if name == "prices":
        return _("Prices")
    if not (field := FORM_FIELDS.get(name)):
        return name.replace("_", " ")
    if isinstance(value, bool):
        choices: Any = getattr(field, "choices", ())
        value = dict(choices).get(str(value)) or (_("Yes") if value else _("No"))
    elif isinstance(value, int):
        value = words.money(value) if name.endswith("_minor") else number(value)
    elif name not in ("name", "currency", "time_zone", "language"):
        return str(field.label)
    return f"{field.label} ({value})"


def _change(run: Run, changes: Mapping[str, Any]) -> SettingsChanged:
    old = run.tournament.terms
    # A bracket's two seats were not chosen, so they go with it.
    leaves_a_bracket = old.format == "heads_up" and changes.get("format", old.format) != old.format
    kept = {name: value for name, value in old if name != "seats_per_table" or not leaves_a_bracket}
    new = Terms.model_validate(kept | dict(changes))
    new.check()
    changed = {name: value for name, value in new if value != getattr(old, name)}
    if not changed:
        raise Refused(_("Nothing has changed."))
    if "look_id" in changed:
        _check_look(new)
    if "currency" in changed:
        _check_no_money(run)
    if {"target", "currency"} & changed.keys():
        _check_target(new, run.tournament.slug)
    if run.tournament.ledger.filter(target__in=[Account.HEAD, Account.BOUNTIES]).exists():
        was_mystery, is_mystery = (terms.bounty_kind == "mystery" for terms in (old, new))
        if was_mystery != is_mystery or not new.bounty_minor:
            raise Refused(
                _("Bounties have been sold, so they cannot end, or become or stop being a mystery.")
            )
    if new.seat_minor and any(flight.paid_percent for flight in run.tournament.all_flights):
        raise Invalid(_("A satellite’s flights pay no minimum cash. Take that off first."))
    rooms = [flight.room for flight in run.tournament.all_flights]
    if "format" in changed and any(room.drawn for room in rooms):
        raise Refused(_("The format cannot change once seats are drawn. Undo the draw first."))
    planning.check_format(new, run.tournament.has_flights)
    if "seats_per_table" in changed and any(
        room.drawn or seating.open_tables(room) for room in rooms
    ):
        message = _(
            "The seats at a table cannot change once tables are open. Resize each on Seating."
        )
        raise Refused(message)
    table_reservations.check_change(run, old, new)
    if "dealt" in changed:
        _check_nothing_played(run)
        stacks.reset_exact_stacks(run, new.dealt)
    tournament_terms, room_terms = _split_columns(new, changed)
    run.save_tournament(**tournament_terms)
    for room in rooms:
        save(room, room_terms)
    return SettingsChanged(
        before=old.model_dump(mode="json", include=set(changed)),
        after=new.model_dump(mode="json", include=set(changed)),
    )


def _check_target(terms: Terms, own_slug: str = "") -> None:
    others = Tournament.objects.filter(currency=terms.currency).exclude(slug=own_slug)
    if terms.target and not others.filter(slug=terms.target).exists():
        raise Invalid(_("The target must be another event here, in the same currency."))


def _check_look(terms: Terms) -> None:
    # Locked, or the look could be deleted before the commit.
    locked = Look.objects.select_for_update(no_key=True)
    if terms.look_id is not None and not locked.filter(pk=terms.look_id).first():
        raise Invalid(_("There is no such branding. It may have been deleted."))


def _display_of(look_id: int | None) -> dict[str, Display]:
    """The change of terms that taking this look brings, if it keeps a layout."""
    look = Look.objects.filter(pk=look_id).first() if look_id else None
    return {"display": Display.model_validate(look.display)} if look and look.display else {}


def check_background(display: Display) -> None:
    digest = display.background
    if digest and not Upload.objects.filter(use=BACKGROUND, digest=digest).exists():
        raise Invalid(_("There is no such background picture. Upload it again."))


def _check_no_money(run: Run) -> None:
    if run.tournament.ledger.exists():
        raise Refused(_("The currency cannot change once money has been taken."))


def _check_nothing_played(run: Run) -> None:
    entries, flights = run.tournament.entries, run.tournament.all_flights
    tables = Table.objects.filter(room__in=[flight.room_id for flight in flights])
    started = any(flight.clock_started or flight.last_hands is not None for flight in flights)
    if started or entries.out().exists() or tables.exclude(hands=None):
        raise Refused(_("Who deals cannot change once play has begun."))
    if tables.filter(Q(scored=True) | Q(delay_seconds__gt=0)).exists():
        raise Refused(_("Stop scoring and delaying every table first."))
    if entries.valid().filter(bot=True).exists():
        raise Refused(_("Bots cannot hold real cards. Unregister them first."))


def _split_columns(all_terms: Terms, names: Iterable[str]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The named terms in two groups: those stored on the Tournament, and those on its rooms."""
    terms = all_terms.model_dump(include=set(names))
    if "display" in terms:
        terms["display"] = all_terms.display.model_dump(exclude_defaults=True)
    tournament_terms = {name: value for name, value in terms.items() if name not in ROOM_TERMS}
    return tournament_terms, {name: value for name, value in terms.items() if name in ROOM_TERMS}


def _save_with_a_free_slug(tournament: Tournament) -> None:
    stem = lookups.slug_from(tournament.name) or "tournament"
    tournament.slug = stem
    while True:
        try:
            with transaction.atomic():
                tournament.save(force_insert=True)
            return
        except IntegrityError:
            if not Tournament.objects.filter(slug=tournament.slug).exists():
                raise
            tournament.slug = f"{stem}-{secrets.token_hex(2)}"
