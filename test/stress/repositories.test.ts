// Draws small repositories, runs their own commands as their CI would, and holds Refuter's suite against the result.
import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { suiteOf } from '../suite/suite-of.ts';
import { randomFrom } from '../suite/world.ts';
import { bareEnvironment } from '../support/command-line.ts';
import { makeRepository } from '../support/repository.ts';
import { seeds } from './scenario.ts';

const PARTS = ['unit', 'deep', 'integration', 'tap', 'lint'];
/** Each step checks the parts in its folder, so a script that lacks a step leaves that part to another script. */
const STEPS = {
  unit: 'node --test test/*.test.js',
  deep: 'node --test test/deep/',
  tap: 'node checks/tap.js',
  lint: 'node checks/lint.js',
  integration: 'node --test integration/',
};

const nodeTest = (title, body) => `const assert = require('node:assert');
require('node:test')('${title}', () => { ${body}; });\n`;

function draw(random) {
  const pick = (items) => items[Math.floor(random() * items.length)];
  const shuffled = (items) =>
    items
      .map((item) => [random(), item])
      .sort()
      .map(([, item]) => item);
  const parts = ['unit', ...PARTS.slice(1).filter(() => random() < 0.6)];
  const inTest = shuffled(parts.filter((part) => !['deep', 'integration'].includes(part) || random() < 0.5));
  return {
    parts,
    inTest,
    // What `test` leaves out has a script of its own, under a name that may or may not look like a test's.
    otherScript: pick(['test:integration', 'test:suite', 'verify']),
    chain: pick(['&&', 'pre', 'post', 'sh']),
    // These need a variable that the job sets, and so fail on both sides in the sandbox.
    needy: parts.filter(() => random() < 0.15),
    hasOldFailure: random() < 0.5,
    workspace: pick([null, null, 'by name', 'by path']),
    change: pick(['sound', 'break', 'break', 'break', 'add a failing test']),
    target: pick(parts),
  };
}

function scriptsOf({ parts, inTest, otherScript, chain }) {
  const [first, ...rest] = inTest.map((part) => STEPS[part]);
  const others = parts.filter((part) => !inTest.includes(part)).map((part) => STEPS[part]);
  const tail = rest.join(' && ') || 'true';
  const chains = {
    '&&': { test: `${first} && ${tail}` },
    pre: { pretest: first, test: tail },
    post: { test: first, posttest: tail },
    sh: { test: 'sh all.sh' },
  };
  const scripts = { ...chains[chain], ...(others.length > 0 && { [otherScript]: others.join(' && ') }) };
  return { scripts, 'all.sh': ['set -e', first, ...rest].join('\n') };
}

function filesOf(drawn) {
  const { parts, needy, hasOldFailure, workspace } = drawn;
  const { scripts, ...shell } = scriptsOf(drawn);
  const holds = (part, up) =>
    `${needy.includes(part) ? 'process.env.FROM_THE_JOB && ' : ''}require('${up}/values.js').${part} === 1`;
  const checks = {
    unit: { 'test/unit.test.js': nodeTest('unit', `assert(${holds('unit', '..')})`) },
    deep: { 'test/deep/deep.test.js': nodeTest('deep', `assert(${holds('deep', '../..')})`) },
    integration: { 'integration/all.test.js': nodeTest('all', `assert(${holds('integration', '..')})`) },
    lint: { 'checks/lint.js': `process.exit(${holds('lint', '..')} ? 0 : 1);` },
    tap: {
      'checks/tap.js': `const ok = ${holds('tap', '..')};
console.log('TAP version 13\\n' + (ok ? 'ok' : 'not ok') + ' 1 - tap\\n1..1');
process.exitCode = ok ? 0 : 1;`,
    },
  };
  const from = { 'by name': '@drawn/values', 'by path': '../values/index.js' }[workspace] ?? './index.js';
  const app = {
    'package.json': JSON.stringify({ name: 'app', scripts }),
    'values.js': `module.exports = require('${from}');`,
    'test/always.test.js': nodeTest('always passes', ''),
    ...(hasOldFailure && { 'test/a-old.test.js': nodeTest('old', 'assert(process.env.FROM_THE_JOB)') }),
    ...shell,
    ...Object.assign({}, ...parts.map((part) => checks[part])),
  };
  if (!workspace) return { ...app, 'index.js': valuesOf() };
  return {
    '.gitignore': 'node_modules\npackage-lock.json\n',
    'package.json': JSON.stringify({ private: true, workspaces: ['packages/*'] }),
    ...Object.fromEntries(Object.entries(app).map(([path, text]) => [`packages/app/${path}`, text])),
    'packages/values/package.json': JSON.stringify({ name: '@drawn/values', scripts: { test: 'node --test' } }),
    'packages/values/own.test.js': nodeTest('loads', "require('./index.js')"),
    'packages/values/index.js': valuesOf(),
  };
}

const valuesOf = (more = {}) =>
  `module.exports = ${JSON.stringify({ ...Object.fromEntries(PARTS.map((part) => [part, 1])), ...more })};\n`;

function changeOf({ change, target, workspace }) {
  const source = workspace ? 'packages/values/index.js' : 'index.js';
  if (change !== 'add a failing test') return { [source]: valuesOf({ [change === 'break' ? target : 'unused']: 2 }) };
  const folder = { deep: 'test/deep', integration: 'integration' }[target] ?? 'test';
  return { [`${workspace ? 'packages/app/' : ''}${folder}/new.test.js`]: nodeTest('new', 'assert.fail()') };
}

/** As the team's CI runs them: every script, with the job's variable. */
function ownCommandsPass({ root }, drawn) {
  const link = 'mkdir -p node_modules/@drawn && ln -s ../../packages/values node_modules/@drawn/ && cd packages/app';
  const command = `${drawn.workspace ? link : 'true'} && npm test && npm run --if-present ${drawn.otherScript}`;
  const env = { ...bareEnvironment(), FROM_THE_JOB: '1' };
  const { status } = spawnSync('sh', ['-c', `(${command}); status=$?; rm -rf node_modules; exit $status`], {
    cwd: root,
    env,
  });
  return status === 0;
}

test.each(seeds([7, 8]))(
  'repository %i: what its own commands fail never passes, and what is plainly sound does',
  async (seed) => {
    const drawn = draw(randomFrom(seed * 7919));
    const repository = makeRepository(filesOf(drawn));
    expect(ownCommandsPass(repository, drawn)).toBe(true);
    const head = repository.commit(changeOf(drawn));
    const isSound = ownCommandsPass(repository, drawn);
    expect(isSound).toBe(drawn.change === 'sound');

    const { reason, questions, lists } = await suiteOf({ ...repository, head }, { knownFailures: ['old'] });
    const account = JSON.stringify({ drawn, reason, lists });
    const passes = reason === 'intact' && questions.length === 0;
    const isAllInReach = drawn.needy.length === 0 && drawn.parts.length === drawn.inTest.length;
    if (!isSound || isAllInReach) expect(passes, account).toBe(isSound);
  },
);
