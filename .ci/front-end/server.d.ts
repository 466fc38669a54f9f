// What the server sends. generated/models.d.ts is made from the pydantic models on every check.

type Server = import("./generated/models").Server;

type State = Omit<Server["state"], "levels"> & { levels: Row[] };
type Game = State["rotation"][number];
type FlightState = NonNullable<State["flight"]>;

type TableState = Server["table"];
type StaffTableState = Server["staff_table"];
type DealerNotes = NonNullable<StaffTableState["dealer"]>;
type Hand = NonNullable<TableState["hand"]>;
type HandPlayer = Hand["players"][number];
type Pot = Hand["pots"][number];
type Offer = NonNullable<Hand["offer"]>;
type SeatState = Server["seat"];
type OwnCards = Server["own_cards"];
type ReplayMoment = Server["replay_moment"];

/** A key of the translated words. */
type Word = Server["word"];

// A row of the structure. `Level.as_json` leaves out the fields that are not set.
type Stakes = Pick<Server["level"], "small_blind" | "big_blind" | "ante"> &
  Partial<Pick<Server["level"], "ante_kind" | "betting" | "game" | "limits" | "bring_in">> & {
    // A hand's stakes have these in place of `limits`.
    min_bet?: number | null;
    big_bet?: number | null;
  };
type RowFlag = "ends_registration" | "ends_rebuys" | "pause_after" | "end_of_day";
type Row = Pick<Server["level"], "seconds"> &
  Partial<Pick<Server["level"], RowFlag | "colour_up" | "note">> &
  ({ break: true } | ({ break?: undefined } & Stakes));

/** A player's seat, as `note_of` in tournaments/state/snapshots.py describes it. It has no model. */
interface SeatNote {
  table: number | null;
  seat: number | null;
  section: string;
  from_table: number | null;
  from_seat: number | null;
  moved_at_ms: number | null;
}

/** A note for one player. At a delayed table it names no seat, and only asks for a refresh. */
type PlayerNote = (SeatNote & { refetch?: true }) | { refetch: true };

/** One message on a socket (live/outbox.py). Staff at a table get only the state's version. */
type Frame<Sent> =
  Sent | Pick<State, "version" | "epoch"> | { you: PlayerNote; version: number } | { beat: true } | { resync: true };
