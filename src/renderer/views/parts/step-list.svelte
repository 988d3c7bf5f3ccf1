<!--
  @component
  Rows of steps under a fixed header. The trace's position decides which row is current.
-->
<script lang="ts">
  import type { ComponentProps, Snippet } from 'svelte';
  import ListBox from '../../ui/list-box.svelte';

  const { header, ...list }: Omit<ComponentProps<typeof ListBox>, 'rowHeight'> & { header: Snippet } = $props();
</script>

<div class="steps">
  <div class="header" aria-hidden="true">{@render header()}</div>
  <ListBox rowHeight={20} {...list} />
</div>

<style>
  .steps {
    --option-inset: 0px;
    display: grid;
    grid-template: 24px minmax(0, 1fr) / minmax(0, 1fr);
    height: 100%;
    contain: strict;
    font: var(--text-sm) var(--font-code);
    font-variant-ligatures: none;
  }

  .header {
    display: flex;
    align-items: center;
    overflow: hidden;
    border-bottom: 1px solid var(--border);
    user-select: none;
  }

  .steps > :global(*) {
    scrollbar-gutter: stable;
  }
</style>
