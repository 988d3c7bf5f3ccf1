<script lang="ts">
  import GitBranch from '@lucide/svelte/icons/git-branch';
  import { attempt } from '../../notices/notices.svelte';
  import { Answer } from '../../selection/answer.svelte';
  import type { Live, OpenTrace } from '../../selection/open-trace.svelte';
  import { openPlace } from '../../selection/stored-trace';
  import Awaited from '../parts/awaited.svelte';
  import Line from '../parts/line.svelte';
  import Section from '../parts/section.svelte';
  import { stepNumber } from '../parts/wording';

  const { trace, live, event }: { trace: OpenTrace; live: Live; event: number } = $props();
  /** The solver is asked only about a step that the user rests on, so that stepping stays quick. */
  const restMilliseconds = 150;

  const answer = new Answer(async (unwanted) => {
    await new Promise((resolve) => setTimeout(resolve, restMilliseconds));
    return live.debugger(unwanted).alternatives(event);
  });
</script>

<Section title="What if it saw another value?">
  <Awaited {answer} doing="Looking for other values">
    {#snippet children({ observed, others, caveat })}
      {#each others as { text, source, by, changesOthers }, index (index)}
        <Line
          title="Open a schedule in which it does{changesOthers ? ', and other steps see other values too' : ''}"
          onclick={() => attempt(() => openPlace(live.debugger().openAlternative(event, index)))}
        >
          <GitBranch size={13} color="var(--accent)" aria-hidden="true" />
          <code class="truncate">{text}</code>
          <span class="aside truncate">
            {by !== undefined
              ? `if ${trace.summary.processes[by]} runs on first`
              : source === null
                ? 'the initial value'
                : `from ${trace.summary.processes[trace.summary.pids[source]]}, step ${stepNumber(source)}`}
          </span>
        </Line>
      {/each}
      {#if observed === null}
        <p>This step reads and receives nothing.</p>
      {:else if caveat !== null}
        <p>{caveat}</p>
      {:else if others.length === 0}
        <p>No order of these steps changes what it sees, as long as the others see what they saw.</p>
      {/if}
    {/snippet}
  </Awaited>
</Section>
