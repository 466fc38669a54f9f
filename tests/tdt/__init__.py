"""Building .tdt files. Every name in these tests is made up."""

import json

from tests.spreadsheets.samples import zipped

START = 1_772_823_600_000  # 2026-03-06 19:00 UTC
WEEK = 7 * 24 * 3_600_000
LADDER = 'assign("points", n - r + 1 + numberOfHits)'


class New(dict):
    def __init__(self, class_name, /, **fields):
        super().__init__(fields)
        self.class_name = class_name


def written(value):
    if isinstance(value, New):
        fields = ", ".join(f"{key}: {written(item)}" for key, item in value.items())
        return f"new {value.class_name}({{{fields}}})"
    if isinstance(value, dict):
        return f"Map.from({written([list(pair) for pair in value.items()])})"
    if isinstance(value, list):
        return f"[{', '.join(map(written, value))}]"
    return json.dumps(value, ensure_ascii=False)


def sale(out_at=None, by="", amount=22, rake=2):
    """`out_at` is in minutes, and `by` lists the nicknames that knocked them out."""
    hitmen = [f"id-{name}" for name in by.split()]
    bust = out_at and New("GameBustOut", Time=START + 60_000 * out_at, HitmanUUID=hitmen)
    return New("GameBuyin", Amount=amount, Rake=[rake], Chips=5000, BustOut=bust)


def player(nickname, *buyins, **more):
    return New("GamePlayer", Name=New("PlayerName", Nickname=nickname), Buyins=list(buyins), **more)


def prize(place, amount, winners, percent=0):
    awarded = [f"id-{name}" for name in winners.split()]
    figures = {"Recipient": place, "Amount": percent, "CalculatedAmount": amount}
    return New("GamePrize", AwardedToPlayers=awarded, **figures)


def shed_players():
    return {
        "Ada": player("Ada", sale(10, "Ivo"), sale(55, "Zoë", 20, 0)),
        "Zoë": player("Zoë", sale(), AddOns=[sale(amount=10, rake=0)]),
        "Ivo": player("Ivo", sale(45, "Ada Zoë")),
        "Gil": player("Gil", sale(35, "Ada"), PointsAdjustment=-1),
        "Al": player("Al"),
    }


def tdt(players=None, week=0, season="2026", formula=LADDER, chops=(), money=None, **more):
    players = shed_players() if players is None else players
    config = New("GamePlayersConfig", FullCreditHit=True)
    levels = [
        New("GameRound", Minutes=20, SmallBlind=25, BigBlind=50),
        New("GameBreak", Minutes=10, ChipUp=True),
        New("GameRound", Minutes=30, SmallBlind=100, BigBlind=200, Ante=200),
    ]
    fields = {
        "UUID": "one-for-all",
        "Title": f"Night {week + 1}",
        "LeagueName": "Shed League",
        "SeasonName": season,
        "StartTime": START + week * WEEK,
        "Financials": New(
            "FinancialConfig", PointsForPlaying=New("UserFormula", Text=formula), **(money or {})
        ),
        "Players": New(
            "GamePlayers",
            Players={f"id-{key}": value for key, value in players.items()},
            Chops=New("GameChops", Chops=list(chops)),
            Config=config,
        ),
        "Levels": New("GameLevels", Levels=levels),
        "Prizes": New("GamePrizes", Prizes=[prize(1, 77, "Zoë", 70), prize(2, 33, "Ada", 30)]),
    }
    return f'{{ V: "3.7.2", T: {written(New("Tournament", **fields | more))} }}'.encode()


def zip_of(*files):
    return zipped({f"club/{number}.tdt": data for number, data in enumerate(files, 1)})
