import { batch, computed, type Signal, signal } from "@preact/signals";
import {
  type Acknowledgement,
  type ApiError,
  api,
  connected,
  declares,
  device,
  type Entry,
  EntryKind,
  follow,
  type GetOutlookResponse,
  type Grant,
  ifAllowed,
  isJudge,
  Outcome,
  Problem,
  pause,
  Role,
  refusal,
  type State,
  type Working,
} from "@/api";
import { nameOf } from "@/design";
import { Draft } from "./draft";
import { LATEST, outcomeOf, readLog, scoreOf, stands } from "./entries";
import { Outbox } from "./outbox";
import { keepSnapshot, openSnapshot, type Snapshot } from "./snapshot";

const NAMES = "seen/names";
const ENTRY = /\b([Ee])ntry (\d+)/g;
const LETTER = /\b[A-H]\b(?!-)/g;
/** What follows "A" where it begins a sentence as a seat, and not as the article. */
const OF_A_SEAT =
  /^('s|:|,|$| (\w+ed|[a-z]+[^\Ws]s|and|or|to|may|must|can|cannot|is|had|did|began|begin|chose|drew|lost|paid|put|[Ss]lew|Seizes|kept|took|won|withdrew|made|gave|left)\b)/;
const FINE = [Outcome.LEGAL, Outcome.UNVERIFIED, Outcome.WITHHELD];

/** A board with its label. They change together, so neither is shown with another moment's. */
interface Moment {
  state: State;
  at: number;
  looking: boolean;
  outlook?: GetOutlookResponse;
}

/**
 * One match as this caller may see it, kept up to date. The getters read signals, so a component
 * that uses one is drawn again when it changes.
 */
export class LiveMatch {
  readonly name: string;
  readonly outbox: Outbox;
  readonly draft: Draft;
  /** Set if the service has refused for good to go on showing the match. */
  readonly ended = signal<ApiError | undefined>(undefined);
  /** Every card name that the match can use, for a caller who enters lines. */
  readonly names = signal<string[]>([]);
  /** What a penalty line can name, by the slot of its usage. */
  readonly slots = signal<Record<string, string[]>>({});

  readonly #now: Signal<Snapshot>;
  readonly #entries = signal<Entry[] | undefined>(undefined);
  readonly #latest = signal<Entry[] | undefined>(undefined);
  readonly #scores = signal(new Map<string, Working[]>());
  readonly #other = signal<Moment | undefined>(undefined);
  readonly #outlook = signal<GetOutlookResponse | undefined>(undefined);
  readonly #heading = signal(0);
  #stale = false;
  #refreshing: Promise<void> | undefined;
  /** The entry up to which the log and the scores have been read. */
  #read = 0;

  /** It follows the match until `signal` aborts. */
  static async open(name: string, caller: Grant, signal: AbortSignal) {
    const key = `${caller.id}/${name}`;
    const live = new LiveMatch(await openSnapshot(name, key), caller, key, signal);
    live.#run().catch((error) => {
      live.ended.value = refusal(error);
    });
    return live;
  }

  private constructor(
    snapshot: Snapshot,
    readonly caller: Grant,
    private readonly key: string,
    private readonly left: AbortSignal,
  ) {
    this.name = snapshot.match.name;
    this.#now = signal(snapshot);
    this.outbox = new Outbox(snapshot.match, caller, left);
    this.draft = new Draft(`seen/draft/${key}`);
    const kept = device.recall<{ key: string; names: string[] }>(NAMES);
    if (kept?.key === key) this.names.value = kept.names;
  }

  get match() {
    return this.#now.value.match;
  }

  get game() {
    return this.#now.value.game;
  }

  get receipt() {
    return this.#now.value.receipt;
  }

  get docket() {
    return this.#now.value.docket;
  }

  /** When the docket's clock was told, by `Date.now`. */
  get when() {
    return this.#now.value.when;
  }

  /** The latest state, whatever is on show. */
  get present() {
    return this.#now.value.state;
  }

  /** The state on show: the present, an earlier one or a judge's look. */
  get state() {
    return this.#other.value?.state ?? this.present;
  }

  /** What is pending and likely next in `state`, if the caller may know. */
  get outlook() {
    return this.#other.value ? this.#other.value.outlook : this.#outlook.value;
  }

  /** The same for the present, whatever is on show. */
  get presentOutlook() {
    return this.#outlook.value;
  }

  /** Whether a line from here has yet to show in `present`, so that its buttons are out of date. */
  get behind() {
    const acknowledged = this.outbox.latest?.receipt?.entry ?? 0;
    return this.outbox.lines.length > 0 || acknowledged > this.receipt.entry;
  }

  /** This caller's last line, until another follows it. Its choices also outlive a reload. */
  get answered() {
    const [answer, last] = [this.outbox.latest, this.entries?.[this.receipt.entry - 1]];
    if (last?.reading?.choices.length && last.recorderId === this.caller.id) return last;
    return answer?.receipt?.entry === this.receipt.entry ? answer.entry : undefined;
  }

  /** The entry that `state` comes just after, or 0 for the present. */
  get at() {
    return this.#other.value?.at ?? 0;
  }

  /** The entry that was last asked for. It differs from `at` while its board is on its way. */
  get heading() {
    return this.#heading.value;
  }

  /** Whether `state` shows the hidden cards. */
  get looking() {
    return this.#other.value?.looking ?? false;
  }

  /** Entry N is at N - 1. It is undefined until it is read, and for a caller who is shown no log. */
  get entries() {
    return this.#entries.value;
  }

  /** What the log shows: `entries`, or only the end of a long one until the rest is read. */
  get log() {
    return this.entries ?? (this.#hasLog ? this.#latest.value : undefined);
  }

  /** Each seat's score, change by change. */
  get scores() {
    return this.#scores.value;
  }

  get seats() {
    return this.match.setup?.seats.map((seat) => seat.name) ?? [];
  }

  get dealt() {
    return this.match.setup?.dealt ?? false;
  }

  /** The open one, if any. */
  get dispute() {
    return this.docket.disputes.find((each) => !each.closingEntry);
  }

  /** A dispute with no play recorded yet lets the staff record the turn that it is about. */
  get paused() {
    return !!this.dispute && (this.dispute.firstEntry > 0 || this.dispute.ruling.length > 0);
  }

  readonly #played = computed(() =>
    (this.entries ?? []).filter((each) => stands(each) && each.kind === EntryKind.PLAY),
  );

  /** The plays in force, newest first. */
  get plays() {
    return this.#played.value.filter((each) => each.applied).reverse();
  }

  /** The lines in force that break a rule, differ from the table or were not understood. */
  get flagged() {
    return this.#played.value.filter(
      (each) => !FINE.includes(outcomeOf(each)) && (each.applied || !this.dealt),
    );
  }

  /**
   * The number that a line was first given. A correction records the later lines again as new
   * entries, and the service takes either number for them.
   */
  lineNumber(entry: number): number {
    const replaced = this.entries?.[entry - 1]?.replaces;
    return replaced ? this.lineNumber(replaced) : entry;
  }

  /** The service's sentence, with each entry called by its line's number. */
  numbered(sentence: string) {
    return sentence.replace(
      ENTRY,
      (_, initial, entry) =>
        `${initial === "E" ? "Line" : "line"} ${this.lineNumber(Number(entry))}`,
    );
  }

  /** The name of the person in a seat, where an event knows it. */
  player(seat: string) {
    return (Object.hasOwn(this.docket.players, seat) && this.docket.players[seat]) || "";
  }

  /** What a table would call a seat: its player, or the first name of its hero. */
  called(seat: string) {
    const heroes = this.present.seats.map((each) =>
      (each.hero.split(/,| of the /)[0] ?? "").replace(/^[a-z]/, (first) => first.toUpperCase()),
    );
    const hero = heroes[this.seats.indexOf(seat)];
    const isAlone = heroes.filter((each) => each === hero).length === 1;
    // A player's id only clutters a sentence, unless it is all that tells two of them apart.
    const name = nameOf(this.player(seat));
    const isShared = this.seats.some((each) => each !== seat && nameOf(this.player(each)) === name);
    const player = isShared ? this.player(seat) : name;
    return player || (hero && (isAlone ? hero : `${hero} (${seat})`)) || seat;
  }

  /** The service's sentence, with seats and lines called what the screens call them. */
  named(sentence: string) {
    const isSeat = (word: string) => this.seats.includes(word);
    const text = this.numbered(sentence);
    return text.replace(LETTER, (word, at) => {
      const mayBeArticle = word === "A" && /(^|[.:!?] )$/.test(text.slice(0, at));
      // In "Kassai (A)", the letter already stands beside the name.
      const isBracketed = text[at - 1] === "(" && text[at + 1] === ")";
      if (isBracketed && text.slice(0, at).includes(this.called(word))) return word;
      return isSeat(word) && (!mayBeArticle || OF_A_SEAT.test(text.slice(at + 1)))
        ? this.called(word)
        : word;
    });
  }

  /** A key such as "A life" or "B hand", with whose it is in words. */
  owned(key: string) {
    const [seat = "", ...rest] = key.split(" ");
    return this.seats.includes(seat) ? `${this.called(seat)}'s ${rest.join(" ")}` : key;
  }

  who(seat: string) {
    return this.player(seat) ? `${this.player(seat)} (${seat})` : seat;
  }

  /** Shows the state just after an entry, or with 0 the present. If that fails, nothing moves. */
  async goTo(entry: number) {
    if (!entry || entry >= this.receipt.entry) return this.#return();
    await this.#show(entry, false);
  }

  /** A judge's look at the hidden cards. The service logs it. */
  look() {
    return this.#show(this.at, true);
  }

  /** Puts a line in the outbox, whatever its verdict. `seen` is the revision it was chosen at. */
  declare(text: string, seen = this.receipt.revision) {
    if (this.heading || this.at) this.#return();
    return this.outbox.add(text, seen);
  }

  /** What would come of a line. Nothing is recorded. */
  async tryOut(text: string) {
    const line = { form: { case: "text", value: text } } as const;
    return (await api.judge.declare({ match: this.name, line, dryRun: true })).acknowledgement;
  }

  /** Throws a Problem if a dry run refuses the line. */
  async check(text: string) {
    if (!this.docket.restricted) requireApplied(await this.tryOut(text));
  }

  /** Declares a line unless a dry run refuses it, so that a slip in a form leaves no entry. */
  async say(text: string, seen = this.receipt.revision) {
    if (connected.value) await this.outbox.send();
    if (this.outbox.lines.length) throw new Problem("Earlier lines are still in the outbox.");
    await this.check(text);
    requireApplied(await this.declare(text, seen));
    await this.refresh();
  }

  /** However many entries arrive during one reading, one more reading covers them. */
  refresh() {
    this.#stale = true;
    this.#refreshing ??= this.#catchUp();
    return this.#refreshing;
  }

  async #run() {
    if (declares(this.caller)) {
      keepSnapshot(this.key, this.#now.value);
      void this.outbox.send();
      void this.#persist(() => this.#readNames());
    }
    void this.#readLatest();
    // The event changes a table's clock and judge with no entry, so a seat's log would not tell.
    if (this.caller.seat && this.player(this.caller.seat) && this.#hasLog)
      follow(
        (options) => api.pad.watchPad({ match: this.name }, options),
        () => void this.refresh(),
        this.left,
      ).catch(refusal);
    void this.refresh();
    await follow(
      (options) =>
        api.judge.watch({ match: this.name, after: Math.max(this.receipt.entry - 1, 0) }, options),
      () => void this.refresh(),
      this.left,
      Boolean(this.caller.seat),
    );
  }

  async #catchUp() {
    try {
      while (this.#stale) {
        this.#stale = false;
        await this.#persist(() => this.#readAgain());
      }
    } finally {
      this.#refreshing = undefined;
    }
  }

  /** Tries again for as long as the network is at fault. */
  async #persist(read: () => Promise<void>) {
    for (let failures = 0; !this.left.aborted; failures++) {
      try {
        return await read();
      } catch (error) {
        if (!refusal(error).retryable) throw error;
        await pause(failures);
      }
    }
  }

  async #readAgain() {
    const [{ state, receipt, docket }, outlook] = await Promise.all([
      api.judge.getState({ match: this.name }),
      this.#lookAhead(0),
    ]);
    const now = { ...this.#now.value, state, receipt, docket, when: Date.now() };
    const isNew = receipt.entry !== this.#read || docket.restricted !== this.docket.restricted;
    // A line came between the two answers.
    if (outlook && outlook.receipt?.entry !== receipt.entry) this.#stale = true;
    // A long log takes a while to read, and the board does not wait for it.
    batch(() => {
      if (docket.restricted || (this.looking && receipt.revision !== this.receipt.revision))
        this.#return();
      this.#now.value = now;
      this.#outlook.value = outlook?.receipt?.revision === receipt.revision ? outlook : undefined;
    });
    if (declares(this.caller) && !this.left.aborted) keepSnapshot(this.key, now);
    if (!isNew) return;
    const had = this.entries;
    const entries = this.#hasLog
      ? await ifAllowed(readLog(this.name, had ?? [], receipt.entry))
      : undefined;
    this.#entries.value = entries;
    this.#scores.value = await this.#readScores(state, !!entries && entries[0] === had?.[0]);
    this.#read = receipt.entry;
  }

  get #hasLog() {
    return !this.docket.restricted && this.caller.role !== Role.TABLE_SCREEN;
  }

  /** A failure needs no handling here, because the reading of the whole log meets it too. */
  async #readLatest() {
    const after = this.receipt.entry - LATEST;
    if (after <= 0 || !this.#hasLog) return;
    const page = api.judge.listEntries({ match: this.name, after, pageSize: LATEST });
    this.#latest.value = (await page.catch(() => undefined))?.entries;
  }

  /** The match can be recorded without this, so only the network's failures are thrown. */
  async #lookAhead(entry: number) {
    if (!declares(this.caller) || this.docket.restricted) return undefined;
    return api.outlook.getOutlook({ match: this.name, entry }).catch((error) => {
      if (refusal(error).retryable) throw error;
      return undefined;
    });
  }

  /** If the log has only `grown`, the history of a score that has not moved still holds. */
  async #readScores(state: State, grown: boolean) {
    const histories = state.seats.map(async (seat) => {
      const had = this.scores.get(seat.name) ?? [];
      if (grown && had.at(-1)?.value === scoreOf(this.game, seat)) return [seat.name, had] as const;
      const question = `why ${seat.name} ${this.game.score}`;
      const answer = await ifAllowed(api.judge.explain({ match: this.name, question }));
      return [seat.name, answer?.working ?? []] as const;
    });
    return new Map(await Promise.all(histories));
  }

  async #readNames() {
    const { names } = await api.judge.listCardNames({ match: this.name });
    if (this.left.aborted) return;
    this.names.value = byPitch(names);
    device.keep(NAMES, { key: this.key, names: this.names.value });
    if (!isJudge(this.caller)) return;
    const { infractions, levels } = await api.rulings.listInfractions({ game: this.game.name });
    this.slots.value = { INFRACTION: infractions.map((each) => each.name), LEVEL: levels };
  }

  async #show(at: number, looking: boolean) {
    this.#heading.value = at;
    try {
      const [{ state }, outlook] = await Promise.all([
        api.judge.getState({ match: this.name, entry: at, look: looking }),
        this.#lookAhead(at),
      ]);
      if (this.heading === at) this.#other.value = { state, at, looking, outlook };
    } catch (error) {
      if (this.heading === at) this.#heading.value = this.at;
      throw error;
    }
  }

  #return() {
    [this.#heading.value, this.#other.value] = [0, undefined];
  }
}

function requireApplied(answer: Acknowledgement | undefined) {
  if (answer?.entry && !answer.entry.applied)
    throw new Problem(answer.entry.verdict?.findings.map((each) => each.message).join("\n"));
}

/** Sorted names, with each card's colours in the order that players think of them. */
function byPitch(names: string[]) {
  return names
    .map((name) => ({ name, key: name.replace("(red)", "(1)").replace("(yellow)", "(2)") }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map((each) => each.name);
}
