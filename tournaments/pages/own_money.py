"""The money as one player sees it on their own phone."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from tournaments.desk.commands import phone_rebuys
from tournaments.home_game.settle_up import Line, Result, SettleUp
from tournaments.models import Account, Deal, DealShare, Entry, Ticket
from tournaments.prizes import deal_quotes
from tournaments.state import statements
from tournaments.state.standings import Standings
from tournaments.state.statements import Statement
from tournaments.state.totals import balances


@dataclass
class OwnMoney:
    standings: Standings
    entry: Entry
    picked: bool = False  # the name was picked by room code, so the phone may be somebody else's

    @cached_property
    def statement(self) -> Statement:
        return statements.statement_of(self.standings, self.entry)

    @cached_property
    def transfers(self) -> list[Line]:
        """Whom the player pays, or is paid by, when a game on a tab is settled up."""
        is_due = self.standings.tournament.on_tab and self._settle_up.is_ready
        return self._settle_up.lines_of(self.entry) if is_due else []

    @property
    def result(self) -> Result | None:
        results = (
            result for result in self._settle_up.results if result.entry.number == self.entry.number
        )
        return next(results, None)

    @cached_property
    def _settle_up(self) -> SettleUp:
        return SettleUp(self.standings)

    @cached_property
    def bounty_minor(self) -> int:
        has_one = self.standings.tournament.bounty_minor and self.entry.is_in
        return balances(self.entry.ledger.all())[Account.HEAD] if has_one else 0

    @cached_property
    def rebuys(self) -> int:
        return phone_rebuys.rebuys_on_offer(
            self.standings.tournament, self.entry, self.standings.now
        )

    @property
    def table_waits(self) -> bool:
        return phone_rebuys.is_awaited(self.entry, self.standings.now)

    @cached_property
    def deal(self) -> Deal | None:
        """The deal that this player has been asked to agree to, unless it has become void."""
        deal = deal_quotes.proposed_deal(self.standings) if self.entry.is_in else None
        return None if deal is None or deal_quotes.is_void(self.standings, deal) else deal

    @property
    def share(self) -> DealShare | None:
        shares = self.deal.shares.all() if self.deal else ()
        return next((share for share in shares if share.entry_id == self.entry.pk), None)

    @cached_property
    def deal_share_minor(self) -> int | None:
        """What the deals that were made give this player, wherever they finish."""
        shares = (share for deal in self.standings.deals for share in deal.shares.all())
        amounts = [share.amount_minor for share in shares if share.entry_id == self.entry.pk]
        return sum(amounts) if amounts else None

    @property
    def left_to_play_for_minor(self) -> int:
        playing = self.standings.deals and self.entry.is_in and not self.standings.has_winner
        return self.standings.deals[-1].left_minor if playing else 0

    @cached_property
    def ticket(self) -> Ticket | None:
        hidden = self.picked or not self.standings.tournament.seat_minor
        won = () if hidden else Ticket.objects.filter(won_by=self.entry, withdrawn=False)
        return next((ticket for ticket in won if not ticket.spent), None)
