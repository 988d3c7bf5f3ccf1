<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';

  let { label, title, open = $bindable() }: { label: string; title: string; open: boolean } = $props();
</script>

<button aria-label={label} {title} aria-expanded={open} onclick={() => (open = !open)}>
  <ChevronRight size={12} aria-hidden="true" />
</button>

<style>
  button {
    display: grid;
    flex: 0 0 18px;
    place-content: center;
    height: 22px;
    margin: 0 -5px 0 -6px;
    color: var(--text-faint);
  }

  [aria-expanded='true'] :global(svg) {
    rotate: 90deg;
  }
</style>
