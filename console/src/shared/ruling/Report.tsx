// The report of a dispute, which the service makes as one page.

import { api, type Dispute } from "@/api";
import { Button, download, openSheet } from "@/design";
import type { LiveMatch } from "@/match";
import { Paper } from "../Paper";

export async function openReport(live: LiveMatch, { number }: Dispute) {
  const { html } = await api.evidence.getReport({ match: live.name, dispute: number });
  const write = (page: Document) => {
    page.write(html);
    page.close();
  };
  const save = () => download(`${live.name} dispute ${number}.html`, "text/html", html);
  openSheet(
    "Report",
    <Paper title="Report" write={write}>
      <Button onClick={save}>Save</Button>
    </Paper>,
    { wide: true },
  );
}
