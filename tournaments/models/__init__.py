from tournaments.models.entries import Entry, Knockout, Stint
from tournaments.models.ledgers import Account, ChipChange, ChipRow, LedgerRow, Sale
from tournaments.models.log import Event, Touch
from tournaments.models.players import Player
from tournaments.models.tournament import Flight, SavedStructure, Tournament

__all__ = [
    "Account",
    "ChipChange",
    "ChipRow",
    "Entry",
    "Event",
    "Flight",
    "Knockout",
    "LedgerRow",
    "Player",
    "Sale",
    "SavedStructure",
    "Stint",
    "Touch",
    "Tournament",
]
