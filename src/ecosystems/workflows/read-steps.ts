import type { CommitFiles } from '../repository/commit-files.ts';
import type { Field } from '../repository/formats.ts';
import { pathFrom } from '../repository/layout.ts';
import { actionIn, holds, type Scope, textOf, textsOf, withContexts } from './expressions.ts';
import { SECRET_MARK, type Step, UNKNOWN } from './job.ts';

/** A line that gives later steps a variable whose value needs no shell. */
const SETS_PLAIN_VARIABLE = /^echo +(["']?)(\w+)=([^$`"'\\\n]*)\1 *>> *"?\$\{?GITHUB_ENV\}?"? *$/gm;
const SETS_PLAIN_OUTPUT =
  /^echo +(["']?)([\w-]+)=((?:\$GITHUB_WORKSPACE|[^$`"'\\\n])*)\1 *>> *"?\$\{?GITHUB_OUTPUT\}?"? *$/gm;
const SETS_VARIABLE = /\b(\w+)(?:=|<<).*\bGITHUB_ENV\b/g;
/** Actions that only run the command in one of their inputs, again or with a display. */
const RUNS_ITS_INPUT = /\/(retry|retry-action|wretry\.action|setup-xvfb|xvfb-action)@/;
/** The sandbox sets CI and the way to the network itself. */
const VARIABLE = /^(?!((https?|all|no)_proxy|ci)$)[a-z_]\w*$/i;
/** A key with which an application signs its own tokens. Any value will do, so the secret's mark stands in. */
const OWN_KEY =
  /^(DJANGO_|FLASK_|APP_|SESSION_)?SECRET_KEY(_BASE)?$|^(JWT|SESSION|(ACCESS|REFRESH)_TOKEN)_(SECRET|KEY|SECRET_KEY)$/;
const SHELLS = /^(\S*\/)?(bash|sh|zsh|pwsh)\b|^$/;

export interface StepsRequest {
  files: CommitFiles;
  scope: Scope;
  /** The workflow's and the job's variables. */
  env: Record<string, string>;
  /** The `working-directory` and `shell` of steps that give none. */
  defaults: Record<string, string>;
  /** A text with the marks of the secrets that the job's services are given, which therefore work as they are. */
  ownSecrets: string;
}

/** A job's steps that run, in order, and the plain variables that all of them have. */
export async function readSteps(list: Field, request: StepsRequest): Promise<{ env: Step['env']; steps: Step[] }> {
  const { files, ownSecrets } = request;
  const lacksSecret = ([name, value]: [string, string]): boolean =>
    !OWN_KEY.test(name) && Boolean(value.match(SECRET_MARK)?.some((mark) => !ownSecrets.includes(mark)));
  const plain = (env: Step['env']): Step['env'] =>
    Object.fromEntries(
      Object.entries(env).filter(
        ([name, value]) => VARIABLE.test(name) && !lacksSecret([name, value]) && !value.includes(UNKNOWN),
      ),
    );
  const jobEnv = { ...request.env };
  /** The variables that a step computes for later ones. An expression that reads one leaves it to the shell. */
  const computed: Step['env'] = {};
  /** The `steps` context, as far as it is known without a run. */
  const earlier: Record<string, { outputs: Record<string, string> }> = {};
  const steps: Step[] = [];
  let checkout = '';

  async function read(step: Field, outer: Scope, inherited: Step['env'], callers: string[]): Promise<void> {
    const scopeWith = (env: Step['env']): Scope =>
      withContexts(outer, { env: { ...computed, ...env }, steps: earlier });
    const own = { ...inherited, ...textsOf(step.at('env'), scopeWith({ ...jobEnv, ...inherited })) };
    const env = { ...jobEnv, ...own };
    if (!holds(step.at('if'), scopeWith(plain(env)))) return;
    const scope = scopeWith(env);
    const [uses, inputs] = [step.at('uses').text, textsOf(step.at('with'), scope)];
    if (/^actions\/checkout@/.test(uses) && !inputs.repository) checkout = folderIn('', inputs.path ?? '');

    const local = uses.startsWith('./') ? folderIn(checkout, uses) : null;
    const action = local === null ? null : actionIn((await files.readIn(local, 'action.yml', 'action.yaml')).join(''));
    if (local !== null && action?.at('runs', 'steps').exists && !callers.includes(local)) {
      const defaults = action.at('inputs').entries.map(([name, input]) => [name, textOf(input.at('default'), scope)]);
      const github = {
        ...(outer.contexts.github as object),
        action_path: pathFrom('$GITHUB_WORKSPACE', checkout, local),
      };
      const inner = withContexts(outer, { github, inputs: { ...Object.fromEntries(defaults), ...inputs } });
      for (const each of action.at('runs', 'steps').items) await read(each, inner, own, [...callers, local]);
      return;
    }

    const defaults = callers.length > 0 || uses ? {} : request.defaults;
    const setting = (key: string): string => textOf(step.at(key), scope) || (defaults[key] ?? '');
    const written = RUNS_ITS_INPUT.test(uses) ? (inputs.command ?? inputs.run) : !uses && textOf(step.at('run'), scope);
    const folder = folderIn(checkout, setting('working-directory'));
    const script = written ? fromCheckout(written, checkout, folder) : undefined;
    steps.push({
      name: textOf(step.at('name'), scope),
      ...(script
        ? { script: forBash(script.replace(SETS_PLAIN_VARIABLE, ''), setting('shell')) }
        : { action: { uses, inputs } }),
      folder: folder === folderIn(checkout, '') ? '' : folder.replace(/^\.\..*/, UNKNOWN),
      env: withoutCheckout(plain(env), checkout),
      secrets: Object.entries(own)
        .filter(lacksSecret)
        .map(([name]) => name),
      hasPipefail: setting('shell') === 'bash',
      mayFail: textOf(step.at('continue-on-error'), scope) === 'true',
    });
    for (const [, name = ''] of script?.matchAll(SETS_VARIABLE) ?? []) {
      computed[name] = `\${${name}}`;
      delete jobEnv[name];
    }
    for (const [, , name = '', value = ''] of script?.matchAll(SETS_PLAIN_VARIABLE) ?? []) jobEnv[name] = value;
    const outputs = [...(script?.matchAll(SETS_PLAIN_OUTPUT) ?? [])].map(([, , name, value]) => [name, value]);
    earlier[step.at('id').text] = { outputs: Object.fromEntries(outputs) };
  }

  for (const step of list.items) await read(step, request.scope, {}, []);
  return { env: withoutCheckout(plain(request.env), checkout), steps };
}

/** A folder of the job's workspace, from the repository's root. The repository is checked out in `checkout`. */
function folderIn(checkout: string, folder: string): string {
  const up = checkout.replace(/[^/]+/g, '..');
  const path = pathFrom(onAnyMachine(folder).replace(/^\$GITHUB_WORKSPACE\/?/, ''));
  return checkout && `${path}/`.startsWith(`${checkout}/`)
    ? pathFrom(path.slice(checkout.length + 1))
    : pathFrom(up, path);
}

/** A workflow may spell out where GitHub's runner has its workspace and its home. */
function onAnyMachine(text: string): string {
  return text
    .replace(/\/home\/runner\/work\/([\w.-]+)\/\1/g, '$$GITHUB_WORKSPACE')
    .replaceAll('/home/runner', '$$HOME');
}

/** In the sandbox the workspace is the repository, so a path loses the folder that it was checked out in. */
function fromCheckout(written: string, checkout: string, folder = ''): string {
  const text = onAnyMachine(written);
  if (!checkout) return text;
  const name = `${checkout.replace(/\W/g, '\\$&')}(?![\\w.-])`;
  // What lies beside the checkout goes to the home.
  const absolute = text.replace(
    new RegExp(`GITHUB_WORKSPACE(\\}?"?)(/${name})?`, 'g'),
    (_, end, inside) => `${inside ? 'GITHUB_WORKSPACE' : 'HOME'}${end}`,
  );
  return folder.startsWith('..') ? absolute.replace(new RegExp(`(?<=^|[\\s"'=])(\\./)?${name}`, 'g'), '.') : absolute;
}

function withoutCheckout(env: Step['env'], checkout: string): Step['env'] {
  return Object.fromEntries(Object.entries(env).map(([name, value]) => [name, fromCheckout(value, checkout)]));
}

function forBash(script: string, shell: string): string {
  return SHELLS.test(shell) ? script : `${shell.replace(/ *\{0\}/, '')} - <<'END_OF_STEP'\n${script}\nEND_OF_STEP`;
}
