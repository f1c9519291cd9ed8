import { stripVTControlCharacters } from 'node:util';
import type { Counterexample, ProbeRun } from '../../core/result/result.ts';
import { truncate } from '../../core/truncate.ts';
import type { Blocks, Inline, Tone } from './parts.ts';
import { dotted, facts, group, link, listing, paragraph, quiet, separated, strong } from './parts.ts';
import { prose } from './prose.ts';
import type { ReportView } from './view.ts';

const PROBE_CHARACTERS = 6000;
const TOO_LONG = 'The probe is too long to show here. Find it in `result.json` and `report.html`.';

/** The failing case, as far as the verifier gave it. Each value is code. */
export function caseValues({ input, expected, actual }: Counterexample): [label: string, code: string][] {
  return Object.entries({ Input: input, Expected: expected, Actual: actual }).flatMap(([label, value]) =>
    value?.trim() ? [[label, value.trim()]] : [],
  );
}

export function failingCase(probe: Counterexample, view: ReportView): Blocks {
  return facts(caseValues(probe).map(([label, value]) => [label, view.code(value, 1000)]));
}

export function counterexample(probe: Counterexample, view: ReportView): Blocks {
  const { base, head } = probe;
  const title = `Counterexample: ${base ? `${outcome(base)} on base, ${outcome(head)} on head` : outcome(head)}`;
  return group(title, (view.isPage ? onPage : inText)(probe, view), { folded: !view.isPage });
}

/** Every probe that an agent ran. */
export function savedProbes(view: ReportView): Blocks {
  return view.files?.probes.map((probe, index) => {
    const results = runsOf(probe).map(([side, run]) => strong(`${side} ${outcome(run)}`, toneOf(run)));
    const [firstLine, ...more] = probe.command.trim().split('\n');
    const command = view.code(`${truncate(firstLine ?? '', 80)}${more.length > 0 ? ' …' : ''}`);
    const title = dotted([probe.id, ' ', quiet(probe.agent)], command, separated(' ', results));
    return group(title, onPage(probe, view), { id: `probe-${index}`, folded: true });
  });
}

export function savedProbeLink({ files, command }: Counterexample, view: ReportView): Inline {
  const source = JSON.stringify(files);
  const index = view.files?.probes.findIndex((one) => one.command === command && JSON.stringify(one.files) === source);
  return index !== undefined && index >= 0 && link('The probe, as the agent ran it', `#probe-${index}`);
}

function onPage(probe: Counterexample, view: ReportView): Blocks {
  const sides = runsOf(probe).map(([side, run]) => {
    const title = [`The probe on ${side} `, strong(outcome(run), toneOf(run))];
    return listing(printed(run) || 'It printed nothing.', { title, tone: toneOf(run) });
  });
  const about = { language: 'sh', title: "The command, run at the repository's root", copy: 'the command' };
  return [{ kind: 'columns', blocks: sides }, fileListings(probe, view), listing(probe.command, about)];
}

function inText(probe: Counterexample, view: ReportView): Blocks {
  const command = listing(probe.command, { language: 'sh' });
  const size = probe.files.reduce((sum, { path, content }) => sum + path.length + content.length, probe.command.length);
  // Half a test is of no use, so a probe is shown whole or not at all.
  const source =
    size <= view.limit(PROBE_CHARACTERS) ? [fileListings(probe, view), command] : paragraph(prose(TOO_LONG));
  // A terminal cannot fold the output away, and the failing case already tells a person the same.
  const output = !(view.reader === 'terminal' && probe.actual) && truncate(printed(probe.head), view.limit(1200));
  return [
    view.reader === 'comment' ? source : command,
    output && listing(output, { language: 'text', title: 'Its output:' }),
  ];
}

function fileListings({ files }: Counterexample, view: ReportView): Blocks {
  return files.map(({ path, content }) =>
    listing(content, { language: path.match(/\.(\w+)$/)?.[1], title: view.code(path), copy: path }),
  );
}

function runsOf({ base, head }: Counterexample): [side: string, run: ProbeRun][] {
  return Object.entries({ base, head }).flatMap(([side, run]) => (run ? [[side, run]] : []));
}

const printed = ({ output }: ProbeRun): string => stripVTControlCharacters(output).trim();
const outcome = ({ exitCode }: ProbeRun): string => (exitCode === 0 ? 'passes' : `fails (exit ${exitCode})`);
const toneOf = ({ exitCode }: ProbeRun): Tone => (exitCode === 0 ? 'good' : 'bad');
