<!--
  @component
  Who waits for whom, as processes on a ring with an arrow to each that they wait for.
-->
<script lang="ts">
  import type { OpenTrace } from '../../selection/open-trace.svelte';
  import { processColour } from '../../ui/process-colour';
  import ArrowHead from '../parts/arrow-head.svelte';
  import { shorten } from '../parts/wording';
  import { waitChain } from './wait-chain';

  const { trace }: { trace: OpenTrace } = $props();
  const id = $props.id();
  const most = 6;
  const box = { height: 20, gapX: 30, gapY: 26 };

  const { processes, explanation, eventCount } = $derived(trace.summary);
  const { pids, arrows } = $derived(waitChain(explanation.waits, most));
  const nodes = $derived(
    pids.slice(0, most).map((pid, place) => {
      const wait = explanation.waits.find((wait) => wait.pid === pid);
      const isRest = place === most - 1 && pids.length > most;
      const name = isRest ? `${pids.length - place} more` : shorten(processes[pid], 16);
      return { pid, name, wait, colour: isRest ? 'var(--text-faint)' : processColour(pid) };
    }),
  );
  const width = $derived(Math.max(...nodes.map(({ name }) => name.length)) * 6.6 + 16);
  const isLine = $derived(nodes.length <= 3 && arrows.every(([from, to]) => Math.abs(from - to) <= 1));
  const columns = $derived(isLine ? nodes.length : Math.ceil(nodes.length / 2));

  /** The first half goes right along the top, and the second comes back along the bottom. */
  function centreOf(place: number): { x: number; y: number } {
    const [column, row] = place < columns ? [place, 0] : [2 * columns - 1 - place, 1];
    return { x: column * (width + box.gapX) + width / 2, y: row * (box.height + box.gapY) + box.height / 2 };
  }

  function pathOf([from, to]: readonly [number, number]): string {
    const [a, b] = [centreOf(from), centreOf(to)];
    if (from === to) return `M${a.x + 10},${a.y - box.height / 2}c0,-12 -20,-12 -20,0`;
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    if (dy === 0 && Math.abs(from - to) > 1) {
      const side = a.y > box.height ? 1 : -1;
      return `M${a.x},${a.y + (side * box.height) / 2}q${dx / 2},${side * 16} ${dx},0`;
    }
    const inside = Math.min((width / 2 + 2) / Math.abs(dx), (box.height / 2 + 2) / Math.abs(dy));
    const shift = arrows.some(([back, forth]) => back === to && forth === from) ? 4.5 : 0;
    const [x, y] = [a.x + dx * inside + shift * Math.sign(dy), a.y + dy * inside - shift * Math.sign(dx)];
    return `M${x},${y}l${dx * (1 - 2 * inside)},${dy * (1 - 2 * inside)}`;
  }
</script>

<figure aria-label="Who waits for whom">
  <div
    style:width="{columns * (width + box.gapX) - box.gapX}px"
    style:height="{centreOf(nodes.length - 1).y + box.height / 2}px"
  >
    <svg aria-hidden="true">
      <ArrowHead {id} colour="var(--tone)" />
      {#each arrows as arrow (arrow)}<path d={pathOf(arrow)} marker-end="url(#{id})" />{/each}
    </svg>
    {#each nodes as { pid, name, wait, colour }, place (pid)}
      {const { x, y } = $derived(centreOf(place))}
      <button
        role="link"
        class={{ waits: wait }}
        title={wait ? `${processes[pid]} ${wait.text}` : `${processes[pid]} is not waiting`}
        style:left="{x - width / 2}px"
        style:top="{y - box.height / 2}px"
        style:width="{width}px"
        style:height="{box.height}px"
        style:color={colour}
        onclick={() => trace.goToStep(eventCount, { pid })}
      >
        {name}
      </button>
    {/each}
  </div>
  <figcaption class="faint">→ waits for</figcaption>
</figure>

<style>
  figure {
    flex: none;
    align-self: center;
    margin: 6px 0 0;
  }

  div {
    position: relative;
  }

  svg {
    position: absolute;
    width: 100%;
    height: 100%;
    overflow: visible;
  }

  path {
    fill: none;
    stroke: var(--tone);
    stroke-width: 1.4;
  }

  button {
    position: absolute;
    border: 1px dashed currentColor;
    border-radius: 10px;
    font: 600 var(--text-xs) var(--font-code);
    text-align: center;
    white-space: nowrap;
  }

  .waits {
    border-style: solid;
    background: color-mix(in srgb, currentColor 7%, var(--surface));
  }

  figcaption {
    margin-top: var(--space-1);
    font-size: 10px;
    text-align: center;
  }
</style>
