// The one field, for table talk, dictation, notation and questions.

import { useLayoutEffect, useRef } from "preact/hooks";
import { connected } from "@/api";
import { Button, CardName, Icon, toast } from "@/design";
import type { Live, LiveMatch } from "@/match";
import { explain } from "@/shared/details";
import { Told } from "@/shared/log/Told";
import { place } from "@/shared/moves/entering";
import { Totals, useSupposed } from "@/shared/moves/Supposed";
import { Findings } from "@/shared/verdicts";
import { complete } from "./completion";
import { Heard } from "./Heard";
import { Microphone, useCanListen } from "./Microphone";

/** Longer words are cleared whole, since erasing them one by one would take too long. */
const A_PASSAGE = 60;

const isQuestion = (text: string) => /^(why|show) /i.test(text);

function rows(text: string) {
  return text
    .split(/[\r\n]+/)
    .map((each) => each.trim())
    .filter((each) => each && !each.startsWith("#"));
}

async function send(live: LiveMatch) {
  const lines = rows(live.draft.text);
  const [first = ""] = lines;
  if (lines.length === 1 && isQuestion(first)) {
    live.draft.type("");
    return explain(live, first);
  }
  const placed =
    lines.length === 1 ? [await place(live, first)] : lines.filter((each) => !isQuestion(each));
  if (placed.includes(undefined)) return;
  live.draft.type("");
  for (const line of placed) if (line) void live.declare(line);
}

export function TalkField({ live }: Live) {
  const field = useRef<HTMLTextAreaElement>(null);
  const { text } = live.draft;
  const listens = useCanListen(live);
  useLayoutEffect(() => {
    if (!field.current) return;
    field.current.style.height = "0";
    field.current.style.height = `${field.current.scrollHeight + 2}px`;
  }, [text]);
  useLayoutEffect(() => {
    const slash = (event: KeyboardEvent) => {
      if (event.key !== "/" || (event.target as Element).closest("input, textarea, dialog")) return;
      event.preventDefault();
      field.current?.focus();
    };
    addEventListener("keydown", slash);
    return () => removeEventListener("keydown", slash);
  }, []);
  const onKeyDown = (event: KeyboardEvent) => {
    const [only] =
      event.key === "Tab" && !event.shiftKey && /\S$/.test(text)
        ? complete(live).filter((each) => each.kind !== "clause")
        : [];
    if (only && only.line.trim() !== text) live.draft.take(only.line);
    else if (event.key === "Enter" && !event.shiftKey && !event.isComposing) void send(live);
    else return;
    event.preventDefault();
  };
  const clear = () => {
    live.draft.type("");
    toast("Cleared.", { undo: () => live.draft.type(text) });
  };
  return (
    <div class="talk-field">
      <textarea
        ref={field}
        rows={1}
        aria-label="Line"
        placeholder="Say or type what happened"
        value={text}
        enterkeyhint="send"
        autocapitalize="off"
        spellcheck={false}
        onInput={(event) => live.draft.type(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      {text.length > A_PASSAGE && (
        <Button class="round" keepsFocus aria-label="Clear" onClick={clear}>
          <Icon name="close" />
        </Button>
      )}
      {text && text.length <= A_PASSAGE && (
        <Button
          class="round"
          repeats
          keepsFocus
          aria-label="Erase"
          onClick={() => live.draft.erase()}
        >
          <Icon name="erase" />
        </Button>
      )}
      {listens && <Microphone live={live} />}
      {(text || !listens) && (
        <Button
          kind={text ? "primary" : "soft"}
          class="round"
          keepsFocus
          aria-label="Send"
          onClick={() => send(live)}
        >
          <Icon name="send" />
        </Button>
      )}
    </div>
  );
}

/** How the words would be read, and what they would come to. */
export function Foreseen({ live }: Live) {
  const [line = "", more] = rows(live.draft.text);
  const answer = useSupposed(
    live,
    more || isQuestion(line) || live.at || !connected.value ? "" : line,
  ).value;
  const entry = answer?.supposed?.entry;
  if (!answer || !entry) return <div class="foreseen" />;
  const choose = (choice: string) => {
    live.draft.type("");
    void live.declare(choice);
  };
  return (
    <div class="foreseen supposed" role="status">
      {entry.applied && <Totals live={live} after={answer} />}
      {[entry, ...(answer.supposed?.further ?? [])].map((each) => (
        <div>
          {each.applied && <Told live={live} entry={each} />}
          {!each.reading?.choices.length && <Findings live={live} verdict={each.verdict} />}
        </div>
      ))}
      <Heard live={live} entry={entry} onChoose={choose} />
    </div>
  );
}

/** The words that can come next in a line of notation. */
export function Completions({ live }: Live) {
  const offers = complete(live);
  if (!offers.length) return null;
  return (
    <div class="completions" role="group" aria-label="Next word">
      {offers.map(({ label, line, kind, note }) => (
        <Button
          key={label}
          small
          keepsFocus
          repeats={kind === "digit"}
          kind={kind === "seat" ? "soft" : undefined}
          title={note}
          onClick={() => live.draft.take(line)}
        >
          <CardName name={label} />
        </Button>
      ))}
    </div>
  );
}
