"""Parsing a .tdt file. It is a JavaScript expression, and none of it is ever evaluated."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice
from typing import Any

from engine.translation import gettext as _
from spreadsheets.errors import MAX_BYTES, TooLarge, Unreadable

DEEPEST = 40
CLASS = "(class)"  # the key under which an object keeps the name of its class

_TOKEN = re.compile(
    r"""\s*+(?: (?P<string>"(?:[^"\\]++|\\.)*+")
    | (?P<number>-?[0-9]{1,20}(?:\.[0-9]{1,30})?(?:e-[0-9]{1,2})?(?![\w.]))
    | (?P<name>(?:new\s++)?[A-Za-z_$][\w$.]*+)
    | (?P<sign>.) )""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)", re.DOTALL)
_CONSTANTS = {"true": True, "false": False, "null": None, "undefined": None}


def parse(data: bytes) -> dict[str, Any]:
    """The file as dicts, lists, strings and Decimals. A key with no value is left out."""
    if len(data) > MAX_BYTES:
        raise TooLarge(_("The file is over {size} MB.").format(size=MAX_BYTES // 2**20))
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:  # as version 3.4 saves
        text = data.decode("cp1252", "replace")
    if not re.match(r"""\s*\{\s*"?V"?\s*:""", text):
        raise Unreadable(_("This is not a tournament file from The Tournament Director."))
    return _Parser(text.rstrip()).whole()


class _Parser:
    def __init__(self, text: str) -> None:
        self._tokens: Iterator[re.Match[str]] = _TOKEN.finditer(text + "}")

    def whole(self) -> dict[str, Any]:
        value: dict[str, Any] = self._value(self._next(), 0)
        # The brace that was added is left over, unless the file lacked its last, as some copies do.
        if len(extra := list(islice(self._tokens, 2))) > 1:
            raise _unexpected(extra[0])
        return value

    def _next(self) -> re.Match[str]:
        if token := next(self._tokens, None):
            return token
        raise Unreadable(_("The file is cut short. Save it again from The Tournament Director."))

    def _expect(self, sign: str) -> None:
        if (token := self._next())["sign"] != sign:
            raise _unexpected(token)

    def _value(self, token: re.Match[str], depth: int) -> Any:
        if depth > DEEPEST:
            raise Unreadable(_("The file is nested more than {most} deep.").format(most=DEEPEST))
        if token["string"]:
            return _unquoted(token["string"])
        if token["number"]:
            return Decimal(token["number"])
        if name := token["name"]:
            return _CONSTANTS[name] if name in _CONSTANTS else self._call(name.split()[-1], depth)
        if token["sign"] == "[":
            items = (self._value(first, depth + 1) for first in self._items("]"))
            return [item for item in items if item is not None]
        if token["sign"] == "{":
            pairs = (self._pair(key, depth) for key in self._items("}"))
            return {key: value for key, value in pairs if value is not None}
        raise _unexpected(token)

    def _items(self, closing: str) -> Iterator[re.Match[str]]:
        """The first token of each item. The caller reads the rest of it before asking for more."""
        token = self._next()
        while token["sign"] != closing:
            yield token
            if (token := self._next())["sign"] == ",":
                token = self._next()
            elif token["sign"] != closing:
                raise _unexpected(token)

    def _pair(self, key: re.Match[str], depth: int) -> tuple[str, Any]:
        if key["sign"]:
            raise _unexpected(key)
        self._expect(":")
        name = _unquoted(key["string"]) if key["string"] else key[0].strip()
        return name, self._value(self._next(), depth + 1)

    def _call(self, name: str, depth: int) -> Any:
        """A map becomes a dict. Any other call gives its one argument."""
        self._expect("(")
        argument = self._value(self._next(), depth + 1)
        self._expect(")")
        if name == "Map.from" and isinstance(argument, list):
            pairs = (pair for pair in argument if isinstance(pair, list) and len(pair) == 2)
            return {key: value for key, value in pairs if isinstance(key, str)}
        return (
            argument | {CLASS: name} if name != "Map" and isinstance(argument, dict) else argument
        )


def _unquoted(string: str) -> str:
    def unescaped(escape: re.Match[str]) -> str:
        code = escape[1]
        return chr(int(code[1:], 16)) if code[1:] else " " if code in "nrt" else code

    return _ESCAPE.sub(unescaped, string[1:-1]) if "\\" in string else string[1:-1]


def _unexpected(token: re.Match[str]) -> Unreadable:
    if token["sign"] == '"' or token.end() == len(token.string):
        return Unreadable(_("The file is cut short. Save it again from The Tournament Director."))
    message = _("The file is damaged at character {position:,}.")
    return Unreadable(message.format(position=token.end()))
