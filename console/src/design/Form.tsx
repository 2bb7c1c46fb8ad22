import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Problem, tab } from "@/api";
import { Button, useAction } from "./Button";
import { useSheet } from "./Sheet";
import { prose } from "./words";

/** What a field holds, by its name and without spaces around it. An absent one is empty. */
export type Said = (name: string) => string;
type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

interface Props {
  /** The label of its button. */
  action: string;
  /** A Problem that it throws is shown above the button, and the form stays as it is. */
  onSubmit: (said: Said, fields: FormData) => unknown;
  /** What tells this form's draft from another's with the same title, such as a table's number. */
  about?: string | number;
  /** Whether its sheet stays open once it has been sent. */
  stays?: boolean;
  onEdit?: (form: HTMLFormElement) => void;
  children?: ComponentChildren;
}

/** A form that is sent once at a time. What was entered and not sent is there when it reopens. */
export function Form({ action, onSubmit, about = "", stays, onEdit, children }: Props) {
  const sheet = useSheet();
  const [form, alert] = [useRef<HTMLFormElement>(null), useRef<HTMLParagraphElement>(null)];
  const [busy, run] = useAction();
  const [problem, setProblem] = useState("");
  const [draft] = useState(`seen/form/${location.hash}/${sheet?.title ?? ""}/${about}`);
  useEffect(() => void (form.current && restore(form.current, draft)), []);
  useEffect(() => void (problem && alert.current?.scrollIntoView({ block: "nearest" })), [problem]);

  const submit = async (fields: FormData) => {
    setProblem("");
    try {
      await onSubmit((name) => String(fields.get(name) ?? "").trim(), fields);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      return setProblem(error.message);
    }
    tab.forget(draft);
    if (!stays) sheet?.close();
  };
  return (
    <form
      ref={form}
      class="stack"
      autocomplete="off"
      onInput={(event) => {
        setProblem("");
        onEdit?.(event.currentTarget);
        remember(event.target as Control, draft);
      }}
      onSubmit={(event) => {
        event.preventDefault();
        return run(() => submit(new FormData(event.currentTarget)));
      }}
    >
      {children}
      <p ref={alert} class="problem" role="alert">
        {prose(problem)}
      </p>
      <Button type="submit" kind="primary" aria-busy={busy}>
        {action}
      </Button>
    </form>
  );
}

function remember(control: Control, draft: string) {
  if (!control.name || ["password", "file"].includes(control.type)) return;
  const unticked = control.type === "checkbox" && !(control as HTMLInputElement).checked;
  tab.keep(draft, { ...tab.recall<object>(draft), [control.name]: unticked ? "" : control.value });
}

/** Enters the draft again in the order it was made, since one choice may bring up the next field. */
async function restore(form: HTMLFormElement, draft: string) {
  for (const [name, value] of Object.entries(tab.recall<Record<string, string>>(draft) ?? {})) {
    const control = [...form.querySelectorAll<Control>("[name]")].find(
      (each) => each.name === name && (each.type !== "radio" || each.value === value),
    );
    if (!control) continue;
    if (
      control instanceof HTMLSelectElement &&
      ![...control.options].some((e) => e.value === value)
    )
      continue;
    if (["radio", "checkbox"].includes(control.type))
      (control as HTMLInputElement).checked = value !== "";
    else control.value = value;
    for (const kind of ["input", "change"]) control.dispatchEvent(new Event(kind));
    await new Promise((rendered) => setTimeout(rendered));
  }
}
