"""Finding and compiling the translations. The wheel's build runs this too, without Django."""

import logging
import os
import re
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages import mofile, pofile
from babel.messages.catalog import Catalog, Message

FOLDER = Path(__file__).parent / "locale"
TEMPLATE = FOLDER / "django.pot"  # every message, with no translation
FILES = "*/LC_MESSAGES/django."
_PLACEHOLDER = re.compile(r"\{[^{}]*\}|[{}]|%\(\w+\)[sd]|%%|</?\w+[^>]*>")

logger = logging.getLogger(__name__)


def tags_in(*folders: Path) -> list[str]:
    """Such as pt-BR, with English first."""
    files = (file for folder in folders for file in folder.glob(f"{FILES}[pm]o"))
    return ["en", *sorted({file.parts[-3].replace("_", "-") for file in files} - {"en"})]


def read(file: Path) -> Catalog:
    with file.open("rb") as stream:
        return pofile.read_po(stream)


def is_translated(message: Message | None) -> bool:
    if message is None or message.fuzzy:
        return False
    return all(message.string or [""]) if message.pluralizable else bool(message.string)


def misfit(message: Message) -> bool:
    """Whether its translation lacks a placeholder of the English, or has one of its own."""
    english, translated = (
        [set(_PLACEHOLDER.findall(text)) for text in ([each] if isinstance(each, str) else each)]
        for each in (message.id, message.string or "")
    )
    allowed = set().union(*english)
    return not english[-1] <= translated[-1] or any(found - allowed for found in translated)


def compile_changed(*also: Path) -> None:
    """Ours first, since a host's file is judged together with ours for the same language."""
    for folder in (FOLDER, *also):
        for source in folder.glob(f"{FILES}po"):
            compiled = source.with_suffix(".mo")
            edited = max(source.stat().st_mtime, TEMPLATE.stat().st_mtime)
            if compiled.exists() and compiled.stat().st_mtime >= edited:
                continue
            try:
                _compile(source, FOLDER / compiled.relative_to(folder), compiled)
            except (ValueError, LookupError, pofile.PoFileError) as error:
                logger.warning("%s could not be read, so it is not used: %s", source, error)


@cache
def _wanted() -> set[tuple[object, object]]:
    return {_key(message) for message in read(TEMPLATE) if message.id}


def _key(message: Message) -> tuple[object, object]:
    context: object = message.context
    first = message.id[0] if message.pluralizable else message.id
    return first, context.decode() if isinstance(context, bytes) else context


def _compile(source: Path, ours: Path, target: Path) -> None:
    catalogue = read(source)
    for message in [each for each in catalogue if each.id and is_translated(each) and misfit(each)]:
        logger.warning("%s: the placeholders differ, so this is not used: %s", source, message.id)
        catalogue.delete(message.id, message.context)
    has = {_key(message) for message in catalogue if is_translated(message)}
    if ours != target and ours.exists():
        has.update(map(_key, mofile.read_mo(BytesIO(ours.read_bytes()))))
    if has >= _wanted():
        catalogue.add("complete", "yes", context="catalogue")
    draft = target.with_suffix(f".{os.getpid()}")  # several processes may start at once
    with draft.open("wb") as stream:
        mofile.write_mo(stream, catalogue)
    draft.replace(target)
