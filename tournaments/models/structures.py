from django.db import models
from django.utils import timezone


class SavedStructure(models.Model):
    name = models.CharField(max_length=100, unique=True)
    structure = models.JSONField()
    saved_at = models.DateTimeField(default=timezone.now)
