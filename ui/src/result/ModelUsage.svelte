<!-- @component What a run asked of a model, and what that cost. -->
<script lang="ts">
  import type { Report } from "../bridge/types";
  import { dollars, t } from "../wording";

  const { report }: { report: Report } = $props();
  const use = $derived(report.model);
  const cases = $derived(report.cases.filter(({ source }) => source.origin === "model").length);

  const spent = $derived.by(() => {
    if (!use) return "";
    const parts = [use.model ?? use.provider];
    if (use.requests > 0) {
      const count = use.input_tokens + use.output_tokens;
      parts.push(t("usage.requests", { count: use.requests }));
      parts.push(t(use.estimated ? "usage.tokens_estimated" : "usage.tokens", { count }));
      parts.push(use.cost === null ? t("usage.no_price") : t("usage.cost", { cost: dollars(use.cost) }));
    }
    if (use.cached_replies > 0) parts.push(t("usage.cached", { count: use.cached_replies }));
    return parts.join(" · ");
  });
</script>

{#if use && use.requests + use.cached_replies > 0}
  <section class="usage stack">
    <h2 class="label">{t("usage.title")}</h2>
    {#if cases > 0}<p>{t("usage.cases", { count: cases })}</p>{/if}
    <p class="muted small">{spent}</p>
  </section>
{/if}

<style>
  section {
    gap: 6px;
    padding: 4px 2px;
    overflow-wrap: anywhere;
  }
</style>
