/** The artifact service and its blob store, on loopback. */
import { createHash } from 'node:crypto';
import { inflateRawSync } from 'node:zlib';
import { answer, serve } from './github-server.ts';

const SERVICE = '/twirp/github.actions.results.api.v1.ArtifactService/';
const SIGNATURE = 'stand-in-signature';
const RUNTIME_TOKEN = `e30.${Buffer.from('{"scp":"Actions.Results:run-1:job-1"}').toString('base64url')}.unsigned`;

const blobUrl = ({ origin }, id) => `${origin}/account/container/${id}?sig=${SIGNATURE}`;
const fault = (status, code, msg) => answer(status, { code, msg });

export async function startArtifacts() {
  const begun = [];
  const service = {
    /** Each finished upload, as `{id, name, files: {path: text}}`. */
    uploads: [],
    /** May give an answer in place of the real one. */
    intercept: () => undefined,
    /** Names are unique within one run. */
    newRun: () => {
      for (const artifact of begun) artifact.name = null;
    },
  };

  function create({ name, version }, url) {
    if (!name || /[":<>|*?\\/\r\n]/.test(name) || !version) return fault(400, 'invalid_argument', 'name or version');
    if (begun.some((artifact) => artifact.name === name)) {
      return fault(409, 'already_exists', 'an artifact with this name already exists on the workflow run');
    }
    const id = begun.push({ name, blocks: new Map() });
    return answer(200, { ok: true, signed_upload_url: blobUrl(url, id) });
  }

  function finalize({ name, size, hash }) {
    const id = begun.findIndex((artifact) => artifact.name === name) + 1;
    const zip = begun[id - 1]?.zip;
    if (!zip) return fault(404, 'not_found', 'artifact not found');
    const digest = `sha256:${createHash('sha256').update(zip).digest('hex')}`;
    if (size !== String(zip.length) || hash !== digest) return fault(400, 'invalid_argument', 'size or hash');
    service.uploads.push({ id, name, files: unzip(zip) });
    return answer(200, { ok: true, artifact_id: String(id) });
  }

  function list({ id_filter: only }) {
    const ids = { workflow_run_backend_id: 'run-1', workflow_job_run_backend_id: 'job-1' };
    const all = begun.map(({ name, zip }, index) => ({ ...ids, database_id: `${index + 1}`, name, size: zip?.length }));
    return answer(200, { artifacts: all.filter((one) => one.name && one.size && (!only || only === one.database_id)) });
  }

  function locate({ name }, url) {
    return answer(200, { signed_url: blobUrl(url, begun.findIndex((artifact) => artifact.name === name) + 1) });
  }

  function blob(method, { pathname, searchParams }, raw) {
    const artifact = begun[Number(pathname.split('/').at(-1)) - 1];
    if (!artifact || searchParams.get('sig') !== SIGNATURE) return answer(403);
    if (method === 'GET') return answer(200, artifact.zip, { 'content-type': 'application/zip' });
    if (searchParams.get('comp') === 'block') {
      artifact.blocks.set(searchParams.get('blockid'), raw);
    } else {
      const order = [...raw.toString().matchAll(/<Latest>(.*?)<\/Latest>/g)];
      artifact.zip = Buffer.concat(order.map(([, block]) => artifact.blocks.get(block)));
    }
    return answer(201);
  }

  const server = await serve((request, url, raw) => {
    const intercepted = service.intercept();
    if (intercepted) return intercepted;
    if (!url.pathname.startsWith(SERVICE)) return blob(request.method, url, raw);
    if (request.headers.authorization !== `Bearer ${RUNTIME_TOKEN}`) return fault(401, 'unauthenticated', 'token');
    const body = JSON.parse(raw);
    if (body.workflow_run_backend_id !== 'run-1' || body.workflow_job_run_backend_id !== 'job-1') {
      return fault(403, 'permission_denied', 'the token is for another job');
    }
    const methods = {
      CreateArtifact: create,
      FinalizeArtifact: finalize,
      ListArtifacts: list,
      GetSignedArtifactURL: locate,
    };
    return methods[url.pathname.slice(SERVICE.length)]?.(body, url) ?? fault(404, 'bad_route', url.pathname);
  });
  const env = { ACTIONS_RESULTS_URL: server.url, ACTIONS_RUNTIME_TOKEN: RUNTIME_TOKEN };
  return Object.assign(service, server, { env });
}

/** Walks the central directory. The offsets are those of the ZIP specification. */
function unzip(zip) {
  const files = {};
  const end = zip.lastIndexOf('PK\x05\x06');
  for (let entry = zip.readUInt32LE(end + 16); entry < end; ) {
    const nameLength = zip.readUInt16LE(entry + 28);
    const header = zip.readUInt32LE(entry + 42);
    const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
    const data = zip.subarray(start, start + zip.readUInt32LE(entry + 20));
    const name = zip.toString('utf8', entry + 46, entry + 46 + nameLength);
    files[name] = (zip.readUInt16LE(entry + 10) === 8 ? inflateRawSync(data) : data).toString();
    entry += 46 + nameLength + zip.readUInt16LE(entry + 30) + zip.readUInt16LE(entry + 32);
  }
  return files;
}
