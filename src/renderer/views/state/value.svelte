<!--
  @component
  A variable, element or field. It opens to its members, and a pointer to its target. A scalar's value is a link to the
  statement that gave it.
-->
<script lang="ts">
  import Eye from '@lucide/svelte/icons/eye';
  import type { Snippet } from 'svelte';
  import type { ValueView } from '../../../common/trace-state';
  import { attempt } from '../../notices/notices.svelte';
  import type { OpenTrace } from '../../selection/open-trace.svelte';
  import { selection } from '../../selection/selection.svelte';
  import Line from '../parts/line.svelte';
  import Disclosure from './disclosure.svelte';
  import Members from './members.svelte';

  interface Props {
    trace: OpenTrace;
    value: ValueView;
    /** Whether its path is an expression of the program, as that of a heap block is not. */
    watchable?: boolean;
    name?: string;
    /** Whether it shares its row, and leaves its type to a tooltip. */
    short?: boolean;
    actions?: Snippet;
  }

  const { trace, value, watchable = true, name = value.name, short = false, actions }: Props = $props();
  const isScalar = $derived(value.memberCount === 0 || value.target !== undefined);
  const { path } = $derived(value);
  /** An input's term is only its own name. */
  const term = $derived(value.term === path ? undefined : value.term);
  let open = $state(false);

  function followOrigin(): void {
    void attempt(() => trace.followOrigin(path, { position: trace.state.position, id: value.id }));
  }
</script>

<div class={['value', { short }]}>
  <Line changed={value.changed}>
    {#if value.memberCount > 0}
      <Disclosure
        label={value.target ? 'Follow' : 'Members'}
        title={value.target ? `Follow ${path}` : `Members of ${path}`}
        bind:open
      />
    {/if}
    <code class={['name', 'truncate', { plain: value.memberCount === 0 }]} title={value.type}>{name} =</code>
    {#if trace.live && isScalar}
      <button role="link" class="text code truncate" title="Where did {path} come from?" onclick={followOrigin}>
        {term ?? value.text}
      </button>
    {:else}
      <code class="text truncate" title={term ?? value.text}>{term ?? value.text}</code>
    {/if}
    {#if term !== undefined}<code class="example truncate faint" title="With this trace's inputs">
        = {value.text}
      </code>{/if}
    {#if trace.live && isScalar && watchable}
      <button
        class="watchpoint"
        aria-label="Watchpoint"
        title="Stop when {path} changes"
        aria-pressed={selection.hasWatchpoint(path)}
        onclick={() => selection.toggleWatchpoint(path, trace.pid)}
      >
        <Eye size={13} aria-hidden="true" />
      </button>
    {/if}
    {#if !short}<span class="aside truncate" title={value.note}>{value.note ?? value.type}</span>{/if}
    {@render actions?.()}
  </Line>
  {#if open && value.memberCount > 0}
    <Members {trace} {value} watchable={watchable && value.target === undefined} />
  {/if}
</div>

<style>
  .value:not(.short) {
    grid-column: 1 / -1;
  }

  .name {
    flex: 0 0 auto;
    max-width: 50%;
  }

  .short .name {
    max-width: none;
  }

  /* In line with the names that have an arrow before them. */
  .plain {
    margin-left: 13px;
  }

  .text {
    color: var(--syntax-literal);
    font-weight: 600;
  }

  button.text {
    min-width: 15px;
    margin-left: -3px;
    padding: 2px 4px;
    border-radius: var(--radius-sm);
    text-decoration: underline dotted var(--border-strong);
    text-underline-offset: 3px;
  }

  button.text:hover {
    color: var(--accent);
    text-decoration: underline;
  }

  .example {
    flex: 0 0 auto;
    max-width: 35%;
  }

  .watchpoint {
    display: grid;
    flex: 0 1 20px;
    place-content: center;
    min-width: 13px;
    height: 22px;
    margin: 0 -6px;
    color: var(--text-faint);
  }

  .watchpoint[aria-pressed='true'] {
    color: var(--violation);
  }

  :global(:not(:hover)) > .watchpoint:not(:focus-visible, [aria-pressed='true']) > :global(svg) {
    display: none;
  }
</style>
