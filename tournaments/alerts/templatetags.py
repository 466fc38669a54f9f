from django import template
from django.conf import settings

from tournaments.alerts import push

register = template.Library()


@register.simple_tag
def push_key() -> str:
    """The key with which a browser subscribes, or "" if this server cannot push."""
    return push.public_key() if settings.PUSH_IS_ON else ""
