// A player that knows no rules: it takes the most eager of the options that the service offers.
//
//     TABLEJUDGE_TOKEN=<a seat's token> node dist/bot.js MATCH
//
// It prints the winner when the game ends.

import { randomUUID } from "node:crypto";

import { Code, ConnectError } from "@connectrpc/connect";

import { type Judge, call, connect, watch } from "./connection.js";
import type { Option } from "./generated/tablejudge/v1/judge_pb.js";

const EAGERNESS: Record<string, number> = { play: 3, use: 2, pass: 0 };

function worth({ declaration }: Option): number {
  // Among lines of one verb, the one that spends the fewest cards.
  return (EAGERNESS[declaration?.verb ?? ""] ?? 1) - (declaration?.objects.length ?? 0) / 100;
}

async function move(judge: Judge, match: string, entry: number): Promise<void> {
  const { options, receipt } = await call(judge.listOptions, { match });
  const [best] = options.sort((a, b) => worth(b) - worth(a));
  // If the match has moved on already, the watch has another update for us.
  if (!best || receipt?.entry !== entry) return;
  try {
    const { acknowledgement } = await call(judge.declare, {
      match,
      line: { requestId: randomUUID(), form: { case: "text", value: best.text } },
      seenRevision: receipt.revision,
    });
    if (!acknowledgement?.entry?.applied) {
      throw new Error(`The service offered "${best.text}" and then refused it.`);
    }
  } catch (error) {
    if (!(error instanceof ConnectError && error.code === Code.Aborted)) throw error;
  }
}

async function play(judge: Judge, match: string): Promise<string> {
  const me = await call(judge.getMatch, { match });
  if (!me.seat) throw new Error("TABLEJUDGE_TOKEN must be a seat's token.");
  const last = me.match?.receipt?.entry ?? 1;
  for await (const { state } of watch(judge, match, last - 1)) {
    if (state?.winner) return state.winner;
    if (state?.waitingFor.includes(me.seat)) await move(judge, match, state.entry);
  }
  throw new Error("The stream ended before the game did.");
}

const { TABLEJUDGE_SERVER, TABLEJUDGE_TOKEN, TABLEJUDGE_CA } = process.env;
try {
  const match = process.argv[2];
  if (!match) throw new Error("Name the match: node dist/bot.js MATCH");
  const address = TABLEJUDGE_SERVER || "127.0.0.1:7420";
  console.log(await play(connect(address, TABLEJUDGE_TOKEN ?? "", TABLEJUDGE_CA), match));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
}
