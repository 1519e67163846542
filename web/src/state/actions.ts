// All that can happen to the state.

import type { Cells, Moves, Report } from "../library";
import type { StoredImage } from "../pieces";
import type { Kind, Reading } from "../vision/reading";
import type { Choice } from "./entry";
import type { Job } from "./job";
import type { Request } from "./screenshot";
import type { Notice, Order, Picture, Saved, Screen, Settings, Sheet, Work } from "./state";

export type PlayAction =
  | { type: "slide"; moves: Moves }
  | { type: "undo" | "redo" | "restart" }
  /** Takes the game to these moves from the start, as from a review or an answer, and then on by a player's slide. */
  | { type: "playOn"; moves: Moves; slid?: Moves }
  | { type: "order"; change: Partial<Order> }
  | { type: "shuffle"; seed: number }
  /** Goes back to the game in this place on the shelf. */
  | { type: "resume"; place: number };

export type AnswerAction =
  /** Each goes to the place after so many moves: by a step or a few, or from afar. */
  | { type: "stepTo" | "jumpTo"; made: number }
  /** The user has slid these tiles in place of the next step. */
  | { type: "slip"; moves: Moves }
  | { type: "answerFrom"; origin: Moves }
  | { type: "watch" | "watchNext" | "pause" | "takeShorter" | "rowByRow" | "stopSearch" | "resumeSearch" };

export type CheckAction =
  | { type: "typeMoves"; text: string }
  | { type: "check"; notation: string }
  | { type: "reviewGame" }
  | { type: "reviewAt"; place: number };

export type EntryAction =
  | { type: "tap"; choice: Choice }
  | { type: "resize"; shape: string }
  /** The first is for every board from now on, and the second for this one alone. */
  | { type: "setGoal" | "borrowGoal"; goal: Cells }
  | { type: "typeBoard"; text: string }
  | { type: "enterAfresh" | "enterByPasting" | "enterGame" | "enterGoal" | "leaveGoal" }
  | { type: "undoEntry" | "removeTile" | "clearEntry" | "paste" | "repair" | "finishEntry" };

export type ScreenshotAction =
  /** The first is of a new screenshot, and the second of the one on show. */
  | { type: "read" | "readAgain"; request: Request; reading: Reading; board: StoredImage }
  | { type: "tapPiece"; cell: number }
  | { type: "roll"; right: number; down: number }
  | { type: "swapSuspects" }
  /** `missing` is the number of the place in which the gap belongs. */
  | { type: "byHand"; kind: Kind; missing: number };

export type SearchAction =
  { type: "reported"; job: Job; report: Report } | { type: "ended"; job: Job; hasFailed: boolean } | { type: "retry" };

export type PageAction =
  | { type: "show"; screen: Screen }
  /** Opens a sheet, or with none closes it. */
  | { type: "open"; sheet?: Sheet }
  | { type: "set"; change: Partial<Settings> }
  | { type: "notify"; notice?: Notice }
  /** Brings back the work that a notice says was replaced. */
  | { type: "revert"; work: Work }
  | { type: "readPicture"; isReading: boolean }
  /** The first is the user's choice, and the second brings the picture of their last visit. */
  | { type: "picture" | "pictureLoaded"; picture?: Picture }
  /** `isOwn` is for an address that the page wrote itself, and that may lag behind the game. */
  | { type: "visit"; hash: string; isOwn: boolean }
  | { type: "savedElsewhere"; saved: Saved }
  | { type: "visibility"; isHidden: boolean };

export type Action =
  PlayAction | AnswerAction | CheckAction | EntryAction | ScreenshotAction | SearchAction | PageAction;
export type Dispatch = (action: Action) => void;
