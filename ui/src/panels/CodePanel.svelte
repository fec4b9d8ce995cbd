<!-- @component The program, to read and to edit. -->
<script lang="ts">
  import type { Program } from "../state/program.svelte";
  import { REACHES, reaches } from "../text/coverage";
  import { t } from "../wording";
  import CodeView from "./CodeView.svelte";

  const { program }: { program: Program } = $props();
  // A report's lines are those of the text that was run.
  const report = $derived(program.edited === null ? program.fix?.run.report : undefined);
  const paints = $derived(program.paintsCoverage && report?.coverage);
  const blamed = $derived(
    (program.hidesFix ? [] : (report?.diagnoses ?? [])).flatMap(({ verdict, file, line }) =>
      verdict === "code" && !file && line !== null ? [line] : [],
    ),
  );
</script>

<section>
  <CodeView
    text={program.edited ?? program.source?.text ?? ""}
    mark={program.mark}
    {blamed}
    reaches={paints ? reaches(paints) : []}
    onedit={program.canEdit ? (text) => program.edit(text) : undefined}
  />
  <p class="legend row small">
    {#if paints}
      {#each REACHES as reach (reach)}
        <span class="muted"><span class="reach reach-{reach}"></span> {t(`reach.${reach}`)}</span>
      {/each}
      <button class="button quiet small push" onclick={() => (program.paintsCoverage = false)}>
        {t("reach.hide")}
      </button>
    {:else}
      <span class="muted">{t(program.canEdit ? "code.editable" : "code.read_only")}</span>
    {/if}
  </p>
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
      color: var(--muted);
    }
  }
</style>
