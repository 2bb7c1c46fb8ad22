import { signal } from "@preact/signals";
import { Button } from "./Button";
import "./Toast.css";
import { prose } from "./words";

interface Offered {
  undo?: () => unknown;
  /** A step that often follows what was just done. */
  next?: readonly [label: string, act: () => unknown];
}

const [SHOWN_MS, UNDOABLE_MS] = [6000, 10_000];
const shown = signal<(Offered & { message: string }) | undefined>(undefined);
let fading = 0;

export function dismissToast() {
  shown.value = undefined;
}

// Its Undo would act on a screen that is no longer there.
addEventListener("hashchange", () => shown.peek()?.undo && dismissToast());

/** A passing message. What can be taken back should offer `undo` rather than ask first. */
export function toast(message: string, { undo, next }: Offered = {}) {
  shown.value = { message, undo, next };
  clearTimeout(fading);
  fading = setTimeout(dismissToast, undo || next ? UNDOABLE_MS : SHOWN_MS);
}

export function Toasts() {
  const { message, undo, next } = shown.value ?? {};
  const button = (label: string, act: () => unknown) => (
    <Button
      small
      onClick={() => {
        dismissToast();
        return act();
      }}
    >
      {label}
    </Button>
  );
  return (
    <div class="toasts" aria-live="assertive">
      {message && (
        <p class="toast">
          {prose(message)}
          {undo && button("Undo", undo)}
          {next && button(...next)}
        </p>
      )}
    </div>
  );
}
