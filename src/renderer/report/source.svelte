<!--
  @component
  The file that the trace stands in, read-only, with where each process is.
-->
<script lang="ts">
  import { EditorState } from '@codemirror/state';
  import { EditorView, lineNumbers } from '@codemirror/view';
  import type { Attachment } from 'svelte/attachments';
  import { reading } from '../editor/basics';
  import '../editor/editor.css';
  import { languageOf } from '../editor/language';
  import { lineMarks } from '../editor/line-marks';
  import { showTrace } from '../editor/show-trace';
  import type { OpenTrace } from '../selection/open-trace.svelte';
  import Pane from '../ui/pane.svelte';

  const { trace }: { trace: OpenTrace } = $props();
  const { sources } = $derived(trace.summary);
  const file = $derived(sources.find(({ name }) => name === trace.span?.file) ?? sources[0]);

  const editor: Attachment = (parent) => {
    const extensions = [
      reading,
      languageOf(file.name),
      EditorState.readOnly.of(true),
      lineNumbers(),
      lineMarks,
      EditorView.contentAttributes.of({ 'aria-label': "The trace's source", tabindex: '0' }),
    ];
    const view = new EditorView({ parent, doc: file.text, extensions });
    $effect(() => showTrace(view, file.name, trace));
    return () => view.destroy();
  };
</script>

<Pane title="Source">
  {#snippet actions()}<span class="faint truncate">{file.name}</span>{/snippet}
  <div class="code-editor" {@attach editor}></div>
</Pane>

<style>
  span {
    max-width: 30vw;
    margin-right: var(--space-3);
    font-size: var(--text-sm);
  }

  div {
    height: 100%;
    padding-left: var(--space-1);
  }
</style>
