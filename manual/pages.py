"""Reading the manual's Markdown into pages and sections, once for each process."""

import posixpath
import re
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from pathlib import Path

from django.conf import settings
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

CONTENTS = "README"
# A line under a heading that names the screens whose Help leads there, by their URLs' names.
SCREENS = re.compile(r"<!-- screens: ([^>]*?) -->")

_markdown = MarkdownIt("commonmark", {"html": False}).enable("table")


@dataclass
class Section:
    page: "Page"
    heading: str
    anchor: str
    text: str = ""
    screens: list[str] = field(default_factory=list)

    @property
    def address(self) -> str:
        return self.page.address + (f"#{self.anchor}" if self is not self.page.sections[0] else "")


@dataclass
class Page:
    name: str  # its path under docs/, without .md
    html: SafeString = field(default_factory=SafeString, repr=False)
    sections: list[Section] = field(default_factory=list, repr=False)

    @property
    def title(self) -> str:
        return self.sections[0].heading

    @property
    def address(self) -> str:
        return address_of(self.name)


def folder() -> Path:
    """Inside the package in a wheel, and beside it in a checkout."""
    package = Path(settings.PACKAGE)
    return package / "docs" if (package / "docs").is_dir() else package.parent / "docs"


def address_of(name: str) -> str:
    return reverse("help") if name == CONTENTS else reverse("help-page", args=[name])


@cache
def all_pages() -> dict[str, Page]:
    pages = {}
    for path in sorted(folder().rglob("*.md")):
        name = path.relative_to(folder()).with_suffix("").as_posix()
        pages[name] = _read(name, path.read_text(encoding="utf-8"))
    return pages


def all_sections() -> list[Section]:
    return [section for page in all_pages().values() for section in page.sections]


def as_html(markdown: str) -> SafeString:
    """For text that links to the manual as a page at the top of docs/ would."""
    return _read(CONTENTS, f"#\n\n{markdown}", keep_title=False).html


def _read(name: str, markdown: str, keep_title: bool = True) -> Page:
    page, tokens = Page(name), _markdown.parse(markdown)
    for opening, token in pairwise(tokens):
        if opening.type == "heading_open":
            heading = _plain_text(token)
            anchor = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")  # as GitHub's
            opening.attrSet("id", anchor)
            page.sections.append(Section(page, heading, anchor))
        elif claim := SCREENS.fullmatch(token.content):
            page.sections[-1].screens += claim[1].split()
            token.children = []
        elif token.type in ("inline", "fence"):
            page.sections[-1].text += f" {_plain_text(token)}"
        for child in token.children or ():
            _point_at_our_pages(name, child)
    shown = tokens if keep_title else tokens[3:]
    html = _markdown.renderer.render(shown, _markdown.options, {})
    # A wide table or line of code scrolls by itself, and a keyboard must be able to reach it.
    html = html.replace("<table>", '<div class="wide-table" tabindex="0"><table>')
    html = html.replace("</table>", "</table></div>").replace("<pre>", '<pre tabindex="0">')
    page.html = mark_safe(html.replace("<p></p>\n", ""))
    return page


def _plain_text(token: Token) -> str:
    if token.children is None:
        return token.content
    return "".join(" " if child.type == "softbreak" else child.content for child in token.children)


def _point_at_our_pages(name: str, token: Token) -> None:
    """Turn a link between files into an address here. One that leaves docs/ becomes plain text."""
    attribute = {"link_open": "href", "image": "src"}.get(token.type)
    path, mark, anchor = str(token.attrGet(attribute) if attribute else "").partition("#")
    if not attribute or not path or "://" in path:
        return
    target = posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
    if target.startswith(".."):
        del token.attrs[attribute]
    else:
        token.attrSet(attribute, address_of(target.removesuffix(".md")) + mark + anchor)
