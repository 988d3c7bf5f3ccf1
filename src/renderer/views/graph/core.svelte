<!--
  @component
  The constraints that forbid a swap. The order that was asked for is dashed, and runs against time.
-->
<script lang="ts">
  import { curvePath } from '../../../common/graph-layout';
  import ArrowHead from '../parts/arrow-head.svelte';
  import type { DrawnOrder } from './drawing';

  const { orders }: { orders: readonly DrawnOrder[] } = $props();
  const id = $props.id();
</script>

<ArrowHead {id} colour="var(--violation)" />
<g data-kind="core" marker-end="url(#{id})">
  {#each orders as { constraint, curve }, slot (slot)}
    <path class={{ goal: constraint.kind === 'goal' }} d={curvePath(curve)}><title>{constraint.text}</title></path>
  {/each}
</g>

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
