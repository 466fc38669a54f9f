"""Starting a new tournament from a file: its levels, prices and prizes, and none of its players."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any

from accounts.callers import Caller
from accounts.models import Role
from common import money, transactions
from engine.refusal import Invalid
from engine.stakes import Betting
from engine.translation import gettext as _
from tdt.contents import ZERO, Offer, Profile, Sale, Tournament
from tournaments.log.runner import Answer
from tournaments.prizes.commands.payouts import Payouts, set_payouts
from tournaments.rules import payouts, structure
from tournaments.rules.structure import Level
from tournaments.rules.terms import Terms
from tournaments.setup.commands.settings import create_tournament

_BETTING = {0: Betting.FIXED_LIMIT, 1: Betting.POT_LIMIT}


@dataclass
class Setup:
    """Reading a part adds to `warnings` whatever was assumed or could not be brought over."""

    file: Tournament
    warnings: list[str] = field(default_factory=list)

    def levels(self) -> list[Level]:
        rows = [row for row in self.file.levels.levels if row.kind in ("GameRound", "GameBreak")]
        levels = [
            Level(round(60 * row.minutes), is_break=True)
            if row.kind == "GameBreak"
            else Level(
                round(60 * row.minutes),
                row.small_blind,
                row.big_blind,
                row.ante,
                structure.likely_ante_kind(row.ante, row.big_blind),
                _BETTING.get(row.game_type, Betting.NO_LIMIT),
            )
            for row in rows
        ]
        offers = self.file.financials
        for flag, offer in (("ends_registration", offers.buyins), ("ends_rebuys", offers.rebuys)):
            position = structure.position_of(levels, offer.last_round)
            if offer.allow and offer.last_round and position is not None:
                levels[position] = replace(levels[position], **{flag: True})  # type: ignore[arg-type]
        self._warn_if(
            any(row.ante for row in rows),
            _("The file does not say who pays antes. One under half the big blind is everyone’s."),
        )
        self._warn_if(
            any(row.chip_up for row in rows),
            _("Some breaks have a colour-up, but the file does not say of which chips."),
        )
        self._warn_if(
            any(level.betting is not Betting.NO_LIMIT for level in levels),
            _("Some levels were read as fixed-limit or pot-limit. Check their betting."),
        )
        return levels

    def terms(self, regional: Terms) -> Terms:
        house, players = self.file.financials, self.file.entrants.values()
        unit = money.minor_per_major(regional.currency)
        entry = self._price(house.buyins, [player.buyins[0] for player in players])
        entry = entry or Profile.model_construct(fee=house.entry_fee, chips=house.starting_chips)
        rebuy = self._price(house.rebuys, [sale for p in players for sale in p.buyins[1:]])
        add_on = self._price(house.add_ons, [sale for p in players for sale in p.add_ons])
        amounts: dict[str, Decimal | int] = {
            "buy_in_minor": max(ZERO, entry.fee - entry.rake),
            "fee_minor": entry.rake,
            "bounty_minor": entry.bounty_chip_cost if house.use_bounties else 0,
            "guarantee_minor": house.guaranteed_pot,
            "added_minor": house.house_contribution,
        }
        terms: dict[str, Any] = {"starting_chips": entry.chips or regional.starting_chips}
        if rebuy:
            amounts["rebuy_minor"] = rebuy.fee
            terms |= {"rebuy_chips": rebuy.chips or None}
            terms |= {"max_rebuys": house.rebuys.max_per_player or None}
        if add_on and add_on.chips:
            amounts["add_on_minor"] = add_on.fee
            terms |= {"add_on_chips": add_on.chips}
            terms |= {"max_add_ons": min(10, house.add_ons.max_per_player or 1)}
        self._warn_if(
            any(sale and sale.rake for sale in (rebuy, add_on))
            or any(dict(house.fixed_rake).values()),
            _("Only the rake on a buy-in was brought over. The rest now goes to the prize pool."),
        )
        terms |= {name: round(amount * unit) for name, amount in amounts.items()}
        name = self.file.title or _("Tournament")
        return Terms.model_validate(
            regional.model_dump(exclude_unset=True) | terms | {"name": name}
        )

    def payouts(self, currency: str) -> Payouts | None:
        """None if the prizes make no table that can be paid."""
        prizes = self.file.prizes.prizes
        placed = sorted((prize for prize in prizes if prize.type == 0), key=lambda p: p.recipient)
        are_percentages = all(prize.amount_type == 0 for prize in placed)
        figures = [prize.amount if are_percentages else prize.calculated_amount for prize in placed]
        total = sum(figures)
        shares = [round(100 * figure / total, 4) for figure in figures if figure]
        shares[:1] = [100 - sum(shares[1:], ZERO)]  # first place takes what rounding left over
        shares = [Decimal(f"{share.normalize():f}") for share in shares]
        try:
            if not total or [p.recipient for p in placed] != list(range(1, len(placed) + 1)):
                raise Invalid
            payouts.check(payouts.Plan(payouts.Mode.PERCENTAGES, tuple(shares)))
        except Invalid:
            self.warnings.append(
                _("Its prizes could not be brought over, so payouts are automatic.")
            )
            return None
        self._warn_if(
            not are_percentages or total != 100,
            _("Its prizes were turned into percentages of the pool, in the same proportions."),
        )
        self._warn_if(
            len(placed) < len(prizes), _("Prizes that are not for a place were left out.")
        )
        unit = round(self.file.prizes.round_to_nearest * money.minor_per_major(currency))
        return Payouts(mode=payouts.Mode.PERCENTAGES, percentages=shares, unit_minor=unit or None)

    def _price(self, offer: Offer, sales: Sequence[Sale]) -> Profile | None:
        """The offer's usual price or, if it lists none, what most players paid."""
        if not offer.profiles:
            paid = Counter(
                Profile.model_construct(fee=s.amount, rake=s.rake, chips=s.chips) for s in sales
            )
            return paid.most_common(1)[0][0] if paid else None
        self._warn_if(
            offer.allow and len(offer.profiles) > 1,
            _("Only the usual prices were brought over. Add any others under Named prices."),
        )
        usual = offer.profiles[min(offer.def_index, len(offer.profiles) - 1)]
        return usual if offer.allow else None

    def _warn_if(self, applies: bool, warning: str) -> None:
        if applies and warning not in self.warnings:
            self.warnings.append(warning)


def start_tournament(caller: Caller, file: Tournament, regional: Terms) -> Answer:
    caller.actor.require(Role.DIRECTOR)
    setup, steps = Setup(file), Caller(caller.actor)

    def create() -> Answer:
        answer = create_tournament(steps, setup.terms(regional), setup.levels())
        if prizes := setup.payouts(regional.currency):
            set_payouts(steps, answer["slug"], prizes)
        return {"slug": answer["slug"], "warnings": setup.warnings + answer["warnings"]}

    with transactions.refusing_when_busy():
        return caller.once(create)
