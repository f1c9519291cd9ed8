"use strict";const importMetaUrl=require("node:url").pathToFileURL(__filename).href;
var v=Object.defineProperty;var I=Object.getOwnPropertyDescriptor;var M=Object.getOwnPropertyNames;var L=Object.prototype.hasOwnProperty;var z=(e,t)=>{for(var i in t)v(e,i,{get:t[i],enumerable:!0})},F=(e,t,i,r)=>{if(t&&typeof t=="object"||typeof t=="function")for(let o of M(t))!L.call(e,o)&&o!==i&&v(e,o,{get:()=>t[o],enumerable:!(r=I(t,o))||r.enumerable});return e};var B=e=>F(v({},"__esModule",{value:!0}),e);var te={};z(te,{init:()=>q});module.exports=B(te);var N=require("./chunk-YEN6SWLF.js"),l=require("./chunk-UMQRGGI4.js"),ie=require("./chunk-6NESX4FN.js"),oe=require("./chunk-6CZJSONA.js"),ae=require("./chunk-L4WRFW3T.js"),se=require("./chunk-KILHWVCN.js"),ne=require("./chunk-LXUVGJNP.js"),p=require("./chunk-6KVWTDYN.js"),ce=require("./chunk-XOOWNC5D.js"),ue=require("./chunk-DV6MYP6K.js"),me=require("./chunk-EXWAKRTM.js"),pe=require("./chunk-POZGB7MV.js"),le=require("./chunk-G5GBLEO2.js"),_=require("./chunk-O5Q74GGA.js"),de=require("./chunk-JYYWVB2J.js"),fe=require("./chunk-PM6OPQZV.js"),we=require("./chunk-FDLG4B7P.js"),he=require("./chunk-JZOTLCLB.js"),ge=require("./chunk-G2QVRLO5.js"),ye=require("./chunk-ELWGOKID.js"),u=require("./chunk-CW4XKS2V.js"),be=require("./chunk-S5D252SZ.js"),D=require("./chunk-L7RLB2K2.js"),ve=require("./chunk-M5DDVSPF.js"),Re=require("./chunk-GUX2MTBY.js"),Ee=require("./chunk-4TDAKG63.js"),$e=require("./chunk-LXHJVXUQ.js"),P=require("./chunk-BENCL475.js"),Ae=require("./chunk-GBER4EE7.js"),ke=require("./chunk-AO57GPNT.js"),S=require("./chunk-VA7KPQWR.js"),Oe=require("./chunk-GATQQBMO.js"),Ne=require("./chunk-LVJP2KEK.js"),j=require("./chunk-LLRVPJ3U.js"),_e=require("./chunk-KUT2R7TX.js"),T=require("./chunk-AZ6XCZLL.js"),d=require("./chunk-OT2FTIX5.js"),De=require("./chunk-EPXOE4VI.js"),E=require("node:fs"),w=require("node:fs/promises"),f=require("node:path"),J="actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1";async function Y(e){let t=await Promise.all(e.named(/^\.gitattributes$/).map(e.read));return(0,p.r)(J,"persist-credentials: false",...(await e.read(".gitmodules")).includes("[submodule")?["submodules: recursive"]:[],...t.some(i=>/^[^#\n]*\sfilter=lfs\b/m.test(i))?["lfs: true"]:[])}async function U(e,t){let i=[...(0,S.a)(e,({ecosystem:r})=>r.toolchain)].map(([r,o])=>r?.workflowSteps?.([...new Set(o.map(({group:s})=>s.root))].sort(),t)??[]);return(await Promise.all(i)).flat()}var G=`OWNER/refuter@${"0".repeat(40)} # PLACEHOLDER: your copy of Refuter, at a full commit id`,K=/^(\.\/[\w./-]*|[\w-]+\/[\w./-]+@[\w./-]+)$/;async function Q({cwd:e,env:t,given:i},{action:r,force:o}){if(r!==void 0&&!K.test(r))throw new d.a(`action must be OWNER/REPOSITORY@REF or ./PATH, not ${JSON.stringify(r)}.`);let s=(0,D.d)(i,t),n=await(0,u.f)(e,t),{root:c,git:a}=n,m=(0,f.join)(c,u.j);if((0,E.existsSync)(m)&&!o)throw new d.a(`${u.j} exists already. Use --force to replace it.`);let h=(await a(["rev-parse","--show-prefix"],{cwd:e})).replace(/\/?\n$/,""),W=(0,j.e)(await a(["ls-files","-z","--cached","--others","--exclude-standard"])),g=await(0,p.A)({...(0,P.d)(c),list:async()=>W},[h]),$=await(0,p.B)(g,{hasProgram:()=>!0,root:c,installed:[],workingDirectory:""}),A=b=>$.some(({path:H})=>H===b),y=s.workingDirectory||(!A("")&&A(h)?h:""),x=$.filter(b=>(0,T.a)(y,b.path)),k=(await(0,l.b)(n))?.name??await(0,l.a)(n)??"main",C=V({action:r??G,defaultBranch:k,preparation:[await Y(g),...await U(x,g)],workingDirectory:y,audits:(0,E.existsSync)((0,f.join)(c,s.claimsFile))});return await(0,w.mkdir)((0,f.dirname)(m),{recursive:!0}),await(0,w.writeFile)(m,C),{branch:k,workingDirectory:y}}var R=e=>`\${{ ${e} }}`;function V(e){let{action:t,defaultBranch:i,preparation:r,workingDirectory:o,audits:s}=e,n=[`anthropic-api-key: ${R("secrets.ANTHROPIC_API_KEY")} # zizmor: ignore[secrets-outside-env]`];o&&n.push(`working-directory: ${JSON.stringify(o)}`);let c=[...r,(0,p.r)(t,...n)];return`name: Refuter

on:
  pull_request:
    types: [opened, synchronize, reopened, edited, ready_for_review]
  issue_comment:
    types: [created]
  merge_group:
  push:
    branches: [${JSON.stringify(i.replace(/[+!]/g,"\\$&"))}]${s?`
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:`:""}

permissions: {}

# A new commit cancels the run on the last one. A comment or an edit cancels nothing.
concurrency:
  group: refuter-${R("github.event.pull_request.number || github.run_id")}
  cancel-in-progress: ${R("github.event.action != 'edited'")}

jobs:
  # Require the status "refuter", not this job: a skipped job counts as a pass.
  verify:
    name: verify
    if: github.event_name != 'issue_comment' || startsWith(github.event.comment.body, '/refuter')
    runs-on: ubuntu-latest
    timeout-minutes: 40
    permissions:
      contents: read
      issues: ${s?"write # the audit's issue":"read # the issues that a pull request closes"}
      pull-requests: write # the comment
      statuses: write # the status
    steps:
      ${c.join(`
`).replaceAll(`
`,`
      `)}
`}var O=`The tests were not tried, so none is listed in known-failures. If any fails on the default branch, no change will pass until it is
   mended or listed. Run "refuter doctor --write" once they can run, or copy the lines from the gate's first comment.`,X='Mend the problems above, and run "refuter doctor --write" to see that the tests can run.';async function q(e,t){let{branch:i,workingDirectory:r}=await Q(e,t),o={...e.given,workingDirectory:r},{findings:s,todo:n}=await(0,u.l)({...e,given:o},Z,a=>(0,N.a)(e,a,"needed")).then(a=>({findings:(0,_.a)(a),todo:a.ready?[]:[a.projects.some(({tests:m})=>m!==null)?X:O]}),a=>({findings:e.secrets.redact((0,d.c)(a)),todo:[O]})),c=[...n,...ee(i,t.action===void 0)].map((a,m)=>`${m+1}. ${a}`).join(`
`);return[s,`Wrote ${u.j}. Next:`,c].join(`

`)}async function Z(e){let[t,i]=await Promise.all([(0,l.b)(e.workspace),(0,l.a)(e.workspace)]),r=t?.name!==i&&(t?.pushed??t?.local)||await e.resolve("HEAD");return{base:r,head:r,policy:null,uncommitted:!1}}function ee(e,t){return[...t?["Replace the PLACEHOLDER in the workflow with the address of your copy of Refuter."]:[],"Add the secret ANTHROPIC_API_KEY, under Settings > Secrets and variables, for Actions and for Dependabot.",`Merge what was written into ${e}, in a pull request of its own. For a trial period, put "fail-on: never" in .github/refuter.yml.`,`Require the status check "refuter" (not the job) on ${e}, under Settings > Rules > Rulesets.`,`Protect the workflow file, since a pull request runs its own copy of it. Require review from code owners
   in the same ruleset, and add to .github/CODEOWNERS:
     /.github/ @OWNER/TEAM
     /.claude/ @OWNER/TEAM
     CLAUDE.md @OWNER/TEAM
     AGENTS.md @OWNER/TEAM`]}0&&(module.exports={init});
