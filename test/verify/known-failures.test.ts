import { describe, expect, test } from 'vitest';
import { UsageError } from '../../src/core/errors.ts';
import { Secrets } from '../../src/core/secrets.ts';
import { localRevisions, oneCommit } from '../../src/git/revisions.ts';
import { withTarget } from '../../src/verify/run/target.ts';
import { bareEnvironment } from '../support/command-line.ts';
import { makeRepository } from '../support/repository.ts';

const FILE = '.github/refuter.yml';
const WORKFLOW = { '.github/workflows/refuter.yml': 'name: Refuter\n' };
const BASE = { [FILE]: 'known-failures: [old]\nmax-cost: 1\n', 'src/a.js': 'export const a = 1;\n' };
const OWN = { [FILE]: 'known-failures: [new]\nmax-cost: 9\n' };

function settingsOf({ root }, locate, { given = {}, env: more = {} } = {}) {
  const caller = { cwd: root, given, env: { ...bareEnvironment(), ...more }, secrets: new Secrets() };
  return withTarget(caller, locate, async ({ settings }) => settings);
}

function committed(changes, options = undefined) {
  const repository = makeRepository(BASE);
  return settingsOf(repository, localRevisions({ base: repository.base, head: repository.commit(changes) }), options);
}

describe('the known failures of a commit', () => {
  test.each([
    ["the settings file and the gate's workflow", { ...OWN, ...WORKFLOW }, ['new']],
    ["the settings file's name", { [FILE]: null, '.github/refuter.yaml': OWN[FILE] }, ['new']],
    ['code too', { ...OWN, ...WORKFLOW, 'src/a.js': '' }, ['old']],
    ['another workflow too', { ...OWN, '.github/workflows/ci.yml': 'name: CI\n' }, ['old']],
    [
      "code, by moving it to the workflow's name",
      { ...OWN, 'src/a.js': null, [Object.keys(WORKFLOW)[0]]: BASE['src/a.js'] },
      ['old'],
    ],
  ])('that changes %s', async (_, changes, knownFailures) => {
    expect(await committed(changes)).toMatchObject({ knownFailures });
  });

  test('are those of the flag, if it is given', async () => {
    expect(await committed(OWN, { given: { knownFailures: 'flag' } })).toMatchObject({ knownFailures: ['flag'] });
  });
});

test("a commit that changes the settings file alone has its own list, and every other setting stays base's", async () => {
  expect(await committed(OWN)).toMatchObject({ knownFailures: ['new'], maxCost: 1 });
});

test("the workflow that is running is the gate's, whatever its name", async () => {
  const env = { GITHUB_WORKFLOW_REF: 'acme/widgets/.github/workflows/gate.yml@refs/pull/1/merge' };
  const changes = { ...OWN, '.github/workflows/gate.yml': 'name: Gate\n' };
  expect(await committed(changes, { env })).toMatchObject({ knownFailures: ['new'] });
});

test.each([
  [{ [FILE]: 'known-failures: [new\n' }, 'is not valid YAML'],
  [{ [FILE]: 'known-failure: new\n' }, 'has no setting "known-failure"'],
  [{ '.github/refuter.yaml': OWN[FILE] }, 'only one can count'],
])('a change that only breaks the settings file is told so (%#)', async (changes, cause) => {
  const error = await committed(changes).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UsageError);
  expect(error.message).toMatch(new RegExp(`^This change leaves the settings file unusable.*${cause}`));
});

test.each([
  ['verify', localRevisions({})],
  ['doctor', oneCommit()],
])("the user's own working tree has its own list, for %s", async (_, locate) => {
  const repository = makeRepository(BASE);
  repository.write({ ...OWN, 'src/a.js': '' });
  expect(await settingsOf(repository, locate)).toMatchObject({ knownFailures: ['new'] });
});
