// Prints one table. Each group returns its rows, and throws if a run did not do the work that it was timed for.
import { beside, cleanup, probes } from './overheads.mjs';
import { peer } from './peer.mjs';
import { scale } from './scale.mjs';
import { services } from './services.mjs';
import { chance, packages, verdicts } from './verdicts.mjs';

const GROUPS = { verdicts, chance, packages, peer, beside, probes, cleanup, scale, services };

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(GROUPS);
const unknown = chosen.find((name) => !(name in GROUPS));
if (unknown) {
  console.error(`There is no group "${unknown}". Choose from: ${Object.keys(GROUPS).join(', ')}.`);
  process.exit(2);
}

console.log('| Figure | Measured | Against | Ratio | Target |\n|---|---|---|---|---|');
for (const name of chosen) {
  for (const { figure, measured, against, unit, target } of await GROUPS[name]()) {
    const [ours, theirs] = [measured, against].map((value) => `${Number(value.toPrecision(3))} ${unit}`);
    const ratio = measured / against;
    console.log(
      `| ${figure} | ${ours} | ${theirs} | ${ratio.toFixed(2)} | ${target}${ratio > target ? ', missed' : ''} |`,
    );
  }
}
