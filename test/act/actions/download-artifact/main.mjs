import { join, matchesGlob } from 'node:path';

const { INPUT_PATTERN, INPUT_PATH, ARTIFACT_CLIENT } = process.env;
const { default: client } = await import(ARTIFACT_CLIENT);

const { artifacts } = await client.listArtifacts({ latest: true });
for (const { id, name } of artifacts.filter((artifact) => matchesGlob(artifact.name, INPUT_PATTERN))) {
  await client.downloadArtifact(id, { path: join(INPUT_PATH, name) });
}
