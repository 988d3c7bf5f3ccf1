<script lang="ts">
  import { Answer } from '../../selection/answer.svelte';
  import type { OpenTrace } from '../../selection/open-trace.svelte';
  import { selection } from '../../selection/selection.svelte';
  import Line from '../parts/line.svelte';
  import RemoveButton from '../parts/remove-button.svelte';
  import Section from '../parts/section.svelte';
  import Value from './value.svelte';

  const { trace }: { trace: OpenTrace } = $props();

  const watched = new Answer(() => {
    const { watches } = selection;
    return trace.live
      ?.debugger()
      .watch(trace.state.position, trace.pid, trace.frameIndex, watches)
      .then((results) => results.map((result, index) => ({ expression: watches[index], result })));
  });
</script>

<Section title="Watch" note="in {trace.summary.processes[trace.pid]}">
  {#each watched.latest ?? [] as { expression, result } (expression)}
    {#snippet actions()}
      <RemoveButton what="the watch on {expression}" onclick={() => selection.removeWatch(expression)} />
    {/snippet}
    {#if 'value' in result}
      <Value {trace} value={result.value} name={expression} {actions} />
    {:else}
      <Line>
        <code>{expression}</code>
        <span class="truncate muted" title={result.error}>{result.error}</span>
        {@render actions()}
      </Line>
    {/if}
  {/each}
  {#if watched.error}<p role="alert">{watched.error}</p>{/if}
</Section>

<style>
  code {
    margin-left: 13px;
  }

  span {
    flex: 1;
    font-style: italic;
  }
</style>
