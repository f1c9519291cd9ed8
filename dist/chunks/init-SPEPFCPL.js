"use strict";const importMetaUrl=require("node:url").pathToFileURL(__filename).href;
var k=Object.defineProperty;var z=Object.getOwnPropertyDescriptor;var F=Object.getOwnPropertyNames;var Y=Object.prototype.hasOwnProperty;var B=(e,t)=>{for(var s in t)k(e,s,{get:t[s],enumerable:!0})},K=(e,t,s,r)=>{if(t&&typeof t=="object"||typeof t=="function")for(let i of F(t))!Y.call(e,i)&&i!==s&&k(e,i,{get:()=>t[i],enumerable:!(r=z(t,i))||r.enumerable});return e};var U=e=>K(k({},"__esModule",{value:!0}),e);var le={};B(le,{init:()=>W});module.exports=U(le);var l=require("./chunk-UMQRGGI4.js"),P=require("./chunk-GKMDJNLP.js"),fe=require("./chunk-RFCZGLBL.js"),we=require("./chunk-PZSOK5DG.js"),he=require("./chunk-MDNPRVPZ.js"),ge=require("./chunk-TR47MRCI.js"),ye=require("./chunk-NBSHF3K5.js"),be=require("./chunk-XT4UZA6R.js"),ve=require("./chunk-OZSGMSAT.js"),$e=require("./chunk-IPQHUXOG.js"),ke=require("./chunk-PIIYNCMN.js"),c=require("./chunk-TW5PZHW2.js"),Re=require("./chunk-XOOWNC5D.js"),Ee=require("./chunk-V66ZALRK.js"),Oe=require("./chunk-3EVWEG7G.js"),Ae=require("./chunk-VSANCB4R.js"),j=require("./chunk-KCEDP3I3.js"),_e=require("./chunk-N5QC6LL3.js"),Ne=require("./chunk-PM6OPQZV.js"),De=require("./chunk-FDLG4B7P.js"),Se=require("./chunk-TYSQ5NFV.js"),Pe=require("./chunk-63SDSZG7.js"),je=require("./chunk-GITGMADO.js"),qe=require("./chunk-LN3QMM3P.js"),xe=require("./chunk-GATQQBMO.js"),p=require("./chunk-XK2I73RG.js"),g=require("./chunk-OEOYRO3E.js"),Me=require("./chunk-DBDIO6SO.js"),Te=require("./chunk-S7LK4SSV.js"),We=require("./chunk-ELWGOKID.js"),q=require("./chunk-LLRVPJ3U.js"),E=require("./chunk-VA7KPQWR.js"),Ce=require("./chunk-KUT2R7TX.js"),x=require("./chunk-VIB5QTAT.js"),He=require("./chunk-KJITK26A.js"),Ie=require("./chunk-O2F6IMRG.js"),Je=require("./chunk-TYMFVBLI.js"),Le=require("./chunk-KLZ3KV7O.js"),ze=require("./chunk-GUX2MTBY.js"),Fe=require("./chunk-LJATJTH6.js"),M=require("./chunk-BENCL475.js"),T=require("./chunk-AZ6XCZLL.js"),d=require("./chunk-OT2FTIX5.js"),Ye=require("./chunk-G5GBLEO2.js"),Be=require("./chunk-EPXOE4VI.js"),O=require("node:fs"),y=require("node:fs/promises"),f=require("node:path"),G="actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1",V=/^[\w-]+\/[\w./-]*(setup|toolchain|install)[\w./-]*@[\w./-]+$/i,X=/postgres|mysql|mariadb|redis|docker|qemu|gcloud|(npm|yarn|pnpm|composer|bundle)-install|poetry|gradle/i,Z=/cache|run_install|token|^(run|args|command|activate-environment|environment-file)$/,Q={"actions/setup-go":["cache: false"],"astral-sh/setup-uv":["enable-cache: false"]},ee=/^sudo (\w+=\w+ )?apt(-get)?( -[\w-]+)* (update|install)( +[\w-][\w+:=-]*(\.\d[\w+-]*)*)*$/;async function te(e){let t=await Promise.all(e.named(/^\.gitattributes$/).map(e.read));return(0,g.u)(G,"persist-credentials: false",...(await e.read(".gitmodules")).includes("[submodule")?["submodules: recursive"]:[],...t.some(s=>/^[^#\n]*\sfilter=lfs\b/m.test(s))?["lfs: true"]:[])}async function re(e,t,s){let r=[...(0,E.a)(e,({ecosystem:o})=>o.toolchain)].map(([o,n])=>o?.workflowSteps?.([...new Set(n.map(({group:m})=>m.root))].sort(),s)??[]),i=t.flatMap(ie),a=o=>i.some(n=>D(n)===D(o)),u=[...i,...(await Promise.all(r)).flat().filter(o=>!a(o))];return[...(0,E.a)(u,o=>/^- uses: [^@]*/.exec(o)?.[0]??o).values()].map(([o])=>o)}function D(e){return/\b(pnpm|bun|rust)/.exec(e.split(`
`)[0]??"")?.[0]??e.replace(/@.*/s,"")}function ie({steps:e,commands:t,tests:s}){return e.slice(0,Math.max(...s.map(({step:r})=>e.indexOf(r)))+1).flatMap(r=>{if(r.action)return oe(r.action);let i=t.filter(a=>a.step===r).map(({text:a})=>a).filter(a=>ee.test(a));return i.some(a=>/ install /.test(a))?`- run: ${JSON.stringify(i.join(" && "))}`:[]})}function oe({uses:e,inputs:t}){if(!V.test(e)||X.test(e))return[];let s=[...Object.entries(t).filter(([r,i])=>/^[\w-]+$/.test(r)&&i&&!Z.test(r)&&!/refuter_(secret|unknown)_|\$/.test(i)).map(([r,i])=>`${r}: ${JSON.stringify(i)}`),...Q[e.replace(/@.*/,"")]??[]];return[(0,g.u)(e,...s)]}var se=`OWNER/refuter@${"0".repeat(40)} # PLACEHOLDER: your copy of Refuter, at a full commit id`,ae=/^(\.\/[\w./-]*|[\w-]+\/[\w./-]+@[\w./-]+)$/;async function ne({cwd:e,env:t,given:s},{action:r,force:i}){if(r!==void 0&&!ae.test(r))throw new d.a(`action must be OWNER/REPOSITORY@REF or ./PATH, not ${JSON.stringify(r)}.`);let a=(0,x.d)(s,t),u=await(0,p.i)(e,t),{root:o,git:n}=u,m=(0,f.join)(o,p.j);if((0,O.existsSync)(m)&&!i)throw new d.a(`${p.j} exists already. Use --force to replace it.`);let b=(await n(["rev-parse","--show-prefix"],{cwd:e})).replace(/\/?\n$/,""),C=(0,q.e)(await n(["ls-files","-z","--cached","--others","--exclude-standard"])),w=await(0,c.p)({...(0,M.d)(o),list:async()=>C},[b]),A={...(0,c.r)(t),hasProgram:()=>!0,root:o,installed:[],workingDirectory:""},v=await(0,c.q)(w,A),_=$=>v.some(({path:L})=>L===$),h=a.workingDirectory||(!_("")&&_(b)?b:""),H=v.filter($=>(0,T.a)(h,$.path)),I=(0,c.t)(await(0,c.s)(w,A,[]),v,{...a,workingDirectory:h}),N=(await(0,l.b)(u))?.name??await(0,l.a)(u)??"main",J=ue({action:r??se,defaultBranch:N,preparation:[await te(w),...await re(H,I,w)],workingDirectory:h,audits:(0,O.existsSync)((0,f.join)(o,a.claimsFile))});return await(0,y.mkdir)((0,f.dirname)(m),{recursive:!0}),await(0,y.writeFile)(m,J),{branch:N,workingDirectory:h}}var R=e=>`\${{ ${e} }}`;function ue(e){let{action:t,defaultBranch:s,preparation:r,workingDirectory:i,audits:a}=e,u=[`anthropic-api-key: ${R("secrets.ANTHROPIC_API_KEY")} # zizmor: ignore[secrets-outside-env]`];i&&u.push(`working-directory: ${JSON.stringify(i)}`);let o=[...r,(0,g.u)(t,...u)];return`name: Refuter

on:
  pull_request:
    types: [opened, synchronize, reopened, edited, ready_for_review]
  issue_comment:
    types: [created]
  merge_group:
  push:
    branches: [${JSON.stringify(s.replace(/[+!]/g,"\\$&"))}]${a?`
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
      issues: ${a?"write # the audit's issue":"read # the issues that a pull request closes"}
      pull-requests: write # the comment
      statuses: write # the status
    steps:
      ${o.join(`
`).replaceAll(`
`,`
      `)}
`}var S=`The tests were not tried, so none is listed in known-failures. If any fails on the default branch, no change will pass until it is
   mended or listed. Run "refuter doctor --write" once they can run, or copy the lines from the gate's first comment.`,ce='Mend the problems above, and run "refuter doctor --write" to see that the tests can run.';async function W(e,t){let{branch:s,workingDirectory:r}=await ne(e,t),i={...e.given,workingDirectory:r},{findings:a,todo:u}=await(0,p.l)({...e,given:i},me,n=>(0,P.a)(e,n,"needed")).then(n=>({findings:(0,j.a)(n),todo:n.ready?[]:[n.projects.some(({tests:m})=>m!==null)?ce:S]}),n=>({findings:e.secrets.redact((0,d.c)(n)),todo:[S]})),o=[...u,...pe(s,t.action===void 0)].map((n,m)=>`${m+1}. ${n}`).join(`
`);return[a,`Wrote ${p.j}. Next:`,o].join(`

`)}async function me(e){let[t,s]=await Promise.all([(0,l.b)(e.workspace),(0,l.a)(e.workspace)]),r=t?.name!==s&&(t?.pushed??t?.local)||await e.resolve("HEAD");return{base:r,head:r,policy:null,uncommitted:!1}}function pe(e,t){return[...t?["Replace the PLACEHOLDER in the workflow with the address of your copy of Refuter."]:[],"Add the secret ANTHROPIC_API_KEY, under Settings > Secrets and variables, for Actions and for Dependabot.",`Merge what was written into ${e}, in a pull request of its own. For a trial period, put "fail-on: never" in .github/refuter.yml.`,`Require the status check "refuter" (not the job) on ${e}, under Settings > Rules > Rulesets.`,`Protect the workflow file, since a pull request runs its own copy of it. Require review from code owners
   in the same ruleset, and add to .github/CODEOWNERS:
     /.github/ @OWNER/TEAM
     /.claude/ @OWNER/TEAM
     CLAUDE.md @OWNER/TEAM
     AGENTS.md @OWNER/TEAM`]}0&&(module.exports={init});
