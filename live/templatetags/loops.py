"""Django's `for` tag, changed to give way to staff on each turn, since loops make pages slow."""

from django import template
from django.template import defaulttags
from django.template.base import Node, Parser, Token

from live.priority import give_way

register = template.Library()


class GiveWay(Node):
    def render(self, context: template.Context) -> str:
        give_way()
        return ""


@register.tag("for")
def do_for(parser: Parser, token: Token) -> Node:
    loop = defaulttags.do_for(parser, token)
    pause = GiveWay()
    pause.token, pause.origin = token, parser.origin  # type: ignore[assignment]
    loop.nodelist_loop.append(pause)  # type: ignore[arg-type]
    return loop
