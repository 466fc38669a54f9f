"""What every API router shares: the bearer token, the request's caller, and paging."""

import json
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja.security import HttpBearer
from pydantic import BaseModel, Field

from accounts import actors, guesses, languages
from accounts.actors import Actor
from accounts.callers import Caller
from accounts.limits import read_json

Item = TypeVar("Item")


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Actor | None:
        actor = actors.from_token(token)
        if actor is None:
            guesses.note_wrong_guess(request, token)
        languages.for_staff(request)
        return actor


def actor_of(request: HttpRequest) -> Actor:
    actor: Actor = request.auth  # type: ignore[attr-defined]
    return actor


def caller_of(request: HttpRequest) -> Caller:
    return Caller.of(request, actor_of(request), content_of(request))


def content_of(request: HttpRequest) -> bytes:
    """The body in a canonical form, since a retry may space or order its JSON differently."""
    try:
        return json.dumps(read_json(request.body or b"{}"), sort_keys=True).encode()
    except (ValueError, RecursionError):
        return request.body


class Page(BaseModel, Generic[Item]):
    items: list[Item]
    count: int


class Paging(BaseModel):
    limit: int = Field(default=100, ge=0, le=1000)
    offset: int = Field(default=0, ge=0, le=10**9)

    def page(
        self, rows: QuerySet[Any], describe: Callable[[list[Any]], Sequence[Any]]
    ) -> dict[str, Any]:
        shown = list(rows[self.offset : self.offset + self.limit])
        return {"items": describe(shown), "count": rows.count()}

    def of(self, items: Sequence[Any]) -> dict[str, Any]:
        return {"items": items[self.offset : self.offset + self.limit], "count": len(items)}
