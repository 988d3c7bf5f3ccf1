<script lang="ts">
  import type { NamedValues } from '../../../common/options';
  import { formatValues } from '../../../common/verdict';
  import type { OpenTrace } from '../../selection/open-trace.svelte';
  import { stepNumber } from '../parts/wording';

  const { trace }: { trace: OpenTrace } = $props();
  const { inputs, outcome, expected, eventCount, loopStart } = $derived(trace.summary);
</script>

{#snippet values(title: string, named: NamedValues)}
  {const text = $derived(formatValues(named))}
  {#if text}
    <dt>{title}</dt>
    <dd class="code values" title={text}>{text}</dd>
  {/if}
{/snippet}

<dl>
  {@render values('Inputs', inputs)}
  {@render values('Spec gives', expected ?? {})}
  {@render values(expected ? 'This gives' : 'Outcome', outcome ?? {})}
  {#if loopStart !== null}
    <dt>Loop</dt>
    <dd>
      <button onclick={() => trace.goToEvent(loopStart)}>
        steps {stepNumber(loopStart)} to {stepNumber(eventCount - 1)}
      </button>
    </dd>
  {/if}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, auto);
    gap: 0 var(--space-2);
    align-items: baseline;
    max-width: 32%;
    font-size: var(--text-sm);
    line-height: 20px;
  }

  dl:not(:has(dt)) {
    display: none;
  }

  dt {
    color: var(--text-faint);
    font-size: var(--text-xs);
    text-align: right;
  }

  .values {
    display: -webkit-box;
    padding-right: 2px;
    overflow: hidden;
    font-weight: 600;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }

  button {
    color: var(--accent);
    white-space: nowrap;
  }

  button:hover {
    text-decoration: underline;
  }
</style>
