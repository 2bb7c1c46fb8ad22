// What each game brings to the console. A game that is not listed, such as a plug-in, gets the
// general start form and board.

import type { ComponentType } from "preact";
import type { Move } from "@/api";
import type { Live, LiveMatch } from "@/match";
import { Board } from "@/shared/Board";
import { Start, type StartProps } from "@/shared/Start";
import { Board as BattleCardsBoard } from "./battle-cards/Board";
import { Start as BattleCardsStart } from "./battle-cards/Start";
import { Board as ClashBoard } from "./clash/Board";
import { Start as ClashStart } from "./clash/Start";
import { Board as FirstBloodBoard } from "./first-blood/Board";
import { Start as FirstBloodStart } from "./first-blood/Start";
import { Board as FleshAndBloodBoard } from "./flesh-and-blood/Board";
import { offlineMoves, unasked } from "./flesh-and-blood/offline";
import { Start as FleshAndBloodStart } from "./flesh-and-blood/Start";

export interface GameParts {
  /** The form that creates a match. */
  Start: ComponentType<StartProps>;
  /** The table, for any caller. It reads `live.state`, so it follows the timeline. */
  Board: ComponentType<Live>;
  /** The next likely actions as buttons, for a judge or scribe. They stand above the line's field. */
  Actions?: ComponentType<Live>;
  /** A judge's or scribe's buttons while the service cannot be reached. */
  offlineMoves?: (live: LiveMatch) => Move[];
  /** A button's line as it is to be sent if the service could not say what it lacks. */
  unasked?: (line: string) => string;
  /** The verbs that the board takes by a tap, which a seat's options then need not list. */
  onBoard?: string[];
  /** A seat has many choices and a short question, so its screen gives their room to the choices. */
  hasManyChoices?: boolean;
  /** The rules whose steps a seat's latest plays leave to the log, unless the score changed. */
  bookkeeping?: string[];
  /** Lines that a seat may add to its move, without the seat. They stand apart from the moves. */
  optional?: string[];
}

const OWN: Record<string, Partial<GameParts>> = {
  "flesh-and-blood": {
    Start: FleshAndBloodStart,
    Board: FleshAndBloodBoard,
    offlineMoves,
    unasked,
    // A cost is paid, a layer resolves, an attack becomes a link, that resolves, and the chain closes.
    bookkeeping: ["CR 5.1.7", "CR 5.3", "CR 6.6", "CR 7.2.2", "CR 7.6.2", "CR 7.7"],
  },
  "battle-cards": { Start: BattleCardsStart, Board: BattleCardsBoard },
  clash: {
    Start: ClashStart,
    Board: ClashBoard,
    hasManyChoices: true,
    bookkeeping: ["Rules: Momentum"],
    optional: ["choose high", "choose low"],
  },
  "first-blood": { Start: FirstBloodStart, Board: FirstBloodBoard, onBoard: ["occupy", "destroy"] },
};

export function partsOf(game: string): GameParts {
  return { Start, Board, ...OWN[game] };
}
