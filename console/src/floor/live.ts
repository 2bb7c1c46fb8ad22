// An event as it stands now: its settings, one round's tables, and what waits for the head judge.

import { batch, computed, signal } from "@preact/signals";
import {
  type ApiError,
  api,
  type Event,
  follow,
  type Grant,
  pause,
  type Referral,
  type Round,
  refusal,
  type Table,
  tab,
  type WatchFloorResponse,
} from "@/api";
import { isTimeUp } from "@/design";

const UNPAIRED_MS = 3000;

/** `when` is when the service told it, by `Date.now`, which its clocks count on from. */
export type Timed<T> = T & { when: number };

export interface OnFloor {
  floor: Floor;
}

export class Floor {
  readonly event;
  /** The tab that is on show. */
  readonly part;
  readonly round = signal<Timed<Round> | undefined>(undefined);
  readonly tables = signal<Timed<Table>[]>([]);
  readonly referrals = signal<Referral[]>([]);
  /** The round that the judge chose. 0 follows the current one. */
  readonly chosen = signal(0);
  /** It grows whenever the event's log may have, so that lists ask again. */
  readonly changes = signal(0);
  readonly ended = signal<ApiError | undefined>(undefined);
  readonly isTime = computed(() => isTimeUp(this.round.value?.clock, this.round.value?.when ?? 0));
  #watch = new AbortController();

  private constructor(
    event: Event,
    readonly caller: Grant,
    private readonly closed: AbortSignal,
  ) {
    this.event = signal(event);
    this.part = signal(tab.recall<string>(`seen/part/${event.name}`));
    closed.addEventListener("abort", () => this.#watch.abort());
  }

  static async open(name: string, caller: Grant, closed: AbortSignal) {
    const floor = new Floor((await api.events.getEvent({ event: name })).event, caller, closed);
    void floor.#run();
    return floor;
  }

  get name() {
    return this.event.peek().name;
  }

  get paired() {
    return this.event.value.rounds.filter((each) => each.tables || each.byes.length);
  }

  get current() {
    return this.paired.at(-1)?.number ?? 0;
  }

  /** The fields by which a request names the round that is on show. */
  get here() {
    return { event: this.name, round: this.round.peek()?.number ?? 0 };
  }

  /** Choosing the current round follows it again, so the floor never sticks on an old one. */
  show(round: number) {
    this.chosen.value = round === this.current ? 0 : round;
    this.refresh();
  }

  turnTo(part: string) {
    tab.keep(`seen/part/${this.name}`, part);
    this.part.value = part;
    // Only the floor has a choice of round, so the other tabs must not be left in an earlier one.
    if (part !== "Floor" && this.chosen.peek()) this.show(0);
  }

  refresh() {
    this.#watch.abort();
  }

  /** Shows an answer at once, without waiting for the stream to repeat it. */
  put(round: number, table: Table | undefined) {
    if (table && round === this.round.peek()?.number) this.#merge([table]);
  }

  #merge(changed: Table[]) {
    const fresh = new Map(changed.map((each) => [each.number, { ...each, when: Date.now() }]));
    this.tables.value = this.tables.peek().map((each) => fresh.get(each.number) ?? each);
  }

  async #run() {
    for (let failures = 0; !this.closed.aborted; ) {
      this.#watch = new AbortController();
      try {
        await this.#follow(this.#watch.signal);
        failures = 0;
      } catch (thrown) {
        const error = refusal(thrown);
        // The round that was on show may have been deleted, and then the event is read again.
        if (!error.retryable && error.reason !== "BAD_REQUEST") {
          this.ended.value = error;
          return;
        }
        await pause(failures++);
      }
    }
  }

  async #follow(signal: AbortSignal) {
    await this.#readEvent();
    if (!this.paired.some((each) => each.number === this.chosen.peek())) this.chosen.value = 0;
    if (this.current) {
      const asked = { event: this.name, round: this.chosen.peek() };
      const take = (message: WatchFloorResponse) => this.#take(message);
      return follow((options) => api.events.watchFloor(asked, options), take, signal);
    }
    batch(() => {
      this.round.value = undefined;
      this.tables.value = [];
      this.changes.value++;
    });
    await new Promise((wake) => {
      setTimeout(wake, signal.aborted ? 0 : UNPAIRED_MS);
      signal.addEventListener("abort", wake);
    });
  }

  async #readEvent() {
    this.event.value = (await api.events.getEvent({ event: this.name })).event;
  }

  #take({ round, tables, referrals, whole }: WatchFloorResponse) {
    const when = Date.now();
    batch(() => {
      this.round.value = round && { ...round, when };
      this.referrals.value = referrals;
      if (!whole) return this.#merge(tables);
      this.tables.value = tables.map((each) => ({ ...each, when }));
      this.changes.value++;
    });
    // The stream reports a lost connection itself.
    if (whole) this.#readEvent().catch(refusal);
  }
}
