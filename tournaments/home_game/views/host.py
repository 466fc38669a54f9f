"""The host's sheets and pages: saying who a sale or a bust is for, naming, and settling up."""

from django.db.models import QuerySet
from django.http import HttpResponse
from django.views.decorators.http import require_POST

from accounts import staff
from accounts.models import Role, StaffLink
from engine.translation import gettext as _
from tournaments.desk.commands.rebuys import needs_an_owner
from tournaments.desk.regulars import LAST_SEVERAL, Regulars
from tournaments.home_game.settle_up import Line, SettleUp
from tournaments.home_game.tally import Tally
from tournaments.models import Entry, Player, Tournament
from tournaments.state import listings, nameless
from tournaments.state.player_visibility import Visibility
from tournaments.web.visits import StaffVisit, staff_context, staff_page

SALES = {"rebuy": "head-count/rebuy", "entry": "head-count/entries"}
MOST_BUTTONS = 60
MOST_OUT = 500
MOST_REGULARS = 16
MOST_SUGGESTED = 300


@staff_context
def tally(visit: StaffVisit) -> Tally:
    return Tally(visit.standings)


@staff_page()
def who_sheet(visit: StaffVisit) -> HttpResponse:
    """Ask who is meant, when one of the host's three buttons needs to know."""
    params, host_tally = visit.request.GET, tally(visit)
    sale = next((name for name in SALES if name in params or name == params.get("sale")), "")
    entry = visit.entry(entry_id) if (entry_id := visit.number("entry_id")) else None
    if sale:
        visit.actor.require(Role.CASHIER, scope=visit.tournament.address)
    if "winner" in params:
        return winner_sheet(visit, entry)
    if sale and "name" in params:
        return _name_sheet(visit, sale, entry)
    playing = [] if sale == "entry" else list(_identifiable(visit)[: MOST_BUTTONS + 1])
    may_come_back = sale == "rebuy" or (sale and visit.tournament.max_reentries != 0)
    out = list(host_tally.out.with_seats()[: MOST_OUT + 1]) if may_come_back else []
    needs_owner = visit.tournament.on_tab if sale == "entry" else host_tally.rebuy_needs_an_owner
    return visit.show(
        "home_game/who_sheet",
        sale=sale,
        playing=nameless.choices(visit.standings, playing[:MOST_BUTTONS]),
        out=nameless.choices(visit.standings, out[:MOST_OUT]),
        too_many=len(playing) > MOST_BUTTONS or len(out) > MOST_OUT,
        others_have_no_name=any(player.player is None for player in playing),
        regulars=_regulars(visit) if sale == "entry" else [],
        needs_a_name=needs_owner and not visit.tournament.flight.room.drawn,
    )


def winner_sheet(visit: StaffVisit, out: Entry | None) -> HttpResponse:
    """Ask who wins the bounty, when the winner may have no name and no seat."""
    blank = [pk for pk in tally(visit).unseated.blank if not out or pk != out.pk]
    known = _identifiable(visit).exclude(pk=out.pk if out else 0)
    return visit.show(
        "home_game/who_won_sheet",
        entry=out,
        playing=nameless.choices(visit.standings, list(known[:MOST_BUTTONS])),
        unnamed=len(blank) - (out is None),
        stand_in=out.pk if out else next(iter(blank), None),
        regulars=_regulars(visit),
    )


@require_POST
@staff_page(Role.DIRECTOR)
def phone_sheet(visit: StaffVisit) -> HttpResponse:
    """A director's link for this tournament, so that the host types no password on a phone."""
    label, slug = _("The host’s phone"), visit.tournament.slug
    link = StaffLink.objects.in_force().filter(label=label, role=Role.DIRECTOR, scope=slug).first()
    return visit.show(
        "home_game/phone_sheet",
        link=link or staff.create_link(visit.actor, label, Role.DIRECTOR, slug),
    )


@staff_page(Role.CASHIER)
def names(visit: StaffVisit) -> HttpResponse:
    numbered = visit.tournament.entries.valid().nameless().filter(bullet=1)
    page = visit.page_of(numbered.order_by("number"), MOST_BUTTONS)
    latest = visit.tournament.entries.valid().filter(number__in=[entry.number for entry in page])
    current = {entry.number: entry for entry in latest.with_seats().current_last()}
    lines = listings.lines(visit.standings, current.values())
    known = Visibility(visit.actor).listable().order_by("-id")[:MOST_SUGGESTED]
    return visit.show(
        "home_game/names",
        page=page,
        lines=sorted(
            lines, key=lambda line: (line.finish.place if line.finish else 0, line.entry.number)
        ),
        records=nameless.Nameless(visit.tournament, latest).records,
        known=sorted(player.short_label for player in known),
        tab="players",
    )


@staff_page(Role.CASHIER)
def settle_up(visit: StaffVisit) -> HttpResponse:
    plan, tournament = SettleUp(visit.standings), visit.tournament
    as_text = "\n".join(
        [tournament.name, *(_transfer_in_words(line, tournament) for line in plan.due)]
    )
    return visit.show(
        "home_game/settle_up",
        plan=plan,
        page=visit.page_of(plan.lines, 200),
        as_text=as_text,
        tab="cage",
    )


def _name_sheet(visit: StaffVisit, sale: str, entry: Entry | None) -> HttpResponse:
    """Ask for the name of the buyer, who has none yet."""
    tournament = visit.tournament
    return visit.show(
        "home_game/who_name_sheet",
        sale=sale,
        action=SALES[sale],
        price=tournament.rebuy_price if sale == "rebuy" else tournament.entry_price,
        entry=entry,
        regulars=_regulars(visit),
        may_pay_now=not needs_an_owner(tournament, method="cash"),
    )


def _identifiable(visit: StaffVisit) -> QuerySet[Entry]:
    """The entries still in that are known by a name, a seat or something booked to them."""
    playing = visit.tournament.field.still_in().with_seats()
    return listings.by_name(playing.exclude(pk__in=tally(visit).unseated.blank))


def _regulars(visit: StaffVisit) -> QuerySet[Player]:
    """Names to suggest for a numbered player: recent regulars who have not entered."""
    here = visit.tournament.entries.valid().filter(player__isnull=False).values("player")
    lately = Regulars(visit.standings, visit.actor, LAST_SEVERAL).players
    return lately.exclude(pk__in=here)[:MOST_REGULARS]


def _transfer_in_words(line: Line, tournament: Tournament) -> str:
    return _("{payer} pays {payee} {amount}").format(
        payer=line.payer.label if line.payer else _("The kitty"),
        payee=line.payee.label if line.payee else _("the kitty"),
        amount=tournament.money(line.amount_minor),
    )
