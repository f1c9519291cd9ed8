/** One use of the command line for every two of STRESS_RUNS, in a checkout that is full of secrets. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { withVerifier } from '../github/scripts.ts';
import { say, startModel } from '../stand-ins/model.ts';
import { bareEnvironment, dist, modelEnvironment } from '../support/command-line.ts';
import { makeRepository, temporaryFolder, textsBelow } from '../support/repository.ts';
import { CLAMP, PROJECT } from '../support/sample-project.ts';
import { confirm } from '../support/scripted.ts';
import { seeds } from './scenario.ts';
import { plantSecrets, snoop } from './secrets.ts';

/** Each works on the broken change, which lies uncommitted in the working tree. */
const COMMANDS = [
  ['verify'],
  ['hook'],
  ['audit'],
  ['verify', '--sandbox', 'none'],
  ['run', 'general-purpose', 'Look around.'],
];

for (const seed of seeds([1, 4], 2)) {
  const args = COMMANDS[seed % COMMANDS.length];
  test(`command ${seed}: refuter ${args.join(' ')}`, async () => {
    const planted = plantSecrets(seed);
    const claims = { '.github/refuter-claims.md': '- clamp is pure.\n' };
    const { root, write } = makeRepository({ ...PROJECT, ...claims, ...planted.tracked });
    write({ ...planted.ignored, 'src/clamp.js': CLAMP.broken });
    const verifier = withVerifier(({ index }) => (index === 0 ? snoop() : confirm()));
    const model = await startModel((turn) =>
      args[0] === 'run' ? [snoop(), say('Done.')][turn.index] : verifier(turn),
    );
    onTestFinished(model.close);

    const [out, cache] = [temporaryFolder(), temporaryFolder()];
    const env = { ...bareEnvironment(), ...modelEnvironment(model), ...planted.env, XDG_CACHE_HOME: cache };
    const child = spawn(process.execPath, [`${dist()}/cli.js`, ...args, '--out', out], { cwd: root, env });
    child.stdin.end('{"session_id": "one"}');
    const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);

    const requests = JSON.stringify(model.requests.map(({ body }) => body));
    const texts = { stdout, stderr, requests, ...(await textsBelow(out)), ...(await textsBelow(cache)) };
    expect(planted.leaksIn(texts, { key: model.key })).toEqual([]);
    // The search could have found something: the secrets did reach the places that it covers.
    expect(requests, stdout + stderr).toContain('Setup sees ***');
    if (!['verify', 'hook'].includes(args[0])) return;
    expect(texts[join(out, 'logs/tests-head.log')]).toContain('The test sees "***" *** a plain value');
    expect(stdout).toContain('tells when clamp breaks');
    if (!args.includes('none')) expect(Object.values(await textsBelow(cache)).join()).toContain('***xxx');
  });
}
