"""Giving and taking away roles."""

import secrets

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.actors import Actor, digest
from accounts.models import ApiToken, Role, StaffLink, User


def _tidy(name: str) -> str:
    name = " ".join(name.split())
    if not name or not name.isprintable():
        raise ValidationError(_("Give a name, in ordinary characters."))
    return name


def create_account(name: str, role: Role, password: str | None) -> User:
    user = User(username=_tidy(name), role=role)
    if User.objects.filter(username__iexact=user.username).exists():
        raise ValidationError(_("There is already an account named {name}.").format(name=name))
    if password is not None:
        validate_password(password)
    user.set_password(password)
    user.full_clean()
    user.save()
    return user


@transaction.atomic
def change_account(user: User, role: Role, active: bool, password: str = "") -> None:
    # Locked, so that two directors cannot each remove the other.
    directors = list(User.objects.select_for_update().filter(role=Role.DIRECTOR, is_active=True))
    if directors == [user] and not (active and role is Role.DIRECTOR):
        raise ValidationError(
            _("{name} is the only director. Make another first.").format(name=user.username)
        )
    if password:
        validate_password(password)
        user.set_password(password)
    user.role, user.is_active = role, active
    user.save()


@transaction.atomic
def director_named(name: str) -> User:
    try:
        user = User.objects.get_by_natural_key(_tidy(name))
    except User.DoesNotExist:
        return create_account(name, Role.DIRECTOR, password=None)
    if not (user.is_active and user.role == Role.DIRECTOR):
        raise ValidationError(_("{name} exists, but is no active director.").format(name=name))
    return user


def issue_token(user: User) -> str:
    token = f"su_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(user=user, digest=digest(token))
    return token


def create_link(actor: Actor, label: str, role: Role, scope: str = "") -> StaffLink:
    actor.require(Role.DIRECTOR, scope=scope)
    link = StaffLink(label=_tidy(label), role=role, scope=scope)
    link.full_clean()
    link.save()
    return link


def revoke_link(actor: Actor, link: StaffLink) -> None:
    actor.require(Role.DIRECTOR, scope=link.scope)
    link.revoked_at = link.revoked_at or timezone.now()
    link.save(update_fields=["revoked_at"])


def name_signing_in(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    """Every spelling of a name shares one count of failed tries, since each would sign in."""
    return ((credentials or {}).get("username") or request.POST.get("username", "")).casefold()
