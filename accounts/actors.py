"""Working out who sent a request, and what they may do."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Self

from django.conf import settings
from django.contrib import auth
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.models import STAFF, Role, StaffLink, User, tournament_slug_of
from engine.translation import gettext as _
from engine.translation import in_a_sentence, one_of

LINK_IN_SESSION = "staff_link"


@dataclass(frozen=True, slots=True)
class Actor:
    """A member of staff, signed in by an account or by a staff link."""

    name: str
    role: Role
    user_id: int | None = None
    link_id: int | None = None
    scope: str = ""  # the address of the one tournament or flight they work at; empty for all
    table: int | None = None  # a dealer's table

    @classmethod
    def for_user(cls, user: User) -> Self:
        return cls(user.username, Role(user.role), user_id=user.pk)

    @classmethod
    def for_link(cls, link: StaffLink) -> Self:
        return cls(link.label, Role(link.role), link_id=link.pk, scope=link.scope, table=link.table)

    @property
    def ref(self) -> str:
        """How the database refers to this actor, such as `user:3` or `link:7`."""
        return f"link:{self.link_id}" if self.link_id else f"user:{self.user_id}"

    @property
    def title(self) -> str:
        """Such as “Dana (Floor)”. A name that already says the role is left alone."""
        role = str(self.role.label)
        return self.name if role.lower() in self.name.lower() else f"{self.name} ({role})"

    @property
    def runs_the_house(self) -> bool:
        """Whether this is a director who is not limited to one tournament."""
        return self.may(Role.DIRECTOR)

    @property
    def tournament_slug(self) -> str:
        """The slug of the one tournament that this actor is limited to, or an empty string."""
        return tournament_slug_of(self.scope)

    def works_at(self, scope: str) -> bool:
        """A link for a tournament works in all its flights, unless it is for one table."""
        whole = scope if self.table else tournament_slug_of(scope)
        return self.scope in ("", scope, whole)

    def may(self, *roles: Role, scope: str = "") -> bool:
        """A director may do whatever any role may."""
        return self.works_at(scope) and (self.role is Role.DIRECTOR or self.role in roles)

    def require_scope(self, scope: str) -> None:
        if not self.works_at(scope):
            raise PermissionDenied(_("Your link is for one tournament only."))

    def require(self, *roles: Role, scope: str = "") -> None:
        self.require_scope(scope)
        if not self.may(*roles, scope=scope):
            # The dealer's role is left out, since nobody who is refused should ask for it.
            needed = one_of(in_a_sentence(role.label) for role in roles if role in STAFF)
            raise PermissionDenied(_("That needs the {role} role.").format(role=needed))

    def require_table(self, number: int | None) -> None:
        if self.role is Role.DEALER and self.table != number:
            raise PermissionDenied(_("Your link is for table {table}.").format(table=self.table))


SYSTEM = Actor("Shuffle Up", Role.DIRECTOR)


def names_of(refs: Collection[str]) -> dict[str, str]:
    """The name for each `Actor.ref`. A ref that names nobody gets the app's name."""
    ids = [ref.partition(":")[2] for ref in refs if ref[-1:].isdecimal()]
    names = {f"user:{user.pk}": user.username for user in User.objects.filter(pk__in=ids)}
    names |= {f"link:{link.pk}": link.label for link in StaffLink.objects.filter(pk__in=ids)}
    return {ref: names.get(ref, SYSTEM.name) for ref in refs}


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def link_in_force(secret: str) -> StaffLink | None:
    if not secret.isprintable():  # PostgreSQL raises on a NUL
        return None
    return next(iter(StaffLink.objects.in_force().filter(secret=secret)), None)


def from_token(token: str) -> Actor | None:
    """The token may be an API token, or the secret of a staff link."""
    users = User.objects.filter(tokens__digest=digest(token), is_active=True)
    for name, role, pk in users.values_list("username", "role", "pk"):
        return Actor(name, Role(role), user_id=pk)
    link = link_in_force(token)
    return Actor.for_link(link) if link else None


def bearer_token(request: HttpRequest) -> str:
    scheme, _space, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def from_session(request: HttpRequest) -> Actor | None:
    """Read afresh for every request, so a revoked link stops working at once."""
    if not hasattr(request, "session"):  # a socket's handshake passes no middleware
        store = import_module(settings.SESSION_ENGINE).SessionStore
        request.session = store(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    user = auth.get_user(request)
    if isinstance(user, User):
        return Actor.for_user(user)
    link = (
        link_in_force(request.session[LINK_IN_SESSION])
        if LINK_IN_SESSION in request.session
        else None
    )
    return Actor.for_link(link) if link else None


def from_request(request: HttpRequest) -> Actor | None:
    """Use the bearer token if there is one, and otherwise the session's cookie."""
    token = bearer_token(request)
    return from_token(token) if token else from_session(request)


def template_context(request: HttpRequest) -> dict[str, Any]:
    return {"actor": SimpleLazyObject(lambda: from_session(request))}
