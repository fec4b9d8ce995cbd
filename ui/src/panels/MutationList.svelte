<!-- @component The mutation score, and the mistakes that no case noticed. -->
<script lang="ts">
  import Paged from "../parts/Paged.svelte";
  import Prose from "../parts/Prose.svelte";
  import LineLink from "../result/LineLink.svelte";
  import type { Program } from "../state/program.svelte";
  import { t } from "../wording";

  const { program }: { program: Program } = $props();
  const report = $derived(program.fix?.run.report);
  const mutation = $derived(report?.mutation);
  // The survivors quote the repaired program.
  const isHidden = $derived(program.hidesFix && Boolean(report?.changes.length));
  const reachedFirst = $derived(
    [...(mutation?.survivors ?? [])].sort((a, b) => Number(b.is_reached) - Number(a.is_reached)),
  );
</script>

<section class="stack mutation">
  <h2>{t("mutation.title")}</h2>
  <label class="row">
    <input
      type="checkbox"
      checked={program.measuresMutation}
      onchange={(event) => program.measureMutation(event.currentTarget.checked)}
    />{t("mutation.switch")}
  </label>
  {#if mutation}
    {const { noticed, tried } = $derived(mutation)}
    <p class="score">
      <strong>{t("mutation.score", { percent: Math.floor((100 * noticed) / tried) })}</strong>
      {t(mutation.is_sample ? "mutation.noticed_of_sample" : "mutation.noticed", { noticed, count: tried })}
    </p>
    {#if reachedFirst.length > 0 && isHidden}
      <p class="muted">{t("mutation.hidden")}</p>
    {:else if reachedFirst.length > 0}
      <h3 class="label">{t("mutation.survivors")}</h3>
      <Paged items={reachedFirst} size={20}>
        {#snippet children(survivors)}
          <ul class="stack tight">
            {#each survivors as survivor (survivor)}
              <li>
                <p>
                  <Prose text={survivor.change} />
                  {#if !survivor.is_reached}<span class="muted small">{t("mutation.unreached")}</span>{/if}
                </p>
                <LineLink {program} place={survivor} />
              </li>
            {/each}
          </ul>
        {/snippet}
      </Paged>
    {/if}
  {:else if report && program.measuresMutation}
    <p class="muted">{t("mutation.none")}</p>
  {/if}
</section>

<style>
  section {
    padding: 16px;
  }
  label {
    flex-wrap: nowrap;
  }
  strong {
    font-weight: 600;
  }
  li {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: 12px;
  }
  li p {
    min-width: 0;
  }
</style>
