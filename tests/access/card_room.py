"""A card room with one of everything, and the same awkward text in every field that is typed."""

import re
from contextlib import contextmanager
from copy import deepcopy
from datetime import timedelta
from functools import cached_property
from urllib.parse import quote

from django.db import transaction
from django.test import Client
from django.utils import timezone

from accounts import setup, staff
from accounts.models import Role, StaffLink
from leagues.models import ImportedResult
from screens.bodies import SHOWS
from tests.access import routes
from tests.leagues import Season
from tests.screens.conftest import Television
from tests.support.api import LEVELS, Api, Night
from tests.support.flights import Festival
from tests.support.tables import Dealer, Phone, work
from tests.tournaments.branding.samples import picture, wav
from tournaments.models import Deal, MailConsent, Player, SignUp, Tournament, Upload
from tournaments.state import lookups

# A formula, a tag, a way out of each kind of quote, and fields for three kinds of template.
TEXT = "=<x-x>\"x='{{7*7}}{n}%s;\\é"
EMAIL = "private@example.com"
NOTE = "Secret note"
POSTER = {"description": TEXT, "venue_address": TEXT, "starts_at": timezone.now().isoformat()}


@contextmanager
def rolled_back():
    try:
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
    finally:
        lookups._at_version.cache_clear()  # a version that was rolled back will be used again


@contextmanager
def no_trace(browser):
    """Without its cookies back, a link that was opened on the way would change who it is."""
    cookies = deepcopy(browser.cookies)
    with rolled_back():
        yield
    browser.cookies = cookies


