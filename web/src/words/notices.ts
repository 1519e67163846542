// The messages that the page can give.

import { dimensionsOf, type Pasted } from "../library";
import type { Notice } from "../state/state";
import { counted, notationLabel, quoted, sizeLabel } from "./terms";

const error = (text: string): Notice => ({ text, isError: true });

export const CANNOT_START =
  "The page could not start. Check your connection and reload. It needs Safari 16.4, Chrome 111 or Firefox 121, or later.";
export const UNSOLVABLE = "It can’t be solved, so check your copy for two swapped tiles.";

export const ENTRY_IS_KEPT: Notice = { text: "This is your earlier board. Your entry waits under Enter." };
export const FINISH_FIRST: Notice = { text: "Finish entering this first. Your earlier board is under Play." };
export const CANNOT_SLIP: Notice = {
  text: "That tile cannot move here. If you slipped at an earlier step, go Back to it first.",
};
export const BROKEN_LINK = error("That link is broken, perhaps cut short, so this is not its board.");
export const SEARCH_FAILED = error("The search broke off.");
export const CANNOT_SAVE = error("This browser saves nothing, so keep the page’s address to come back to your game.");
export const CANNOT_COPY = error("This browser would not copy it. Select the text, and copy that.");
export const BAD_PICTURE = error("That file is no picture that this browser can show. Try a JPEG or a PNG.");
export const NO_PICTURE_COPIED = error("No picture could be pasted. Copy one first, or choose its file.");
export const CANNOT_READ = error("That screenshot could not be read. Try it again, or take a new one.");
export const NO_PUZZLE_FOUND = error("No puzzle stands out here. Drag the corners onto yours, and choose its size.");
export const READING: Notice = { text: "Reading your picture…" };

export function tooLargePicture(megapixels: number, megabytes: number): Notice {
  return error(`That picture is over ${megapixels} megapixels or ${megabytes} MB. Use a screenshot of it.`);
}

export function tooMuchText(maxLetters: number): Notice {
  return error(`That is too much text. The page reads up to ${maxLetters.toLocaleString("en")} characters.`);
}

export function tooFar(shape: string, maxDistance?: number): Notice {
  const limit =
    maxDistance === undefined
      ? "Few boards, if any, are so far from the goal."
      : `${sizeLabel(shape)} goes up to ${counted(maxDistance)}.`;
  return error(`${limit} Choose fewer, or Hard.`);
}

/** What else a pasted text held, besides its board. */
export function pastedNotice({ goal, others }: Extract<Pasted, { kind: "board" }>): Notice | undefined {
  const first = others > 0 && `This is the first of the ${others + 1} boards in that text.`;
  const text = [first, goal && "The goal is the one in your text."].filter(Boolean).join(" ");
  return text ? { text } : undefined;
}

export function unreadableMoves(word: string, notation: string, solvesAs?: string): Notice {
  const cure = `Write ${notation === "tiles" ? "the tiles that slide" : "U, D, L and R"}, or choose another notation.`;
  return error(`Cannot read ${quoted(word)}. ${solvesAs ? solvedIn(solvesAs) : cure}`);
}

export const solvedIn = (notation: string): string => `Read as “${notationLabel(notation)}”, they solve it.`;

export function wrongSizeForGoal(pasted: string, chosen: string): Notice {
  return error(`That is ${sizeLabel(pasted)}, but the goal must be ${sizeLabel(chosen)} like the board.`);
}

export function pasteError(pasted: Exclude<Pasted, { kind: "board" }>, chosen: string): Notice {
  switch (pasted.kind) {
    case "noBoard":
      return error("There is no board in this text. Write its tiles row by row, with 0 for the gap.");
    case "unreadable":
      return error(`${quoted(pasted.word)} is no tile. Write numbers or letters, with 0 for the gap.`);
    case "repeated":
      return error(`You have ${inOurWords(pasted.tile)} twice, and ${inOurWords(pasted.missing)} is missing.`);
    case "noSuchTile":
      return error(`This board has no tile ${quoted(pasted.tile)}, and ${inOurWords(pasted.missing)} is missing.`);
    case "unevenRow":
      return error(`Row ${pasted.row} is not as long as the others. Check it, and write the gap as 0.`);
    case "unknownShape": {
      const cells = dimensionsOf(chosen).names.length + 1;
      const cure =
        pasted.cells === cells - 1 ? "Write 0 for the gap." : "Write only the tiles, with a line for each row.";
      return error(`That reads as ${counted(pasted.cells, "cell")}, but ${sizeLabel(chosen)} has ${cells}. ${cure}`);
    }
    case "tooLarge":
      return error("That is more than the 100 cells that a board can have.");
    case "ownGoal":
      return error("The goal in this text cannot be read. Paste the tiles alone, and set the goal under Goal.");
    case "ownNames":
      return error("The page counts tiles from 1, and skips none. If 0 is a tile, add 1 to each.");
    case "other":
      return error(`This is no board: ${inOurWords(pasted.cause)}.`);
  }
}

const inOurWords = (text: string): string => text.replaceAll("the blank", "the gap");
