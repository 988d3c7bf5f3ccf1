<script lang="ts">
  import type { Run, TraceRole, TraceSummary } from '../../common/runs';
  import { counted } from '../../common/verdict';
  import { workbench } from '../connection';
  import { attempt } from '../notices/notices.svelte';
  import { Answer } from '../selection/answer.svelte';
  import { selection } from '../selection/selection.svelte';
  import ListBox from '../ui/list-box.svelte';
  import { matches } from '../ui/matches';
  import { traceTitle } from './format';
  import ManagedList from './managed-list.svelte';
  import { runs } from './runs.svelte';
  import { traceStandings } from './standing';
  import StandingIcon from './standing-icon.svelte';
  import { countTraces, TracePages } from './trace-pages.svelte';

  const { run }: { run: Run } = $props();

  let words = $state('');
  let chosenRole = $state<TraceRole>();
  const roles = $derived((Object.keys(traceStandings) as TraceRole[]).filter((each) => countTraces(run, each) > 0));
  const role = $derived(roles.find((each) => each === chosenRole));
  const pages = $derived(new TracePages(role));
  const isFiltered = $derived(words.trim() !== '');
  /** Words are looked for in the titles that the list shows, so then it needs them all. */
  const all = new Answer(() =>
    isFiltered
      ? workbench.traces({ run: run.id, roles: role && [role], offset: 0, limit: countTraces(run) })
      : undefined,
  );
  const found = $derived(all.latest?.filter((each) => matches(words, `#${each.id} ${traceTitle(each)}`)));
  const openIndex = $derived(found?.findIndex(({ id }) => id === runs.traceId) ?? pages.indexOf(runs.traceId));
  const listing = $derived(`${run.id} ${role} ${words}`);
  /** Where the user has put the cursor. A trace that opens late must not take it away from under F2 or Delete. */
  let moved = $state.raw<{ listing: string; index: number } | null>(null);
  const cursor = $derived(moved?.listing === listing ? moved.index : Math.max(0, openIndex));
  const trace = $derived(traceAt(cursor));

  function traceAt(index: number): TraceSummary | undefined {
    return found ? found.at(index) : pages.at(run, index);
  }

  function pick(index: number): void {
    const picked = traceAt(index);
    if (picked) void attempt(() => runs.openTrace(picked.id));
  }

  async function remove({ id }: TraceSummary): Promise<void> {
    if (runs.traceId === id) selection.close();
    await workbench.deleteTrace(id);
  }
</script>

<ManagedList
  noun="trace"
  bind:words
  target={trace && {
    name: traceTitle(trace),
    rename: workbench.renameTrace.bind(null, trace.id),
    remove: remove.bind(null, trace),
  }}
>
  {#if roles.length > 1}
    <select bind:value={() => role, (value) => (chosenRole = value)} aria-label="Kind of trace">
      <option value={undefined}>All traces ({countTraces(run).toLocaleString('en')})</option>
      {#each roles as each (each)}
        <option value={each}>{traceStandings[each].title} ({countTraces(run, each).toLocaleString('en')})</option>
      {/each}
    </select>
  {/if}
  {#if found?.length === 0}<p class="muted">No trace matches.</p>{/if}
  {#if all.error}<p role="alert">{all.error}</p>{/if}
  <ListBox
    label="Traces"
    count={found?.length ?? countTraces(run, role)}
    rowHeight={26}
    bind:cursor={() => cursor, (index) => (moved = { listing, index })}
    isSelected={(index) => index === openIndex}
    onpick={pick}
  >
    {#snippet row(index)}
      {const listed = $derived(traceAt(index))}
      {#if listed}
        <StandingIcon standing={traceStandings[listed.role]} />
        <span class="aside faint">#{listed.id}</span>
        <span class="title truncate" title={traceTitle(listed)}>{traceTitle(listed)}</span>
        <span class="aside faint">{counted(listed.steps, 'step')}</span>
      {:else}
        <span class="faint">…</span>
      {/if}
    {/snippet}
  </ListBox>
</ManagedList>

<style>
  :is(select, p) {
    flex: none;
    margin: 0 var(--space-3) 6px;
    font-size: var(--text-sm);
  }

  .title {
    flex: 1;
    font-size: var(--text-sm);
  }

  .aside {
    flex: none;
    font-size: var(--text-xs);
  }
</style>
