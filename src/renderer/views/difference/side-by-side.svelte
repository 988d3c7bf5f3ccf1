<script lang="ts" module>
  import type { Comparison } from '../../../common/debugger';
  import type { TraceSummary } from '../../../common/trace-source';
  import type { EventPages } from '../../selection/event-pages';

  /** The other trace, and how it lines up with the open one. */
  export interface Compared {
    readonly id: number;
    readonly summary: TraceSummary;
    readonly events: EventPages;
    readonly comparison: Comparison;
  }
</script>

<script lang="ts">
  import type { OpenTrace } from '../../selection/open-trace.svelte';
  import ProcessChip from '../../ui/process-chip.svelte';
  import EventText from '../parts/event-text.svelte';
  import Remarks from '../parts/remarks.svelte';
  import StepList from '../parts/step-list.svelte';
  import { stepNumber, titleOf } from '../parts/wording';

  const { trace, other }: { trace: OpenTrace; other: Compared } = $props();

  const { firstDifference, remarks } = $derived(other.comparison);
  const marker = { left: null, right: null, same: false };
  const rows = $derived(
    firstDifference === null ? other.comparison.rows : other.comparison.rows.toSpliced(firstDifference, 0, marker),
  );
  const rowOfEvent = $derived(rows.flatMap(({ left }, row) => (left === null ? [] : [row])));
  /** It starts at the first difference. A row with no event of this trace can be current too, until the trace moves. */
  // svelte-ignore state_referenced_locally
  let pinned = $state.raw({ row: firstDifference, position: trace.position });
  const current = $derived(
    (pinned.position === trace.position ? pinned.row : null) ?? rowOfEvent[trace.event ?? -1] ?? -1,
  );

  function reach(row: number): void {
    const { left } = rows[row];
    if (left !== null) trace.goToEvent(left);
    pinned = { row, position: trace.position };
  }
</script>

{#snippet side({ summary, events }: Pick<Compared, 'summary' | 'events'>, index: number | null, same: boolean)}
  {const event = $derived(index === null ? undefined : events.at(index))}
  <span class={['side', { differs: !same && index !== null }]}>
    {#if event}
      <span class="number">{stepNumber(event.index)}</span>
      <ProcessChip pid={event.pid} name={summary.processes[event.pid]} />
      <EventText {event} ahead={same} />
    {/if}
  </span>
{/snippet}

<div class="comparison">
  <header>
    {#if firstDifference === null}<p class="muted">The two traces take the same steps.</p>{/if}
    <Remarks {trace} {remarks} />
  </header>
  <StepList label="Steps of both traces" count={rows.length} cursor={current} ahead={5} onpick={reach} onreach={reach}>
    {#snippet header()}
      <span class="side caption">This trace · {titleOf(trace.summary)}</span>
      <span class="side caption">Trace {other.id} · {titleOf(other.summary)}</span>
    {/snippet}
    {#snippet row(index)}
      {const { left, right, same } = $derived(rows[index])}
      {#if index === firstDifference}
        <span class="first">First difference</span>
      {:else}
        {@render side(trace, left, same)}
        {@render side(other, right, same)}
      {/if}
    {/snippet}
  </StepList>
</div>

<style>
  .comparison {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    height: 100%;
  }

  header {
    padding: var(--space-1) var(--space-2);
    border-bottom: 1px solid var(--border);
    font-size: var(--text-sm);
  }

  .side {
    display: flex;
    flex: 0 0 50%;
    align-items: center;
    gap: var(--space-2);
    height: 100%;
    padding: 0 var(--space-2);
    overflow: hidden;
    white-space: nowrap;
  }

  .side + .side {
    border-left: 1px solid var(--border);
  }

  .caption {
    font-family: var(--font-ui);
  }

  .differs {
    box-shadow: inset 2px 0 var(--warning);
  }

  .number {
    min-width: 2ch;
    color: var(--text-faint);
    font-size: var(--text-xs);
    text-align: right;
  }

  .first {
    display: flex;
    flex: 1;
    align-items: center;
    gap: var(--space-2);
    color: var(--warning);
    font: 600 var(--text-xs) var(--font-ui);
  }

  .first::before,
  .first::after {
    content: '';
    flex: 1;
    border-top: 1px solid;
  }
</style>
