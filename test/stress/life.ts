/** The life of one pull request, drawn from its seed, with a verifier that often misses what an earlier one proved. */
import fc from 'fast-check';
import { NO_KEY, openHub } from '../github/hub.ts';
import { confirming, refutingWith } from '../github/scripts.ts';
import { CLAMP, ZERO_PROBE } from '../support/sample-project.ts';
import { during, OUTAGES } from './faults.ts';
import { drawn, oneIn, spell } from './scenario.ts';

/** The probe fails on each version that holds this. */
const FAULT = 'value || low';
const VERSIONS = { sound: CLAMP.sound, subtle: CLAMP.subtle, 'false fix': `// Handles zero now.\n${CLAMP.subtle}` };

/** The loosest gate that still blocks anything. */
const SETTINGS = 'test-command: "true"\nfail-on: refuted\ndrafts: skip\nskip-paths: "*.md"\n';

/** Each changes the pull request, and gives the events that GitHub then sends, to be run at once. */
const MOVES = {
  rerun: (hub) => [hub.pullRequest()],
  'two runs at once': (hub) => [hub.pullRequest(), hub.comment('writer', '/refuter verify')],
  'edit the title': (hub) => [hub.edit({ title: `${hub.github.pulls.get(1).title} Again.` })],
  push: (hub, code) => hub.push({ 'src/clamp.js': code }) && [hub.pullRequest()],
  rebase: (hub, code) => {
    hub.origin.commit({ 'NEWS.md': `After ${hub.origin.git('rev-parse', 'main')}` });
    return hub.push({ 'src/clamp.js': code }, { onto: 'main' }) && [hub.pullRequest()];
  },
  'push with no run': (hub, code) => hub.push({ 'src/clamp.js': code }) && [],
  'shrink to skip-paths': (hub) => hub.push({ 'GUIDE.md': 'How to clamp' }, { onto: 'main' }) && [hub.pullRequest()],
  'to and from draft': (hub) => [hub.edit({ draft: !hub.github.pulls.get(1).draft })],
  'delete the comment': (hub) => hub.deleteBotComments() ?? [],
  'damage the comment': (hub) => {
    for (const comment of hub.github.comments) comment.body = comment.body.replace(/(H4sI.{30})./, '$1');
    return [];
  },
  '/refuter verify': (hub) => [hub.comment('writer', '/refuter verify')],
  'the author accepts': (hub, _, id) => [hub.comment('author', `/refuter intended ${id} Mine`)],
  'a writer accepts': (hub, _, id) => [hub.comment('writer', `/refuter intended ${id} Agreed`)],
  'a writer overrides': (hub) => [
    hub.comment('writer', `/refuter override ${hub.github.pulls.get(1).head.sha} Urgent`),
  ],
  'enter the queue': (hub) => [hub.mergeGroup()],
};

const step = fc.record({
  move: fc.constantFrom(...Object.keys(MOVES), 'push', 'push', 'rebase'),
  version: fc.constantFrom(...Object.keys(VERSIONS)),
  verifier: fc.constantFrom('misses', 'misses', 'finds', 'absent'),
  github: oneIn(5, spell(OUTAGES, 14)),
});

const OPENING = { move: 'push', version: 'subtle', verifier: 'finds', github: null };

export const lifeOf = (seed) => [OPENING, ...drawn(fc.array(step, { minLength: 3, maxLength: 6 }), seed)];

export const describeLife = (steps) =>
  steps.map(({ move, version }) => (/^(push|rebase)/.test(move) ? `${move} (${version})` : move)).join(', ');

/** Plays the steps, and after each gives what it did: its runs, and the statuses that they set. */
export async function* playLife(steps) {
  const hub = await openHub({ '.github/refuter.yml': SETTINGS });
  const isFaulty = (commit) => hub.origin.git('show', `${commit}:src/clamp.js`).includes(FAULT);
  let id = null;
  for (const step of steps) {
    const { statuses, pulls } = hub.github;
    // GitHub queues only a pull request whose status has passed.
    const headState = () => hub.states(pulls.get(1).head.sha).at(-1);
    if (step.move === 'enter the queue' && headState() !== 'success') continue;

    const seen = statuses.length;
    const events = MOVES[step.move](hub, VERSIONS[step.version], id);
    const head = pulls.get(1).head.sha;
    hub.script = step.verifier === 'finds' && isFaulty(head) ? refutingWith(ZERO_PROBE) : confirming;
    const fault = during(step.github, OUTAGES);
    hub.github.intercept = (_, proceed) => fault()?.(proceed);
    const inputs = step.verifier === 'absent' ? NO_KEY : {};
    hub.artifacts.newRun();
    const runs = await Promise.all(events.map((event) => hub.start(event, { inputs }).done));
    id ??= runs[0].result.findings[0].id;

    const set = statuses.slice(seen).map((status) => ({ ...status, isFaulty: isFaulty(status.sha) }));
    yield {
      step,
      runs,
      head,
      isDraft: Boolean(pulls.get(1).draft),
      statuses: set,
      verdicts: hub.botComments().filter((body) => body.startsWith('<!-- refuter -->')),
    };
  }
}
