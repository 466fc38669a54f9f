"""Creating a tournament and changing its terms."""

import secrets
from collections.abc import Iterable, Mapping
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils.translation import gettext as _
from pydantic import Field

from accounts.callers import Caller
from accounts.models import Role
from common import transactions
from engine.refusal import Invalid, Refused
from tables import seating
from tables.models import Room, Table
from tournaments.flights.commands import planning
from tournaments.log import played_templates, stacks
from tournaments.log.body import Body
from tournaments.log.facts import Fact, touch_keys
from tournaments.log.run import Run, save
from tournaments.log.runner import Answer, command, finish_command
from tournaments.log.words import Words
from tournaments.models import Account, Flight, Look, Tournament
from tournaments.rules import structure
from tournaments.rules.clock import at_start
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
        return {"warnings": structure.warnings(run.tournament.levels, run.tournament.chip_values)}


class SettingsChanged(Fact):
    kind = "settings_changed"
    stores_titles = True
    typed_fields = ("staff_notes",)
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
        return {"warnings": structure.warnings(run.tournament.levels, run.tournament.chip_values)}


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
    tournament_terms, room_terms = _split_columns(terms, Terms.model_fields)

    def create() -> Answer:
        table_reservations.check_choice(terms, copying.terms if copying else None)
        _check_look(terms)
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
    house_rules: House | None = Field(default=None, description="Sets the six house rules at once")

    def given(self) -> dict[str, Any]:
        """The terms that the request set, with `house_rules` expanded into its six settings."""
        named = self.model_fields_set & set(Terms.model_fields)
        house = HOUSES[self.house_rules] if self.house_rules else {}
        return house | {name: getattr(self, name) for name in named}


class Settings(GivenTerms, Body):
    pass


@command("settings", Role.DIRECTOR, after_finish=True)
def change_settings(run: Run, body: Settings) -> SettingsChanged:
    """Change the terms that are given. New prices apply to later sales only."""
    fact = _change(run, body.given())
    if fact.after.keys() & played_templates.TERMS_OF_THE_RESULT:
        played_templates.check_result_may_change(run)
    return fact


def _describe_change(name: str, value: Any, words: Words) -> str:
    if name == "look_id":
        return _("venue look")
    if name == "floor_plan_id":
        return _("floor plan")
    label = name.removesuffix("_minor").replace("buy_in", "buy-in").replace("add_on", "add-on")
    label = label.replace("reentries", "re-entries").replace("_", " ")
    if isinstance(value, bool):
        return label if value else _("not {setting}").format(setting=label)
    if isinstance(value, int):
        return f"{label} {words.money(value) if name.endswith('_minor') else format(value, ',')}"
    return f"{label} {value}" if name in ("name", "currency", "time_zone") else label


def _change(run: Run, changes: Mapping[str, Any]) -> SettingsChanged:
    old = run.tournament.terms
    new = Terms.model_validate(dict(old) | dict(changes))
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
        raise Invalid(_("There is no such look. It may have been deleted."))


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
