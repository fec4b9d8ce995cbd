<!-- @component Shows a long list a page at a time, so that a thousand items cost no more than a hundred. -->
<script lang="ts" generics="T">
  import type { Snippet } from "svelte";

  import { t } from "../wording";

  interface Props {
    items: T[];
    size: number;
    /** The size of the first page, if that is smaller. */
    first?: number;
    children: Snippet<[T[]]>;
  }

  const { items, size, first = size, children }: Props = $props();
  let more = $state(0);
  const hidden = $derived(items.length - first - more);
</script>

{@render children(items.slice(0, first + more))}
{#if hidden > 0}
  <button class="button quiet small" onclick={() => (more += size)}>
    {t("app.show_more", { count: Math.min(hidden, size) })}
  </button>
{/if}

<style>
  button {
    justify-self: start;
  }
</style>
