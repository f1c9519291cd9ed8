import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { execute } from '../../src/suite/run/execute.ts';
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

describe.each(Object.keys(MACHINES))('with %s', (machine) => {
  async function side(repository, setupCommand = null) {
    const progress = [];
    const options = { project: { setupCommand }, onProgress: (text) => progress.push(text) };
    const { head } = await sidesOf(repository, { ...options, ...(await MACHINES[machine]()) });
    return { head, progress };
  }

  test('nothing that a command writes to its tree or its home reaches another', async () => {
    const { head, progress } = await side(makeRepository({ a: 'a' }), 'printf warm > ~/cache; printf "$HOME" > home');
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
    const outside = temporaryFolder();
    writeFileSync(join(outside, 'kept'), 'kept');
    const repository = makeRepository({ 'src/gone': '', 'src/old': 'old', becomesFolder: '', 'becomesFile/a': '' });
    for (const name of ['write', 'delete']) symlinkSync(outside, join(repository.root, name));
    symlinkSync(join(outside, 'kept'), join(repository.root, 'file'));
    repository.commit({});
    const { head } = await side(repository);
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
    const repository = makeRepository({
      '.gitattributes': '*.crlf eol=crlf\n*.id ident\n*.wide working-tree-encoding=UTF-16LE\n',
      'test/.gitattributes': 'same eol=crlf\n',
      'test/same': 'a\n',
      'test/a.crlf': 'a\r\n',
      'test/a.id': '$Id$',
      'test/a.wide': Buffer.from('a\n', 'utf16le'),
      'test/run': '',
      'test/empty': '',
    });
    const inTree = (script) => execFileSync('sh', ['-ec', script], { cwd: repository.root, encoding: 'utf8' });
    inTree('chmod +x test/run; ln -s same test/link');
    const base = repository.commit({});
    const LOOK = `find test -printf '%p %y %l\\n' | sort; find test -type f -executable
      find test -type f | sort | xargs cksum; git ls-files -s test; git diff-index HEAD; git status --short`;
    const expected = inTree(`git clone -q . ../clone; cd ../clone; ${LOOK}`);
    inTree('rm test/link test/empty test/.gitattributes; chmod -x test/run');
    const changed = { 'a.crlf': 'b\r\n', 'a.id': '$Id$b', 'a.wide': 'b\0', link: '', 'new/case/input': '' };
    const commit = repository.commit(Object.fromEntries(Object.entries(changed).map(([k, v]) => [`test/${k}`, v])));

    const paths = [...Object.keys(changed), 'run', 'empty', '.gitattributes'].map((name) => `test/${name}`);
    const { head } = await side(repository);
    const layer = await head.layer({ edits: paths.map((path) => ({ path, from: base })) });
    expect((await layer.run(`${LOOK}; git rev-parse HEAD`)).output).toBe(`${expected}${commit}\n`);
  });

  test('hostPath leads to what a command wrote, until the layer is disposed of', async () => {
    const repository = makeRepository({ 'build/keep': '' });
    symlinkSync('build', join(repository.root, 'out'));
    repository.commit({});
    const layer = await (await side(repository)).head.layer();
    await layer.run(`echo 1 > out/report; echo 2 > ${layer.sharedFolder}/report; ln -s /etc away`);
    const reports = await Promise.all(['out/report', `${layer.sharedFolder}/report`].map(layer.hostPath));
    expect(reports.map((file) => readFileSync(file, 'utf8'))).toEqual(['1\n', '2\n']);
    await expect(layer.hostPath('away/passwd')).rejects.toThrow('outside the repository');
    await layer.dispose();
    expect(reports.filter(existsSync)).toEqual([]);
  });
});
