/** Runs the built action once, through a scenario. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { NO_KEY, openHub } from '../github/hub.ts';
import { withVerifier } from '../github/scripts.ts';
import { TOKENS } from '../stand-ins/github.ts';
import { startCache } from '../stand-ins/github-cache.ts';
import { bareEnvironment } from '../support/command-line.ts';
import { fingerprint, temporaryFolder, textsBelow, writeFiles } from '../support/repository.ts';
import { CLAMP } from '../support/sample-project.ts';
import { confirm, refute } from '../support/scripted.ts';
import { ARTIFACT_FAULTS, during, faultySandbox, GITHUB_FAULTS, MODEL_FAULTS } from './faults.ts';
import { plantSecrets, snoop, unpacked, withRecord } from './secrets.ts';

const LEAVES_A_DAEMON = {
  'test/daemon.test.js': `import { spawn } from 'node:child_process';
spawn('sleep', ['300'], { detached: true, stdio: 'ignore' }).unref();
`,
};

const EVENTS = {
  'pull request': (hub) => hub.pullRequest(),
  comment: (hub) => hub.comment('writer', '/refuter verify'),
  queue: (hub) => hub.mergeGroup(),
};

const OUTPUT_FOLDER = /^refuter-job-/;
/** @actions/cache leaves a folder of its own for the runner to remove, and a kill may leave an entry that it was saving. */
const OF_THE_CACHE = /^([\da-f-]{36}|refuter-[\da-f]{64})$/;

export async function runPipeline({ event: kind, change, kill, ...spells }, seed) {
  const planted = plantSecrets(seed);
  const hub = await openHub({ ...LEAVES_A_DAEMON, ...planted.tracked });
  const head = hub.push({ 'src/clamp.js': CLAMP[change] });
  const event = EVENTS[kind](hub);
  const workspace = hub.checkout(event);
  writeFiles(workspace, planted.ignored);
  const checkoutBefore = fingerprint(workspace);
  const temp = temporaryFolder();
  // The cache and the artifacts share one address, so a run has one of the two stand-ins.
  const cache = await startCache();
  onTestFinished(cache.close);
  const hasCache = !spells.artifacts && seed % 2 === 0;
  const env = { ...planted.env, ...(hasCache && cache.envFor(event.ref)), RUNNER_TEMP: temp, TMPDIR: temp };

  const modelFault = during(spells.model, MODEL_FAULTS);
  const githubFault = during(spells.github, GITHUB_FAULTS);
  const artifactFault = during(spells.artifacts, ARTIFACT_FAULTS);
  const verifier = honestVerifier(change);
  const PATH = [spells.sandbox && faultySandbox(spells.sandbox), bareEnvironment().PATH].filter(Boolean).join(':');

  const { child, done } = hub.start(event, { workspace, env: { ...env, PATH } });
  const countRequest = killer(child, kill);
  hub.script = (turn) => countRequest() ?? modelFault() ?? verifier.script(turn);
  hub.github.intercept = (_, proceed) => countRequest() ?? githubFault()?.(proceed);
  hub.artifacts.intercept = () => countRequest() ?? artifactFault();

  const ended = await done;
  const left = readdirSync(temp).filter((name) => OUTPUT_FOLDER.test(name));
  const shown = {
    log: ended.log,
    'the summary and outputs': JSON.stringify([ended.summary, ended.outputs]),
    requests: JSON.stringify(hub.model.requests.map(({ body }) => body)),
    comments: hub.botComments().map(withRecord).join('\n'),
    statuses: JSON.stringify(hub.github.statuses),
    artifacts: hub.artifacts.uploads.flatMap(({ files }) => Object.values(files)).join('\n'),
    cache: cache.entries.map(({ archive }) => archive && unpacked(archive)).join('\n'),
    ...Object.assign({}, ...(await Promise.all(left.map((name) => textsBelow(join(temp, name)))))),
  };
  return {
    ...ended,
    leaks: planted.leaksIn(shown, { key: hub.model.key, token: TOKENS.workflow }),
    wasSignalled: child.killed,
    wasConfirmed: verifier.hasConfirmed,
    states: hub.states(kind === 'queue' ? event.sha : head),
    comments: hub.botComments(),
    stored: storedResult(temp),
    checkoutBefore,
    // The output folder is the run's product, which later steps read and the runner removes.
    leftovers: () => readdirSync(temp).filter((name) => !OUTPUT_FOLDER.test(name) && !OF_THE_CACHE.test(name)),
    runAgain: () => hub.run(event, { workspace, env, inputs: { ...NO_KEY, 'test-command': 'none' } }),
  };
}

/** It probes, and then refutes the subtle change alone: the broken one is the suite's to catch. */
function honestVerifier(change) {
  let hasProbed = false;
  const verifier = {
    hasConfirmed: false,
    script: withVerifier(() => {
      if (!hasProbed) {
        hasProbed = true;
        return snoop();
      }
      verifier.hasConfirmed = change !== 'subtle';
      return verifier.hasConfirmed ? confirm() : refute();
    }),
  };
  return verifier;
}

/** Gives a function to call for each request. */
function killer(child, kill) {
  let requests = 0;
  const count = () => {
    if (requests++ === kill?.afterRequests) setTimeout(() => child.kill(kill.signal), kill.delayMs);
  };
  count();
  return count;
}

/** The text of result.json, which a kill may have cut short. */
function storedResult(temp) {
  const path = readdirSync(temp)
    .map((name) => join(temp, name, 'result.json'))
    .find(existsSync);
  return path ? readFileSync(path, 'utf8') : '';
}
