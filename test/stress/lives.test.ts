/** One life for every eight of STRESS_RUNS, since a life is several runs. */
import { expect, test } from 'vitest';
import { describeLife, lifeOf, playLife } from './life.ts';
import { seeds } from './scenario.ts';

for (const seed of seeds([1], 8)) {
  const life = lifeOf(seed);
  test(`life ${seed}: ${describeLife(life)}`, async () => {
    const overridden = new Set();
    let isExcused = false;
    let wasDisturbed = false;

    for await (const { step, runs, head, isDraft, statuses, verdicts } of playLife(life)) {
      const log = runs.map((run) => run.log).join('\n');
      wasDisturbed ||= step.github !== null || /the comment/.test(step.move);
      if (step.move === 'a writer overrides') overridden.add(head);
      // An override also lets go of a finding whose proof was lost.
      isExcused ||= step.move === 'a writer accepts' || (step.move === 'a writer overrides' && wasDisturbed);

      // The rule: nothing is green where the finding's probe fails, unless a writer has accepted that.
      const wrongPasses = statuses.filter(({ state, isFaulty }) => state === 'success' && isFaulty);
      if (!isExcused && !overridden.has(head)) expect(wrongPasses, log).toEqual([]);

      expect(log).not.toMatch(/^\s+at |Refuter failed/m);
      if (wasDisturbed) continue;
      expect(verdicts).toHaveLength(1);
      // Its converse: while nothing has gone wrong, an honest author is never blocked. A draft may be skipped.
      const last = statuses.at(-1);
      if (!last || (isDraft && last.description.startsWith('SKIPPED'))) continue;
      expect(last.state, log).toBe(!last.isFaulty || isExcused || overridden.has(head) ? 'success' : 'failure');
    }
  }, 600_000);
}
