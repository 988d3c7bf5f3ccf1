import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { makeFolder } from '../store/make-folder';
import { dataFolder, dataPathFor } from './paths';
import { onFile } from './text-file';

/** Small values in the user's data folder. Each has its own file, so two windows never undo each other's changes. */
export class UserData<Value> {
  private readonly folder: string;

  constructor(private readonly name: string) {
    this.folder = join(dataFolder(), name);
  }

  entries(): [string, Value][] {
    const names = existsSync(this.folder) ? readdirSync(this.folder) : [];
    return names.filter((name) => name.endsWith('.json')).flatMap((name) => this.read(join(this.folder, name)));
  }

  get(key: string): Value | undefined {
    return this.read(this.pathOf(key))[0]?.[1];
  }

  set(key: string, value: Value): void {
    onFile('write to', this.folder, () => {
      makeFolder(this.folder);
      writeFileAtomic.sync(this.pathOf(key), JSON.stringify({ key, value }));
    });
  }

  delete(key: string): void {
    rmSync(this.pathOf(key), { force: true });
  }

  /** An unreadable file is passed over: it must not keep the window from starting. */
  private read(path: string): [string, Value][] {
    try {
      const { key, value } = JSON.parse(readFileSync(path, 'utf8')) as { key: string; value: Value };
      return [[key, value]];
    } catch {
      return [];
    }
  }

  private pathOf(key: string): string {
    return `${dataPathFor(this.name, key)}.json`;
  }
}
