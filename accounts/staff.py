"""Creating and changing staff accounts, API tokens and staff links."""

import secrets
from collections.abc import Collection, Iterable

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from accounts.actors import Actor, digest
from accounts.models import ApiToken, Role, StaffLink, StaffLinkQuerySet, User
from engine.translation import gettext as _

links_revoked = Signal()


def create_account(name: str, role: Role, password: str | None) -> User:
    _refuse_dealer(role)
    user = User(username=_clean_name(name), role=role)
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
    _refuse_dealer(role)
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
        user = User.objects.get_by_natural_key(_clean_name(name))
    except User.DoesNotExist:
        return create_account(name, Role.DIRECTOR, password=None)
    if not (user.is_active and user.role == Role.DIRECTOR):
        raise ValidationError(_("{name} exists, but is no active director.").format(name=name))
    return user


def issue_token(user: User) -> str:
    token = f"su_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(user=user, digest=digest(token))
    return token


def create_link(
    actor: Actor, label: str, role: Role, scope: str = "", table: int | None = None
) -> StaffLink:
    actor.require(_role_that_may_give(role), scope=scope)
    if (role is Role.DEALER) != bool(table) or (table and not scope):
        raise ValidationError(_("A dealer’s link, and no other, names a tournament and a table."))
    link = StaffLink(label=_clean_name(label), role=role, scope=scope, table=table)
    link.full_clean()
    link.save()
    return link


@transaction.atomic
def dealers_links(actor: Actor, scope: str, tables: Iterable[int]) -> list[StaffLink]:
    """A dealer's link for each table, creating any that is missing."""
    actor.require(Role.FLOOR, scope=scope)
    in_force = StaffLink.objects.in_force().filter(scope=scope, role=Role.DEALER)
    links = {link.table: link for link in in_force.order_by("id")}
    label = _("Dealer, table {table}")
    return [
        links.get(table) or create_link(actor, label.format(table=table), Role.DEALER, scope, table)
        for table in tables
    ]


def revoke_links(actor: Actor, links: Collection[StaffLink]) -> None:
    for link in links:
        actor.require(_role_that_may_give(Role(link.role)), scope=link.scope)
        link.revoked_at = link.revoked_at or timezone.now()
    in_force = StaffLink.objects.in_force().filter(pk__in=[link.pk for link in links])
    if in_force.update(revoked_at=timezone.now()):
        transaction.on_commit(lambda: links_revoked.send(StaffLink), robust=True)


def links_for(actor: Actor) -> StaffLinkQuerySet:
    """The links in force that the actor may see, which are those that they could have created."""
    actor.require(Role.FLOOR, scope=actor.scope)
    links = StaffLink.objects.in_force().order_by("scope", "table", "-id")
    if actor.scope:
        links = links.within(actor.scope)
    return links if actor.role is Role.DIRECTOR else links.filter(role=Role.DEALER)


def _clean_name(name: str) -> str:
    name = " ".join(name.split())
    if not name or not name.isprintable():
        raise ValidationError(_("Give a name, in ordinary characters."))
    return name


def _refuse_dealer(role: Role) -> None:
    if role is Role.DEALER:
        raise ValidationError(_("A dealer has no account. Give them their table’s link."))


def _role_that_may_give(role: Role) -> Role:
    return Role.FLOOR if role is Role.DEALER else Role.DIRECTOR
