// A form's fields. Each holds its own value, which the form reads by `name` when it is sent.

import type { ComponentChildren, InputHTMLAttributes } from "preact";
import { useState } from "preact/hooks";
import "./fields.css";
import { classes } from "./words";

export type Choice = readonly [value: string, label: string];

interface Labelled {
  label: string;
  hint?: ComponentChildren;
  required?: boolean;
}

export function Field({
  label,
  hint,
  required,
  children,
}: Labelled & { children: ComponentChildren }) {
  return (
    <div class="field">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: The children are the control. */}
      <label>
        <span class={classes(required && "required")}>{label}</span>
        {children}
      </label>
      {hint && <small>{hint}</small>}
    </div>
  );
}

type InputProps = InputHTMLAttributes<HTMLInputElement>;

export function TextField({ label, hint, ...input }: Labelled & InputProps) {
  return (
    <Field label={label} hint={hint} required={!!input.required}>
      <input {...input} />
    </Field>
  );
}

/** A whole number, with a phone's keypad. */
export function NumberField(props: Labelled & InputProps) {
  return <TextField inputMode="numeric" pattern="[0-9]*" {...props} />;
}

export function Search({
  placeholder = "Search",
  onSearch,
}: {
  placeholder?: string;
  onSearch: (sought: string) => void;
}) {
  return (
    <input
      class="search"
      type="search"
      aria-label="Search"
      placeholder={placeholder}
      onInput={(event) => onSearch(event.currentTarget.value)}
    />
  );
}

export function Check({ children, ...input }: InputProps) {
  return (
    <label class="check">
      <input type="checkbox" {...input} />
      <span>{children}</span>
    </label>
  );
}

interface Choosing {
  label: string;
  name: string;
  /** Each is a value, or a value and its label. */
  choices: readonly (string | Choice)[];
  /** It is chosen at first, and again whenever it changes. */
  chosen?: string;
  required?: boolean;
  onChoose?: (value: string) => unknown;
}

function useChoice({ choices, chosen, onChoose }: Choosing) {
  const [own, setOwn] = useState({ value: chosen, over: chosen });
  if (own.over !== chosen) setOwn({ value: chosen, over: chosen });
  const choose = (value: string) => {
    setOwn({ value, over: chosen });
    return onChoose?.(value);
  };
  const pairs = choices.map((each): Choice => (typeof each === "string" ? [each, each] : each));
  return [pairs, own.over === chosen ? own.value : chosen, choose] as const;
}

/** One choice among many. With `bare`, only a screen reader is told the label. */
export function Select(props: Choosing & { hint?: string; bare?: boolean }) {
  const { label, name, hint, required, bare } = props;
  const [pairs, value, choose] = useChoice(props);
  const control = (
    <select
      name={name}
      required={required}
      aria-label={bare ? label : undefined}
      value={value ?? pairs[0]?.[0]}
      onChange={(event) => choose(event.currentTarget.value)}
    >
      {pairs.map(([each, text]) => (
        <option key={each} value={each}>
          {text}
        </option>
      ))}
    </select>
  );
  return bare ? (
    control
  ) : (
    <Field label={label} hint={hint} required={required}>
      {control}
    </Field>
  );
}

/** One choice among a few, all on show. Without `chosen`, none is chosen at first. */
export function Segments(props: Choosing) {
  const [pairs, value, choose] = useChoice(props);
  return (
    <fieldset class="segments">
      {props.label && <legend>{props.label}</legend>}
      {pairs.map(([each, text]) => (
        <label key={each} class={classes(each === value && "chosen")}>
          <input
            type="radio"
            name={props.name}
            value={each}
            required={props.required}
            checked={each === value}
            onChange={() => choose(each)}
          />
          <span>{text}</span>
        </label>
      ))}
    </fieldset>
  );
}
