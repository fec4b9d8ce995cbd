<!-- @component Takes "it should be…" about a subject, and says so when the text is not an answer. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  import { asAppError } from "../bridge/commands";
  import type { AppError, Subject } from "../bridge/types";
  import type { Program } from "../state/program.svelte";
  import { t } from "../wording";
  import { submitOnControlEnter, VERBATIM } from "./focus";
  import ErrorText from "./ErrorText.svelte";

  interface Props {
    program: Program;
    subject: Subject;
    label: string;
    action: string;
    initial?: string;
    /** What the program printed, which the text corrects. */
    shown?: string | null;
    ondone?: () => void;
    children?: Snippet;
  }

  const { program, subject, label, action, initial = "", shown = null, ondone, children }: Props = $props();
  const id = $props.id();
  let text = $derived(initial);
  let error = $state.raw<AppError | null>(null);

  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    try {
      await program.answerTyped(subject, text, shown);
      [error, text] = [null, ""];
      ondone?.();
    } catch (thrown) {
      error = asAppError(thrown);
    }
  }
</script>

<form class="stack" {onsubmit}>
  {@render children?.()}
  <div class="stack tight">
    <label class="label" for={id}>{label}</label>
    <div class="entry">
      {#if subject.about === "purpose"}
        <textarea {id} class="field" rows="3" bind:value={text} onkeydown={submitOnControlEnter}></textarea>
      {:else if subject.about === "script" || shown?.includes("\n") || initial.includes("\n")}
        <textarea
          {id}
          class="field mono"
          rows="3"
          placeholder={t(shown === null ? "question.typed_script" : "question.typed_correction")}
          bind:value={text}
          onkeydown={submitOnControlEnter}
          {...VERBATIM}></textarea>
      {:else}
        <input
          {id}
          class="field mono"
          placeholder={t(shown === null ? "question.typed_call" : "question.typed_correction")}
          bind:value={text}
          {...VERBATIM}
        />
      {/if}
      <button class="button" disabled={!text.trim()}>{action}</button>
    </div>
  </div>
  {#if error}<div class="callout tone-bad"><ErrorText {error} /></div>{/if}
</form>

<style>
  .entry {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 8px;
    align-items: end;
  }
</style>
