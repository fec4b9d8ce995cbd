<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import Circle from "@lucide/svelte/icons/circle";
  import LoaderCircle from "@lucide/svelte/icons/loader-circle";

  import type { Outcome, Step } from "../bridge/types";
  import Badge from "../parts/Badge.svelte";
  import { OUTCOME } from "../parts/looks";
  import ModelActivity from "../parts/ModelActivity.svelte";
  import Prose from "../parts/Prose.svelte";
  import type { Progress } from "../state/progress.svelte";
  import { settings } from "../state/settings.svelte";
  import { t } from "../wording";
  import Headline from "./Headline.svelte";

  const { progress }: { progress: Progress } = $props();
  const STEPS: Step[] = ["read", "gather", "run", "diagnose", "repair", "confirm", "explore"];
  const CASES_SHOWN = 8;
  const FAILURES_SHOWN = 3;
  const now = $derived(STEPS.indexOf(progress.step));
  const count = (outcome: Outcome): number => progress.cases.filter((each) => each.outcome === outcome).length;
</script>

<Headline
  look={{ icon: LoaderCircle, tone: "accent", label: "" }}
  spins
  text={t("run.checking")}
  lead={t("run.round", { number: Math.max(progress.round, 1) })}
/>

<ModelActivity {progress} />

{#if !settings.now.hint_mode}
  {#each progress.found.slice(0, FAILURES_SHOWN) as message (message)}
    <p class="callout tone-bad found" role="status"><Prose text={message} /></p>
  {/each}
{/if}

<ol class="card stack" aria-label={t("run.steps")}>
  {#each STEPS as step, at (step)}
    <li class={{ muted: at !== now }} aria-current={at === now ? "step" : undefined}>
      {#if at < now}<Check size={16} color="var(--good)" />{:else if at === now}<LoaderCircle
          size={16}
          class="spin"
          color="var(--accent)"
        />{:else}<Circle size={16} color="var(--line-strong)" />{/if}
      {t(`step.${step}`)}
      {#if step === "repair" && progress.tried > 0}<span class="push muted small">
          {t("run.tried", { count: progress.tried })}
        </span>{/if}
    </li>
  {/each}
</ol>

{#if progress.cases.length > 0}
  <h2 class="label">{t("run.cases_so_far", { passed: count("passed"), failed: count("failed") })}</h2>
  <ul class="card stack">
    {#each progress.cases.slice(-CASES_SHOWN) as { id, title, outcome } (id)}
      <li><code class="clip">{title}</code><span class="push"><Badge look={OUTCOME[outcome]} bare /></span></li>
    {/each}
  </ul>
{/if}

<style>
  .card {
    padding: 14px 16px;
  }
  li {
    display: flex;
    align-items: center;
    gap: 10px;
  }
  [aria-current] {
    font-weight: 600;
  }
</style>
