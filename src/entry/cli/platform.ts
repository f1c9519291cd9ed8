import type { GivenSettings } from '../../core/settings/settings.ts';
import { shellWord } from '../../core/shell.ts';
import { print } from './terminal.ts';

/** The commands that run the project's code, or set the sandbox up for it. */
const SANDBOXED = ['verify', 'replay', 'hook', 'audit', 'backtest', 'run', 'doctor', 'setup'];

/** Where there is no sandbox, says before anything else what to try instead. */
export async function explainPlatform(command: string, flags: GivenSettings, args: string[]): Promise<void> {
  if (process.platform === 'linux' || !SANDBOXED.includes(command)) return;
  if (process.platform !== 'win32' && command !== 'setup' && (await isUnconfined(flags))) return;
  print(adviceFor(process.platform, command === 'setup' ? ['verify'] : args), process.stderr);
}

function adviceFor(platform: NodeJS.Platform, args: string[]): string {
  const anywhere = 'The GitHub Action needs nothing from this machine: "refuter init" writes its workflow.';
  const command = ['refuter', ...args].map(shellWord).join(' ');
  if (platform === 'win32') {
    return `Refuter runs your project's commands with Bash in a Linux sandbox, and Windows has neither. WSL 2 has both, though Refuter has not been tried there.
Run "wsl --install", install Node and Refuter there, and then run this in the WSL shell:

  refuter setup && ${command}

${anywhere}\n`;
  }
  return `Refuter's sandbox needs Linux, so it cannot start on ${platform === 'darwin' ? 'macOS' : platform}. Refuter has been tested only on Linux.
Without the sandbox, the tests and the model's commands run with your own rights. For code that you trust, try:

  ${command} --sandbox none

For other code, use a Linux container or virtual machine. ${anywhere}\n`;
}

async function isUnconfined({ sandbox }: GivenSettings): Promise<boolean> {
  if (sandbox !== undefined) return sandbox.trim().toLowerCase() === 'none';
  const [{ withRepository }, { folderTree }, { readSettingsFile, resolveSettings }] = await Promise.all([
    import('../../verify/run/target.ts'),
    import('../../git/file-tree.ts'),
    import('../../core/settings/resolve.ts'),
  ]);
  return withRepository('.', process.env, async ({ root }) => {
    const file = await readSettingsFile(folderTree(root));
    return resolveSettings({ allowReset: true }, process.env, file).sandbox === 'none';
    // The command itself reports a missing repository or a broken file.
  }).catch(() => false);
}
