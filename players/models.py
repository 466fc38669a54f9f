from django.db import models
from django.utils import timezone

from common import dates
from engine.translation import gettext as _


class Player(models.Model):
    """A person, across events. Only the name and nickname are ever public."""

    name = models.CharField(max_length=100)
    nickname = models.CharField(max_length=100, blank=True)
    email = models.CharField(max_length=254, blank=True)
    phone = models.CharField(max_length=40, blank=True)
    member_number = models.CharField(max_length=40, blank=True)
    country = models.CharField(max_length=60, blank=True, default="")
    notes = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    # Written by `players.directory`, since SQLite cannot fold case or accents past ASCII.
    name_key = models.TextField(db_index=True)
    search_key = models.TextField()
    contact_key = models.TextField(blank=True)
    member_key = models.TextField(blank=True, default="", db_index=True)
    namesake = models.PositiveIntegerField(default=1)  # 2 for the second player of this name
    erased_at = models.DateTimeField(null=True)  # from then on, `name` is a neutral label

    class Meta:
        app_label = "tournaments"  # that app's migrations look after the tables here
        indexes = [models.Index(fields=["search_key", "id"], name="players_by_name")]

    @property
    def label(self) -> str:
        if self.nickname:
            return f"{self.name} “{self.nickname}”"
        return f"{self.name} ({self.namesake})" if self.namesake > 1 else self.name

    @property
    def short_label(self) -> str:
        """No longer than a name may be."""
        return self.label if len(self.label) <= 100 else self.name

    @property
    def particulars(self) -> str:
        """What tells namesakes apart, for staff."""
        member = f"#{self.member_number}" if self.member_number else ""
        return " · ".join(filter(None, (member, self.email, self.phone)))


class Alias(models.Model):
    """Another way that files know a player: by a name from before a merge, a renaming or an
    erasure, or by another program's id. Only a hash of it is kept."""

    ID = "id:"  # what the digest of another program's id begins with

    player = models.ForeignKey(Player, models.CASCADE, related_name="aliases")
    digest = models.CharField(max_length=64, db_index=True)

    class Meta:
        app_label = "tournaments"


class Bar(models.Model):
    """The house will sell this player no entry. Only staff ever see it."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="bars")
    reason = models.CharField(max_length=300)
    until = models.DateField(null=True)  # its last day
    made_at = models.DateTimeField(default=timezone.now)
    made_by = models.CharField(max_length=40)  # an actor's ref
    lifted_at = models.DateTimeField(null=True)
    lifted_by = models.CharField(max_length=40, blank=True)

    class Meta:
        app_label = "tournaments"

    @property
    def sentence(self) -> str:
        template = _("{name} is barred until {day}") if self.until else _("{name} is barred")
        day = dates.show(self.until) if self.until else ""
        stop = "" if self.reason.endswith((".", "!", "?")) else "."
        return f"{template.format(name=self.player.label, day=day)}: {self.reason}{stop}"
