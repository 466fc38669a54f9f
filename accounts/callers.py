"""A request to change something: who sent it, and the key that makes a retry harmless."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar

from django.db import transaction
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from accounts.actors import Actor, digest
from accounts.models import StoredAnswer
from engine.translation import gettext as _

Result = TypeVar("Result")


class KeyReused(Exception):
    """An idempotency key came back with a different request."""


@dataclass(frozen=True, slots=True)
class Caller:
    actor: Actor
    key: str = ""  # the idempotency key
    fingerprint: str = ""  # a digest of the request, to notice a key that is reused
    reason: str = ""
    overrule: bool = False
    by_form: bool = False
    # What the sender was shown: one amount, or every price that a sale might be made of.
    expected_minor: int | None = None
    expected_prices: Mapping[str, int] = field(default_factory=dict)

    @classmethod
    def of(cls, request: HttpRequest, actor: Actor, content: bytes) -> Self:
        """`content` is the request's body, without anything that may differ between retries."""
        # A body that may hold a password is hashed with SECRET_KEY. Other bodies are not, so that a
        # retry still matches after a restore on a machine with another key.
        secret = None if b"password" in content else "no secret"
        fingerprint = salted_hmac(request.path, content, secret, algorithm="sha256").hexdigest()
        return cls(actor, request.headers.get("Idempotency-Key", ""), fingerprint)

    def once(self, work: Callable[[], dict[str, Any]]) -> dict[str, Any]:
        """Do the work in a transaction, or repeat the answer that this key already got.

        Retries are rare, so nothing looks for the key first. A retry is either refused, because the
        first try has changed things, or is stopped by the key's unique index. Both roll it back.
        """
        if not self.key:
            with transaction.atomic():
                return work()
        key = {"actor": self.actor.ref, "key": digest(self.key)}
        try:
            with transaction.atomic():
                answer = work()
                StoredAnswer.objects.create(**key, fingerprint=self.fingerprint, answer=answer)
                return answer
        except Exception:
            if (stored := StoredAnswer.objects.filter(**key).first()) is None:
                raise
        if stored.fingerprint != self.fingerprint:
            raise KeyReused(self._key_reused_message(stored))
        return dict(stored.answer)

    def unless_repeated(self, work: Callable[[], Result]) -> Result | None:
        """Like `once`, but it stores no answer, and returns None for a retry."""
        results: list[Result] = []
        nothing: dict[str, Any] = {}

        def attempt() -> dict[str, Any]:
            results.append(work())
            return nothing

        return results[0] if self.once(attempt) is nothing else None

    def _key_reused_message(self, stored: StoredAnswer) -> str:
        if not self.by_form:
            return _("This Idempotency-Key was used for a different request.")
        message = _(
            "This form was sent before, and that was saved. {done} "
            "Send it again if you mean this as well."
        )
        return " ".join(message.format(done=(stored.answer or {}).get("message", "")).split())
