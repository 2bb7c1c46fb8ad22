import { join, turnedAway } from "@/api/session";
import { Form, type Said, TextField, Welcome } from "@/design";

/** For somebody who came without a good link. */
export function Join() {
  const enter = (said: Said) => {
    const [, fragment] = said("token").split("#");
    join(new URLSearchParams(fragment).get("token") ?? said("token"));
  };
  return (
    <Welcome>
      {turnedAway.value && (
        <p class="callout" role="alert">
          That link is incomplete, or no longer works. Ask the head judge for a new one.
        </p>
      )}
      <p class="muted">Scan the head judge's QR code, or paste the link that you were sent.</p>
      <Form action="Join" onSubmit={enter}>
        <TextField label="Link or token" name="token" type="password" required />
      </Form>
    </Welcome>
  );
}
