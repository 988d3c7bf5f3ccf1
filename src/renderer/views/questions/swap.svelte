<!--
  @component
  Swaps the selected event with another, or says which constraints forbid that and has the graph draw them.
-->
<script lang="ts">
  import ArrowLeftRight from '@lucide/svelte/icons/arrow-left-right';
  import type { TraceEvent } from '../../../common/trace-source';
  import { attempt } from '../../notices/notices.svelte';
  import { Answer } from '../../selection/answer.svelte';
  import type { Live, OpenTrace } from '../../selection/open-trace.svelte';
  import { openPlace } from '../../selection/stored-trace';
  import Button from '../../ui/button.svelte';
  import Awaited from '../parts/awaited.svelte';
  import Section from '../parts/section.svelte';
  import { stepNumber } from '../parts/wording';
  import ConstraintList from './constraint-list.svelte';

  const { trace, live, event }: { trace: OpenTrace; live: Live; event: TraceEvent } = $props();

  const { pids, eventCount } = $derived(trace.summary);
  /** Unless the user has picked one, the latest step of another process. */
  const partner = $derived.by(() => {
    if (trace.partner !== null && trace.partner !== event.index) return trace.partner;
    const before = pids.findLastIndex((pid, index) => index < event.index && pid !== event.pid);
    const other = before >= 0 ? before : pids.findIndex((pid) => pid !== event.pid);
    return other >= 0 ? other : null;
  });

  let asked = $state.raw<readonly [number, number] | null>(null);
  let showsConstraints = $state(false);
  const swap = new Answer((unwanted) => (asked ? live.debugger(unwanted).swap(...asked) : undefined));
  const constraints = new Answer((unwanted) =>
    showsConstraints
      ? live.debugger(unwanted).constraints(partner === null ? [event.index] : [partner, event.index])
      : undefined,
  );

  $effect(() => {
    const [answer, shown] = [swap.current, trace];
    if (answer?.kind === 'swapped') void attempt(() => openPlace(answer.place));
    if (answer?.kind !== 'forbidden') return;
    shown.core = answer.core;
    return () => (shown.core = []);
  });

  function choose({ valueAsNumber, validity }: HTMLInputElement): void {
    if (validity.valid) trace.partner = valueAsNumber - 1;
  }

  function ask(submit: SubmitEvent): void {
    submit.preventDefault();
    if (partner !== null) asked = [Math.min(partner, event.index), Math.max(partner, event.index)];
  }
</script>

<Section title="Why not in the other order?" note="Shift-click a step to pick it">
  <form onsubmit={ask}>
    <label class="muted">
      With step
      <input
        type="number"
        required
        min="1"
        max={eventCount}
        value={partner === null ? '' : partner + 1}
        onchange={({ currentTarget }) => choose(currentTarget)}
      />
    </label>
    <code class="truncate">{partner === null ? '' : trace.events.at(partner)?.text}</code>
    <Button label="Swap" type="submit" icon={ArrowLeftRight} variant="outline" />
    <Button
      label="Constraints"
      aria-pressed={showsConstraints}
      onclick={() => (showsConstraints = !showsConstraints)}
    />
  </form>
  <Awaited answer={swap} doing="Asking Z3">
    {#snippet children(answer)}
      {#if answer.kind === 'forbidden' && asked}
        <p role="status" {@attach (verdict) => verdict.scrollIntoView()}>
          <strong>Step {stepNumber(asked[1])} cannot come before step {stepNumber(asked[0])}.</strong>
          These cannot all hold:
        </p>
        <ConstraintList constraints={answer.core} />
      {:else if answer.kind === 'undecided'}
        <p role="status">{answer.text}</p>
      {/if}
    {/snippet}
  </Awaited>
</Section>
{#if showsConstraints}
  <Section title="Order constraints" note="O3 is the place of step 3 in the order">
    <Awaited answer={constraints} doing="Collecting constraints">
      {#snippet children({ constraints, caveat })}
        <ConstraintList {constraints} />
        {#if caveat !== null || constraints.length === 0}<p>{caveat ?? 'Nothing orders these steps.'}</p>{/if}
      {/snippet}
    </Awaited>
  </Section>
{/if}

<style>
  form {
    display: flex;
    align-items: center;
    gap: 6px;
    padding: 2px 0 2px var(--space-2);
    white-space: nowrap;
  }

  input {
    width: 64px;
    margin-left: var(--space-1);
    color: var(--text);
  }

  code {
    flex: 1;
  }

  p {
    scroll-margin-top: 66px;
  }

  strong {
    color: var(--violation);
  }
</style>
