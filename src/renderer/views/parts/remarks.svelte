<!--
  @component
  Sentences about a trace. One that speaks of a step or a statement goes there.
-->
<script lang="ts">
  import type { Remark } from '../../../common/trace-source';
  import type { OpenTrace } from '../../selection/open-trace.svelte';
  import { processColour } from '../../ui/process-colour';
  import Sentence from './sentence.svelte';
  import { stepNumber } from './wording';

  const { trace, remarks }: { trace: OpenTrace; remarks: readonly Remark[] } = $props();
  const digits = $derived(Math.max(1, ...remarks.map(({ event }) => stepNumber(event ?? 0).length)));
</script>

<ol style:--step-width="calc({digits} * 6.6px + 10px)">
  {#each remarks as remark (remark)}
    {const { text, event, span } = $derived(remark)}
    <li>
      {#if event !== null}
        <button role="link" aria-current={event === trace.event} onclick={() => trace.goToEvent(event, { span })}>
          <span class="step" style:color={processColour(trace.summary.pids[event])}>{stepNumber(event)}</span>
          <span><Sentence {trace} {text} /></span>
        </button>
      {:else if span}
        <button role="link" class="plain" onclick={() => trace.goToStep(trace.summary.eventCount, { span })}>
          <span><Sentence {trace} {text} /></span>
        </button>
      {:else}
        <p class="plain"><span><Sentence {trace} {text} /></span></p>
      {/if}
    </li>
  {/each}
</ol>

<style>
  ol {
    min-width: 0;
    color: var(--text-muted);
    font-size: var(--text-sm);
    line-height: 18px;
    overflow-wrap: anywhere;
  }

  button,
  p {
    display: flex;
    align-items: baseline;
    gap: 6px;
  }

  button:hover,
  [aria-current='true'] {
    color: var(--text);
  }

  .plain::before {
    content: '•' / '';
    flex: 0 0 var(--step-width);
    text-align: center;
  }

  .step {
    flex: none;
    min-width: var(--step-width);
    padding: 0 var(--space-1);
    border: 1px solid color-mix(in srgb, currentColor 45%, transparent);
    border-radius: var(--radius-sm);
    font: 600 var(--text-xs) / 14px var(--font-code);
    text-align: center;
  }

  button:hover .step,
  [aria-current='true'] .step {
    border-color: currentColor;
    background: var(--accent-tint);
  }
</style>
