"""The tag with which the console warns that the last backup failed."""

from django import template

from backups import rolling

register = template.Library()
register.simple_tag(rolling.failure, name="backup_failure")
