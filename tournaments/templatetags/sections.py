from django import template

from tournaments.models import Tournament

register = template.Library()


@register.filter
def section(table: int, tournament: Tournament) -> str:
    """Of the floor plan, or nothing."""
    return tournament.flight.room.sections.get(table, "")
