import { execFile } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { SERVER } from '../github/hub.ts';
import { REPOSITORY, TOKENS } from '../stand-ins/github.ts';
import { dist } from '../support/command-line.ts';
import { temporaryFolder, writeFiles } from '../support/repository.ts';

export const ROOT = resolve(import.meta.dirname, '../..');

export function tool(name, args, { cwd, env = {} }) {
  const options = { cwd, env: { PATH: process.env.PATH, HOME: temporaryFolder(), ...env } };
  return new Promise((done) =>
    execFile(name, args, options, (error, stdout, stderr) =>
      done({ status: error ? error.code : 0, log: stdout + stderr }),
    ),
  );
}

/** Runs the workflow's text, unchanged, on this machine. Each action that it names is served from a folder. */
export function act(hub, event, workflow, workspace = hub.checkout(event)) {
  const folder = temporaryFolder();
  const repository = { default_branch: 'main', full_name: REPOSITORY };
  const payload = { number: event.payload.pull_request?.number, repository, ...event.payload };
  writeFiles(folder, { 'workflow.yml': workflow, 'event.json': JSON.stringify(payload) });
  cpSync(join(ROOT, 'action.yml'), join(folder, 'refuter/action.yml'));
  cpSync(dist(), join(folder, 'refuter/dist'), { recursive: true });

  const actions = [...workflow.matchAll(/uses: ([\w-]+\/([\w-]+)@\w+)/g)].filter(([, , name]) => name !== 'checkout');
  const placeOf = (name) => (name === 'refuter' ? join(folder, name) : join(import.meta.dirname, 'actions', name));
  const env = {
    ...hub.artifacts.env,
    ANTHROPIC_BASE_URL: hub.model.url,
    ARTIFACT_CLIENT: join(ROOT, 'node_modules/@actions/artifact/lib/artifact.js'),
    GITHUB_API_URL: hub.github.url,
    GITHUB_REF: event.ref,
    GITHUB_REPOSITORY: REPOSITORY,
    GITHUB_SERVER_URL: SERVER,
  };
  const args = [
    [event.name, '--workflows', join(folder, 'workflow.yml'), '--eventpath', join(folder, 'event.json')],
    ['--platform', 'ubuntu-latest=-self-hosted', '--container-daemon-socket', '-', '--action-offline-mode'],
    ['--no-cache-server', '--cache-server-addr', '127.0.0.1', '--artifact-server-addr', '127.0.0.1'],
    ['--secret', `GITHUB_TOKEN=${TOKENS.workflow}`, '--secret', `ANTHROPIC_API_KEY=${hub.model.key}`],
    ...actions.map(([, reference, name]) => ['--local-repository', `${reference}=${placeOf(name)}`]),
    ...Object.entries(env).map(([name, value]) => ['--env', `${name}=${value}`]),
  ];
  const isolated = { ACT_DISABLE_VERSION_CHECK: '1', DOCKER_HOST: `unix://${folder}/none.sock` };
  return tool('act', args.flat(), { cwd: workspace, env: isolated });
}
