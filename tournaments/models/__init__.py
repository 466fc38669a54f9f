from players.models import Bar, Player
from tournaments.models.busts import Bust
from tournaments.models.entries import Entry, Report, Stint
from tournaments.models.flights import Flight, Phase
from tournaments.models.floor import Call, Penalty, Ruling
from tournaments.models.house import HouseRule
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
from tournaments.models.money import CloseOut, Deal, DealShare, Envelope, Receipt, Ticket
from tournaments.models.sign_ups import SignUp
from tournaments.models.tournament import SavedStructure, Tournament

__all__ = [
    "Account",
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
    "Flight",
    "HouseRule",
    "LedgerRow",
    "Look",
    "Method",
    "Penalty",
    "Phase",
    "Player",
    "Posting",
    "Receipt",
    "Report",
    "Ruling",
    "Sale",
    "SavedStructure",
    "SignUp",
    "Stint",
    "Ticket",
    "Touch",
    "Tournament",
    "Upload",
]
