import { posix } from 'node:path';
import { isWithin } from '../../core/paths.ts';
import { shellWord } from '../../core/shell.ts';
import type { ChangedFile } from '../../git/diff.ts';
import type { ChangedSources } from '../ecosystem.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { type Field, toml } from '../repository/formats.ts';
import { folderOf, pathFrom, upFrom } from '../repository/layout.ts';

const CFG = /#!?\[cfg\(([^\]]*)\)\]/g;
const NEGATED = /\bnot\((?:[^()]|\([^()]*\))*\)/g;

/** Switches on the features without which the changed code, or its tests, would not be compiled. */
export async function featureFlag(
  crates: string[],
  manifests: Map<string, Field>,
  { files, head }: ChangedSources,
  prefixOf: (crate: string) => string,
): Promise<string | null> {
  const sources = files.filter(({ path, status }) => path.endsWith('.rs') && status !== 'deleted');
  const wanted: string[] = [];
  for (const crate of crates) {
    const changed = sources.filter(({ path }) => upFrom(path).find((folder) => manifests.has(folder)) === crate);
    const [onBase, needed] = [manifests.get(crate), await neededFeatures(crate, changed, head)];
    // Base cannot be asked by name for a feature that the change adds.
    if (needed.some((feature) => !onBase || !featuresOf(onBase).includes(feature))) return '--all-features';
    wanted.push(...needed.map((feature) => prefixOf(crate) + feature));
  }
  return wanted.length > 0 ? `--features ${shellWord(wanted.sort().join(','))}` : null;
}

async function neededFeatures(crate: string, changed: ChangedFile[], head: CommitFiles): Promise<string[]> {
  const manifest = toml(await head.read(pathFrom(crate, 'Cargo.toml')));
  const guarding = (await Promise.all(changed.map((file) => featuresGuarding(file, crate, head)))).flat();
  const required = ['test', 'bin'].flatMap((kind) =>
    manifest.at(kind).items.flatMap((target) => {
      const features = target.at('required-features').texts;
      const file = target.at('path').text || `${kind === 'test' ? 'tests' : 'src/bin'}/${target.at('name').text}.rs`;
      const isChanged = changed.some(({ path }) => path === pathFrom(crate, file));
      return isChanged || (kind === 'test' && features.some((name) => guarding.includes(name))) ? features : [];
    }),
  );
  const byDefault = new Set(['default']);
  for (const name of byDefault) for (const next of manifest.at('features', name).texts) byDefault.add(next);
  return featuresOf(manifest).filter(
    (name) => [...guarding, ...required].includes(name) && !byDefault.has(name) && !/nightly|^unstable$/.test(name),
  );
}

function featuresOf(manifest: Field): string[] {
  const [features, dependencies] = [manifest.at('features'), manifest.at('dependencies')];
  const enabled = features.entries.flatMap(([, list]) => list.texts);
  const optional = dependencies.keys.filter((name) => dependencies.at(name, 'optional').value === true);
  return [...new Set([...features.keys, ...optional.filter((name) => !enabled.includes(`dep:${name}`))])];
}

/**
 * The features that a changed Rust file needs in order to be compiled and tested: those on the items around its changed
 * lines, on its tests, and on each `mod` that leads to it. Items are told by indentation, as rustfmt lays them out.
 */
async function featuresGuarding(file: ChangedFile, crate: string, head: CommitFiles): Promise<string[]> {
  const text = await head.read(file.path);
  const lines = text.split('\n');
  const around = changedLineIndexes(file).flatMap((index) => attributesAround(lines, index));
  const onTests = (text.match(CFG) ?? []).filter((attribute) => /\btest\b/.test(attribute));
  return [...new Set([...around, ...onTests, ...(await moduleAttributes(file.path, crate, head))])].flatMap(featuresIn);
}

function featuresIn(attribute: string): string[] {
  const condition = attribute.replace(NEGATED, '');
  const names = [...condition.matchAll(/\bfeature\s*=\s*"([^"]+)"/g)].map(([, name = '']) => name);
  // The choices of an `any` may exclude one another, and one is enough.
  return /^#!?\[cfg\(\s*any\(/.test(condition) ? names.slice(0, 1) : names;
}

/** On head, counted from 0. A deletion counts as the line that now stands in its place. */
function changedLineIndexes({ hunks }: ChangedFile): number[] {
  const changed = hunks.flatMap(({ lines }) => lines).filter(({ sign }) => sign === '+' || sign === '-');
  return [...new Set(changed.map(({ line }) => line - 1))];
}

/** The `cfg` attributes of the line's own item, and of each item that encloses it. */
function attributesAround(lines: string[], index: number): string[] {
  const attributes: string[] = [];
  let depth = Number.POSITIVE_INFINITY;
  for (let at = Math.min(index, lines.length - 1); at >= 0 && depth > 0; at--) {
    const indent = lines[at]?.search(/\S/) ?? -1;
    if (indent < 0 || indent >= depth) continue;
    depth = indent;
    // An item's attributes and signature reach back to the end of the item before it, or the start of their block.
    let start = at;
    while (start > 0 && !/^[^/]*[;{}]\s*$/.test(lines[start - 1] ?? '')) start--;
    const item = lines.slice(start, at + 1).join('\n');
    attributes.push(...(item.match(CFG) ?? []));
  }
  return attributes;
}

async function moduleAttributes(path: string, crate: string, head: CommitFiles): Promise<string[]> {
  const inner = (await head.read(path)).match(/^#!\[cfg\([^\]]*\)\]/gm) ?? [];
  const module = path.replace(/(\/mod)?\.rs$/, '');
  const folder = folderOf(module);
  if (!isWithin(crate, folder)) return inner;
  const declaration = new RegExp(`^\\s*(#\\[.*\\]\\s*)?(pub\\S* )?mod ${posix.basename(module).replace(/\W/g, '_')};`);
  const parents = [`${folder}.rs`, ...['mod.rs', 'lib.rs', 'main.rs'].map((name) => pathFrom(folder, name))];
  for (const parent of parents.filter((other) => head.has(other) && other !== path)) {
    const lines = (await head.read(parent)).split('\n');
    const at = lines.findIndex((line) => declaration.test(line));
    if (at < 0) continue;
    const above = /(^|\/)(lib|main)\.rs$/.test(parent) ? [] : await moduleAttributes(parent, crate, head);
    return [...inner, ...attributesAround(lines, at), ...above];
  }
  return inner;
}
