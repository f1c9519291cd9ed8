// The plan and every decision of the suite, with no sandbox. real-runs.test.ts takes each path once with one.
import { join } from 'node:path';
import { NO_CACHE } from '../../src/core/cache.ts';
import { planProjects } from '../../src/ecosystems/plan/plan.ts';
import { baseCache } from '../../src/suite/base-cache.ts';
import { runSuite } from '../../src/suite/run-suite.ts';
import { planRequest } from '../ecosystems/planning.ts';
import { edited } from '../git/in-memory.ts';
import { temporaryFolder, writeFiles } from '../support/repository.ts';
import { script } from './changes.ts';
import { playCommand } from './played-node.ts';
import { summarized } from './suite-of.ts';

/** A test file for the played runner. Each entry is a title and the body of its test. */
export const playedTests = (tests, prelude = '') =>
  [prelude, ...Object.entries(tests).map(([title, body]) => `test('${title}', () => {\n  ${body};\n});`)].join('\n');

const clamp = (body) => ({ 'src/clamp.js': `exports.clamp = (value, low, high) => ${body};` });

export const [KEEPS, CAPS] = ['keeps a value in range', 'caps at the top'];
export const REQUIRE = "const { clamp } = require('../src/clamp.js');";
export const SAMPLE = {
  ...script('node --test'),
  ...clamp('Math.min(Math.max(value, low), high)'),
  'test/clamp.test.js': playedTests(
    { [KEEPS]: 'assert.equal(clamp(5, 1, 9), 5)', [CAPS]: 'assert.equal(clamp(12, 1, 9), 9)' },
    REQUIRE,
  ),
};
export const SOUND = clamp('Math.max(Math.min(value, high), low)');
/** Wrong for 0, which the sample does not try. */
export const SUBTLE = clamp('Math.min(Math.max(value || low, low), high)');
export const BROKEN = clamp('Math.max(value, low)');
export const OLD_FAILURE = { 'test/old.test.js': playedTests({ 'has always failed': 'assert.fail("old")' }) };
export const MORE = { 'test/more.test.js': playedTests({ more: '' }) };
export const editedTests = (from, to) => ({ 'test/clamp.test.js': SAMPLE['test/clamp.test.js'].replace(from, to) });

/** The suite of a change to the sample project, whose base also has `baseFiles`. */
export const played = (change, baseFiles, options) => playedSuite({ ...SAMPLE, ...baseFiles }, change, options);

/**
 * As `suiteOf`, for a change to these files, or for their one commit. It takes the options of a plan too. `setupFailsOn`
 * names the sides on which every step of setup fails, `told` replaces what a side tells of itself, and `runTests` takes
 * the place of the played runner.
 */
export async function playedSuite(files, change, options = {}) {
  const { setupFailsOn = [], cache = NO_CACHE, env = {}, globals, told, runTests = play } = options;
  const request = await planRequest(files, change, options);
  const [plan, out] = [await planProjects(request), temporaryFolder()];
  const { revisions } = request;
  const commits = { [revisions.base]: edited({}, files), [revisions.head]: edited(edited({}, files), change ?? {}) };

  async function play({ commit }, { path: folder, testCommand }, { select, edits = [] }) {
    const changes = edits.map(({ path, from, content }) => [path, from ? (commits[from][path] ?? null) : content]);
    const files = edited(commits[commit], Object.fromEntries(changes));
    return playCommand(testCommand, { files, folder, select, globals });
  }

  function side(name) {
    const failure = (step) => ({ step, result: { output: '' }, log: emptyLog(join(out, `logs/setup-${name}.log`)) });
    const setUp = async () => (setupFailsOn.includes(name) ? plan.sides[name].setup.map(failure) : []);
    return { ...NOTHING_TO_TELL, ...told, name, commit: revisions[name], setUp, setUpAgain: setUp };
  }

  const subject = { ...request, plan, sides: { base: side('base'), head: side('head') } };
  const job = { out, signal: new AbortController().signal, deadline: Date.now() + 600_000, onProgress() {} };
  const logged = (side, target, how) => runTests(side, target, { ...how, log: emptyLog(how.log) });
  return summarized(await runSuite(subject, job, baseCache(cache, subject, env), logged), out);
}

const NOTHING_TO_TELL = {
  refusal: async () => null,
  serviceNotices: async () => [],
  missingContent: async () => [],
  redact: (data) => data,
};

function emptyLog(path) {
  writeFiles('/', { [path]: '' });
  return path;
}
