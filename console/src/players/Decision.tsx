// What a seat can do now. It is laid out from the bottom up and everything in it keeps its place, so
// that an opponent's move neither clears a selection nor puts another button under a finger.

import { useEffect, useRef, useState } from "preact/hooks";
import { api, connected, type Card as Held, ifAllowed, type Move, type Option } from "@/api";
import {
  Button,
  Card,
  CardName,
  classes,
  closeSheets,
  prose,
  useAction,
  useAnswer,
} from "@/design";
import { partsOf } from "@/games";
import type { Live } from "@/match";
import { openCard } from "@/shared/lookup/CardPage";
import { lineFrom } from "@/shared/moves/choosing";
import { pickers } from "@/shared/moves/picking";
import { addressed } from "./addressed";
import { holds, keyOf, meant, picksOf, type Slot, slotsFor, withSlots } from "./choices";
import { nameDefenders, narrow, play, sayIt } from "./playing";
import { Awaiting, attempt, type Early, HoldSwitch, type Passing } from "./shortcuts";

/** A tap that comes sooner than this after a new question was meant for the one before. */
const REACTION_MS = 300;
const BESIDE_A_HAND = 3;
/** About as many characters as a phone has room for in one line of a question. */
const ONE_LINE = 24;

const isPass = ({ declaration }: Option) => declaration?.verb === "pass";
const declines = ({ declaration }: Option) =>
  ["defend", "choose none"].includes(
    [declaration?.verb, ...(declaration?.objects ?? [])].join(" "),
  );

