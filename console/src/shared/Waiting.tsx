// The lines that the service has not acknowledged yet.

import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { connected, Problem } from "@/api";
import {
  Button,
  classes,
  counted,
  Form,
  IconButton,
  openSheet,
  type Said,
  TextField,
  toast,
} from "@/design";
import { isOurs, type Live, type Outbox, type Queued } from "@/match";
import "./Waiting.css";

/** Every screen that declares lines shows this. */
export function Waiting({ live }: Live) {
  const { outbox } = live;
  useEffect(() => {
    // On plain HTTP a reload needs the network, even though opening the link again does not.
    const warn = (event: Event) => {
      if (!outbox.durable || (!connected.value && outbox.lines.length)) event.preventDefault();
    };
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [outbox]);
  const { lines } = outbox;
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => list.current?.scrollTo({ top: list.current.scrollHeight }), [lines.length]);
  if (!lines.length) return null;
  const held = lines[0]?.held;
  const moved = held?.reason === "CONFLICT";
  const kept = outbox.durable ? "kept on this device" : "NOT kept: do not close this page";
  return (
    <section class={classes("waiting", !held && connected.value && "brief")} aria-label="Outbox">
      <p>
        <b>
          {counted(lines.length, "line")} {held ? "held" : "waiting"}
        </b>
        {held ? ". " : `, ${kept}.`}
        {moved
          ? "The match moved on meanwhile. Check the log, then send or discard."
          : held?.message}
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: A keyboard must be able to scroll it. */}
      <ol ref={list} class={classes(!held && "newest")} tabIndex={0}>
        {lines.map((line) => (
          <WaitingLine key={line.key} outbox={outbox} line={line} />
        ))}
      </ol>
      {held && (
        <Button small onClick={() => outbox.release(live.receipt.revision)}>
          {moved ? "Send anyway" : "Send again"}
        </Button>
      )}
    </section>
  );
}

function WaitingLine({ outbox, line }: { outbox: Outbox; line: Queued }) {
  const change = (said: Said) => {
    if (!outbox.reword(line, said("line")))
      throw new Problem("It has been sent meanwhile. Change it in the log.");
  };
  const edit = () =>
    openSheet(
      "A waiting line",
      <Form action="Change it" about={line.id} onSubmit={change}>
        <TextField label="The line" name="line" defaultValue={line.text} required />
      </Form>,
    );
  const discard = () => {
    outbox.discard(line);
    toast("The line is discarded.", { undo: () => outbox.putBack(line) });
  };
  return (
    <li>
      <code>{line.text}</code>
      {isOurs(line) && (
        <>
          <Button small aria-label={`Edit ${line.text}`} onClick={edit}>
            Edit
          </Button>
          <IconButton small icon="close" label={`Discard ${line.text}`} onClick={discard} />
        </>
      )}
    </li>
  );
}
