<!--
  @component
  Time travel by source statement. The backward buttons mirror the forward ones.
-->
<script lang="ts">
  import ArrowDownToDot from '@lucide/svelte/icons/arrow-down-to-dot';
  import ArrowUpFromDot from '@lucide/svelte/icons/arrow-up-from-dot';
  import CornerLeftDown from '@lucide/svelte/icons/corner-left-down';
  import CornerUpLeft from '@lucide/svelte/icons/corner-up-left';
  import FastForward from '@lucide/svelte/icons/fast-forward';
  import RedoDot from '@lucide/svelte/icons/redo-dot';
  import Rewind from '@lucide/svelte/icons/rewind';
  import UndoDot from '@lucide/svelte/icons/undo-dot';
  import CommandButton from '../../commands/command-button.svelte';
  import { handleCommands } from '../../commands/registry.svelte';
  import type { OpenTrace } from '../../selection/open-trace.svelte';
  import { selection } from '../../selection/selection.svelte';
  import Spinner from '../../ui/spinner.svelte';

  const { trace }: { trace: OpenTrace } = $props();
  const slowMilliseconds = 250;

  const backward = [
    { command: 'debug.reverseContinue', kind: 'continue', icon: Rewind },
    { command: 'debug.reverseOut', kind: 'out', icon: CornerUpLeft },
    { command: 'debug.reverseInto', kind: 'into', icon: CornerLeftDown },
    { command: 'debug.reverseOver', kind: 'over', icon: UndoDot },
  ] as const;
  const forward = [
    { command: 'debug.stepOver', kind: 'over', icon: RedoDot },
    { command: 'debug.stepInto', kind: 'into', icon: ArrowDownToDot },
    { command: 'debug.stepOut', kind: 'out', icon: ArrowUpFromDot },
    { command: 'debug.continue', kind: 'continue', icon: FastForward },
  ] as const;

  const motions = { backward, forward };
  for (const direction of ['backward', 'forward'] as const) {
    for (const { command, kind } of motions[direction]) {
      handleCommands({ [command]: { run: () => trace.travel(kind, direction, selection.breakpoints) } });
    }
  }
  handleCommands({ 'debug.stop': { run: () => trace.errands.giveUp(), enabled: () => isSlow } });

  /** Most motions are over at once, and a button that flashed for each would only distract. */
  let isSlow = $state(false);
  $effect(() => {
    isSlow = false;
    const timer = trace.errands.underway ? setTimeout(() => (isSlow = true), slowMilliseconds) : undefined;
    return () => clearTimeout(timer);
  });
</script>

<span class="arrival truncate" role="status" title={trace.arrival}>{trace.arrival}</span>
{#if isSlow}
  <Spinner label="Running" />
  <CommandButton command="debug.stop" label="Stop" variant="outline" />
{/if}
<div class="motions">
  {#each backward as { command, icon } (command)}<CommandButton {command} {icon} iconOnly />{/each}
  <select
    aria-label="Process to step"
    value={trace.steppedPid}
    onchange={({ currentTarget: { selectedIndex } }) => trace.follow(selectedIndex === 0 ? null : selectedIndex - 1)}
  >
    <option value={null}>All processes</option>
    {#each trace.summary.processes as name, pid (pid)}<option value={pid}>{name}</option>{/each}
  </select>
  {#each forward as { command, icon } (command)}<CommandButton {command} {icon} iconOnly />{/each}
</div>

<style>
  .arrival {
    max-width: 30%;
    padding: 2px var(--space-2);
    border-radius: var(--radius);
    background: var(--changed-tint);
    font-size: var(--text-sm);
  }

  .arrival:empty {
    position: absolute;
    padding: 0;
  }

  .motions {
    display: flex;
    align-items: center;
    padding-left: var(--space-2);
    border-left: 1px solid var(--border);
    isolation: isolate;
  }

  select {
    max-width: 130px;
    margin: 0 var(--space-1);
  }
</style>