export function Decision({ live, passing }: Live & { passing: Passing }) {
  const { seats, present, name: match } = live;
  const { seat } = live.caller;
  const asked = useAnswer(
    () => ifAllowed(api.judge.listOptions({ match })),
    [live.receipt.revision],
  );
  const offered = asked.latest;
  const seen = offered?.receipt.revision ?? 0;
  // Until the answer to this seat's own move has come, the options are those that it has spent.
  const isSpent = live.behind || seen < (live.outbox.latest?.receipt?.revision ?? 0);
  const playsCards = live.game.verbs.some((each) => each.name === "play");
  const isOver = seen < live.receipt.revision && !!present.moment;
  const options =
    (!live.dispute && !isSpent && !isOver && !passing.passes && offered?.options) || [];
  // Doing nothing takes one tap, in the same place every time.
  const pass = options.find(declines) ?? options.find(isPass);
  const moves = ((!live.dispute && live.outlook?.moves) || []).filter(
    (each) => (each.blank && each.line !== `${seat} defend `) || options.length,
  );
  const hasButton = ({ text }: Option) => moves.some((each) => text.split(";")[0] === each.line);
  const optional = options.filter(({ text }) =>
    partsOf(live.game.name).optional?.some((each) => text === `${seat} ${each}`),
  );
  const listed = options
    .filter((each) => !optional.includes(each))
    .filter(
      (each) => each.label !== pass?.label && !hasButton(each) && !onBoard(live, each, !!pass),
    );
  // What can be picked alone comes before what only adds to it.
  const ways = listed.map((each) => picksOf(each, seats)).sort((a, b) => a.length - b.length);
  const free = options.length && !offered?.complete ? (offered?.candidates ?? []) : [];

  const cards = new Map<string, Held>();
  for (const zone of [...present.seats.flatMap((each) => each.zones), ...present.sharedZones])
    for (const card of zone.cards) cards.set(card.name, card);
  const own = present.seats.find((each) => each.name === seat);
  const hand = own?.zones.find((each) => each.name === "hand")?.cards.map((e) => e.name) ?? [];

  const [picked, setPicked] = useState<Slot[]>([]);
  const kept = useRef({ slots: [] as Slot[], since: 0, isOpen: false }).current;
  if (!options.length || !kept.isOpen) Object.assign(kept, { slots: [], since: performance.now() });
  kept.isOpen = options.length > 0;
  kept.slots = withSlots(kept.slots, [hand, free, ...ways].flatMap(slotsFor));

  const names = picked.map((each) => each.pick);
  const chosen = meant(listed, names, seats);
  const isPicked = (slot: Slot) => picked.some((each) => keyOf(each) === keyOf(slot));
  const fits = (some: string[]) => [...ways, free].some((way) => holds(way, some));
  const tap = (slot: Slot) => {
    if (isPicked(slot)) setPicked(picked.filter((each) => keyOf(each) !== keyOf(slot)));
    else setPicked(fits([...names, slot.pick]) ? [...picked, slot] : [slot]);
  };

  pickers.set(live, (pick) => {
    if (fits([pick])) tap({ pick, copy: 0 });
    return fits([pick]);
  });

  const [busy, run] = useAction();
  const [early, setEarly] = useState<Early>();
  const send = async (line: string | undefined) => {
    if (!line) return;
    await play(live, line, seen);
    setPicked([]);
    setEarly((had) => (had && !had.isOld ? { ...had, isOld: true } : undefined));
  };
  const take = (some: Option[]) => () =>
    performance.now() - kept.since > REACTION_MS &&
    run(async () => send((await narrow(some))?.text));
  // It only adds to the move, so what is picked stays picked.
  const add =
    ({ text }: Option) =>
    () =>
      performance.now() - kept.since > REACTION_MS && run(() => play(live, text, seen));
  const make = (move: Move) => () =>
    run(async () => {
      const line = await (move.line === `${seat} defend ` ? nameDefenders : lineFrom)(live, move);
      if (!line) return;
      const waits = await attempt(live, line);
      if (waits) setEarly(waits);
    });
  const catchUp = async ({ card, line }: Early) => {
    const ways = meant(listed, [card], seats).filter((e) => e.declaration?.verb === "play");
    if (!(line ? (await live.tryOut(line)).entry?.applied : ways.length)) return;
    setEarly(undefined);
    await (line ? attempt(live, line) : send((await narrow(ways))?.text));
  };
  const tried = useRef(0);
  const isDue = !!early && options.length > 0 && !busy && tried.current !== seen;
  useEffect(() => {
    if (!isDue) return;
    tried.current = seen;
    void run(() => catchUp(early));
  }, [isDue, seen]);
  const read = (card: Held) => {
    const later = () => {
      closeSheets();
      setEarly({ card: card.name });
    };
    const canWait = live.dealt && playsCards && hand.includes(card.name);
    openCard(
      card,
      canWait && (
        <Button kind="primary" onClick={later}>
          Play it as soon as I can
        </Button>
      ),
    );
  };

  const slot = (each: Slot) => {
    const [card, can] = [cards.get(each.pick), fits([each.pick])];
    const alone = meant(listed, [each.pick], seats);
    const labels = new Set(alone.map(({ label }) => label));
    const place = picked.length > 1 && picked.map(keyOf).indexOf(keyOf(each)) + 1;
    return (
      <li key={keyOf(each)} class={classes(card ? "held" : "worded", !can && "unplayable")}>
        {card ? (
          <Card
            card={card}
            selected={can ? isPicked(each) : undefined}
            onClick={() => (can ? tap(each) : read(card))}
          />
        ) : (
          <Button class="choice" aria-pressed={isPicked(each)} onClick={() => tap(each)}>
            <span>
              <CardName name={(labels.size === 1 && alone[0]?.label) || each.pick} />
            </span>
            {alone[0]?.summary && <small>{alone[0].summary}</small>}
          </Button>
        )}
        {!!place && <b class="place">{place}</b>}
      </li>
    );
  };

  // A hand fills its row, so a few answers that are no cards stand below it, where they are seen.
  const held = kept.slots.filter((each) => cards.has(each.pick));
  const worded = kept.slots.filter((each) => !held.includes(each));
  const beside = hand.length && worded.length <= BESIDE_A_HAND ? worded : [];
  const reading = cards.get(names.at(-1) ?? "");
  const labels = [...new Set(chosen.map((each) => each.label))];
  const isFree = !!offered && holds(free, names) && names.length >= offered.least;
  // The order of triggers seldom matters, so one order is a single tap.
  const isAnyOne = options.length === 1 || options.every((e) => e.declaration?.verb === "order");
  const only = !picked.length && (pass ?? (isAnyOne && options[0]));
  // Answers that are not in the hand stand after it, where a phone would not show them.
  const row = useRef<HTMLUListElement>(null);
  const isPastHand = options.length > 0 && hand.length > 0 && !hand.some((each) => fits([each]));
  useEffect(() => {
    const first = isPastHand && row.current?.querySelector<HTMLElement>("li:not(.unplayable)");
    row.current?.scrollTo({ left: first && !pass ? first.offsetLeft : 0 });
  }, [isPastHand, !pass]);
  return (
    <>
      {early && <Awaiting early={early} onDrop={() => setEarly(undefined)} />}
      <section
        class={classes(
          "decision",
          options.length > 0 && "mine",
          present.winner && "over",
          hand.length > 0 && "with-hand",
          partsOf(live.game.name).hasManyChoices && present.prompt.length <= ONE_LINE && "terse",
          !live.dealt && playsCards && "low",
          partsOf(live.game.name).onBoard && "lowest",
        )}
        aria-label="Your decision"
      >
        <header>
          <Question live={live} mine={options.length > 0} />
          <HoldSwitch live={live} {...passing} />
        </header>
        <ul class="choices" ref={row}>
          {moves.map((move) => (
            <li key={move.label} class="worded">
              <Button class="choice" kind={move.likely ? "soft" : undefined} onClick={make(move)}>
                {move.label}
              </Button>
            </li>
          ))}
          {[...worded.filter((each) => !beside.includes(each)), ...held].map(slot)}
          {options.length > 0 && !offered?.complete && !free.length && (
            <li class="worded">
              <Button class="choice" onClick={() => sayIt(live)}>
                Something else…
              </Button>
            </li>
          )}
          {optional.length > 0 && (
            <li class="optional">
              <small>Optional</small>
              {optional.map((each) => (
                <Button key={each.text} kind="plain" class="choice" onClick={add(each)}>
                  {each.label}
                  <small>{each.summary}</small>
                </Button>
              ))}
            </li>
          )}
        </ul>
        <div class="commit">
          {beside.length > 0 && !reading && <ul>{beside.map(slot)}</ul>}
          {reading && <Button onClick={() => openCard(reading)}>Read</Button>}
          {labels.map((label) => (
            <Button
              key={label}
              kind="primary"
              onClick={take(chosen.filter((e) => e.label === label))}
            >
              {beside.length > 0 && !reading && labels.length === 1 ? (
                "Confirm"
              ) : (
                <Confirming options={chosen.filter((each) => each.label === label)} />
              )}
            </Button>
          ))}
          {picked.length > 0 &&
            !labels.length &&
            (isFree && names.length <= offered.most ? (
              <Button kind="primary" onClick={() => send(`${seat} choose ${names.join(" + ")}`)}>
                Choose these
              </Button>
            ) : (
              <Button onClick={() => setPicked([])}>
                {fits(names) ? "Pick more, or clear" : "Clear the selection"}
              </Button>
            ))}
          {options.length > 0 && !picked.length && !only && !beside.length && (
            <small class="muted">Tap a choice, and then confirm it here.</small>
          )}
          {only && (
            <Button key={only.label} kind="soft" onClick={take([only])}>
              {only.label}
            </Button>
          )}
        </div>
      </section>
    </>
  );
}

