import { expect, onTestFinished, test } from 'vitest';
import { OIDC, TOKENS } from '../stand-ins/github.ts';
import { answer, serve } from '../stand-ins/github-server.ts';
import { CLAMP } from '../support/sample-project.ts';
import { everythingShown, NO_KEY, openHub } from './hub.ts';

const CANARY = 'Zq7-plain-canary-with-no-prefix';
const base64 = (text) => Buffer.from(text).toString('base64');

test('a test that prints its environment finds no key, and a secret that it was given shows nowhere', async () => {
  const hub = await openHub({ 'print.sh': 'echo 1..1; echo ok 1 - prints' });
  hub.push({
    'print.sh': `echo 1..1; echo "not ok 1 - saw $CANARY $(printf %s "$CANARY" | base64) \${#CANARY}"; env; exit 1`,
  });
  const run = await hub.run(hub.pullRequest(), {
    inputs: { 'test-env': 'CANARY', 'test-command': 'sh print.sh' },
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
  const unpermitted = await hub.runHere(hub.pullRequest(), { inputs });
  expect(unpermitted).toMatchObject({ status: 1, summary: expect.stringContaining('id-token: write') });
});
