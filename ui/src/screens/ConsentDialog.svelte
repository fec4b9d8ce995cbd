<!-- @component Says what goes where, before a model first sees any of it. -->
<script lang="ts">
  import type { Disclosure } from "../bridge/types";
  import Dialog from "../parts/Dialog.svelte";
  import { consent } from "../state/consent.svelte";
  import { t } from "../wording";

  const { asked }: { asked: Disclosure } = $props();
  const SENT = ["assignment", "failing", "undescribed"] as const;
  const leaves = $derived(asked.recipient.leaves_machine);
</script>

<Dialog title={t(leaves ? "consent.title" : "consent.title_local")} onclose={() => consent.dismiss()}>
  <div class="consent stack">
    <p>{t("consent.lead")}</p>
    <p class="callout tone-accent destination">{asked.destination}</p>
    <ul>
      {#each SENT as what (what)}<li>{t(`consent.sent.${what}`)}</li>{/each}
    </ul>
    <p>{t(leaves ? "consent.leaves" : "consent.local")}</p>
    {#if asked.terms}<p class="muted small">{asked.terms}</p>{/if}
    {#if asked.is_unencrypted}<p class="callout tone-ask">{t("consent.unencrypted")}</p>{/if}
    <p class="muted small">{t("consent.remembered")}</p>
    <div class="row">
      <button class="button push" onclick={() => consent.stayOffline()}>{t("consent.offline")}</button>
      <button class="button primary" onclick={() => consent.agree(asked)}>{t("consent.agree")}</button>
    </div>
  </div>
</Dialog>

<style>
  .destination {
    font-weight: 550;
    overflow-wrap: anywhere;
  }
  ul {
    padding-inline-start: 22px;
    list-style: disc;
  }
</style>
