"""The roles of a roster's columns, from their headings."""

import re
from collections.abc import Sequence

from engine.translation import gettext_lazy as _
from players.files.names import EMAIL
from spreadsheets.grid import Roles
from spreadsheets.rows import HEADROOM, Row, words_of
from spreadsheets.sections import Headings, mostly

ROLES = {
    "name": _("Name"),
    "first_name": _("First name"),
    "middle_name": _("Middle name"),
    "last_name": _("Last name"),
    "nickname": _("Nickname"),
    "email": _("Email"),
    "phone": _("Phone"),
    "member_number": _("Member number"),
    "country": _("Country"),
    "notes": _("Notes"),
}
NAMING = frozenset({"name", "first_name", "last_name", "nickname"})

# Written without spaces or accents. English, German, French, Spanish, Portuguese, Italian, Dutch
# and a little Swedish, Polish and Russian.
_WORDS_FOR_PLAYER = """player players entrant entrants participant participants attendee attendees
    member members guest guests customer displayname spieler teilnehmer joueur joueurs jugador
    jugadores jogador giocatore speler deelnemer spelare gracz игрок"""
_WHO = _WORDS_FOR_PLAYER.split()
_VOCABULARY = {
    "name": """name names fullname realname lastfirst firstlast firstandlastname namesurname
        vollstandigername nom nomcomplet nomprenom nomdujoueur nombre nombrecompleto
        nombreyapellidos nome nomecompleto nomeecognome naam namn navn имя фио""",
    "first_name": """first firstname firstnames fname given givenname forename vorname prenom
        primeironome voornaam fornamn imie""",
    "middle_name": "middle middlename tussenvoegsel",
    "last_name": """last lastname lname surname family familyname secondname nachname familienname
        nomdefamille apellido apellidos sobrenome cognome achternaam efternamn nazwisko фамилия""",
    "nickname": """nickname nick alias handle screenname username knownas aka spitzname surnom
        pseudo apodo apelido soprannome bijnaam smeknamn ник""",
    "email": """email emails emailaddress emailaddr emailid mail mailaddress emailadresse courriel
        adresseemail adressemail correo correoelectronico emailadres epost почта""",
    "phone": """phone phonenumber phoneno telephone telephonenumber tel mobile mobilenumber
        mobilephone cell cellphone contactnumber whatsapp telefon telefonnummer handy portable
        telefono movil celular telefone cellulare telefoon телефон""",
    "member_number": """membernumber memberno membernr membership membershipnumber membershipno
        membershipid id playernumber playerno card cardnumber cardno loyaltynumber mitgliedsnummer
        mitgliedsnr numerodemembre numerodesocio numerotessera lidnummer""",
    "country": "country nationality nation land pays pais paese kraj страна",
    "notes": "notes note notesforstaff comments comment remarks notizen bemerkung notas",
}
_HEADINGS = {word: role for role, words in _VOCABULARY.items() for word in words.split()}
_HEADINGS |= dict.fromkeys(_WHO, "name")


def key_of(heading: str) -> str:
    """The heading as a vocabulary has it, without any aside in brackets."""
    text = heading if len(heading) <= 60 else ""
    return "".join(words_of(re.sub(r"\([^()]*\)", "", text)) or words_of(text))


def role_of(heading: str) -> str | None:
    key = key_of(heading)
    without_whose = (key.removeprefix(who) for who in (*_WHO, "your", "contact"))
    keys = (f"{key}number" if "#" in heading else key, key, *without_whose)
    return next((_HEADINGS[key] for key in keys if key in _HEADINGS), None)


def find_headings(rows: Sequence[Row]) -> int | None:
    """The position of the row that heads two or more columns, one of them for names."""
    best, most, widest = None, 0, 0
    for position, row in enumerate(rows[:HEADROOM]):
        known = set(map(role_of, row.cells.values())) - {None}
        is_named = known & NAMING and known != {"nickname"}
        # A lone match below a row just as wide is somebody's surname or role, as in “Gary, Player”.
        believable = len(known) > 1 or len(row.cells) > max(widest, 1)
        if is_named and believable and len(known) > most and not EMAIL.search(row.text):
            best, most = position, len(known)
        widest = max(widest, len(row.cells))
    return best


def guess_roles(headings: Headings, rows: Sequence[Row]) -> Roles:
    roles = {column: role for column, text in headings.items() if (role := role_of(text))}
    named = {
        n: role for n, role in roles.items() if role != "name" or key_of(headings[n]) not in _WHO
    }
    parts = {role: n for n, role in roles.items() if role in ("first_name", "last_name")}
    if "name" in named.values() or len(parts) == 2:
        roles = named  # “Player” is then a number or a screen name
    whole = next((column for column, role in roles.items() if role == "name"), None)
    if whole is not None and len(parts) == 1:
        # Beside “Vorname”, “Name” is the surname; beside “Surname”, it is the first name.
        [(part, column)] = parts.items()
        pairs = [(row.cells.get(whole, ""), row.cells.get(column, "")) for row in rows[:HEADROOM]]
        if 2 * sum({*words_of(some)} < {*words_of(full)} for full, some in pairs) < len(pairs):
            roles[whole] = "last_name" if part == "first_name" else "first_name"
    if "email" not in roles.values():
        others = {column for row in rows[:HEADROOM] for column in row.cells} - roles.keys()
        roles |= {column: "email" for column in others if mostly(EMAIL.fullmatch, rows, column)}
    return roles
