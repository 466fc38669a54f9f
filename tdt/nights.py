"""A night's results, from its file. No place is stored there, so places follow from bust times."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import UTC, datetime
from decimal import Decimal

from pydantic import BaseModel

from engine.translation import gettext as _
from leagues.rules import formula, tournament_director
from leagues.rules.arithmetic import hundredths
from players.files.names import LONGEST, RosterLine
from tdt.contents import ZERO, Player, Sale, Tournament

_LONG_AGO, _STILL_IN = (moment.replace(tzinfo=UTC) for moment in (datetime.min, datetime.max))  # noqa: DTZ901


class Finish(BaseModel):
    person: RosterLine
    place: int | None  # None while several are still in
    won: Decimal
    paid: Decimal
    knockouts: Decimal  # as Shuffle Up counts them
    hits: Decimal  # as the file's own formula counts them
    rebuys: int
    add_ons: int
    adjustment: Decimal


class Night(BaseModel):
    """All that an import needs of one file. Money is in major units."""

    file: str
    identity: str = ""  # a club may save many nights under one id, so the start is part of it
    unreadable: str = ""  # why, in which case the rest is empty
    name: str = ""
    league: str = ""
    season: str = ""
    starts_at: datetime | None = None
    ends_at: datetime | None = None
    finished: bool = False
    formula: str = ""  # translated, as far as that was possible
    buy_in: Decimal = ZERO
    takings: dict[str, Decimal] = {}
    finishes: list[Finish] = []
    warnings: list[str] = []

    @property
    def formula_fault(self) -> str:
        try:
            formula.read(self.formula or "0")
        except formula.BadFormula as fault:
            return str(fault)
        return ""


def night_of(tournament: Tournament, file: str = "") -> Night:
    entrants = tournament.entrants
    places, won = _places(tournament), _shared(tournament, "calculated_amount")
    knockouts, hits = _knockouts(tournament)
    points_won = _shared(tournament, "calculated_points")
    finishes = [
        Finish(
            person=_person(uuid, player),
            place=places[uuid],
            won=max(ZERO, won[uuid] + player.cash_adjustment),
            paid=_total(player.buyins + player.add_ons)
            - min(ZERO, won[uuid] + player.cash_adjustment),
            knockouts=hundredths(max(ZERO, knockouts[uuid] + player.hits_adjustment)),
            hits=hundredths(max(ZERO, hits[uuid] + player.hits_adjustment)),
            rebuys=len(player.buyins) - 1,
            add_ons=len(player.add_ons),
            adjustment=hundredths(
                player.points_adjustment
                + points_won[uuid]
                + sum(sale.points for sale in player.buyins + player.add_ons)
            ),
        )
        for uuid, player in entrants.items()
    ]
    firsts = [player.buyins[0] for player in entrants.values()]
    starts_at = tournament.start_time or min(filter(None, (s.time for s in firsts)), default=None)
    usual = Counter(sale.amount - sale.rake for sale in firsts).most_common(1)
    return Night(
        file=file,
        identity=hashlib.sha256(repr((tournament.uuid, starts_at)).encode()).hexdigest(),
        name=tournament.title,
        league=tournament.league_name,
        season=tournament.season_name,
        starts_at=starts_at,
        ends_at=tournament.end_time,
        finished=len(finishes) > 1 and None not in places.values(),
        formula=_formula(tournament),
        buy_in=max(ZERO, usual[0][0]) if usual else ZERO,
        takings=_takings(tournament),
        finishes=sorted(finishes, key=lambda finish: finish.place or 0),
        warnings=_warnings(tournament),
    )


def _person(uuid: str, player: Player) -> RosterLine:
    names, info = player.name, player.info
    full = f"{names.firstname} {names.lastname}"[: LONGEST["name"]].strip()
    name = full if names.lastname and names.firstname else names.nickname or full
    is_own_word = names.nickname.casefold() not in (*name.casefold().split(), name.casefold())
    details = {field: value[: LONGEST[field]] for field, value in info}
    return RosterLine(
        0,
        name
        or _("Unnamed {code}").format(code=hashlib.sha256(repr(uuid).encode()).hexdigest()[:4]),
        nickname=names.nickname if is_own_word else "",
        source_id=uuid.encode("ascii", "replace").decode()[:100],
        **details,
    )


def _total(sales: list[Sale]) -> Decimal:
    return sum((sale.amount for sale in sales), ZERO)


def _places(tournament: Tournament) -> dict[str, int | None]:
    """Later busts finish higher. Equal times tie, unless their chop ranks them."""
    ranks = {
        uuid: portion.relative_rank
        for chop in tournament.players.chops.chops
        for uuid, portion in chop.portions.items()
    }
    order = {
        uuid: (bust.time or _LONG_AGO, -ranks.get(uuid, 0)) if bust else (_STILL_IN, 0)
        for uuid, player in tournament.entrants.items()
        for bust in [player.buyins[-1].bust_out]
    }
    best_place: dict[tuple[datetime, int], int | None] = {}
    for place, key in enumerate(sorted(order.values(), reverse=True), 1):
        best_place.setdefault(key, place)
    if list(order.values()).count((_STILL_IN, 0)) > 1:
        best_place[_STILL_IN, 0] = None
    return {uuid: best_place[key] for uuid, key in order.items()}


def _knockouts(tournament: Tournament) -> tuple[Mapping[str, Decimal], Mapping[str, Decimal]]:
    knockouts, hits = defaultdict[str, Decimal](Decimal), defaultdict[str, Decimal](Decimal)
    for player in tournament.entrants.values():
        for sale in player.buyins:
            hitmen = set(sale.bust_out.hitmen if sale.bust_out else ())
            for hitman in hitmen:
                share = Decimal(1) / len(hitmen)
                hits[hitman] += 1 if tournament.players.config.full_credit_hit else share
                knockouts[hitman] += share if sale is player.buyins[-1] else 0
    return knockouts, hits


def _shared(tournament: Tournament, figure: str) -> Mapping[str, Decimal]:
    """In a chop each prize names every member, so it is counted once and split by the portions."""
    by_winners: dict[tuple[str, ...], Decimal] = defaultdict(Decimal)
    for prize in tournament.prizes.prizes:
        by_winners[tuple(sorted(set(prize.awarded_to_players)))] += getattr(prize, figure)
    portions = {
        tuple(sorted(chop.portions)): {
            uuid: part.cash_real if chop.cash_method == 1 else part.cash_percent
            for uuid, part in chop.portions.items()
        }
        for chop in tournament.players.chops.chops
    }
    won: dict[str, Decimal] = defaultdict(Decimal)
    for winners, left in by_winners.items():
        weights = portions.get(winners, {})
        weights = weights if any(weights.values()) else dict.fromkeys(winners, Decimal(1))
        weight_left = sum(weights.values(), ZERO)
        for uuid, weight in weights.items():
            share = hundredths(left * weight / weight_left) if weight else ZERO
            won[uuid], left, weight_left = won[uuid] + share, left - share, weight_left - weight
    return won


def _takings(tournament: Tournament) -> dict[str, Decimal]:
    players, house = tournament.entrants.values(), tournament.financials
    rake = sum(sale.rake for player in players for sale in player.buyins + player.add_ons)
    sold = {
        "buy_ins": _total([player.buyins[0] for player in players]),
        "rebuys": _total([sale for player in players for sale in player.buyins[1:]]),
        "add_ons": _total([sale for player in players for sale in player.add_ons]),
    }
    pool = sum(sold.values(), ZERO) - rake - house.fixed_rake.real + house.house_contribution
    return sold | {"pool": max(pool, house.guaranteed_pot)}


def _formula(tournament: Tournament) -> str:
    house = tournament.financials
    *steps, points = tournament_director.translate(house.points_for_playing.text).split("\n")
    if house.points_for_hit:
        points = f"({points or 0}) + {house.points_for_hit:f} * hits"
    return "\n".join([*steps, points])


def _warnings(tournament: Tournament) -> list[str]:
    players = tournament.entrants.values()
    cases = {
        _("It counts players without naming them, so it has no results."): (
            not tournament.players.config.track_players
        ),
        _("Its bounties are in neither the winnings nor the costs."): (
            tournament.financials.use_bounties
        ),
        _("A chop shared its points unequally. Here tied players share theirs equally."): any(
            max(shares) - min(shares) > 1
            for chop in tournament.players.chops.chops
            if (shares := [portion.points_percent for portion in chop.portions.values()])
        ),
        _("Its cash adjustments were added to the winnings."): (
            any(player.cash_adjustment for player in players)
        ),
    }
    return [warning for warning, applies in cases.items() if applies]
