import type { Plugin } from 'vitest/config';
import { edits } from './faults.ts';

/** The state search, and the modules on the way to it. */
const affected = /src\/main\/explore\/(states\/|(search|driver|strategies)\.ts)/;

const faultIn = (id: string | undefined) => /\?fault=(\d+)/.exec(id ?? '')?.[1];

/** A module imported with `?fault=N` gets its own copy of the state search, with that fault in its text. */
export function plantFaults(): Plugin {
  return {
    name: 'plant-faults',
    enforce: 'pre',
    async resolveId(source, importer) {
      const fault = faultIn(importer);
      const resolved = fault && (await this.resolve(source, importer!.split('?')[0]));
      return resolved && affected.test(resolved.id) ? `${resolved.id}?fault=${fault}` : null;
    },
    transform(code, id) {
      const fault = edits[Number(faultIn(id))];
      if (!fault || !id.includes(`/states/${fault.file}?`)) return null;
      if (!code.includes(fault.right)) throw new Error(`${fault.file} no longer holds "${fault.right}"`);
      return code.replace(fault.right, fault.wrong);
    },
  };
}
