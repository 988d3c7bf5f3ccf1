<!--
  @component
  One line for a process.
-->
<script lang="ts">
  import type { ProcessView } from '../../../common/trace-state';
  import type { OpenTrace } from '../../selection/open-trace.svelte';
  import Line from '../parts/line.svelte';
  import ProcessName from '../parts/process-name.svelte';
  import { statusWords } from '../parts/wording';

  const { trace, process }: { trace: OpenTrace; process: ProcessView } = $props();

  const { pid, status, wait, span, stack } = $derived(process);
  const inspected = $derived(pid === trace.pid);
  const locals = $derived(stack.at(0)?.locals.map(({ name, text }) => `${name} = ${text}`) ?? []);
</script>

<Line aria-expanded={inspected} onclick={() => trace.inspect(pid)}>
  <ProcessName {trace} {pid} />
  <span class={['truncate', status]} title={wait?.text}>{wait?.text ?? statusWords[status]}</span>
  {#if !inspected && !wait}<code class="preview truncate faint">{locals.join(', ')}</code>{/if}
  {#if span}<span class="aside">line {span.line}</span>{/if}
</Line>

<style>
  span.truncate {
    color: var(--text-muted);
  }

  span:is(.blocked, .spinning).truncate {
    color: var(--warning);
  }

  span.failed.truncate {
    color: var(--violation);
    font-weight: 600;
  }

  .preview {
    flex: 1 1 0;
    font-size: var(--text-xs);
  }
</style>
