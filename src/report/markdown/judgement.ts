import type { Problem } from '../../settings/reasons.ts';
import type { Counterexample, Evidence, Judgement } from '../../verify/result.ts';
import { glance, outcomes } from '../counterexample.ts';
import { clip } from '../figures.ts';
import { inertBlock, withoutColour } from '../inert.ts';
import { type Commits, type Links, lineUrl, type Place } from '../links.ts';
import { type Notice, untoldProblems } from '../notices.ts';
import { type Block, bullets, folded, link, type Room, row, table } from './room.ts';

export interface Context {
  room: Room;
  links: Links;
  commits: Commits;
}

const SUMMARY_WORDS = /^(?:\s*\S+(?!\S)){0,300}/;
const LONGEST_URL = 600;
const PROBE_CHARACTERS = 6000;

export function judgementBlocks(judgement: Judgement, context: Context): Block[] {
  const { room } = context;
  const { summary, promise, counterexample, evidence } = judgement;
  return [
    room.prose(clip(summary, summary.match(SUMMARY_WORDS)?.[0].length ?? 0), 3000),
    promise && `**Promised:** “${room.prose(promise, 400)}”`,
    counterexample && glanceTable(counterexample, room),
    bullets(room.some(evidence, 6, (quote) => quotation(quote, context))),
    counterexample && probe(counterexample, room),
    problemList(judgement, room),
  ];
}

export function problemList(result: { summary?: string; problems: Problem[] }, room: Room): Block {
  const line = ({ reason, message }: Problem) => `\`${reason}\`: ${room.prose(message, 800)}`;
  return bullets(room.some(untoldProblems(result), 6, line));
}

export function noticeLine({ title, text, paths = [] }: Notice, room: Room): string {
  return `**${title}.** ${room.prose(text, 600)} ${room.some(paths, 8, (path) => room.code(path)).join(', ')}`.trim();
}

export function placeLink(place: Place & Partial<Evidence>, { room, links, commits }: Context): string {
  const url = lineUrl(links, commits, place);
  // At the start of a line, "[label]:" would define a link, even across a code span.
  const fits = url && url.length <= LONGEST_URL && !place.path.includes(']:');
  return link(room.code(`${place.path}:${place.line}`), fits ? url : undefined);
}

function quotation(evidence: Evidence, context: Context): string {
  const side = evidence.side === 'base' ? ' on base' : '';
  return `${placeLink(evidence, context)}${side}: ${context.room.code(evidence.quote.replace(/\s+/g, ' '), 160)}`;
}

function glanceTable(counterexample: Counterexample, room: Room): Block {
  const facts = glance(counterexample);
  const labels = facts.map(([label]) => label);
  return facts.length > 0 && table(labels, [row(facts.map(([, value]) => room.prose(value, 400)))]);
}

function probe(counterexample: Counterexample, room: Room): Block {
  const { files, command, head } = counterexample;
  const size = files.reduce((sum, { path, content }) => sum + path.length + content.length, command.length);
  // Half a test is of no use, so a probe is shown whole or not at all.
  const source =
    size > room.scaled(PROBE_CHARACTERS)
      ? ['The probe is too long to show here. It is whole in `result.json` and `report.html`.']
      : [
          ...files.flatMap(({ path, content }) => [room.code(path), inertBlock(content, languageOf(path))]),
          inertBlock(command, 'sh'),
        ];
  const output = clip(withoutColour(head.output).trim(), room.scaled(1200));
  return folded(`Counterexample: ${outcomes(counterexample)}`, [
    ...source,
    output && 'It prints:',
    output && inertBlock(output, 'text'),
    'Keep it as a test, or check a fix with `refuter replay` on the output folder.',
  ]);
}

/** GitHub knows a language by its extension, but draws or acts on a few names. */
function languageOf(path: string): string {
  const extension = path.match(/\.([a-z]{1,5})$/)?.[1] ?? '';
  return ['math', 'stl'].includes(extension) ? '' : extension;
}
