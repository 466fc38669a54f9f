"""A made-up language with longer words, which shows up unmarked text and tight layouts.

It takes the place of Dutch, since dates need a real locale. Its vowels are accented, and it is
about a third longer than English.
"""

import re

from babel import Locale
from babel.messages import pofile
from babel.messages.catalog import Catalog

from shuffleup import catalogues
from tests.support import NAMES

TAG = "nl"
_TYPED = "Director house director Dealer Secret note too Early Wren Tarn Yves Quill"
_OTHER = "Shuffle http poker Another matter geleden seconden seconde minuut minuten een Nee"
_DUTCH = Locale(TAG)
_FROM_BABEL = [
    *(name for width in _DUTCH.months["format"].values() for name in width.values()),
    *(name for width in _DUTCH.days["format"].values() for name in width.values()),
    *_DUTCH.currencies.values(),
]
# Names, what the card room's staff typed, and what Babel or Django says in real Dutch.
NOT_MESSAGES = set(re.findall(r"\w+", " ".join([*NAMES, *_FROM_BABEL, _TYPED, _OTHER])))
_KEPT = re.compile(r"(\{[^{}]*\}|%\(\w+\)[sd]|<[^>]*>|&\w+;)")
_ACCENTS = str.maketrans("aeiouyAEIOUY", "áéíóúýÁÉÍÓÚÝ")


def _longer(word):
    return word[0].translate(_ACCENTS) + "é" * max(1, len(word[0]) // 4)


def translated(text):
    parts = _KEPT.split(text)
    parts[::2] = (re.sub("[A-Za-z]+", _longer, part) for part in parts[::2])
    return "".join(parts)


def install(data_folder):
    catalogue = Catalog(locale=TAG, fuzzy=False)
    for message in list(catalogues.read(catalogues.TEMPLATE))[1:]:
        text = (
            tuple(map(translated, message.id)) if message.pluralizable else translated(message.id)
        )
        catalogue.add(message.id, text, context=message.context)
    (folder := data_folder / "locale" / TAG / "LC_MESSAGES").mkdir(parents=True)
    with (folder / "django.po").open("wb") as stream:
        pofile.write_po(stream, catalogue)
