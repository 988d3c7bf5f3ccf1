import type * as ast from '../../ast';
import { type Binding, type Meaning, Scope, type Unit } from '../../check/scope';
import type { Entry } from '../header';
import type { Library } from '../library';

/** The scope around a program's. It looks for a name that it lacks among the headers that have not been included. */
export class LibraryScope extends Scope {
  constructor(
    unit: Unit,
    private readonly library: Library,
    private readonly bindItems: (items: readonly ast.Item[]) => void,
  ) {
    super(unit, null, null, false);
  }

  override find(name: string): Binding | undefined {
    if (!this.bindings.has(name) && !name.includes(' ') && !name.startsWith('$')) {
      this.library.provide(name);
      this.bindEntries();
    }
    return this.bindings.get(name);
  }

  bindEntries(): void {
    for (const entry of this.library.entries.splice(0)) this.bindEntry(entry);
  }

  /** Its names stand in for it until one is used. */
  private bindEntry(entry: Entry): void {
    const { names, isType, span } = entry;
    let isParsed = false;
    const parse = (): void => {
      if (isParsed) return;
      isParsed = true;
      for (const name of names) this.bindings.delete(name);
      this.bindItems(this.library.itemsOf(entry));
    };
    for (const text of names) {
      const meaning = (): Meaning => {
        parse();
        return this.bindings.get(text)!.meaning();
      };
      this.bind({ text, span }, meaning, isType);
    }
    if (entry.hidesNames) parse();
  }
}
