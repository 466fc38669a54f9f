"""The one-time link that makes the first director."""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.core.exceptions import PermissionDenied
from django.db import connection, transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from accounts import staff
from accounts.models import Role, SetupCode, User
from engine.translation import gettext as _


def is_needed() -> bool:
    """True until a director can sign in. A director made by `shuffleup token` has no password."""
    directors = User.objects.filter(role=Role.DIRECTOR, is_active=True)
    return not directors.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).exists()


def code() -> str:
    """The link's secret. Backups leave it out, so a restore cannot bring back a used link."""
    return SetupCode.objects.get_or_create(pk=1)[0].secret


def check(offered: str) -> None:
    if not is_needed():
        raise PermissionDenied(_("This set-up link has been used. Sign in instead."))
    if not constant_time_compare(offered, code()):
        raise PermissionDenied(_("That is not the set-up link. The server prints it on starting."))


@transaction.atomic
def create_first_director(offered: str, name: str, password: str) -> User:
    if connection.vendor == "postgresql":  # there is no row to lock yet
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {User._meta.db_table} IN SHARE ROW EXCLUSIVE MODE")
    check(offered)
    SetupCode.objects.all().delete()
    directors = User.objects.filter(role=Role.DIRECTOR, is_active=True)
    if existing := directors.filter(username__iexact=name).first():
        staff.change_account(existing, Role.DIRECTOR, True, password)
        return existing
    return staff.create_account(name, Role.DIRECTOR, password)


def first_links() -> dict[str, str]:
    return {"Set up": reverse("setup", args=[code()])} if is_needed() else {}
