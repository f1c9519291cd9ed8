import { shellWord } from '../../core/shell.ts';
import type { Runners } from '../runners.ts';
import hook from './hooks/refuter_hook.py?raw';
import pytest from './hooks/refuter_pytest.py?raw';
import report from './hooks/refuter_report.py?raw';
import unittest from './hooks/refuter_unittest.py?raw';
import sitecustomize from './hooks/sitecustomize.py?raw';

/** Where virtual environments lie, below the project, the repository or the home. `.local` is the user's own. */
const ENVIRONMENTS = '{*,.[!.]*,.tox/*,.nox/*}';
const HOME_ENVIRONMENTS =
  '{*,.[!.]*,*/*,.[!.]*/*,.cache/pypoetry/virtualenvs/*,.local/share/{hatch/env/virtual/*/*,pdm/venvs,virtualenvs}/*}';

/** pytest and unittest, through a hook that every Python process loads. */
export const pythonRunners: Runners = {
  traces: ['PYTHONPATH', 'PYTEST_ADDOPTS'],
  hooks({ tools, root }) {
    const folder = `${tools}/python`;
    const load = `import os, sys; os.path.isdir(${JSON.stringify(folder)}) and (sys.path.append(${JSON.stringify(folder)}), __import__("refuter_hook"))`;
    const sites = [`{.,${shellWord(root)}}/${ENVIRONMENTS}`, `~/${HOME_ENVIRONMENTS}`].map(
      (each) => `${each}/lib/python3*/site-packages`,
    );
    const addPath = `export PYTHONPATH=\${PYTHONPATH:+$PYTHONPATH:}${shellWord(folder)}`;
    const keepPath = `[[ $PYTHONPATH == *${shellWord(folder)}* ]] || ${addPath}\nexec "$real" "$@"`;
    return {
      // A script may set PYTHONPATH for itself, and tox drops it. A .pth file reaches a virtual environment all the same.
      prelude: `${addPath}
for __refuter_site in ${sites.join(' ')}; do
  [[ -w $__refuter_site && ! -L \${__refuter_site%/lib/*} ]] && echo ${shellWord(load)} >"$__refuter_site/refuter.pth"
done`,
      wrappers: { python: keepPath, python3: keepPath, pytest: keepPath },
      files: {
        'python/sitecustomize.py': sitecustomize,
        'python/refuter_hook.py': hook,
        'python/refuter_report.py': report,
        'python/refuter_pytest.py': pytest,
        'python/refuter_unittest.py': unittest,
      },
    };
  },
};
