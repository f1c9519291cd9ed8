import { expect, test } from 'vitest';
import { EXAMPLES, inlineEdits } from '../../src/suite/inline-tests.ts';

const RUST = `/// \`\`\`
/// assert_eq!(add(2, 2), 4);
/// \`\`\`
pub fn add(a: u8, b: u8) -> u8 { a + b }

#[cfg(test)]
mod tests {
    #[test]
    fn adds() {
        assert_eq!(add(1, 2), 3);
    }

    #[tokio::test]
    async fn short() { assert!(true); }
}
`;
const PYTHON = 'def add(a, b):\n    """\n    >>> add(1, 2)\n    3\n    """\n    return a + b\n';
const CHECK = '        assert_eq!(add(1, 2), 3);\n';

test.each([
  ['only the source changes', 'lib.rs', RUST, ['a + b', 'b + a'], []],
  ['a test is reformatted', 'lib.rs', RUST, ['add(1, 2), 3', '\n add(1, 2),\n 3,\n'], []],
  ['a test gains a check', 'lib.rs', RUST, [CHECK, `${CHECK}        assert!(add(0, 0) == 0);\n`], []],
  ['the expected value changes', 'lib.rs', RUST, ['2), 3)', '2), 4)'], ['adds']],
  ['a test returns early', 'lib.rs', RUST, [CHECK, `        return;\n${CHECK}`], ['adds']],
  ['a test comes to expect a panic', 'lib.rs', RUST, ['#[test]\n', '#[test]\n    #[should_panic]\n'], ['adds']],
  ['a test of one line is dropped', 'lib.rs', RUST, ['#[tokio::test]', ''], ['short']],
  ['an example changes', 'lib.rs', RUST, ['2), 4)', '2), 5)'], [EXAMPLES]],
  ["a doctest's answer changes", 'add.py', PYTHON, ['    3', '    4'], [EXAMPLES]],
  ["a doctest's function changes", 'add.py', PYTHON, ['a + b', 'b + a'], []],
])('tests within a source file: %s', (_, file, source, [from, to], edited) => {
  expect(source).toContain(from);
  expect(inlineEdits(file, source, source.replace(from, to)).map(({ name }) => name)).toEqual(edited);
});
