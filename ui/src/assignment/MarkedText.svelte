<!-- @component The assignment's text, read-only. CodeMirror draws only the rows in view, and lets the keyboard select. -->
<script lang="ts">
  import { Compartment, EditorState, Text } from "@codemirror/state";
  import { EditorView, type ViewUpdate } from "@codemirror/view";

  import type { Marking } from "../state/marking.svelte";
  import { highlighted, rowsOf } from "../text/highlight";
  import type { Sheet } from "../text/sheet";
  import type { Spot } from "../text/spots";
  import { t } from "../wording";

  const { marking, sheet }: { marking: Marking; sheet: Sheet } = $props();
  const highlighting = new Compartment();
  let parent: HTMLElement;
  let view = $state.raw<EditorView>();
  /** The spot that was chosen in the text, which must not scroll under the pointer. */
  let pointed: Spot | undefined;

  function onupdate({ selectionSet, state }: ViewUpdate): void {
    if (!selectionSet) return;
    const { from, to, head } = state.selection.main;
    marking.selected = sheet.text.slice(from, to);
    const row = state.doc.lineAt(head).number - 1;
    const isHere = (spot: Spot | undefined): boolean => {
      const rows = spot && rowsOf(sheet, spot);
      return Boolean(rows && rows[0] <= row && row <= rows[1]);
    };
    const at = marking.draft || isHere(marking.current) ? -1 : marking.spots.findIndex(isHere);
    if (at >= 0) [marking.at, pointed] = [at, marking.spots[at]];
  }

  $effect(() => {
    const extensions = [
      highlighting.of([]),
      EditorState.readOnly.of(true),
      EditorView.lineWrapping,
      EditorView.updateListener.of(onupdate),
      EditorView.contentAttributes.of({ "aria-label": t("marking.label"), tabindex: "0" }),
      EditorView.cspNonce.of(document.getElementById("nonce")?.nonce ?? ""),
    ];
    const rows = sheet.rows.map(({ parts }) => parts.join("\t"));
    const created = (view = new EditorView({ doc: Text.of(rows.length > 0 ? rows : [""]), extensions, parent }));
    return () => created.destroy();
  });

  $effect(() => {
    if (!view) return;
    const { spots, current } = marking;
    const effects = [highlighting.reconfigure(highlighted(sheet, spots, current))];
    const rows = current && current !== pointed && rowsOf(sheet, current);
    if (rows) effects.push(EditorView.scrollIntoView(view.state.doc.line(rows[0] + 1).from, { y: "center" }));
    pointed = undefined;
    view.dispatch({ effects });
  });
</script>

<div bind:this={parent}></div>

<style>
  div :global {
    .cm-editor {
      height: 100%;
    }
    .cm-editor.cm-focused {
      outline: 2px solid var(--accent);
      outline-offset: -2px;
    }
    .cm-editor .cm-scroller {
      font: inherit;
      line-height: 22px;
    }
    .cm-editor .cm-content {
      padding-block: 10px;
      caret-color: var(--text);
    }
    .cm-editor .cm-line {
      padding-inline: 13px 16px;
      border-inline-start: 3px solid transparent;
    }
    .role-heading {
      font-size: 15px;
      font-weight: 650;
    }
    .role-code {
      font-family: var(--mono);
      font-size: 13px;
    }
    .ruled {
      box-shadow: inset 0 1px var(--line);
    }
    .cell {
      display: inline-block;
      width: calc(78% / var(--cells));
      padding-inline-end: 8px;
      vertical-align: top;
      tab-size: 0;
    }
    .cm-editor [data-spot] {
      border-color: var(--tone);
      background: var(--tone-soft);
    }
    .cm-editor [data-spot="tentative"] {
      border-inline-start-style: dotted;
      background: none;
    }
    [data-spot="rejected"] {
      color: var(--muted);
      text-decoration: line-through;
    }
    .cm-editor .current {
      padding-inline-start: 8px;
      border-inline-start-width: 8px;
    }
    [data-words]::before {
      content: attr(data-words);
      float: right;
      margin-inline-start: 12px;
      color: var(--tone);
      font: italic 12px/22px var(--sans);
    }
  }
</style>
