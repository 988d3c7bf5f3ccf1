<!--
  @component
  Names the kinds of edge that have been in sight, and no others.
-->
<script lang="ts">
  import { edgeStyles } from '../../../common/edge-styles';
  import type { EdgeKind as Kind } from '../../../common/trace-source';
  import EdgeKind from './edge-kind.svelte';

  const { kinds, hasCore }: { kinds: readonly Kind[]; hasCore: boolean } = $props();
</script>

<ul aria-label="Legend">
  {#if hasCore}<li><span class="core"></span>forbids</li>{/if}
  {#each ['program' as const, ...kinds] as kind (kind)}
    <li>
      <svg width="22" height="10" aria-hidden="true"><EdgeKind {kind}><path d="M0,5H21" /></EdgeKind></svg>
      {edgeStyles[kind].title}
    </li>
  {/each}
  <li title="What happens before the selected event"><span class="swatch past"></span>past</li>
  <li title="What happens after the selected event"><span class="swatch future"></span>future</li>
</ul>

<style>
  ul {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    gap: 0 10px;
    max-height: 28px;
    overflow: hidden;
    color: var(--text-muted);
    font-size: var(--text-xs);
    line-height: 14px;
  }

  li {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    white-space: nowrap;
  }

  .core {
    width: 20px;
    border-top: 3px solid var(--violation);
  }

  .swatch {
    width: 12px;
    height: 10px;
    border-radius: 2px;
  }

  .past {
    background: color-mix(in srgb, var(--accent) 22%, transparent);
  }

  .future {
    background: repeating-linear-gradient(135deg, var(--verified) 0 1px, transparent 1px 4px);
    opacity: 0.7;
  }
</style>
