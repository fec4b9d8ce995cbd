<!-- @component The evidence behind a verdict, in its own words. -->
<script lang="ts" module>
  import type { Evidence } from "../bridge/types";
  import { t } from "../wording";

  export function sourceLabel({ origin, line }: Evidence): string {
    const name = t(`origin.${origin}`);
    return line === null ? name : t("origin.at", { origin: name, line });
  }
</script>

<script lang="ts">
  import Paged from "../parts/Paged.svelte";

  const { evidence, first }: { evidence: Evidence[]; first: number } = $props();
</script>

<Paged items={evidence} {first} size={10}>
  {#snippet children(shown)}
    {#each shown as each (each)}
      <figure>
        <figcaption class="muted" title={each.file}>{sourceLabel(each)}</figcaption>
        <blockquote class="mono">{each.quote.trimEnd()}</blockquote>
      </figure>
    {/each}
  {/snippet}
</Paged>

<style>
  figure {
    padding-inline-start: 10px;
    border-inline-start: 2px solid var(--line-strong);
  }
  figcaption,
  blockquote {
    font-size: 12.5px;
  }
</style>