class CardRoom:
    """`ids` has something real for each part of an address, and for each field of a body."""

    def __init__(self):
        code = setup.code()
        setup.create_first_director(code, TEXT, "felt and chips")
        self.api, self.ids = Api.director(TEXT), {"code": code}
        self.api.check = lambda slug: None
        self._house()
        self.game = self._scored()
        self.dealt, self.bagged, self.finished = self._dealt(), self._bagged(), self._finished()
        self.ids["deal_id"] = self._dropped_deal()
        self._league()
        self._festival()
        self._directory()
        self._phone()
        self.tv = Television().paired(self.api, self.game, name=TEXT)
        self.ids |= {"tv_id": self.tv.id, "slug": self.game.slug, "dealt": self.dealt.slug}
        tomorrow = timezone.now() + timedelta(days=1)
        plan = {"template": self.game.slug, "name": TEXT, "repeats": "daily", "days_ahead": 0}
        self.ids["series_id"] = self.api.post("/series", plan)["id"]
        self.ids["date"] = str(tomorrow.date() + timedelta(days=1))

    def night(self, players=0, **terms):
        return Night.create(self.api, players, **{"name": TEXT, "staff_notes": NOTE} | terms)

    def _house(self):
        post = self.api.post
        look = post("/looks", {"name": TEXT, "ticker": TEXT, "in_lobby": True})["id"]
        post(f"/looks/{look}/logo", picture())
        post(f"/looks/{look}/sounds/level", wav())
        slides = post(f"/looks/{look}/slides?caption={quote(TEXT)}", picture("red"))["slides"]
        tables = [{"numbers": "1-6", "section": TEXT.replace(";", "")}]
        account = {"name": f"{TEXT} 2", "role": "floor", "password": "felt and chips"}
        link = post("/staff/links", {"label": TEXT, "role": "floor"})
        self.ids |= {
            "look_id": look,
            "slide_id": slides[0]["id"],
            "digest": Upload.objects.first().digest,
            "plan_id": post("/floor-plans", {"name": TEXT, "tables": tables})["id"],
            "structure_id": post("/structures", {"name": TEXT, "levels": LEVELS})["id"],
            "rule_id": post("/house-rules", {"title": TEXT, "text": TEXT})["id"],
            "account_id": post("/staff/accounts", account)["id"],
            "link_id": link["id"],
            "staff_secret": link["token"],
        }

    def _scored(self):
        """In play, with a hand behind it, another under way, and the floor kept busy."""
        game = self.night(
            12,
            room_code=True,
            self_registration=True,
            **POSTER,
            staff_notes=f"{NOTE} {TEXT}",
            bounty_minor=2000,
            max_rebuys=2,
            add_on_chips=1000,
            prices=[{"name": TEXT, "sale": "extra", "staff_minor": 500}],
            floor_plan_id=self.ids["plan_id"],
        )
        game.do("payouts", mode="automatic", goods=[{"place": 1, "name": TEXT}])
        waiting = game.do("alternates", name=f"{TEXT} too", email=f"{TEXT}{EMAIL}")
        entry = game.enter(TEXT, email=EMAIL, extras=[TEXT])["id"]
        game.do("clock/start")
        bust = game.bust(game.ids[0], eliminated_by=[entry], reason=TEXT)
        game.do("seating/redraw")
        if entry not in game.at(1):
            game.do("seating/swap", entry_id=entry, with_entry_id=game.at(1)[0])
        dealer = Dealer(game).start(*[5000] * 9)
        dealer.fold_round()
        dealer.deal()
        ruling = game.do("rulings", table=1, entry_ids=[entry], decision=TEXT, note=NOTE + TEXT)
        penalty = game.do("penalties", entry_id=entry, kind="hands", amount=2, reason=NOTE + TEXT)
        game.do("calls/pass", call_id=game.do("calls", table=2)["id"], reason=TEXT)
        call = dealer.night.do("calls", table=1)["id"]
        game.do("announcements", text=TEXT)
        game.do("ticker", text=TEXT)
        game.do("hand-for-hand/start")
        self.ids |= {
            "entry_id": entry,
            "player_id": Player.objects.get(email=EMAIL).pk,
            "event_id": bust["event_id"],
            "busted_id": bust["finishes"][0]["id"],
            "sign_up_id": waiting["id"],
            "ruling_id": ruling["id"],
            "penalty_id": penalty["id"],
            "call_id": call,
            "player_secret": game.entry(entry)["link"].removeprefix("/p/"),
            "sign_up_secret": SignUp.objects.get().secret,
            "room_secret": Tournament.objects.get(slug=game.slug).room_secret,
            "watch_secret": Tournament.objects.get(slug=game.slug).watch_secret,
        }
        return game

    def _dealt(self):
        game = self.night(2, dealt=True, draw=False)
        game.enter(player_id=self.ids["player_id"])
        game.do("draw")
        *_others, self.phone = [Phone(game, entry).claim() for entry in game.entries]
        game.do("clock/start")
        work()
        return game

    def _bagged(self):
        """Its first flight has bagged."""
        first = Festival.create(self.night, 3, 2, flight={"name": TEXT}).flights[0]
        first.enter(player_id=self.ids["player_id"])
        first.do("clock/start")
        first.bag()
        return first

    def _finished(self):
        """By a deal."""
        game = self.night(3)
        game.enter(player_id=self.ids["player_id"])
        for command in ("clock/start", "registration/close"):
            game.do(command)
        game.bust(game.ids[0])
        game.do("counts", counts=dict(zip(game.ids, (20_000, 10_000, 10_000), strict=True)))
        deal = game.do("deals", method="even")["id"]
        game.do("deals/consent", deal_id=deal, entry_ids=game.ids)
        game.do("deals/make", deal_id=deal)
        return game

    def _dropped_deal(self):
        """So that the tournament in play has one too."""
        deal = Deal.objects.get()
        deal.pk, deal.tournament = None, Tournament.objects.get(slug=self.game.slug)
        deal.state = "dropped"
        deal.save()
        return deal.pk

    def _league(self):
        league = self.api.post("/leagues", {"name": TEXT, "season": {"name": TEXT}})
        season = Season(self.api, league["seasons"][0]["id"])
        season.do("nights", tournament=self.finished.slug)
        brought = season.bring(
            "Place,Name\n1,Wren Tarn\n2,Yves Quill", name=TEXT, date="2026-01-08"
        )
        result = ImportedResult.objects.first()
        bonus = season.do("bonuses", player_id=self.ids["player_id"], points=1, reason=TEXT)
        self.ids |= {
            "league": league["slug"],
            "season_id": season.id,
            "import_id": brought["id"],
            "night_id": result.night_id,
            "result_id": result.pk,
            "bonus_id": bonus["id"],
        }

    def _festival(self):
        """With a bracket of another game, whose first match is over."""
        levels = [LEVELS[0] | {"game": TEXT, "note": TEXT}, *LEVELS[1:]]
        self.bracket = self.night(3, draw=False, format="heads_up", levels=levels, **POSTER)
        self.bracket.enter(player_id=self.ids["player_id"])
        self.bracket.do("draw")
        self.bracket.do("clock/start")
        self.bracket.bust(self.bracket.ids[0])
        slug = self.api.post("/festivals", {"name": TEXT, "description": TEXT})["slug"]
        for game in (self.bracket, self.finished, self.bagged):
            self.api.post(f"/festivals/{slug}/events", {"tournament": game.slug})
        self.ids["festival"] = slug

    def _directory(self):
        details = dict.fromkeys(("name", "nickname", "phone", "member_number", "country"), TEXT)
        details |= {"email": f"{TEXT}{EMAIL}", "notes": NOTE + TEXT}
        self.api.post(f"/players/{self.ids['player_id']}", details)
        twin = self.ids["other_id"] = self.api.post("/players", {"name": TEXT})["id"]
        self.api.post(f"/players/{twin}/bar", {"reason": NOTE + TEXT})

    def _phone(self):
        player = f"/players/{self.ids['player_id']}"
        self.api.post(player, {"email": EMAIL})  # mail needs a real address, but only to agree
        self.api.post(f"{player}/mail", {"agrees": True})
        self.api.post(player, {"email": f"{TEXT}{EMAIL}"})
        self.ids["pass_secret"] = self.api.post(f"{player}/pass")["secret"]
        self.ids["mail_secret"] = MailConsent.objects.get().secret
        self.coming = self.night(
            2, self_registration=True, show_replies=True, max_players=3, **POSTER
        )
        self.coming.do("replies", player_id=self.ids["player_id"], answer="in")
        self.coming.do("replies", name=f"{TEXT} too", answer="in")

    def address(self, route, **others):
        """A route, with real ids for its {names} or <names>."""
        values = self.ids | PLAIN_PARTS
        for pattern, parts in OWN_PARTS.items():
            if re.search(pattern, route):
                values |= {part: values.get(name, name) for part, name in parts.items()}
        values |= others
        return re.sub(r"[{<](\w+)[}>]", lambda part: str(values[part[1]]), route)

    @cached_property
    def pages(self):
        """Every page as a director gets it, and those that differ in the other tournaments."""
        browser, _api = self.viewer("house director")
        browser.get(f"/p/{self.ids['player_secret']}")
        browser.get(f"/p/{self.phone.secret}")
        browser.cookies["shuffleup_pass"] = self.ids["pass_secret"]
        addresses = [self.address(route) for route in routes.pages() if "/do/" not in route]
        addresses += [f"/t/{self.game.slug}/display?show={show}&table=1" for show in SHOWS]
        for game, pages in (
            (self.coming, "/ invite tick-in desk join"),
            (self.dealt, "me console tables/1"),
            (self.bracket, "/ bracket floor blinds display display?show=bracket"),
            (self.bagged, "console flights bags through through.csv print/tags"),
            (self.finished, "console display results results.csv cage settle-up deal places"),
        ):
            addresses += [f"/t/{game.slug}/{page.strip('/')}" for page in pages.split()]
        addresses += [f"{self.address(each)}?q={quote(TEXT[:6])}" for each in SEARCHES.split()]
        pages = []
        for address in addresses:
            with no_trace(browser):
                pages.append((address, browser.get(address)))
        assert [address for address, page in pages if page.status_code == 403] == [
            self.address("/setup/<code>")
        ]
        return pages

    def viewer(self, name):
        """A browser for the pages, and a client for the API."""
        browser, token, here = Client(raise_request_exception=False), None, self.game.slug
        match name.split():
            case [role] if role in Role.values:
                user = staff.create_account(name, Role(role), None)
                browser.force_login(user, "django.contrib.auth.backends.ModelBackend")
                token = staff.issue_token(user)
            case [whose, role] if role in Role.values:
                scope = {"house": "", "revoked": "", "stray": self.finished.slug}.get(whose, here)
                table = {"own": 1, "next": 2}[whose] if role == "dealer" else None
                link = StaffLink.objects.create(label=name, role=role, scope=scope, table=table)
                assert browser.get(link.get_absolute_url()).status_code == 302
                token = link.secret
                if whose == "revoked":
                    self.api.post(f"/staff/links/{link.pk}/revoke")
            case ["player"] | ["stray", "player"]:
                secret = self.ids["player_secret"] if name == "player" else self.phone.secret
                assert browser.get(f"/p/{secret}").status_code == 302
                token = f"{secret}.{self.phone.device}"
                browser.cookies.pop("shuffleup_pass", None)  # so that it has only the one link
            case ["player", "by", "pass"]:
                assert browser.get(f"/pass/{self.ids['pass_secret']}").status_code == 302
                token = f"{self.ids['pass_secret']}.{self.phone.device}"
            case ["room", "phone"]:
                browser.get(f"/r/{self.ids['room_secret']}")
                picked = browser.post(f"/t/{here}/who", {"entry_id": self.ids["entry_id"]})
                token = f"{next(iter(picked.cookies.values())).value}.{self.phone.device}"
            case ["watcher"]:
                assert browser.get(f"/watch/{self.ids['watch_secret']}").status_code == 302
            case ["tv"]:
                browser.cookies.update(self.tv.browser.cookies)
            case _:
                assert name == "stranger"
        headers = {"Authorization": f"Bearer {token}"}
        return browser, Client(raise_request_exception=False, headers=headers) if token else browser


