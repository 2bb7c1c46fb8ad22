// What a file of pairings, heroes or standings would do, with the button that does it.

import { type ComponentChildren, createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import { api, type ImportPairingsResponse, PlayerFile, type Round } from "@/api";
import {
  Await,
  Button,
  Callout,
  closeSheets,
  counted,
  dotted,
  nameOf,
  prose,
  Row,
  Rows,
  Select,
  toast,
} from "@/design";
import type { Floor, OnFloor } from "../live";
import { PlayerRows } from "../players/Players";
import { playersOf, resultOf } from "../words";

const MAX_SHOWN = 200;
const MAX_ROUNDS = 99;

/** Opens the next of the files that were chosen together, with what came of the last. */
export const NextImport = createContext<(told: string) => void>(toast);

interface Committing extends OnFloor {
  action: string;
  /** It returns what the service stored, in words. */
  commit: () => Promise<string>;
  disabled?: boolean;
  children: ComponentChildren;
}

export function Commit({ floor, action, commit, disabled, children }: Committing) {
  const next = useContext(NextImport);
  const run = async () => {
    const told = await commit();
    floor.show(0);
    closeSheets();
    next(told);
  };
  return (
    <div class="import-commit">
      <p>{children}</p>
      <Button kind="primary" disabled={disabled} onClick={run}>
        {action}
      </Button>
    </div>
  );
}

function Remarks({ warnings, unread }: { warnings: string[]; unread: string[] }) {
  return (
    <>
      {warnings.map((each) => (
        <Callout>{prose(each)}</Callout>
      ))}
      {unread.length > 0 && <p class="muted">Columns passed over: {unread.join(", ")}.</p>}
    </>
  );
}

function pairingsOf({ rounds, results }: ImportPairingsResponse) {
  const said = rounds.map(({ number, tables, byes }) => {
    const more = byes.length ? ` and ${counted(byes.length, "bye")}` : "";
    return `Round ${number}: ${counted(tables, "table")}${more}.`;
  });
  const shown = said.length > 3 ? [`${said.length} rounds.`, said.at(-1)] : said;
  return [...shown, results > 0 && `${counted(results, "result")}.`].filter(Boolean).join(" ");
}

/** The current round if the file seats the same players, as a paste for its results does. */
async function likelyRound(floor: Floor, csv: Uint8Array) {
  const [event, current] = [floor.name, floor.current];
  if (!current) return 1;
  const [read, there] = await Promise.all([
    api.events.importPairings({ event, csv, round: current + 1, dryRun: true, replace: true }),
    api.events.getFloor({ event, round: current }),
  ]);
  const seated = new Set(there.tables.map(playersOf));
  const same = read.tables.filter((each) => seated.has(playersOf(each)));
  return 2 * same.length > read.tables.length ? current : current + 1;
}

interface File extends OnFloor {
  csv: Uint8Array;
}

export function PairingsPreview({ floor, csv, hasRounds }: File & { hasRounds: boolean }) {
  const [chosen, setChosen] = useState(0);
  const rounds = Array.from(
    { length: MAX_ROUNDS },
    (_, n) => [`${n + 1}`, `Round ${n + 1}`] as const,
  );
  return (
    <Await ask={async () => (hasRounds ? 0 : likelyRound(floor, csv))}>
      {(likely) => (
        <>
          <Select
            label={hasRounds ? "Take from the file" : "The file does not say its round"}
            name="round"
            chosen={String(likely)}
            choices={hasRounds ? [["0", "Every round"], ...rounds] : rounds}
            onChoose={(round) => setChosen(Number(round))}
          />
          <Pairings floor={floor} csv={csv} round={chosen || likely} />
        </>
      )}
    </Await>
  );
}

function Pairings({ floor, csv, round }: File & { round: number }) {
  // The preview shows what would be replaced, so agreeing to it is asking for that.
  const asked = { event: floor.name, csv, round };
  const preview = () => api.events.importPairings({ ...asked, replace: true, dryRun: true });
  return (
    <Await ask={preview} inputs={[round]}>
      {(read) => {
        const isPaired = ({ number }: Round) => floor.paired.some((e) => e.number === number);
        const replace = read.notes.length > 0 && read.rounds.some(isPaired);
        const commit = async () => {
          const stored = await api.events.importPairings({ ...asked, replace });
          // The new round's clock is started there.
          floor.turnTo("Floor");
          return pairingsOf(stored);
        };
        return (
          <>
            <Commit
              floor={floor}
              action={replace ? "Import and replace" : "Import"}
              commit={commit}
            >
              {pairingsOf(read)}
            </Commit>
            <Remarks warnings={[...read.notes, ...read.warnings]} unread={read.unreadColumns} />
            {[...read.rounds].reverse().map((each, place) => (
              <ReadRound key={each.number} round={each} read={read} isOpen={!place} />
            ))}
          </>
        );
      }}
    </Await>
  );
}

function ReadRound(props: { round: Round; read: ImportPairingsResponse; isOpen: boolean }) {
  const { number, byes } = props.round;
  const tables = props.read.tables.filter((each) => each.round === number);
  return (
    <details open={props.isOpen}>
      <summary>Round {number}</summary>
      <Rows label={`Round ${number}`}>
        {tables.slice(0, MAX_SHOWN).map((table) => (
          <Row
            key={table.number}
            title={playersOf(table)}
            detail={dotted(
              table.seats.some(({ hero }) => hero) &&
                table.seats.map((e) => e.hero || "?").join(" v "),
              resultOf(table),
            )}
            aside={`Table ${table.number}`}
          />
        ))}
        {tables.length > MAX_SHOWN && <li class="empty">{tables.length - MAX_SHOWN} more.</li>}
        {byes.map((each) => (
          <Row key={each} title={nameOf(each)} aside="Bye" />
        ))}
      </Rows>
    </details>
  );
}

export function PlayersPreview({ floor, csv }: File) {
  const send = async (dryRun: boolean) => {
    const read = await api.players.importPlayers({ event: floor.name, csv, dryRun });
    const isHeroes = read.kind === PlayerFile.HEROES;
    const dropped = read.players.filter((each) => each.dropped && !isHeroes).length;
    const about = `${isHeroes ? "Heroes" : "Standings"} of ${counted(read.players.length, "player")}`;
    return { ...read, told: `${about}${dropped ? `, with ${counted(dropped, "drop")}` : ""}.` };
  };
  return (
    <Await ask={() => send(true)}>
      {(read) => (
        <>
          <Commit floor={floor} action="Import" commit={async () => (await send(false)).told}>
            {read.told}
          </Commit>
          <Remarks warnings={read.warnings} unread={read.unreadColumns} />
          <PlayerRows players={read.players} />
        </>
      )}
    </Await>
  );
}
