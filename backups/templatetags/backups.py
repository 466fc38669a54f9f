"""What the console needs to know of backups."""

from django import template

from backups import rolling

register = template.Library()
register.simple_tag(rolling.failure, name="backup_failure")
