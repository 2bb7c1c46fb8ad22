// A match's live state, with no view of it.

import type { LiveMatch } from "./live";

export * from "./entries";
export * from "./live";
export * from "./names";
export * from "./outbox";

/** The props of a component that shows a match. */
export interface Live {
  live: LiveMatch;
}
