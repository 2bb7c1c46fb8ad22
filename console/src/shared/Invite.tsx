// Letting people in: a new token as a link and a QR code, and the tokens that stand.

import { useRef, useState } from "preact/hooks";
import { api, type Grant, type Match, Problem, Role } from "@/api";
import {
  Button,
  Callout,
  confirm,
  counted,
  dotted,
  Form,
  HOSTS_SEAT,
  openSheet,
  Pending,
  Row,
  Rows,
  roleName,
  type Said,
  TextField,
  toast,
  useAnswer,
  useSheet,
} from "@/design";
import { titleOf } from "@/match";
import { link } from "@/routing";
import "./Invite.css";
import { prompt } from "./moves/choosing";

type Offer = Pick<Grant, "role" | "seat" | "match">;

/** Without a match, the token opens every match. */
export function invite(match?: Match, playersOnly = false) {
  if (match && playersOnly)
    return void openSheet("The players' phones", <PlayersCodes match={match} />);
  openSheet(
    match ? `Invite to ${titleOf(match.name)}` : "Invite someone",
    <Invitations match={match} />,
  );
}

export function inviteJudge() {
  openSheet("Judges: invite or revoke", <Invitations only={[Role.JUDGE, Role.SCRIBE]} />);
}

function offers(match?: Match): Offer[] {
  const offer = (role: Role, seat = "") => ({ role, seat, match: match?.name ?? "" });
  return [
    ...(match?.setup?.seats.map((seat) => offer(Role.SEAT, seat.name)) ?? []),
    ...(match ? [offer(Role.TABLE_SCREEN)] : []),
    offer(Role.JUDGE),
    ...(match?.setup?.dealt ? [] : [offer(Role.SCRIBE)]),
    offer(Role.SPECTATOR),
    offer(Role.BROADCAST),
  ];
}

const isForPlayers = ({ role }: Offer) => [Role.SEAT, Role.TABLE_SCREEN].includes(role);

const heroIn = (match: Match | undefined, seat: string) =>
  match?.setup?.seats.find((each) => each.name === seat)?.hero;

const PURPOSES: Partial<Record<Role, string>> = {
  [Role.SEAT]: "One player's own hand and decisions",
  [Role.TABLE_SCREEN]: "The players' life pad and clock, between them",
  [Role.JUDGE]: "Takes calls, rules and gives penalties",
  [Role.SCRIBE]: "Records play, and makes no rulings",
  [Role.SPECTATOR]: "Watches, and changes nothing",
  [Role.BROADCAST]: "An overlay for a stream",
};

/** A new token, as a link and as the rows of its QR code. */
export async function granted(asked: Partial<Offer & Pick<Grant, "name" | "delaySeconds">>) {
  const { token, grant } = await api.judge.grantToken({ grant: asked });
  const url = `${location.origin}/${link({ token })}`;
  return { grant, url, rows: (await api.join.encodeQr({ text: url })).rows };
}

export function showCode(
  { grant, url, rows }: Awaited<ReturnType<typeof granted>>,
  title = dotted(grant.name, roleName(grant), titleOf(grant.match)),
) {
  openSheet(title, <Code url={url} rows={rows} isPlayers={!!grant && isForPlayers(grant)} />);
}

/** What a new game needs first. */
function PlayersCodes({ match }: { match: Match }) {
  const close = useSheet()?.close;
  const [shown, setShown] = useState<Offer[]>([]);
  const [own] = useState(() => offers(match).filter(isForPlayers));
  const show = async (offer: Offer) => {
    showCode(await granted(offer));
    setShown([...shown, offer]);
  };
  // Each tab holds its own token, so this one keeps the game's. A browser opens a tab only at once.
  const sit = async (offer: Offer) => {
    const opened = window.open();
    if (!opened) return show(offer);
    opened.name = HOSTS_SEAT;
    try {
      opened.location.replace((await granted(offer)).url);
    } catch (error) {
      opened.close();
      throw error;
    }
    setShown([...shown, offer]);
  };
  return (
    <>
      <p>Show the others their codes, and then take your own seat. It opens in a new tab.</p>
      <div class="seating">
        <Rows label="Seats">
          {own.map((each) => (
            <Row
              title={dotted(roleName(each), heroIn(match, each.seat))}
              detail={shown.includes(each) ? "Invited" : !each.seat && "One device between you"}
              aside={
                <span class="invited">
                  <Button small onClick={() => show(each)}>
                    Code
                  </Button>
                  <Button small kind="soft" onClick={() => sit(each)}>
                    {each.seat ? "This is me" : "Open here"}
                  </Button>
                </span>
              }
            />
          ))}
        </Rows>
      </div>
      <Button onClick={close}>
        {shown.length || match.setup?.dealt ? "Done" : "No phones: record it here"}
      </Button>
    </>
  );
}

function askDelay() {
  return prompt<number>("How far behind the table?", (answer) => (
    <div class="actions">
      {[0, 1, 2, 5, 10, 30].map((minutes) => (
        <Button onClick={() => answer(minutes * 60)}>
          {minutes ? counted(minutes, "minute") : "No delay"}
        </Button>
      ))}
    </div>
  ));
}

