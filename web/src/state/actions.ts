// All that can happen to the state.

import type { Cells, Moves, Report } from "../library";
import type { Choice } from "./entry";
import type { Job } from "./job";
import type { Notice, Order, Picture, Saved, Screen, Settings, Sheet } from "./state";

export type PlayAction =
  | { type: "slide"; moves: Moves; now: number }
  | { type: "undo" | "redo" | "restart" }
  /** Takes the game to these moves from the start, as from a review or an answer. */
  | { type: "playOn"; moves: Moves }
  | { type: "order"; change: Partial<Order> }
  | { type: "shuffle"; seed: number }
  /** Goes back to the game in this place on the shelf. */
  | { type: "resume"; place: number };

export type AnswerAction =
  | { type: "stepTo"; step: number }
  | { type: "answerFrom"; origin: Moves }
  | { type: "autoplay" | "autoplayStep" | "takeShorter" | "rowByRow" | "stopSearch" | "resumeSearch" };

export type CheckAction =
  { type: "typeMoves"; text: string } | { type: "check" | "reviewGame" } | { type: "reviewAt"; place: number };

export type EntryAction =
  | { type: "tap"; choice: Choice }
  | { type: "resize"; shape: string }
  | { type: "setGoal"; goal: Cells }
  | { type: "typeBoard"; text: string }
  | { type: "enterAfresh" | "enterGame" | "enterGoal" | "leaveGoal" }
  | { type: "undoEntry" | "clearEntry" | "paste" | "repair" | "finishEntry" };

export type SearchAction =
  { type: "reported"; job: Job; report: Report } | { type: "ended"; job: Job; hasFailed: boolean };

export type PageAction =
  | { type: "show"; screen: Screen }
  /** Opens a sheet, or with none closes it. */
  | { type: "open"; sheet?: Sheet }
  | { type: "set"; change: Partial<Settings> }
  | { type: "notify"; notice?: Notice }
  | { type: "readPicture"; isReading: boolean }
  | { type: "picture"; picture?: Picture }
  /** `isOwn` is for an address that the page wrote itself, and that may lag behind the game. */
  | { type: "visit"; hash: string; isOwn: boolean }
  /** `isInUse` says whether the user is in this tab, and not in the one that has saved. */
  | { type: "savedElsewhere"; saved: Saved; isInUse: boolean }
  | { type: "hidden" };

export type Action = PlayAction | AnswerAction | CheckAction | EntryAction | SearchAction | PageAction;
export type Dispatch = (action: Action) => void;
