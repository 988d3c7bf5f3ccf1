/** Draws what a trace and a run say about the source: where each process is, the lines in question, unreached lines. */
import { RangeSet, StateEffect, StateField, type Extension, type Range, type Text } from '@codemirror/state';
import { Decoration, EditorView, GutterMarker, gutterLineClass, WidgetType } from '@codemirror/view';
import type { ProcessStatus } from '../../common/trace-state';
import { processColour } from '../ui/process-colour';

export interface ProcessMark {
  readonly pid: number;
  readonly name: string;
  readonly status: ProcessStatus;
  readonly line: number;
}

/** A step that the explanation speaks of. */
export interface StepMark {
  readonly pid: number;
  readonly number: string;
  readonly text: string;
  readonly line: number;
}

export type LineStyle = 'selected' | 'violation' | 'warning' | 'unreached';

export interface LineMarks {
  readonly processes: readonly ProcessMark[];
  readonly steps: readonly StepMark[];
  readonly lines: readonly { readonly line: number; readonly style: LineStyle }[];
}

export const setLineMarks = StateEffect.define<LineMarks>();

const namesOnALine = 3;

const statusSigns: Partial<Record<ProcessStatus, string>> = { failed: 'failed', blocked: 'blocked', spinning: 'spins' };

function addTag(
  tags: HTMLElement,
  text: string,
  properties: { className?: string; title: string },
  pid?: number,
): void {
  const tag = tags.appendChild(Object.assign(document.createElement('span'), { textContent: text, ...properties }));
  if (pid !== undefined) tag.style.color = processColour(pid);
}

/** What stands at the end of one line. */
class Tags extends WidgetType {
  constructor(private readonly marks: Pick<LineMarks, 'steps' | 'processes'>) {
    super();
  }

  override eq(other: Tags): boolean {
    return JSON.stringify(this.marks) === JSON.stringify(other.marks);
  }

  toDOM(): HTMLElement {
    const { steps, processes } = this.marks;
    const tags = Object.assign(document.createElement('span'), { className: 'cm-tags' });
    for (const { pid, number, text } of steps) addTag(tags, number, { className: 'cm-step', title: text }, pid);
    const title = processes.map(({ name, status }) => `${name} is here (${status})`).join('\n');
    const named = processes.slice(0, processes.length > namesOnALine ? 1 : namesOnALine);
    for (const { pid, name, status } of named) {
      addTag(tags, [name, named.length === 1 && statusSigns[status]].filter(Boolean).join(' '), { title }, pid);
    }
    if (processes.length > named.length) addTag(tags, `and ${processes.length - named.length} more`, { title });
    return tags;
  }
}

class GutterStyle extends GutterMarker {
  constructor(override readonly elementClass: string) {
    super();
  }
}

interface Drawn {
  readonly text: RangeSet<Decoration>;
  readonly gutter: RangeSet<GutterMarker>;
}

function draw(doc: Text, { processes, steps, lines }: LineMarks): Drawn {
  const text: Range<Decoration>[] = [];
  const gutter: Range<GutterMarker>[] = [];
  for (const { line, style } of lines.filter(({ line }) => line <= doc.lines)) {
    const attributes = style === 'unreached' ? { title: 'No execution reached this line' } : undefined;
    text.push(Decoration.line({ class: `cm-${style}`, attributes }).range(doc.line(line).from));
    gutter.push(new GutterStyle(`cm-${style}`).range(doc.line(line).from));
  }
  for (const line of new Set([...processes, ...steps].map(({ line }) => line).filter((line) => line <= doc.lines))) {
    const isHere = (mark: { line: number }): boolean => mark.line === line;
    const widget = new Tags({ steps: steps.filter(isHere), processes: processes.filter(isHere) });
    text.push(Decoration.widget({ widget, side: 1 }).range(doc.line(line).to));
  }
  return { text: RangeSet.of(text, true), gutter: RangeSet.of(gutter, true) };
}

const nothing: Drawn = { text: RangeSet.empty, gutter: RangeSet.empty };

export const lineMarks: Extension = StateField.define<Drawn>({
  create: () => nothing,
  update(drawn, { effects, docChanged, newDoc }) {
    const marks = effects.find((effect) => effect.is(setLineMarks));
    return marks ? draw(newDoc, marks.value) : docChanged ? nothing : drawn;
  },
  provide: (field) => [
    EditorView.decorations.from(field, ({ text }) => text),
    gutterLineClass.from(field, ({ gutter }) => gutter),
  ],
});
