<script lang="ts">
  import Info from "@lucide/svelte/icons/info";
  import X from "@lucide/svelte/icons/x";

  import { notices } from "../state/notices.svelte";
  import { t } from "../wording";
  import ErrorText from "./ErrorText.svelte";
</script>

<aside class="stack" aria-label={t("app.messages")}>
  {#each notices.list as error (error)}
    <div class="card notice">
      <Info size={20} color="var(--accent)" />
      <ErrorText {error} />
      <button class="button quiet small push" aria-label={t("app.dismiss")} onclick={() => notices.dismiss(error)}>
        <X size={16} />
      </button>
    </div>
  {/each}
</aside>

<style>
  aside {
    position: fixed;
    inset: auto 16px 16px;
    z-index: 250;
    max-width: 560px;
    margin-inline: auto;
  }
  .notice {
    display: flex;
    align-items: start;
    gap: 12px;
    padding: 14px 10px 14px 16px;
    border-color: var(--line-strong);
    box-shadow: var(--shadow-high);
  }
</style>
