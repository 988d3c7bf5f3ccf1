<!--
  @component
  A list of equally tall options that draws only those in sight, and scrolls to keep its cursor there. The arrow keys
  move the cursor, and Enter or a click picks an option. The list keeps the focus, so options hold no controls.
-->
<script lang="ts">
  import { tick, untrack, type Snippet } from 'svelte';
  import { RowWindow } from './row-window.svelte';

  interface Props {
    label: string;
    count: number;
    rowHeight: number;
    /** The option that the keys are on; -1 before the first. */
    cursor?: number;
    /** How many options after the cursor to keep in sight as well. */
    ahead?: number;
    isSelected?: (index: number) => boolean;
    onpick: (index: number, event: MouseEvent | KeyboardEvent) => void;
    /** For an owner that moves the cursor itself: a key asks for this option. Home and End are then the owner's. */
    onreach?: (index: number) => void;
    row: Snippet<[index: number]>;
  }

  let { label, count, rowHeight, cursor = $bindable(0), ahead = 0, isSelected, onpick, onreach, row }: Props = $props();
  const id = $props.id();
  const rows = new RowWindow(() => ({ count, rowHeight }));
  let list: HTMLElement | undefined;

  // The rows are drawn for their new place first, so that scrolling there lays them out only once.
  const [from, to] = $derived([cursor - Math.sign(ahead), cursor + ahead]);
  $effect.pre(() => {
    const [first, last, { height }] = [from, to, rows];
    if (height > 0 && untrack(() => rows.reveal(first, last))) void tick().then(() => list?.scrollTo(0, rows.top));
  });

  /** For a text field that steers the list while it keeps the focus. */
  export function activeOption(): string | undefined {
    return rows.shown.includes(cursor) ? `${id}-${cursor}` : undefined;
  }

  export function listId(): string {
    return id;
  }

  export function handleKey(event: KeyboardEvent): void {
    const offsets: Partial<Record<string, number>> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: rows.page,
      PageUp: -rows.page,
      ...(event.target === list && !onreach && { Home: -count, End: count }),
    };
    const offset = offsets[event.key];
    if (count === 0 || (offset === undefined && event.key !== 'Enter')) return;
    event.preventDefault();
    const index = Math.max(0, Math.min(count - 1, cursor + (offset ?? 0)));
    if (offset === undefined) pick(index, event);
    else if (onreach) onreach(index);
    else cursor = index;
  }

  export function rewind(): void {
    cursor = 0;
    list?.scrollTo(0, 0);
  }

  function pick(index: number, event: MouseEvent | KeyboardEvent): void {
    if (!onreach) cursor = index;
    onpick(index, event);
  }
</script>

<div
  bind:this={list}
  bind:clientHeight={rows.height}
  {id}
  role="listbox"
  tabindex="0"
  aria-label={label}
  aria-activedescendant={activeOption()}
  style:--option-height="{rowHeight}px"
  onscroll={({ currentTarget }) => (rows.top = currentTarget.scrollTop)}
  onkeydown={handleKey}
>
  <div role="presentation" style:height="{rows.extent}px" style:padding-top="{rows.first * rowHeight}px">
    {#each rows.shown as index (rows.slotOf(index))}
      <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the list has the keys) -->
      <div
        id="{id}-{index}"
        role="option"
        class={{ cursor: index === cursor }}
        aria-selected={isSelected ? isSelected(index) : index === cursor}
        aria-posinset={index + 1}
        aria-setsize={count}
        onclick={(event) => pick(index, event)}
      >
        {@render row(index)}
      </div>
    {/each}
  </div>
</div>

<style>
  [role='listbox'] {
    height: 100%;
    padding: 0 var(--option-inset, 6px);
    overflow: hidden auto;
    overflow-anchor: none;
    outline: none;
  }

  [role='option'] {
    display: flex;
    align-items: center;
    gap: var(--option-inset, var(--space-2));
    height: var(--option-height);
    padding: 0 var(--option-inset, 6px);
    border-radius: var(--option-inset, var(--radius));
    cursor: pointer;
    user-select: none;
  }

  [role='option']:hover {
    background: var(--surface-hover);
  }

  [role='option'][aria-selected='true'] {
    background: var(--accent-tint);
  }

  :focus-visible .cursor,
  :focus-visible:not([aria-activedescendant]) {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }
</style>
