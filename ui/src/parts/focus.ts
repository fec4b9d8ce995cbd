/** For a heading that replaces what had the focus, so that the keyboard and a screen reader carry on from it. */
export function takeLostFocus(element: HTMLElement): void {
  if (!document.activeElement || document.activeElement === document.body) element.focus({ preventScroll: true });
}

/** Ctrl+Enter or ⌘Enter in a text area submits its form. */
export function submitOnControlEnter(event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }): void {
  // The web view of macOS 12 has no `requestSubmit`.
  const submit = event.currentTarget.form?.querySelector<HTMLElement>("button:not([type=button])");
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) submit?.click();
}

/** Code must stay as it is typed: no curly quotes, no capitals. */
export const VERBATIM = { spellcheck: false, autocapitalize: "off", autocomplete: "off", autocorrect: "off" } as const;
