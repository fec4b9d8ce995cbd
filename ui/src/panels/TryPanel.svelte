<script lang="ts">
  import Play from "@lucide/svelte/icons/play";
  import Square from "@lucide/svelte/icons/square";

  import { asAppError, Job, shell } from "../bridge/commands";
  import type { Attempt, AppError, Subject } from "../bridge/types";
  import AnswerForm from "../parts/AnswerForm.svelte";
  import ErrorText from "../parts/ErrorText.svelte";
  import Prose from "../parts/Prose.svelte";
  import SubjectFields, { SubjectDraft } from "../parts/SubjectFields.svelte";
  import type { Program } from "../state/program.svelte";
  import { asTyped, printedBy } from "../text/replies";
  import { t } from "../wording";

  const { program }: { program: Program } = $props();
  const SCREEN_LIMIT = 20_000;
  const draft = $derived(new SubjectDraft(program.materials));
  let withFix = $state(false);
  let job = $state.raw<Job | null>(null);
  let last = $state.raw<{ subject: Subject; attempt: Attempt } | null>(null);
  let error = $state.raw<AppError | null>(null);

  $effect(() => () => job?.stop());

  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (job) {
      job.stop();
      job = null;
      return;
    }
    const [mine, subject] = [(job = new Job()), draft.subject];
    last = error = null;
    try {
      const attempt = await shell.tryIt(program.id, mine, subject, withFix && program.showsFix);
      if (!mine.stopped) last = { subject, attempt };
    } catch (thrown) {
      if (!mine.stopped) error = asAppError(thrown);
    }
    if (job === mine) job = null;
  }

  function kept(): void {
    last = null;
    program.tab = "cases";
  }

  function screenOf({ screen, reply }: Attempt): string {
    const shown = screen.length > SCREEN_LIMIT ? `${screen.slice(0, SCREEN_LIMIT)}…` : screen.trimEnd();
    const value = reply?.should === "return" && !shown.endsWith(reply.value) ? reply.value : "";
    return [shown, value].filter(Boolean).join("\n") || t("try.silent");
  }
</script>

<div class="stack try">
  <form class="stack" {onsubmit}>
    <SubjectFields {draft} />
    <div class="row">
      <button class="button primary">
        {#if job}<Square size={13} fill="currentColor" />{t("run.stop")}{:else}<Play size={14} fill="currentColor" />{t(
            "try.run",
          )}{/if}
      </button>
      {#if program.showsFix}<label class="row">
          <input type="checkbox" bind:checked={withFix} />{t("try.with_fix")}
        </label>{/if}
    </div>
  </form>

  {#if error}<div class="callout tone-bad"><ErrorText {error} /></div>{/if}
  <div class="stack tight" aria-live="polite">
    {#if last}
      <h2 class="label">{t("try.screen")}</h2>
      {#if last.attempt.failure}<p class="callout tone-bad"><Prose text={last.attempt.failure} /></p>{/if}
      <pre class="callout tone-plain">{screenOf(last.attempt)}</pre>
    {/if}
  </div>
  {#if last}
    {const { subject, attempt } = $derived(last)}
    <AnswerForm
      {program}
      {subject}
      label={t("try.correct")}
      action={t("try.keep")}
      initial={attempt.reply ? asTyped(subject, attempt.reply) : ""}
      shown={printedBy(attempt.reply)}
      ondone={kept}
    />
  {/if}
</div>

<style>
  .try {
    --gap: 14px;
    padding: 16px;
  }
  label {
    margin-inline-start: 8px;
  }
</style>
