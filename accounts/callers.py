"""A request to change something: who sent it, and the key that makes a retry harmless."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

from django.db import transaction
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.actors import Actor, digest
from accounts.models import StoredAnswer


class KeyReused(Exception):
    """An idempotency key came back with a different request."""


@dataclass(frozen=True, slots=True)
class Caller:
    actor: Actor
    key: str = ""
    fingerprint: str = ""
    reason: str = ""
    overrule: bool = False

    @classmethod
    def of(cls, request: HttpRequest, actor: Actor, content: bytes) -> Self:
        """`content` is what was sent, less whatever may differ from one try to the next."""
        # Keyed if it can hold a password. Any other must still match after a restore elsewhere.
        secret = None if b"password" in content else "no secret"
        fingerprint = salted_hmac(request.path, content, secret, algorithm="sha256").hexdigest()
        return cls(actor, request.headers.get("Idempotency-Key", ""), fingerprint)

    def once(self, work: Callable[[], dict[str, Any]]) -> dict[str, Any]:
        """Do the work in a transaction, or repeat the answer that this key already got."""
        with transaction.atomic():
            if not self.key:
                return work()
            # A simultaneous retry waits here, on the unique index, until the first one commits.
            stored, is_new = StoredAnswer.objects.get_or_create(
                actor=self.actor.ref,
                key=digest(self.key),
                defaults={"fingerprint": self.fingerprint},
            )
            if stored.fingerprint != self.fingerprint:
                raise KeyReused(_("This Idempotency-Key was used for a different request."))
            if is_new:
                stored.answer = work()
                stored.save(update_fields=["answer"])
            answer: dict[str, Any] = stored.answer
            return answer
