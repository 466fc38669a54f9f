"""What counts as an action, and whose turn it is."""

from engine.rulebook.entries import Subject, derived, part, wsop

rule = Subject("Making a bet").rule
ACTING = (
    rule(
        "3",
        "The words for an action",
        (
            "The recognised words are check, bet, call, raise, fold, all-in and complete, with "
            "“pot” added in pot-limit. A local expression binds you too if its meaning is plain. "
            "Tapping the table means check."
        ),
        words="terminology, verbal, tap the table, knock, gestures",
    ),
    rule(
        "42",
        "Words or chips: which counts",
        (
            "You can act by speaking or with chips, and you are held to the one that came first. "
            "If you do both at once, your words count as long as they are clear, and your chips "
            "count if they are not. The floor settles any conflict or doubt that remains."
        ),
        part(
            "C",
            (
                "A number spoken by itself is read just as that many chips would be, put out in "
                "silence."
            ),
        ),
        example="The bet is 600 and you say only “seven hundred”. By rule 45 that is a call.",
        words="verbal is binding, declaration, said one thing, announce",
    ),
    rule(
        "43",
        "Ways to call",
        (
            "You have called if you say “call” or put out just the right amount. You have also "
            "called if, saying nothing, you put out a single larger chip (rule 46), or several "
            "chips that come to a call under rule 47."
        ),
        (
            "Flicking in a small chip against a much bigger bet leaves it to the floor, who can "
            "make you call in full and add a penalty."
        ),
        words="flat call, one chip call, token chip, flick in",
    ),
    rule(
        "44",
        "Ways to raise",
        (
            "In no-limit and pot-limit there are two ways. Either state the full amount before "
            "your chips go out, or move all of them forward in one go. Anything in instalments "
            "falls under rule 58."
        ),
        words="one motion, announce a raise, how to raise",
    ),
    rule(
        "58",
        "String bets",
        (
            "You cannot put out some chips and then return to your stack to add to them. The extra "
            "chips are handed back."
        ),
        derived(
            "What went out first is your action, and rule 45, rule 46 and rule 47 say what it "
            "amounts to."
        ),
        example=(
            "Facing 400, you silently put out 400 and then reach for 800 more. You have called."
        ),
        words="string raise, two motions, going back for more, I call and raise",
    ),
    rule(
        "51",
        "A wrong count does not change the bet",
        (
            "When you call, you call what was really bet, even if the dealer or the bettor told "
            "you a different figure. In a hard case the floor may ease this under rule 1."
        ),
        words="accepted action, miscount, dealer said wrong amount",
    ),
    rule(
        "57",
        "Saying the wrong word",
        (
            "If nobody has bet, “call” is taken as a check, and “raise” obliges you to bet the "
            "minimum or more. If there is a bet and you say “check”, you may still call or fold, "
            "but you may not raise."
        ),
        words="invalid declaration, misspoke, call with no bet, check facing a bet",
    ),
    rule(
        "59",
        "A number that could mean two things",
        (
            "If the amount you name can be taken more than one way, it is the highest sensible, "
            "legal reading that does not exceed the pot. Bets not yet pulled in count as part of "
            "the pot."
        ),
        example=(
            "Blinds are 100 / 200 and you say “bet four”. With 2,500 in the pot that is 400. With "
            "6,000 it is 4,000."
        ),
        words="ambiguous bet, unclear amount, five hundred or five thousand",
    ),
    rule(
        "60",
        "Folding when you need not",
        (
            "If you fold before your turn, or when you could have checked, you are out of the hand "
            "all the same, and you may get a penalty."
        ),
        words="open fold, fold out of turn, non-standard fold",
    ),
    rule(
        "61",
        "Conditional and early statements",
        (
            "Say what you will do if another player does something, and the floor may hold you to "
            "it, penalise you, or both. Say “call” before a raiser has named the amount, and you "
            "may have to call whatever it proves to be."
        ),
        words="if you bet I call, I call anything, premature call",
    ),
    rule(
        "62",
        "Asking for a count",
        (
            "You have a right to an exact count only when the turn is yours and the bet to you is "
            "an all-in."
        ),
        words="how much do you have, count the stack, chip count",
    ),
    rule(
        "64",
        "A chip found after an all-in",
        (
            "If an all-in is called and the player then finds another chip, the floor rules "
            "whether it was part of the bet. A chip that was not wins nothing. Nor does it save "
            "its owner if they lose, and the floor may pass it to the winner."
        ),
        words="hidden chip, chip left behind, chip under cards",
    ),
    rule(
        "RP-22",
        "Tossing in a bounty or time chip",
        (
            "Do not put these forward as a gesture. The floor can treat that as a call, or as "
            "going all-in."
        ),
        words="bounty chip, time bank chip, knockout chip",
    ),
)

rule = Subject("Acting in turn").rule
TURNS = (
    rule(
        "52",
        "Action in turn is binding",
        "What you say or do on your turn cannot be taken back.",
        words="take it back, change my mind, verbal is binding",
    ),
    rule(
        "53",
        "Calling with too few chips",
        part(
            "A",
            (
                "Once you say “call” or “raise”, you owe the whole of the current bet, whatever "
                "you thought it was."
            ),
        ),
        part(
            "B",
            (
                "Suppose you put out too little, in turn, without saying “call”. You must make it "
                "up if only two players are in the pot, or if you were facing the first bet of the "
                "street, which before the flop is the big blind. In other cases the floor chooses: "
                "you call in full, or you may fold and leave behind what you put out."
            ),
        ),
        part(
            "C",
            (
                "If several players in a row came up short, the first of them is corrected and the "
                "floor decides about the rest."
            ),
        ),
        words="undercall, short call, did not see the raise",
    ),
    rule(
        "55",
        "Acting out of turn",
        part(
            "A-1",
            (
                "With three or more in the hand, the turn returns to the player it belonged to. "
                "Your early action is binding unless somebody bets or raises before play gets to "
                "you. If somebody does, you take your chips back and choose afresh. An early fold "
                "is binding whatever happens. You can be penalised either way."
            ),
        ),
        part(
            "A-2",
            (
                "If you are skipped, speak up. If you had the chance, stayed quiet, and "
                "substantial action (rule 38) followed, that action holds. The floor then decides "
                "about your hand, and can kill it or forbid you to bet or raise."
            ),
        ),
        part(
            "B",
            (
                "With two in the hand, checking ahead of your turn costs you the right to bet or "
                "raise on that street."
            ),
        ),
        wsop(
            "That last limit applies only if the round started with two players, and the "
            "dealer did not invite the check."
        ),
        example=(
            "Ann bets 500 and Cal says “call” before Ben has acted. If Ben calls or folds, Cal has "
            "called. If Ben raises, Cal has every option again."
        ),
        words="OOT, skipped player, acted early, jumped the gun, action changes",
    ),
)
