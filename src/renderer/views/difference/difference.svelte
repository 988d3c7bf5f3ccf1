<!--
  @component
  The open trace beside the nearest passing schedule, or beside any other stored trace.
-->
<script lang="ts">
  import ExternalLink from '@lucide/svelte/icons/external-link';
  import GitCompare from '@lucide/svelte/icons/git-compare';
  import type { TraceDebugger } from '../../../common/debugger';
  import { workbench } from '../../connection';
  import { attempt } from '../../notices/notices.svelte';
  import { traceTitle } from '../../runs/format';
  import { Answer } from '../../selection/answer.svelte';
  import { EventPages } from '../../selection/event-pages';
  import type { OpenTrace } from '../../selection/open-trace.svelte';
  import { debuggerOf, openPlace } from '../../selection/stored-trace';
  import Button from '../../ui/button.svelte';
  import EmptyState from '../../ui/empty-state.svelte';
  import Pane from '../../ui/pane.svelte';
  import Awaited from '../parts/awaited.svelte';
  import SideBySide, { type Compared } from './side-by-side.svelte';

  const { trace }: { trace: OpenTrace } = $props();
  const listId = $props.id();
  const mostSuggestions = 50;

  let chosen = $state<number | null>(null);
  const suggestions = new Answer(() => (trace.live?.id === undefined ? undefined : tracesBeside(trace.live.id)));
  const answer = new Answer((unwanted) => (trace.live ? compare(trace.live.debugger(unwanted), chosen) : undefined));

  async function tracesBeside(id: number): Promise<{ id: number; label: string }[]> {
    const { run } = await workbench.trace(id);
    const traces = await workbench.traces({ run, offset: 0, limit: mostSuggestions });
    return traces.filter((other) => other.id !== id).map((other) => ({ id: other.id, label: traceTitle(other) }));
  }

  async function compare(questions: TraceDebugger, wanted: number | null): Promise<Compared | null> {
    const id = wanted ?? (await questions.nearestPassing());
    if (id === null) return null;
    const other = debuggerOf(id);
    const [comparison, summary] = await Promise.all([questions.compare(id), other.summary()]);
    return { id, comparison, summary, events: new EventPages(other) };
  }

  function choose({ value, validity }: HTMLInputElement): void {
    if (validity.valid) chosen = value === '' ? null : Number(value);
  }
</script>

<Pane title="Difference">
  {#snippet actions()}
    <label class="muted">
      Beside trace
      <input
        list={listId}
        inputmode="numeric"
        pattern="\d+"
        placeholder="nearest passing"
        onchange={({ currentTarget }) => choose(currentTarget)}
      />
    </label>
    <Button
      label="Open the other trace"
      icon={ExternalLink}
      iconOnly
      disabled={!answer.current}
      onclick={() =>
        attempt(
          () =>
            answer.current &&
            openPlace({ trace: answer.current.id, position: { step: answer.current.summary.eventCount } }),
        )}
    />
    <datalist id={listId}>
      {#each suggestions.latest ?? [] as { id, label } (id)}<option value={id}>{label}</option>{/each}
    </datalist>
  {/snippet}
  <Awaited {answer} doing={chosen === null ? 'Looking for the nearest passing schedule' : 'Comparing'}>
    {#snippet children(other)}
      {#if other}
        <SideBySide {trace} {other} />
      {:else}
        <EmptyState icon={GitCompare} title="No passing schedule was found">
          Give the number of any stored trace to see it beside this one.
        </EmptyState>
      {/if}
    {/snippet}
  </Awaited>
</Pane>

<style>
  label {
    font-size: var(--text-sm);
    white-space: nowrap;
  }

  input {
    width: 130px;
    height: 24px;
    margin: 0 var(--space-1);
    color: var(--text);
  }
</style>
