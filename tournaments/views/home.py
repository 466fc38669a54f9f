"""The host's sheets and pages: who is out, names given later, and settling up."""

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import staff
from accounts.models import Role, StaffLink
from tournaments import listings
from tournaments.home.settle_up import Line, Sheet
from tournaments.models import Player, Tournament
from tournaments.views.pages import StaffVisit, staff_page

MOST_BUTTONS = 60
MOST_SUGGESTED = 300


@staff_page()
def who_sheet(visit: StaffVisit) -> HttpResponse:
    """Behind “Player out” and “Rebuy”, when it matters who."""
    event, for_rebuy = visit.tournament, "rebuy" in visit.request.GET
    playing = event.field.still_in().with_seats()
    if visit.tally.may_count:
        playing = playing.exclude(pk__in=event.field.faceless())
    return visit.show(
        "sheets/who",
        for_rebuy=for_rebuy,
        playing=listings.by_name(playing)[:MOST_BUTTONS],
        too_many=playing.count() > MOST_BUTTONS,
        out=visit.tally.busted if for_rebuy else [],
    )


@require_POST
@staff_page(Role.DIRECTOR)
def phone_sheet(visit: StaffVisit) -> HttpResponse:
    """A director's link for this tournament, so that the host types no password on a phone."""
    label, slug = _("The host’s phone"), visit.tournament.slug
    link = StaffLink.objects.filter(
        label=label, role=Role.DIRECTOR, scope=slug, revoked_at=None
    ).first()
    return visit.show(
        "sheets/phone", link=link or staff.create_link(visit.actor, label, Role.DIRECTOR, slug)
    )


@staff_page(Role.CASHIER)
def names(visit: StaffVisit) -> HttpResponse:
    nameless = visit.tournament.entries.standing().nameless().filter(bullet=1)
    page = visit.page_of(nameless.order_by("number"), MOST_BUTTONS)
    latest = visit.tournament.entries.standing().filter(number__in=[each.number for each in page])
    current = {each.number: each for each in latest.with_seats().current_last()}
    lines = listings.lines(visit.standings, current.values())
    known = Player.objects.filter(erased_at=None).order_by("-id")[:MOST_SUGGESTED]
    return visit.show(
        "home/names",
        page=page,
        lines=sorted(
            lines, key=lambda each: (each.finish.place if each.finish else 0, each.entry.number)
        ),
        known=sorted(each.short_label for each in known),
        tab="players",
    )


@staff_page(Role.CASHIER)
def settle_up(visit: StaffVisit) -> HttpResponse:
    sheet, event = Sheet(visit.standings), visit.tournament
    as_text = "\n".join([event.name, *(_in_words(each, event) for each in sheet.due)])
    return visit.show(
        "home/settle_up",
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
