// The design system. Screens import it from here, so that its styles come before their own.

import "./tokens.css";
import "./base.css";
import "./layout.css";

export * from "./Await";
export * from "./Bar";
export * from "./Button";
export * from "./Card";
export * from "./Clock";
export * from "./download";
export * from "./Form";
export * from "./fields";
export * from "./Icon";
export * from "./lists";
export * from "./marks";
export * from "./Screen";
export * from "./Sheet";
export { dismissToast, toast } from "./Toast";
export * from "./words";
