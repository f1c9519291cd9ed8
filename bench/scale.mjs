// Each input at two sizes, one ten times the other.
import assert from 'node:assert/strict';
import { changeOf, inTurn, median, repositoryOf, verify } from './measure.mjs';

const tap = (tests) => `echo 'TAP version 13'; echo 1..${tests}; seq ${tests} | sed 's/.*/ok & - case &/'`;
const log = (megabytes) =>
  `yes 'a line of a noisy build, at its usual length' | head -c ${megabytes}MB; echo; ${tap(1)}`;

async function typical(root, options = {}) {
  const runs = await inTurn(3, () => verify(root, options));
  const middle = (name) => median(runs.map((run) => run[name]));
  return { seconds: middle('seconds'), megabytes: middle('megabytes'), result: runs[0].result };
}

export async function scale() {
  const root = repositoryOf(...changeOf(1));
  const diffs = [await typical(repositoryOf(...changeOf(300))), await typical(repositoryOf(...changeOf(3000)))];
  const suites = [
    await typical(root, { testCommand: tap(10_000) }),
    await typical(root, { testCommand: tap(100_000) }),
  ];
  const logs = [await typical(root, { testCommand: log(25) }), await typical(root, { testCommand: log(250) })];
  const flood = await typical(root, { testCommand: log(1000), reasons: ['too-large'] });
  assert.equal(suites[1].result.tests.total, 100_000);

  const time = (figure, [small, large]) => ({
    figure,
    measured: large.seconds,
    against: small.seconds,
    unit: 's',
    target: 10,
  });
  const memory = (figure, { megabytes }, against, target) => ({
    figure,
    measured: megabytes,
    against,
    unit: 'MB',
    target,
  });
  return [
    time('3,000 files and 102,000 changed lines, against a tenth', diffs),
    time('100,000 tests, against a tenth', suites),
    time('A log of 250 MB, against a tenth', logs),
    memory('Memory for that log, against a tenth', logs[1], logs[0].megabytes, 1.1),
    memory('Memory for a suite that would print 1 GB, against its limit', flood, 200, 1),
  ];
}
