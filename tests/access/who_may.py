"""Who may use each route, as the API reference and the manual say.

Nothing here comes from the code's own declarations. `~` stands for a tournament's address.
"""

# "own" links are for the tournament that is walked, and "stray" ones for another. The own dealer
# has the table that is walked, and the next dealer has the one beside it.
HOUSE_DIRECTOR = {"director", "house director"}
HOUSE_FLOOR = HOUSE_DIRECTOR | {"floor"}
HOUSE_CASHIER = HOUSE_DIRECTOR | {"cashier"}
DIRECTOR = HOUSE_DIRECTOR | {"own director"}
FLOOR = DIRECTOR | {"floor", "own floor"}
CASHIER = DIRECTOR | {"cashier", "own cashier"}
STAFF = FLOOR | CASHIER
DEALER = {"own dealer"}
DEALERS = DEALER | {"next dealer"}
STRAY = {"stray director"}
ANY_TOKEN = STAFF | DEALERS | STRAY
PLAYERS = {"player", "room phone", "player by pass"}
INSIDERS = STAFF | DEALERS | PLAYERS
INVITED = INSIDERS | {"watcher", "tv"}
ANYONE = INVITED | STRAY | {"stray player", "revoked director", "stranger"}
NOBODY = set()
AUDIENCE = "anyone, or if it is unlisted, the invited"

