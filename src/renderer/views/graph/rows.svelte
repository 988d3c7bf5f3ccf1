<!--
  @component
  What lies behind the events: each process's line, and the selected event's causal past and future.
-->
<script lang="ts">
  import { pointOf, rowCentre, type GraphLayout, type Viewport } from '../../../common/graph-layout';
  import type { OpenTrace } from '../../selection/open-trace.svelte';
  import { processColour } from '../../ui/process-colour';
  import { activityPath } from './activity';

  interface Props {
    trace: OpenTrace;
    layout: GraphLayout;
    viewport: Viewport;
    /** Those in sight. */
    rows: readonly number[];
    width: number;
    /** Whether the events themselves are drawn. */
    detailed: boolean;
  }

  const { trace, layout, viewport, rows, width, detailed }: Props = $props();
  const hatch = $props.id();
  const overhang = 10;

  const { scale, offset, rowHeight } = $derived(viewport);
  const { loopStart } = $derived(trace.summary);
  const height = $derived(layout.rows.length * rowHeight);

  /** Kept near the viewport, since a shape costs by its size even where it cannot be seen. */
  function xOf(event: number): number {
    return Math.max(-2 * overhang, Math.min(width + 2 * overhang, pointOf(layout, viewport, event).x));
  }

  /** By row: where its shaded past ends and its hatched future starts. */
  const shades = $derived.by(() => {
    const shades = layout.rows.map(() => ({ past: 0, future: width }));
    const { cone } = trace;
    if (!cone) return shades;
    for (const event of cone.past.filter((event) => event >= 0)) {
      const shade = shades[layout.rowOf[event]];
      shade.past = Math.max(shade.past, xOf(event) + overhang);
    }
    for (const event of cone.future.filter((event) => event < layout.x.length)) {
      const shade = shades[layout.rowOf[event]];
      shade.future = Math.min(shade.future, xOf(event) - overhang);
    }
    const own = shades[layout.rowOf[cone.event]];
    own.past = xOf(cone.event);
    if (own.future < width) own.future = own.past;
    return shades;
  });

  /** One path for all rows is much quicker to draw than a shape for each. */
  function bars(extentOf: (row: number) => [number, number]): string {
    const bar = (row: number, [from, to]: [number, number]): string =>
      from < to ? `M${from},${row * rowHeight}H${to}v${rowHeight}H${from}Z` : '';
    return rows.map((row) => bar(row, extentOf(row))).join('');
  }
</script>

<pattern id={hatch} width="7" height="7" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
  <rect class="hatch" width="1.2" height="7" />
</pattern>
<path class="past" d={bars((row) => [0, shades[row].past])} />
<path class="future" d={bars((row) => [shades[row].future, width])} fill="url(#{hatch})" />
<path class="guides" d={rows.map((row) => `M0,${rowCentre(row, viewport)}H${width}`).join('')} />
{#each rows as row, slot (slot)}
  {const { pid, events } = $derived(layout.rows[row])}
  {const y = $derived(rowCentre(row, viewport))}
  {#if events.length > 0}
    <path class="life" d="M{xOf(events[0])},{y}H{xOf(events[events.length - 1])}" stroke={processColour(pid)} />
  {/if}
  {#if !detailed}
    <path
      class="activity"
      d={activityPath(layout, row, scale, offset, width)}
      transform="translate(0,{y})"
      stroke={processColour(pid)}
    />
  {/if}
{/each}
{#if loopStart !== null && loopStart < layout.x.length}
  <g class="loop" transform="translate({xOf(loopStart) - overhang},0)">
    <line y2={height} />
    <text x="4" y="10">↻ repeats for ever</text>
  </g>
{/if}
{#if trace.event !== null}
  <line class="cursor" x1={xOf(trace.event)} x2={xOf(trace.event)} y2={height} />
{/if}

<style>
  .past {
    fill: var(--accent);
    fill-opacity: 0.07;
  }

  .hatch {
    fill: var(--verified);
    fill-opacity: 0.16;
  }

  .guides {
    stroke: var(--border);
  }

  .life {
    stroke-width: 1.5;
    stroke-opacity: 0.7;
  }

  .activity {
    stroke-width: 9;
  }

  .cursor {
    stroke: var(--accent);
    stroke-opacity: 0.3;
  }

  .loop line {
    stroke: var(--warning);
    stroke-dasharray: 4 3;
  }

  .loop text {
    fill: var(--warning);
    font-size: 10px;
    font-weight: 600;
  }
</style>
