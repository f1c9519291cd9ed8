import { stripVTControlCharacters } from 'node:util';
import type { Counterexample, ProbeRun } from '../../core/result/result.ts';
import { outcome } from '../findings.ts';
import { badge, block, type Content, copyable, html } from './markup.ts';

/** A probe that an agent ran, whether or not it showed a fault. */
export interface SavedProbe extends Counterexample {
  id: string;
  agent: string;
}

export function probesView(probes: SavedProbe[]): Content {
  const result = (side: string, run: ProbeRun) => badge(`${side} ${outcome(run)}`, toneOf(run));
  const item = (probe: SavedProbe) => html`
    <details class="card probe">
      <summary>
        <span class="name">${probe.id} <span class="aside">${probe.agent}</span></span>
        <code class="preview">${probe.command}</code>
        <span class="outcomes">${probe.base && result('base', probe.base)} ${result('head', probe.head)}</span>
      </summary>
      <div class="inside">${sidesView(probe)}${probeSource(probe)}</div>
    </details>`;
  return probes.length > 0 && probes.map(item);
}

/** What a probe printed on base, beside what it printed on head. */
export function sidesView({ base, head }: Counterexample): Content {
  return html`<div class="sides">${base && side('base', base)}${side('head', head)}</div>`;
}

export function probeSource({ files, command }: Counterexample): Content {
  return [
    files.map(({ path, content }) => copyable(html`<code>${path}</code>`, path, content)),
    copyable("The command, run at the repository's root", 'the command', command),
  ];
}

function side(name: string, run: ProbeRun): Content {
  const output = stripVTControlCharacters(run.output);
  return html`
    <figure class="card side ${toneOf(run)}">
      <figcaption><b>The probe on ${name}</b> ${badge(outcome(run))}</figcaption>
      ${output.trim() ? block(output) : html`<p class="aside">It printed nothing.</p>`}
    </figure>`;
}

function toneOf({ exitCode }: ProbeRun): string {
  return exitCode === 0 ? 'good' : 'bad';
}
