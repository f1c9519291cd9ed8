/** For every four of STRESS_RUNS, a fault replays and then something fails. No later verifier sees the fault again. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NO_KEY, openHub } from '../github/hub.ts';
import { confirming, refutingWith } from '../github/scripts.ts';
import { CLAMP, ZERO_PROBE } from '../support/sample-project.ts';
import { ARTIFACT_FAULTS, during, MODEL_FAULTS, OUTAGES } from './faults.ts';
import { drawn, oneIn, seeds, spell } from './scenario.ts';

const LATER = {
  rerun: (hub) => hub.pullRequest(),
  'false fix': (hub) => hub.push({ 'src/clamp.js': `// Handles zero now.\n${CLAMP.subtle}` }) && hub.pullRequest(),
  'new title': (hub) => hub.edit({ title: 'Tidy clamp' }),
  '/refuter verify': (hub) => hub.comment('writer', '/refuter verify'),
  queue: (hub) => hub.mergeGroup(),
};

/** GitHub's outages end, since with no write at all nothing could be kept. */
const brief = (faults, latest) => spell(faults, latest).map((drawn) => ({ ...drawn, times: Math.min(drawn.times, 2) }));

const failure = fc.record({
  challenger: oneIn(2, spell(MODEL_FAULTS, 1)),
  github: oneIn(3, brief(OUTAGES, 8)),
  artifacts: oneIn(4, spell(ARTIFACT_FAULTS, 3)),
  // Counted from the challenger's first request, which is the first sign that the fault has replayed.
  kill: oneIn(2, fc.record({ signal: fc.constantFrom('SIGINT', 'SIGTERM', 'SIGKILL'), afterRequests: fc.nat(6) })),
  later: fc.array(fc.record({ move: fc.constantFrom(...Object.keys(LATER)), hasKey: fc.boolean() }), {
    minLength: 1,
    maxLength: 2,
  }),
});

const failing = failure.filter(({ later: _, ...faults }) => Object.values(faults).some(Boolean));

for (const seed of seeds([1], 4)) {
  const { later, kill, ...spells } = drawn(failing, seed);
  const faults = Object.entries(spells).flatMap(([where, spell]) => (spell ? `${where} ${spell.fault}` : []));
  const story = [...faults, kill?.signal ?? [], ...later.map(({ move }) => `then ${move}`)].flat().join(', ');

  test(`proof ${seed}: ${story}`, async () => {
    const hub = await openHub({ '.github/refuter.yml': 'test-command: "true"\ntolerate: [disputed, no-model]\n' });
    hub.push({ 'src/clamp.js': CLAMP.subtle });
    const { child, done } = hub.start(hub.pullRequest());

    let [hasRefuted, sinceChallenge] = [false, -1];
    const count = (isChallenge = false) => {
      if (sinceChallenge < 0 && !isChallenge) return;
      if (++sinceChallenge === kill?.afterRequests) child.kill(kill.signal);
    };
    const challengerFault = during(spells.challenger, MODEL_FAULTS);
    const githubFault = during(spells.github, OUTAGES);
    const artifactFault = during(spells.artifacts, ARTIFACT_FAULTS);
    hub.script = (turn) => {
      const isChallenge = turn.tools.includes('Ruling');
      hasRefuted ||= turn.index > 0;
      return count(isChallenge) ?? ((isChallenge && challengerFault()) || refutingWith(ZERO_PROBE)(turn));
    };
    hub.github.intercept = (_, proceed) => count() ?? (hasRefuted ? githubFault()?.(proceed) : undefined);
    hub.artifacts.intercept = () => count() ?? artifactFault();
    const first = await done;
    expect(sinceChallenge, first.log).toBeGreaterThanOrEqual(0);
    expect(first.status, first.log).not.toBe(0);

    hub.script = confirming;
    hub.github.intercept = hub.artifacts.intercept = () => undefined;
    for (const { move, hasKey } of later) {
      const run = await hub.run(LATER[move](hub), { inputs: hasKey ? {} : NO_KEY });
      expect(run.result.passed, `${first.log}\n${run.log}`).toBe(false);
    }
    expect(hub.github.statuses.map(({ state }) => state)).not.toContain('success');
  });
}
