// A page to print. Its frame's policy allows the page's own styles, and no script or network.

import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { Button } from "@/design";
import "./Paper.css";

interface Props {
  title: string;
  write: (page: Document) => void;
  /** Buttons that go beside Print. */
  children?: ComponentChildren;
}

export function Paper({ title, write, children }: Props) {
  const [frame, written] = [useRef<HTMLIFrameElement>(null), useRef(false)];
  const fill = () => {
    const page = frame.current?.contentDocument;
    if (written.current || !page) return;
    written.current = true;
    write(page);
  };
  return (
    <>
      <div class={children ? "pairs" : "stack"}>
        <Button kind="primary" onClick={() => frame.current?.contentWindow?.print()}>
          Print
        </Button>
        {children}
      </div>
      <iframe
        ref={frame}
        class="paper"
        title={title}
        sandbox="allow-same-origin allow-modals"
        src={new URL("paper.html", import.meta.url).href}
        onLoad={fill}
      />
    </>
  );
}
