// The buttons for when the service cannot be asked. Each is table talk, which the service reads
// once it arrives, so none depends on where the game stands.

import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { Blank, MoveSchema } from "@/api";
import type { LiveMatch } from "@/match";

export function offlineMoves(live: LiveMatch) {
  const number = { label: "Just a number", line: "attacks for ", blank: Blank.NUMBER };
  const plays = live.seats.map((seat) => ({
    label: live.called(seat),
    line: `${seat} plays `,
    blank: Blank.CARD,
  }));
  const moves: MessageInitShape<typeof MoveSchema>[] = [
    { label: "No block", line: "no blocks" },
    ...[2, 3, 4].map((each) => ({ label: `Block ${each}`, line: `blocks for ${each}` })),
    { label: "Attack", line: "attacks with ", blank: Blank.CARD, choices: [number], row: 1 },
    { label: "Play", choices: plays, row: 1 },
    { label: "Resolve", line: "resolve", row: 1 },
    { label: "End turn", line: "end of turn", row: 1 },
  ];
  return moves.map((each) => create(MoveSchema, each));
}

/**
 * In notation, a play with no pitch says that nothing was pitched. Where nobody could be asked, it
 * goes as table talk, which takes the pitch as unseen if the cost needs one.
 */
export function unasked(line: string) {
  const [, seat, verb, card, clause] =
    /^(\S+) (play|use) ([^;]+)(?:; (from \w+|respond))?$/.exec(line) ?? [];
  if (!card) return line;
  const how = clause === "respond" ? "in response" : clause;
  return [seat, `${verb}s`, card, how].filter(Boolean).join(" ");
}
