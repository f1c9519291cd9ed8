import { stripVTControlCharacters } from 'node:util';
import type { Counterexample, ProbeRun } from '../../core/result/result.ts';
import { truncate } from '../../core/truncate.ts';
import {
  type Blocks,
  dotted,
  facts,
  type Inline,
  link,
  paragraph,
  quiet,
  separated,
  strong,
  type Tone,
} from './parts.ts';
import { prose } from './prose.ts';
import type { ReportView } from './view.ts';

const PROBE_CHARACTERS = 6000;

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
  return { kind: 'group', title, folded: !view.isPage, blocks: probeBlocks(probe, view) };
}

/** Every probe that an agent ran. */
export function savedProbes(view: ReportView): Blocks {
  return view.files?.probes.map((probe, index) => {
    const results = runsOf(probe).map(([side, run]) => strong(`${side} ${outcome(run)}`, toneOf(run)));
    const [firstLine, ...more] = probe.command.trim().split('\n');
    const command = view.code(`${truncate(firstLine ?? '', 80)}${more.length > 0 ? ' …' : ''}`);
    const title = dotted([probe.id, ' ', quiet(probe.agent)], command, separated(' ', results));
    return { kind: 'group', id: `probe-${index}`, title, folded: true, blocks: probeBlocks(probe, view) };
  });
}

export function savedProbeLink({ files, command }: Counterexample, view: ReportView): Inline {
  const source = JSON.stringify(files);
  const index = view.files?.probes.findIndex((one) => one.command === command && JSON.stringify(one.files) === source);
  return index !== undefined && index >= 0 && link('The probe, as the agent ran it', `#probe-${index}`);
}

function probeBlocks(probe: Counterexample, view: ReportView): Blocks {
  const command: Blocks = {
    kind: 'listing',
    text: probe.command,
    language: 'sh',
    title: view.isPage && "The command, run at the repository's root",
    copy: view.isPage ? 'the command' : undefined,
  };
  const files = probe.files.map(({ path, content }): Blocks => {
    return {
      kind: 'listing',
      text: content,
      language: path.match(/\.(\w+)$/)?.[1],
      title: view.code(path),
      copy: path,
    };
  });
  const printed = ({ output }: ProbeRun) => truncate(stripVTControlCharacters(output).trim(), view.limit(1200));
  if (view.isPage) {
    const sides = runsOf(probe).map(([side, run]): Blocks => {
      const title = [`The probe on ${side} `, strong(outcome(run), toneOf(run))];
      return { kind: 'listing', text: printed(run) || 'It printed nothing.', title, tone: toneOf(run) };
    });
    return [{ kind: 'columns', blocks: sides }, files, command];
  }
  const size = probe.files.reduce((sum, { path, content }) => sum + path.length + content.length, probe.command.length);
  // A terminal cannot fold the output away, and the failing case already tells a person the same.
  const output = !(view.reader === 'terminal' && probe.actual) && printed(probe.head);
  // Half a test is of no use, so a probe is shown whole or not at all.
  const source =
    size <= view.limit(PROBE_CHARACTERS)
      ? [files, command]
      : paragraph(prose('The probe is too long to show here. Find it in `result.json` and `report.html`.'));
  return [
    view.reader === 'comment' ? source : command,
    output && { kind: 'listing', text: output, language: 'text', title: 'Its output:' },
  ];
}

function runsOf({ base, head }: Counterexample): [side: string, run: ProbeRun][] {
  return Object.entries({ base, head }).flatMap(([side, run]) => (run ? [[side, run]] : []));
}

function outcome({ exitCode }: ProbeRun): string {
  return exitCode === 0 ? 'passes' : `fails (exit ${exitCode})`;
}

function toneOf({ exitCode }: ProbeRun): Tone {
  return exitCode === 0 ? 'good' : 'bad';
}
