<!-- @component The program, read-only. CodeMirror draws only the lines in view, so its length does not matter. -->
<script lang="ts">
  import { pythonLanguage } from "@codemirror/lang-python";
  import { syntaxHighlighting } from "@codemirror/language";
  import { Compartment, EditorState } from "@codemirror/state";
  import { Decoration, EditorView, highlightSpecialChars, lineNumbers } from "@codemirror/view";

  import { highlighter } from "../text/python";
  import { t } from "../wording";

  const { text, mark }: { text: string; mark: { line: number } | null } = $props();
  const marking = new Compartment();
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
</script>

<div bind:this={parent}></div>

<style>
  div {
    position: absolute;
    inset: 0;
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
    .marked {
      background: var(--ask-soft);
      box-shadow: inset 3px 0 var(--ask);
    }
  }
</style>
