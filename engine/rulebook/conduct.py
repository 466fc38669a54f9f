"""Who decides, how players are to behave, and what happens when they do not."""

from engine.rulebook.entries import Subject, part, wsop
from engine.translation import gettext as _

rule = Subject(_("Who decides")).rule
AUTHORITY = (
    rule(
        "1",
        _("The floor’s decision"),
        _(
            "When following a rule to the letter would be unfair, the floor may choose the fair "
            "result instead. What the floor decides is final."
        ),
        _(
            "The TDA’s rules are used alongside the house’s own, and both give way to a gaming "
            "regulator."
        ),
        words=_(
            "floor call, tournament director, TD, ruling, fairness, appeal, best interest of the "
            "game"
        ),
    ),
    rule(
        "RP-24",
        _("What staff may tell you"),
        _(
            "On your turn, staff can explain the rule that applies and give you facts, such as the "
            "price of a call or whether someone would still be allowed to raise. They will not "
            "suggest what to do, even by the way they put it."
        ),
        words=_("ask the dealer, what are my options, help"),
    ),
)

rule = Subject(_("Conduct and penalties")).rule
CONDUCT = (
    rule(
        "5",
        _("Phones, devices and charts"),
        part("B", _("Keep phones and other devices off the table.")),
        part("C", _("While you have a live hand, leave them alone altogether.")),
        part(
            "D",
            _(
                "Strategy charts and tools are banned at the table, whether or not you are in a "
                "hand."
            ),
        ),
        words=_("mobile, cell phone, texting, tablet, solver, app, GTO, electronics"),
    ),
    rule(
        "32",
        _("Being at your seat for the deal"),
        _(
            "Your hand is live only if you can reach your chair as the final hole card goes out. "
            "If you cannot, the dealer kills it and nobody may look at it. Any blind or ante you "
            "owed stays in the pot."
        ),
        words=_("away, absent, missed hand, late back, toilet, dead hand"),
    ),
    rule(
        "33",
        _("Staying while your hand is live"),
        _(
            "Remain at the table for as long as you are in a hand, right up to the showdown. Being "
            "all-in is no exception, and leaving can earn a penalty."
        ),
        words=_("leaving the table, walk away"),
    ),
    rule(
        "69",
        _("No advice or talk about hands"),
        _(
            "During a hand, do not tell anyone how to play, and do not discuss what is in a hand, "
            "whether it is still live or has been folded."
        ),
        words=_("one player to a hand, table talk, coaching, disclosure, speech play"),
    ),
    rule(
        "70",
        _("Showing your cards too soon"),
        _(
            "If you reveal your cards while somebody still has a decision to make, your hand is "
            "not dead. You can be given a penalty, which begins once the hand is over."
        ),
        wsop(_("The penalty is always given.")),
        words=_("exposed hand, exposing cards, flashed, show one"),
    ),
    rule(
        "71",
        _("Soft play and collusion"),
        _(
            "Going easy on another player can lose you chips or your place in the event. Passing "
            "chips on purpose, or any other working together, gets you disqualified."
        ),
        _(
            "Checking behind on the river with a hand that nothing can beat or tie does not, by "
            "itself, prove soft play."
        ),
        words=_("cheating, chip dumping, teaming, checking the nuts, check it down"),
    ),
    rule(
        "72",
        _("Behaviour at the table"),
        _(
            "Abusing people or disrupting the event always brings a penalty under rule 74. The "
            "floor may also penalise such things as running down another person’s play, offensive "
            "clothes, masks, being intoxicated and poor hygiene."
        ),
        words=_("etiquette, swearing, drunk, abuse, berating, face covering"),
    ),
    rule(
        "73",
        _("Manners during a hand"),
        _(
            "The floor may penalise habits that spoil a hand. Among them are wasting time, acting "
            "before your turn, announcing a hand you do not have, revealing cards, handling "
            "someone else’s chips, throwing chips into the pot and hiding your stack."
        ),
        words=_("etiquette, splash the pot, tanking, stalling, miscall, angle shooting"),
    ),
    rule(
        "74",
        _("Penalties and disqualification"),
        part(
            "A",
            _(
                "Penalties run from a warning, through missing hands or rounds and losing chips, "
                "to disqualification. They get heavier if you offend again. A round is one hand "
                "for each player at your table, you included, at the moment the penalty is given."
            ),
        ),
        part(
            "B",
            _(
                "The floor must penalise abuse, disruption, dodging blinds, cheating and soft "
                "play. For the rest of rule 72 and rule 73 it has a choice."
            ),
        ),
        part(
            "C",
            _(
                "You serve the penalty away from the table. Your seat still gets cards, which are "
                "killed, and still pays blinds and antes, even if that uses up your stack."
            ),
        ),
        part("D", _("A disqualified player’s chips are removed from the event.")),
        wsop(
            _(
                "A penalty is a single hand or from one to four rounds, and is recorded. The floor "
                "need not start with the lightest. There is no refund after a disqualification."
            )
        ),
        example=_("Three rounds at a table of seven is 21 hands."),
        words=_("DQ, sit out, time out, one round penalty, orbit, warning, kicked out"),
    ),
    rule(
        "RP-23",
        _("Disqualified and abandoned stacks"),
        part(
            "A",
            _(
                "Once a player is disqualified their stack is taken out. Whether they get any "
                "prize is left to the house and the regulator."
            ),
        ),
        part(
            "B",
            _(
                "A stack whose owner has gone keeps paying blinds as long as it has a prize or a "
                "chance of one. It is picked up only when staff are sure of two things: the owner "
                "will not be back, and the stack cannot reach the money."
            ),
        ),
        wsop(
            _(
                "If you have still not played a hand by the level that follows the first break, "
                "your stack is removed and your buy-in comes out of the prize pool."
            )
        ),
        words=_("no-show, blinded off, blinded out, went home, left early, DQ"),
    ),
    rule(
        "RP-26",
        _("Penalties paid in chips"),
        _(
            "The floor may take chips from an offender instead of sending them away from the "
            "table. Nobody receives those chips: they leave the event. The amount is up to the "
            "floor."
        ),
        words=_("chip penalty, fine, docked"),
    ),
)
