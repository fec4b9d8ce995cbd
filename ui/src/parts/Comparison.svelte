<!-- @component An input, what was expected and what came, with the difference marked. -->
<script lang="ts">
  import { differences, type Piece } from "../text/diff";
  import { t } from "../wording";
  import Pieces from "./Pieces.svelte";

  interface Props {
    input?: string | null;
    expected: string | null;
    actual: string | null;
    /** It is the expectation that is wrong. */
    overruled?: boolean;
  }

  const { input = null, expected, actual, overruled = false }: Props = $props();
  const marked = $derived(
    expected !== null && actual !== null ? differences(expected.trimEnd(), actual.trimEnd()) : [],
  );
</script>

{#snippet row(label: string, text: string | null, tone: string, pieces?: Piece[])}
  {#if text !== null}
    <dt class="muted small">{label}</dt>
    <dd class="mono tone-{tone}">
      {#if text}<Pieces pieces={pieces ?? [{ text: text.trimEnd() }]} />{:else}<span class="muted">
          {t("card.nothing")}
        </span>{/if}
    </dd>
  {/if}
{/snippet}

<dl>
  {@render row(t("card.input"), input, "plain")}
  {@render row(t(overruled ? "card.test_says" : "card.expected"), expected, overruled ? "bad" : "good", marked[0])}
  {@render row(t("card.actual"), actual, overruled ? "good" : "bad", marked[1])}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 3px 14px;
    align-items: baseline;
  }
  dd :global(mark) {
    padding: 1px 2px;
    border-radius: 4px;
  }
</style>
