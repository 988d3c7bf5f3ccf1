<!--
  @component
  One row of a pane. With `onclick` the whole row is a link to a place in a trace. It is not announced as a button, since
  it holds the program's own names, and a `player` or a `checker` would pass for one of the window's buttons.
-->
<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';

  interface Props extends HTMLButtonAttributes {
    changed?: boolean;
    depth?: number;
  }

  const { changed = false, depth = 0, children, ...attributes }: Props = $props();
</script>

<svelte:element
  this={attributes.onclick ? 'button' : 'div'}
  role={attributes.onclick ? 'link' : undefined}
  {...attributes}
  class={['line', { changed }]}
  style:padding-left={depth > 0 ? `${8 + depth * 14}px` : undefined}
>
  {@render children?.()}
  {#if changed}<span class="visually-hidden">changed</span>{/if}
</svelte:element>

<style>
  .line {
    display: flex;
    align-items: center;
    gap: 6px;
    width: 100%;
    min-height: 22px;
    padding: 0 var(--space-2);
    border-radius: var(--radius-sm);
  }

  .line:hover {
    background: var(--surface-hover);
  }

  .line[aria-current='true'] {
    background: var(--accent-tint);
  }

  .line.changed {
    position: relative;
    background: var(--changed-tint);
    box-shadow: inset 2px 0 var(--warning);
  }

  .line :global(.aside) {
    flex: 0 100 auto;
    margin-left: auto;
    color: var(--text-faint);
    font-size: var(--text-xs);
    white-space: nowrap;
  }
</style>
