<!--
  @component
  Words about a trace, with each process's name in its colour.
-->
<script lang="ts">
  import type { OpenTrace } from '../../selection/open-trace.svelte';
  import { processColour } from '../../ui/process-colour';

  const { trace, text }: { trace: OpenTrace; text: string } = $props();

  /** A process may be called `a`, and then the article is not its name. */
  const names = $derived(trace.summary.processes.filter((name) => name.length > 1 && text.includes(name)));
  const pattern = $derived(`(?<![\\w.])(${names.map((name) => name.replace(/\W/g, '\\$&')).join('|')})(?![\\w[])`);
  const parts = $derived(names.length > 0 ? text.split(new RegExp(pattern)) : [text]);
</script>

{#each parts as part, index (index)}
  {#if index % 2 === 0}{part}{:else}<span style:color={processColour(trace.summary.processes.indexOf(part))}>
      {part}
    </span>{/if}
{/each}

<style>
  span {
    font-weight: 600;
  }
</style>
