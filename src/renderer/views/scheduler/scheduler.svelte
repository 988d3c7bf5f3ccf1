<!--
  @component
  Who can move from the current step, and why the others cannot. A move that leaves this trace opens a branch.
-->
<script lang="ts">
  import CornerDownRight from '@lucide/svelte/icons/corner-down-right';
  import GitBranch from '@lucide/svelte/icons/git-branch';
  import Search from '@lucide/svelte/icons/search';
  import type { Move } from '../../../common/debugger';
  import { attempt } from '../../notices/notices.svelte';
  import { runs } from '../../runs/runs.svelte';
  import { Answer } from '../../selection/answer.svelte';
  import type { OpenTrace } from '../../selection/open-trace.svelte';
  import { openPlace } from '../../selection/stored-trace';
  import Button from '../../ui/button.svelte';
  import Pane from '../../ui/pane.svelte';
  import Line from '../parts/line.svelte';
  import ProcessName from '../parts/process-name.svelte';
  import Section from '../parts/section.svelte';
  import { withCommas } from '../parts/wording';

  const { trace }: { trace: OpenTrace } = $props();

  const { step } = $derived(trace);
  const answer = new Answer(() => trace.live?.debugger().moves(step));
  let taking = $state(false);
  /** The moves shown are those of a step that the trace has left, as they are for the second of a double click. */
  const stale = $derived(taking || trace.behind || answer.pending);

  /** A process keeps its row from step to step, so that Enter goes on moving it. */
  function keyOf(moves: readonly Move[], index: number): string {
    const { pid } = moves[index].step;
    return `${pid} ${index - moves.findIndex(({ step }) => step.pid === pid)}`;
  }

  async function take(move: Move): Promise<void> {
    const { live } = trace;
    if (stale || !live) return;
    if (move.taken) return trace.goToStep(step + 1);
    taking = true;
    await attempt(() => openPlace(live.debugger().take(step, move.step)));
    taking = false;
  }
</script>

<Pane title="Scheduler">
  {#if answer.latest && trace.live}
    {const { moves, omitted, waits } = $derived(answer.latest)}
    {const { id } = $derived(trace.live)}
    <div class="scheduler" aria-busy={answer.pending}>
      <Section title="Can move" note={step === 0 ? 'from the start' : `after step ${withCommas(step)}`}>
        {#each moves as move, index (keyOf(moves, index))}
          {const Icon = $derived(move.taken ? CornerDownRight : GitBranch)}
          <Line role="button" aria-disabled={stale} onclick={() => take(move)}>
            <Icon size={13} color="var(--accent)" aria-hidden="true" />
            <ProcessName {trace} pid={move.step.pid} />
            <code class="truncate" title={move.text}>{move.text}</code>
            <span class="aside">{move.taken ? 'next in this trace · ' : ''}line {move.span.line}</span>
          </Line>
        {:else}
          <p>No process can move.</p>
        {/each}
        {#if omitted > 0}<p>{withCommas(omitted)} more choices are not listed.</p>{/if}
      </Section>
      {#if waits.length > 0}
        <Section title="Cannot move">
          {#each waits as { pid, text } (pid)}
            <Line onclick={() => trace.inspect(pid)}>
              <ProcessName {trace} {pid} />
              <span class="muted">{text}</span>
            </Line>
          {/each}
        </Section>
      {/if}
      <footer>
        <Button
          label="Search on from here"
          icon={Search}
          variant="outline"
          disabled={runs.searching || moves.length === 0}
          onclick={() => attempt(() => runs.searchFrom(id, step))}
        />
        <span class="faint">Any other move is saved as a branch.</span>
      </footer>
    </div>
  {:else if answer.error}
    <Section title="Can move"><p role="alert">{answer.error}</p></Section>
  {/if}
</Pane>

<style>
  .scheduler {
    display: flex;
    flex-direction: column;
    min-height: 100%;
  }

  footer {
    position: sticky;
    bottom: 0;
    display: flex;
    align-items: center;
    gap: var(--space-3);
    margin-top: auto;
    padding: 6px var(--space-3);
    background: var(--surface);
    font-size: var(--text-xs);
  }
</style>
