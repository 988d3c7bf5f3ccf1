import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Header } from '../../src/main/language/c/header';
import { compile } from '../../src/main/language/compile';

const folder = 'src/main/language/c/library';

function functionsOf(name: string): string[] {
  const { entries, includes } = new Header(name, readFileSync(`${folder}/${name}`, 'utf8'));
  const own = entries.flatMap(({ names, tokens }) => (tokens().at(-1)!.text === ';' ? [] : names));
  const parts = includes.filter((part) => part.startsWith(name.replace('.h', '/')));
  return [...own.filter((text) => !text.startsWith('$')), ...parts.flatMap(functionsOf)];
}

// A function is parsed only when it is used, so nothing else would notice a slip in one.
test.each(readdirSync(folder).filter((name) => name.endsWith('.h') && functionsOf(name).length > 0))(
  'every function of <%s> compiles with that header alone',
  (name) => {
    const wanted = functionsOf(name);
    const text = `#include <${name}>\nvoid *all[] = {${wanted.join()}};\nint main(void) { return !all[0]; }`;
    const { functions } = compile({ name: 'all.c', text });
    expect(functions.map((one) => one.name)).toEqual(expect.arrayContaining(wanted));
  },
);
