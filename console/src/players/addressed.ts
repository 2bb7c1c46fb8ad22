import { capital } from "@/design";

const SECOND_PERSON: Record<string, string> = {
  chooses: "choose",
  draws: "you draw",
  has: "you have",
  is: "you are",
  may: "you may",
  must: "you must",
  "to act": "choose an action",
};

/** The service's prompt, as it is said to that seat. A card's quoted words stay as they are. */
export function addressed(prompt: string, seat: string) {
  const [own = "", ...quoted] = prompt.split("“");
  const subject = new RegExp(`(^|[.:] )${seat} (${Object.keys(SECOND_PERSON).join("|")})\\b`);
  const said = own
    .replace(subject, (_, before: string, verb: string) => {
      const words = SECOND_PERSON[verb] ?? "";
      return before + (before === ": " ? words : capital(words));
    })
    .replace(
      new RegExp(`^(?:${seat} and (\\w)|(\\w) and ${seat}) to act`),
      "You and $1$2 each choose",
    )
    .replace(new RegExp(`^(?:${seat} and (\\w)|(\\w) and ${seat}) are`), "You and $1$2 are")
    .replace(new RegExp(` ${seat}'s `, "g"), " your ");
  return [said.startsWith("Choose") ? said.replace(/\btheir\b/g, "your") : said, ...quoted].join(
    "“",
  );
}
