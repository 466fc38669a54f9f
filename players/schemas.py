"""What the API takes and says about the people in a file."""

from typing import Literal, Self

from pydantic import BaseModel, Field

from players.matching import MatchChoices, Person
from spreadsheets.grid import Choices


class ImportOptions(MatchChoices, Choices):
    """The query of a route that imports people."""


class Candidate(BaseModel):
    id: int
    label: str


class PersonOut(BaseModel):
    key: str = Field(description="For `match`")
    row: int
    name: str
    verdict: Literal["known", "new", "ambiguous"]
    player_id: int | None
    maybe: list[Candidate]

    @classmethod
    def of(cls, person: Person) -> Self:
        return cls(
            key=person.key,
            row=person.line.row,
            name=person.line.name,
            verdict=person.verdict,
            player_id=person.player.pk if person.player else None,
            maybe=[Candidate(id=player.pk, label=player.label) for player in person.maybe],
        )
