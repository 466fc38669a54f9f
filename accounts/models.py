import secrets
from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


def new_secret() -> str:
    return secrets.token_urlsafe(16)


class Revocable(models.Model):
    """A row that gives access. A restore keeps the secrets of the copy with the higher revision."""

    access_revision = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True


NEXT_REVISION = models.F("access_revision") + 1


class Role(models.TextChoices):
    DIRECTOR = "director", _("Director")
    FLOOR = "floor", _("Floor")
    CASHIER = "cashier", _("Cashier")
    DEALER = "dealer", _("Dealer")  # given only by a link, for one table


# The roles that are not limited to one table.
STAFF = (Role.DIRECTOR, Role.FLOOR, Role.CASHIER)
STAFF_CHOICES = [(role.value, role.label) for role in STAFF]


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        # Phones capitalise the first letter automatically.
        return self.filter(username=username).first() or self.get(username__iexact=username)


class User(Revocable, AbstractBaseUser):
    username = models.CharField(_("name"), max_length=60, unique=True)
    role = models.CharField(_("role"), max_length=16, choices=Role)
    is_active = models.BooleanField(default=True)

    objects = UserManager()

    USERNAME_FIELD = "username"

    def save(self, **options: Any) -> None:
        # The revision is raised here so that Django's `changepassword` command raises it too.
        if not options.get("update_fields"):
            self.access_revision += 1
        super().save(**options)


class SetupCode(models.Model):
    """A single row, with the secret of the link that creates the first director."""

    secret = models.CharField(max_length=40, default=new_secret)


class ApiToken(models.Model):
    """Only a digest is kept, so a token is shown once."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)


FLIGHT_SEPARATOR = "_"  # in a flight's address, this follows the tournament's slug


def tournament_slug_of(scope: str) -> str:
    """The tournament's slug, from the address of the tournament or of one of its flights."""
    return scope.partition(FLIGHT_SEPARATOR)[0]


class StaffLinkQuerySet(models.QuerySet["StaffLink"]):
    def in_force(self) -> "StaffLinkQuerySet":
        return self.filter(revoked_at=None)

    def within(self, scope: str) -> "StaffLinkQuerySet":
        """The links for that tournament, or for any of its flights."""
        return self.filter(
            models.Q(scope=scope) | models.Q(scope__startswith=scope + FLIGHT_SEPARATOR)
        )


class StaffLink(models.Model):
    """A role for whoever opens the link, with no account or password."""

    secret = models.CharField(max_length=40, unique=True, default=new_secret)
    label = models.CharField(_("Who is it for?"), max_length=60)
    role = models.CharField(_("role"), max_length=16, choices=Role)
    scope = models.CharField(max_length=80, blank=True)  # as `Actor.scope`
    table = models.PositiveIntegerField(null=True, blank=True)  # a dealer's table
    created_at = models.DateTimeField(default=timezone.now)
    revoked_at = models.DateTimeField(null=True, blank=True)

    objects = StaffLinkQuerySet.as_manager()

    def get_absolute_url(self) -> str:
        return reverse("staff-link", args=[self.secret])


class StoredAnswer(models.Model):
    """What an actor was told the first time they sent an idempotency key."""

    actor = models.CharField(max_length=40)
    key = models.CharField(max_length=64)  # a digest, so a key may be any text
    fingerprint = models.CharField(max_length=64)
    answer = models.JSONField(null=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["actor", "key"], name="one_answer_per_key")]


class Guess(models.Model):
    """A wrong password, link or code. Both columns are keyed digests."""

    counter = models.CharField(max_length=64, db_index=True)  # whom the guess is counted against
    digest = models.CharField(max_length=64)
    made_at = models.DateTimeField(default=timezone.now)
