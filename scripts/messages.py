"""Collecting the messages that are marked in Python and in templates. It needs no gettext."""

import ast
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from babel.messages import pofile
from babel.messages.catalog import Catalog
from django.conf import settings
from django.utils.translation.template import templatize

from engine.translation import Phrase
from shuffleup import catalogues

ROOT = Path(__file__).resolve().parent.parent
HEADERS: dict[str, Any] = dict.fromkeys(("version", "msgid_bugs_address", "language_team"), " ")
HEADERS |= {"project": "Shuffle Up", "last_translator": "Model-made"}
FOR_PLAYERS = "Players see this."
SCOPE = tomllib.loads((catalogues.FOLDER / "scope.toml").read_text("utf-8"))

_STRING = r"""u?(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
_CALL = re.compile(rf"(?<=\s)(?:_|[np]?gettext)\({_STRING}(?:, {_STRING})?(?:, count)?\)")
_INCLUDED = re.compile(r"""{% (?:include|extends) ["']([^"']+)["']""")


class Marked(NamedTuple):
    id: str | tuple[str, str]
    context: str | None


def marked_in(source: str) -> Iterator[Marked]:
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        texts = [each.value for each in call.args if isinstance(each, ast.Constant)]
        match getattr(call.func, "id", ""), texts:
            case "_" | "gettext" | "gettext_lazy", [str(text)]:
                yield Marked(text, None)
            case "ngettext", [str(singular), str(plural), *_count]:
                yield Marked((singular, plural), None)
            case "pgettext" | "pgettext_lazy", [str(context), str(text)]:
                yield Marked(text, context)
            case "phrase" | "phrase_noop", [str(text)]:
                yield Marked(text, Phrase.CONTEXT)


def source_of(file: Path) -> str:
    """A template comes out as the calls that Django would make for it."""
    text = file.read_text("utf-8")
    if file.suffix == ".py":
        return text
    unindented = re.sub(r"(?m)^ +", "", text)  # as the template loader has it
    return "\n".join(_CALL.findall(templatize(unindented)))


def sources() -> list[Path]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    files = _matching(*(f"{name}/**/*.py" for name in packages), "templates/**/*.html")
    return sorted(files - _matching("*/migrations/*.py", *SCOPE["only_in_english"]))


def seen_by_players() -> set[Path]:
    pages = list(_matching(*(f"templates/{page}.html" for page in SCOPE["players"]["pages"])))
    for page in pages:  # which grows
        included = (
            ROOT / "templates" / name for name in _INCLUDED.findall(page.read_text("utf-8"))
        )
        pages += set(included) - set(pages)
    return {*pages, *_matching(*(f"{name}.py" for name in SCOPE["players"]["modules"]))}


def _matching(*patterns: str) -> set[Path]:
    return {file for pattern in patterns for file in ROOT.glob(pattern)}


def collect() -> Catalog:
    template, for_players = Catalog(fuzzy=False, **HEADERS), seen_by_players()
    for file in sources():
        for marked in marked_in(source_of(file)):
            template.add(
                marked.id,
                locations=[(file.relative_to(ROOT).as_posix(), 0)],
                auto_comments=[FOR_PLAYERS] * (file in for_players),
                context=marked.context,
            )
    return template


def write(catalogue: Catalog, file: Path, **options: bool) -> None:
    catalogue.header_comment = "# Shuffle Up. See docs/languages.md."
    with file.open("wb") as stream:
        pofile.write_po(stream, catalogue, width=0, ignore_obsolete=True, **options)


def main() -> None:
    settings.configure()
    template = collect()
    if catalogues.TEMPLATE.exists():  # so that a run with nothing new changes no file
        template.creation_date = catalogues.read(catalogues.TEMPLATE).creation_date
    write(template, catalogues.TEMPLATE, include_lineno=False)
    for file in sorted(catalogues.FOLDER.glob(f"{catalogues.FILES}po")):
        catalogue = catalogues.read(file)
        catalogue.update(template, no_fuzzy_matching=True, keep_user_comments=True)
        write(catalogue, file, no_location=True)
        missing = sum(not catalogues.is_translated(message) for message in catalogue if message.id)
        print(f"{catalogue.locale}: {missing:,} of {len(template):,} are not translated")


if __name__ == "__main__":
    main()
