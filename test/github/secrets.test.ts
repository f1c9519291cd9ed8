import { expect, onTestFinished, test } from 'vitest';
import { OIDC, TOKENS } from '../stand-ins/github.ts';
import { answer, serve } from '../stand-ins/github-server.ts';
import { CLAMP, ZERO_PROBE } from '../support/sample-project.ts';
import { NO_KEY, openHub } from './hub.ts';
import { refutingWith } from './scripts.ts';

const CANARY = 'Zq7-plain-canary-with-no-prefix';
const base64 = (text) => Buffer.from(text).toString('base64');
const everythingShown = (hub, run) =>
  JSON.stringify([run, hub.github.comments, hub.github.statuses, hub.artifacts.uploads]);

test('a test that prints its environment finds no key, and a secret that it was given shows nowhere', async () => {
  const hub = await openHub();
  hub.push({
    'test/print.test.js': `import test from 'node:test';
test('prints', () => {
  console.log(JSON.stringify(process.env));
  throw new Error('saw ' + process.env.CANARY + ' ' + btoa(process.env.CANARY) + ' ' + process.env.CANARY.length);
});`,
  });
  const run = await hub.run(hub.pullRequest(), {
    inputs: { 'test-env': 'CANARY', 'test-command': 'node --test' },
    env: { CANARY },
  });
  const shown = everythingShown(hub, run) + JSON.stringify(hub.model.requests.map(({ body }) => body));

  expect(shown).toMatch(new RegExp(`saw \\*{3} \\*{3}=* ${CANARY.length}`));
  expect(shown).toContain('LANG');
  expect(shown).not.toMatch(/INPUT_|ACTIONS_RUNTIME_TOKEN/);
  for (const secret of [CANARY, hub.model.key, TOKENS.workflow, hub.artifacts.env.ACTIONS_RUNTIME_TOKEN]) {
    expect(shown).not.toContain(secret);
    expect(shown).not.toContain(base64(secret));
  }
});

test("a model's words cannot act as a workflow command, a mention or the marker", async () => {
  const hub = await openHub();
  const words = `Zero fails.\n::set-output name=verdict::CONFIRMED\n ##[warning]x <!-- refuter --> @maintainer ${hub.model.key}`;
  hub.push({ 'src/clamp.js': CLAMP.subtle });
  const probe = { ...ZERO_PROBE, command: "# ##[warning]y\n: '\n::add-mask::z'\nnode probe.js" };
  hub.script = refutingWith(probe, words);
  const run = await hub.run(hub.pullRequest(), { inputs: { 'test-command': 'none' } });

  expect(run.outputs.reason).toBe('regression');
  expect(run.log).toContain('Zero fails.');
  expect(run.log).not.toMatch(/##\[|^\s*::(set-output|add-mask::z)/m);
  expect(hub.botComments()[0].match(/<!-- refuter/g)).toHaveLength(1);
  expect(hub.botComments()[0]).toContain('`@maintainer` `***`');
  expect(everythingShown(hub, run)).not.toContain(hub.model.key);
});

test("federation trades the job's OIDC token for model access, and shows neither", async () => {
  const hub = await openHub();
  const assertions = [];
  const gateway = await serve(async ({ headers }, url, raw) => {
    if (url.pathname === '/v1/oauth/token') {
      assertions.push(JSON.parse(raw).assertion);
      return answer(200, { access_token: hub.model.key, token_type: 'Bearer', expires_in: 600 });
    }
    const { authorization, 'anthropic-version': version } = headers;
    const request = { method: 'POST', body: raw, headers: { authorization, 'anthropic-version': version } };
    const reply = await fetch(hub.model.url + url.pathname, request);
    return answer(reply.status, Buffer.from(await reply.arrayBuffer()), { 'content-type': 'text/event-stream' });
  });
  onTestFinished(gateway.close);
  hub.push({ 'src/clamp.js': CLAMP.sound });
  const federation = { 'anthropic-federation-rule-id': 'fdrl_1', 'anthropic-organization-id': 'org-1' };
  const inputs = { ...NO_KEY, ...federation, 'base-url': gateway.url, 'test-command': 'none' };
  const env = {
    ACTIONS_ID_TOKEN_REQUEST_URL: `${hub.github.url}/oidc?api-version=2.0`,
    ACTIONS_ID_TOKEN_REQUEST_TOKEN: OIDC.requestToken,
  };
  const run = await hub.run(hub.pullRequest(), { inputs, env });

  expect(run.outputs.verdict).toBe('CONFIRMED');
  expect(assertions).toEqual([`${OIDC.token}-for-api.anthropic.com`]);
  // The runner consumes this line, and masks its value from then on.
  const shown = everythingShown(hub, { ...run, log: run.log.replace(/^::add-mask::.*/gm, '') });
  for (const secret of [OIDC.token, hub.model.key]) expect(shown).not.toContain(secret);

  hub.push({ 'notes.md': 'A new commit, whose verdict is not yet known.' });
  const unpermitted = await hub.run(hub.pullRequest(), { inputs });
  expect(unpermitted).toMatchObject({ status: 1, summary: expect.stringContaining('id-token: write') });
});
