"""The bodies of the requests that pair or change a TV, or choose the network."""

from typing import Annotated

from django.utils.translation import gettext_lazy as _
from pydantic import AfterValidator, BaseModel, Field

from common.field_types import NO_EXTRA_FIELDS, NOT_BOOL, Name, ShortText
from screens.models import LOBBY, STANDINGS
from tournaments.pages import display

SHOWS = display.CHOICES | {STANDINGS: _("League standings"), LOBBY: _("Lobby display")}
MOST_TABLES = 50_000


def _can_be_shown(show: str) -> str:
    if show not in SHOWS:
        raise ValueError(_("choose one of {choices}").format(choices=", ".join(SHOWS)))
    return show


Show = Annotated[str, AfterValidator(_can_be_shown), Field(description=", ".join(SHOWS))]
TableNumber = Annotated[int, Field(ge=1, le=MOST_TABLES), NOT_BOOL]


class TvSettings(BaseModel):
    """Whatever is left out stays as it is."""

    model_config = NO_EXTRA_FIELDS

    name: ShortText = Field(default="", description="Up to 40 characters")
    tournament: Name = Field(
        default="", description="A slug, or a flight's address. The lobby display needs none"
    )
    show: Show | None = Field(
        default=None,
        description="`clock`, `seating`, `payouts`, `counts`, `slides`, `rotation`, `table`, "
        "`standings` or `lobby`",
    )
    table: TableNumber | None = Field(
        default=None,
        description="The one that `table` shows. Null for the first that is scored or dealt",
    )


class Pairing(TvSettings):
    code: ShortText


class NetworkChoice(BaseModel):
    model_config = NO_EXTRA_FIELDS

    address: ShortText | None = Field(description="One of the server's, or null for the likeliest")
