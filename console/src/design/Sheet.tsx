// What opens over a screen. Back, Escape and a tap outside all close the top one.

import { signal } from "@preact/signals";
import { type ComponentChildren, createContext, createRef, type RefObject } from "preact";
import { useContext, useLayoutEffect } from "preact/hooks";
import { setDepth, whenGoneBack } from "@/routing/history";
import { Button, IconButton } from "./Button";
import "./Sheet.css";
import { dismissToast, Toasts } from "./Toast";
import { classes } from "./words";

interface Options {
  wide?: boolean;
  /** It keeps its full height, whatever it holds. */
  tall?: boolean;
  onClose?: () => void;
}

interface Sheet extends Options {
  id: number;
  title: string;
  content: ComponentChildren;
  dialog: RefObject<HTMLDialogElement>;
  close(): void;
}

const sheets = signal<Sheet[]>([]);
const Enclosing = createContext<Sheet | undefined>(undefined);
let opened = 0;

function keepOnly(staying: Sheet[]) {
  const closing = sheets.peek().filter((each) => !staying.includes(each));
  sheets.value = staying;
  void setDepth(staying.length);
  for (const sheet of closing.reverse()) {
    // Closing it before the next render lets the caller move the focus to what was behind it.
    sheet.dialog.current?.close();
    sheet.onClose?.();
  }
}

// What unfolds at the foot of a sheet would otherwise do so out of sight.
addEventListener("click", ({ target }) => {
  const folded = target instanceof Element && target.closest(".sheet summary")?.parentElement;
  if (folded) setTimeout(() => folded.scrollIntoView({ block: "nearest" }));
});

whenGoneBack((depth) => keepOnly(sheets.peek().slice(0, depth)));

/** Returns a function that closes it. */
export function openSheet(title: string, content: ComponentChildren, options: Options = {}) {
  dismissToast(); // It was about the screen behind.
  const close = () => keepOnly(sheets.peek().filter((each) => each !== sheet));
  const sheet: Sheet = { ...options, id: ++opened, title, content, dialog: createRef(), close };
  keepOnly([...sheets.peek(), sheet]);
  return close;
}

export function closeSheets() {
  keepOnly([]);
}

/** The sheet that a component is in, if any. */
export function useSheet(): Pick<Sheet, "title" | "close"> | undefined {
  return useContext(Enclosing);
}

/** Asks before something that cannot be undone. `action` names it, as in "Revoke it". */
export function confirm(
  title: string,
  action: string,
  consequence: ComponentChildren,
  decline = "Cancel",
) {
  return new Promise<boolean>((answer) => {
    const agree = () => {
      answer(true);
      close();
    };
    const close = openSheet(
      title,
      <>
        <p>{consequence}</p>
        <div class="pairs">
          <Button onClick={() => close()}>{decline}</Button>
          <Button kind="danger" onClick={agree}>
            {action}
          </Button>
        </div>
      </>,
      { onClose: () => answer(false) },
    );
  });
}

/** The open sheets, with the toasts in the top one, since a sheet covers all outside itself. */
export function Overlays() {
  const all = sheets.value;
  return (
    <>
      {all.map((each) => (
        <Dialog key={each.id} sheet={each} isTop={each === all.at(-1)} />
      ))}
      {all.length === 0 && <Toasts />}
    </>
  );
}

function Dialog({ sheet, isTop }: { sheet: Sheet; isTop: boolean }) {
  const { title, dialog, close } = sheet;
  useLayoutEffect(() => {
    dialog.current?.showModal();
    // Otherwise the browser would give the focus, and its ring, to the Close button.
    if (!dialog.current?.querySelector("[autofocus]")) dialog.current?.focus();
  }, []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape is the keyboard's tap outside.
    <dialog
      ref={dialog}
      class={classes("sheet", sheet.wide && "wide-sheet", sheet.tall && "tall")}
      aria-label={title}
      tabIndex={-1}
      onClose={close}
      onClick={(event) => event.target === dialog.current && close()}
    >
      <div class="sheet-head">
        <h2>{title}</h2>
        <IconButton icon="close" label="Close" onClick={close} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: A keyboard must be able to scroll it. */}
      <div class="sheet-body" tabIndex={0}>
        <Enclosing.Provider value={sheet}>{sheet.content}</Enclosing.Provider>
      </div>
      {isTop && <Toasts />}
    </dialog>
  );
}
