"""The host's sheets and pages: who is out, names given later, and settling up."""

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import staff
from accounts.models import Role, StaffLink
from tournaments.desk.commands.rebuys import needs_an_owner
from tournaments.desk.regulars import LAST_SEVERAL, Regulars
from tournaments.home_game.settle_up import Line, Sheet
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
    """Behind the three big buttons, when it matters who."""
    asked, counted = visit.request.GET, tally(visit)
    sale = next((each for each in SALES if each in asked or each == asked.get("sale")), "")
    entry = visit.entry(entry_id) if (entry_id := visit.number("entry_id")) else None
    if sale:
        visit.actor.require(Role.CASHIER, scope=visit.tournament.address)
    if "winner" in asked:
        return winner_sheet(visit, entry)
    if sale and "name" in asked:
        return _name_sheet(visit, sale, entry)
    playing = [] if sale == "entry" else list(_known(visit)[: MOST_BUTTONS + 1])
    out = list(counted.out.with_seats()[: MOST_OUT + 1]) if sale else []
    owned = visit.tournament.on_tab if sale == "entry" else counted.rebuy_needs_an_owner
    return visit.show(
        "home_game/who_sheet",
        sale=sale,
        playing=nameless.choices(visit.standings, playing[:MOST_BUTTONS]),
        out=nameless.choices(visit.standings, out[:MOST_OUT]),
        too_many=len(playing) > MOST_BUTTONS or len(out) > MOST_OUT,
        others_have_no_name=any(each.player is None for each in playing),
        needs_a_name=owned and not visit.tournament.flight.room.drawn,
    )


def _name_sheet(visit: StaffVisit, sale: str, entry: Entry | None) -> HttpResponse:
    event = visit.tournament
    return visit.show(
        "home_game/who_name_sheet",
        sale=sale,
        action=SALES[sale],
        price=event.rebuy_price if sale == "rebuy" else event.entry_price,
        entry=entry,
        regulars=_regulars(visit),
        may_pay_now=not needs_an_owner(event, method="cash"),
    )


def winner_sheet(visit: StaffVisit, out: Entry | None) -> HttpResponse:
    """Who wins the bounty, where it may be somebody with no name and no seat."""
    blank = [pk for pk in tally(visit).unseated.blank if not out or pk != out.pk]
    known = _known(visit).exclude(pk=out.pk if out else 0)
    return visit.show(
        "home_game/who_won_sheet",
        entry=out,
        playing=nameless.choices(visit.standings, list(known[:MOST_BUTTONS])),
        unnamed=len(blank) - (out is None),
        stand_in=out.pk if out else next(iter(blank), None),
        regulars=_regulars(visit),
    )


def _known(visit: StaffVisit) -> QuerySet[Entry]:
    """Those who are in, and have a name, a seat or something booked to them."""
    playing = visit.tournament.field.still_in().with_seats()
    return listings.by_name(playing.exclude(pk__in=tally(visit).unseated.blank))


def _regulars(visit: StaffVisit) -> QuerySet[Player]:
    """The likeliest names for somebody who was only counted in."""
    here = visit.tournament.entries.standing().filter(player__isnull=False).values("player")
    lately = Regulars(visit.standings, visit.actor, LAST_SEVERAL).players
    return lately.exclude(pk__in=here)[:MOST_REGULARS]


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
    numbered = visit.tournament.entries.standing().nameless().filter(bullet=1)
    page = visit.page_of(numbered.order_by("number"), MOST_BUTTONS)
    latest = visit.tournament.entries.standing().filter(number__in=[each.number for each in page])
    current = {each.number: each for each in latest.with_seats().current_last()}
    lines = listings.lines(visit.standings, current.values())
    known = Visibility(visit.actor).listable().order_by("-id")[:MOST_SUGGESTED]
    return visit.show(
        "home_game/names",
        page=page,
        lines=sorted(
            lines, key=lambda each: (each.finish.place if each.finish else 0, each.entry.number)
        ),
        records=nameless.Nameless(visit.tournament, latest).records,
        known=sorted(each.short_label for each in known),
        tab="players",
    )


@staff_page(Role.CASHIER)
def settle_up(visit: StaffVisit) -> HttpResponse:
    sheet, event = Sheet(visit.standings), visit.tournament
    as_text = "\n".join([event.name, *(_in_words(each, event) for each in sheet.due)])
    return visit.show(
        "home_game/settle_up",
        sheet=sheet,
        page=visit.page_of(sheet.lines, 200),
        as_text=as_text,
        tab="cage",
    )


def _in_words(line: Line, event: Tournament) -> str:
    return _("{payer} pays {payee} {amount}").format(
        payer=line.payer.label if line.payer else _("The kitty"),
        payee=line.payee.label if line.payee else _("the kitty"),
        amount=event.money(line.amount_minor),
    )
