<script lang="ts">
  import CircleDot from '@lucide/svelte/icons/circle-dot';
  import Eye from '@lucide/svelte/icons/eye';
  import { attempt } from '../../notices/notices.svelte';
  import type { OpenTrace } from '../../selection/open-trace.svelte';
  import { selection } from '../../selection/selection.svelte';
  import Button from '../../ui/button.svelte';
  import Pane from '../../ui/pane.svelte';
  import ExpressionInput from '../parts/expression-input.svelte';
  import Line from '../parts/line.svelte';
  import RemoveButton from '../parts/remove-button.svelte';
  import Section from '../parts/section.svelte';

  const { trace }: { trace: OpenTrace } = $props();

  function addWatchpoint(expression: string): void {
    if (!selection.hasWatchpoint(expression)) selection.toggleWatchpoint(expression, trace.pid);
  }
</script>

<Pane title="Breakpoints">
  <Section title="Lines">
    {#each selection.lineBreakpoints as { file, line, condition } (`${file}:${line}`)}
      <Line>
        <CircleDot size={13} color="var(--violation)" aria-hidden="true" />
        <Button label="Line {line}" title={file} onclick={() => attempt(() => trace.goToLine(file, line))} />
        <input
          aria-label="Condition at line {line}"
          placeholder="Always stop"
          spellcheck="false"
          value={condition ?? ''}
          onchange={({ currentTarget }) => selection.setBreakpoint(file, line, currentTarget.value)}
        />
        <RemoveButton what="line {line}" onclick={() => selection.toggleBreakpoint(file, line)} />
      </Line>
    {:else}
      <p>Click beside a line of the source, or press F9. Continue then stops there, going either way.</p>
    {/each}
  </Section>
  <Section title="Watchpoints" note="stop where a value changes">
    {#each selection.watchpoints as { expression } (expression)}
      <Line>
        <Eye size={13} color="var(--violation)" aria-hidden="true" />
        <code class="truncate">{expression}</code>
        <RemoveButton what="the watchpoint on {expression}" onclick={() => selection.toggleWatchpoint(expression)} />
      </Line>
    {/each}
    <ExpressionInput label="Add a watchpoint" onenter={addWatchpoint} />
  </Section>
</Pane>

<style>
  input,
  code {
    flex: 1;
  }

  input {
    height: 22px;
  }

  input:not(:placeholder-shown) {
    font-family: var(--font-code);
  }
</style>
