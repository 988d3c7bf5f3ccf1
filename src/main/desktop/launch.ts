import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { fileKind } from '../../common/files';
import { databasePath, dataPathFor } from '../workbench/paths';

export interface Launch {
  readonly file: string | null;
  readonly database: string;
}

/** A Linux desktop may give a file as a URL. */
function pathOf(argument: string): string {
  return argument.startsWith('file:///') ? fileURLToPath(argument) : resolve(argument);
}

/** Chromium's switches, and the application's folder unless it is packaged, are among the arguments too. */
export function launchOf(argv: readonly string[]): Launch {
  const { values, positionals } = parseArgs({
    args: argv.slice(1),
    options: { db: { type: 'string' } },
    strict: false,
  });
  const file = positionals.findLast((path) => fileKind(path) !== undefined);
  return {
    file: file === undefined ? null : pathOf(file),
    database: databasePath(typeof values.db === 'string' ? values.db : undefined),
  };
}

/** Electron allows one instance for each such folder, so a launch with another database gets a window of its own. */
export function chromiumFolder({ database }: Launch): string {
  return dataPathFor('desktop', database);
}
