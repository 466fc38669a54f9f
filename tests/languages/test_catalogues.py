"""The catalogues hold every message that the source marks, and can be used."""

import ast
import gettext
import re
from collections import Counter
from functools import cache

import pytest
from PIL import ImageFont

from scripts import messages
from shuffleup import catalogues
from tests.support import ROOT

FOR_STAFF_TOO = ("de", "es")
LANGUAGES = (*FOR_STAFF_TOO, "fr", "it", "pt_BR", "sv")


@cache
def marked():
    return [message for message in messages.collect() if message.id]


@cache
def catalogue(language):
    return catalogues.read(catalogues.FOLDER / language / "LC_MESSAGES" / "django.po")


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def test_the_template_is_up_to_date():
    """If not, run scripts/update-translations."""

    def listed(found):
        return {(each.id, each.context, bool(each.auto_comments)) for each in found if each.id}

    assert listed(marked()) ^ listed(catalogues.read(catalogues.TEMPLATE)) == set()


def test_every_path_in_the_scope_has_a_file():
    players = messages.SCOPE["players"]
    paths = [f"templates/{page}.html" for page in players["pages"]]
    paths += [f"{module}.py" for module in players["modules"]] + messages.SCOPE["only_in_english"]
    assert [path for path in paths if not any(ROOT.glob(path))] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_message_is_missing(language):
    wanted = (each for each in marked() if each.auto_comments or language in FOR_STAFF_TOO)
    found = ((each.id, catalogue(language).get(each.id, each.context)) for each in wanted)
    assert [text for text, message in found if not catalogues.is_translated(message)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_translation_has_its_message_s_placeholders(language):
    translated = list(filter(catalogues.is_translated, list(catalogue(language))[1:]))
    assert [message.id for message in translated if catalogues.misfit(message)] == []
    for text in (text for message in translated for text in forms(message.string) if "%(" in text):
        assert text % dict.fromkeys(re.findall(r"%\((\w+)", text), 0)  # as a template will


def test_a_host_s_mistakes_are_named_and_left_out_and_a_host_can_complete_a_language(
    tmp_path, caplog
):
    swedish, german = (tmp_path / name / "LC_MESSAGES" / "django.po" for name in ("sv", "de"))
    rest = catalogues.read(catalogues.FOLDER / swedish.relative_to(tmp_path))
    for message in list(rest)[1:]:
        message.string = "" if catalogues.is_translated(message) else message.id
    rest["Level {level}"].string = "Nivå {Level}"
    for file in (swedish, german):
        file.parent.mkdir(parents=True)
    messages.write(rest, swedish)
    german.write_bytes('msgid "Menu"\nmsgstr "Menü"\n'.encode("latin-1"))
    catalogues.compile_changed(tmp_path)
    assert f"{german} could not be read" in caplog.text
    assert "placeholders differ, so this is not used: Level {level}" in caplog.text
    compiled = gettext.translation("django", tmp_path, ["sv"])
    assert compiled.gettext("Level {level}") == "Level {level}"
    assert compiled.pgettext("catalogue", "complete") == "yes"


def test_a_singular_is_not_also_a_message_of_its_own_or_of_another_plural():
    """A catalogue keeps only one of them, and the other would stay in English."""
    found = {
        each for file in messages.sources() for each in messages.marked_in(messages.source_of(file))
    }
    singulars = Counter((forms(each.id)[0], each.context) for each in found)
    assert [singular for singular, count in singulars.items() if count > 1] == []


def test_no_message_is_a_piece_of_a_sentence():
    texts = (text for message in marked() for text in forms(message.id))
    assert [text for text in texts if text != text.strip() or text[0] in ",;:"] == []


def test_no_message_is_translated_as_its_module_is_imported():
    def calls_at_import(node):
        if isinstance(node, ast.Call):
            yield getattr(node.func, "id", "")
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
                yield from calls_at_import(child)

    for file in (file for file in messages.sources() if file.suffix == ".py"):
        source = file.read_text("utf-8")
        eager = {"gettext", "ngettext", "pgettext", "phrase"}
        eager |= {"_"} if "gettext as _" in source else set()
        assert not eager.intersection(calls_at_import(ast.parse(source))), file


def test_the_fonts_have_every_letter_of_these_languages_and_their_names():
    fonts = [ImageFont.truetype(file, 30) for file in ROOT.glob("shuffleup/static/fonts/*.woff2")]
    texts = (text for name in LANGUAGES for each in catalogue(name) for text in forms(each.string))
    letters = set(filter(str.isalpha, "".join(texts))) | set(
        "ÅåÄÖöÆæØøŒœŸÿßẞÑñÇçÃãÕõÊêÌìÙùŁłŠšŽž¿¡«»„"
    )

    def has(font, letter):
        return bytes(font.getmask(letter)) != bytes(font.getmask("\U000f0000"))

    assert {letter for letter in letters if not any(has(font, letter) for font in fonts)} == set()
