"""A tournament's settings in sentences for players. Nothing here is for staff alone."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.stakes import AnteKind, Betting
from engine.translation import all_of, in_a_sentence, ngettext, sentences
from engine.translation import gettext as _
from tournaments.models import Tournament
from tournaments.rules.structure import level_number
from tournaments.setup.forms.play import GAMES, SHOT_CLOCK_STAGES
from tournaments.web.templatetags import number


@dataclass(frozen=True, slots=True)
class Term:
    name: str
    text: str
    rule: str = ""  # the number of the rule that says more


class PlainTerms:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament, self.terms = tournament, tournament.terms
        playing = [level for level in tournament.levels if not level.is_break]
        by_level = self.terms.switch_games == "level"
        games = [level.betting for level in playing] if by_level else self.terms.games
        self.games = [Betting(game) for game in dict.fromkeys(games)]
        self.names = list(dict.fromkeys(level.game for level in playing))
        self.antes = {level.ante_kind for level in playing if level.ante}

    def sections(self) -> dict[str, list[Term]]:
        return {
            _("Entering"): [*self._entering(), *self._money()],
            _("Playing"): [*self._betting(), *self._options()],
            _("Seats and places"): list(self._seating()),
        }

    def _entering(self) -> Iterator[Term]:
        terms = self.terms
        entry = self._sale(terms.starting_chips, self.tournament.entry_price)
        if terms.fee_minor:
            fee = self.tournament.money(terms.fee_minor)
            entry = sentences(entry, _("That includes a fee of {fee}.").format(fee=fee))
        if terms.staff_minor:
            staff = self.tournament.money(terms.staff_minor)
            entry = sentences(entry, _("{staff} of it goes to the staff.").format(staff=staff))
        yield Term(_("Entry"), entry)
        if terms.on_time_chips:
            text = (
                _(
                    "{chips} more chips for a first entry before the clock starts, or by minute "
                    "{minutes} of play."
                )
                if terms.on_time_minutes
                else _("{chips} more chips for a first entry before the clock starts.")
            )
            chips = number(terms.on_time_chips, self.tournament)
            yield Term(_("On-time bonus"), text.format(chips=chips, minutes=terms.on_time_minutes))
        yield Term(_("Registration"), self._registration(), "9")
        yield Term(_("Re-entry"), self._reentry())
        if terms.max_rebuys == 0:
            yield Term(_("Rebuys"), _("None."))
        else:
            yield Term(_("Rebuys"), self._rebuys(), "29")
        add_on = _("None.")
        if terms.add_on_chips:
            add_on = self._sale(terms.add_on_chips, terms.add_on_minor) + " " + self._add_on_ends()
        yield Term(_("Add-on"), add_on)
        for option in terms.prices:
            price = self.tournament.price_of(option.sale, option.name) or option
            early = price.before_start and _("Only before the start.")
            yield Term(price.name, sentences(self._sale(price.chips or 0, price.total), early))
        if terms.max_players:
            text = _("At most {cap} play at once. Alternates are seated in order.")
            yield Term(_("Cap"), text.format(cap=number(terms.max_players, self.tournament)))

    def _money(self) -> Iterator[Term]:
        terms, money = self.terms, self.tournament.money
        if terms.bounty_minor:
            text = {
                "fixed": _("{bounty} of each entry is won by whoever knocks that player out."),
                "progressive": _(
                    "Each player begins with {bounty}. Knock one out and you are paid {paid}% of "
                    "theirs; the rest goes on your head."
                ),
                "mystery": _(
                    "{bounty} of each entry goes into envelopes, drawn for each late knockout."
                ),
            }[terms.bounty_kind]
            yield Term(
                _("Bounties"),
                text.format(bounty=money(terms.bounty_minor), paid=terms.bounty_paid_percent),
            )
        if terms.guarantee_minor:
            yield Term(
                _("Guarantee"),
                _("The pool is at least {pool}.").format(pool=money(terms.guarantee_minor)),
            )
        if least := terms.guaranteed_prizes_minor:
            text = _("From first place down, the prizes are at least {prizes}.")
            yield Term(_("Guaranteed prizes"), text.format(prizes="; ".join(map(money, least))))
        if terms.id_check_over_minor is not None:
            text = _("Bring identification to collect more than {amount}.")
            if terms.withholding_percent:
                text = sentences(text, _("{percent:f}% of such winnings may be withheld."))
            amount, percent = money(terms.id_check_over_minor), terms.withholding_percent
            yield Term(_("Identity"), text.format(amount=amount, percent=percent.normalize()))
        withheld = [money(terms.league_minor)] if terms.league_minor else []
        if terms.league_percent:
            withheld.append(f"{terms.league_percent}%")
        if withheld:
            yield Term(
                _("League"),
                _("{kept} is withheld from the pool.").format(kept=all_of(withheld)),
            )
        if terms.seat_minor:
            text = _("The pool buys seats of {seat}, and play ends when everyone left has one.")
            yield Term(_("Satellite"), text.format(seat=money(terms.seat_minor)))
        if terms.target_chips:
            text = _("Reach {chips} chips and you win a seat at once. Your chips then leave play.")
            yield Term(
                _("Milestone"), text.format(chips=number(terms.target_chips, self.tournament))
            )

    def _sale(self, chips: int, price: int) -> str:
        text = _("{chips} chips for {price}.") if price else _("{chips} chips, free.")
        return text.format(chips=number(chips, self.tournament), price=self.tournament.money(price))

    def _until_flag(self, flag: str) -> str:
        """When something ends, from the row with this flag. Empty if no row has the flag."""
        levels = self.tournament.levels
        for position, level in enumerate(levels):
            if getattr(level, flag):
                text = _("Until the end of level {number}.")
                if level.is_break:
                    text = _("Until the end of the break after level {number}.")
                    if all(row.is_break for row in levels[:position]):
                        text = _("Until level {number} begins.")
                return text.format(number=level_number(levels, position))
        return ""

    def _registration(self) -> str:
        by_hand = self.tournament.flight.registration_override
        if by_hand is False or self.tournament.finished_at:
            return _("Closed.")
        planned = "" if by_hand else self._until_flag("ends_registration")
        return planned or _("Until the director closes it.")

    def _reentry(self) -> str:
        most = self.terms.max_reentries
        if most == 0:
            return _("None.")
        if most is None:
            return _("If you bust while registration is open, you may enter again, without limit.")
        return ngettext(
            "If you bust while registration is open, you may enter again once.",
            "If you bust while registration is open, you may enter again, up to {most} times.",
            most,
        ).format(most=most)

    def _rebuys(self) -> str:
        terms, most = self.terms, self.terms.max_rebuys
        sale = self._sale(terms.rebuy_chips or terms.starting_chips, self.tournament.rebuy_price)
        limit = _("As many as you like.")
        if most is not None:
            limit = ngettext("One for each entry.", "Up to {most} for each entry.", most)
        until = self._until_flag("ends_rebuys") or _("Until registration closes.")
        if terms.rebuy_at_or_below is not None:
            stack = number(terms.rebuy_at_or_below, self.tournament)
            until = sentences(until, _("Only with {chips} chips or fewer.").format(chips=stack))
        if terms.double_rebuys:
            until = sentences(until, _("With no chips, you may take two."))
        return f"{sale} {limit.format(most=most)} {until}"

    def _add_on_ends(self) -> str:
        most = self.terms.max_add_ons
        text = ngettext("One for each entry.", "Up to {most} for each entry.", most)
        until = _("Until registration closes, or in a break straight after.")
        if self.terms.add_ons_at_break:
            until = _("Sold only in a break.")
        elif self._until_flag("ends_rebuys"):
            until = _("Until rebuys end, or in a break straight after.")
        return sentences(text.format(most=most), until)

    def _betting(self) -> Iterator[Term]:
        terms = self.terms
        yield Term(_("Game"), self._game())
        if Betting.FIXED_LIMIT in self.games:
            cap = _("At most {cap} bets on a street, counting the first.").format(cap=terms.bet_cap)
            if terms.switch_games != "level" and terms.limit_blinds_times > 1:
                higher = _("The blinds are {times} times the level’s.")
                cap += " " + higher.format(times=terms.limit_blinds_times)
            yield Term(_("Fixed-limit"), cap, "50")
        if Betting.POT_LIMIT in self.games and self.antes:
            counted = _("Antes count towards the pot only from the flop on.")
            if terms.antes_in_pot_limit:
                counted = _("Antes count towards the pot, before the flop too.")
            yield Term(_("Pot-limit"), counted, "56")
        if AnteKind.BIG_BLIND in self.antes:
            short = _("The big blind antes for the table. If short, they pay the blind first.")
            if terms.ante_first:
                short = _("The big blind antes for the table. If short, they pay the ante first.")
            yield Term(_("Big blind ante"), short, "RP-11")
        if AnteKind.BUTTON in self.antes:
            yield Term(_("Button ante"), _("The button antes for the table, unless it is dead."))
        if AnteKind.EVERY_PLAYER in self.antes:
            yield Term(_("Antes"), _("Every player pays one, in the levels that say so."))

    def _game(self) -> str:
        terms = self.terms
        if any(self.names):
            names = ", ".join(name or _("Hold’em") for name in self.names)
            return f"{names}. {_('Each level says which.')}" if self.names[1:] else f"{names}."
        if len(self.games) == 1:
            return _("{betting} Texas Hold’em.").format(betting=GAMES[self.games[0]])
        changes = {
            "level": _("Each level says which."),
            "orbit": _("The game changes every orbit."),
            "hands": ngettext(
                "The game changes every hand.",
                "The game changes every {count} hands.",
                terms.hands_per_game,
            ).format(count=terms.hands_per_game),
        }
        names = ", ".join(in_a_sentence(GAMES[game]) for game in self.games)
        mixed = _("Mixed Texas Hold’em: {games}.").format(games=names)
        return f"{mixed} {changes[terms.switch_games]}"

    def _options(self) -> Iterator[Term]:
        terms = self.terms
        straddles = twice = _("Not allowed.")
        if terms.straddles and self.games != [Betting.FIXED_LIMIT]:
            straddles = _("Allowed under the gun, for two big blinds.")
            if Betting.FIXED_LIMIT in self.games:
                straddles = sentences(straddles, _("Not in fixed-limit."))
        yield Term(_("Straddles"), straddles)
        if terms.run_it_twice:
            twice = _("Allowed after an all-in, if everyone in the pot agrees.")
        yield Term(_("Running it twice"), twice)
        if terms.shot_clock != "off" and not terms.dealt:
            yield Term(_("Shot clock"), self._shot_clock(), "31")
        if terms.dealt:
            yield Term(_("Cards"), _("The app deals, and you play on your phone."))
            time = _("{seconds} seconds a turn.").format(seconds=terms.turn_seconds)
            if terms.time_bank_seconds:
                bank = _("You have {seconds} more in a bank, for the whole tournament.")
                time += " " + bank.format(seconds=terms.time_bank_seconds)
            out = _("If time runs out you check or fold, and sit out until you come back.")
            yield Term(_("Time to act"), f"{time} {out}")

    def _shot_clock(self) -> str:
        terms = self.terms
        parts = [_("{stage}, you have {shot_clock_seconds} seconds for a decision.")]
        if terms.shot_clock_first_seconds:
            parts.append(_("For your first in a hand, you have {shot_clock_first_seconds}."))
        if terms.time_banks or terms.final_table_time_banks:
            parts.append(
                _("You get {time_banks} time-bank chips of {time_bank_chip_seconds} seconds each.")
            )
        if terms.final_table_time_banks:
            parts.append(_("The final table tops you up to {final_table_time_banks}."))
        return sentences(*parts).format(stage=SHOT_CLOCK_STAGES[terms.shot_clock], **dict(terms))

    def _seating(self) -> Iterator[Term]:
        terms = self.terms
        if terms.format != "standard":
            text = _(
                "Each table plays to one winner, who starts the next round with a fresh stack at "
                "level 1. Those who lose in the same round tie, except in the last."
            )
            yield Term(_("Rounds"), text)
            return
        if terms.seats_per_table == 2:
            yield Term(_("Tables"), _("One heads-up match."), "36")
            return
        sizes = _("Up to {seats} players at a table, and {final} at the final table.")
        final = terms.final_table_size or terms.seats_per_table
        if final == terms.seats_per_table:
            sizes = _("Up to {seats} players at a table.")
        if terms.table_sizes or (terms.floor_plan_id and not terms.cap_seats):
            sizes = _("Each table takes as many players as it has seats.")
        yield Term(_("Tables"), sizes.format(seats=terms.seats_per_table, final=final))
        who = _("The player who is due the big blind moves.")
        if terms.balancing == "random":
            who = _("The player who moves is picked at random.")
        gap = ngettext(
            "Tables are kept within one player of each other.",
            "Tables are kept within {gap} players of each other.",
            terms.largest_gap,
        )
        yield Term(_("Balancing"), f"{gap.format(gap=terms.largest_gap)} {who}", "12")
        redraws = _("Everyone draws a new seat for the final table.")
        if counts := sorted(set(terms.redraw_at), reverse=True):
            redraws = _("Everyone draws a new seat at {counts} tables, and for the final table.")
            redraws = redraws.format(counts=all_of(counts))
        yield Term(_("Redraws"), redraws)
        order = _("At one table, whoever began the hand with more chips finishes higher.")
        if terms.rank_busts_after_ante and AnteKind.BIG_BLIND in self.antes:
            order = _("At one table, whoever had more chips after the ante finishes higher.")
        yield Term(_("Out on the same hand"), order, "22")
