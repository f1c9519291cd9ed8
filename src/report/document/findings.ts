import { blocks, isOpen } from '../../core/result/finding-state.ts';
import type { Decision, Evidence, Finding, FindingState, Note, Problem } from '../../core/result/result.ts';
import { truncate } from '../../core/truncate.ts';
import { count } from '../figures.ts';
import { nextSteps } from './next-steps.ts';
import type { Blocks, Inline, Tone } from './parts.ts';
import { code, dotted, group, link, listing, paragraph, quiet, remark, strong } from './parts.ts';
import { counterexample, failingCase, savedProbeLink } from './probes.ts';
import { passage, prose } from './prose.ts';
import type { ReportView } from './view.ts';

/** In the order in which findings are shown. */
const STATE_TONES: Record<FindingState, Tone> = {
  open: 'bad',
  unchallenged: 'unsure',
  fixed: 'good',
  intended: 'neutral',
  note: 'neutral',
};
const STATES = Object.keys(STATE_TONES);
const SUMMARY_WORDS = /^(?:\s*\S+(?!\S)){0,300}/;
const MOST_IN_FULL = 8;

export function summary(text: string, view: ReportView): Blocks {
  const most = view.reader === 'comment' ? (text.match(SUMMARY_WORDS)?.[0].length ?? 0) : Infinity;
  return passage(truncate(text, Math.min(most, view.commentLimit(3000))));
}

/** The first open findings are shown in full, and the others in a line, which only the page can unfold. */
export function findingBlocks(findings: Finding[], view: ReportView): Blocks {
  if (view.isPage) return inOrder(findings).map((finding) => inFull(finding, view));
  const first = findings.filter(isOpen).slice(0, Math.max(1, view.commentLimit(MOST_IN_FULL)));
  const others = findings.filter((finding) => !first.includes(finding));
  return [
    first.map((finding) => inFull(finding, view)),
    findingLines(first.length > 0 ? 'Other findings' : 'Findings', others, view),
  ];
}

/** A fix is told only in the run that finds it. */
export function findingLines(label: string, findings: Finding[], view: ReportView): Blocks {
  const news = inOrder(findings).filter(({ state, previousState }) => state !== 'fixed' || previousState !== 'fixed');
  const lines = view.list(news, 500, (finding) => paragraph(inOneLine(finding, view)));
  return labelled(label, lines);
}

function inOneLine(finding: Finding, view: ReportView): Inline {
  const place = blocks(finding) && placeOf(finding, view);
  // What has become a note stays out of the comment, but for why it no longer blocks.
  const fault = finding.state !== 'note' && view.prose(finding.summary, 200);
  return dotted(idOf(finding), stateOf(finding), place, fault, view.prose(whyInState(finding), 300));
}

/** The line at the top of the page that leads to a finding. */
export function findingEntry(finding: Finding, view: ReportView): Inline {
  return [link(placeOf(finding, view) || idOf(finding), `#${anchorOf(finding)}`), ' ', preview(finding)];
}

/** Why a finding is in its state. Empty for a new, open one. */
export function whyInState({ state, acceptedBy, resolution = '' }: Finding): string {
  if (acceptedBy) return `\`${acceptedBy.by}\` accepted it: ${acceptedBy.reason}`;
  return state === 'unchallenged' ? 'It replayed, and awaits its challenge. The next run takes it up.' : resolution;
}

/** The quotes behind a decision, unless they are those of its first open finding. */
export function ownEvidence({ evidence, findings }: Decision, view: ReportView): Blocks {
  return !findings.some(isOpen) && quotations(evidence, view);
}

/** The steps that did not finish, without those that `told` already names. Their remedies are not an agent's to apply. */
export function problemList(problems: Problem[], told: string, view: ReportView): Blocks {
  const distinct = [...new Map(problems.map((problem) => [problem.message, problem])).values()];
  const untold = distinct.filter(({ message }) => view.reader !== 'agent' && !told.includes(message));
  return view.list(untold, 6, ({ reason, message }) => paragraph(code(reason), ': ', view.prose(message, 800)));
}

