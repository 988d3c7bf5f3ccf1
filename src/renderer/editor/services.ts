import { autocompletion, type CompletionContext, type CompletionResult } from '@codemirror/autocomplete';
import { setDiagnostics } from '@codemirror/lint';
import type { EditorState, Extension, TransactionSpec } from '@codemirror/state';
import { hoverTooltip } from '@codemirror/view';
import type { Diagnostic } from '../../common/source';
import { workbench } from '../connection';
import type { OpenTrace } from '../selection/open-trace.svelte';

const longestPath = 200;

export function completion(file: () => string): Extension {
  async function complete(context: CompletionContext): Promise<CompletionResult | null> {
    if (!context.explicit && !context.matchBefore(/[A-Za-z_]\w*|\.|->/)) return null;
    const found = await workbench.complete({ name: file(), text: context.state.doc.toString() }, context.pos);
    const options = found.options.map((option) => ({ ...option, boost: option.kind === 'keyword' ? -1 : 0 }));
    return { from: found.from, options, validFor: /^\w*$/ };
  }
  return autocompletion({ override: [complete], icons: false });
}

/** Shows what the name under the pointer holds for the inspected process, with the path that leads to it: `a[i].next`. */
export function valueOnHover(shown: () => OpenTrace | null): Extension {
  return hoverTooltip(async ({ state }, position) => {
    const [trace, word] = [shown(), state.wordAt(position)];
    if (!trace?.live || !word) return null;
    const before = state.sliceDoc(Math.max(state.doc.lineAt(position).from, word.to - longestPath), word.to);
    const [path] = /[A-Za-z_]\w*(?:(?:\[\w+\])*(?:\.|->)\w+)*$/.exec(before) ?? [];
    if (!path) return null;
    const [watched] = await trace.live.debugger().watch(trace.state.position, trace.pid, trace.frameIndex, [path]);
    if (!('value' in watched)) return null;
    const textContent = `${path} = ${watched.value.text}`;
    const dom = Object.assign(document.createElement('code'), { className: 'cm-value', textContent });
    return { pos: word.to - path.length, end: word.to, above: true, create: () => ({ dom }) };
  });
}

export function underline(state: EditorState, diagnostics: readonly Diagnostic[]): TransactionSpec {
  const inside = diagnostics.filter(({ to }) => to <= state.doc.length);
  return setDiagnostics(
    state,
    inside.map(({ from, to, message }) => ({ from, to, message, severity: 'error' })),
  );
}
