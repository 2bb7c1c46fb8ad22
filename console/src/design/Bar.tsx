// The bar at the top of every screen, and its menu.

import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect } from "preact/hooks";
import { type Grant, Role } from "@/api";
import { leave } from "@/api/session";
import { navigate } from "@/routing";
import "./Bar.css";
import { IconButton } from "./Button";
import { Segments } from "./fields";
import { Icon, Logo } from "./Icon";
import { type Action, Actions } from "./lists";
import { confirm, openSheet } from "./Sheet";
import { chooseTheme, theme } from "./theme";
import { capital, dotted, plain } from "./words";

export function roleName({ role, seat }: Pick<Grant, "role" | "seat">) {
  return seat ? `Seat ${seat}` : capital(plain(Role, role));
}

/** What the bar's magnifier does. The app provides it, so that every screen has it. */
export const LookUp = createContext<(() => unknown) | undefined>(undefined);

/** The name of the tab that a host opens to take a seat. Any other site may be an opener too. */
export const HOSTS_SEAT = "seat";

interface Props {
  title: string;
  caller: Grant;
  /** What the caller is called here, if not by their role. */
  role?: string;
  subtitle?: string;
  /** Where the arrow leads. */
  back?: string | false;
  /** The screen's own part of the menu. */
  actions?: () => Action[];
  /** These stand beside the menu, as a clock does. */
  children?: ComponentChildren;
}

export function Bar({
  title,
  caller,
  role = roleName(caller),
  subtitle,
  back,
  actions,
  children,
}: Props) {
  const lookUp = useContext(LookUp);
  useEffect(() => {
    document.title = title === "Tablejudge" ? title : `${title} · Tablejudge`;
  }, [title]);
  const openMenu = () =>
    openSheet(
      role,
      <>
        <Actions
          actions={[
            ...(actions?.() ?? []),
            window.opener && window.name === HOSTS_SEAT
              ? ["Leave, for the host's screen", backToHost]
              : ["Sign out", signOut],
          ]}
        />
        <Segments
          label="Colours"
          name="theme"
          choices={["auto", "light", "dark"].map((e) => [e, capital(e)])}
          chosen={theme.value}
          onChoose={chooseTheme}
        />
      </>,
    );
  return (
    <header class="bar">
      {back ? (
        <a class="round" href={back} aria-label="Back">
          <Icon name="back" />
        </a>
      ) : (
        <Logo />
      )}
      <div class="titles">
        <h1>{title}</h1>
        <p>{dotted(role, subtitle)}</p>
      </div>
      <div>{children}</div>
      {lookUp && <IconButton icon="search" label="Look up" onClick={lookUp} />}
      <IconButton icon="menu" label="Menu" onClick={openMenu} />
    </header>
  );
}

async function signOut() {
  if (
    !(await confirm("Sign out on this device?", "Sign out", "You will need its link to come back."))
  )
    return;
  await navigate({}, { replace: true });
  leave();
}

/** A host who takes a seat does so in a new tab, which a phone lays over their own. */
async function backToHost() {
  const later = "A new game starts there. To come back, open this one and invite yourself.";
  if (!(await confirm("Leave for the host's screen?", "Leave", later))) return;
  if (!window.opener?.closed) window.opener.location.hash = "";
  window.close();
}