/** What the game's board takes by a tap is not listed too, unless it is all that can be done. */
function onBoard({ game }: Live["live"], { declaration }: Option, canPass: boolean) {
  return canPass && !!partsOf(game.name).onBoard?.includes(declaration?.verb ?? "");
}

function Confirming({ options: [first, other] }: { options: Option[] }) {
  return (
    <span>
      <CardName name={first?.label ?? ""} />
      {other ? "…" : !!first?.details.length && <small>{prose(first.details.join(", "))}</small>}
    </span>
  );
}

function Question({ live, mine }: Live & { mine: boolean }) {
  const { waitingFor, prompt, moment, routine, winner } = live.present;
  const others = waitingFor.filter((each) => each !== live.caller.seat).map((e) => live.called(e));
  const whose = () => {
    if (live.outbox.lines.length && !connected.value) return "Your move is kept on this device.";
    if (winner) return winner === live.caller.seat ? "You won." : "The game is over.";
    if (live.dispute) return "Play is paused for a ruling.";
    if (mine) return "Your decision.";
    if (routine && !others.length) return "Playing on…";
    return others.length ? `Waiting for ${others.join(" and ")}.` : "";
  };
  return (
    <p class="question" role="status">
      <b>{whose()}</b>{" "}
      {!live.dispute &&
        (mine || !routine) &&
        live.named(prose(addressed(moment || prompt, live.caller.seat)))}
    </p>
  );
}
