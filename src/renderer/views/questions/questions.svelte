<!--
  @component
  What can be asked of the selected event. Its answers go when another event is selected.
-->
<script lang="ts">
  import CircleHelp from '@lucide/svelte/icons/circle-help';
  import Route from '@lucide/svelte/icons/route';
  import { attempt } from '../../notices/notices.svelte';
  import type { OpenTrace } from '../../selection/open-trace.svelte';
  import Button from '../../ui/button.svelte';
  import EmptyState from '../../ui/empty-state.svelte';
  import Pane from '../../ui/pane.svelte';
  import EventText from '../parts/event-text.svelte';
  import ProcessName from '../parts/process-name.svelte';
  import { stepNumber } from '../parts/wording';
  import Alternatives from './alternatives.svelte';
  import Swap from './swap.svelte';

  const { trace }: { trace: OpenTrace } = $props();
  const event = $derived(trace.lastEvent);
</script>

<Pane title="Questions">
  {#if event && trace.live}
    {const { index } = $derived(event)}
    <header>
      <strong>Step {stepNumber(index)}</strong>
      <ProcessName {trace} pid={event.pid} />
      <span class="text"><EventText {event} /></span>
      {#if event.accesses.length > 0 || event.kind === 'send' || event.kind === 'receive'}
        <Button
          label="Origin"
          title="Where did this value come from?"
          icon={Route}
          onclick={() => attempt(() => trace.followOrigin(event.text, { event: index }))}
        />
      {/if}
    </header>
    {#key event}
      <Alternatives {trace} live={trace.live} event={index} />
      <Swap {trace} live={trace.live} {event} />
    {/key}
  {:else}
    <EmptyState icon={CircleHelp} title="Select a step">
      Then ask what else it could have seen, or why it cannot change places with another.
    </EmptyState>
  {/if}
</Pane>

<style>
  header {
    position: sticky;
    top: 0;
    z-index: 1;
    display: flex;
    align-items: center;
    gap: var(--space-2);
    height: 32px;
    padding: 0 var(--space-1) 0 var(--space-3);
    border-bottom: 1px solid var(--border);
    background: var(--surface);
    font-size: var(--text-sm);
    white-space: nowrap;
  }

  .text {
    display: flex;
    flex: 1;
    min-width: 0;
  }
</style>
