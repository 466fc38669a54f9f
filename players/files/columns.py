"""A roster whose columns have headings."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto

from engine.translation import gettext as _
from players.files.names import (
    EMAIL,
    RosterLine,
    first_name_first,
    is_footer,
    is_name_part,
    missing_name,
    roster_line,
)
from spreadsheets.errors import Unreadable
from spreadsheets.rows import HEADROOM, Row, Table, brief, is_blank, tidy, words_of


class Column(Enum):
    NAME = auto()
    PLAYER = auto()  # the name, unless another column has it
    FIRST = auto()
    MIDDLE = auto()
    LAST = auto()
    NICKNAME = auto()
    EMAIL = auto()
    PHONE = auto()
    MEMBER_NUMBER = auto()


# Written without spaces or accents. English, German, French, Spanish, Portuguese, Italian, Dutch
# and a little Swedish, Polish and Russian.
_VOCABULARY = {
    Column.NAME: """name names fullname playername playersname playernames playerfullname realname
        yourname yourfullname membername participantname attendeename entrantname customername
        lastfirst firstlast firstandlastname namesurname spielername vollstandigername nom
        nomcomplet nomprenom nomdujoueur nombre nombrecompleto nombreyapellidos nome nomecompleto
        nomeecognome naam namn navn имя фио""",
    Column.PLAYER: """player players entrant entrants participant participants attendee attendees
        member members guest guests displayname spieler teilnehmer joueur joueurs jugador
        jugadores jogador giocatore speler deelnemer spelare gracz игрок""",
    Column.FIRST: """first firstname firstnames fname given givenname forename playerfirstname
        vorname prenom primeironome voornaam fornamn imie""",
    Column.MIDDLE: "middle middlename tussenvoegsel",
    Column.LAST: """last lastname lname surname family familyname secondname playerlastname nachname
        familienname nomdefamille apellido apellidos sobrenome cognome achternaam efternamn
        nazwisko фамилия""",
    Column.NICKNAME: """nickname nick alias handle screenname username knownas aka spitzname surnom
        pseudo apodo apelido soprannome bijnaam smeknamn ник""",
    Column.EMAIL: """email emails emailaddress emailaddr emailid mail mailaddress playeremail
        contactemail youremail emailadresse courriel adresseemail adressemail correo
        correoelectronico emailadres epost почта""",
    Column.PHONE: """phone phonenumber phoneno telephone telephonenumber tel mobile mobilenumber
        mobilephone cell cellphone contactnumber whatsapp telefon telefonnummer handy portable
        telefono movil celular telefone cellulare telefoon телефон""",
    Column.MEMBER_NUMBER: """membernumber memberno membernr memberid membership membershipnumber
        membershipno membershipid id playerid playernumber playerno card cardnumber cardno
        playerscard loyaltynumber mitgliedsnummer mitgliedsnr numerodemembre numerodesocio
        numerotessera lidnummer""",
}
_HEADINGS = {word: column for column, words in _VOCABULARY.items() for word in words.split()}
_NAMING = frozenset({Column.NAME, Column.PLAYER, Column.FIRST, Column.LAST})
_ASIDE = re.compile(r"\([^()]*\)")


def column_for(cell: str) -> Column | None:
    if len(cell) > 60:
        return None
    key = "".join(words_of(_ASIDE.sub("", cell)))
    return ("#" in cell and _HEADINGS.get(f"{key}number")) or _HEADINGS.get(key)


def is_heading(cell: str) -> bool:
    return column_for(cell) is not None


def find_headings(rows: Sequence[Row]) -> int | None:
    """The position of the row that heads two or more columns, one of them for names."""
    best, most, widest = None, 0, 0
    for position, row in enumerate(rows[:HEADROOM]):
        known = {column_for(cell) for cell in row.cells.values()} - {None}
        named = known & _NAMING or (Column.NICKNAME in known and len(known) > 1)
        # A lone match below a row just as wide is somebody's surname or role, as in “Gary, Player”.
        believable = len(known) > 1 or len(row.cells) > max(widest, 1)
        if named and believable and len(known) > most and not EMAIL.search(row.text):
            best, most = position, len(known)
        widest = max(widest, len(row.cells))
    return best


def read_columns(table: Table, position: int) -> Iterator[RosterLine]:
    headings = table.rows[position]
    rows = table.rows[position + 1 :]
    columns = _columns_of(headings)
    if Column.EMAIL not in columns:
        columns |= _unheaded_emails(rows, columns, table)
    if columns.keys() & _NAMING == {Column.LAST}:
        table.warnings.add(_("Row {row} has no heading for first names."), row=headings.number)
    for row in rows:
        if _is_headings(row, columns):
            headings, columns = row, _columns_of(row)
        elif line := _read_row(row, headings, columns, table):
            yield line


def _unheaded_emails(
    rows: Sequence[Row], columns: dict[Column, int], table: Table
) -> dict[Column, int]:
    """The one column of addresses under a heading like “Contact”, if there is just one."""
    found = {
        index: cell
        for row in rows[:HEADROOM]
        for index, cell in row.cells.items()
        if index not in columns.values() and EMAIL.fullmatch(cell)
    }
    if len(found) != 1:
        return {}
    index, example = found.popitem()
    table.warnings.add(
        _("The column with “{text}” was read as the players’ emails."), text=brief(example)
    )
    return {Column.EMAIL: index}


def _is_headings(row: Row, columns: dict[Column, int]) -> bool:
    """Headings come again on each printed page, or where two lists were joined."""
    if "@" in row.text:
        return False
    known = {column for cell in row.cells.values() if (column := column_for(cell))}
    # “Nick” and “Player” are both headings, but could be a name, so more evidence is needed.
    sure = known == columns.keys() or known & {Column.EMAIL, Column.PHONE, Column.FIRST}
    return bool(len(known) > 1 and known & _NAMING and sure)


def _columns_of(headings: Row) -> dict[Column, int]:
    columns: dict[Column, int] = {}
    for index, cell in headings.cells.items():
        column = column_for(cell)
        if column in _NAMING and column in columns:
            raise Unreadable(
                _(
                    "Row {row}: the columns “{one}” and “{other}” could both hold the names. "
                    "Put all the names in one column, and rename or remove the other."
                ).format(row=headings.number, one=headings.cells[columns[column]], other=cell)
            )
        if column:
            columns.setdefault(column, index)
    return columns


def _read_row(
    row: Row, headings: Row, columns: dict[Column, int], table: Table
) -> RosterLine | None:
    if row.cells == headings.cells:
        return None
    values = {column: row.cells[index] for column, index in columns.items() if index in row.cells}
    name = _name_in(values, row, table)
    if "@" not in row.text and any(map(is_footer, (name, next(iter(row.cells.values()))))):
        table.warnings.left_out(row)
        return None
    if not name:
        if contact := EMAIL.search(row.text):
            raise missing_name(row.number, contact[0])
        if not is_blank(phone := values.get(Column.PHONE, "")):
            raise missing_name(row.number, phone)
        table.warnings.left_out(row)
        return None
    _check_fit(row, headings, columns, table)
    email = _email_in(values.get(Column.EMAIL, ""), row, table)
    if inline := EMAIL.search(name):
        name = tidy(name.replace(inline[0], "")).strip(' <>(),;"')
        name, email = first_name_first(row.number, name, table.warnings), email or inline[0]
        if not name:
            raise missing_name(row.number, inline[0])
    return roster_line(
        row.number,
        name,
        email,
        values.get(Column.NICKNAME, ""),
        values.get(Column.PHONE, ""),
        values.get(Column.MEMBER_NUMBER, ""),
    )


def _name_in(values: dict[Column, str], row: Row, table: Table) -> str:
    whole = values.get(Column.NAME, "")
    first, last = values.get(Column.FIRST, ""), values.get(Column.LAST, "")
    # Beside “Vorname”, “Name” is the surname; beside “Surname”, it is the first name.
    if whole and first and not last and not _adds_to(whole, first):
        whole, last = "", whole
    elif whole and last and not first and not _adds_to(whole, last):
        whole, first = "", whole
    if not whole and not (first and last):
        player = values.get(Column.PLAYER, "")
        whole = player if _adds_to(player, first or last) else ""
    if whole:
        return first_name_first(row.number, whole, table.warnings)
    parts = (first, values.get(Column.MIDDLE, ""), last)
    return " ".join(part for part in parts if part.strip("-–—")) or values.get(Column.NICKNAME, "")


def _adds_to(whole: str, part: str) -> bool:
    """Whether `whole` has every word of `part`, and more."""
    return set(part.casefold().split()) < set(whole.casefold().replace(",", " ").split())


def _check_fit(row: Row, headings: Row, columns: dict[Column, int], table: Table) -> None:
    """An unquoted comma in a name pushes the rest of its row one column along."""
    last = max(row.cells)
    if last <= max(headings.cells):
        return
    after_name = max((index for column, index in columns.items() if column in _NAMING), default=0)
    if table.separator == "," and is_name_part(row.cells.get(after_name + 1, "")):
        raise Unreadable(
            _(
                "Row {row} has more values than there are headings: “{text}”. "
                "Put quotes around a name with a comma in it, or add the missing heading."
            ).format(row=row.number, text=brief(",".join(row.cells.values())))
        )
    table.warnings.add(
        _("Row {row}: “{text}” has no heading and was not read."),
        row=row.number,
        text=brief(row.cells[last]),
    )


def _email_in(cell: str, row: Row, table: Table) -> str:
    found = EMAIL.findall(cell)
    if len(found) > 1 or not (found or is_blank(cell)):
        table.warnings.add(
            _("Row {row}: “{text}” is not one email address, so the player has none."),
            row=row.number,
            text=brief(cell),
        )
    return found[0] if len(found) == 1 else ""
