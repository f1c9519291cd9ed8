import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UsageError } from '../../src/core/errors.ts';
import { readTrigger } from '../../src/github/event.ts';
import { propertyRuns } from '../support/properties.ts';
import { temporaryFolder } from '../support/repository.ts';

const SHA = 'ab12'.repeat(10);

// A payload's commits are handed to git, so each field is now and then something else.
const mostly = (arbitrary) =>
  fc.oneof({ arbitrary, weight: 9 }, { arbitrary: fc.jsonValue({ maxDepth: 1 }), weight: 1 });
const commit = mostly(fc.constantFrom(SHA, SHA, SHA, `--${SHA}`, `${SHA}\n`));
const side = mostly(fc.record({ sha: commit }));

const event = fc.oneof(
  ...Object.entries({
    pull_request: { pull_request: mostly(fc.record({ number: mostly(fc.nat()), head: side, base: side })) },
    merge_group: { merge_group: mostly(fc.record({ head_sha: commit, base_sha: commit })) },
    push: { before: commit, after: commit },
  }).map(([name, fields]) => fc.tuple(fc.constant(name), mostly(fc.record(fields)))),
);

test('any payload gives two commit ids or a usage error, and never a quiet pass', async () => {
  const path = join(temporaryFolder(), 'event.json');
  const isRead = async ([name, payload]) => {
    writeFileSync(path, JSON.stringify(payload));
    const read = await readTrigger({ GITHUB_EVENT_NAME: name, GITHUB_EVENT_PATH: path }, 'auto').catch(
      (error) => error,
    );
    if (read instanceof UsageError) return;
    expect(read.pull ? [read.pull.base.sha, read.pull.head.sha] : [read.previous ?? read.before, read.head]).toEqual([
      SHA,
      SHA,
    ]);
  };
  await fc.assert(fc.asyncProperty(event, isRead), propertyRuns);
});
