"""Correcting a scored hand's award, even once it is settled (TDA 2026 rule 24)."""

from dataclasses import replace

from django.utils.translation import gettext as _

from engine.actions import Correct
from engine.refusal import Refused
from engine.rulings.advice import Verdict
from engine.rulings.disputes import dispute
from engine.state import Hand as HandState
from tables import records, seating
from tables.models import DealtIn, Hand, Occupant
from tournaments.commands import busts, hands
from tournaments.commands.run import Run
from tournaments.floor.bodies import Remedy
from tournaments.live_tables import remedies
from tournaments.live_tables.histories import History, in_full
from tournaments.live_tables.table import TournamentTable


def correct(run: Run, live: TournamentTable, remedy: Remedy, rule: str) -> None:
    live.check_scored()
    record = in_full(live.table.hands.filter(number=remedy.hand_number)).first()
    if record is None:
        raise Refused(_("This table has no hand {hand}.").format(hand=remedy.hand_number))
    window = dispute(remedy.challenge, remedies.since(live, record))
    if window.outcomes[0].verdict is Verdict.NO:
        run.house_rule(f"{window.outcomes[0].words} {window.working[0]}")
    if record.settled_at is None:
        remedies.apply(live, remedy, rule, run.caller.actor.ref)
        return
    history = History(run.tournament, record)
    action = Correct(remedy.seat or 0, remedy.to_seat or 0, remedy.chips or 0)
    after = _rewrite(run, record, action, rule)
    giver, taker = (history.entries[seat] for seat in (action.seat, action.to_seat))
    if not (taker.is_in or history.outcome.stacks[action.to_seat]):
        busts.reinstate_player.within(run, taker.pk)
        Occupant.objects.filter(pk=taker.occupant.pk, table__scored=True).update(chips=0)
    left = _add(run, live, giver.pk, -action.chips)
    _add(run, live, taker.pk, action.chips)
    live.table.held = False
    live.save()
    run.tables.add(live.table.number)
    if not left:
        out = [
            bust
            for bust in (after.result.busts if after.result else ())
            if bust.seat == action.seat
        ]
        if not out:
            raise Refused(_("That would leave {name} with no chips.").format(name=giver.label))
        hands.record_busts(run, out, history.entries, record.number)


def _rewrite(run: Run, record: Hand, action: Correct, rule: str) -> HandState:
    """One more row in the settled hand, and the outcome that follows from it."""
    ruled = records.Ruled(then=[dict(records.row_of(action))], rule=rule).model_dump(mode="json")
    rows = [*(each.action for each in record.actions.all()), ruled]
    *_earlier, after = records.states(record.setup, None, rows)
    record.actions.create(number=len(rows) - 1, action=ruled, by=run.caller.actor.ref, at=run.now)
    Hand.objects.filter(pk=record.pk).update(
        result=records.outcome_of(after).model_dump(mode="json")
    )
    for player in record.players.all():
        DealtIn.objects.filter(pk=player.pk).update(net=after.stacks[player.seat] - player.stack)
    return after


def _add(run: Run, live: TournamentTable, entry_id: int, chips: int) -> int:
    """Returns the new stack. A hand that has begun is played with it."""
    entry = run.entry_still_in(entry_id)
    who = entry.occupant
    if who.chips is None:  # they have gone to an untracked table, where only the real chips count
        return 1
    if who.table_id != live.table.pk and who.table:
        tables = seating.lock_tables(run.room, [who.table.number])
        seating.check_between_hands(tables.values(), [who.pk])
        run.tables.update(tables)
        who.refresh_from_db()
    stack = (who.chips or 0) + chips
    if stack < 0:
        raise Refused(
            _("{name} has only {chips:,} chips now.").format(name=entry.label, chips=who.chips)
        )
    Occupant.objects.filter(pk=who.pk).update(chips=stack)
    if player := next(
        (each for each in live.dealt_in.values() if each.occupant_id == who.pk), None
    ):
        _restack(live, player, chips)
    return stack


def _restack(live: TournamentTable, player: DealtIn, chips: int) -> None:
    setup = records.SETUP.validate_python(live.record.setup)
    stacks = [
        stack + chips * (seat == player.seat)
        for seat, stack in zip(setup.seats, setup.stacks, strict=True)
    ]
    try:
        live.record.setup = records.SETUP.dump_python(
            replace(setup, stacks=tuple(stacks)), mode="json"
        )
        list(records.states(live.record.setup, None, live.rows))
    except Refused:
        raise Refused(
            _("The hand in play does not fit the corrected stacks. Deal it again first.")
        ) from None
    live.record.save(update_fields=["setup"])
    player.stack += chips
    player.save(update_fields=["stack"])
