"""What must hold of the money after any command or undo, whichever way it was come by."""

from django.db.models import Sum
from django.utils.translation import gettext as _

from engine.refusal import Refused
from tournaments.log.facts import things
from tournaments.log.run import Run
from tournaments.models import Account, Event, Posting, Sale
from tournaments.state import listings, statements, totals
from tournaments.state.standings import Standings


def check(run: Run, cause: Event) -> None:
    now = Standings(run.tournament, run.now)
    _check_envelopes(run)
    _check_deal(now)
    if run.tournament.finalised_at:
        _check_final(run, now)
    if len(run.posted) < 1000:  # their phones show what they are owed
        run.touched |= things("count", {row.entry_id for row in run.posted if row.entry_id})


def _check_envelopes(run: Run) -> None:
    event = run.tournament
    refunded = (row for row in run.posted if row.kind in Sale.values)
    if event.has_mystery and any(row.source == Account.BOUNTIES for row in refunded):
        filled = event.envelopes.aggregate(sum=Sum("amount_minor", default=0))["sum"]
        if totals.held(event, Sale.values)[Account.BOUNTIES] < filled:
            raise Refused(_("That money is in the mystery bounties’ envelopes already."))


def _check_deal(now: Standings) -> None:
    if not now.deals:
        return
    first = now.deals[0]
    dealt_in = {share.entry_id for share in first.shares.all()}
    top = listings.by_standing(now.tournament.entries.standing()).values_list("pk", flat=True)
    same_players = set(top[: len(dealt_in)]) == dealt_in and now.players_left <= len(
        now.deals[-1].shares.all()
    )
    if not same_players or sum(now.prizes[: len(dealt_in)]) != sum(first.prizes):
        raise Refused(
            _("That would change the players or the money in a deal. Undo the deal first.")
        )


def _check_final(run: Run, now: Standings) -> None:
    settling = (Posting.PAYMENT, Posting.FLOAT)
    other = any(row.kind not in settling and row.event.kind != "finalised" for row in run.posted)
    # A late payment can be undone, but not one that is in a drawer that was signed off.
    closed = run.tournament.events.filter(kind="finalised").latest("sequence")
    signed_off = any(row.reverses and row.reverses.event_id < closed.pk for row in run.posted)
    if other or signed_off or not now.has_winner or statements.unposted(now):
        raise Refused(_("The books are final. A director can undo that first."))
