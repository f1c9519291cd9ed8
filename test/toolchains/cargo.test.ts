import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { execute } from '../../src/suite/run/execute.ts';
import { makeRepository } from '../support/repository.ts';
import { sidesOf } from '../support/sides.ts';
import { machine } from './machine.ts';
import { known, project, REFUTED, verify } from './verify.ts';

const source = (double, half) => `/// \`\`\`
/// assert_eq!(maths::half(2), 1.0);
/// \`\`\`
pub fn half(n: i32) -> f64 { ${half} }
pub fn double(n: i32) -> String { itoa::Buffer::new().format(${double}).into() }

#[test]
fn old_failure() { panic!() }
`;

const TESTS = '#[test]\nfn doubles() { assert_eq!(maths::double(2), "4") }\n#[test]\n#[ignore]\nfn later() {}\n';
const FILES = {
  '.gitignore': 'target\n',
  'Cargo.toml': '[package]\nname = "maths"\nversion = "1.0.0"\nedition = "2021"\n\n[dependencies]\nitoa = "1"\n',
  'src/lib.rs': source('n * 2', '(n / 2) as f64'),
  'tests/maths.rs': TESTS,
};
const CHANGE = {
  'src/lib.rs': `\n${source('n * 3', 'n as f64 / 2.0')}`,
  'tests/maths.rs': `${TESTS}#[test]\nfn halves_odd() { assert_eq!(maths::half(1), 0.5) }\n`,
};

test('a crate, whose workspace holds a build of other code', async () => {
  const repository = project(FILES, 'sed -i "s/n \\* 2/n * 9/" src/lib.rs && cargo test --no-run && git checkout src');
  expect(await verify(repository, CHANGE, known('old_failure'))).toMatchObject({
    ...REFUTED,
    command: 'cargo test',
    total: 5,
    skipped: 1,
    broken: ['doubles'],
    message: expect.stringContaining('left: "6"'),
    preexisting: ['old_failure'],
    proving: ['halves_odd'],
    removed: [],
  });
});

test('a change that does not compile', async () => {
  expect(await verify(project(FILES), { 'src/lib.rs': 'fn' }, known('old_failure'))).toMatchObject({
    ...REFUTED,
    total: null,
  });
});

test('a workspace runs a changed crate, with the feature that the change lies behind, and its dependents', async () => {
  const crate = (name, more, code) => ({
    [`${name}/Cargo.toml`]: `[package]\nname = "${name}"\nversion = "1.0.0"\nedition = "2021"\n${more}`,
    [`${name}/src/lib.rs`]: code,
  });
  const extra = (two) => ({
    'maths/src/extra.rs': `fn two() -> i32 { ${two} }\n#[test]\nfn is_two() { assert_eq!(two(), 2) }`,
  });
  const files = {
    'Cargo.toml': '[workspace]\nmembers = ["maths", "app", "other"]\nresolver = "2"',
    ...crate('maths', '[features]\nextra = []', '#[cfg(feature = "extra")]\nmod extra;'),
    ...crate('app', '[dependencies]\nmaths = { path = "../maths" }', '#[test]\nfn runs() {}'),
    ...crate('other', '', '#[test]\nfn left_out() { panic!() }'),
    ...extra(2),
  };
  expect(await verify(project(files), extra(3))).toMatchObject({ ...REFUTED, total: 2, broken: ['extra::is_two'] });
});

test("setup can give rustup the toolchain that a commit pins, and the host's rustup stays as it was", async () => {
  const { RUSTUP_HOME } = machine;
  const repository = makeRepository({
    'rust-toolchain.toml': '[toolchain]\nchannel = "pinned"\n',
    'main.rs': 'fn main() { print!("ran") }',
  });
  const setupCommand = 'rustup toolchain link pinned "$(cd / && rustc --print sysroot)"';
  const { head } = await sidesOf(repository, { env: { RUSTUP_HOME }, project: { setupCommand } });
  expect(await head.setUp()).toEqual([]);
  const command = 'rustup show active-toolchain | cut -d " " -f 1; rustc main.rs && ./main';
  expect((await execute(head, command, {})).output).toBe('pinned\nran');
  expect(existsSync(join(RUSTUP_HOME, 'toolchains/pinned'))).toBe(false);
});
