// What to make of a paste that replaces the whole assignment.

/** A text box with more than this makes the window slow. `src-tauri/src/storage/assignment.rs` has the same limit. */
const MAX_EDITABLE = 100_000;
/** Plain text loses these. A code editor's copy is HTML too, but has none of them. */
const STRUCTURE = /<(pre|table|h[1-6])[\s>]/i;
const PAGE_SOURCE = /^\s*<(!doctype\s+html|html)[\s>]/i;

/** What to keep as a document. Null if the plain text belongs in the text box. */
export function documentIn(plain: string, html: string): string | null {
  if (PAGE_SOURCE.test(plain)) return plain;
  // A browser copies a fragment, which alone might pass for Markdown.
  if (STRUCTURE.test(html)) return `<!DOCTYPE html>${html}`;
  return plain.length > MAX_EDITABLE ? plain : null;
}
