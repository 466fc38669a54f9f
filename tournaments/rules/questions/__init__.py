"""What the floor can ask the engine. The API and the screens are both made from these."""

from engine.translation import gettext_lazy as _
from tournaments.rules.questions import betting, dealing, showdown
from tournaments.rules.questions.base import Question

SUBJECTS: dict[str, list[type[Question]]] = {
    _("A bet"): [
        betting.SilentChips,
        betting.SpokenBet,
        betting.MinimumRaise,
        betting.StringBet,
        betting.Undercall,
        betting.Underbet,
        betting.UnclearNumber,
        betting.PotLimit,
        betting.PotMiscount,
    ],
    _("Whose turn"): [betting.OutOfTurn, betting.SkippedPlayer, betting.SubstantialAction],
    _("The deal"): [
        dealing.Misdeal,
        dealing.ExposedCard,
        dealing.PrematureCard,
        dealing.WrongFlop,
        dealing.MisplacedButton,
        dealing.FouledDeck,
        dealing.DroppedStub,
    ],
    _("The showdown"): [
        showdown.WhoWins,
        showdown.SidePots,
        showdown.OddChips,
        showdown.OrderOfShowing,
        showdown.RightToSee,
        showdown.DisputedPot,
    ],
}
QUESTIONS = {question.key: question for questions in SUBJECTS.values() for question in questions}
