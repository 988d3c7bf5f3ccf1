import fc from 'fast-check';
import type { PortableTrace } from '../../src/common/runs';
import { stepKinds } from '../../src/common/schedule';
import { resolveOptions } from '../../src/main/language/options';

export const options = resolveOptions(2, {}, {});

const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constant(`'); DROP TABLE runs; --\0"\\`));

export const anyTrace: fc.Arbitrary<PortableTrace> = fc.record(
  {
    sources: fc.array(fc.record({ name: text, text }), { minLength: 1, maxLength: 2 }),
    options: fc.constant(options),
    role: fc.constantFrom('violation', 'outcome', 'incomplete', 'explored', 'branch'),
    finding: fc.record({ kind: fc.constant('assertion'), file: text, line: fc.option(fc.nat()), message: text }),
    outcome: fc.constant({ total: '1/3', list: [1, true] }),
    note: text,
    schedule: fc.record(
      {
        steps: fc.array(
          fc.record({
            pid: fc.nat(1023),
            kind: fc.constantFrom(...stepKinds),
            choices: fc.array(fc.maxSafeNat(), { maxLength: 3 }),
          }),
        ),
        inputs: fc.constantFrom({}, { n: '123456789012345678901234567890', a: [{ x: -1 }] }),
        loopStart: fc.constant(0),
        checksum: text,
      },
      { requiredKeys: ['steps', 'inputs'] },
    ),
  },
  { requiredKeys: ['sources', 'options', 'role', 'schedule'] },
);
