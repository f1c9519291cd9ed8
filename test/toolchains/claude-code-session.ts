/** Runs one session of the real Claude Code, where there is no network but loopback. It prints what the models were sent. */
import { execFile } from 'node:child_process';
import { call, say, startModel } from '../stand-ins/model.ts';

const { client, flags, steps, verifier, env } = JSON.parse(process.argv[2]);
const coding = await startModel(() => {
  const step = steps.shift();
  return step ? call('Bash', step) : say('Done.');
});
const reviewing = await startModel(({ tools }) => (tools.includes('Verdict') ? verifier : call('TestSummary', {})), {
  key: 'sk-ant-stand-in-for-the-hook',
});

const hook = { type: 'command', command: `${env.HOOK} --base-url ${reviewing.url}` };
const settings = JSON.stringify({ hooks: { Stop: [{ hooks: [hook] }] } });
const variables = {
  ...env,
  ANTHROPIC_API_KEY: coding.key,
  ANTHROPIC_BASE_URL: coding.url,
  REFUTER_API_KEY: reviewing.key,
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
};
const args = ['-p', 'Simplify clamp.', '--settings', settings, '--allowedTools', 'Bash', ...flags];
execFile(client, args, { env: variables }, async (error) => {
  const sent = coding.requests.map(({ last }) => last);
  console.log(JSON.stringify({ error: error?.message, sent, reviews: reviewing.requests.length }));
  await Promise.all([coding.close(), reviewing.close()]);
}).stdin.end();
