from players.models import Alias, Bar, Player
from tournaments.models.busts import Bust
from tournaments.models.entries import Entry, Report, Stint
from tournaments.models.festivals import Festival
from tournaments.models.flights import Flight, Phase
from tournaments.models.floor import Call, Penalty, Ruling
from tournaments.models.house import HouseRule, ImportChoices
from tournaments.models.ledgers import (
    Account,
    ChipChange,
    ChipRow,
    LedgerRow,
    Method,
    Posting,
    Sale,
)
from tournaments.models.log import Event, Touch
from tournaments.models.looks import Look, Upload
from tournaments.models.mail import Letter, MailConsent
from tournaments.models.money import CloseOut, Deal, DealShare, Envelope, Receipt, Ticket
from tournaments.models.phones import Pass, Subscription
from tournaments.models.results import ResultLine, ResultSheet
from tournaments.models.rounds import RoundSeat
from tournaments.models.sign_ups import Reply, SignUp
from tournaments.models.structures import SavedStructure
from tournaments.models.tournament import Tournament
from tournaments.models.uses import Use

__all__ = [
    "Account",
    "Alias",
    "Bar",
    "Bust",
    "Call",
    "ChipChange",
    "ChipRow",
    "CloseOut",
    "Deal",
    "DealShare",
    "Entry",
    "Envelope",
    "Event",
    "Festival",
    "Flight",
    "HouseRule",
    "ImportChoices",
    "LedgerRow",
    "Letter",
    "Look",
    "MailConsent",
    "Method",
    "Pass",
    "Penalty",
    "Phase",
    "Player",
    "Posting",
    "Receipt",
    "Reply",
    "Report",
    "ResultLine",
    "ResultSheet",
    "RoundSeat",
    "Ruling",
    "Sale",
    "SavedStructure",
    "SignUp",
    "Stint",
    "Subscription",
    "Ticket",
    "Touch",
    "Tournament",
    "Upload",
    "Use",
]
