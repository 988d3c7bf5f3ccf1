<!--
  @component
  The constraints that forbid a swap. The order that was asked for is dashed, and runs against time.
-->
<script lang="ts">
  import {
    curvePath,
    edgeCurve,
    nodeRadius,
    pointOf,
    type GraphLayout,
    type Viewport,
  } from '../../../common/graph-layout';
  import type { OpenTrace } from '../../selection/open-trace.svelte';
  import ArrowHead from '../parts/arrow-head.svelte';

  const { trace, layout, viewport }: { trace: OpenTrace; layout: GraphLayout; viewport: Viewport } = $props();
  const id = $props.id();
</script>

{#if trace.core.length > 0}
  <ArrowHead {id} colour="var(--violation)" />
  <g data-kind="core" marker-end="url(#{id})">
    {#each trace.core as constraint (constraint)}
      {#each constraint.orders as [from, to], index (index)}
        <path
          class={{ goal: constraint.kind === 'goal' }}
          d={curvePath(edgeCurve(pointOf(layout, viewport, from), pointOf(layout, viewport, to), nodeRadius + 5))}
        >
          <title>{constraint.text}</title>
        </path>
      {/each}
    {/each}
  </g>
{/if}

<style>
  path {
    fill: none;
    stroke: var(--violation);
    stroke-width: 2.4;
  }

  .goal {
    stroke-dasharray: 5 4;
    stroke-width: 1.8;
  }
</style>
