<script lang="ts">
  import type { Round } from "../bridge/types";
  import { t } from "../wording";

  const { rounds }: { rounds: Round[] } = $props();

  function counts({ passed, failed, skipped, candidates }: Round): string {
    const parts = [t("result.round_counts", { passed, failed })];
    if (skipped > 0) parts.push(t("result.round_skipped", { count: skipped }));
    if (candidates > 0) parts.push(t("run.tried", { count: candidates }));
    return parts.join(" · ");
  }
</script>

<section class="stack">
  <h2 class="label">{t("result.rounds")}</h2>
  <ol class="small">
    {#each rounds as round, at (round)}
      <li class={round.failed > 0 ? "tone-bad" : round.passed > 0 ? "tone-good" : "tone-plain"}>
        <strong>{at === 0 ? t("result.as_written") : t("result.after_repairs", { count: round.repairs })}</strong>
        <span class="muted">{counts(round)}</span>
      </li>
    {/each}
  </ol>
</section>

<style>
  section {
    padding: 4px 2px;
  }
  li {
    position: relative;
    padding-block-end: 10px;
    padding-inline-start: 22px;
  }
  li::before,
  li:not(:last-child)::after {
    content: "";
    position: absolute;
  }
  li::before {
    inset-block-start: 5px;
    inset-inline-start: 1px;
    width: 10px;
    height: 10px;
    border-radius: 50%;
    background: var(--tone);
  }
  li::after {
    inset-block: 18px -2px;
    inset-inline-start: 5px;
    width: 2px;
    background: var(--line-strong);
  }
  strong {
    margin-inline-end: 6px;
    font-weight: 550;
  }
</style>
