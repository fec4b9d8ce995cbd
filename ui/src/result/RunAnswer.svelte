<!-- @component One run of a script, and the ways to say what it should have done. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  import type { Choice, Drawing, Reply, ScreenPart, Subject } from "../bridge/types";
  import Picture from "../parts/Picture.svelte";
  import Prose from "../parts/Prose.svelte";
  import RunCorrection from "../parts/RunCorrection.svelte";
  import Terminal from "../parts/Terminal.svelte";
  import type { Program } from "../state/program.svelte";
  import { t } from "../wording";

  interface Props {
    program: Program;
    subject: Subject;
    screen: ScreenPart[];
    drawing: Drawing | null;
    /** The reply that calls it right, if it finished, and the words on its button. */
    right: { reply: Reply; label: string } | null;
    others?: Choice[];
    explains?: boolean;
    ondone?: () => void;
    children?: Snippet;
  }

  const { program, subject, screen, drawing, right, others = [], explains = true, ondone, children }: Props = $props();
  const pictures = $derived(others.filter((choice) => choice.drawing));
  const outputs = $derived(others.flatMap(({ reply }) => (reply.should === "print" ? [reply] : [])));
  const rest = $derived(others.filter((choice) => !choice.drawing && choice.reply.should !== "print"));
  const isAboutDrawing = $derived(right?.reply.should === "draw");
  let corrected = $state<string | null>(null);
  let saidNo = $state(false);
  let correction = $state<RunCorrection>();

  function answer(reply: Reply): void {
    void program.answer({ ...subject, ...reply });
    ondone?.();
  }

  function sendCorrection(): void {
    if (corrected === null) return;
    // After a crash nobody has seen the program's wording, so the value alone will do.
    const printed = { should: "print", output: corrected, whole: right !== null } as const;
    answer(right?.reply.should === "draw" ? { ...right.reply, output: corrected } : printed);
  }

  function sayNo(): void {
    saidNo = true;
    if (!isAboutDrawing) correction?.beginCorrecting();
  }

  /** Only the lines that differ, unless it differs by leaving lines out. */
  function news(output: string): string {
    const own = right?.reply.should === "print" ? right.reply.output.split("\n") : [];
    const lines = output.split("\n");
    const changed = lines.filter((line, at) => line !== own[at]);
    return (lines.length === own.length ? changed : lines).join("\n") || t("card.nothing");
  }
</script>

{#if isAboutDrawing && !screen.some(({ kind }) => kind === "printed")}
  {#if screen.length > 0}<Terminal {screen} />{/if}
{:else}
  <RunCorrection
    bind:this={correction}
    {screen}
    finished={right !== null}
    onchange={(output) => (corrected = output)}
    onenter={sendCorrection}
  />
{/if}
{#if drawing}<Picture {drawing} label={t("drawing.own")} />{/if}
{#if explains && !isAboutDrawing}<p class="muted small">{t(right ? "question.how" : "question.how_unfinished")}</p>{/if}

<div class="row" role="group" aria-label={t("question.answers")}>
  {#if corrected !== null || !right}
    <button class="button primary" disabled={corrected === null} onclick={sendCorrection}>
      {t("question.send_correction")}
    </button>
  {:else}
    <button class="button" onclick={() => answer(right.reply)}>{right.label}</button>
    <button class="button" onclick={sayNo}>{t("question.no")}</button>
  {/if}
  {#each rest as { label, reply } (reply)}
    <button class="button" onclick={() => answer(reply)}><span><Prose text={label} /></span></button>
  {/each}
  {@render children?.()}
</div>

{#each outputs as reply (reply)}
  <button class="button other" onclick={() => answer(reply)}>
    <span>{t("question.other_output")}</span><code>{news(reply.output)}</code>
  </button>
{/each}

{#if isAboutDrawing && saidNo}
  {#if pictures.length > 0}
    <h3 class="label">{t("drawing.which")}</h3>
    <div class="pictures" {@attach (element) => element.scrollIntoView({ block: "nearest" })}>
      {#each pictures as { drawing: other, label, reply } (reply)}
        <button onclick={() => answer(reply)}>
          {#if other}<Picture drawing={other} beside={drawing} {label} />{/if}
        </button>
      {/each}
    </div>
  {/if}
  <p class="muted small">{t("drawing.none_fits")}</p>
{/if}

<style>
  .other {
    flex-wrap: wrap;
    justify-content: start;
    height: auto;
    padding-block: 6px;
    text-align: start;
  }
  .other code {
    white-space: pre-wrap;
  }
  .pictures {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: 8px;
  }
  .pictures button:hover {
    border-radius: 8px;
    box-shadow: 0 0 0 2px var(--accent);
  }
</style>
