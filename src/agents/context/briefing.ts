import { posix } from 'node:path';
import { excerpt } from '../../core/truncate.ts';
import type { ConfigFolder } from '../definitions/config-folders.ts';
import type { AgentDefinition } from '../definitions/definition.ts';
import { splitFrontmatter } from '../definitions/frontmatter.ts';
import type { Transcript } from '../transcript.ts';
import type { Instructions } from './instructions.ts';

/** The one field of a skill's header that counts here, so the rest need not be YAML. */
const USER_ONLY = /^disable-model-invocation *:[ \t"']*(true|yes|on)\b/im;

/** All that an agent is told before its task: the project's instructions, the git status and its skills. */
export async function briefingFor(
  agent: AgentDefinition,
  instructions: Instructions | null,
  gitStatus: string,
  configFolders: ConfigFolder[],
  transcript: Transcript,
): Promise<string[]> {
  const skipsStatus = agent.source === 'built-in' && agent.omitClaudeMd;
  const status = skipsStatus ? '' : excerpt(gitStatus.trim(), 4000);
  const texts = [(await instructions?.atStart()) ?? '', status && `<git-status>\n${status}\n</git-status>`];
  for (const name of agent.skills) {
    const skill = await findSkill(name, configFolders);
    if (skill) texts.push(skill);
    else transcript.note(`the skill ${name} is missing or not for models, and was skipped`);
  }
  return texts;
}

async function findSkill(name: string, configFolders: ConfigFolder[]): Promise<string | null> {
  for (const { tree, folder, label } of configFolders) {
    const home = posix.join(folder, 'skills', posix.basename(name.replace(/^.*:/, '')));
    const file = await tree.read(`${home}/SKILL.md`);
    if (file === null) continue;
    const { header, body } = splitFrontmatter(file);
    if (USER_ONLY.test(header ?? body)) return null;
    return `<skill name="${name}" folder="${posix.join(label, home)}">\n${body}\n</skill>`;
  }
  return null;
}
