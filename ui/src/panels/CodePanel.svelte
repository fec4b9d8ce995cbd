<!-- @component The program, read-only. CodeMirror draws only the lines in view, so its length does not matter. -->
<script lang="ts">
  import { pythonLanguage } from "@codemirror/lang-python";
  import { syntaxHighlighting } from "@codemirror/language";
  import { Compartment, EditorState } from "@codemirror/state";
  import { Decoration, EditorView, highlightSpecialChars, lineNumbers } from "@codemirror/view";

  import type { Coverage } from "../bridge/types";
  import { REACHES, reaches } from "../text/coverage";
  import { painted } from "../text/paint";
  import { highlighter } from "../text/python";
  import { t } from "../wording";

  interface Props {
    text: string;
    mark: { line: number } | null;
    coverage: Coverage | null | undefined;
    paints: boolean;
    onpaint: (on: boolean) => void;
  }

  const { text, mark, coverage, paints, onpaint }: Props = $props();
  const [marking, painting] = [new Compartment(), new Compartment()];
  const doc = $derived(text.replace(/\n$/, ""));
  let parent: HTMLElement;
  let view = $state.raw<EditorView>();

  $effect(() => {
    const extensions = [
      pythonLanguage,
      syntaxHighlighting(highlighter),
      lineNumbers(),
      highlightSpecialChars(),
      marking.of([]),
      painting.of([]),
      EditorState.readOnly.of(true),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": t("code.label"), tabindex: "0" }),
      EditorView.cspNonce.of(document.getElementById("nonce")?.nonce ?? ""),
    ];
    const created = (view = new EditorView({ doc, extensions, parent }));
    return () => created.destroy();
  });

  $effect(() => {
    if (!view) return;
    const lines = view.state.doc;
    const at = mark && lines.line(Math.min(Math.max(mark.line, 1), lines.lines)).from;
    if (at === null) return view.dispatch({ effects: marking.reconfigure([]) });
    const marked = EditorView.decorations.of(Decoration.set(Decoration.line({ class: "marked" }).range(at)));
    view.dispatch({
      selection: { anchor: at },
      effects: [marking.reconfigure(marked), EditorView.scrollIntoView(at, { yMargin: 90 })],
    });
  });

  $effect(() => {
    const paint = view && coverage && paints ? painted(view.state.doc, reaches(coverage)) : [];
    view?.dispatch({ effects: painting.reconfigure(paint) });
  });
</script>

<section>
  <div bind:this={parent}></div>
  {#if coverage}
    <p class="legend row small">
      <label class="row">
        <input type="checkbox" checked={paints} onchange={(event) => onpaint(event.currentTarget.checked)} />
        {t("reach.show")}
      </label>
      {#each paints ? REACHES : [] as reach (reach)}
        <span class="muted"><span class="reach reach-{reach}"></span> {t(`reach.${reach}`)}</span>
      {/each}
    </p>
  {/if}
</section>

<style>
  section {
    position: absolute;
    inset: 0;
    display: grid;
    grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
  }
  .legend {
    gap: 2px 14px;
    padding: 7px 16px;
    border-top: 1px solid var(--line);
  }
  /* Full, half and empty circles, so that no one needs to tell the colours apart. */
  section :global {
    .reach {
      display: inline-block;
      width: 9px;
      height: 9px;
      border: 1.5px solid;
      border-radius: 50%;
      forced-color-adjust: none;
    }
    .reach-run {
      background: currentColor;
      color: var(--good);
    }
    .reach-partly {
      background: linear-gradient(90deg, currentColor 50%, transparent 50%);
      color: var(--ask);
    }
    .reach-missed {
      color: var(--bad);
    }
  }
  div :global {
    .cm-editor {
      height: 100%;
    }
    .cm-editor.cm-focused {
      outline: none;
    }
    .cm-editor .cm-scroller {
      font: 13px/22px var(--mono);
      font-variant-ligatures: none;
    }
    .cm-editor .cm-content {
      padding-block: 10px;
      caret-color: var(--text);
    }
    .cm-editor .cm-line {
      padding-inline: 12px;
    }
    .cm-editor .cm-gutters {
      border: 0;
      background: var(--surface);
      color: var(--muted);
      font-size: 12px;
    }
    .cm-editor .cm-lineNumbers .cm-gutterElement {
      min-width: 54px;
      padding-inline-end: 12px;
    }
    [data-reach="missed"]:not(.marked) {
      background: var(--bad-soft);
    }
    [data-reach]::after {
      content: attr(data-words);
      display: inline-block;
      margin-inline-start: 16px;
      color: var(--muted);
      font: italic 12px/1 var(--sans);
    }
    .marked {
      background: var(--ask-soft);
      box-shadow: inset 3px 0 var(--ask);
    }
  }
</style>