/** With `only`, it offers those roles, and the code takes its place. */
function Invitations({ match, only }: { match?: Match; only?: Role[] }) {
  const sheet = useSheet();
  const [changes, setChanges] = useState(0);
  const [name, setName] = useState("");
  const changed = () => setChanges((count) => count + 1);
  const grant = async (offer: Offer) => {
    if (!name.trim() && [Role.JUDGE, Role.SCRIBE].includes(offer.role))
      throw new Problem("Give their name first. Calls, penalties and reports show it.");
    const delaySeconds = offer.role === Role.BROADCAST ? await askDelay() : 0;
    if (delaySeconds === undefined) return;
    const code = await granted({ ...offer, name, delaySeconds });
    if (only) sheet?.close();
    showCode(code);
    changed();
    setName("");
  };
  const revoke = async (each: Grant) => {
    const question = `Revoke ${each.name || `${roleName(each)} ${each.id}`}?`;
    if (!(await confirm(question, "Revoke it", "The link stops working at once."))) return;
    await api.judge.revokeToken({ id: each.id });
    toast(`${each.name || roleName(each)}'s link no longer works.`);
    changed();
  };
  const row = (each: Grant) => (
    <Row
      key={each.id}
      title={each.name || roleName(each)}
      detail={dotted(each.name ? roleName(each) : each.id, titleOf(each.match) || "every match")}
      aside={
        <span class="invited">
          <Button small onClick={() => rename(each, changed)}>
            Name
          </Button>
          <Button small onClick={() => revoke(each)}>
            Revoke
          </Button>
        </span>
      }
    />
  );
  const listed = useAnswer(() => api.judge.listTokens({}), [changes]);
  const all = (listed.latest?.grants ?? []).filter((each) => !match || each.match === match.name);
  // A hall's worth of table screens would bury the people.
  const screens = match ? [] : all.filter((each) => each.role === Role.TABLE_SCREEN);
  const standing = all.filter((each) => !screens.includes(each));
  return (
    <>
      <TextField
        label="Their name"
        hint="Then choose their role, and let them scan the code."
        maxLength={60}
        value={name}
        onInput={(event) => setName(event.currentTarget.value)}
      />
      <Rows label="Roles">
        {offers(match)
          .filter(({ role }) => only?.includes(role) ?? true)
          .map((each) => (
            <Row
              title={dotted(roleName(each), heroIn(match, each.seat))}
              detail={PURPOSES[each.role]}
              onClick={() => grant(each)}
            />
          ))}
      </Rows>
      {!!standing.length && <h3 class="label">Already invited</h3>}
      {listed.latest ? (
        <Rows label="Already invited">{standing.map(row)}</Rows>
      ) : (
        <Pending answer={listed} />
      )}
      {screens.length > 0 && (
        <details>
          <summary>{counted(screens.length, "table screen")}</summary>
          <Rows>{screens.map(row)}</Rows>
        </details>
      )}
    </>
  );
}

export function rename({ id, name }: Grant, then: () => void) {
  const save = async (said: Said) => {
    const { grant } = await api.join.setName({ id, name: said("name") });
    then();
    toast(`${roleName(grant)}: ${grant.name}.`);
  };
  openSheet(
    "Name",
    <Form action="Save" about={id} onSubmit={save}>
      <TextField label="Name" name="name" defaultValue={name} required maxLength={60} />
    </Form>,
  );
}

export function Qr({ rows }: { rows: string[] }) {
  const dark = rows.flatMap((row, y) =>
    [...row].map((bit, x) => (bit === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const side = rows.length + 8;
  return (
    <svg class="qr" viewBox={`-4 -4 ${side} ${side}`} role="img" aria-label="QR code">
      <path d={dark.join("")} />
    </svg>
  );
}

function Code({ url, rows, isPlayers }: { url: string; rows: string[]; isPlayers: boolean }) {
  const field = useRef<HTMLInputElement>(null);
  const copy = () => {
    field.current?.select();
    // The clipboard API is withheld from plain HTTP, and this is not.
    if (document.execCommand("copy")) toast("Copied.");
  };
  return (
    <>
      <Qr rows={rows} />
      <div class="spread">
        <input ref={field} readOnly value={url} aria-label="Link" />
        <Button small onClick={copy}>
          Copy
        </Button>
      </div>
      {/* Each tab holds its own token, so this one stays the head judge's. */}
      {isPlayers && (
        <a class="button" href={url} target="_blank" rel="noopener">
          Play on this device, in a new tab
        </a>
      )}
      {/^(localhost|127\.|\[::1\])/.test(location.hostname) && (
        <Callout>
          This link works only on this machine. For phones, start the service with --host.
        </Callout>
      )}
      <p class="muted">
        It is shown only now. If it is lost, invite them again, and tap Revoke beside the old one
        under “Already invited”.
      </p>
    </>
  );
}
