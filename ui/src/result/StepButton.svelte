<script lang="ts">
  import Footprints from "@lucide/svelte/icons/footprints";

  import type { Subject } from "../bridge/types";
  import type { Program } from "../state/program.svelte";
  import { t } from "../wording";

  const { program, subject, title }: { program: Program; subject: Subject; title: string } = $props();
</script>

<button class="button quiet small" disabled={!program.fix} onclick={() => program.stepThrough(subject, title)}>
  <Footprints size={15} />{t("steps.open")}
</button>
