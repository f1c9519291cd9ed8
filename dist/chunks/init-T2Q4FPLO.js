import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{b as d}from"./chunk-OJLAOADL.js";import"./chunk-VEWKY464.js";import{a as g}from"./chunk-TRH5YCMT.js";import"./chunk-A7PJ2L7U.js";import{a as c}from"./chunk-6CNFLPB3.js";import"./chunk-HFHZAMUV.js";import{existsSync as v}from"node:fs";import{mkdir as N,readdir as _,readFile as x,writeFile as W}from"node:fs/promises";import{dirname as C,join as f}from"node:path";var h="actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1",$="actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0",R="actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0",T="astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d # v10.0.1",j="actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7.0.0",A="actions/setup-java@b6effb05e454b25005698d916606bdc6ffcbf961 # v5.7.0",w=[{markers:["package.json"],steps:e=>[i($,u(e,"node","lts/*",".nvmrc",".node-version"),"package-manager-cache: false"),...S(e)]},{markers:["pyproject.toml","setup.py","setup.cfg","requirements.txt"],steps:e=>[i(R,u(e,"python","3.x",".python-version")),...e.files.includes("uv.lock")?[i(T,"enable-cache: false")]:[]]},{markers:["go.mod"],steps:e=>[i(j,u(e,"go","","go.mod"),"cache: false")]},{markers:["pom.xml","build.gradle","build.gradle.kts"],steps:e=>[i(A,u(e,"java","21",".java-version"),"distribution: temurin")]},{markers:["Cargo.toml"],steps:()=>["- run: rustup toolchain install --no-self-update || rustup default stable"]}];function p({files:e}){return w.some(({markers:r})=>r.some(t=>e.includes(t)))}function E(e){return w.filter(({markers:t})=>t.some(s=>e.files.includes(s))).flatMap(({steps:t})=>t(e))}function i(e,...r){return[`- uses: ${e}`,"  with:",...r.map(t=>`    ${t}`)].join(`
`)}function u({folder:e,files:r},t,s,...n){let o=n.find(a=>r.includes(a));return o?`${t}-version-file: ${JSON.stringify(e?`${e}/${o}`:o)}`:`${t}-version: ${JSON.stringify(s)}`}function S({files:e,packageManager:r}){if(r.startsWith("yarn@"))return["- run: npm install --global --force corepack"];let t=r.match(/^pnpm@[\d.]+/)?.[0]??(e.includes("pnpm-lock.yaml")&&"pnpm");return t?[`- run: npm install --global ${t}`]:[]}var b=e=>`\${{ ${e} }}`;function y({action:e,defaultBranch:r,project:t,audits:s}){let n=[`anthropic-api-key: ${b("secrets.ANTHROPIC_API_KEY")} # zizmor: ignore[secrets-outside-env]`];t.folder&&n.push(`working-directory: ${JSON.stringify(t.folder)}`);let o=[i(h,"persist-credentials: false"),...E(t),i(e,...n)];return`name: Refuter

on:
  pull_request:
    types: [opened, synchronize, reopened, edited]
  issue_comment:
    types: [created]
  merge_group:
  push:
    branches: [${JSON.stringify(r.replace(/[+!]/g,"\\$&"))}]${s?`
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:`:""}

permissions: {}

# A new commit cancels the run on the last one. A comment cancels nothing.
concurrency:
  group: refuter-${b("github.event.pull_request.number || github.run_id")}
  cancel-in-progress: true

jobs:
  # Require the status "refuter", not this job: a skipped job counts as a pass.
  verify:
    name: verify
    if: >-
      github.event_name != 'issue_comment' ||
      (github.event.issue.pull_request && startsWith(github.event.comment.body, '/refuter'))
    runs-on: ubuntu-latest
    timeout-minutes: 40
    permissions:
      contents: read
      issues: ${s?"write # the audit's issue":"read # the issues that a pull request closes"}
      pull-requests: write # the comment
      statuses: write # the status
    steps:
      ${o.join(`
`).replaceAll(`
`,`
      `)}
`}var l=".github/workflows/refuter.yml",H=`OWNER/refuter@${"0".repeat(40)} # PLACEHOLDER: your copy of Refuter, at a full commit id`,I=/^(\.\/[\w./-]*|[\w-]+\/[\w./-]+@[\w./-]+)$/;async function X({cwd:e,env:r,action:t,force:s}){if(t!==void 0&&!I.test(t))throw new c(`action must be OWNER/REPOSITORY@REF or ./PATH, not ${JSON.stringify(t)}.`);let n=g(e).env({PATH:r.PATH,HOME:r.HOME}),o=await n.revparse("--show-toplevel").catch(()=>{throw new c(`${e} is not in a git repository. Run this in the repository that Refuter should guard.`)}),a=f(o,l);if(v(a)&&!s)throw new c(`${l} exists already. Use --force to replace it.`);let m=await M(n),O=await U(o,(await n.revparse("--show-prefix")).replace(/\/$/,"")),k=v(f(o,`${d.claimsFile.default}`));return await N(C(a),{recursive:!0}),await W(a,y({action:t??H,defaultBranch:m,project:O,audits:k})),q(m,t===void 0)}async function M(e){let r=await e.raw("for-each-ref","--format=%(symref:lstrip=3)","refs/remotes/origin/HEAD"),t=await e.raw("for-each-ref","--format=%(refname:lstrip=2)","refs/heads/main","refs/heads/master");return r.trim()||t.split(`
`)[0]||(await e.raw("branch","--show-current")).trim()||"main"}async function U(e,r){let t=await P(e,""),s=await P(e,r);return!p(t)&&p(s)?s:t}async function P(e,r){let t=await _(f(e,r)),s=t.includes("package.json")?await x(f(e,r,"package.json"),"utf8"):"";return{folder:r,files:t,packageManager:s.match(/"packageManager"\s*:\s*"([^"]*)"/)?.[1]??""}}function q(e,r){let t=[...r?["Replace the PLACEHOLDER in it with the address of your copy of Refuter."]:[],"Add the secret ANTHROPIC_API_KEY, under Settings > Secrets and variables, for Actions and for Dependabot.",`Merge the workflow into ${e}. For a trial period, put "fail-on: never" in .github/refuter.yml.`,`Require the status check "refuter" (not the job) on ${e}, under Settings > Rules > Rulesets.`,`Protect the workflow file, since a pull request runs its own copy of it. Require review from code owners
   in the same ruleset, and add to .github/CODEOWNERS:
     /.github/ @OWNER/TEAM
     /.claude/ @OWNER/TEAM
     CLAUDE.md @OWNER/TEAM
     AGENTS.md @OWNER/TEAM`];return[`Wrote ${l}. Next:`,"",...t.map((s,n)=>`${n+1}. ${s}`)].join(`
`)}export{X as initWorkflow};
