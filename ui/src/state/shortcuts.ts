import type { MenuAction } from "../bridge/types";

/** The same as the menus'. Each is pressed with Ctrl. */
const SHORTCUTS: Record<string, MenuAction> = {
  n: "home",
  o: "open",
  "shift+o": "open_folder",
  "shift+n": "paste",
  s: "export",
  "shift+s": "save_as",
  r: "run",
  ".": "stop",
  i: "hint_mode",
  "=": "zoom_in",
  "+": "zoom_in",
  "-": "zoom_out",
  "0": "zoom_reset",
  ",": "settings",
  q: "quit",
};

/** On Windows the web view takes every key, so the menus' own shortcuts never fire. */
export function shortcutOnWindows(event: KeyboardEvent): MenuAction | undefined {
  // AltGr, which types characters, arrives as Ctrl and Alt.
  if (!navigator.userAgent.includes("Windows") || !event.ctrlKey || event.altKey) return undefined;
  const letter = /^[ -~]$/.test(event.key) ? event.key : event.code.replace(/^Key/, "");
  const key = letter.toLowerCase();
  return SHORTCUTS[event.shiftKey && /^[a-z]$/.test(key) ? `shift+${key}` : key];
}
