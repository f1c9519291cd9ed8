"use strict";var p=Object.defineProperty;var A=Object.getOwnPropertyDescriptor;var O=Object.getOwnPropertyNames;var j=Object.prototype.hasOwnProperty;var N=(e,t)=>{for(var r in t)p(e,r,{get:t[r],enumerable:!0})},_=(e,t,r,s)=>{if(t&&typeof t=="object"||typeof t=="function")for(let a of O(t))!j.call(e,a)&&a!==r&&p(e,a,{get:()=>t[a],enumerable:!(s=A(t,a))||s.enumerable});return e};var S=e=>_(p({},"__esModule",{value:!0}),e);var U={};N(U,{initWorkflow:()=>k});module.exports=S(U);var y=require("./chunk-GG3WMS4S.js"),B=require("./chunk-JUZEOFNU.js"),$=require("./chunk-PULUJ4PB.js"),f=require("./chunk-OVBFD5R6.js"),K=require("./chunk-KUT2R7TX.js"),G=require("./chunk-EPXOE4VI.js"),m=require("node:fs"),n=require("node:fs/promises"),u=require("node:path"),M="actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1",P="actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0",T="actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0",W="astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d # v10.0.1",q="actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7.0.0",H="actions/setup-java@b6effb05e454b25005698d916606bdc6ffcbf961 # v5.7.0",w=[{markers:["package.json"],steps:e=>[o(P,l(e,"node","lts/*",".nvmrc",".node-version"),"package-manager-cache: false"),...C(e)]},{markers:["pyproject.toml","setup.py","setup.cfg","requirements.txt"],steps:e=>[o(T,l(e,"python","3.x",".python-version")),...e.files.includes("uv.lock")?[o(W,"enable-cache: false")]:[]]},{markers:["go.mod"],steps:e=>[o(q,l(e,"go","","go.mod"),"cache: false")]},{markers:["pom.xml","build.gradle","build.gradle.kts"],steps:e=>[o(H,l(e,"java","21",".java-version"),"distribution: temurin")]},{markers:["Cargo.toml"],steps:()=>["- run: rustup toolchain install --no-self-update || rustup default stable"]}];function g({files:e}){return w.some(({markers:t})=>t.some(r=>e.includes(r)))}function x(e){return w.filter(({markers:t})=>t.some(r=>e.files.includes(r))).flatMap(({steps:t})=>t(e))}function o(e,...t){return[`- uses: ${e}`,"  with:",...t.map(r=>`    ${r}`)].join(`
`)}function l({folder:e,files:t},r,s,...a){let i=a.find(c=>t.includes(c));return i?`${r}-version-file: ${JSON.stringify(e?`${e}/${i}`:i)}`:`${r}-version: ${JSON.stringify(s)}`}function C({files:e,packageManager:t}){if(t.startsWith("yarn@"))return["- run: npm install --global --force corepack"];let r=t.match(/^pnpm@[\d.]+/)?.[0]??(e.includes("pnpm-lock.yaml")&&"pnpm");return r?[`- run: npm install --global ${r}`]:[]}var b=e=>`\${{ ${e} }}`;function D({action:e,defaultBranch:t,project:r,audits:s}){let a=[`anthropic-api-key: ${b("secrets.ANTHROPIC_API_KEY")} # zizmor: ignore[secrets-outside-env]`];r.folder&&a.push(`working-directory: ${JSON.stringify(r.folder)}`);let i=[o(M,"persist-credentials: false"),...x(r),o(e,...a)];return`name: Refuter

on:
  pull_request:
    types: [opened, synchronize, reopened, edited]
  issue_comment:
    types: [created]
  merge_group:
  push:
    branches: [${JSON.stringify(t.replace(/[+!]/g,"\\$&"))}]${s?`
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
      ${i.join(`
`).replaceAll(`
`,`
      `)}
`}var d=".github/workflows/refuter.yml",I=`OWNER/refuter@${"0".repeat(40)} # PLACEHOLDER: your copy of Refuter, at a full commit id`,F=/^(\.\/[\w./-]*|[\w-]+\/[\w./-]+@[\w./-]+)$/;async function k({cwd:e,env:t,action:r,force:s}){if(r!==void 0&&!F.test(r))throw new f.a(`action must be OWNER/REPOSITORY@REF or ./PATH, not ${JSON.stringify(r)}.`);let a=(0,$.a)(e).env({PATH:t.PATH,HOME:t.HOME}),i=await a.revparse("--show-toplevel").catch(()=>{throw new f.a(`${e} is not in a git repository. Run this in the repository that Refuter should guard.`)}),c=(0,u.join)(i,d);if((0,m.existsSync)(c)&&!s)throw new f.a(`${d} exists already. Use --force to replace it.`);let h=await J(a),E=await L(i,(await a.revparse("--show-prefix")).replace(/\/$/,"")),R=(0,m.existsSync)((0,u.join)(i,`${y.b.claimsFile.default}`));return await(0,n.mkdir)((0,u.dirname)(c),{recursive:!0}),await(0,n.writeFile)(c,D({action:r??I,defaultBranch:h,project:E,audits:R})),z(h,r===void 0)}async function J(e){let t=await e.raw("for-each-ref","--format=%(symref:lstrip=3)","refs/remotes/origin/HEAD"),r=await e.raw("for-each-ref","--format=%(refname:lstrip=2)","refs/heads/main","refs/heads/master");return t.trim()||r.split(`
`)[0]||(await e.raw("branch","--show-current")).trim()||"main"}async function L(e,t){let r=await v(e,""),s=await v(e,t);return!g(r)&&g(s)?s:r}async function v(e,t){let r=await(0,n.readdir)((0,u.join)(e,t)),s=r.includes("package.json")?await(0,n.readFile)((0,u.join)(e,t,"package.json"),"utf8"):"";return{folder:t,files:r,packageManager:s.match(/"packageManager"\s*:\s*"([^"]*)"/)?.[1]??""}}function z(e,t){let r=[...t?["Replace the PLACEHOLDER in it with the address of your copy of Refuter."]:[],"Add the secret ANTHROPIC_API_KEY, under Settings > Secrets and variables, for Actions and for Dependabot.",`Merge the workflow into ${e}. For a trial period, put "fail-on: never" in .github/refuter.yml.`,`Require the status check "refuter" (not the job) on ${e}, under Settings > Rules > Rulesets.`,`Protect the workflow file, since a pull request runs its own copy of it. Require review from code owners
   in the same ruleset, and add to .github/CODEOWNERS:
     /.github/ @OWNER/TEAM
     /.claude/ @OWNER/TEAM
     CLAUDE.md @OWNER/TEAM
     AGENTS.md @OWNER/TEAM`];return[`Wrote ${d}. Next:`,"",...r.map((s,a)=>`${a+1}. ${s}`)].join(`
`)}0&&(module.exports={initWorkflow});
