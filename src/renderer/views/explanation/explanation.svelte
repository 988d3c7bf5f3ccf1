<script lang="ts">
  import { isWarning } from '../../../common/result';
  import { counted } from '../../../common/verdict';
  import type { OpenTrace } from '../../selection/open-trace.svelte';
  import Remarks from '../parts/remarks.svelte';
  import Sentence from '../parts/sentence.svelte';
  import { titleOf } from '../parts/wording';
  import Facts from './facts.svelte';
  import WaitGraph from './wait-graph.svelte';

  const { trace }: { trace: OpenTrace } = $props();
  const longHeadline = 160;

  const { explanation, finding, outcome, role, preemptions } = $derived(trace.summary);
  const kind = $derived(titleOf(trace.summary));
  // The badge has said it already.
  const headline = $derived(explanation.headline.replace(new RegExp(`^${kind}: `, 'i'), ''));
  const tone = $derived.by(() => {
    if (finding) return isWarning(finding.kind) && role !== 'violation' ? 'warning' : 'violation';
    return role === 'incomplete' ? 'warning' : outcome || role === 'reachable' ? 'verified' : 'accent';
  });
</script>

<section aria-label="Explanation" style:--tone="var(--{tone})">
  <div class="words">
    <h2 class={{ long: headline.length > longHeadline }}>
      <span class="kind">{kind}</span>
      <Sentence {trace} text={headline} />
      {#if preemptions > 0}
        <small title="Switches away from a process that could have gone on">{counted(preemptions, 'preemption')}</small>
      {/if}
    </h2>
    <Remarks {trace} remarks={explanation.details} />
  </div>
  {#if explanation.waits.some(({ on }) => on.length > 0)}<WaitGraph {trace} />{/if}
  <Facts {trace} />
</section>

<style>
  section {
    display: flex;
    align-items: start;
    gap: var(--space-4);
    padding: var(--space-2) var(--space-3);
    background: var(--surface);
    box-shadow: inset 3px 0 var(--tone);
  }

  .words {
    flex: 1;
    min-width: 0;
    padding-left: 2px;
  }

  h2 {
    line-height: 20px;
    overflow-wrap: anywhere;
  }

  .long {
    font-weight: 500;
  }

  small {
    margin-left: var(--space-1);
    color: var(--text-faint);
    font-size: var(--text-xs);
    font-weight: 400;
    white-space: nowrap;
  }

  h2:not(:last-child) {
    margin-bottom: 2px;
  }

  .kind {
    display: inline-block;
    margin-right: var(--space-1);
    padding: 0 7px;
    border-radius: var(--radius-sm);
    background: var(--tone);
    color: var(--surface);
    font-size: var(--text-xs);
    font-weight: 600;
    line-height: 18px;
    vertical-align: 1px;
  }

  .kind::first-letter {
    text-transform: uppercase;
  }
</style>
