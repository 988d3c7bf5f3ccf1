import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Messages, withNewest, without } from '../../src/main/machine/values/message-queue';
import { Message } from '../../src/main/machine/values/value';
import { ValueTable } from '../../src/main/machine/values/value-table';

const span = { file: 'a.mmp', from: 0, to: 0, line: 1, column: 1 };
const message = (value: number) => new Message(value, { kind: 'boolean' }, 0, span);

test('a queue acts as a list, and its code depends on its messages alone', () => {
  const changes = fc.array(fc.record({ takes: fc.nat(2).map((n) => n === 0), at: fc.nat() }), { size: 'medium' });
  const holds = fc.property(changes, (changes) => {
    const values = new ValueTable();
    const list: number[] = [];
    const listsByCode = new Map<number, string>();
    let queue: Messages = 0;
    for (const { takes, at } of changes) {
      if (takes && queue) {
        queue = without(queue, at % list.length);
        list.splice(at % list.length, 1);
      } else {
        queue = withNewest(queue, message(at % 3));
        list.push(at % 3);
      }
      expect(queue ? queue.toArray().map(({ value }) => value) : []).toEqual(list);
      const code = values.codeOf(queue);
      expect(code).toBe(values.codeOf(list.map(message).reduce<Messages>(withNewest, 0)));
      expect(listsByCode.get(code) ?? list.join()).toBe(list.join());
      listsByCode.set(code, list.join());
    }
  });
  fc.assert(holds, { seed: 1 });
});
