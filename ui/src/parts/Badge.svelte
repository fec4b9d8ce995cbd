<script lang="ts">
  import type { Look } from "./looks";

  const { look, bare = false }: { look: Look; bare?: boolean } = $props();
</script>

<span class={["badge", `tone-${look.tone}`, { bare }]}><look.icon size={14} />{look.label}</span>

<style>
  .badge {
    display: inline-flex;
    align-items: baseline;
    gap: 5px;
    padding: 2px 9px 2px 7px;
    border-radius: 99px;
    background: var(--tone-soft);
    color: var(--tone);
    font-size: 12.5px;
    font-weight: 600;
    white-space: nowrap;
  }
  .badge :global(svg) {
    align-self: center;
  }
  .bare {
    padding: 0;
    background: none;
  }
</style>
