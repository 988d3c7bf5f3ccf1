<!--
  @component
  The calls and variables of the process that is being inspected.
-->
<script lang="ts">
  import type { OpenTrace } from '../../selection/open-trace.svelte';
  import Line from '../parts/line.svelte';
  import { withCommas } from '../parts/wording';
  import Values from './values.svelte';

  const { trace }: { trace: OpenTrace } = $props();
  const { pid, stack, depth, variables } = $derived(trace.state.processes[trace.pid]);
</script>

{#each stack as frame, index (depth - index)}
  {#if depth > 1}
    <Line depth={1} aria-current={index === trace.frameIndex} onclick={() => trace.inspect(pid, index)}>
      <code class="truncate">{frame.name}()</code>
      <span class="aside">line {frame.span.line}</span>
    </Line>
  {/if}
  {#if index === trace.frameIndex}<Values {trace} values={frame.locals} depth={depth > 1 ? 1 : 0} />{/if}
{/each}
{#if depth > stack.length}
  <Line depth={1}><span class="faint">and {withCommas(depth - stack.length)} outer calls</span></Line>
{/if}
{#if variables.length > 0}<Values {trace} values={variables} />{/if}

<style>
  code {
    color: var(--syntax-function);
  }
</style>
