"""The schema of a table's state, as the API and its socket send it."""

from pydantic import BaseModel, Field

from common.phrases import WithPhrases, Worded
from engine.stakes import Stakes
from tables.hand_snapshots import HandSnapshot
from tables.models import Table


class Sitting(BaseModel):
    seat: int
    entry_id: int
    name: str
    bot: bool
    stack: int | None = Field(description="Before the hand in play; null if it is not known")
    sitting_out: bool


class TableState(WithPhrases):
    slug: str
    table: int
    version: int = Field(description="The table's own")
    epoch: str
    server_time_ms: int = Field(description="When it was so, which for a delayed table is past")
    mode: Table.Mode
    delay_seconds: int
    delayed_until_ms: int | None = Field(
        default=None, description="It has taken a player from a delayed table, and waits for that"
    )
    size: int = Field(description="0 once the table has broken")
    seats: list[Sitting]
    button: int | None
    big_blind: int = Field(description="Of the hand in play, or else the next")
    stakes: Stakes | None = Field(
        default=None,
        description="The blinds, ante and betting of the hand in play. Null between hands",
    )
    hand_number: int = Field(description="Of the hand in play, or else the last one")
    action_number: int = Field(description="The number that the next action must name")
    hand: HandSnapshot | None
    turn_began_ms: int | None = Field(description="While a player is being timed")
    bank_begins_ms: int | None
    deadline_ms: int | None
    held: bool = Field(default=False, description="By the floor. Nobody can act meanwhile")
    unheard: bool = Field(default=False, description="No player can be heard, so none is timed")
    rulings: list[Worded] = Field(
        default=[], description="What the floor has done to this hand, in words"
    )
    just_ruled: bool = Field(default=False, description="Nothing has happened since the last")
    notice: Worded = Field(description="Why there is no hand")
