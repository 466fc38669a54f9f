"""The one-time link that makes the first director."""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.core.exceptions import PermissionDenied
from django.db import connection, transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from accounts import staff
from accounts.models import Role, User


def is_needed() -> bool:
    """Until a director can sign in. One whom `shuffleup token` made has no password."""
    return not _with_passwords().filter(role=Role.DIRECTOR, is_active=True).exists()


def code() -> str:
    """Every web process derives the same one. A restore can leave no director who can sign in,
    and then the passwords make it differ from any link that has been used.
    """
    passwords = "".join(_with_passwords().order_by("id").values_list("password", flat=True))
    return salted_hmac("set-up link", passwords, algorithm="sha256").hexdigest()[:24]


def _with_passwords() -> QuerySet[User]:
    return User.objects.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)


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
    directors = User.objects.filter(role=Role.DIRECTOR, is_active=True)
    if has_a_token := directors.filter(username__iexact=name).first():
        staff.change_account(has_a_token, Role.DIRECTOR, True, password)
        return has_a_token
    return staff.create_account(name, Role.DIRECTOR, password)


def first_links() -> dict[str, str]:
    return {"Set up": reverse("setup", args=[code()])} if is_needed() else {}
