import { useLayoutEffect, useRef } from "preact/hooks";

/** What a board gives up, in this order. `Board.css` has a rule for each. */
const SAVINGS = ["short", "bare"];

/** Shrinks the board until the chain's sums are clear of the lower hero, who stays in sight. */
export function useFitting() {
  const board = useRef<HTMLDivElement>(null);
  const fit = () => {
    const { current } = board;
    if (!current) return;
    const edges = (part: string) => current.querySelector(part)?.getBoundingClientRect();
    current.dataset.fit = "";
    for (const saving of SAVINGS) {
      const [part, side] = [edges(".felt"), edges(".felt + .side")];
      const needed = current.dataset.fit ? edges(".chain") : part;
      if (!needed || !side || needed.bottom <= side.top + 1) return;
      current.dataset.fit += ` ${saving}`;
    }
  };
  useLayoutEffect(fit);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(fit);
    if (board.current?.parentElement) observer.observe(board.current.parentElement);
    return () => observer.disconnect();
  }, []);
  return board;
}
