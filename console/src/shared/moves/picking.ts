import type { LiveMatch } from "@/match";

/** Lets a tap on the board pick a card among a seat's options. It answers whether it did. */
export const pickers = new WeakMap<LiveMatch, (card: string) => boolean>();
