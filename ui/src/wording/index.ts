// Every word of the window and its menus is in en.json. An entry is a sentence with {names} in it, or plural forms.
import catalogue from "./en.json";

export type Key = keyof typeof catalogue;
type Entry = string | (Partial<Record<Intl.LDMLPluralRule, string>> & { other: string });

/** The catalogue's language, not the system's, which can be one that `Intl` refuses. */
export const LANGUAGE = "en";
const plurals = new Intl.PluralRules(LANGUAGE);
const numbers = new Intl.NumberFormat(LANGUAGE);

/** The plural form is chosen by `values.count`. */
export function t(key: Key, values: Record<string, string | number> = {}): string {
  const entry: Entry = catalogue[key];
  const sentence = typeof entry === "string" ? entry : (entry[plurals.select(Number(values.count))] ?? entry.other);
  return sentence.replace(/\{(\w+)\}/g, (_, name: string) =>
    name === "count" ? numbers.format(Number(values.count)) : String(values[name]),
  );
}

/** A run often costs a fraction of a cent. */
export function dollars(amount: number): string {
  return amount.toLocaleString(LANGUAGE, { style: "currency", currency: "USD", maximumSignificantDigits: 2 });
}

export function ago(seconds: number): string {
  const minutes = Math.floor((Date.now() / 1000 - seconds) / 60);
  if (minutes < 1) return t("recent.now");
  const relative = new Intl.RelativeTimeFormat(LANGUAGE, { numeric: "auto" });
  if (minutes < 60) return relative.format(-minutes, "minute");
  if (minutes < 24 * 60) return relative.format(-Math.floor(minutes / 60), "hour");
  return relative.format(-Math.floor(minutes / (24 * 60)), "day");
}

/** The engine's hints are clauses, as a terminal shows them. */
export function sentence(clause: string): string {
  return clause.charAt(0).toUpperCase() + clause.slice(1) + (/[.?!]$/.test(clause) ? "" : ".");
}
