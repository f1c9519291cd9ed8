/** One repository on GitHub, on loopback: the REST endpoints that Refuter may use, git, and OIDC tokens. */
import { spawnSync } from 'node:child_process';
import { serveGit } from './github-git.ts';
import { answer, serve } from './github-server.ts';

export const REPOSITORY = 'acme/widgets';

const bot = (name) => ({ login: `${name}[bot]`, type: 'Bot' });
export const person = (login) => ({ login, type: 'User' });

export const TOKENS = {
  workflow: 'ghs_standInWorkflowToken0123456789',
  readOnly: 'ghs_standInReadOnlyToken0123456789',
  app: 'ghs_standInAppToken0123456789abcde',
  personal: 'ghp_standInPersonalToken0123456789',
};

const ACCOUNTS = {
  [TOKENS.workflow]: bot('github-actions'),
  [TOKENS.readOnly]: bot('github-actions'),
  [TOKENS.app]: bot('acme-gate'),
  [TOKENS.personal]: person('machine-user'),
};

export const OIDC = { requestToken: 'stand-in-oidc-request-token', token: 'eyJzdGFuZA.aW4tb2lkYw.c2lnbmF0dXJl' };

const NOT_FOUND = answer(404, { message: 'Not Found' });
const FORBIDDEN = answer(403, { message: 'Resource not accessible by integration' });
const invalid = (message) => answer(422, { message: 'Validation Failed', errors: [{ code: 'custom', message }] });

export const secondaryLimit = (headers = {}) =>
  answer(403, { message: 'You have exceeded a secondary rate limit. Please wait a few minutes.' }, headers);

/** `origin` is the folder of the git repository behind it. */
export async function startGitHub(origin) {
  let serial = 1000;
  const github = {
    pulls: new Map(),
    issues: [],
    comments: [],
    /** Oldest first. */
    statuses: [],
    /** Each as `{number, before, after}`. */
    forcePushes: [],
    permissions: { maintainer: 'admin', writer: 'write', author: 'write', reader: 'read' },
    /** Each as "METHOD /path". */
    requests: [],
    /** The requests that were malformed, or for no known endpoint. */
    refused: [],
    /** May give an answer in place of the real one, which `proceed` computes and applies. */
    intercept: (_request, _proceed) => undefined,
    addComment(number, user, body) {
      github.comments.push({ id: ++serial, number, user, body });
      return github.comments.at(-1);
    },
    addIssue(user, fields) {
      github.issues.push({ number: ++serial, state: 'open', user, ...fields });
      return github.issues.at(-1);
    },
  };

  const commits = new Set();
  const isCommit = (sha) =>
    commits.has(sha) ||
    (spawnSync('git', ['cat-file', '-e', `${sha}^{commit}`], { cwd: origin }).status === 0 && commits.add(sha));
  const issue = (number) => github.issues.find((candidate) => candidate.number === Number(number));
  const forcePushesOf = (number) => github.forcePushes.filter((push) => push.number === Number(number));
  const routes = {
    'GET pulls/(\\d+)': (_, number) => found(github.pulls.get(Number(number))),
    'GET pulls/(\\d+)/commits': ({ url }, number) => {
      const pull = github.pulls.get(Number(number));
      return pull ? page(url, commitsBetween(origin, `refs/heads/${pull.base.ref}`, pull.head.sha)) : NOT_FOUND;
    },
    'GET compare/(\\w+)\\.{3}(\\w+)': (_, base, head) => answer(200, { commits: commitsBetween(origin, base, head) }),
    'GET issues/(\\d+)/timeline': ({ url }, number) =>
      page(
        url,
        forcePushesOf(number).map(({ after }) => ({ event: 'head_ref_force_pushed', commit_id: after })),
      ),
    'GET commits/(\\w+)/statuses': ({ url }, sha) =>
      page(url, github.statuses.filter((status) => status.sha === sha).reverse()),
    'POST /graphql': ({ body: { query, variables }, user }) => {
      if (/viewer\s*{\s*login\s*}/.test(query)) return answer(200, { data: { viewer: { login: user.login } } });
      if (!/HEAD_REF_FORCE_PUSHED_EVENT.*beforeCommit/s.test(query)) return invalid('the stand-in has no such query');
      const nodes = forcePushesOf(variables.number).map(({ before }) => ({ beforeCommit: { oid: before } }));
      return answer(200, { data: { repository: { pullRequest: { timelineItems: { nodes } } } } });
    },
    'DELETE issues/comments/(\\d+)': (_, id) => {
      const index = github.comments.findIndex((comment) => comment.id === Number(id));
      return index < 0 ? NOT_FOUND : github.comments.splice(index, 1) && answer(204);
    },
    'GET collaborators/([^/]+)/permission': (_, login) =>
      answer(200, { permission: github.permissions[login] ?? 'none', user: person(login) }),
    'POST statuses/(\\w+)': ({ body, user }, sha) =>
      statusFault(isCommit, sha, body) ?? created(github.statuses, { ...body, sha, creator: user }),
    'GET issues/(\\d+)/comments': ({ url }, number) =>
      page(
        url,
        github.comments.filter((comment) => comment.number === Number(number)),
      ),
    'POST issues/(\\d+)/comments': ({ body, user }, number) =>
      github.pulls.has(Number(number)) || issue(number)
        ? (bodyFault(body) ?? answer(201, github.addComment(Number(number), user, body.body)))
        : NOT_FOUND,
    'PATCH issues/comments/(\\d+)': ({ body }, id) =>
      edit(
        github.comments.find((comment) => comment.id === Number(id)),
        body,
      ),
    'GET issues': ({ url }) => {
      const state = url.searchParams.get('state') ?? 'open';
      const pulls = [...github.pulls.values()].map((pull) => ({ ...pull, pull_request: {} }));
      const creator = url.searchParams.get('creator');
      const listed = [...pulls, ...github.issues].filter(
        (entry) => [entry.state, 'all'].includes(state) && (!creator || entry.user.login === creator),
      );
      return page(url, listed.reverse());
    },
    'GET issues/(\\d+)': (_, number) => found(issue(number)),
    'POST issues': ({ body, user }) =>
      body.title ? (bodyFault(body) ?? answer(201, github.addIssue(user, body))) : invalid('title is missing'),
    'PATCH issues/(\\d+)': ({ body }, number) => edit(issue(number), body),
  };

  function rest(request, url, raw) {
    const token = request.headers.authorization?.replace(/^(token|bearer) /i, '');
    const user = ACCOUNTS[token];
    if (!user) return answer(401, { message: 'Bad credentials' });
    if (!request.headers['user-agent']) return answer(403, { message: 'A User-Agent header is required' });
    if (url.pathname === '/user') return user.type === 'Bot' ? FORBIDDEN : answer(200, user);
    const isRead = request.method === 'GET' || url.pathname === '/graphql';
    if (!isRead && token === TOKENS.readOnly) return FORBIDDEN;

    const line = `${request.method} ${url.pathname.replace(`/repos/${REPOSITORY}/`, '')}`;
    const pattern = Object.keys(routes).find((route) => line.match(`^${route}$`));
    const body = raw.length > 0 ? JSON.parse(raw) : {};
    const reply = pattern ? routes[pattern]({ url, user, body }, ...line.match(`^${pattern}$`).slice(1)) : NOT_FOUND;
    if (!pattern || reply.status === 422) github.refused.push(`${line}: ${JSON.stringify(reply.body)}`);
    return reply;
  }

  const server = await serve(async (request, url, raw) => {
    const line = `${request.method} ${url.pathname}`;
    github.requests.push(line);
    if (url.pathname === '/oidc') return identityToken(request, url);
    if (url.pathname.startsWith(`/${REPOSITORY}`)) return serveGit(origin, Object.values(TOKENS), request, url, raw);
    const proceed = () => rest(request, url, raw);
    return (await github.intercept(line, proceed)) ?? proceed();
  });
  return Object.assign(github, server);
}

