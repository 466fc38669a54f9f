from django.db import models
from django.utils import timezone


class Player(models.Model):
    """A person, across events. Only the name and nickname are ever public."""

    name = models.CharField(max_length=100)
    nickname = models.CharField(max_length=100, blank=True)
    email = models.CharField(max_length=254, blank=True)
    phone = models.CharField(max_length=40, blank=True)
    member_number = models.CharField(max_length=40, blank=True)
    notes = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    # Written by `tournaments.directory`, since SQLite cannot fold case or accents past ASCII.
    name_key = models.TextField(db_index=True)
    search_key = models.TextField()
    contact_key = models.TextField(blank=True)
    namesake = models.PositiveIntegerField(default=1)  # 2 for the second player of this name
    erased_at = models.DateTimeField(null=True)  # from then on, `name` is a neutral label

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
