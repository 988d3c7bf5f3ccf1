<script lang="ts">
  import { counted } from '../../../common/verdict';
  import type { OpenTrace } from '../../selection/open-trace.svelte';
  import { processColour } from '../../ui/process-colour';
  import type { LaneColumns } from './lane-columns';

  const { trace, columns }: { trace: OpenTrace; columns: LaneColumns } = $props();
  const { processes } = $derived(trace.summary);
</script>

<span class="corner caption">Step</span>
{#if columns.crowded}
  <span class="caption">{counted(trace.actors.length, 'process')}, from left to right</span>
{:else}
  {#each trace.actors as pid, lane (pid)}
    {const name = $derived(processes[pid])}
    <!-- What tells the members of a family apart comes last, so it is the family's name that is cut short. -->
    {const [family, member] = $derived(name.split(/(?=\[)/))}
    <span class={['name', { last: lane === trace.actors.length - 1 }]} title={name} style:color={processColour(pid)}>
      <span class="truncate">{family}</span>{member}
    </span>
  {/each}
{/if}
<span class="line caption">Line</span>

<style>
  .caption {
    font-family: var(--font-ui);
  }

  .corner {
    flex: 0 0 var(--gutter);
    padding-right: 12px;
    text-align: right;
  }

  .name {
    display: flex;
    flex: 0 0 var(--lane);
    min-width: 0;
    padding-right: var(--space-2);
    font-weight: 600;
  }

  .line {
    flex: 0 0 var(--source);
    margin-left: auto;
    padding-left: var(--space-3);
  }

  .last {
    flex-grow: 1;
  }
</style>
