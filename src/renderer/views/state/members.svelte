<!--
  @component
  A page of an array's elements or a record's fields, or a pointer's target.
-->
<script lang="ts">
  import type { ValueView } from '../../../common/trace-state';
  import { Answer } from '../../selection/answer.svelte';
  import type { OpenTrace } from '../../selection/open-trace.svelte';
  import Line from '../parts/line.svelte';
  import { withCommas } from '../parts/wording';
  import Values from './values.svelte';

  interface Props {
    trace: OpenTrace;
    value: ValueView;
    watchable: boolean;
  }

  const { trace, value, watchable }: Props = $props();
  const pageSize = 32;

  let wanted = $state<number | null>(0);
  const from = $derived(Math.max(0, Math.min(Math.floor(wanted ?? 0), value.memberCount - 1)));
  const members = new Answer(() => trace.source.members(trace.state.position, value.id, from, pageSize));
  const values = $derived(
    (members.latest ?? []).map((member) => (value.target ? { ...member, name: `→ ${member.name}` } : member)),
  );
</script>

{#if value.memberCount > pageSize}
  <Line depth={1}>
    <label class="muted">
      {pageSize} of {withCommas(value.memberCount)}, from index
      <input type="number" min="0" max={value.memberCount - 1} step={pageSize} bind:value={wanted} />
    </label>
  </Line>
{/if}
<Values {trace} {values} {watchable} depth={1} />
{#if members.error}<Line depth={1}><span class="muted">{members.error}</span></Line>{/if}

<style>
  input {
    width: 80px;
    height: 20px;
    margin-left: var(--space-1);
  }
</style>
