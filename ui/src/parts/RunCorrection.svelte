<!-- @component A run as it stood on the screen, in which what was printed can be corrected in place. -->
<script lang="ts">
  import type { ScreenPart } from "../bridge/types";
  import { outputOf, rowsOf, valueAt } from "../text/screen";
  import { t } from "../wording";
  import { VERBATIM } from "./focus";

  interface Props {
    screen: ScreenPart[];
    finished: boolean;
    /** With all that it should print, or null once that is what it did print. */
    onchange: (output: string | null) => void;
    onenter: () => void;
  }

  const { screen, finished, onchange, onenter }: Props = $props();
  const rows = $derived(rowsOf(screen, finished));
  const edits = $state<Record<number, string>>({});
  let terminal: HTMLElement;
  let hadFocus = false;

  /** The last value is the likeliest to be the wrong one. */
  export function beginCorrecting(): void {
    const field = [...terminal.querySelectorAll("textarea")].at(-1);
    field?.focus();
    field?.setSelectionRange(...valueAt(field.value, field.value.replace(/[^\p{L}\d]+$/u, "").length));
  }

  function edit(at: number, text: string): void {
    edits[at] = text;
    const output = outputOf(rows, edits);
    onchange(output === outputOf(rows, {}) ? null : output);
  }

  function selectValue({ currentTarget: field }: { currentTarget: HTMLTextAreaElement }): void {
    if (!hadFocus && field.selectionStart === field.selectionEnd)
      field.setSelectionRange(...valueAt(field.value, field.selectionStart));
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    onenter();
  }
</script>

<div class="terminal mono" bind:this={terminal}>
  {#each rows as row, at (row)}
    {#if row.is === "asked"}
      <div><span class="prompt">{row.prompt}</span><span class="typed">{row.typed}</span></div>
    {:else}
      {const text = $derived(edits[at] ?? row.text)}
      <div class={["output", { corrected: text !== row.text }]} data-text={text}>
        <textarea
          rows="1"
          aria-label={t("question.output")}
          placeholder={row.end ? "" : t("question.more_output")}
          value={text}
          oninput={(event) => edit(at, event.currentTarget.value)}
          onmousedown={(event) => (hadFocus = document.activeElement === event.currentTarget)}
          onclick={selectValue}
          {onkeydown}
          {...VERBATIM}></textarea>
      </div>
    {/if}
  {/each}
</div>

<style>
  .terminal {
    white-space: normal;
  }
  span {
    white-space: pre-wrap;
  }
  /* A hidden copy of the text gives the field its height. */
  .output {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    margin-inline: -4px;
  }
  .output::after {
    content: attr(data-text) " ";
    visibility: hidden;
  }
  .output::after,
  textarea {
    grid-area: 1 / 1;
    padding: 0 4px;
    font: inherit;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  textarea {
    overflow: hidden;
    border: 0;
    border-radius: 4px;
    background: none;
    color: inherit;
    resize: none;
  }
  textarea:placeholder-shown {
    background: var(--surface);
    box-shadow: inset 0 0 0 1px var(--line-strong);
  }
  textarea::placeholder {
    color: var(--muted);
  }
  textarea:hover,
  .corrected textarea {
    background: var(--accent-soft);
  }
</style>
