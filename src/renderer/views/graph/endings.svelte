<!--
  @component
  What has not happened when the trace ends, as dashed nodes after its last event: the steps that processes are left
  waiting at, and the two accesses of a race, which a zigzag joins.
-->
<script lang="ts">
  import { range } from 'd3';
  import { nodeRadius, processCentre, type GraphLayout, type Viewport } from '../../../common/graph-layout';
  import type { OpenTrace } from '../../selection/open-trace.svelte';

  const { trace, layout, viewport }: { trace: OpenTrace; layout: GraphLayout; viewport: Viewport } = $props();
  const gap = 30;
  const tooth = 4;

  const { waits, racing } = $derived(trace.summary.explanation);
  const x = $derived(viewport.offset + viewport.scale * layout.width + (layout.x.length > 0 ? gap : 0));
  const zigzag = $derived.by(() => {
    const ys = racing.map(({ pid }) => processCentre(layout, viewport, pid));
    const teeth = range(Math.min(...ys), Math.max(...ys), tooth * 1.5).map(
      (y, index) => `${tooth * ((index % 2) - 0.5)},${y}`,
    );
    return teeth.join(' ');
  });
</script>

{#snippet ending(pid: number, label: string, text: string)}
  <g transform="translate(0,{processCentre(layout, viewport, pid)})">
    <title>{trace.summary.processes[pid]} {text}</title>
    <circle r={nodeRadius + 1} />
    <text x={nodeRadius + 6} dy="0.35em">{label}</text>
  </g>
{/snippet}

<g transform="translate({x},0)" color="var(--{racing.length > 0 ? 'warning' : 'violation'})">
  {#if racing.length > 0}<polyline points={zigzag} />{/if}
  {#each racing as { pid, text }, index (index)}{@render ending(pid, text, `is about to ${text}`)}{/each}
  {#each waits as { pid, text } (pid)}{@render ending(pid, text.split(' ')[0], text)}{/each}
</g>

<style>
  circle,
  polyline {
    fill: none;
    stroke: currentColor;
    stroke-width: 1.4;
  }

  circle {
    fill: var(--surface);
    stroke-dasharray: 2.7 2;
  }

  text {
    fill: currentColor;
    stroke: var(--surface);
    stroke-width: 4;
    paint-order: stroke;
    font: 600 var(--text-xs) var(--font-ui);
  }
</style>
