<script lang="ts">
  import { curvePath } from '../../../common/graph-layout';
  import type { EdgeKind as Kind } from '../../../common/trace-source';
  import type { DrawnEdge } from './drawing';
  import EdgeKind from './edge-kind.svelte';

  const { edges, kinds, selected }: { edges: readonly DrawnEdge[]; kinds: readonly Kind[]; selected: number | null } =
    $props();
</script>

{#each kinds as kind (kind)}
  <EdgeKind {kind}>
    {#each edges.filter((edge) => edge.kind === kind) as { from, to, curve }, slot (slot)}
      <path d={curvePath(curve)} class={{ own: from === selected || to === selected }} />
    {/each}
  </EdgeKind>
{/each}

<style>
  path:not(.own) {
    stroke-opacity: 0.6;
  }
</style>
