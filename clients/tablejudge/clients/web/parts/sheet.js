// What opens over a view: a sheet, and a passing message.

import { refusal } from "../lib/api.js";
import { answers, button, fill, h } from "../lib/dom.js";
import { prose } from "../lib/words.js";
import { icon } from "./icon.js";

/**
 * @param {string} title
 * @param {import("../lib/dom.js").Children} children
 */
export function sheet(title, ...children) {
  const body = h("div.sheet-body", { tabindex: 0 }, children);
  /** @type {() => void} */
  const close = () => dialog.close();
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog.sheet",
    {
      "aria-label": title,
      onclick: (event) => void (event.target === dialog && close()),
      onclose: () => dialog.remove(),
    },
    h("header", h("h2", title), button(icon("close"), close, "round", { "aria-label": "Close" })),
    body,
  );
  document.body.append(dialog);
  dialog.showModal();
}

export function closeSheets() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

let fading = 0;

/** @param {string} message */
export function toast(message) {
  const place = /** @type {HTMLElement} */ (document.getElementById("toast"));
  // A sheet covers everything outside itself.
  const over = [...document.querySelectorAll("dialog[open]")].at(-1);
  const note = h("p.toast", { role: over && "alert" }, prose(message));
  for (const old of document.querySelectorAll(".toast")) old.remove();
  (over ?? place).append(note);
  clearTimeout(fading);
  fading = setTimeout(() => note.remove(), 6000);
}

/** What a form's own check found. It is shown as the service's refusals are. */
export class Problem extends Error {}

/**
 * A form that is sent once at a time, and says why if it is refused.
 * @param {string} action The label of its button.
 * @param {(said: (name: string) => string, form: HTMLFormElement) => Promise<unknown>} submit
 * @param {import("../lib/dom.js").Children} children
 */
export function form(action, submit, ...children) {
  const onsubmit = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const element = /** @type {HTMLFormElement} */ (event.target);
    const problem = /** @type {HTMLElement} */ (element.querySelector(":scope > .problem"));
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    fill(problem);
    try {
      await submit(answers(element), element);
    } catch (error) {
      fill(problem, prose((error instanceof Problem ? error : refusal(error)).message));
      problem.scrollIntoView({ block: "nearest" });
    } finally {
      element.ariaBusy = null;
    }
  };
  return h(
    "form.stack",
    { onsubmit, autocomplete: "off" },
    children,
    h("p.problem", { role: "alert" }),
    h("button.primary", action),
  );
}

/**
 * @param {string} name
 * @param {string} type
 * @param {BlobPart} content
 */
export function download(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
