<!-- @component What the program draws, without its fix and with it. -->
<script lang="ts">
  import type { RepairedDrawing } from "../bridge/types";
  import { t } from "../wording";
  import Picture from "./Picture.svelte";

  const { before, after }: RepairedDrawing = $props();
</script>

<div class="pictures">
  {#each [[before, after, t("drawing.before")] as const, [after, before, t("drawing.after")] as const] as [drawing, beside, label] (label)}
    <figure class="stack tight">
      <figcaption class="label">{label}</figcaption>
      {#if drawing}<Picture {drawing} {beside} {label} />{:else}<p class="muted">{t("drawing.none")}</p>{/if}
    </figure>
  {/each}
</div>

<style>
  .pictures {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 200px));
    gap: 14px;
    padding: 12px 16px;
  }
</style>
