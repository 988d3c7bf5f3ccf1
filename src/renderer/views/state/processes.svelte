<!--
  @component
  Of many processes, it lists those that matter now and counts the rest, until the user asks for all.
-->
<script lang="ts">
  import { rollups } from 'd3';
  import type { OpenTrace } from '../../selection/open-trace.svelte';
  import Line from '../parts/line.svelte';
  import Section from '../parts/section.svelte';
  import { statusWords } from '../parts/wording';
  import Calls from './calls.svelte';
  import Process from './process.svelte';

  const { trace }: { trace: OpenTrace } = $props();
  const few = 12;

  let showsAll = $state(false);
  const { processes } = $derived(trace.state);
  const listed = $derived(
    processes.length <= few || showsAll
      ? processes
      : processes.filter(({ pid, status }) => pid === trace.pid || status === 'failed'),
  );
  /** The calls move from one process to another in one piece, which is far cheaper than making them anew. */
  const items = $derived(listed.flatMap(({ pid }, slot) => (pid === trace.pid ? [slot, 'calls' as const] : [slot])));
  const tally = $derived(
    rollups(
      processes,
      ({ length }) => length,
      ({ status }) => status,
    )
      .map(([status, count]) => `${count} ${statusWords[status]}`)
      .join(', '),
  );
</script>

<Section title="Processes">
  {#if processes.length > few}
    <Line aria-expanded={showsAll} onclick={() => (showsAll = !showsAll)}>
      <span class="truncate muted">{tally}</span>
      <span class="aside"><span class="toggle">{showsAll ? 'Show fewer' : 'Show all'}</span></span>
    </Line>
  {/if}
  {#each items as item (item)}
    {#if item === 'calls'}<Calls {trace} />{:else}<Process {trace} process={listed[item]} />{/if}
  {/each}
</Section>

<style>
  .toggle {
    color: var(--accent);
  }
</style>