SEARCHES = """/rules /directory /t/<slug>/ /t/<slug>/players /t/<slug>/matches/bust
/t/<slug>/matches/desk /t/<slug>/record /t/<slug>/receipts"""
PLAIN_PARTS = {"number": 1, "hand": 1, "hand_number": 1, "key": "chips", "name": "accounts.csv"}
PLAIN_PARTS |= {"cue": "level", "use": "level", "background": "102030", "accent": "f0c040"}
OWN_PARTS = {
    r"^/(api/v1/)?leagues/": {"slug": "league"},
    r"^/(api/v1/)?festivals/": {"slug": "festival"},
    r"/reports/exports/": {"name": "summary.csv"},
    r"/seat/rebuy": {"slug": "dealt"},
    r"^/link/": {"secret": "staff_secret"},
    r"^/p/": {"secret": "player_secret"},
    r"^/pass/": {"secret": "pass_secret"},
    r"^/unsubscribe/": {"secret": "mail_secret"},
    r"/result\.png": {"entry_id": "busted_id"},
    r"^/q/": {"secret": "sign_up_secret"},
    r"^/r/": {"secret": "room_secret"},
    r"^/watch/": {"secret": "watch_secret"},
    r"^/staff/": {"user_id": "account_id"},
    r"^/help/routes/": {"name": "post_tournaments"},
    r"^/help/images/": {"name": "display"},
    r"^/help/<": {"name": "api"},
    r"/hands\.": {"kind": "phhs"},
    r"/standings\.": {"kind": "csv"},
}
