<!-- @component The user's answers and own cases, each of which can be taken back. -->
<script lang="ts">
  import type { Answer } from "../bridge/types";
  import type { Program } from "../state/program.svelte";
  import { titleOf, valueOf } from "../text/replies";
  import { t } from "../wording";

  const { program }: { program: Program } = $props();
  const id = $props.id();

  function subjectOf(answer: Answer): string {
    if (answer.about === "call" || answer.about === "script") return titleOf(answer) || t("cases.no_input");
    if (answer.about === "purpose") return answer.function ?? program.name;
    return program.fix?.run.report.cases.find((each) => each.id === answer.id)?.title ?? t("cases.a_case");
  }
</script>

{#if program.answers.length > 0}
  <h2>{t("cases.answers")}</h2>
  <ul class="answers">
    {#each program.answers as answer, at (answer)}
      <li>
        <p id="{id}-{at}">
          <code>{subjectOf(answer)}</code>
          <span class="muted">{t(`reply.${answer.should}`, { value: valueOf(answer) })}</span>
        </p>
        <button class="button quiet small push" aria-describedby="{id}-{at}" onclick={() => program.forget(answer)}>
          {t("cases.forget")}
        </button>
      </li>
    {/each}
  </ul>
{/if}

<style>
  ul {
    padding-bottom: 12px;
    border-bottom: 1px solid var(--line);
  }
  li {
    display: flex;
    align-items: baseline;
    gap: 8px;
  }
  p {
    min-width: 0;
  }
  button {
    flex: none;
  }
</style>
