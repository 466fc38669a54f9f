"""Correcting a scored hand's result, even after it is settled (TDA 2026 rule 24)."""

from dataclasses import replace

from django.db.models import Q

from engine.refusal import Refused
from engine.rulings.advice import Verdict
from engine.rulings.disputes import dispute
from engine.state import Bust
from engine.state import Hand as HandState
from engine.translation import gettext as _
from tables import records, seating
from tables.models import DealtIn, Hand, Occupant
from tournaments import models
from tournaments.busts.commands import bounties, comebacks, placing
from tournaments.floor.commands import remedies
from tournaments.floor.commands.remedies import Remedy
from tournaments.log.run import Run
from tournaments.play.commands import hands
from tournaments.play.histories import History, in_full
from tournaments.state.live_tables.table import TournamentTable

RESULT_REMEDIES = ("correct", "redeal", "replace")


def apply(run: Run, live: TournamentTable, remedy: Remedy, rule: str) -> None:
    """Apply any remedy. Only those in RESULT_REMEDIES can be applied to a settled hand."""
    record = in_full(live.table.hands.filter(number=remedy.hand_number)).first()
    settled = bool(
        record and record.settled_at and live.table.scored and remedy.do in RESULT_REMEDIES
    )
    if record and (settled or remedy.do == "correct"):
        window = dispute(remedy.challenge, remedies.play_since(live, record))
        if window.outcomes[0].verdict is Verdict.NO:
            run.refuse_unless_overruled(f"{window.outcomes[0].words} {window.working[0]}")
    if record and settled:
        _correct_settled_hand(run, live, History(run.tournament, record), remedy, rule)
    else:
        remedies.apply(live, remedy, rule, run.caller.actor.ref)


def _correct_settled_hand(
    run: Run, live: TournamentTable, history: History, remedy: Remedy, rule: str
) -> None:
    """Store the ruling, then bring stacks, busts and bounties into line with the new result."""
    record, entries, before = history.record, history.entries, history.outcome.stacks
    after = _append_ruling(run, record, remedies.ruled_on(live, history.states[-1], remedy, rule))
    on_record = {bust.entry_id: bust for bust in hands.busts_of(run, record).valid()}
    changes = {
        seat: stack - before[seat] for seat, stack in after.stacks.items() if stack != before[seat]
    }
    if after.result and after.result.void and record.number == live.table.hands_dealt:
        live.deal_again(record)
    live.table.held = False
    live.save()
    run.tables.add(live.table.number)
    for seat in changes:
        if wrong_bust := not before[seat] and on_record.get(entries[seat].pk):
            _cancel_bust(run, wrong_bust)
    new_stacks = {
        seat: _add_chips(run, live, entries[seat].pk, chips, after.stacks[seat])
        for seat, chips in changes.items()
    }
    if any(not chips and after.stacks[seat] for seat, chips in new_stacks.items()):
        raise Refused(_("That would leave a player with no chips. Count the stacks instead."))
    out = after.result.busts if after.result else ()
    for bust in out:
        if still_out := not before[bust.seat] and on_record.get(entries[bust.seat].pk):
            by = [entries[seat].pk for seat in bust.by]
            if set(by) != set(still_out.eliminated_by):
                run.record(bounties.credit(run, still_out, by))
    if newly_out := [bust for bust in out if new_stacks.get(bust.seat) == 0]:
        _record_new_busts(run, live, history, newly_out, out)


def _cancel_bust(run: Run, bust: models.Bust) -> None:
    """Cancel a bust that the corrected hand does not have. A rebuy taken since then stands."""
    if bust.back_in:
        run.record(comebacks.cancel_before_rebuy(run, bust))
        return
    entry = run.entry_here(bust.entry_id)
    run.record(comebacks.put_back_in(run, entry))
    occupant = Occupant.objects.filter(pk=entry.occupant.pk)
    occupant.update(stack=0)
    occupant.filter(table__scored=True).update(chips=0)


def _append_ruling(run: Run, record: Hand, ruled: records.Ruled) -> HandState:
    """Add the ruling's row to the settled hand, and store the outcome that follows from it."""
    rows, row = [stored.action for stored in record.actions.all()], ruled.model_dump(mode="json")
    if rows and (rows[-1].get("then"), rows[-1].get("swap")) == (row["then"], row["swap"]):
        run.refuse_unless_overruled(
            _("That has just been done to hand {hand}.").format(hand=record.number)
        )
    *_earlier, after = records.states(record.setup, None, [*rows, row])
    if after.result is None:
        raise Refused(_("That would leave the hand undecided. Correct the award instead."))
    record.actions.create(number=len(rows), action=row, by=run.caller.actor.ref, at=run.now)
    outcome = records.outcome_of(after).model_dump(mode="json")
    Hand.objects.filter(pk=record.pk).update(result=outcome)
    for player in record.players.all():
        DealtIn.objects.filter(pk=player.pk).update(net=after.stacks[player.seat] - player.stack)
    return after


def _add_chips(
    run: Run, live: TournamentTable, entry_id: int, chips: int, finished_with: int
) -> int:
    """Change a player's stack, also in any hand that has begun here, and return the new stack."""
    entry = run.entry_still_in(entry_id)
    occupant = entry.occupant
    if occupant.chips is None:  # they have gone to an untracked table, which has only a count
        Occupant.objects.filter(pk=occupant.pk).update(stack=finished_with, counted_at=run.now)
        return finished_with
    if occupant.table_id != live.table.pk and occupant.table:
        tables = seating.lock_tables(run.room, [occupant.table.number])
        seating.check_between_hands(tables.values(), [occupant.pk])
        run.tables.update(tables)
        occupant.refresh_from_db()
    stack = (occupant.chips or 0) + chips
    if stack < 0:
        message = _("{name} has only {chips:,} chips now.")
        raise Refused(message.format(name=entry.label, chips=occupant.chips))
    Occupant.objects.filter(pk=occupant.pk).update(chips=stack)
    if player := next((p for p in live.dealt_in.values() if p.occupant_id == occupant.pk), None):
        _correct_stack_in_play(live, player, chips)
    return stack


def _record_new_busts(
    run: Run,
    live: TournamentTable,
    history: History,
    newly_out: list[Bust],
    out: tuple[Bust, ...],
) -> None:
    """Record these players as out on that hand, ahead of anyone who has gone out since."""
    record, synced = history.record, run.flight.synced_hand
    is_synced_hand = synced and (live.table.synced_hand, live.table.hands_dealt) == (
        synced.began,
        record.number,
    )
    order = placing.order_at(run, run.flight, Q(at__lte=record.settled_at))
    shared = synced.began if synced and is_synced_hand else None
    timing = hands.first_bust_timing(run, record) or {
        "order": order,
        "synced_hand": shared,
        "at": record.settled_at,
    }
    hands.record_busts(run, newly_out, history.entries, record.number, late=not is_synced_hand)
    hands.backdate_busts(run, record, out, history.entries, timing)


def _correct_stack_in_play(live: TournamentTable, player: DealtIn, chips: int) -> None:
    setup = records.SETUP.validate_python(live.record.setup)
    stacks = dict(zip(setup.seats, setup.stacks, strict=True))
    stacks[player.seat] += chips
    try:
        corrected = replace(setup, stacks=tuple(stacks.values()))
        live.record.setup = records.SETUP.dump_python(corrected, mode="json")
        list(records.states(live.record.setup, None, live.rows))
    except Refused:
        message = _("The hand in play does not fit the corrected stacks. Deal it again first.")
        raise Refused(message) from None
    live.record.save(update_fields=["setup"])
    player.stack += chips
    player.save(update_fields=["stack"])
