"""Web Push: checking a browser's address, and encrypting and posting messages to it.

Posting happens on threads of its own. A push service that hangs would otherwise hold up the Celery
threads that run the clocks and the dealt tables.
"""

import json
import logging
import re
import time
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import count
from queue import PriorityQueue, SimpleQueue
from threading import Thread
from urllib.parse import urlsplit

import httpx
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.utils.crypto import salted_hmac
from webpush import WebPush, WebPushSubscription
from webpush.vapid import VAPID

from live import priority

logger = logging.getLogger(__name__)

# Those of Chrome and other Android browsers, Firefox, Safari and Edge.
SERVICES = re.compile(
    r"https://(fcm\.googleapis\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)/[!-~]+"
)
THREADS = 16
TIMEOUT_SECONDS = 5
LONGEST_WAIT = 120  # seconds in the queue, which bounds it while a service is down
GONE = (404, 410)


@dataclass(frozen=True, slots=True)
class Browser:
    endpoint: str
    p256dh: str
    auth: str
    language: str = "en"


@dataclass(frozen=True, slots=True)
class Message:
    title: str
    body: str
    path: str  # of the page that a tap opens
    tag: str  # a later message with the same tag replaces this one on the phone
    seconds: int  # for which it is worth delivering


@dataclass(order=True, frozen=True, slots=True)
class _Job:
    audience: int  # so that one player's turn overtakes a break for thousands
    turn: int
    browser: Browser = field(compare=False)
    message: Message = field(compare=False)
    queued_at: float = field(compare=False)


outbox: PriorityQueue[_Job] = PriorityQueue()
expired: SimpleQueue[str] = SimpleQueue()  # endpoints, for the next task to delete
_turns = count()


def is_a_push_service(endpoint: str) -> bool:
    """A phone chooses its endpoint, so any other address could be aimed at the venue's network."""
    extra = tuple(f"{origin.rstrip('/')}/" for origin in settings.EXTRA_PUSH_SERVICES)
    return bool(SERVICES.fullmatch(endpoint)) or endpoint.startswith(extra)


def public_key() -> str:
    key: str = VAPID.get_application_server_key(_private_key(settings.SECRET_KEY).public_key())
    return key


def can_encrypt_for(browser: Browser) -> bool:
    try:
        _seal(browser, "")
    except ValueError:
        return False
    return True


def send(message: Message, browsers: set[Browser]) -> None:
    _start_threads()
    for browser in browsers:
        if is_a_push_service(browser.endpoint):
            outbox.put(_Job(len(browsers), next(_turns), browser, message, time.monotonic()))


@cache
def _private_key(secret_key: str) -> ec.EllipticCurvePrivateKey:
    """Derived from the server's secret, so that all its processes have the same key."""
    seed = salted_hmac(__name__, "vapid", secret_key, algorithm="sha256").digest()
    return ec.derive_private_key(int.from_bytes(seed[:31]) + 1, ec.SECP256R1())


@cache
def _sealer(secret_key: str, host: str | None) -> WebPush:
    key, pem = _private_key(secret_key), serialization.Encoding.PEM
    return WebPush(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()),
        key.public_key().public_bytes(pem, serialization.PublicFormat.SubjectPublicKeyInfo),
        subscriber=f"poker@{host}",
    )


def _seal(browser: Browser, text: str) -> tuple[bytes, dict[str, str]]:
    keys = {"p256dh": browser.p256dh, "auth": browser.auth}
    subscription = WebPushSubscription.model_validate({"endpoint": browser.endpoint, "keys": keys})
    sealer = _sealer(settings.SECRET_KEY, urlsplit(settings.PUBLIC_URL).hostname)
    sealed = sealer.get(text, subscription)
    return sealed.encrypted, {name: str(value) for name, value in sealed.headers.items()}


@cache
def _start_threads() -> None:
    client = httpx.Client(timeout=TIMEOUT_SECONDS)  # it follows no redirect
    for _thread in range(THREADS):
        Thread(target=_work, args=[client], name="push", daemon=True).start()


def _work(client: httpx.Client) -> None:
    while True:
        job = outbox.get()
        try:
            with priority.giving_way():
                _post(client, job)
        except Exception as error:  # its text may hold the endpoint, which is a secret
            _warn(urlsplit(job.browser.endpoint).hostname, type(error).__name__, time.time() // 60)
        finally:
            outbox.task_done()


def _post(client: httpx.Client, job: _Job) -> None:
    message, waited = job.message, time.monotonic() - job.queued_at
    if waited >= min(message.seconds, LONGEST_WAIT):
        return
    shown = {"title": message.title, "body": message.body, "path": message.path, "tag": message.tag}
    content, headers = _seal(job.browser, json.dumps(shown))
    headers |= {"ttl": str(round(message.seconds - waited)), "urgency": "high"}
    priority.give_way()
    response = client.post(job.browser.endpoint, content=content, headers=headers)
    if response.status_code in GONE:
        expired.put(job.browser.endpoint)
    elif not response.is_success:
        _warn(response.url.host, str(response.status_code), time.time() // 60)


@lru_cache(maxsize=64)
def _warn(host: str | None, cause: str, minute: float) -> None:
    """The cache keeps this to once a minute, however many phones are affected."""
    logger.warning("Could not send an alert through %s: %s", host, cause)
