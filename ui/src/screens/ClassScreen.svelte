<script lang="ts">
  import AssignmentPanel from "../assignment/AssignmentPanel.svelte";
  import type { Share, Status } from "../bridge/types";
  import MaterialsBox from "../panels/MaterialsBox.svelte";
  import Badge from "../parts/Badge.svelte";
  import { takeLostFocus } from "../parts/focus";
  import { STATUS } from "../parts/looks";
  import ModelActivity from "../parts/ModelActivity.svelte";
  import Paged from "../parts/Paged.svelte";
  import Prose from "../parts/Prose.svelte";
  import { app } from "../state/app.svelte";
  import type { Class } from "../state/class.svelte";
  import { t } from "../wording";

  const { group }: { group: Class } = $props();
  const count = $derived(group.rows.length);
  const statuses = $derived(group.rows.flatMap((row) => row.result?.status ?? []));
  const tally = $derived(
    Object.entries(STATUS).map(([status, look]) => ({
      look,
      total: statuses.filter((each) => each === (status as Status)).length,
    })),
  );
  let showsAssignment = $state(false);

  function onshow(): void {
    [showsAssignment, group.materials.showRequest, group.materials.open] = [true, {}, false];
  }

  function shown(share: Share | undefined): string {
    return share?.total ? `${share.covered} / ${share.total}` : "";
  }
</script>

<main aria-busy={group.running}>
  <div class="page stack">
    <div class="row">
      <h1 tabindex="-1" {@attach takeLostFocus}>{t("class.title", { count })}</h1>
      <p class="muted" role="status">{t("class.progress", { done: statuses.length, count })}</p>
      <span class="push"></span>
      {#each tally.filter(({ total }) => total > 0) as { look, total } (look)}
        <Badge look={{ ...look, label: `${look.label} ${total}` }} />
      {/each}
    </div>
    {#if group.running}<ModelActivity progress={group.progress} />{/if}
    <MaterialsBox materials={group.materials} oncheck={() => group.run()} {onshow} />
    {#if showsAssignment && group.materials.hasAssignment}
      <section class="card">
        <div class="row title">
          <h2>{t("marking.title")}</h2>
          <button class="button quiet small push" onclick={() => (showsAssignment = false)}>{t("app.close")}</button>
        </div>
        <div class="marked"><AssignmentPanel materials={group.materials} oncheck={() => group.run()} /></div>
      </section>
    {/if}
    <div class="card">
      <Paged items={group.rows} size={200}>
        {#snippet children(rows)}
          <table>
            <thead>
              <tr>
                <th>{t("class.program")}</th><th>{t("class.status")}</th><th class="wide">{t("class.passing")}</th><th
                  class="wide"
                >
                  {t("class.summary")}
                </th>
              </tr>
            </thead>
            <tbody>
              {#each rows as row (row)}
                {const result = $derived(row.result)}
                <tr onclick={() => app.openRow(row)}>
                  <th scope="row"><button>{row.member.name}</button></th>
                  <td>
                    {#if result}
                      <Badge look={STATUS[result.status]} />
                    {:else}
                      <span class="muted small">
                        {t(row === group.current ? "class.running" : group.running ? "class.waiting" : "class.not_run")}
                      </span>
                    {/if}
                  </td>
                  <td class="wide">{result ? shown(group.scores[row.member.id]) : ""}</td>
                  <td class="wide muted"><Prose text={result?.headline ?? ""} /></td>
                </tr>
              {/each}
            </tbody>
          </table>
        {/snippet}
      </Paged>
    </div>
  </div>
</main>

<style>
  .page {
    --gap: 16px;
    max-width: 1040px;
    margin-inline: auto;
    padding: 24px 20px;
  }
  .row {
    align-items: baseline;
  }
  .card {
    overflow: hidden;
  }
  .title {
    padding: 8px 16px;
    border-bottom: 1px solid var(--line);
  }
  .marked {
    position: relative;
    height: max(340px, 60vh);
  }
  table {
    table-layout: fixed;
  }
  thead th:nth-child(1) {
    width: 28%;
  }
  thead th:nth-child(2),
  thead th:nth-child(3) {
    width: 130px;
  }
  tbody tr {
    cursor: pointer;
  }
  tbody tr:hover {
    background: var(--sunken);
  }
  tbody tr:last-child > * {
    border-bottom: 0;
  }
  tbody button {
    color: var(--accent);
    font-weight: 550;
    overflow-wrap: anywhere;
  }
  @media (max-width: 680px) {
    .wide {
      display: none;
    }
    thead th:nth-child(1) {
      width: auto;
    }
  }
</style>
