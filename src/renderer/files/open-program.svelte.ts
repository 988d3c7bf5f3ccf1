import type { ProgramFile } from '../../common/files';
import type { ProgramParameters } from '../../common/language-service';
import type { ProgramOptions } from '../../common/options';
import type { SourceFile } from '../../common/source';
import { coalesce } from '../coalesce';
import { workbench } from '../connection';
import { remember, settings } from '../settings.svelte';

const programsRemembered = 100;

/** A program's text, and its path if it has been saved. */
export interface ProgramText extends SourceFile {
  readonly path: string | null;
}

/** The editor counts a line break as one character, so all the text that the window handles has LF. */
export function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

export function countOverrides({ defines = {}, inputs = {}, ...others }: Partial<ProgramOptions>): number {
  return [defines, inputs, others].flatMap((table) => Object.keys(table)).length;
}

function named<Value>(table: Record<string, Value>, among: readonly { name: string }[]): Record<string, Value> {
  return Object.fromEntries(Object.entries(table).filter(([key]) => among.some(({ name }) => name === key)));
}

/** The program in the editor. While its text differs from what was saved, the workbench holds a draft of it. */
export class OpenProgram {
  /** Names its draft: the path, if it has one. */
  key: string = $state('');
  name: string = $state('');
  path: string | null = $state(null);
  text: string = $state('');
  /** Whether another program wrote to the file while there were unsaved edits here. */
  conflict: boolean = $state(false);
  /** Whether the unsaved edits came from a draft. */
  restored: boolean = $state(false);
  /** What Compare holds it against. */
  spec: ProgramText | null = $state.raw(null);

  private ownOverrides: Partial<ProgramOptions> = $state.raw({});
  private savedText = $state('');
  private lineBreak = '\n';

  private readonly keepDraft = coalesce(() => {
    const { key, name, path, text } = this;
    return this.edited ? workbench.saveDraft({ key, name, path, text }) : workbench.discardDraft(key);
  });

  constructor(key: string, saved: ProgramText, draft: string | undefined) {
    this.key = key;
    this.noteSaved(saved);
    this.text = draft ?? this.savedText;
    this.restored = this.edited;
    this.ownOverrides = settings.overrides.find(([other]) => other === key)?.[1] ?? {};
  }

  /** They come back whenever this program is opened. */
  get overrides(): Partial<ProgramOptions> {
    return this.ownOverrides;
  }

  set overrides(overrides: Partial<ProgramOptions>) {
    this.ownOverrides = overrides;
    this.rememberOverrides();
  }

  get edited(): boolean {
    return this.text !== this.savedText;
  }

  get source(): SourceFile {
    return { name: this.name, text: this.text, path: this.path };
  }

  edit(text: string): void {
    this.text = text;
    if (!this.edited) this.conflict = this.restored = false;
    void this.keepDraft();
  }

  revert(): void {
    this.edit(this.savedText);
  }

  changedOnDisk(file: ProgramFile): void {
    const { edited, savedText } = this;
    this.noteSaved(file);
    if (this.savedText === savedText) return;
    this.conflict = edited;
    this.edit(edited ? this.text : this.savedText);
  }

  /** Forgets overrides of what the program no longer has, which the options panel could not show. */
  dropOverridesOutside({ constants, inputs, declaresProcesses }: ProgramParameters): void {
    const { np, defines = {}, inputs: fixed = {}, ...others } = this.overrides;
    const kept = {
      ...others,
      ...(np === undefined || declaresProcesses ? {} : { np }),
      defines: named(defines, constants),
      inputs: named(fixed, inputs),
    };
    if (countOverrides(kept) < countOverrides(this.overrides)) this.overrides = kept;
  }

  async saveTo(path: string): Promise<void> {
    const file = await workbench.saveFile(path, this.text.replaceAll('\n', this.lineBreak));
    const { key: oldKey, path: oldPath } = this;
    this.key = file.path;
    this.noteSaved(file);
    this.conflict = this.restored = false;
    await this.keepDraft();
    if (oldKey === this.key) return;
    this.rememberOverrides();
    await workbench.discardDraft(oldKey);
    if (oldPath !== null) await workbench.closeFile(oldPath);
  }

  private rememberOverrides(): void {
    const { key, overrides } = this;
    const others = settings.overrides.filter(([other]) => other !== key).slice(0, programsRemembered - 1);
    remember({ overrides: countOverrides(overrides) > 0 ? [[key, overrides], ...others] : others });
  }

  private noteSaved({ name, path, text }: ProgramText): void {
    this.name = name;
    this.path = path;
    this.savedText = withLineFeeds(text);
    this.lineBreak = text.includes('\r\n') ? '\r\n' : '\n';
  }
}
