"""The parts of a .tdt file that are read, under the file's own names. Money is in major units."""

from datetime import UTC, datetime, timedelta
from decimal import Decimal
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_pascal

from engine.translation import gettext as _
from spreadsheets.errors import Unreadable
from spreadsheets.rows import brief, tidy
from tdt import syntax

ZERO = Decimal(0)
LAST_MOMENT = 32 * 10**12  # in the year 2984


def _moment(milliseconds: Any) -> datetime | None:
    if not isinstance(milliseconds, Decimal) or not 0 <= milliseconds < LAST_MOMENT:
        raise ValueError
    epoch = datetime.fromtimestamp(0, UTC)
    return epoch + timedelta(milliseconds=int(milliseconds)) if milliseconds else None


Text = Annotated[str, AfterValidator(tidy)]
Title = Annotated[Text, AfterValidator(lambda text: text[:100].rstrip())]
Moment = Annotated[datetime | None, BeforeValidator(_moment)]
Amount = Annotated[Decimal, Field(ge=0, le=10**9)]
Change = Annotated[Decimal, Field(ge=-(10**5), le=10**5)]  # of points
Count = Annotated[int, Field(ge=0, le=10**12)]
# One figure for each rake. Old versions have just the one.
Rake = Annotated[
    Amount,
    BeforeValidator(
        lambda rakes: (
            sum(rakes)
            if isinstance(rakes, list) and all(isinstance(rake, Decimal) for rake in rakes)
            else rakes
        )
    ),
]


class Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_pascal, frozen=True)


class BustOut(Part):
    time: Moment
    hitmen: list[str] = Field(default=[], alias="HitmanUUID", max_length=30)


class Sale(Part):
    time: Moment = None
    amount: Amount = ZERO  # with the rake
    rake: Rake = ZERO
    personal_bounty: Amount = ZERO
    chips: Count = 0
    points: Change = ZERO
    bust_out: BustOut | None = None


class Name(Part):
    nickname: Title = ""
    firstname: Title = ""
    lastname: Title = ""


class Info(Part):
    email: Text = Field(default="", alias="Email1")
    phone: Text = Field(default="", alias="Phone1")
    member_number: Text = Field(default="", alias="OptID")
    country: Text = ""


class Player(Part):
    name: Name = Name()
    info: Info = Info()
    buyins: list[Sale] = Field(default=[], max_length=1000)  # all but the first are rebuys
    add_ons: list[Sale] = Field(default=[], max_length=1000)
    cash_adjustment: Annotated[Decimal, Field(ge=-(10**9), le=10**9)] = ZERO
    points_adjustment: Change = ZERO
    hits_adjustment: Annotated[Decimal, Field(ge=-1000, le=1000)] = ZERO


class Portion(Part):
    cash_percent: Amount = ZERO
    points_percent: Amount = ZERO
    cash_real: Amount = ZERO
    relative_rank: Count = 0


class Chop(Part):
    portions: dict[str, Portion] = {}
    cash_method: Count = 0


class Chops(Part):
    chops: list[Chop] = Field(default=[], max_length=100)


class PlayersConfig(Part):
    track_players: bool = True
    full_credit_hit: bool = False


class Players(Part):
    players: dict[str, Player] = Field(default={}, max_length=20_000)
    chops: Chops = Chops()
    config: PlayersConfig = PlayersConfig()


class Level(Part):
    kind: str = Field(default="", validation_alias=syntax.CLASS)
    minutes: Amount = ZERO
    small_blind: Count = 0
    big_blind: Count = 0
    ante: Count = 0
    game_type: Count = 2
    chip_up: bool = False


class Levels(Part):
    levels: list[Level] = Field(default=[], max_length=2000)


class Prize(Part):
    type: Count = 0  # 0 is for a place
    recipient: Count = 0
    amount_type: Count = 0  # 0 is a percentage
    amount: Amount = ZERO
    calculated_amount: Amount = ZERO
    calculated_points: Change = ZERO
    awarded_to_players: list[str] = []


class Prizes(Part):
    prizes: list[Prize] = Field(default=[], max_length=5000)
    round_to_nearest: Amount = ZERO


class Profile(Part):
    fee: Amount = ZERO  # with the rake
    rake: Rake = ZERO
    chips: Count = 0
    bounty_chip_cost: Amount = ZERO


class Offer(Part):
    allow: bool = True
    profiles: list[Profile] = []
    def_index: Count = 0
    last_round: Count = 0
    max_per_player: Count = 0


class Formula(Part):
    text: Text = ""


class FixedRake(Part):
    real: Rake = ZERO
    percent: Rake = ZERO


class Financials(Part):
    buyins: Offer = Offer()
    rebuys: Offer = Offer()
    add_ons: Offer = Offer()
    entry_fee: Amount = ZERO  # version 3.0 has these two in place of the offers
    starting_chips: Count = 0
    fixed_rake: Annotated[
        FixedRake, BeforeValidator(lambda rake: rake if isinstance(rake, dict) else {"Real": rake})
    ] = FixedRake()
    house_contribution: Amount = ZERO
    guaranteed_pot: Amount = ZERO
    use_bounties: bool = False
    points_for_playing: Annotated[
        Formula, BeforeValidator(lambda it: it if isinstance(it, dict) else {"Text": str(it)})
    ] = Formula()
    points_for_hit: Change = ZERO


class Tournament(Part):
    uuid: str = Field(default="", alias="UUID")
    title: Title = ""
    league_name: Title = ""
    season_name: Title = ""
    start_time: Moment = None
    end_time: Moment = None
    players: Players
    levels: Levels = Levels()
    prizes: Prizes = Prizes()
    financials: Financials = Financials()

    @property
    def entrants(self) -> dict[str, Player]:
        """The file lists everybody who was thought of. These bought in."""
        return {uuid: player for uuid, player in self.players.players.items() if player.buyins}


def read(data: bytes) -> Tournament:
    try:
        return Tournament.model_validate(syntax.parse(data).get("T"))
    except ValidationError as error:
        where = tidy(".".join(map(str, ("T", *error.errors()[0]["loc"]))))
        message = _(
            "The file’s “{part}” is missing, or is not as The Tournament Director writes it."
        )
        raise Unreadable(message.format(part=brief(where[-60:]))) from None
