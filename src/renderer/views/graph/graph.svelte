<script lang="ts">
  import Scan from '@lucide/svelte/icons/scan';
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import ZoomOut from '@lucide/svelte/icons/zoom-out';
  import { bisectCenter, bisectLeft, bisectRight, extent, least, pointer, range } from 'd3';
  import { untrack } from 'svelte';
  import { layoutGraph } from '../../../common/graph-layout';
  import { edgeKinds } from '../../../common/trace-source';
  import type { OpenTrace } from '../../selection/open-trace.svelte';
  import Button from '../../ui/button.svelte';
  import Pane from '../../ui/pane.svelte';
  import ProcessChip from '../../ui/process-chip.svelte';
  import { textMeasurer } from '../../ui/text-measurer';
  import { Camera, leftMargin } from './camera.svelte';
  import Core from './core.svelte';
  import { draw } from './drawing';
  import Edges from './edges.svelte';
  import Endings from './endings.svelte';
  import Legend from './legend.svelte';
  import Nodes from './nodes.svelte';
  import Overview from './overview.svelte';
  import Rows from './rows.svelte';

  const { trace }: { trace: OpenTrace } = $props();
  /** With more events than this in sight, rows show only when their process runs. */
  const mostNodes = 150;
  const zoomFactor = 1.5;
  const widthOf = textMeasurer('--text-xs', '--font-ui');

  const { eventCount, processes, explanation } = $derived(trace.summary);
  const layout = $derived(layoutGraph(trace.summary, trace.actors, trace.folds));
  const camera = new Camera(
    () => layout,
    () => (explanation.racing.length > 0 ? 180 : explanation.waits.length > 0 ? 84 : 2 * leftMargin),
  );
  const { viewport, rowHeight } = $derived(camera);

  const firstRow = $derived(Math.max(0, Math.floor(camera.top / rowHeight)));
  const endRow = $derived(Math.min(layout.rows.length, Math.ceil((camera.top + camera.height) / rowHeight)));
  const shownRows = $derived(range(firstRow, endRow));
  const first = $derived(bisectLeft(layout.x, camera.xAt(-leftMargin)));
  const end = $derived(camera.width > 0 ? bisectRight(layout.x, camera.xAt(camera.width + leftMargin)) : first);
  const detailed = $derived(end - first <= mostNodes);
  const { nodes, edges, orders } = $derived(
    draw({
      layout,
      viewport,
      width: camera.width,
      events: range(first, detailed ? end : first).flatMap((index) => trace.events.at(index) ?? []),
      selected: trace.event,
      notable: trace.notable,
      core: trace.core,
      showsRow: (row) => firstRow <= row && row < endRow,
      widthOf,
    }),
  );
  /** Kinds stay once they have been seen, so that the legend keeps still while the trace moves. */
  const seenKinds = $derived(layout && new Set<string>());
  const kinds = $derived.by(() => {
    for (const { kind } of edges) seenKinds.add(kind);
    return edgeKinds.filter((kind) => seenKinds.has(kind));
  });

  // Before drawing, so that each move draws once.
  $effect.pre(() => {
    if (layout && camera.width > 0) untrack(() => camera.reset());
  });
  $effect.pre(() => {
    const event = trace.event ?? 0;
    if (event < layout.x.length && camera.width * camera.height > 0) untrack(() => camera.reveal(event));
  });

  $effect.pre(() => {
    const [first, last] = extent(trace.core.flatMap(({ orders }) => orders.flat()));
    if (first !== undefined && layout && camera.width > 0) untrack(() => camera.frame(first, last));
  });

  function pick(click: MouseEvent): void {
    const [x, y] = pointer(click, click.currentTarget);
    const row = layout.rows[Math.floor((y + camera.top) / rowHeight)]?.events ?? [];
    const place = bisectLeft(row, bisectCenter(layout.x, camera.xAt(x)));
    const labelled = (click.target as SVGElement).dataset.event;
    const nearby = row.slice(Math.max(0, place - 1), place + 1);
    const event = labelled ? Number(labelled) : least(nearby, (index) => Math.abs(layout.x[index] - camera.xAt(x)));
    if (event === undefined) return;
    if (click.shiftKey) trace.partner = event;
    else trace.goToEvent(event);
  }

  const zoomIn = (): void => camera.zoomBy(zoomFactor, trace.event);
  const zoomOut = (): void => camera.zoomBy(1 / zoomFactor, trace.event);
  const keys: Partial<Record<string, () => void>> = {
    '+': zoomIn,
    '=': zoomIn,
    w: zoomIn,
    '-': zoomOut,
    s: zoomOut,
    0: () => camera.fit(),
    a: () => camera.panBy(-camera.width / 4),
    d: () => camera.panBy(camera.width / 4),
    ArrowUp: () => camera.scrollBy(-rowHeight),
    ArrowDown: () => camera.scrollBy(rowHeight),
  };

  function handleKey(event: KeyboardEvent): void {
    const action = keys[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }
</script>

<Pane title="Happens-before graph">
  {#snippet actions()}
    <Button label="Zoom out" shortcut="S" icon={ZoomOut} iconOnly onclick={zoomOut} />
    <Button label="Zoom in" shortcut="W" icon={ZoomIn} iconOnly onclick={zoomIn} />
    <Button label="Fit the whole trace" shortcut="0" icon={Scan} iconOnly onclick={() => camera.fit()} />
  {/snippet}
  <div class="graph">
    <div
      class="names"
      style:width="calc({Math.min(18, Math.max(...processes.map(({ length }) => length)))}ch + 30px)"
      onwheel={({ deltaY }) => camera.scrollBy(deltaY)}
    >
      {#each shownRows as row, slot (slot)}
        {const { pid, isBuffer } = $derived(layout.rows[row])}
        <div class="truncate" style:top="{row * rowHeight - camera.top}px" style:line-height="{rowHeight}px">
          {#if isBuffer}<span class="buffer">buffer</span>{:else}<ProcessChip {pid} name={processes[pid]} />{/if}
        </div>
      {/each}
    </div>
    <div class="plot" bind:clientWidth={camera.width} bind:clientHeight={camera.height}>
      <!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions (it has keys) -->
      <svg
        role="application"
        tabindex="0"
        aria-label="Events and their causes. Left and right select, W and S zoom, A and D pan."
        onclick={pick}
        onkeydown={handleKey}
        {@attach camera.steer}
      >
        <g transform="translate(0,{-camera.top})">
          <Rows {trace} {layout} {viewport} rows={shownRows} width={camera.width} {detailed} />
          <Edges {edges} {kinds} selected={trace.event} />
          {#if end === eventCount}<Endings {trace} {layout} {viewport} />{/if}
          <Nodes {trace} {nodes} />
          {#if orders.length > 0}<Core {orders} />{/if}
        </g>
      </svg>
    </div>
    <footer>
      <Legend {kinds} hasCore={trace.core.length > 0} />
      <Overview {layout} {camera} event={trace.event} />
    </footer>
  </div>
</Pane>

<style>
  .graph {
    display: grid;
    grid-template: minmax(0, 1fr) auto / auto minmax(0, 1fr);
    height: 100%;
    contain: strict;
    user-select: none;
  }

  .names,
  .plot {
    position: relative;
    overflow: hidden;
  }

  .names {
    min-width: 64px;
    border-right: 1px solid var(--border);
    font: var(--text-sm) var(--font-code);
  }

  .names div {
    position: absolute;
    inset-inline: 10px 0;
  }

  .buffer {
    margin-left: 12px;
    color: var(--text-faint);
    font: italic var(--text-xs) var(--font-ui);
  }

  svg {
    position: absolute;
    width: 100%;
    height: 100%;
    font-size: var(--text-xs);
    cursor: grab;
  }

  footer {
    display: flex;
    grid-column: 1 / -1;
    align-items: center;
    gap: var(--space-3);
    height: 30px;
    padding: 0 var(--space-1) 0 10px;
    border-top: 1px solid var(--border);
  }
</style>
