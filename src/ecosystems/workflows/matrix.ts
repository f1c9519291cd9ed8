import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../../core/group-by.ts';
import { ECOSYSTEMS } from '../all.ts';
import type { Host } from '../ecosystem.ts';
import type { Field } from '../repository/formats.ts';

export type MatrixEntry = Record<string, unknown>;

interface MatrixPart {
  entry: MatrixEntry;
  /** Its values of the keys that divide the tests. */
  part: string[];
}

/** GitHub's own limit. */
const MOST_ENTRIES = 256;
const UNUSUAL =
  /nightly|beta|alpha|-dev|\brc\b|canary|pypy|graal|jruby|truffle|\b(head|main|master|tip|min|lowest|oldest)\b/i;
/** A key whose values share the tests out, so that no one entry runs them all. */
const DIVIDES =
  /^(test[-_]?)?(suite|package|project|app|service|dir|directory|path|folder|module|workspace|component|type)s?$/i;
/** A key whose values number the parts. */
const COUNTS_PARTS = /shard|index|chunk|split|partition|group/i;
/** The digits of `e2e` and of `api/v1` are none. */
const VERSION = /(?<!\/v\d*)\d(?![\da-z])/i;
const DATABASE = /^(?!.*\/).*(sql|postgres|^pg|maria|^h2$|oracle|mongo|cockroach)/i;
const SERVERS = [/postgres|^pg/i, /mysql/i, /mariadb/i];
/** A variable that may tell a runner which tests to run. */
const CHOOSES_TESTS = /(^|_)(tests?|specs?|suite|shard|index|group|part|chunk|split)(_|$)/i;
/** The languages take such an option out, so that one entry runs every shard. */
const SHARD_OPTION = / --(shard|splits|partition)\b/;
const OF_THE_MACHINE =
  /^(os|cc|cxx|pm|arch|platform|target)$|compiler|toolchain|manager|runtime|browser|build|sanitiz/i;

/** The entries of a matrix, as GitHub expands it. With no matrix there is one, which is empty. */
export function entriesOfMatrix(matrix: Field): MatrixEntry[] {
  const axes = matrix.entries.filter(([key]) => key !== 'include' && key !== 'exclude');
  let product: MatrixEntry[] = axes.length > 0 ? [{}] : [];
  for (const [key, { items }] of axes) {
    product = product.flatMap((entry) => items.map(({ value }) => ({ ...entry, [key]: value }))).slice(0, MOST_ENTRIES);
  }
  const agrees = (entry: MatrixEntry, [key, { value }]: [string, Field]): boolean =>
    isDeepStrictEqual(entry[key], value);
  const entries = product.filter(
    (entry) => !matrix.at('exclude').items.some((excluded) => excluded.entries.every((each) => agrees(entry, each))),
  );
  const added = matrix.at('include').items.flatMap((included) => {
    const onAxes = included.entries.filter(([key]) => axes.some(([axis]) => axis === key));
    const extended = entries.filter((entry) => onAxes.every((each) => agrees(entry, each)));
    for (const entry of extended) Object.assign(entry, included.value);
    return extended.length > 0 || included.keys.length === 0 ? [] : [included.value as MatrixEntry];
  });
  return entries.length + added.length > 0 ? [...entries, ...added] : [{}];
}

/** The entry that best fits this machine. Where the matrix divides the tests, there is one for each part. */
export async function partsOfMatrix(entries: MatrixEntry[], job: Field, host: Host): Promise<MatrixPart[]> {
  if (entries.length < 2) return entries.map((entry) => ({ entry, part: [] }));
  const services = shown(job.at('services').value);
  const misfits = await Promise.all(entries.map((entry) => misfitOf(entry, services, host)));
  const whatRuns = whatRunsIn(job);
  const keys = [...new Set(entries.flatMap(Object.keys))].filter((key) => dividesTests(key, entries, whatRuns));
  const all = entries.map((entry, at) => ({
    entry,
    misfit: misfits[at] ?? 0,
    part: keys.map((key) => shown(entry[key])),
  }));
  return [...groupBy(all, ({ part }) => JSON.stringify(part)).values()].map((alike) =>
    alike.reduce((best, other) => (other.misfit < best.misfit ? other : best)),
  );
}

function shown(value: unknown = ''): string {
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

/** A key does so by its name, or if it has a say in what runs, and its values are plain words or the numbers of parts. */
function dividesTests(key: string, entries: MatrixEntry[], whatRuns: string): boolean {
  if (DIVIDES.test(key)) return true;
  const values = entries.map((entry) => entry[key]);
  if (OF_THE_MACHINE.test(key) || values.every((value) => DATABASE.test(shown(value)))) return false;
  if (!whatRuns.match(/(?<=\bmatrix\.)[\w-]+/g)?.includes(key)) return false;
  if (COUNTS_PARTS.test(key))
    return !(SHARD_OPTION.test(whatRuns) && values.every((value) => /^\d/.test(shown(value))));
  return values.every((value) => typeof value === 'string' && !VERSION.test(value) && !UNUSUAL.test(value));
}

/** The text of a job that chooses its commands and their tests. */
function whatRunsIn(job: Field): string {
  const steps = job.at('steps').items;
  const variables = [job, ...steps].flatMap((each) => each.at('env').entries);
  const fields = [
    ...steps.flatMap((step) => [step.at('run'), step.at('working-directory'), step.at('if')]),
    ...variables.filter(([name]) => CHOOSES_TESTS.test(name)).map(([, value]) => value),
    job.at('defaults'),
    job.at('with'),
  ];
  return shown(fields.map(({ value }) => value));
}

async function misfitOf(entry: MatrixEntry, services: string, host: Host): Promise<number> {
  let misfit = entry.experimental === true ? 1e6 : 0;
  for (const [key, value] of Object.entries(entry)) {
    const text = shown(value);
    if (UNUSUAL.test(text)) misfit += 1e6;
    // An application that is also tested on SQLite most likely ships on the server.
    if (SERVERS.some((server) => server.test(text) && server.test(services))) misfit -= 0.5;
    const command = ECOSYSTEMS.find(({ ci }) => ci?.version?.key.test(key))?.ci?.version?.command;
    if (!command) continue;
    const [wanted, present] = [numbersIn(text), numbersIn(await host.outputOf(command))];
    // A name such as `stable` is as near as the next release.
    if (wanted.length === 0 || present.length === 0) misfit += 1;
    else misfit += wanted.reduce((sum, part, at) => sum + Math.abs(part - (present[at] ?? 0)) * (at ? 1 : 100), 0);
  }
  return misfit;
}

/** The major and minor version. */
function numbersIn(text: string): number[] {
  return /\d+(\.\d+)?/.exec(text)?.[0].split('.').map(Number) ?? [];
}
