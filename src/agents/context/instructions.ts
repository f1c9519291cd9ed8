import { posix } from 'node:path';
import { LIST_SEPARATOR } from '../../core/settings/kinds.ts';
import { excerpt } from '../../core/truncate.ts';
import type { FileTree } from '../../git/file-tree.ts';
import { ancestry, type ConfigFolder, markdownFiles, projectFolder } from '../definitions/config-folders.ts';
import { parseFields, splitFrontmatter } from '../definitions/frontmatter.ts';

const MOST_HOPS = 4;
const LONGEST_FILE = 100_000;

type Origin = Pick<ConfigFolder, 'tree' | 'label'>;

/** The CLAUDE.md hierarchy, for one agent. Each file is given once. */
export class Instructions {
  readonly #configFolders: ConfigFolder[];
  readonly #workingDirectory: string;
  readonly #policy: FileTree;
  readonly #given = new Set<string>();
  readonly #visited = new Set<string>();
  /** Rules that wait for a file which their `paths` match. */
  readonly #scoped: { origin: Origin; path: string; body: string; globs: string[] }[] = [];

  constructor(configFolders: ConfigFolder[], policy: FileTree, workingDirectory: string) {
    this.#configFolders = configFolders;
    this.#workingDirectory = workingDirectory;
    this.#policy = policy;
  }

  /** The organisation's, the user's, then the project's from its root down to the working directory. */
  async atStart(): Promise<string> {
    const sections: string[] = [];
    for (const configFolder of this.#configFolders) {
      if (configFolder.source !== 'managed' && configFolder.source !== 'user') continue;
      sections.push(
        ...(await this.#file(configFolder, posix.join(configFolder.folder, 'CLAUDE.md'))),
        ...(await this.#rules(configFolder)),
      );
    }
    sections.push(...(await this.#downTo(this.#workingDirectory)));
    return sections.join('\n\n');
  }

  /** What reading this file brings in: the instructions of the folders above it, and the rules that match it. */
  async forFile(file: string): Promise<string> {
    if (file.startsWith('../')) return '';
    const sections = await this.#downTo(posix.dirname(file));
    for (const { origin, path, body, globs } of this.#scoped) {
      const { default: picomatch } = await import('picomatch');
      if (picomatch.isMatch(file, globs, { dot: true })) sections.push(...(await this.#section(origin, path, body, 0)));
    }
    return sections.join('\n\n');
  }

  async #downTo(deepest: string): Promise<string[]> {
    const sections: string[] = [];
    for (const folder of ancestry(deepest)) {
      if (this.#visited.has(folder)) continue;
      this.#visited.add(folder);
      const project = projectFolder(this.#policy, folder);
      const read = (name: string) => this.#file(project, posix.join(folder, name));
      const own = [...(await read('CLAUDE.md')), ...(await read('.claude/CLAUDE.md'))];
      sections.push(
        ...(own.length > 0 ? own : await read('AGENTS.md')),
        ...(await this.#rules(project)),
        ...(await read('CLAUDE.local.md')),
      );
    }
    return sections;
  }

  async #rules(configFolder: ConfigFolder): Promise<string[]> {
    const sections: string[] = [];
    for (const path of await markdownFiles(configFolder, 'rules')) {
      const { body, globs } = readRule((await configFolder.tree.read(path)) ?? '');
      if (globs.length === 0) sections.push(...(await this.#section(configFolder, path, body, 0)));
      else {
        const root = configFolder.source === 'project' ? posix.dirname(configFolder.folder) : '.';
        this.#scoped.push({ origin: configFolder, path, body, globs: globs.map((glob) => posix.join(root, glob)) });
      }
    }
    return sections;
  }

  async #file(origin: Origin, path: string, hops = 0): Promise<string[]> {
    const markdown = await origin.tree.read(path);
    return markdown === null ? [] : this.#section(origin, path, markdown, hops);
  }

  /** A file, then those that it imports. An import never leaves the file's own tree. */
  async #section(origin: Origin, path: string, markdown: string, hops: number): Promise<string[]> {
    const name = posix.join(origin.label, path);
    if (this.#given.has(name)) return [];
    this.#given.add(name);
    const { readInstructionText } = await import('./instruction-text.ts');
    const { text, imports } = readInstructionText(excerpt(markdown, LONGEST_FILE));
    const sections = text ? [`<instructions file="${name}">\n${text}\n</instructions>`] : [];
    for (const imported of hops < MOST_HOPS ? imports : []) {
      const target = posix.join(posix.dirname(path), imported);
      if (!/^[/~]/.test(imported) && !/^\.\.(\/|$)/.test(target))
        sections.push(...(await this.#file(origin, target, hops + 1)));
    }
    return sections;
  }
}

/** A rule whose header cannot be read applies everywhere, rather than nowhere. */
function readRule(file: string): { body: string; globs: string[] } {
  try {
    const { header, body } = splitFrontmatter(file);
    const { paths } = parseFields(header ?? '', ['paths'], ['paths']);
    const entries = [paths ?? []].flat().flatMap((entry) => String(entry).split(LIST_SEPARATOR));
    const globs = entries.map((entry) => entry.trim().replace(/^(- +)?["']?|["']$/g, ''));
    return { body, globs: globs.filter(Boolean) };
  } catch {
    return { body: file, globs: [] };
  }
}
