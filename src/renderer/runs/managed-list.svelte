<!--
  @component
  A list under a filter, with Rename (F2) and Delete for the item that its cursor is on.
-->
<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { Snippet } from 'svelte';
  import Button from '../ui/button.svelte';
  import Prompt, { type Question } from '../ui/prompt.svelte';

  interface Target {
    readonly name: string;
    readonly rename: (name: string) => Promise<void>;
    readonly remove: () => Promise<void>;
  }

  interface Props {
    noun: 'run' | 'trace';
    target: Target | undefined;
    /** Of the filter. */
    words: string;
    children: Snippet;
  }

  let { noun, target, words = $bindable(), children }: Props = $props();
  let question = $state.raw<Question | null>(null);

  function rename(): void {
    if (!target) return;
    const field = { label: 'Name', value: target.name, required: true };
    question = { title: `Rename this ${noun}`, field, action: 'Rename', answer: target.rename };
  }

  function remove(): void {
    if (!target) return;
    const detail = `“${target.name}”${noun === 'run' ? ' and all its traces' : ''} will be gone for good.`;
    question = { title: `Delete this ${noun}?`, detail, action: 'Delete', answer: target.remove };
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key === 'F2') rename();
    if (event.key === 'Delete') remove();
  }
</script>

<div class="managed">
  <div class="bar">
    <input bind:value={words} type="search" aria-label="Filter {noun}s" placeholder="Filter {noun}s" />
    <Button label="Rename {noun}" icon={Pencil} iconOnly shortcut="F2" disabled={!target} onclick={rename} />
    <Button label="Delete {noun}" icon={Trash} iconOnly shortcut="Delete" disabled={!target} onclick={remove} />
  </div>
  <div class="list" role="presentation" {onkeydown}>{@render children()}</div>
</div>
<Prompt bind:question />

<style>
  :is(.managed, .list) {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }

  .managed:not(:first-child) {
    border-top: 1px solid var(--border);
  }

  .list :global(.cursor[aria-selected='false']) {
    box-shadow: inset 0 0 0 1px var(--border);
  }

  .bar {
    display: flex;
    padding: var(--space-2) 6px 6px var(--space-3);
  }

  input {
    flex: 1;
    margin-right: var(--space-1);
  }
</style>
