<script lang="ts">
  import { takeLostFocus } from "../parts/focus";
  import Hint from "../parts/Hint.svelte";
  import type { Look } from "../parts/looks";
  import Prose from "../parts/Prose.svelte";

  const {
    look,
    text,
    lead = "",
    spins = false,
  }: { look: Look; text: string; lead?: string; spins?: boolean } = $props();
</script>

<div class="headline">
  <span class="emblem tone-{look.tone}"><look.icon size={22} class={spins ? "spin" : ""} /></span>
  <div>
    <h1 class={{ long: text.length > 70 }} tabindex="-1" {@attach takeLostFocus}><Prose {text} /></h1>
    {#if lead}<div class="lead"><Hint text={lead} /></div>{/if}
  </div>
</div>

<style>
  .headline {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 14px;
    align-items: center;
  }
  .emblem {
    display: grid;
    place-items: center;
    align-self: start;
    width: 46px;
    height: 46px;
    border-radius: 14px;
    border: 1px solid;
    background: var(--tone-soft);
    color: var(--tone);
  }
  .long {
    font-size: 18px;
  }
  .lead {
    margin-top: 2px;
  }
</style>
