"""Translation for code that imports no Django."""

from gettext import translation

# Looked up once: `gettext.gettext` searches the disk for a catalogue at every call.
gettext = translation("shuffleup", fallback=True).gettext
