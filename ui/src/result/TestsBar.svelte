<!-- @component Takes the cases away as a pytest file. -->
<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import FileCheck from "@lucide/svelte/icons/file-check";

  import { shell } from "../bridge/commands";
  import type { Export } from "../bridge/types";
  import ErrorText from "../parts/ErrorText.svelte";
  import { notices } from "../state/notices.svelte";
  import type { Program } from "../state/program.svelte";
  import type { TestFile } from "../state/tests.svelte";
  import { t } from "../wording";

  const { program, tests }: { program: Program; tests: TestFile } = $props();
  const exported = $derived(tests.exported);

  function facts({ tests, recorded, skipped, failing }: Export): string {
    const said = [t("tests.count", { count: Object.keys(tests).length })];
    if (recorded > 0) said.push(t("tests.recorded", { count: recorded }));
    if (skipped > 0) said.push(t("tests.skipped", { count: skipped }));
    if (failing > 0) said.push(t("tests.failing", { count: failing, name: program.name }));
    if (program.folder === null) said.push(t("tests.needs_program", { name: program.name }));
    return said.join(t("list.sentence_separator"));
  }
</script>

{#snippet elsewhere()}
  <button class="button small" onclick={() => tests.export("ask")}>{t("export.elsewhere")}</button>
{/snippet}

<div class="row" aria-busy={tests.busy}>
  <button class="button" onclick={() => tests.export("beside")}><FileCheck size={16} />{t("tests.export")}</button>
  {#if program.folder !== null}
    <button class="button quiet" onclick={() => tests.export("ask")}>{t("tests.save_as")}</button>
  {/if}
</div>

{#if exported}
  <div
    class="callout row tone-{exported.outcome === 'saved' ? 'good' : 'ask'}"
    role="alert"
    data-tests={exported.outcome}
    {@attach (element) => void (exported && element.scrollIntoView({ block: "nearest" }))}
  >
    {#if exported.outcome === "saved"}
      <Check size={17} color="var(--good)" />
      <p class="where">
        <strong>{t("export.saved", { name: exported.name })}</strong>
        <span class="muted small">{t("export.saved_in", { folder: exported.folder })}</span>
      </p>
      <button class="button small" onclick={() => notices.during(shell.showExport())}>{t("export.show")}</button>
      <p class="facts small">{facts(exported.export)}</p>
    {:else if exported.outcome === "would_replace"}
      <p>{t("export.would_replace", exported)}</p>
      {@render elsewhere()}
      <button class="button small" onclick={() => tests.export("replace")}>{t("export.replace")}</button>
    {:else if exported.outcome === "nothing_to_export"}
      <p>{t("tests.nothing")}</p>
    {:else if exported.outcome === "original_changed"}
      <p>{t("tests.original_changed")}</p>
      <button class="button small" onclick={() => program.run()}>{t("run.again")}</button>
    {:else if exported.outcome === "unwritable"}
      <ErrorText error={exported.error} />
      {@render elsewhere()}
    {/if}
  </div>
{/if}

<style>
  .where {
    flex: 1 1 160px;
    min-width: 0;
    overflow-wrap: anywhere;
  }
  strong {
    display: block;
    font-weight: 600;
  }
  .facts {
    flex-basis: 100%;
  }
</style>
