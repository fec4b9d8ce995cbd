// A run's screen as rows, of which the printed ones can be corrected.
import type { ScreenPart } from "../bridge/types";

export type Row = { is: "printed"; text: string; end: string } | { is: "asked"; prompt: string; typed: string };

/** The last row is always a printed one, and empty if the run did not finish, so that missing output has a place. */
export function rowsOf(screen: ScreenPart[], finished = true): Row[] {
  const rows: Row[] = [];
  for (const { kind, text } of screen) {
    const last = rows.at(-1);
    const line = text.replace(/\n$/, "");
    if (kind === "printed") rows.push({ is: "printed", text: line, end: text.slice(line.length) });
    else if (kind === "prompt") rows.push({ is: "asked", prompt: text, typed: "" });
    else if (last?.is === "asked" && !last.typed) last.typed = line || " ";
    else rows.push({ is: "asked", prompt: "", typed: line || " " });
  }
  return finished && rows.at(-1)?.is === "printed" ? rows : [...rows, { is: "printed", text: "", end: "" }];
}

/** All that is printed, with the text in `edits` in place of the row at the same position. */
export function outputOf(rows: Row[], edits: Record<number, string>): string {
  const printed = (row: Row, edit: string | undefined): string =>
    row.is === "asked" || (edit === "" && row.text !== "") ? "" : (edit ?? row.text) + row.end;
  return rows.map((row, at) => printed(row, edits[at])).join("");
}

/** The number or word that touches this offset. */
export function valueAt(text: string, offset: number): [number, number] {
  for (const { 0: value, index } of text.matchAll(/-?\d+(?:\.\d+)?|\p{L}+/gu))
    if (index <= offset && offset <= index + value.length) return [index, index + value.length];
  return [offset, offset];
}
