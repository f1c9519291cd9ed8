import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { execute } from '../../src/suite/run/execute.ts';
import { within } from '../ecosystems/planning.ts';
import { control } from '../support/processes.ts';
import { makeRepository, temporaryFolder } from '../support/repository.ts';
import { sidesOf } from '../support/sides.ts';

/** A PATH whose bubblewrap refuses what the machine in question refuses. */
async function machineWhere(refusal) {
  const folder = temporaryFolder();
  const script = `#!/bin/bash
mapfile -d '' options <&5
${refusal} && { echo 'bwrap: refused' >&2; exit 1; }
exec ${(await control('command -v bwrap')).trim()} "$@" 5< <(printf '%s\\0' "\${options[@]}")`;
  writeFileSync(join(folder, 'bwrap'), script, { mode: 0o755 });
  return { env: { PATH: `${folder}:${process.env.PATH}` } };
}

const MACHINES = {
  'the installed bubblewrap': async () => ({}),
  'a bubblewrap with no overlays of its own': () => machineWhere(`[[ \${options[*]} = *--overlay-src* ]]`),
  'no overlays at all': () => machineWhere(`[[ \${options[*]} = *overlay-test-* ]]`),
  'sandbox: none': async () => ({ settings: { sandbox: 'none' } }),
};

const LOOK = `find test -printf '%p %y %l\\n' | sort; find test -type f -executable
  find test -type f | sort | xargs cksum; git ls-files -s test; git diff-index HEAD; git status --short`;
const CHANGED = { 'a.crlf': 'b\r\n', 'a.id': '$Id$b', 'a.wide': 'b\0', link: '', 'new/case/input': '' };

/** Its two commits differ below test/. `inClone` is what `LOOK` prints in git's own clone of the first. */
function twoCommits() {
  const outside = temporaryFolder();
  writeFileSync(join(outside, 'kept'), 'kept');
  const repository = makeRepository({
    ...{ a: 'a', 'build/keep': '', 'src/gone': '', 'src/old': 'old', becomesFolder: '', 'becomesFile/a': '' },
    '.gitignore': '/home\n',
    '.gitattributes': '*.crlf eol=crlf\n*.id ident\n*.wide working-tree-encoding=UTF-16LE\n',
    'test/.gitattributes': 'same eol=crlf\n',
    'test/same': 'a\n',
    'test/a.crlf': 'a\r\n',
    'test/a.id': '$Id$',
    'test/a.wide': Buffer.from('a\n', 'utf16le'),
    'test/run': '',
    'test/empty': '',
  });
  const links = { write: outside, delete: outside, file: join(outside, 'kept'), out: 'build', 'test/link': 'same' };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(repository.root, name));
  const inTree = (script) => execFileSync('sh', ['-ec', script], { cwd: repository.root, encoding: 'utf8' });
  inTree('chmod +x test/run');
  const first = repository.commit({});
  const inClone = inTree(`git clone -q . ../clone; cd ../clone; ${LOOK}`);
  inTree('rm test/link test/empty test/.gitattributes; chmod -x test/run');
  repository.commit(within('test', CHANGED));
  return { repository, outside, first, inClone };
}

let made = null;
beforeAll(() => {
  made = twoCommits();
});

describe.each(Object.keys(MACHINES))('with %s', (machine) => {
  const progress = [];
  let head = null;
  beforeAll(async () => {
    const project = { setupCommand: 'printf warm > ~/cache; printf "$HOME" > home' };
    const options = { project, onProgress: (text) => progress.push(text), ...(await MACHINES[machine]()) };
    ({ head } = await sidesOf(made.repository, options));
  });

  test('nothing that a command writes to its tree or its home reaches another', async () => {
    const spoil = 'echo spoilt | tee a ~/cache ~/.cartrc';
    const [layer, copy] = [await head.layer(), await head.layer({ copyTree: true })];
    for (const checkout of [layer, copy]) {
      await checkout.run(spoil);
      expect((await checkout.run('cat a ~/.cartrc')).output).toBe('spoilt\nspoilt\n');
    }
    await execute(head, spoil, {});
    for (const blankHome of [false, true]) {
      const readOnly = await head.readOnly({ blankHome });
      await readOnly.run(blankHome ? spoil : 'echo spoilt | tee ~/cache ~/.cartrc');
      expect((await readOnly.run('cat ~/.cartrc')).exitCode).toBe(1);
    }
    const look = 'cat a ~/cache "$(cat home)/cache"; ls -A ~';
    expect((await execute(head, look, {})).output).toBe('awarmwarmcache\n');
    if (machine !== 'sandbox: none') expect((await layer.run('test "$HOME" = "$(cat home)"')).exitCode).toBe(0);
    const copies = ['no overlays at all', 'sandbox: none'].includes(machine);
    expect(progress.filter((text) => text.includes('full copy'))).toHaveLength(copies ? 1 : 0);
  });

  test('edits write and delete files, and never follow a link', async () => {
    const { outside } = made;
    const edits = Object.entries({
      'src/gone': null,
      'never/there': null,
      'delete/kept': null,
      'becomesFolder/a': '1',
      becomesFolder: null,
      becomesFile: '2',
      'becomesFile/a': null,
      'write/kept': '3',
      file: Buffer.from('4'),
      'src/empty': '',
      'src/old': '#!/bin/sh\necho 5',
    }).map(([path, content]) => ({ path, content, executable: path === 'src/old' }));
    const layer = await head.layer({ edits });
    const { output } = await layer.run(
      'cat becomesFolder/a becomesFile write/kept file; src/old; ls src; ls never 2>&-',
    );
    expect(output).toBe('12345\nempty\nold\n');
    expect([readdirSync(outside), readFileSync(join(outside, 'kept'), 'utf8')]).toEqual([['kept'], 'kept']);
    await expect(head.layer({ edits: [{ path: '../x', content: null }] })).rejects.toThrow('not the relative path');
  });

  test("another commit's paths are as git would check them out, the index included", async () => {
    const paths = [...Object.keys(CHANGED), 'run', 'empty', '.gitattributes'].map((name) => `test/${name}`);
    const layer = await head.layer({ edits: paths.map((path) => ({ path, from: made.first })) });
    expect((await layer.run(`${LOOK}; git rev-parse HEAD`)).output).toBe(`${made.inClone}${head.commit}\n`);
  });

  test('hostPath leads to what a command wrote, until the layer is disposed of', async () => {
    const layer = await head.layer();
    await layer.run(`echo 1 > out/report; echo 2 > ${layer.sharedFolder}/report; ln -s /etc away`);
    const reports = await Promise.all(['out/report', `${layer.sharedFolder}/report`].map(layer.hostPath));
    expect(reports.map((file) => readFileSync(file, 'utf8'))).toEqual(['1\n', '2\n']);
    await expect(layer.hostPath('away/passwd')).rejects.toThrow('outside the repository');
    await layer.dispose();
    expect(reports.filter(existsSync)).toEqual([]);
  });
});
