from tournaments.models.entries import Entry, Knockout, Stint
from tournaments.models.floor import Call, Penalty, Ruling
from tournaments.models.house import HouseRule
from tournaments.models.ledgers import Account, ChipChange, ChipRow, LedgerRow, Sale
from tournaments.models.log import Event, Touch
from tournaments.models.players import Player
from tournaments.models.tournament import Flight, SavedStructure, Tournament

__all__ = [
    "Account",
    "Call",
    "ChipChange",
    "ChipRow",
    "Entry",
    "Event",
    "Flight",
    "HouseRule",
    "Knockout",
    "LedgerRow",
    "Penalty",
    "Player",
    "Ruling",
    "Sale",
    "SavedStructure",
    "Stint",
    "Touch",
    "Tournament",
]
