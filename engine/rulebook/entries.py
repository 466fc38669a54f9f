"""`Rule` and `Clause`, and the helpers with which the rulebook's modules write them."""

from dataclasses import dataclass

EDITION = "TDA 2026"
# Labels for a clause's source. The first two mark what no rulebook says, which a reader must be
# able to tell from the rule itself.
DERIVED = "Our reading"
CUSTOM = "Common practice"
ROBERTS = "Robert’s Rules"


@dataclass(frozen=True, slots=True)
class Clause:
    text: str
    letter: str = ""  # of the sub-rule
    source: str = ""  # empty for a clause of the TDA's rules

    def __str__(self) -> str:
        if self.source:
            return f"{self.source}: {self.text}"
        return f"{self.letter}. {self.text}" if self.letter else self.text


@dataclass(frozen=True, slots=True)
class Rule:
    number: str  # "47", or "RP-5" for a recommended procedure
    title: str
    subject: str
    clauses: tuple[Clause, ...]
    example: str
    words: tuple[str, ...]  # what players call the rule, for searching
    edition: str = EDITION

    @property
    def text(self) -> str:
        return "\n".join(map(str, self.clauses))

    @property
    def is_procedure(self) -> bool:
        return self.number.startswith("RP")


@dataclass(frozen=True, slots=True)
class Subject:
    """A heading in the rulebook. Its `rule` method makes the rules that go under it."""

    name: str

    def rule(
        self, number: str, title: str, *parts: str | Clause, words: str, example: str = ""
    ) -> Rule:
        """`words` is one comma-separated string, so a translator can give more or fewer terms."""
        clauses = tuple(Clause(clause) if isinstance(clause, str) else clause for clause in parts)
        return Rule(number, title, self.name, clauses, example, tuple(words.split(", ")))


def part(letter: str, text: str) -> Clause:
    return Clause(text, letter=letter)


def wsop(text: str) -> Clause:
    return Clause(text, source="WSOP")


def wsop_cash(text: str) -> Clause:
    return Clause(text, source="WSOP cash rules")


def roberts(text: str) -> Clause:
    return Clause(text, source=ROBERTS)


def derived(text: str) -> Clause:
    return Clause(text, source=DERIVED)


def custom(text: str) -> Clause:
    return Clause(text, source=CUSTOM)
