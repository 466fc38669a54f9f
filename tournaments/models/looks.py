"""A venue's branding: colours, chips, pictures and sounds."""

from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils.functional import cached_property

from tournaments.rules import colours
from tournaments.rules.display import Display
from tournaments.rules.legend import Chip
from tournaments.rules.looks import LONGEST_NAME, Details

LOGO, SLIDE, BACKGROUND = "logo", "slide", "background"


class Look(models.Model):
    """How a venue's screens look and sound, in every tournament that uses this look."""

    # `rules.looks.Details` explains and validates these.
    name = models.CharField(max_length=LONGEST_NAME)
    background = models.CharField(max_length=7)
    accent = models.CharField(max_length=7)
    ticker = models.TextField(blank=True)
    chips = models.JSONField(default=list)
    in_lobby = models.BooleanField(default=False)
    display = models.JSONField(null=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(Lower("name"), name="one_look_per_name")]

    def get_absolute_url(self) -> str:
        return reverse("look", args=[self.pk])

    @classmethod
    def default_id(cls) -> int | None:
        """Return the default look for a new tournament: the only one, if there is exactly one."""
        first_two = list(cls.objects.values_list("pk", flat=True)[:2])
        return first_two[0] if len(first_two) == 1 else None

    @property
    def details(self) -> Details:
        stored = {name: getattr(self, name) for name in Details.model_fields}
        stored["chips"] = self.case
        stored["display"] = self.display and Display.model_validate(self.display)
        return Details.model_construct(**stored)

    @property
    def case(self) -> list[Chip]:
        """The venue's chip case: the value and colour of each chip."""
        return [Chip.model_validate(chip) for chip in self.chips]

    @property
    def lines(self) -> list[str]:
        return self.ticker.splitlines()

    @property
    def stylesheet(self) -> str:
        """The URL of the look's stylesheet, or "" if it has the app's default colours."""
        if (self.background, self.accent) == (colours.FELT, colours.GOLD):
            return ""
        return reverse("look-colours", args=[self.background[1:], self.accent[1:]])

    @cached_property
    def _uploads(self) -> list["Upload"]:
        return list(self.uploads.defer("content"))

    @property
    def logo(self) -> "Upload | None":
        return next((upload for upload in self._uploads if upload.use == LOGO), None)

    @property
    def slides(self) -> list["Upload"]:
        return [upload for upload in self._uploads if upload.use == SLIDE]

    @property
    def sounds(self) -> dict[str, str]:
        """The URL of each uploaded sound, by cue."""
        return {
            upload.use: upload.url for upload in self._uploads if upload.use not in (LOGO, SLIDE)
        }


class Upload(models.Model):
    """A picture or a sound. It is stored in the database so that backups include it."""

    # A display's background belongs to no look. Layouts refer to it by its digest.
    look = models.ForeignKey(Look, models.CASCADE, null=True, related_name="uploads")
    use = models.CharField(max_length=16)  # LOGO, SLIDE, BACKGROUND, or the name of a sound's cue
    digest = models.CharField(max_length=64, db_index=True)
    content_type = models.CharField(max_length=20)
    content = models.BinaryField()
    ink = models.CharField(max_length=5, blank=True)  # see `branding/uploads.py`
    caption = models.TextField(blank=True)
    position = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["position", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["look", "use"], condition=~models.Q(use=SLIDE), name="one_upload_per_use"
            )
        ]

    @property
    def url(self) -> str:
        return reverse("look-upload", args=[self.digest])
