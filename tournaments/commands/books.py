"""What must hold of the money after any command or undo, whichever way it was come by."""

from django.db.models import Sum
from django.utils.translation import gettext as _

from engine.refusal import Refused
from tournaments import listings
from tournaments.cage import accounts
from tournaments.commands.facts import Fact, things
from tournaments.commands.run import Run
from tournaments.commands.words import Words
from tournaments.database import batches
from tournaments.models import Account, Event, Posting
from tournaments.standings import Standings
from tournaments.totals import heads

SHAPE_THE_PRIZES = {"payouts", "setting:seat_minor"}


class PrizesChanged(Fact):
    kind = "prizes_changed"
    undoable = False
    before: list[int]
    after: list[int]

    def sentence(self, words: Words) -> str:
        said = _(
            "The published prizes changed: {was:,} places for {pool_was} became {now:,} for {pool}."
        )
        pool_was, pool = words.money(sum(self.before)), words.money(sum(self.after))
        return said.format(was=len(self.before), now=len(self.after), pool_was=pool_was, pool=pool)


def keep_prizes_true(run: Run, cause: Event) -> None:
    """Frozen prizes give way, with a line in the log, when they no longer fit the pool."""
    event = run.tournament
    frozen = event.frozen_prizes
    if frozen is None:
        return
    now = Standings(event, run.now)
    if (
        sum(frozen) == now.ladder_minor
        and (now.contenders if now.days.least_prize else 0) <= len(frozen) <= now.contenders
        and not run.touched & SHAPE_THE_PRIZES
    ):
        return
    run.save_tournament(final_prizes=None)  # a finished event freezes them again
    if (was := event.published_prizes) is not None and was != (fresh := now.planned_prizes):
        run.record(PrizesChanged(before=was, after=fresh), cause, by_system=True)
        run.save_tournament(published_prizes=fresh)


def check(run: Run) -> None:
    now = Standings(run.tournament, run.now)
    _check_bounties(run, now)
    _check_deal(now)
    if run.tournament.finalised_at:
        _check_final(run, now)
    if len(run.posted) < 1000:  # their phones show what they are owed
        run.touched |= things("count", {row.entry_id for row in run.posted if row.entry_id})


def _check_bounties(run: Run, now: Standings) -> None:
    ledger = run.tournament.ledger
    for batch in batches({row.entry_id for row in run.posted if row.source == Account.HEAD}):
        held = heads(ledger.filter(entry__in=batch))
        for entry in run.tournament.entries.filter(pk__in=held).select_related("player"):
            if held[entry.pk] < 0:
                said = _("The bounty on {name} has been won since. Undo that bust first.")
                raise Refused(said.format(name=entry.label))
            if entry.void:
                said = _("{name} has won a bounty since. Undo that bust first.")
                raise Refused(said.format(name=entry.label))
    if run.tournament.has_mystery and any(row.source == Account.BOUNTIES for row in run.posted):
        sealed = run.tournament.envelopes.filter(entry=None).aggregate(sum=Sum("amount_minor"))
        if not run.tournament.finalised_at and now.balances[Account.BOUNTIES] < (
            sealed["sum"] or 0
        ):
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
    if other or signed_off or not now.has_winner or accounts.unposted(now):
        raise Refused(_("The books are final. A director can undo that first."))
