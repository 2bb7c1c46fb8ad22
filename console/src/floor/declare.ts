import { api, Problem, randomId } from "@/api";

/** Declares a line in a table's match, and returns what the service had to say of it. */
export async function declareAt(match: string, value: string) {
  const line = { requestId: randomId(), form: { case: "text", value } as const };
  const { entry } = (await api.judge.declare({ match, line })).acknowledgement;
  const told = entry?.verdict?.findings.map((each) => each.message) ?? [];
  if (!entry?.applied) throw new Problem(told.join(" "));
  return told;
}
