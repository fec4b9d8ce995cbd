<script lang="ts">
  import type { Share } from "../bridge/types";
  import CoverageShares from "../parts/CoverageShares.svelte";
  import Paged from "../parts/Paged.svelte";
  import TestsBar from "../result/TestsBar.svelte";
  import Timeline from "../result/Timeline.svelte";
  import type { Program } from "../state/program.svelte";
  import { t } from "../wording";
  import MutationList from "./MutationList.svelte";

  const { program }: { program: Program } = $props();
  const report = $derived(program.fix?.run.report);
  const coverage = $derived(report?.coverage);
  const shown = (share: Share): string => (share.total > 0 ? t("coverage.share", { ...share }) : "–");

  function paint(): void {
    [program.paintsCoverage, program.tab] = [true, "code"];
  }
</script>

{#if program.fix && report && !report.error && report.cases.length + report.recorded.length > 0}
  <div class="stack summary"><TestsBar {program} tests={program.fix.tests} /></div>
{/if}
{#if coverage}
  <div class="stack summary">
    <CoverageShares {coverage} />
    <p class="muted small">{t(report?.changes.length ? "coverage.about_with_fix" : "coverage.about")}</p>
    <p><button onclick={paint}>{t("reach.show")}</button></p>
  </div>
  {#if coverage.by_function.length > 0}
    <Paged items={coverage.by_function} size={100}>
      {#snippet children(functions)}
        <table class="functions">
          <thead>
            <tr>
              <th>{t("coverage.function")}</th>
              <th>{t("outcome.passed")}</th>
              <th>{t("outcome.failed")}</th>
              <th>{t("coverage.lines")}</th>
              <th>{t("coverage.branches")}</th>
            </tr>
          </thead>
          <tbody>
            {#each functions as each (each)}
              <tr>
                <th scope="row">
                  <button onclick={() => program.choose(each.line, each)}><code>{each.name}</code></button>
                  <p class="muted kinds">
                    {each.kinds.map((kind) => t(`kind.${kind}`)).join(t("list.separator")) || t("coverage.no_case")}
                  </p>
                </th>
                <td>{each.passed}</td>
                <td class={{ failed: each.failed > 0 }}>{each.failed}</td>
                <td>{shown(each.lines)}</td>
                <td>{shown(each.branches)}</td>
              </tr>
            {/each}
          </tbody>
        </table>
      {/snippet}
    </Paged>
  {/if}
{:else if report}
  <p class="empty">{t("coverage.none")}</p>
{/if}
<MutationList {program} />
{#if report && report.cases.length > 0 && report.rounds.length > 0 && !program.hidesFix}
  <div class="summary"><Timeline rounds={report.rounds} /></div>
{/if}

<style>
  .summary {
    padding: 16px 16px 6px;
  }
  button {
    color: var(--accent);
    overflow-wrap: anywhere;
  }
  button:hover {
    text-decoration: underline;
  }
  code,
  .failed {
    font-weight: 600;
  }
  .failed {
    color: var(--bad);
  }
  .kinds {
    font-size: 12px;
  }
  td {
    white-space: nowrap;
  }
</style>
