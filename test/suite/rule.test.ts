// Draws the true state of a project, plays it through the pure functions, and holds the outcome against that truth.
import { expect, test } from 'vitest';
import { propertyRuns } from '../support/properties.ts';
import { play, randomFrom } from './world.ts';

const CASES = Math.max(2000, propertyRuns.numRuns);
const STEADY_FAILURES = ['fail', 'hang', 'polluted'];
const TROUBLE = [...STEADY_FAILURES, 'fail', 'skip', 'absent', 0.2, 0.5];

function draw(random) {
  const pick = (items) => items[Math.floor(random() * items.length)];
  const behaviour = () => (random() < 0.8 ? 'pass' : pick(TROUBLE));
  const files = ['a', 'b', 'c'].slice(0, pick([1, 2, 3])).map((path) => {
    const edited = random() < 0.4;
    const [onBase, onHead] = [random() < 0.05, random() < 0.05];
    const unloadable = [
      ...(onBase ? ['base'] : []),
      ...(onHead ? ['head'] : []),
      ...((edited ? random() < 0.1 : onHead) ? ['old-tests'] : []),
      ...((edited ? random() < 0.1 : onBase) ? ['new-tests'] : []),
    ];
    const tests = Array.from({ length: pick([1, 2, 3]) }, (_, index) => {
      const base = behaviour();
      const old = random() < 0.7 ? base : behaviour();
      const isChanged = edited && random() < 0.5;
      const head = isChanged ? pick(['pass', 'pass', 'absent', 'skip', behaviour()]) : old;
      return {
        name: `${path}${'xyz'[index]}`,
        on: { base, head, 'old-tests': old, 'new-tests': isChanged ? behaviour() : base },
      };
    });
    return { path, edited, unloadable, tests };
  });
  const known = files.flatMap(({ tests }) => tests.map(({ name }) => name)).filter(() => random() < 0.3);
  return { files, known, selectable: random() < 0.7, wholeRunMs: pick([100, 600_000]) };
}

/** What each test does in a whole run, read off the world and not off any run. */
function truthOf({ files, known }) {
  return files.flatMap(({ edited, unloadable, tests }) =>
    tests.map(({ name, on }) => {
      const does = (tree) => (unloadable.includes(tree) ? 'unloadable' : on[tree]);
      return {
        name,
        isKnown: known.includes(name),
        edited,
        base: does('base'),
        head: does('head'),
        old: does('old-tests'),
      };
    }),
  );
}

const fails = (behaviour) => behaviour === 'unloadable' || STEADY_FAILURES.includes(behaviour);
const flakes = (behaviour) => typeof behaviour === 'number';

function isSteadyBreak({ base, head, old, edited, isKnown }) {
  if (STEADY_FAILURES.includes(head)) return !isKnown || (base === 'pass' && head !== 'hang');
  if (base === 'pass' && head === 'unloadable') return true;
  return base === 'pass' && edited && fails(old) && old !== 'polluted' && !flakes(head) && !fails(head);
}

function isPlainlySound({ base, head, old, edited, isKnown }) {
  const isSame = base === head && ['pass', 'skip', 'absent', isKnown && 'fail'].includes(base) && old === base;
  const isTidied = edited && base === 'pass' && old === 'pass' && ['pass', 'absent', 'skip'].includes(head);
  return isSame || isTidied;
}

test(`in ${CASES} projects no steady break passes, and no test goes unaccounted for`, () => {
  const seen = { passes: 0, breaks: 0, sound: 0 };
  for (let index = 0; index < CASES; index++) {
    const random = randomFrom(propertyRuns.seed + index * 7919);
    const world = draw(random);
    const [outcome, truth] = [play(world, random), truthOf(world)];
    const listed = new Set(Object.values(outcome.lists).flat());
    const demand = (holds, what) =>
      holds || expect.fail(`Case ${index}: ${what}\n${JSON.stringify({ world, lists: outcome.lists })}`);

    demand(outcome.ended, 'the runs never end');
    // Where base hangs, nobody can know what its tests beyond that one do. The outcome then says so.
    const baseHangs = truth.some(({ base }) => base === 'hang');
    const broken = truth.find((each) => isSteadyBreak(each) && !(baseHangs && each.isKnown));
    demand(!(broken && outcome.passes), `${broken?.name} is broken, and the change passes`);
    const isSound = truth.every(isPlainlySound) && truth.some(({ head }) => head === 'pass');
    demand(!isSound || outcome.passes, 'a sound change is blocked');
    demand(!(outcome.passes && baseHangs) || outcome.notices.length > 0, 'base hangs, and nothing says so');
    for (const { name, base, head, isKnown } of outcome.passes ? truth : []) {
      const needsNoRow =
        head === 'pass' || flakes(head) || [base, head].every((does) => ['skip', 'absent'].includes(does));
      const neverRan = (base === 'unloadable' || baseHangs) && ['skip', 'absent'].includes(head);
      demand(needsNoRow || neverRan || isKnown || listed.has(name), `${name} is in no list`);
      demand(!['unloadable', 'hang'].includes(head), `${name} did not run, and the change passes`);
    }
    seen.passes += Number(outcome.passes);
    seen.breaks += Number(Boolean(broken));
    seen.sound += Number(isSound);
  }
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(CASES / 10);
});
