<script lang="ts">
  import ChevronFirst from '@lucide/svelte/icons/chevron-first';
  import ChevronLast from '@lucide/svelte/icons/chevron-last';
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Pause from '@lucide/svelte/icons/pause';
  import Play from '@lucide/svelte/icons/play';
  import CommandButton from '../../commands/command-button.svelte';
  import { handleCommands } from '../../commands/registry.svelte';
  import type { OpenTrace } from '../../selection/open-trace.svelte';
  import { withCommas } from '../parts/wording';
  import Motions from './motions.svelte';
  import Timeline from './timeline.svelte';

  const { trace }: { trace: OpenTrace } = $props();
  const playMilliseconds = 450;

  const { eventCount } = $derived(trace.summary);
  const { step } = $derived(trace.position);
  /** Opening another trace ends the play. */
  let played = $state.raw<OpenTrace | null>(null);
  const playing = $derived(played === trace);

  function stepForward(): void {
    trace.goToStep(step + 1);
  }

  function togglePlay(): void {
    if (!playing && step === eventCount) trace.goToStep(0);
    played = playing ? null : trace;
  }

  $effect(() => {
    if (!playing) return;
    const timer = setInterval(() => {
      stepForward();
      if (step === eventCount) played = null;
    }, playMilliseconds);
    return () => clearInterval(timer);
  });

  function byHand(move: () => void): { run(): void } {
    return {
      run() {
        played = null;
        move();
      },
    };
  }

  handleCommands({
    'trace.first': byHand(() => trace.goToStep(0)),
    'trace.back': byHand(() => trace.goToStep(step - 1)),
    'trace.forward': byHand(stepForward),
    'trace.last': byHand(() => trace.goToStep(eventCount)),
    'trace.play': { run: togglePlay, enabled: () => eventCount > 0 },
  });
</script>

<div class="controls" role="group" aria-label="Trace controls">
  <div class="buttons">
    <CommandButton command="trace.first" icon={ChevronFirst} iconOnly />
    <CommandButton command="trace.back" icon={ChevronLeft} iconOnly />
    <CommandButton
      command="trace.play"
      label={playing ? 'Pause' : 'Play'}
      icon={playing ? Pause : Play}
      variant="outline"
      iconOnly
    />
    <CommandButton command="trace.forward" icon={ChevronRight} iconOnly />
    <CommandButton command="trace.last" icon={ChevronLast} iconOnly />
  </div>
  <Timeline {trace} />
  <output class="count" style:min-width="{2 * withCommas(eventCount).length + 8}ch">
    Step <strong>{withCommas(trace.step)}{trace.state.position.statements === undefined ? '' : '+'}</strong>
    of {withCommas(eventCount)}
  </output>
  {#if trace.live}<Motions {trace} />{/if}
</div>

<style>
  .controls {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    height: 40px;
    contain: strict;
    padding: 0 var(--space-2);
    background: var(--surface-chrome);
  }

  .buttons {
    display: flex;
    gap: 2px;
    isolation: isolate;
  }

  .count {
    color: var(--text-muted);
    font-size: var(--text-sm);
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }

  strong {
    color: var(--text);
  }
</style>
