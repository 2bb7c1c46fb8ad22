import { signal } from "@preact/signals";
import { Button } from "./Button";
import "./Toast.css";
import { prose } from "./words";

const [SHOWN_MS, UNDOABLE_MS] = [6000, 10_000];
const shown = signal<{ message: string; undo?: () => unknown } | undefined>(undefined);
let fading = 0;

export function dismissToast() {
  shown.value = undefined;
}

/** A passing message. What can be taken back should offer `undo` rather than ask first. */
export function toast(message: string, { undo }: { undo?: () => unknown } = {}) {
  shown.value = { message, undo };
  clearTimeout(fading);
  fading = setTimeout(dismissToast, undo ? UNDOABLE_MS : SHOWN_MS);
}

export function Toasts() {
  const { message, undo } = shown.value ?? {};
  const takeBack = () => {
    dismissToast();
    return undo?.();
  };
  return (
    <div class="toasts" aria-live="assertive">
      {message && (
        <p class="toast">
          {prose(message)}
          {undo && (
            <Button small onClick={takeBack}>
              Undo
            </Button>
          )}
        </p>
      )}
    </div>
  );
}
