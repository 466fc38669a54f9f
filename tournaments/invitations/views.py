"""The host's page for inviting people, and the page on which a regular stops the mail."""

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts import guesses
from accounts.models import Role
from common import failures
from engine.refusal import Invalid
from engine.translation import gettext as _
from engine.translation import ngettext
from tournaments.desk.attendance import Attendance
from tournaments.identity import consent
from tournaments.invitations import mailing
from tournaments.invitations.texts import Text
from tournaments.models import Letter, MailConsent
from tournaments.web.visits import StaffVisit, staff_page


@staff_page(Role.CASHIER)
def invite(visit: StaffVisit) -> HttpResponse:
    attendance = Attendance(visit.standings)
    is_host = visit.actor.may(Role.DIRECTOR, scope=visit.tournament.address)
    return visit.show(
        "invitations/invite",
        attendance=attendance,
        page=visit.page_of(attendance.waiting_list.replies(), 100),
        texts=Text.both(visit.request, visit.standings) if is_host else [],
        mail_is_on=settings.MAIL_IS_ON,
    )


@require_POST
@staff_page(Role.DIRECTOR)
def mail_now(visit: StaffVisit) -> HttpResponse:
    with failures.as_toast(visit.request):
        if (kind := visit.request.POST.get("kind")) not in mailing.AHEAD:
            raise Invalid(_("Choose the invitation or the reminder."))
        count = mailing.queue(visit.tournament.address, Letter.Kind(kind))
        message = ngettext("One mail is on its way.", "{count:,} mails are on their way.", count)
        messages.success(visit.request, message.format(count=count))
    return redirect("invite", visit.tournament.address)


@csrf_exempt  # a mail app posts here with no token, and the secret is proof enough
@never_cache
def unsubscribe(request: HttpRequest, secret: str) -> HttpResponse:
    """Only a POST stops the mail, since mail filters open every link."""
    agreed = MailConsent.objects.filter(secret=secret).select_related("player").first()
    if agreed is None:
        guesses.note_wrong_guess(request, secret)
        raise Http404
    if request.method == "POST":
        consent.change(agreed.player, agrees=False)
    context = {"has_stopped": consent.of(agreed.player) is None}
    return render(request, "tournaments/invitations/unsubscribe.html", context)
