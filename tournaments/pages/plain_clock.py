"""A clock's figures at one moment, for the pages with no script. Browsers use figures.js."""

from dataclasses import dataclass
from math import ceil
from typing import Any, Self

from common.plain_pages import RELOAD_SECONDS
from engine.translation import gettext as _
from engine.translation import ngettext

TICKS = 10  # how many seconds plain.css can count down by itself


@dataclass(frozen=True, slots=True)
class Stakes:
    small_blind: int
    big_blind: int
    ante: int
    ante_kind: str
    is_fixed_limit: bool
    limits: tuple[int, ...]
    bring_in: int
    game: str

    @classmethod
    def of(cls, row: dict[str, Any]) -> Self:
        """From a level or a hand's stakes, as the state has them."""
        small_bet = row.get("min_bet") or row["big_blind"]
        return cls(
            *(row["small_blind"], row["big_blind"], row.get("ante", 0)),
            ante_kind=row.get("ante_kind", ""),
            is_fixed_limit=row.get("betting") == "fixed_limit",
            limits=tuple(row.get("limits") or (small_bet, row.get("big_bet") or 2 * small_bet)),
            bring_in=row.get("bring_in", 0),
            game=row.get("game", ""),
        )

    @property
    def headline(self) -> tuple[int, ...]:
        return (self.small_blind, self.big_blind) if self.big_blind else self.limits


@dataclass(frozen=True, slots=True)
class PlainClock:
    state: dict[str, Any]  # a snapshot

    @property
    def mode(self) -> str:
        state, clock = self.state, self.state["clock"]
        phase = state["flight"]["phase"] if state["flight"] else "open"
        if state["cancelled"]:
            return "cancelled"
        if state["status"] == "finished":
            return "finished"
        if phase != "open":
            return "not-open" if phase == "waiting" else str(phase)
        if not clock["started"]:
            return "waiting"
        if state["hand_for_hand"] is not None and not (clock["on_break"] or state["play_paused"]):
            return "hand-for-hand"
        if not clock["running"]:
            return "ended" if self._stands_at_the_end_of_a_day else "paused"
        return "break" if clock["on_break"] else "running"

    @property
    def flag(self) -> str:
        flags = {
            "cancelled": _("Cancelled"),
            "finished": _("Finished"),
            "bagging": self._last_hands or _("Bag and tag"),
            "not-open": _("It opens once the day before has ended"),
            "ended": _("End of day"),
            "waiting": _("Not started"),
            "hand-for-hand": _("Hand-for-hand"),
            "paused": _("Paused"),
        }
        return flags.get(self.mode, "")

    @property
    def has_a_time(self) -> bool:
        return self.mode not in ("cancelled", "finished", "ended", "not-open")

    @property
    def time(self) -> str:
        return _minutes_and_seconds(self._seconds_left)

    @property
    def next_times(self) -> str:
        """What the clock will show in each of the next seconds, a line each."""
        seconds = (max(0, self._seconds_left - tick) for tick in range(1, TICKS + 1))
        return "\n".join(map(_minutes_and_seconds, seconds))

    @property
    def reload_seconds(self) -> int:
        """Sooner than usual if the level is about to end."""
        is_counting = self.state["clock"]["running"] and self._seconds_left
        return min(RELOAD_SECONDS, self._seconds_left) if is_counting else RELOAD_SECONDS

    @property
    def stakes(self) -> list[Stakes]:
        """During a break, the stakes that play comes back to."""
        return self._stakes_from(self.state["clock"]["position"])

    @property
    def next_stakes(self) -> list[Stakes]:
        clock = self.state["clock"]
        has_no_next = clock["on_break"] or self.mode == "bagging"
        return [] if has_no_next else self._stakes_from(clock["position"] + 1)

    @property
    def note(self) -> str:
        return str(self.state["levels"][self.state["clock"]["position"]].get("note", ""))

    @property
    def has_other_games(self) -> bool:
        return any("game" in level for level in self.state["levels"])

    @property
    def head_count(self) -> tuple[int, int]:
        """Players left and entries: the flight's if it plays alone, or else the tournament's."""
        flight = self.state["flight"]
        counted = flight if flight and flight["stands_alone"] else self.state
        return counted["players_left"], counted["entries"]

    @property
    def _seconds_left(self) -> int:
        return ceil(int(self.state["clock"]["remaining_ms"]) / 1000)

    @property
    def _last_hands(self) -> str:
        """Empty once the first bag is in."""
        flight = self.state["flight"]
        if not (flight and flight["last_hands"]) or flight["bags"]:
            return ""
        words = ngettext("Last hand", "Last {count} hands", flight["last_hands"])
        return words.format(count=flight["last_hands"])

    @property
    def _stands_at_the_end_of_a_day(self) -> bool:
        position, levels = self.state["clock"]["position"], self.state["levels"]
        is_unplayed = self._seconds_left == levels[position]["seconds"]
        return bool(position and is_unplayed and levels[position - 1].get("end_of_day"))

    def _stakes_from(self, position: int) -> list[Stakes]:
        """The first playing level's. A rotation that mixes in fixed-limit has that game's too."""
        level = next((row for row in self.state["levels"][position:] if not row.get("break")), None)
        if level is None:
            return []
        by_limit: dict[bool, Stakes] = {}
        for game in [level] if "game" in level else self.state["rotation"] or [level]:
            times = game.get("blinds_times", 1)
            blinds = {name: level[name] * times for name in ("small_blind", "big_blind")}
            stakes = Stakes.of(level | blinds | {"betting": game.get("betting")})
            by_limit.setdefault(stakes.is_fixed_limit, stakes)
        return [by_limit[is_fixed] for is_fixed in sorted(by_limit)]


def _minutes_and_seconds(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"
