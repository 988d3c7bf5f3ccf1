<script lang="ts">
  import History from '@lucide/svelte/icons/history';
  import type { Run } from '../../common/runs';
  import { workbench } from '../connection';
  import { attempt } from '../notices/notices.svelte';
  import { selection } from '../selection/selection.svelte';
  import EmptyState from '../ui/empty-state.svelte';
  import ListBox from '../ui/list-box.svelte';
  import { matches } from '../ui/matches';
  import { formatWhen } from './format';
  import ManagedList from './managed-list.svelte';
  import { runs } from './runs.svelte';
  import { standingOf } from './standing';
  import StandingIcon from './standing-icon.svelte';
  import TraceList from './trace-list.svelte';

  let words = $state('');
  const found = $derived((runs.stored ?? []).filter((run) => matches(words, `${run.name} ${summaryOf(run)}`)));
  const shownIndex = $derived(found.findIndex(({ id }) => id === runs.shown?.id));
  let cursor = $derived(Math.max(0, shownIndex));
  const run = $derived(found.at(cursor));

  function summaryOf(listed: Run): string {
    const kind = listed.result?.violations.at(0)?.kind;
    return kind ? `Violation: ${kind}` : standingOf(listed).title;
  }

  async function remove(id: number): Promise<void> {
    if (runs.traceId !== null && (await workbench.trace(runs.traceId)).run === id) selection.close();
    await workbench.deleteRun(id);
  }
</script>

{#if runs.stored?.length === 0}
  <EmptyState icon={History} title="No runs yet">
    Every run is stored here with its traces, those of the command line too.
  </EmptyState>
{:else}
  <div class="lists">
    <ManagedList
      noun="run"
      bind:words
      target={run && {
        name: run.name,
        rename: workbench.renameRun.bind(null, run.id),
        remove: remove.bind(null, run.id),
      }}
    >
      {#if runs.stored && found.length === 0}
        <EmptyState title="No run matches" />
      {:else}
        <ListBox
          label="Stored runs"
          count={found.length}
          rowHeight={44}
          bind:cursor
          isSelected={(index) => index === shownIndex}
          onpick={(index) => attempt(() => runs.show(found[index]))}
        >
          {#snippet row(index)}
            {const listed = $derived(found[index])}
            <span class="run">
              <StandingIcon standing={standingOf(listed)} />
              <span class="name truncate" title={listed.name}>{listed.name}</span>
              <span class="summary faint truncate">{summaryOf(listed)}</span>
              <span class="when faint">{formatWhen(listed.started)}</span>
            </span>
          {/snippet}
        </ListBox>
      {/if}
    </ManagedList>
    {#if runs.shown}
      {#key runs.shown.id}<TraceList run={runs.shown} />{/key}
    {/if}
  </div>
{/if}

<style>
  .lists {
    display: flex;
    flex-direction: column;
    height: 100%;
  }

  .run {
    display: grid;
    flex: 1;
    grid-template-columns: auto 1fr auto;
    align-items: center;
    gap: 0 var(--space-2);
    font-size: var(--text-xs);
  }

  .name {
    grid-column: 2 / -1;
    font-size: var(--text-sm);
    font-weight: 500;
  }

  .summary {
    grid-column: 2;
  }
</style>