/** The page has every note. Elsewhere a fault that replayed gets a line, and the other notes are counted. */
export function noteBlocks(notes: Note[], view: ReportView): Blocks {
  if (view.isPage) return notes.map((note) => noteInFull(note, view));
  const overturned = notes.filter(({ ruling }) => ruling);
  const line = ({ summary, ruling }: Note) =>
    paragraph(dotted(view.prose(summary, 200), [strong('The ruling:'), ' ', view.prose(ruling?.reason, 300)]));
  const rest = notes.length - overturned.length;
  const counted = `\`report.html\` also has ${count(rest, 'note')}, which ${rest === 1 ? 'does' : 'do'} not block.`;
  return [
    labelled('Replayed, but not upheld by the challenger', view.list(overturned, 10, line)),
    rest > 0 && paragraph(prose(counted)),
  ];
}

export function labelled(label: string, content: Blocks): Blocks {
  return group(strong(`${label}:`), content);
}

function inFull(finding: Finding, view: ReportView): Blocks {
  const { reason, promise, tests, evidence, counterexample: probe } = finding;
  const folded = !blocks(finding);
  // The page has the place in the title, so that it is on the first screen however long the summary is.
  const place = view.isPage && placeOf(finding, view);
  const name = [strong('Finding'), ' ', idOf(finding)];
  const title = dotted(name, stateOf(finding), reason, place, folded && preview(finding));
  const testNames = view.series(tests?.names ?? [], 5, (test) => view.code(test));
  const body = [
    summary(finding.summary, view),
    paragraph(view.prose(whyInState(finding), 300)),
    promise && remark('Promised', '“', view.prose(promise, 400), '”'),
    remark('Tests', testNames),
    probe && failingCase(probe, view),
    quotations(evidence, view),
    view.isPage && [
      rulingOf(finding, view),
      paragraph(dotted(probe && savedProbeLink(probe, view), challengeLink(finding, view))),
      probe && finding.previousState && paragraph(quiet('The outputs are those of the run that found it.')),
    ],
    probe && counterexample(probe, view),
    view.isPage && nextSteps([finding], view),
  ];
  return group(title, body, { id: anchorOf(finding), folded });
}

function noteInFull(note: Note, view: ReportView): Blocks {
  const { why, evidence, counterexample: probe } = note;
  return group(note.ruling ? 'Replayed, but not upheld' : 'It does not block', [
    summary(note.summary, view),
    rulingOf(note, view) || remark('Why it does not block', prose(why ?? '')),
    quotations(evidence, view),
    probe && [failingCase(probe, view), counterexample(probe, view)],
  ]);
}

function rulingOf({ ruling }: Finding | Note, view: ReportView): Blocks {
  return (
    ruling && remark(`The challenger ${ruling.upheld ? 'upheld' : 'overturned'} it`, view.prose(ruling.reason, 300))
  );
}

function challengeLink({ id }: Finding, view: ReportView): Inline {
  const index = view.files?.challengers.get(id);
  return index !== undefined && link('The challenge and its ruling', `#transcript-${index}`);
}

function quotations(evidence: Evidence[], view: ReportView): Blocks {
  if (view.isPage) return evidence.map((one) => listing(one.quote, { title: view.place(one) }));
  return view.list(evidence, 6, (one) =>
    paragraph(view.place(one), ': ', view.code(one.quote.replace(/\s+/g, ' '), 160)),
  );
}

function inOrder(findings: Finding[]): Finding[] {
  return findings.toSorted((a, b) => STATES.indexOf(a.state) - STATES.indexOf(b.state));
}

/** An id keeps its length when all else shrinks, since it must be typed. */
const idOf = ({ id }: Finding): Inline => code(truncate(id, 40));
const anchorOf = ({ id }: Finding): string => `finding-${id.replace(/\W/g, '')}`;
const stateOf = ({ state }: Finding): Inline => strong(state, STATE_TONES[state]);
const preview = ({ summary }: Finding): Inline => prose(truncate(summary, 120));
const placeOf = ({ evidence: [first] }: Finding, view: ReportView): Inline =>
  first && view.code(`${first.path}:${first.line}`);
