<script lang="ts">
  import { shell } from "./bridge/commands";
  import Notices from "./parts/Notices.svelte";
  import ClassScreen from "./screens/ClassScreen.svelte";
  import ConsentDialog from "./screens/ConsentDialog.svelte";
  import HomeScreen from "./screens/HomeScreen.svelte";
  import ModelDialog from "./screens/ModelDialog.svelte";
  import PasteDialog from "./screens/PasteDialog.svelte";
  import ProgramScreen from "./screens/ProgramScreen.svelte";
  import SettingsDialog from "./screens/SettingsDialog.svelte";
  import TopBar from "./screens/TopBar.svelte";
  import { app } from "./state/app.svelte";
  import { consent } from "./state/consent.svelte";
  import { notices } from "./state/notices.svelte";
  import { t } from "./wording";

  void notices.during(app.begin());

  const isField = (target: EventTarget | null): boolean =>
    target instanceof HTMLElement && (target.isContentEditable || target.matches("input, textarea"));

  function onpaste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData("text/plain");
    if (text && !app.current && !app.dialog) void app.open(() => shell.openPasted(text));
  }

  // The web view's own menu offers Back and Reload, which mean nothing here.
  function oncontextmenu(event: MouseEvent): void {
    if (!isField(event.target) && !getSelection()?.toString()) event.preventDefault();
  }
</script>

<svelte:document {onpaste} {oncontextmenu} onkeydown={(event) => app.pressKey(event)} />

<div class="window">
  {#if app.start}
    <TopBar />
    {#if app.program}
      {#key app.program}<ProgramScreen program={app.program} />{/key}
    {:else if app.class}
      {#key app.class}<ClassScreen group={app.class} />{/key}
    {:else}
      <HomeScreen examples={app.start.examples} />
    {/if}
    {#if app.dialog === "paste"}<PasteDialog />{/if}
    {#if app.dialog === "settings"}<SettingsDialog version={app.start.version} />{/if}
    {#if app.dialog === "model"}<ModelDialog />{/if}
    {#if consent.asked && app.current && !app.dialog}
      {#key consent.asked}<ConsentDialog asked={consent.asked} />{/key}
    {/if}
  {/if}
  <Notices />
  {#if app.arriving > 0}<p class="card arriving" role="status">{t("app.arriving")}</p>{/if}
  {#if app.dragging}
    <div class="drop" role="status">{t(app.current ? "app.drop_more" : "app.drop")}</div>
  {/if}
</div>

<style>
  .window {
    display: flex;
    flex-direction: column;
    height: 100vh;
  }
  .window > :global(main) {
    position: relative;
    flex: 1;
    min-height: 0;
    overflow: auto;
  }
  .arriving {
    position: fixed;
    top: 8px;
    left: 50%;
    padding: 6px 16px;
    transform: translateX(-50%);
    /* Most files are read at once, and should not flash this. */
    animation: appear 0.5s step-end;
  }
  @keyframes appear {
    from {
      opacity: 0;
    }
  }
  .drop {
    position: fixed;
    inset: 10px;
    z-index: 300;
    display: grid;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: 18px;
    background: var(--accent-soft);
    opacity: 0.96;
    color: var(--accent);
    font-size: 22px;
    font-weight: 600;
    pointer-events: none;
  }
</style>
