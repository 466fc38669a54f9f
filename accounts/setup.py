"""The one-time link that makes the first director."""

from django.core.exceptions import PermissionDenied
from django.db import connection, transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from accounts import staff
from accounts.models import Role, User


def is_needed() -> bool:
    return not User.objects.filter(role=Role.DIRECTOR).exists()


def code() -> str:
    # Derived from the secret key, so that every web process prints and accepts the same one.
    return salted_hmac("set-up link", "", algorithm="sha256").hexdigest()[:24]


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
    return staff.create_account(name, Role.DIRECTOR, password)


def first_links() -> dict[str, str]:
    return {"Set up": reverse("setup", args=[code()])} if is_needed() else {}


def director_without_password() -> str | None:
    """`shuffleup token` can make the first director, who then has no way into the pages."""
    directors = list(User.objects.filter(role=Role.DIRECTOR, is_active=True))
    if not directors or any(director.has_usable_password() for director in directors):
        return None
    return directors[0].username
