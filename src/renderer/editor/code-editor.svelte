<script lang="ts">
  import { EditorState, Prec, type Extension } from '@codemirror/state';
  import { EditorView } from '@codemirror/view';
  import { onMount, untrack } from 'svelte';
  import type { Diagnostic, SourceFile } from '../../common/source';
  import { workbench } from '../connection';
  import { attempt, notify } from '../notices/notices.svelte';
  import { runs } from '../runs/runs.svelte';
  import type { OpenTrace } from '../selection/open-trace.svelte';
  import { selection } from '../selection/selection.svelte';
  import Prompt, { type Question } from '../ui/prompt.svelte';
  import { changeBetween, reading, writing } from './basics';
  import { languageOf } from './language';
  import { breakpointGutter, setBreakpoints } from './breakpoint-gutter';
  import './editor.css';
  import { lineMarks } from './line-marks';
  import { showTrace } from './show-trace';
  import { completion, underline, valueOnHover } from './services';

  interface Props {
    label: string;
    source: SourceFile;
    /** A trace that was made from this very text. */
    trace: OpenTrace | null;
    diagnostics?: readonly Diagnostic[];
    /** Without it the text is read-only. */
    onedit?: (text: string) => void;
  }

  const { label, source, trace, diagnostics = [], onedit }: Props = $props();
  const text = $derived(source.text);
  const unreached = $derived(runs.shownText === text ? runs.shown?.result?.unreachedLines : undefined);

  let parent: HTMLElement;
  let view: EditorView;
  let question = $state.raw<Question | null>(null);

  function cursorLine(): number {
    return view.state.doc.lineAt(view.state.selection.main.head).number;
  }

  export function goTo(offset: number): void {
    const anchor = Math.min(offset, view.state.doc.length);
    view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { yMargin: 40 }) });
    view.focus();
  }

  export async function goToDefinition(offset = view.state.selection.main.head): Promise<void> {
    const span = await workbench.findDefinition(source, offset);
    if (span) goTo(span.from);
    else notify('There is no name here that this program defines.');
  }

  export async function runToCursor(): Promise<void> {
    await trace?.goToLine(source.name, cursorLine());
  }

  export function toggleBreakpoint(): void {
    selection.toggleBreakpoint(source.name, cursorLine());
  }

  export function askCondition(line = cursorLine()): void {
    const value = selection.breakpointAt(source.name, line)?.condition ?? '';
    question = {
      title: `Breakpoint at line ${line}`,
      detail: 'It stops only where this expression holds. Leave it empty to stop every time.',
      field: { label: 'Condition', value, required: false },
      action: 'Set breakpoint',
      answer: (condition) => selection.setBreakpoint(source.name, line, condition),
    };
  }

  const mouse = EditorView.domEventHandlers({
    click({ ctrlKey, metaKey, x, y }) {
      if (ctrlKey || metaKey) void attempt(() => goToDefinition(view.posAtCoords({ x, y }, false)));
      else if (view.state.selection.main.empty)
        void attempt(() => trace?.goToLine(source.name, cursorLine(), { quietly: true }));
    },
  });

  function editing(report: (text: string) => void): Extension {
    const listener = EditorView.updateListener.of(
      ({ docChanged, state }) => docChanged && report(state.doc.toString()),
    );
    return [Prec.high(writing), completion(() => source.name), listener];
  }

  onMount(() => {
    const extensions = [
      languageOf(source.name),
      reading,
      onedit ? editing(onedit) : EditorState.readOnly.of(true),
      breakpointGutter(() => source.name, askCondition),
      lineMarks,
      valueOnHover(() => trace),
      mouse,
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
    ];
    view = new EditorView({ parent, doc: text, extensions });
    return () => view.destroy();
  });

  $effect(() => {
    const shown = view.state.doc.toString();
    if (shown !== text) untrack(() => view.dispatch({ changes: changeBetween(shown, text) }));
  });

  $effect(() => {
    const breakpoints = selection.lineBreakpoints.filter(({ file }) => file === source.name);
    view.dispatch({ effects: setBreakpoints.of(breakpoints) });
  });

  $effect(() => showTrace(view, source.name, trace, unreached));

  $effect(() =>
    view.dispatch(
      underline(
        view.state,
        diagnostics.filter(({ file }) => file === source.name),
      ),
    ),
  );
</script>

<div class="code-editor" bind:this={parent}></div>
<Prompt bind:question />

<style>
  div {
    height: 100%;
  }
</style>
