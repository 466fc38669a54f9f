"""What the import pages share. One form is posted to preview a file, and again to confirm it."""

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from common import failures
from common.uploads import file_or_text
from tournaments.log.runner import Answer
from tournaments.web.visits import StaffVisit


def uploaded_or_pasted(visit: StaffVisit) -> bytes:
    return file_or_text(visit.request, _("Paste some text or choose a file."))


def redirect_when_done(visit: StaffVisit, answer: Answer, page: str = "station") -> HttpResponse:
    """Like `visit.done`, for a form that htmx posted."""
    return HttpResponseClientRedirect(visit.done(answer, page)["Location"])


def show_unreadable(visit: StaffVisit, failure: Exception) -> HttpResponse:
    message = failures.sentence_for(failure)
    return visit.show("web/unreadable", status=failures.status_of(failure), message=message)
