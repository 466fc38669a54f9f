"""Every command's address. The API serves each under a tournament, and the pages under do/."""

from dataclasses import dataclass
from typing import Any

from accounts.callers import Caller
from tournaments import bodies
from tournaments.bodies import Body
from tournaments.commands import (
    adjustments,
    announcements,
    audits,
    busts,
    calls,
    chip_races,
    claims,
    clock,
    countdowns,
    counts,
    entries,
    hand_for_hand,
    outages,
    payouts,
    penalties,
    proposals,
    rebuys,
    registration,
    rulings,
    scoring,
    seats,
    settings,
    structure,
    tables,
)
from tournaments.commands.frame import Answer, Command
from tournaments.floor import bodies as floor


@dataclass(frozen=True, slots=True)
class Action:
    command: Command[Any]
    body: type[Body] = Body
    status: int = 200

    def perform(self, caller: Caller, slug: str, body: Body) -> Answer:
        return self.command(body.sign(caller), slug, **body.arguments())


ACTIONS = {
    "settings": Action(settings.change_settings, bodies.Settings),
    "structure": Action(structure.set_structure, bodies.NewStructure),
    "payouts": Action(payouts.set_payouts, bodies.Payouts),
    "clock/start": Action(clock.start_clock),
    "clock/pause": Action(clock.pause_clock),
    "clock/add": Action(clock.add_time, bodies.AddTime),
    "clock/set": Action(clock.set_time_left, bodies.TimeLeft),
    "clock/jump": Action(clock.jump_to_level, bodies.Jump),
    "clock/put-back": Action(outages.put_clock_back),
    "clock/keep": Action(outages.dismiss_outage),
    "registration/close": Action(registration.close_registration),
    "registration/reopen": Action(registration.reopen_registration),
    "entries": Action(entries.enter_player, bodies.NewEntry, 201),
    "entries/re-enter": Action(entries.re_enter, bodies.ReEntry, 201),
    "entries/unregister": Action(entries.unregister_player, bodies.OneEntry),
    "entries/bots": Action(entries.add_bots, bodies.Bots, 201),
    "entries/new-link": Action(claims.replace_link, bodies.OneEntry),
    "rebuys": Action(rebuys.sell_rebuy, bodies.OneEntry),
    "add-ons": Action(rebuys.sell_add_on, bodies.OneEntry),
    "busts": Action(busts.bust_players, bodies.Busts),
    "busts/reorder": Action(busts.reorder_bust, bodies.Reorder),
    "busts/reinstate": Action(busts.reinstate_player, bodies.OneEntry),
    "counts": Action(counts.report_counts, bodies.Counts),
    "chips/adjust": Action(adjustments.adjust_chips, bodies.Adjustment),
    "draw": Action(seats.draw_seats),
    "seating/redraw": Action(seats.redraw_seats),
    "seating/move": Action(seats.move_player, bodies.Move),
    "seating/swap": Action(seats.swap_players, bodies.Swap),
    "seating/fix": Action(seats.fix_seat, bodies.FixedSeat),
    "seating/release": Action(seats.release_seat, bodies.OneEntry),
    "seating/block": Action(seats.block_seat, bodies.OneSeat),
    "seating/unblock": Action(seats.unblock_seat, bodies.OneSeat),
    "seating/apply": Action(proposals.apply_proposal, bodies.Apply),
    "seating/put-off": Action(proposals.put_off_proposal, bodies.OneProposal),
    "tables/open": Action(tables.open_table, bodies.AnyTable),
    "tables/break": Action(tables.break_table, bodies.OneTable),
    "tables/break-order": Action(tables.set_break_order, bodies.BreakOrder),
    "tables/start-scoring": Action(scoring.start_scoring, bodies.StartScoring),
    "tables/stop-scoring": Action(scoring.stop_scoring, bodies.OneTable),
    "tables/button": Action(scoring.place_button, bodies.OneSeat),
    "tables/delay": Action(scoring.set_delay, bodies.Delay),
    "tables/hold": Action(rulings.hold_table, floor.Hold),
    "calls": Action(calls.call_floor, floor.NewCall, 201),
    "calls/claim": Action(calls.claim_call, floor.OneCall),
    "calls/pass": Action(calls.pass_call, floor.OneCall),
    "calls/resolve": Action(calls.resolve_call, floor.OneCall),
    "rulings": Action(rulings.make_ruling, floor.NewRuling, 201),
    "rulings/overrule": Action(rulings.overrule, floor.Overrule, 201),
    "penalties": Action(penalties.give_penalty, floor.NewPenalty, 201),
    "penalties/count": Action(penalties.count_missed_hand, floor.MissedHand),
    "penalties/lift": Action(penalties.lift_penalty, floor.OnePenalty),
    "countdowns": Action(countdowns.call_clock, floor.CallClock),
    "countdowns/stop": Action(countdowns.stop_countdown, bodies.OneTable),
    "countdowns/time": Action(countdowns.call_time, bodies.OneTable),
    "hand-for-hand/start": Action(hand_for_hand.start_hand_for_hand),
    "hand-for-hand/report": Action(hand_for_hand.report_table, floor.Report),
    "hand-for-hand/release": Action(hand_for_hand.release_hand, floor.Release),
    "hand-for-hand/ties": Action(hand_for_hand.choose_ties, floor.Ties),
    "hand-for-hand/end": Action(hand_for_hand.end_hand_for_hand),
    "chips/race": Action(chip_races.race_chips, floor.Race),
    "chips/audit": Action(audits.audit_chips, floor.Audit),
    "announcements": Action(announcements.announce, floor.Announcement),
    "announcements/take-down": Action(announcements.take_down),
}
