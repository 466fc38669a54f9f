"""Who decides, how players are to behave, and what happens when they do not."""

from engine.rulebook.entries import Subject, part, wsop

rule = Subject("Who decides").rule
AUTHORITY = (
    rule(
        "1",
        "The floor’s decision",
        (
            "When following a rule to the letter would be unfair, the floor may choose the fair "
            "result instead. What the floor decides is final."
        ),
        (
            "The TDA’s rules are used alongside the house’s own, and both give way to a gaming "
            "regulator."
        ),
        words=(
            "floor call, tournament director, TD, ruling, fairness, appeal, best interest of the "
            "game"
        ),
    ),
    rule(
        "RP-24",
        "What staff may tell you",
        (
            "On your turn, staff can explain the rule that applies and give you facts, such as the "
            "price of a call or whether someone would still be allowed to raise. They will not "
            "suggest what to do, even by the way they put it."
        ),
        words="ask the dealer, what are my options, help",
    ),
)

rule = Subject("Conduct and penalties").rule
CONDUCT = (
    rule(
        "5",
        "Phones, devices and charts",
        part("B", "Keep phones and other devices off the table."),
        part("C", "While you have a live hand, leave them alone altogether."),
        part(
            "D",
            (
                "Strategy charts and tools are banned at the table, whether or not you are in a "
                "hand."
            ),
        ),
        words="mobile, cell phone, texting, tablet, solver, app, GTO, electronics",
    ),
    rule(
        "32",
        "Being at your seat for the deal",
        (
            "Your hand is live only if you can reach your chair as the final hole card goes out. "
            "If you cannot, the dealer kills it and nobody may look at it. Any blind or ante you "
            "owed stays in the pot."
        ),
        words="away, absent, missed hand, late back, toilet, dead hand",
    ),
    rule(
        "33",
        "Staying while your hand is live",
        (
            "Remain at the table for as long as you are in a hand, right up to the showdown. Being "
            "all-in is no exception, and leaving can earn a penalty."
        ),
        words="leaving the table, walk away",
    ),
    rule(
        "69",
        "No advice or talk about hands",
        (
            "During a hand, do not tell anyone how to play, and do not discuss what is in a hand, "
            "whether it is still live or has been folded."
        ),
        words="one player to a hand, table talk, coaching, disclosure, speech play",
    ),
    rule(
        "70",
        "Showing your cards too soon",
        (
            "If you reveal your cards while somebody still has a decision to make, your hand is "
            "not dead. You can be given a penalty, which begins once the hand is over."
        ),
        wsop("The penalty is always given."),
        words="exposed hand, exposing cards, flashed, show one",
    ),
    rule(
        "71",
        "Soft play and collusion",
        (
            "Going easy on another player can lose you chips or your place in the event. Passing "
            "chips on purpose, or any other working together, gets you disqualified."
        ),
        (
            "Checking behind on the river with a hand that nothing can beat or tie does not, by "
            "itself, prove soft play."
        ),
        words="cheating, chip dumping, teaming, checking the nuts, check it down",
    ),
    rule(
        "72",
        "Behaviour at the table",
        (
            "Abusing people or disrupting the event always brings a penalty under rule 74. The "
            "floor may also penalise such things as running down another person’s play, offensive "
            "clothes, masks, being intoxicated and poor hygiene."
        ),
        words="etiquette, swearing, drunk, abuse, berating, face covering",
    ),
    rule(
        "73",
        "Manners during a hand",
        (
            "The floor may penalise habits that spoil a hand. Among them are wasting time, acting "
            "before your turn, announcing a hand you do not have, revealing cards, handling "
            "someone else’s chips, throwing chips into the pot and hiding your stack."
        ),
        words="etiquette, splash the pot, tanking, stalling, miscall, angle shooting",
    ),
    rule(
        "74",
        "Penalties and disqualification",
        part(
            "A",
            (
                "Penalties run from a warning, through missing hands or rounds and losing chips, "
                "to disqualification. They get heavier if you offend again. A round is one hand "
                "for each player at your table, you included, at the moment the penalty is given."
            ),
        ),
        part(
            "B",
            (
                "The floor must penalise abuse, disruption, dodging blinds, cheating and soft "
                "play. For the rest of rule 72 and rule 73 it has a choice."
            ),
        ),
        part(
            "C",
            (
                "You serve the penalty away from the table. Your seat still gets cards, which are "
                "killed, and still pays blinds and antes, even if that uses up your stack."
            ),
        ),
        part("D", "A disqualified player’s chips are removed from the event."),
        wsop(
            "A penalty is a single hand or from one to four rounds, and is recorded. The floor "
            "need not start with the lightest. There is no refund after a disqualification."
        ),
        example="Three rounds at a table of seven is 21 hands.",
        words="DQ, sit out, time out, one round penalty, orbit, warning, kicked out",
    ),
    rule(
        "RP-23",
        "Disqualified and abandoned stacks",
        part(
            "A",
            (
                "Once a player is disqualified their stack is taken out. Whether they get any "
                "prize is left to the house and the regulator."
            ),
        ),
        part(
            "B",
            (
                "A stack whose owner has gone keeps paying blinds as long as it has a prize or a "
                "chance of one. It is picked up only when staff are sure of two things: the owner "
                "will not be back, and the stack cannot reach the money."
            ),
        ),
        wsop(
            "If you have still not played a hand by the level that follows the first break, "
            "your stack is removed and your buy-in comes out of the prize pool."
        ),
        words="no-show, blinded off, blinded out, went home, left early, DQ",
    ),
    rule(
        "RP-26",
        "Penalties paid in chips",
        (
            "The floor may take chips from an offender instead of sending them away from the "
            "table. Nobody receives those chips: they leave the event. The amount is up to the "
            "floor."
        ),
        words="chip penalty, fine, docked",
    ),
)
