"""Checks on the money that run after every command and undo, and refuse one that breaks them."""

from django.db.models import Sum

from engine.refusal import Refused
from engine.translation import gettext as _
from tournaments.log.facts import touch_keys
from tournaments.log.run import Run
from tournaments.models import Account, Event, Posting, Sale
from tournaments.state import listings, statements, totals
from tournaments.state.standings import Standings

TOO_MANY_ROWS_TO_NOTIFY = 1000


def check_money(run: Run, cause: Event) -> None:
    standings = Standings(run.tournament, run.now)
    _check_envelopes(run)
    _check_deal(standings)
    if run.tournament.finalised_at:
        _check_final(run, standings)
    if len(run.posted) < TOO_MANY_ROWS_TO_NOTIFY:  # players' phones show what they are owed
        run.touched |= touch_keys("count", {row.entry_id for row in run.posted if row.entry_id})


def _check_envelopes(run: Run) -> None:
    """Refuse a refund of bounty money that has already been put into mystery envelopes."""
    tournament = run.tournament
    sale_rows = (row for row in run.posted if row.kind in Sale.values)
    if tournament.has_mystery and any(row.source == Account.BOUNTIES for row in sale_rows):
        filled = tournament.envelopes.aggregate(sum=Sum("amount_minor", default=0))["sum"]
        if totals.account_balances(tournament, Sale.values)[Account.BOUNTIES] < filled:
            raise Refused(_("That money is in the mystery bounties’ envelopes already."))


def _check_deal(standings: Standings) -> None:
    """Once a deal is made, neither its players nor the money that they shared may change."""
    if not standings.deals:
        return
    first = standings.deals[0]
    sharers = {share.entry_id for share in first.shares.all()}
    ranked = listings.by_standing(standings, standings.tournament.entries.valid())
    top = ranked.values_list("pk", flat=True)
    in_last_deal = len(standings.deals[-1].shares.all())
    same_players = set(top[: len(sharers)]) == sharers and standings.players_left <= in_last_deal
    if not same_players or sum(standings.prizes[: len(sharers)]) != sum(first.prizes):
        raise Refused(
            _("That would change the players or the money in a deal. Undo the deal first.")
        )


def _check_final(run: Run, standings: Standings) -> None:
    """Once the books are final, only payments and the like may be posted, and no prize changed."""
    allowed = (Posting.PAYMENT, Posting.FLOAT, Posting.WITHHOLDING)
    forbidden = any(row.kind not in allowed and row.event.kind != "finalised" for row in run.posted)
    # A payment made after finalising can be undone. An earlier one is in a signed-off drawer.
    finalised = run.tournament.events.filter(kind="finalised").latest("sequence")
    signed_off = any(row.reverses and row.reverses.event_id < finalised.pk for row in run.posted)
    if forbidden or signed_off or not standings.has_winner or statements.unposted(standings):
        raise Refused(_("The books are final. A director can undo that first."))