const found = (record) => (record ? answer(200, record) : NOT_FOUND);

/** Oldest first, and 250 at most. */
function commitsBetween(origin, base, head) {
  const args = ['log', '-z', '--reverse', '--format=%H %P%n%B', `${base}..${head}`];
  const entries = spawnSync('git', args, { cwd: origin, encoding: 'utf8' }).stdout.split('\0').slice(0, -1);
  return entries.slice(0, 250).map((entry) => {
    const [hashes, ...lines] = entry.split('\n');
    const [sha, ...parents] = hashes.split(' ');
    return { sha, commit: { message: lines.join('\n').trim() }, parents: parents.map((parent) => ({ sha: parent })) };
  });
}

function created(list, record) {
  list.push(record);
  return answer(201, record);
}

function edit(record, changes) {
  return record ? (bodyFault(changes) ?? answer(200, Object.assign(record, changes))) : NOT_FOUND;
}

function page(url, items) {
  const size = Math.min(Number(url.searchParams.get('per_page') ?? 30), 100);
  const number = Number(url.searchParams.get('page') ?? 1);
  const next = new URL(url);
  next.searchParams.set('page', number + 1);
  const headers = number * size < items.length ? { link: `<${next}>; rel="next"` } : {};
  return answer(200, items.slice((number - 1) * size, number * size), headers);
}

function bodyFault({ body }) {
  if (!body?.trim()) return invalid('body cannot be blank');
  return body.length > 65_536 ? invalid('body is too long (maximum is 65536 characters)') : undefined;
}

function statusFault(isCommit, sha, { state, description = '', target_url: target }) {
  if (sha.length !== 40 || !isCommit(sha)) return invalid(`No commit found for SHA: ${sha}`);
  if (!['pending', 'success', 'failure', 'error'].includes(state)) return invalid('state is not included in the list');
  if ([...description].length > 140) return invalid('description is too long (maximum is 140 characters)');
  if (/[\u{10000}-\u{10ffff}]/u.test(description)) return invalid("description doesn't accept 4-byte Unicode");
  return target !== undefined && !/^https?:\/\//.test(target) ? invalid('target_url must use http(s)') : undefined;
}

function identityToken(request, url) {
  if (request.headers.authorization !== `Bearer ${OIDC.requestToken}`) return answer(401, { message: 'Unauthorized' });
  return answer(200, { value: `${OIDC.token}-for-${new URL(url.searchParams.get('audience')).host}` });
}
