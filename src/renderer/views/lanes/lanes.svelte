<!--
  @component
  A column for each process and a row for each step. A row holds one event, so its text may run on over the lanes to its
  right, and any number of lanes fit the pane. After the last step comes a row for each process that is left waiting, and
  for each access of a race, which is about to happen.
-->
<script lang="ts">
  import FoldVertical from '@lucide/svelte/icons/fold-vertical';
  import { SvelteSet } from 'svelte/reactivity';
  import type { Fold, Wait } from '../../../common/trace-source';
  import type { OpenTrace } from '../../selection/open-trace.svelte';
  import Button from '../../ui/button.svelte';
  import EmptyState from '../../ui/empty-state.svelte';
  import Pane from '../../ui/pane.svelte';
  import StepList from '../parts/step-list.svelte';
  import { stepNumber } from '../parts/wording';
  import { FoldedRows, type Row } from './folded-rows';
  import { laneColumns } from './lane-columns';
  import LaneHeader from './lane-header.svelte';
  import LaneRow from './lane-row.svelte';

  const { trace }: { trace: OpenTrace } = $props();
  const mostWaitsInSight = 5;

  const { eventCount, folds, explanation } = $derived(trace.summary);
  const opened = new SvelteSet<Fold>();
  const rows = $derived(new FoldedRows(eventCount, trace.folds, (fold) => opened.has(fold)));
  const waits = $derived([...explanation.waits, ...explanation.racing]);

  let available = $state(0);
  const columns = $derived(laneColumns(available, trace.actors.length, stepNumber(eventCount).length));

  function rowAt(index: number): Row | { kind: 'wait'; wait: Wait } {
    return index < rows.count ? rows.at(index) : { kind: 'wait', wait: waits[index - rows.count] };
  }

  function reach(index: number): void {
    const row = rowAt(index);
    if (row.kind === 'wait') trace.goToStep(eventCount, row.wait);
    else if (row.kind === 'event') trace.goToEvent(row.event);
    else if (!row.open) trace.goToEvent(row.fold.to - 1);
    // An open fold's own row stands for no event, so the keys pass over it.
    else trace.goToEvent(trace.position.step === row.fold.from + 1 ? row.fold.from - 1 : row.fold.from);
  }

  function pick(index: number, { shiftKey }: MouseEvent | KeyboardEvent): void {
    const row = rowAt(index);
    if (row.kind === 'fold') {
      if (!opened.delete(row.fold)) opened.add(row.fold);
    } else if (row.kind === 'event' && shiftKey) trace.partner = row.event;
    else reach(index);
  }
</script>

<Pane title="Process lanes">
  {#snippet actions()}
    {#if folds.length > 0}
      <Button
        label="Fold"
        title="Fold spin loops, and steps that have no bearing on the failure"
        icon={FoldVertical}
        aria-pressed={trace.folding}
        onclick={() => (trace.folding = !trace.folding)}
      />
    {/if}
  {/snippet}
  <div
    class={['lanes', { guided: !columns.crowded }]}
    bind:clientWidth={available}
    style:--gutter="{columns.gutter}px"
    style:--lane="{columns.lane}px"
    style:--lanes={trace.actors.length}
    style:--source="{columns.source}px"
  >
    {#if rows.count + waits.length === 0}
      <EmptyState title="No process has taken a step">
        Steps are what other processes could see. The statements between them are private.
      </EmptyState>
    {:else}
      <StepList
        label="Steps"
        count={rows.count + waits.length}
        cursor={trace.event === null ? -1 : rows.rowOf(trace.event)}
        ahead={trace.step === eventCount ? Math.min(mostWaitsInSight, waits.length) : 1}
        onpick={pick}
        onreach={reach}
      >
        {#snippet header()}
          <LaneHeader {trace} {columns} />
        {/snippet}
        {#snippet row(index)}
          <LaneRow {trace} row={rowAt(index)} {columns} />
        {/snippet}
      </StepList>
    {/if}
  </div>
</Pane>

<style>
  .lanes {
    height: 100%;
  }

  .guided :global([role='listbox']) {
    background: repeating-linear-gradient(
        to right,
        transparent 0 1px,
        var(--border) 1px 2px,
        transparent 2px var(--lane)
      )
      var(--gutter) 0 / calc((var(--lanes) - 1) * var(--lane) + 2px) 100% no-repeat;
  }
</style>