API = [
    (ANYONE, "GET /openapi.json"),
    (NOBODY, "GET /"),
    (AUDIENCE, "GET ~"),
    (
        ANY_TOKEN,
        """GET /tournaments /calendar /rules /house-rules /leagues /leagues/{slug}
        /seasons/{season_id} /seasons/{season_id}/standings /seasons/{season_id}/standings.{kind}
        /seasons/{season_id}/nights /seasons/{season_id}/nights/{night_id}/results
        /seasons/{season_id}/bonuses /players/{player_id}/history /leagues/{slug}/all-time
        /festivals /festivals/{slug} /festivals/{slug}/leaderboard
        POST /calc/structure /calc/read-players /calc/read-structure /calc/payouts /calc/read-tdt
        /calc/read-payouts /calc/icm /calc/equity /calc/replay /calc/silent-chips /calc/points
        /calc/rulings/chips /calc/rulings/spoken /calc/rulings/minimum-raise
        /calc/rulings/string-bet /calc/rulings/undercall /calc/rulings/underbet
        /calc/rulings/unclear-number /calc/rulings/pot-limit /calc/rulings/pot-miscount
        /calc/rulings/out-of-turn /calc/rulings/skipped /calc/rulings/substantial-action
        /calc/rulings/misdeal /calc/rulings/exposed-card /calc/rulings/premature-card
        /calc/rulings/wrong-flop /calc/rulings/button /calc/rulings/fouled-deck
        /calc/rulings/dropped-stub /calc/rulings/who-wins /calc/rulings/side-pots
        /calc/rulings/odd-chips /calc/rulings/order-of-showing /calc/rulings/right-to-see
        /calc/rulings/disputed-pot""",
    ),
    (
        INSIDERS,
        """GET ~/tables/{number} ~/hands ~/hands.{kind} ~/tables/{number}/hands/{hand}
        ~/entries/{entry_id}/hands ~/alerts
        POST ~/alerts""",
    ),
    (
        PLAYERS,
        """GET ~/seat ~/seat/cards ~/seat/floor ~/seat/report ~/seat/account ~/seat/table
        POST ~/seat/call ~/seat/call/withdraw ~/seat/report ~/seat/report/withdraw
        ~/seat/claim ~/seat/act ~/seat/wishes ~/seat/check-fold ~/seat/count""",
    ),
    ({"player", "player by pass"}, "POST ~/seat/deal"),
    ({"player by pass"}, "GET /me"),
    ({"stray player", "player by pass"}, "POST ~/seat/rebuy"),  # in a dealt tournament of theirs
    (
        STAFF,
        """GET ~/settings ~/structure ~/payouts ~/entries ~/results.csv ~/forecast ~/on-time
        ~/seating ~/seating/moves ~/seating/proposal ~/seating/proposals ~/tables ~/sign-ups
        ~/bounties ~/deals ~/flights ~/bags ~/bags.csv ~/bags/disputed ~/reports ~/look ~/events
        ~/entries/{entry_id}/room-pass ~/progress ~/replies ~/rounds
        POST ~/entries/no-show ~/head-count/bust ~/reports/confirm ~/reports/dismiss ~/busts/credit
        ~/bounties/draw ~/head-count/credit""",
    ),
    (DIRECTOR, "GET ~/events/{event_id}/undo POST ~/events/{event_id}/undo"),  # a director's bust
    (STAFF | DEALER, "POST ~/busts"),
    (FLOOR | DEALERS, "GET ~/floor POST ~/bags"),  # with no bagging, no table is in question
    (
        FLOOR | DEALER,
        """POST ~/counts ~/tables/start-scoring ~/tables/stop-scoring ~/tables/button ~/calls
        ~/calls/resolve ~/penalties/count ~/countdowns/stop ~/hand-for-hand/report ~/chips/race
        ~/bags/check ~/tables/{number}/deal ~/tables/{number}/act
        ~/tables/{number}/confirm ~/time-banks""",
    ),
    (
        FLOOR,
        """GET ~/deals/quote ~/rulings ~/penalties ~/chips/audit ~/tables/{number}/facts
        ~/entries/{entry_id}/conduct ~/links POST ~/entries/free-name ~/links/new-room-code
        POST ~/entries/new-link ~/deals/consent ~/deals/drop ~/busts/reorder ~/busts/reinstate
        ~/chips/adjust ~/chips/audit ~/draw ~/seating/redraw ~/seating/move ~/seating/swap
        ~/seating/fix ~/seating/release ~/seating/block ~/seating/unblock ~/seating/apply
        ~/seating/claim ~/seating/hand-back ~/seating/put-off ~/tables/open ~/tables/resize
        ~/tables/break ~/tables/break-order ~/tables/delay ~/tables/hold ~/tables/play-on
        ~/calls/claim ~/calls/pass ~/rounds/next ~/qualify
        ~/rulings ~/penalties ~/penalties/lift ~/countdowns ~/countdowns/time ~/hand-for-hand/start
        ~/hand-for-hand/release ~/hand-for-hand/ties ~/hand-for-hand/end ~/day/stop ~/day/end
        ~/bags/rule ~/announcements ~/announcements/take-down ~/ticker
        /tvs/{tv_id} /tvs/{tv_id}/forget""",
    ),
    (FLOOR | STRAY, "GET /tvs POST /tvs"),
    (DIRECTOR | STRAY, "POST /looks/backgrounds"),
    (
        CASHIER,
        """GET ~/cage ~/cage/accounts ~/receipts ~/ledger ~/exports/{name} ~/settle-up ~/regulars
        ~/regulars/sources
        POST ~/entries ~/entries/import ~/entries/import/preview ~/entries/re-enter
        ~/entries/unregister ~/entries/bots ~/entries/names ~/head-count/entries ~/head-count/rebuy
        ~/settle-up ~/alternates ~/sign-ups/confirm ~/sign-ups/to-the-back ~/sign-ups/remove
        ~/rebuys ~/add-ons ~/add-ons/many ~/extras ~/cage/pay ~/cage/take ~/cage/float
        ~/cage/count ~/cage/close ~/cage/identity ~/replies""",
    ),
    (
        DIRECTOR,
        """POST ~/settings ~/structure ~/payouts ~/payouts/publish ~/clock/start ~/clock/pause
        ~/clock/add ~/clock/set ~/clock/jump ~/clock/put-back ~/clock/keep ~/registration/close
        ~/registration/reopen ~/bounties/envelopes ~/deals ~/deals/make ~/cage/finalise
        ~/rulings/overrule ~/flights ~/flights/change ~/flights/remove ~/day/open
        ~/links/new-unlisted ~/invitations/mail GET ~/invitations""",
    ),
    (HOUSE_FLOOR | HOUSE_CASHIER, "GET /seasons/{season_id}/imports"),
    (HOUSE_FLOOR, "GET /floor-plans /floor-plans/{plan_id} /floor-plans/{plan_id}/tables"),
    (
        HOUSE_CASHIER,
        """GET /players/{player_id}/mail POST /players/{player_id}/mail /players/{player_id}/pass
        /players/{player_id}/pass/revoke""",
    ),
    (
        HOUSE_DIRECTOR,
        """GET /reports/summary /reports/exports/{name}
        POST /festivals /festivals/{slug} /festivals/{slug}/delete /festivals/{slug}/events
        /festivals/{slug}/events/remove /festivals/{slug}/schedule
        /festivals/{slug}/schedule/preview""",
    ),
    (HOUSE_CASHIER, "POST /players/import /players/import/preview"),
    (HOUSE_DIRECTOR, "GET /players.csv POST /tdt/imports /tdt/imports/preview /tdt/tournaments"),
    (HOUSE_CASHIER, "GET /players /players/barred /tickets POST /players /players/{player_id}"),
    (
        HOUSE_DIRECTOR,
        """GET /players/duplicates /players/{player_id}/merge /players/{player_id}/erase
        /structures /looks /looks/{look_id} /staff/accounts /staff/links /series
        /series/{series_id} /series/{series_id}/dates /backups /backups/now /backups/{name}
        /network POST /network
        /tournaments /floor-plans /floor-plans/{plan_id} /floor-plans/{plan_id}/delete
        /players/{player_id}/bar /players/{player_id}/bar/lift /players/{player_id}/merge
        /players/{player_id}/erase /structures /structures/{structure_id}/delete
        /looks /looks/{look_id} /looks/{look_id}/delete /looks/{look_id}/logo
        /looks/{look_id}/logo/delete /looks/{look_id}/slides /looks/{look_id}/slides/{slide_id}
        /looks/{look_id}/slides/{slide_id}/delete /looks/{look_id}/sounds/{cue}
        /looks/{look_id}/sounds/{cue}/delete /house-rules /house-rules/{rule_id}
        /house-rules/{rule_id}/delete /staff/accounts /staff/accounts/{account_id} /staff/links
        /staff/links/{link_id}/revoke /leagues /leagues/{slug} /leagues/{slug}/delete
        /leagues/{slug}/seasons /seasons/{season_id} /seasons/{season_id}/delete
        /seasons/{season_id}/nights /seasons/{season_id}/nights/next
        /seasons/{season_id}/nights/{night_id} /seasons/{season_id}/nights/{night_id}/delete
        /seasons/{season_id}/nights/{night_id}/results
        /seasons/{season_id}/nights/{night_id}/results/{result_id}
        /seasons/{season_id}/nights/{night_id}/results/{result_id}/delete
        /seasons/{season_id}/bonuses /seasons/{season_id}/bonuses/{bonus_id}
        /seasons/{season_id}/bonuses/{bonus_id}/delete /seasons/{season_id}/imports
        /seasons/{season_id}/imports/preview /seasons/{season_id}/imports/{import_id}/delete
        /series /series/{series_id} /series/{series_id}/stop /series/{series_id}/resume
        /series/{series_id}/skip /series/{series_id}/restore /series/{series_id}/open
        /series/{series_id}/separate-template""",
    ),
]

