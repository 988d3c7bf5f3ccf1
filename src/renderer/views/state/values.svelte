<!--
  @component
  Variables or members. Short scalars stand side by side, so that a small pane shows many.
-->
<script lang="ts">
  import type { ValueView } from '../../../common/trace-state';
  import type { OpenTrace } from '../../selection/open-trace.svelte';
  import Value from './value.svelte';

  interface Props {
    trace: OpenTrace;
    values: readonly ValueView[];
    watchable?: boolean;
    depth?: number;
  }

  const { trace, values, watchable, depth = 0 }: Props = $props();
  const shortLength = 14;

  function isShort({ name, text, term, note, memberCount }: ValueView): boolean {
    return memberCount === 0 && term === undefined && note === undefined && name.length + text.length <= shortLength;
  }
</script>

<div style:padding-left="{depth * 14}px">
  <!-- By name, so that the members of a family share their elements. -->
  {#each values as value, index (`${index} ${value.name}`)}
    <Value {trace} {value} {watchable} short={isShort(value)} />
  {/each}
</div>

<style>
  div {
    display: grid;
    grid-auto-flow: dense;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, 150px), 1fr));
  }
</style>
