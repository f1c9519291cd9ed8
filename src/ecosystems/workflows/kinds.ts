// What a simple command does, as far as its words tell. This only chooses what runs: no pass rests on it.
import { ECOSYSTEMS } from '../all.ts';
import { TOOL_KINDS } from '../ci-commands.ts';
import type { Ecosystem } from '../ecosystem.ts';

/** A command of several parts is of the first of these kinds that any of them has. */
export const KINDS = [
  'publish',
  /** It needs root, Docker or a service of GitHub's. */
  'machine',
  'test',
  'install',
  'toolchain',
  'build',
  'other',
  'check',
  'download',
  'wait',
  /** The shell's own small work, such as copying a file. */
  'file',
  'nothing',
] as const;

export type Kind = (typeof KINDS)[number];

/** What may stand before any program. */
const LEAD =
  /^((\w+=\S*|env|time|exec|nohup|nice|command|(xvfb-run|xargs)( +-\S+)*|corepack(?= (npm|pnpm|yarn))|timeout( +-\S+)* +\d\S*) +)+/;
/** What may start another program: a path, a package manager, or a wrapper such as `dotenv --`. */
const LAUNCHER = /(.* -- )?(\S*\/|(npx|bunx|uvx|\w+ (run|exec|dlx)|pnpm|yarn)( -\S+)* )?/;
const SHIPPERS = `aws gcloud gsutil az kubectl helm terraform pulumi ansible-playbook heroku flyctl vercel netlify surge
  goreleaser gh-pages railway eas`;
const OF_ANY_LANGUAGE: [Kind, RegExp][] = [
  [
    'check',
    /^(\S*\/|npx |(ba)?sh .*|curl .*)?(codecov|coveralls|goveralls|cc-test-reporter|sonar-scanner|codacy)|^git .*--(exit-code|quiet|porcelain)/,
  ],
  [
    'publish',
    /^(git|docker|podman) .*\bpush\b|^(ssh|scp|sftp|rsync .*\S:)|^curl .* (-[dTF]|--(data|upload|form)\S*|-X ?P\w+) /,
  ],
  ['publish', new RegExp(`^${LAUNCHER.source}(${SHIPPERS.split(/\s+/).join('|')})(-cli)?(@\\S+)?( |$)`)],
  [
    'machine',
    /^(sudo|su|apt|apt-get|apk|dnf|yum|brew|snap|dpkg|systemctl|service|docker|docker-compose|podman|gh|\/etc\/\S+)( |$)/,
  ],
  ['toolchain', /^(source|\.) +"?(~|\$\{?HOME|\/)(?!.*activate)|^(asdf|mise install|nix)\b/],
  [
    'wait',
    /^(sleep|wait|nc|pg_isready|dockerize)\b|\bwait-(on|for-it|port)\b|^(curl|wget) .*(localhost|127\.0\.0\.1)|^(mysqladmin|redis-cli) .*\bping\b/,
  ],
  [
    'download',
    /^(curl|wget|tar|unzip|git (clone|fetch|submodule|lfs))\b|^(ba)?sh( -s.*)?$|^\S+( -m \S+)? (--version|version|--help)$/,
  ],
  ['file', /^(cp|mv|install|mkdir|ln|touch|chmod|rm|sed|tee|find|xargs|exit|git config)\b/],
  [
    'nothing',
    /^(echo|printf|cat|ls|pwd|env|printenv|which|date|df|free|uname|nproc|true|:|test|cd|pushd|popd|set|source|\.|trap|kill|git|break|dirname|grep|wc|awk|head|tail|sort|cut|tr|jq|diff)( |$)/,
  ],
  [
    'check',
    /^(shellcheck|actionlint|hadolint|yamllint|codespell|typos|trivy|gitleaks|semgrep|snyk|pre-commit|clang-(format|tidy)|cppcheck|lcov|gcovr?)\b/,
  ],
  ['test', /^(\S*\/)?(bats|prove|shellspec)( |$)/],
];
/** With one of these, a runner only loads or lists the tests. */
const RUNS_NO_TEST = / --(version|help|no-run|notest|collect-only|list|listTests|install-only)( |$)/;

const named = (words: string): RegExp =>
  new RegExp(`(^|[^a-z])(${words.trim().split(/\s+/).join('|')})([^a-z]|$)`, 'i');
const PUBLISHING = named('deploy\\w* publish\\w* ship promote rollout');
/** These may also be said of a build, or of a folder that the tests need. */
const MAY_PUBLISH = named('release upload push');
const SENDS_REPORT = /\b(upload|publish|send)\W.*(coverage|report|result|artifact)/i;
const CHECKING = named(
  '\\w*lint\\w* format\\w* fmt prettier type-?check\\w* check.type types spell\\w* vet bench\\w* perf',
);
/** Tests may have these for their subject. */
const MAY_CHECK = named('style audit licen[sc]es? security docs? report size');
const TESTING = named('(run|unit)?-?tests? specs? unit e2e integration acceptance functional smoke cov coverage');
const PREPARING =
  named(`set-?up prepare pre\\w*test install deps dependencies init create migrat\\w* seeds? reset build compile
  generate gen env start serve server up down clean\\w* fixtures? wait config\\w* load`);

export function withoutLead(command: string): string {
  return command.replace(LEAD, '');
}

/** The kind of one of the system's own commands, or of a tool that serves every language. */
export function generalKindOf(command: string): Kind | undefined {
  return OF_ANY_LANGUAGE.find(([, pattern]) => pattern.test(command))?.[0];
}

/** The kind of the first known tool that the command names, and the command from that tool on. */
export function toolKindOf(command: string): { kind: Kind; ecosystem: Ecosystem; fromTool: string } | undefined {
  const matches = ECOSYSTEMS.flatMap((ecosystem) =>
    TOOL_KINDS.map((kind) => ({ kind, ecosystem, at: ecosystem.ci?.kinds[kind]?.exec(command)?.index ?? -1 })),
  );
  const [first] = matches.filter(({ at }) => at >= 0).sort((one, other) => one.at - other.at);
  if (!first) return undefined;
  const kind = first.kind === 'test' && RUNS_NO_TEST.test(command) ? 'download' : first.kind;
  return { kind, ecosystem: first.ecosystem, fromTool: command.slice(first.at) };
}

/** A program that is not known is taken at its word, as in `wrangler deploy`. An option's value may be any word. */
export function saysItPublishes(command: string): boolean {
  const beforeOptions = /^[\w@/.: -]*?(?= -|$)/.exec(command)?.[0] ?? '';
  return kindByName(/ (deploy|publish)$/.test(command) ? command : beforeOptions) === 'publish';
}

export function isPreparing(name: string): boolean {
  return PREPARING.test(name);
}

/** What the name of a script, a target or a step says of it. */
export function kindByName(name: string): Kind | undefined {
  if (SENDS_REPORT.test(name)) return 'check';
  const publishes = PUBLISHING.test(name) || (MAY_PUBLISH.test(name) && !isPreparing(name));
  // Migrations are "deployed" and schemas "pushed" too, and there may be tests of an upload.
  if (publishes && !/migrat|prisma|drizzle|schema|database|(^|\W)db\b|^(run )?test/i.test(name)) return 'publish';
  if ((CHECKING.test(name) || (MAY_CHECK.test(name) && !/\btests?\b/i.test(name))) && !isPreparing(name))
    return 'check';
  if (TESTING.test(name) && !isPreparing(name) && !/\b(db|database|data)$|\bfor\b/i.test(name)) return 'test';
  return /^(build|compile)\b/i.test(name) ? 'build' : undefined;
}