# A page under GET takes a POST from nobody else. `~/do/X` is for whoever may POST X in the API.
PAGES = [
    (
        ANYONE,
        """GET / /healthz /time /login /link/<secret> /p/<secret> /q/<secret> /watch/<secret>
        /watch/<secret>/tv /r/<secret> /rules /rules/house /guide /calendar /calendar.ics
        /display /tv /tv/code /TV /looks/colours/<background>-<accent>.css /looks/files/<digest>
        /leagues /leagues/<slug> /players/<player_id> /seasons/<season_id>/
        /seasons/<season_id>/all-time
        /seasons/<season_id>/points /seasons/<season_id>/nights /seasons/<season_id>/display
        /seasons/<season_id>/nights/<night_id> /seasons/<season_id>/standings.png
        /seasons/<season_id>/standings.html /seasons/<season_id>/standings.csv
        /me /me/manifest.json /pass/<secret> /unsubscribe/<secret> /watch/<secret>/invitation
        /watch/<secret>/poster.png /alerts.js /calendar/embed /leagues/<slug>/embed
        /festivals/<slug> /festivals/<slug>/results /festivals/<slug>/leaderboard
        POST /logout /alerts""",
    ),
    (NOBODY, "GET /setup/<code>"),  # once there is a director
    (
        AUDIENCE,
        """GET ~/ ~/me ~/join ~/prizes ~/blinds ~/rules ~/display ~/results ~/results.csv
        ~/through ~/through.csv ~/tables ~/tables/<number> ~/tables/<number>/state
        ~/tables/<number>/hands/<hand_number> ~/tables/<number>/hands/<hand_number>.phh
        ~/tables/<number>/hands/<hand_number>.txt ~/hands ~/hands.phhs ~/hands.txt
        ~/entries/<entry_id> ~/entries/<entry_id>/result.png ~/poster.png ~/calendar.ics ~/bracket
        POST ~/alerts""",
    ),
    (INSIDERS, "GET ~/who"),  # a player is sent on to their own page
    (ANY_TOKEN, "GET /access"),
    (STAFF | STRAY, "GET /tools/replay /tools/equity"),
    (STAFF | DEALERS, "GET ~/staff POST ~/do/structure"),  # no form can hold its levels, so 422
    (STAFF | DEALERS, "GET ~/progress"),
    (STAFF | DEALER, "GET ~/sheets/bust/<entry_id>"),
    (
        STAFF,
        """GET ~/players ~/moves ~/bounties ~/places ~/log ~/print/slips ~/print/moves
        ~/print/moves/<event_id> ~/print/seats ~/matches/bust ~/sheets/player/<entry_id>
        ~/sheets/credit/<entry_id> ~/sheets/sign-up/<sign_up_id> ~/sheets/who
        ~/sheets/undo/<event_id>""",
    ),
    (
        FLOOR | DEALER,
        """GET ~/tables/<number>/dealer ~/sheets/scoring/<number> ~/chips/race/<number>
        ~/sheets/bags/<number>""",
    ),
    (
        FLOOR,
        """GET ~/floor ~/rule ~/rule/<key> ~/rule/<key>/advice ~/record ~/record/<ruling_id>
        ~/chips/audit ~/chips/race ~/seating ~/deal ~/bags ~/print/tags ~/sheets/table/<number>
        ~/sheets/move/<entry_id> ~/sheets/announce ~/sheets/ticker ~/sheets/floor
        ~/sheets/countdown/<number> ~/sheets/penalty ~/sheets/penalty/<entry_id>
        POST ~/dealer-links/revoke ~/print/dealers ~/sheets/dealer-link/<number>""",
    ),
    (FLOOR | STRAY, "GET /tvs /links"),
    (DIRECTOR | STRAY, "POST /looks/backgrounds"),
    (DIRECTOR, "POST ~/do/display"),
    (ANYONE, "GET /help /help/routes /help/routes/<name> /help/images/<name>.png /help/<name>"),
    (
        CASHIER,
        """GET ~/desk ~/tick-in ~/players/import ~/players/names ~/add-ons ~/cage
        ~/cage/exports/<name> ~/settle-up ~/receipts ~/receipts/<number> ~/ledger ~/matches/desk
        ~/sheets/take-back/<entry_id> ~/sheets/account/<entry_id> ~/tick-in/matches ~/invite
        POST ~/desk/card""",
    ),
    (CASHIER | STRAY, "GET /directory/<player_id>"),  # the player has entered both tournaments
    (
        DIRECTOR,
        """GET ~/console ~/structure ~/structure/design ~/structure/import ~/payouts
        ~/payouts/import ~/settings ~/settings/prices ~/flights ~/flight ~/share ~/sheets/clock
        POST ~/sheets/phone ~/do/undo ~/invite/mail""",
    ),
    (HOUSE_FLOOR, "GET /floor-plans /floor-plans/<plan_id>"),
    (HOUSE_CASHIER, "GET /directory /directory/new /directory/import /directory/<player_id>/pass"),
    (HOUSE_DIRECTOR, "GET /directory/players.csv /tdt POST /tdt/read /tdt/new"),
    (
        HOUSE_DIRECTOR,
        """GET /staff /staff/accounts/<user_id> /new /designer /floor-plans/new
        /floor-plans/<plan_id>/edit /directory/duplicates /directory/<player_id>/merge
        /directory/<player_id>/merge/<other_id> /directory/<player_id>/erase
        /directory/<player_id>/bar /looks /looks/<look_id> /looks/<look_id>/preview /new-league
        /seasons/<season_id>/nights/<night_id>/edit /seasons/<season_id>/nights/new
        /seasons/<season_id>/nights/<night_id>/results/new
        /seasons/<season_id>/nights/<night_id>/results/<result_id> /seasons/<season_id>/scoring
        /seasons/<season_id>/bonuses /seasons/<season_id>/bonuses/<bonus_id>
        /seasons/<season_id>/import /seasons/<season_id>/settings /series /series/new
        /series/<series_id> /series/<series_id>/edit ~/leagues /backups /backups/now /backups/<name>
        /festivals /festivals/<slug>/settings /festivals/<slug>/import /reports
        /reports/exports/<name>
        POST ~/structure/library /network ~/display/keep
        /staff/links /staff/links/<link_id>/revoke /floor-plans/<plan_id>/delete
        /directory/<player_id>/bar/lift /looks/<look_id>/logo /looks/<look_id>/slides
        /looks/<look_id>/slides/<slide_id> /looks/<look_id>/sounds/<use>
        /looks/<look_id>/tournaments/<slug> /rules/house /seasons/<season_id>/nights/add
        /seasons/<season_id>/imports/<import_id>/remove""",
    ),
]

SOCKETS = [
    (ANYONE, "GET /ws/lobby"),
    (ANY_TOKEN, "GET /ws/access"),
    (AUDIENCE, "GET ~ ~?player=1 ~/tables/<number>"),
    (FLOOR | DEALER, "GET ~/tables/<number>?staff"),
    (NOBODY, "GET /"),  # any other path
]


def table(rows, tournament, before=""):
    """By method and route."""
    listed = {}
    for who, words in rows:
        for word in words.split():
            if word in ("GET", "POST"):
                method = word
                continue
            route = before + word.replace("~", tournament)
            assert (method, route) not in listed, route
            listed[method, route] = who
    return listed


def may(viewer, who, public):
    return viewer in ((ANYONE if public else INVITED) if who is AUDIENCE else who)
