/** What can go wrong around a pipeline, and how each fault is brought about. */
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { secondaryLimit } from '../stand-ins/github.ts';
import { answer } from '../stand-ins/github-server.ts';
import { call, dropStream, httpError, say } from '../stand-ins/model.ts';
import { temporaryFolder } from '../support/repository.ts';
import { QUOTE } from '../support/sample-project.ts';
import { confirm, refute } from '../support/scripted.ts';

const AT_ONCE = { 'retry-after': '0' };

export const MODEL_FAULTS = {
  'refuses the key': httpError(401),
  'is retired': httpError(404),
  'finds the request too large': httpError(413),
  'limits the rate': httpError(429, { headers: AT_ONCE }),
  'is overloaded': httpError(529, { headers: AT_ONCE }),
  'cuts the socket': dropStream('socket'),
  'breaks off a confirmation': { ...confirm(), drop: 'early' },
  'sends an error after a confirmation': { ...confirm(), drop: 'event' },
  'refuses in the midst of a confirmation': { ...confirm(), stopReason: 'refusal' },
  'runs out of tokens in a confirmation': { ...confirm(), stopReason: 'max_tokens' },
  'says nothing': { content: [] },
  'confirms in prose': say('CONFIRMED'),
  'calls an unknown tool': call('Approve', {}),
  'sends junk as its verdict': call('Verdict', { verdict: ['CONFIRMED'], evidence: 7 }),
  'confirms with no quote': confirm({ evidence: [] }),
  'invents a quote': confirm({ evidence: [{ ...QUOTE, quote: 'return value;' }] }),
  'cites a probe that never ran': refute({ probe: 'probe-9' }),
  'spends the budget': { ...say('Let me think.'), usage: { output_tokens: 1e6 } },
};

/** Each may first `proceed`, so that the request takes effect although it is answered with an error. */
export const GITHUB_FAULTS = {
  'refuses the token': () => answer(401, { message: 'Bad credentials' }),
  'withholds permission': () => answer(403, { message: 'Resource not accessible by integration' }),
  'limits the rate': () => secondaryLimit(AT_ONCE),
  'is down': () => answer(503, {}, AT_ONCE),
  'loses its answer': (proceed) => proceed() && answer(502, {}, AT_ONCE),
  'is hidden by a proxy': () => answer(200, Buffer.from('<h1>Sign in</h1>'), { 'content-type': 'text/html' }),
};

/** A token that is refused for one request, and accepted for the next, is not a fault that GitHub has. */
export const OUTAGES = Object.fromEntries(
  Object.entries(GITHUB_FAULTS).filter(([name]) => !/token|permission/.test(name)),
);

export const ARTIFACT_FAULTS = {
  'is full': answer(403, { code: 'permission_denied', msg: 'insufficient usage to create artifact' }),
  'has the name already': answer(409, { code: 'already_exists', msg: 'an artifact with this name already exists' }),
  'says no': answer(200, { ok: false }),
};

/** Shell commands, run in place of bubblewrap. */
export const SANDBOX_FAULTS = {
  fails: 'echo "bwrap: No permissions to create new namespace" >&2; exit 1',
  'runs nothing and exits 0': 'exit 0',
  'dies at once': 'kill -KILL $$',
  'dies midway': 'exec timeout --foreground --signal=KILL 0.2 "$bwrap" "$@"',
};

/** Gives a function to call for each request. It returns the fault while the spell lasts. */
export function during(spell, faults) {
  let calls = 0;
  return () => (spell && ++calls >= spell.from && calls < spell.from + spell.times ? faults[spell.fault] : undefined);
}

/** A folder for the front of PATH. Calls overlap, so each takes its number by making a folder. */
export function faultySandbox({ fault, from, times }) {
  const [bin, calls] = [temporaryFolder(), temporaryFolder()];
  const script = `#!/bin/sh
bwrap=${execFileSync('sh', ['-c', 'command -v bwrap'], { encoding: 'utf8' }).trim()}
call=1
while [ -d ${calls} ] && ! mkdir ${calls}/$call 2>/dev/null; do call=$((call + 1)); done
if [ $call -ge ${from} ] && [ $call -lt ${from + times} ]; then ${SANDBOX_FAULTS[fault]}; fi
exec "$bwrap" "$@"
`;
  writeFileSync(join(bin, 'bwrap'), script, { mode: 0o755 });
  return bin;
}
