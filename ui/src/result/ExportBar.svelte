<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import Copy from "@lucide/svelte/icons/copy";
  import Download from "@lucide/svelte/icons/download";

  import { shell } from "../bridge/commands";
  import ErrorText from "../parts/ErrorText.svelte";
  import Prose from "../parts/Prose.svelte";
  import type { Fix } from "../state/fix.svelte";
  import { notices } from "../state/notices.svelte";
  import type { Program } from "../state/program.svelte";
  import { t } from "../wording";

  const { program, fix }: { program: Program; fix: Fix } = $props();
  const LEFT_SHOWN = 3;
  const { complete, report } = $derived(fix.selection);
  const exported = $derived(fix.exported);
  const hasSuggestion = $derived(report.diagnoses.some(({ suggested }) => suggested));
  const label = $derived.by(() => {
    if (fix.isOfDraft && fix.count === 0) return t("export.draft");
    return t(complete ? "export.fixed" : hasSuggestion ? "export.suggested" : "export.partial");
  });
  const left = $derived.by(() => {
    const open = report.diagnoses
      .filter(({ fixed, suggested, verdict }) => !fixed && !suggested && verdict !== "test")
      .map(({ message }) => message);
    return open.length > 0 || hasSuggestion
      ? open
      : [...report.questions.map(({ text }) => text), ...(report.error ? [report.error.message] : [])];
  });
</script>

{#snippet elsewhere()}
  <button class="button small" onclick={() => fix.export("ask")}>{t("export.elsewhere")}</button>
{/snippet}

<div class="stack export">
  <div class="row">
    <button
      class={["button", { primary: !hasSuggestion }]}
      disabled={!fix.canExport}
      onclick={() => fix.export("beside")}
    >
      <Download size={16} />{label}
    </button>
    <button class="button" disabled={!fix.canExport} onclick={() => fix.export("ask")}>{t("export.save_as")}</button>
    <button
      class="button"
      disabled={!fix.canExport || (fix.modules.length > 0 && fix.kept.length === 0)}
      onclick={() => fix.copy()}
    >
      <Copy size={15} />{t("export.copy")}
    </button>
  </div>

  {#if exported}
    {const worked = $derived(exported.outcome === "saved" || exported.outcome === "copied")}
    <div class="callout row tone-{worked ? 'good' : 'ask'}" role="alert" data-outcome={exported.outcome}>
      {#if worked}<Check size={17} color="var(--good)" />{/if}
      {#if exported.outcome === "saved"}
        <p class="where">
          <strong>{t("export.saved", { name: exported.name })}</strong><span class="muted small">
            {t("export.saved_in", { folder: exported.folder })}
          </span>
          {#each exported.modules as name (name)}<span class="small module">{t("export.module", { name })}</span>{/each}
        </p>
        <button class="button small" onclick={() => notices.during(shell.showExport())}>{t("export.show")}</button>
      {:else if exported.outcome === "copied"}
        {t("export.copied")}
      {:else if exported.outcome === "would_replace"}
        <p>{t("export.would_replace", exported)}</p>
        {@render elsewhere()}
        <button class="button small" onclick={() => fix.export("replace")}>{t("export.replace")}</button>
      {:else if exported.outcome === "original_changed"}
        <p>{t("export.original_changed")}</p>
        <button class="button small" onclick={() => program.run()}>{t("run.again")}</button>
      {:else if exported.outcome === "unwritable"}
        <ErrorText error={exported.error} />
        {@render elsewhere()}
      {/if}
    </div>
  {/if}

  {#if !complete && left.length > 0 && fix.count > 0}
    <div class="callout tone-ask small left">
      <h2>{t("export.left")}</h2>
      <ul>
        {#each left.slice(0, LEFT_SHOWN) as message, at (at)}<li><Prose text={message} /></li>{/each}
        {#if left.length > LEFT_SHOWN}<li>{t("export.left_more", { count: left.length - LEFT_SHOWN })}</li>{/if}
      </ul>
    </div>
  {/if}
</div>

<style>
  .export {
    margin-block: 2px 4px;
  }
  .where {
    flex: 1 1 160px;
    min-width: 0;
    overflow-wrap: anywhere;
  }
  .module {
    display: block;
  }
  strong {
    display: block;
    font-weight: 600;
  }
  ul {
    padding-inline-start: 18px;
    list-style: disc;
  }
</style>
