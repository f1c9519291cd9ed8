// action.yml and the tables of the manual, from the schemas of the settings and of the result.
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { compileFunction } from 'node:vm';
import { build } from 'esbuild';
import { stringify } from 'yaml';
import { resultFields } from './result-fields.mjs';

const OUTPUTS = {
  verdict: 'CONFIRMED, REFUTED or INCONCLUSIVE.',
  reason: 'Why, as one word, such as verified, tests-broken or budget.',
  'cost-usd': 'What the agents cost, in US dollars.',
  'result-path': 'The path of result.json.',
  'artifact-url': 'The address of the uploaded output folder.',
};

export async function writeReference() {
  const schema = await importTypeScript("export * from './schema.ts'; export * from './limits.ts';");
  writeFileSync('action.yml', actionFile(schema));
  const tables = { settings: settingsTable(schema), outputs: outputsTable(), limits: limitsTable(schema) };
  fillTables('docs/settings.md', tables);
  const fields = resultFields(await importTypeScript("export * from '../result/result.ts';"));
  fillTables('docs/output.md', { fields: table(['Field', 'Meaning'], fields) });
}

function fillTables(path, tables) {
  const page = readFileSync(path, 'utf8').replace(
    /(<!-- generated: (\w+) -->\n)[\s\S]*?(<!-- end -->)/g,
    (_, start, name, end) => `${start}${tables[name]}\n${end}`,
  );
  writeFileSync(path, page);
}

export async function importTypeScript(contents) {
  const stdin = { contents, resolveDir: 'src/core/settings' };
  const { outputFiles } = await build({ stdin, bundle: true, format: 'cjs', platform: 'node', write: false });
  const module = {};
  compileFunction(outputFiles[0].text, ['module', 'require'])(module, createRequire(import.meta.url));
  return module.exports;
}

function actionFile({ SETTINGS, keysFor, nameOf }) {
  // A default here would count as given, and so win over the settings file.
  const inputs = keysFor('input').map((key) => {
    const { description, default: fallback } = SETTINGS[key];
    const input = { description: fallback ? `${description} Default: ${fallback}` : description };
    return [nameOf(key), key === 'githubToken' ? { ...input, default: `\${{ github.token }}` } : input];
  });
  const action = {
    name: 'Refuter',
    description: JSON.parse(readFileSync('package.json', 'utf8')).description,
    branding: { icon: 'crosshair', color: 'red' },
    inputs: Object.fromEntries(inputs),
    outputs: Object.fromEntries(Object.entries(OUTPUTS).map(([name, description]) => [name, { description }])),
    runs: { using: 'node24', main: 'dist/action.js' },
  };
  return `# Generated from src/core/settings/schema.ts by "npm run bundle".\n${stringify(action, { lineWidth: 0 })}`;
}

function settingsTable({ SETTINGS, SETTING_KEYS, nameOf }) {
  const rows = SETTING_KEYS.map((key) => {
    const { description, default: fallback, channels, variable } = SETTINGS[key];
    const places = [...(channels ?? []), ...(variable ? [`\`${variable}\``] : [])];
    return [`\`${nameOf(key)}\``, fallback ? `\`${fallback}\`` : '', description, places.join(', ')];
  });
  return table(['Setting', 'Default', 'Meaning', 'Where'], rows);
}

function outputsTable() {
  const rows = Object.entries(OUTPUTS).map(([name, description]) => [`\`${name}\``, description]);
  return table(['Output', 'Meaning'], rows);
}

function limitsTable({ LIMITS, MB }) {
  const count = (number) => number.toLocaleString('en');
  const megabytes = (bytes) => `${bytes / MB} MB`;
  const wording = {
    changedFiles: ['Files in a change', count],
    diffBytes: ['The diff', megabytes],
    fileBytes: ['One file, when it is read or quoted', megabytes],
    claimCharacters: ['The claim', (most) => `${count(most)} characters`],
    outputBytes: ["One command's log", megabytes],
    reportBytes: ['One test report', megabytes],
    tests: ['Tests in one run of the suite', count],
    processes: ["One command's processes", count],
    memoryShare: ["One command's memory", (share) => `${share * 100}% of the machine's`],
  };
  const rows = Object.entries(LIMITS).map(([name, limit]) => {
    if (!wording[name]) throw new Error(`The limit ${name} has no row. Add one in scripts/reference.mjs.`);
    const [what, format] = wording[name];
    return [what, format(limit)];
  });
  return table(['What', 'Limit'], rows);
}

function table(headings, rows) {
  return [headings, headings.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
