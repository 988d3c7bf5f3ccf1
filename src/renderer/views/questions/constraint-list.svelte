<script lang="ts">
  import type { ConstraintView } from '../../../common/debugger';

  const { constraints }: { constraints: readonly ConstraintView[] } = $props();
</script>

<ul>
  {#each constraints as constraint (constraint)}
    <li class={constraint.kind}><span>{constraint.text}</span> <span class="formula">{constraint.formula}</span></li>
  {/each}
</ul>

<style>
  ul {
    padding: 0 var(--space-2) var(--space-2);
  }

  li {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    justify-content: space-between;
    gap: 0 var(--space-3);
    padding: 2px 0;
    border-top: 1px solid var(--border);
    content-visibility: auto;
    contain-intrinsic-block-size: auto 22px;
  }

  .goal {
    font-style: italic;
  }

  .formula {
    margin-left: auto;
    color: var(--text-faint);
    font-size: var(--text-xs);
  }
</style>
