<!--
  @component
  The inspected function's graph, drawn as a listing: locations are the circles, and statements the edges between them.
-->
<script lang="ts">
  import Workflow from '@lucide/svelte/icons/workflow';
  import { attempt } from '../../notices/notices.svelte';
  import { Answer } from '../../selection/answer.svelte';
  import type { OpenTrace } from '../../selection/open-trace.svelte';
  import EmptyState from '../../ui/empty-state.svelte';
  import Pane from '../../ui/pane.svelte';
  import ArrowHead from '../parts/arrow-head.svelte';
  import Awaited from '../parts/awaited.svelte';
  import ProcessName from '../parts/process-name.svelte';
  import { layoutFlow, type Jump } from './flow-layout';

  const { trace }: { trace: OpenTrace } = $props();
  const id = $props.id();
  const rowHeight = 30;
  const trackWidth = 9;
  const radius = 8;

  const shown = $derived(trace.frame?.function);
  const answer = new Answer(() => (shown === undefined ? undefined : trace.live?.debugger().functionGraph(shown)));
  const layout = $derived(answer.current && layoutFlow(answer.current));
  const spine = $derived(28 + (layout?.tracks ?? 0) * trackWidth);

  function pidsAt(location: number): number[] {
    return trace.state.processes
      .filter(({ pid, stack }) => {
        const frame = pid === trace.pid ? trace.frame : stack.at(0);
        return frame?.function === shown && frame?.location === location;
      })
      .map(({ pid }) => pid);
  }

  function yOf(row: number): number {
    return (row + 0.5) * rowHeight;
  }

  function arcOf({ from, to, track }: Jump): string {
    const x = spine - radius - 14 - track * trackWidth;
    const turn = to > from ? 5 : -5;
    const [start, end] = [yOf(from) + 3, yOf(to) - 3];
    return `M${spine},${start}H${x + 5}q-5,0 -5,${turn}V${end - turn}q0,${turn} 5,${turn}H${spine - radius}`;
  }
</script>

<Pane title="Control flow">
  {#snippet actions()}
    {#if trace.frame}<code class="function truncate muted">{trace.frame.name}</code>{/if}
  {/snippet}
  {#if shown === undefined}
    <EmptyState icon={Workflow} title="{trace.summary.processes[trace.pid]} is in no function">
      Go to a step at which it runs, or pick another process.
    </EmptyState>
  {/if}
  <Awaited {answer} doing="Reading the function">
    {#if layout}
      <div class="flow" style:--row="{rowHeight}px" style:--indent="{spine + radius + 8}px">
        {#each layout.rows as { location, statements }, row (row)}
          {const { file, line } = $derived(location.span)}
          {const isCurrent = $derived(location.index === trace.frame?.location)}
          <button
            role="link"
            aria-current={isCurrent}
            onclick={() => attempt(() => trace.goToLine(file, line))}
            {@attach (button) => void (isCurrent && button.scrollIntoView({ block: 'nearest' }))}
          >
            {#each statements as { text, target }, index (index)}
              <code class="truncate" title={text}>
                {text}
                {#if target !== layout.rows.at(row + 1)?.location.index}<span class="faint">→ {target}</span>{/if}
              </code>
            {/each}
            {#each pidsAt(location.index).slice(0, 2) as pid (pid)}<ProcessName {trace} {pid} />{/each}
            <span class="kind faint">{location.kind} · line {line}</span>
          </button>
        {/each}
        <svg width={spine + radius + 2} height={layout.rows.length * rowHeight} aria-hidden="true">
          <ArrowHead {id} colour="var(--text-faint)" />
          {#each layout.jumps as jump (jump)}<path d={arcOf(jump)} marker-end="url(#{id})" />{/each}
          {#each layout.rows as { location, statements }, row (row)}
            {#if statements.some(({ target }) => target === layout.rows.at(row + 1)?.location.index)}
              <path d="M{spine},{yOf(row)}V{yOf(row + 1) - radius}" marker-end="url(#{id})" />
            {/if}
            <g class={{ current: location.index === trace.frame?.location }} transform="translate({spine},{yOf(row)})">
              <circle r={radius} />
              <text dy="0.35em">{location.index}</text>
            </g>
          {/each}
        </svg>
      </div>
    {/if}
  </Awaited>
</Pane>

<style>
  .function {
    max-width: 160px;
    margin-right: var(--space-2);
  }

  .flow {
    position: relative;
    margin: var(--space-1) 0;
  }

  button {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    width: 100%;
    height: var(--row);
    padding: 0 var(--space-3) 0 var(--indent);
    scroll-margin: calc(2 * var(--row));
  }

  button:hover {
    background: var(--surface-hover);
  }

  button[aria-current='true'] {
    background: var(--accent-tint);
  }

  code + code {
    padding-left: var(--space-2);
    border-left: 1px solid var(--border-strong);
  }

  .kind {
    margin-left: auto;
    font-size: var(--text-xs);
    white-space: nowrap;
  }

  svg {
    position: absolute;
    top: 0;
    pointer-events: none;
  }

  path,
  circle {
    fill: none;
    stroke: var(--text-faint);
  }

  circle {
    fill: var(--surface);
  }

  text {
    fill: var(--text-muted);
    font: 9px var(--font-ui);
    text-anchor: middle;
  }

  .current circle {
    fill: var(--accent-fill);
    stroke: var(--accent-fill);
  }

  .current text {
    fill: var(--on-accent);
  }
</style>
