import { mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { structuredPatch } from 'diff';
import * as z from 'zod/v4';
import type { Tool } from '../../agents/role.ts';
import { Unfinished } from '../../core/errors.ts';
import type { Counterexample } from '../../core/result/result.ts';
import { MB } from '../../core/settings/limits.ts';
import { excerpt } from '../../core/truncate.ts';
import type { CommandResult, SetupFailure, Side } from '../../sandbox/checkout.ts';
import { allFinished } from '../../sandbox/folders.ts';
import { PathTaken } from '../../sandbox/new-files.ts';
import { Rejected, repositoryPath } from '../findings/evidence.ts';
import { withSignsOfRunning } from '../findings/probe-proof.ts';
import { PROBE_TIMEOUT_MS, type Probe, type ProbeOptions, probeRunOf, runProbe } from '../findings/run-probe.ts';
import type { Run } from '../run/run.ts';

/** For the files and command of a cited probe, which later runs find in the pull request's comment. */
export const PROBE_BYTES = 10_000;
const SHOWN_CHARACTERS = 8000;
/** A long line is compared in pieces, so that the place where it differs is shown. */
const LINE_PIECE = /[^\n]{1,500}|(?<=\n)(?=\n)/g;
/** A diff takes time by the square of its edits. */
const MOST_EDITS = 2000;
const COMPARED_CHARACTERS = 16 * MB;

const probeInput = z.object({
  files: z.array(z.object({ path: z.string(), content: z.string() })).default([]),
  command: z.string().min(1),
  timeout: z.number().positive().max(600_000).optional().describe(`Milliseconds; ${PROBE_TIMEOUT_MS} by default`),
});

interface ProbeResult extends CommandResult {
  /** All that it printed, one stream after the other, so that chance in their order makes no difference. */
  printed: string;
}

/** One agent's probes. Where there is no base to compare with, they run on head alone. */
export class Probes {
  readonly #run: Run;
  readonly #agent: string;
  readonly #hasBase: boolean;
  readonly #byId = new Map<string, Probe>();
  readonly #replays = new Map<string, Promise<Counterexample>>();
  #folder?: Promise<string>;

  constructor(run: Run, agent: string, hasBase: boolean) {
    this.#run = run;
    this.#agent = agent;
    this.#hasBase = hasBase;
  }

  get tool(): Tool<z.infer<typeof probeInput>> {
    const where = this.#hasBase ? 'a fresh copy of base and one of head' : 'a fresh copy of the repository';
    return {
      name: 'Probe',
      description:
        `Adds new files to ${where}, and runs a Bash command there, at the repository's root. ` +
        'The command must exit 0 when the expected behaviour holds. Existing files cannot be changed.' +
        (this.#hasBase ? ' You get a diff of the two outputs, so it may print any number of results.' : ''),
      input: probeInput,
      run: async ({ files, command, timeout }, signal) => {
        const id = `probe-${this.#byId.size + 1}`;
        const { root } = this.#run.repository;
        const added = files.map(({ path, content }) => ({ path: repositoryPath(root, path), content }));
        const probe = { files: added, command, ...(timeout && { timeoutMs: timeout }) };
        this.#byId.set(id, probe);
        const [base, head] = await this.#runOnBoth(probe, { signal, isTrial: true });
        await this.#save(id, withOutcomes(probe, base, head));
        return { text: `${id}\n${compareOutputs(base, head)}` };
      },
    };
  }

  /** Runs a cited probe twice more, from clean copies. Throws `Rejected` unless it ends on head as said, and the same twice. */
  async replay(id: string, onHead: 'fails' | 'passes' = 'fails'): Promise<Counterexample> {
    const key = `${id} ${onHead}`;
    const replay = this.#replays.get(key) ?? this.#replay(id, this.#citable(id), onHead);
    this.#replays.set(key, replay);
    return replay;
  }

  #citable(id: string): Probe {
    const probe = this.#byId.get(id);
    const known = [...this.#byId.keys()].join(', ') || 'none';
    if (!probe) throw new Rejected(`You ran no probe "${id}". Your probes: ${known}.`);
    const bytes = Buffer.byteLength(probe.command + probe.files.map(({ path, content }) => path + content).join(''));
    if (bytes > PROBE_BYTES) {
      throw new Rejected(
        `${id} is too large: it has ${bytes} bytes, and the limit for a cited probe is ${PROBE_BYTES}. Cut it down to the one failing case, and let it generate any large input.`,
      );
    }
    if (JSON.stringify(this.#run.secrets.redactData(probe)) !== JSON.stringify(probe)) {
      throw new Rejected(
        `${id} holds a value that is masked in all output, so nobody could rerun it. Read it from its variable.`,
      );
    }
    return probe;
  }

  async #replay(id: string, probe: Probe, onHead: 'fails' | 'passes'): Promise<Counterexample> {
    this.#run.progress(this.#agent, `Replaying ${id} from clean copies`);
    const [base, head] = await this.#runOnBoth(probe).catch((error) => {
      throw error instanceof PathTaken ? new Rejected(`${id} cannot run: ${error.message}`) : error;
    });
    if (onHead === 'fails' && passed(head)) throw new Rejected(`${id} exits 0 on head, so it shows no fault.`);
    if (onHead === 'passes' && !passed(head)) throw new Rejected(`${id} fails on head, so it shows no fix.`);
    if (base) await this.#requireEvenSetup(base);

    // Base runs again too: a probe that passes there by chance would pass an old bug off as a regression.
    const [baseAgain, headAgain] = await this.#runOnBoth(probe);
    const unsteady = (side: string) =>
      new Rejected(`${id} failed on ${side} once and passed once. Make it deterministic.`);
    if (passed(head) !== passed(headAgain)) throw unsteady('head');
    if (passed(base) !== passed(baseAgain)) throw unsteady('base');

    // The proof stands without these signs, and a probe that hangs is not made to hang once more for them.
    const side = (await this.#run.ready).sides.head;
    const signed = head.stopped
      ? probe
      : await withSignsOfRunning(side, this.#run.repository.tree(side.commit), probe).catch(() => probe);
    return withOutcomes(signed, base, head);
  }

  /** A probe that fails where setup alone failed shows nothing about the change, either way. */
  async #requireEvenSetup(onBase: CommandResult): Promise<void> {
    const { sides } = await this.#run.ready;
    const [base, head] = await Promise.all([sides.base.setUp(), sides.head.setUp()]);
    requireSameFailures('head', head, base);
    if (!passed(onBase)) requireSameFailures('base', base, head);
  }

  async #runOnBoth(probe: Probe, options?: ProbeOptions): Promise<[ProbeResult | null, ProbeResult]> {
    const { sides } = await this.#run.ready;
    const base = this.#hasBase ? runNewProbe(sides.base, probe, options) : null;
    const head = runNewProbe(sides.head, probe, options);
    return allFinished([base, head]);
  }

  async #save(id: string, outcomes: Counterexample): Promise<void> {
    const parent = join(this.#run.out, 'probes');
    this.#folder ??= mkdir(parent, { recursive: true }).then(() =>
      mkdtemp(join(parent, `${this.#agent.replace(/[^\w-]/g, '_').slice(0, 64)}-`)),
    );
    const saved = this.#run.secrets.redactData({ agent: this.#agent, ...outcomes });
    // Not as the files themselves, which the user's own test runner would find in the output folder and run.
    await writeFile(join(await this.#folder, `${id}.json`), `${JSON.stringify(saved, null, 2)}\n`);
  }
}

async function runNewProbe(side: Side, probe: Probe, options?: ProbeOptions): Promise<ProbeResult> {
  const streams = { stdout: '', stderr: '' };
  let uncompared = 0;
  const onOutput: ProbeOptions['onOutput'] = (text, stream) => {
    if (streams[stream].length < COMPARED_CHARACTERS) streams[stream] += text;
    else uncompared += text.length;
  };
  const result = await runProbe(side, probe, { ...options, isNew: true, onOutput });
  const rest = uncompared > 0 && `[${uncompared} more characters on ${side.name} were not compared]`;
  const printed = [streams.stdout.trimEnd(), streams.stderr.trim(), rest].filter(Boolean).join('\n');
  return { ...result, printed: stripVTControlCharacters(printed) };
}

function requireSameFailures(side: Side['name'], own: SetupFailure[], others: SetupFailure[]): void {
  const failOnOther = new Set(others.flatMap(({ step }) => step.projects));
  if (own.every(({ step }) => step.projects.every((project) => failOnOther.has(project)))) return;
  throw new Unfinished(
    'setup-failed',
    `The setup command fails on ${side} alone, so a failing probe shows nothing about the change. See the logs, and set setup-command to what installs and builds the project, or to none.`,
  );
}

function passed(result: CommandResult | null): boolean {
  return result?.exitCode === 0;
}

function withOutcomes(probe: Probe, base: CommandResult | null, head: CommandResult): Counterexample {
  return { ...probe, base: base && probeRunOf(base), head: probeRunOf(head) };
}

export function compareOutputs(base: ProbeResult | null, head: ProbeResult): string {
  const shown = ({ exitCode }: CommandResult, side: string, output: string): string =>
    `${side}: exit ${exitCode}\n${excerpt(output, SHOWN_CHARACTERS)}`.trimEnd();
  if (!base) return shown(head, 'head', head.output);
  const [onBase, onHead] =
    base.printed === head.printed ? ['(the same output as head)', head.output] : diffOf(base, head);
  return `${shown(base, 'base', onBase)}\n\n${shown(head, 'head', onHead)}`;
}

/** What to show under each side: nothing and the diff, or both outputs where they have too little in common. */
function diffOf(base: ProbeResult, head: ProbeResult): [onBase: string, onHead: string] {
  const linesOf = ({ printed }: ProbeResult): string => printed.match(LINE_PIECE)?.join('\n').concat('\n') ?? '';
  const options = { context: 2, maxEditLength: MOST_EDITS };
  const patch = structuredPatch('base', 'head', linesOf(base), linesOf(head), '', '', options);
  if (!patch) return [base.output, head.output];
  const lines = patch.hunks.flatMap(({ newStart, lines }) => [`@@ line ${newStart} @@`, ...lines]);
  const count = (sign: string): number => lines.filter((line) => line.startsWith(sign)).length;
  const equal = linesOf(head).split('\n').length - 1 - count('+');
  const heading = `The two outputs: ${equal} equal lines, ${count('-')} on base only (-), ${count('+')} on head only (+).`;
  return ['', [heading, ...lines].join('\n')];
}
