"""How far a long command has got.

Other requests cannot see inside the command's transaction, so progress is kept in the cache.
"""

from contextlib import suppress
from dataclasses import dataclass

from django.core.cache import cache
from pydantic import BaseModel, Field
from redis import RedisError

MANY = 500  # with fewer players, a command ends before anyone could read its progress
SECONDS = 60  # the cache entry expires, in case the command's process dies


class Stage(BaseModel):
    doing: str | None = Field(default=None, description="Null if nothing long is under way")
    step: int = 0
    steps: int = 0


@dataclass
class Progress:
    """Reports a command's steps, but only after `expect` has found that it will be long."""

    tournament_id: int
    steps: int = 0
    reached: int = 0

    def expect(self, players: int, steps: int) -> None:
        if players >= MANY and not self.steps:
            self.steps = steps

    def step(self, doing: str) -> None:
        if self.reached < self.steps:
            self.reached += 1
            stage = {"doing": doing, "step": self.reached, "steps": self.steps}
            with suppress(RedisError):
                cache.set(_key(self.tournament_id), stage, SECONDS)

    def end(self) -> None:
        if self.reached:
            with suppress(RedisError):
                cache.delete(_key(self.tournament_id))


def of(tournament_id: int) -> Stage:
    with suppress(RedisError):
        return Stage(**cache.get(_key(tournament_id), {}))
    return Stage()


def _key(tournament_id: int) -> str:
    return f"progress:{tournament_id}"
