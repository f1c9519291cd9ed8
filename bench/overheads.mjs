// What Refuter adds to work that has to be done anyway.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { call } from '../test/stand-ins/model.ts';
import { changeOf, confirm, inTurn, median, newFolder, range, repositoryOf, verify } from './measure.mjs';

const BRANCH_SECONDS = 30;
const DEPENDENCY_FILES = 20_000;
const PROBES = 11;
const CLEAN_UP_SECONDS = 3;

export async function beside() {
  const { seconds } = await verify(repositoryOf(...changeOf(1, 0)), {
    testCommand: `sleep ${BRANCH_SECONDS}; printf 'TAP version 13\\n1..1\\nok 1 waits\\n'`,
    script: (turn) => sleep(turn.index === 0 ? BRANCH_SECONDS * 1000 : 0, confirm(turn)),
  });
  const figure = 'A suite beside a verifier, against either';
  return [{ figure, measured: seconds, against: BRANCH_SECONDS, unit: 's', target: 1.1 }];
}

/** Each side gets a copy of this repository's own dependencies. What follows the verdict is mostly their removal. */
export async function cleanup() {
  const [base, head] = changeOf(1, 0);
  const root = repositoryOf({ ...base, 'package.json': '{}', '.gitignore': 'node_modules\n' }, head);
  execFileSync('cp', ['-a', 'node_modules/.', join(root, 'node_modules')]);
  const { result } = await verify(root, { testCommand: 'test -d node_modules/vitest && echo 1..1 && echo ok 1' });
  const measured = (Date.now() - Date.parse(result.startedAt) - result.durationMs) / 1000;
  return [{ figure: 'From the verdict to the exit', measured, against: CLEAN_UP_SECONDS, unit: 's', target: 1 }];
}

/** A probe that does next to nothing, on both sides, timed by the model from its call to its result. */
export async function probes() {
  const [base, head] = changeOf(1, 0);
  const installed = range(DEPENDENCY_FILES).map((n) => [`node_modules/p${n % 1000}/lib/${n}.js`, '//\n'.repeat(1000)]);
  const project = { 'package.json': '{}', '.gitignore': 'node_modules\n' };
  const root = repositoryOf({ ...base, ...project, ...Object.fromEntries(installed) }, head);

  const askedAt = [];
  const probe = { files: [{ path: 'probe.sh', content: 'ls node_modules/p7/lib/7.js' }], command: 'sh probe.sh' };
  const script = (turn) => {
    askedAt.push(performance.now());
    return turn.index <= PROBES ? call('Probe', probe) : confirm(turn);
  };
  const { requests } = await verify(root, { script });
  for (const { last } of requests.slice(1)) assert.match(last, /base: exit 0.*head: exit 0/s);
  // The first probe also waits for the two sides to be made, which happens once in a run.
  const measured = median(range(PROBES).map((n) => askedAt[n + 2] - askedAt[n + 1]));

  const copies = await inTurn(5, () => {
    const startedAt = performance.now();
    execFileSync('cp', ['-a', root, join(newFolder(), 'copy')]);
    return performance.now() - startedAt;
  });
  return [{ figure: 'A probe, against `cp -a`', measured, against: median(copies), unit: 'ms', target: 0.1 }];
}
