"""The import screen. One form is posted to preview a file, and again to confirm it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRedirect

from accounts.actors import Actor
from accounts.callers import Caller
from common import failures
from common.revisions import revision_of
from common.uploads import file_or_text
from engine.translation import gettext as _
from players.matching import MatchChoices, Person
from spreadsheets.decoding import CODE_PAGES
from spreadsheets.grid import LETTERS, NO_ROLE, Choices, Grid, Subject
from spreadsheets.rows import HEADROOM, Row, Table, brief
from tournaments.web import import_memory

MOST_PREVIEWED = 200  # people
MOST_CELLS, MOST_ROWS = 3_000, 100  # on a page of the grid


class ShownColumn(NamedTuple):
    letter: str
    role: str
    is_chosen: bool


class ShownRow(NamedTuple):
    number: int
    stamp: str
    cells: list[tuple[str, bool]]  # each with whether its column is read
    is_heading: bool
    is_doubted: bool  # the reader would leave it out
    is_ticked: bool


@dataclass
class Importing:
    """One post of an import's form. Its template draws the grid, even if the file is refused."""

    request: HttpRequest
    subject: Subject
    scope: str = ""  # choices are remembered apart for each
    grid: Grid | None = None
    is_recalled: bool = False

    @cached_property
    def data(self) -> bytes:
        return file_or_text(self.request, _("Paste some text or choose a file."))

    @property
    def is_confirmed(self) -> bool:
        return "confirm" in self.request.POST

    @property
    def matches(self) -> dict[str, int]:
        return chosen_players(self.request)

    def open(self) -> Grid:
        """Posted choices follow their rows and headings. A new file gets any remembered ones."""
        form = self.request.POST
        tables = self.subject.tables_in(self.data, form.get("encoding", ""))
        offered = [table for table in tables if table.title == form.get("sheet")] or tables
        tops = {revision_of(row.cells) for row in offered[0].rows[:HEADROOM]}
        if len(offered) == 1 and form.get("headings") in tops:
            choices = self._posted_choices(offered[0])
        else:
            recalled = import_memory.recall(self._kind, offered)
            self.is_recalled, choices = recalled is not None, recalled or Choices()
        choices.sheet = offered[0].title if len(offered) < len(tables) else choices.sheet
        self.grid = grid = self.subject.grid_of(tables, choices)
        letters = {LETTERS[column] for column in grid.columns}
        choices.column = [choice for choice in choices.column if choice.split(":")[0] in letters]
        if self.is_recalled and choices.skip:
            message = _("These rows were left out, as they were last time: {rows}.")
            grid.warnings.add(message, rows=brief(", ".join(map(str, choices.skip))))
        if self.is_recalled and len(offered) > 1:
            grid.warnings.add(_("Only the sheet “{sheet}” was read."), sheet=brief(choices.sheet))
        return grid

    @property
    def _kind(self) -> str:
        return f"{self.subject.name} {self.scope}".strip()

    def _posted_choices(self, table: Table) -> Choices:
        form, stamps = self.request.POST, _stamps_of(table).items()
        unticked = {*form.getlist("tickable")} - {*form.getlist("ticked")}
        kept = {*form.getlist("keep")}
        return Choices(
            column=list(filter(None, form.getlist("column"))),
            skip=[number for number, stamp in stamps if stamp in unticked],
            keep=[number for number, stamp in stamps if stamp in kept],
        )

    def caller(self, actor: Actor) -> Caller:
        form = self.request.POST.copy()
        form.pop("expected_minor", None)
        return Caller.of(self.request, actor, self.data + form.urlencode().encode())

    def done(self, redirect: HttpResponse) -> HttpResponse:
        """Remember the choices, and have the browser follow a redirect."""
        assert self.grid
        import_memory.remember(self._kind, self.grid)
        return HttpResponseClientRedirect(redirect["Location"])

    def refusal(self, failure: Exception) -> HttpResponse:
        context = {"message": failures.sentence_for(failure), "importing": self}
        template = "tournaments/web/import_refusal.html"
        return render(self.request, template, context, status=failures.status_of(failure))

    # For import_grid.html

    code_pages = CODE_PAGES

    @property
    def headings(self) -> str:
        assert self.grid
        return revision_of((import_memory.heading_row(self.grid) or self.grid.table.rows[0]).cells)

    @cached_property
    def _stamps(self) -> dict[int, str]:
        return _stamps_of(self.grid.table) if self.grid else {}

    @property
    def roles(self) -> dict[str, str]:
        return {NO_ROLE: _("Leave out"), **self.subject.roles}

    @property
    def columns(self) -> list[ShownColumn]:
        assert self.grid
        roles = self.grid.roles or {}
        chosen = dict(choice.split(":") for choice in self.grid.choices.column)
        return [
            ShownColumn(letter, chosen.get(letter) or roles.get(n, NO_ROLE), letter in chosen)
            for n in self.grid.columns
            for letter in [LETTERS[n]]
        ]

    @cached_property
    def page(self) -> Page[Any]:
        assert self.grid
        size = max(5, min(MOST_ROWS, MOST_CELLS // len(self.grid.columns)))
        return Paginator(self.grid.table.rows, size).get_page(self.request.POST.get("page"))

    @property
    def rows(self) -> list[ShownRow]:
        read = [column.role != NO_ROLE for column in self.columns]
        return [self._shown(row, read) for row in self.page]

    @property
    def other_pages(self) -> list[tuple[str, str]]:
        """Hidden inputs for the rows that were ticked or unticked on other pages."""
        assert self.grid
        shown, choices = {row.number for row in self.page}, self.grid.choices
        inputs = [*(("tickable", n) for n in choices.skip), *(("keep", n) for n in choices.keep)]
        return [(name, self._stamps[number]) for name, number in inputs if number not in shown]

    def _shown(self, row: Row, read: list[bool]) -> ShownRow:
        assert self.grid
        grid, number = self.grid, row.number
        cells = [brief(row.cells.get(column, "")) for column in grid.columns]
        is_doubted = number in grid.left_out or number in grid.choices.keep
        is_ticked = number in grid.choices.keep if is_doubted else number not in grid.choices.skip
        is_heading = number in grid.heading_rows
        return ShownRow(
            number,
            self._stamps[number],
            list(zip(cells, read, strict=True)),
            is_heading,
            is_doubted,
            is_ticked,
        )


def people_to_show(people: Sequence[Person]) -> dict[str, Any]:
    """For import_people.html. Near matches are slow to find, so only so many are looked for."""
    ordered = sorted(people, key=lambda person: (bool(person.player), not person.is_chosen))
    looked_at = ordered[: 5 * MOST_PREVIEWED]
    shown = sorted(looked_at, key=lambda person: (bool(person.player), not person.maybe))
    shown = sorted(shown[:MOST_PREVIEWED], key=lambda person: (not person.maybe, person.line.row))
    return {"shown": shown, "count": len(people), "more": len(people) - len(shown)}


def chosen_players(request: HttpRequest) -> dict[str, int]:
    """The answers in the preview's “Who is this?” boxes."""
    return MatchChoices(match=list(filter(None, request.POST.getlist("match")))).chosen


def _stamps_of(table: Table) -> dict[int, str]:
    """By row number, what tells a row when the text around it has been edited."""
    seen, stamps = Counter[str](), {}
    for row in table.rows:
        seen[digest := revision_of(row.cells)] += 1
        stamps[row.number] = f"{digest}-{seen[digest]}"
    return stamps
