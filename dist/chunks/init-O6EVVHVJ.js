"use strict";const importMetaUrl=require("node:url").pathToFileURL(__filename).href;
var E=Object.defineProperty;var Q=Object.getOwnPropertyDescriptor;var Y=Object.getOwnPropertyNames;var K=Object.prototype.hasOwnProperty;var G=(e,t)=>{for(var o in t)E(e,o,{get:t[o],enumerable:!0})},V=(e,t,o,r)=>{if(t&&typeof t=="object"||typeof t=="function")for(let i of Y(t))!K.call(e,i)&&i!==o&&E(e,i,{get:()=>t[i],enumerable:!(r=Q(t,i))||r.enumerable});return e};var X=e=>V(E({},"__esModule",{value:!0}),e);var ge={};G(ge,{init:()=>L});module.exports=X(ge);var f=require("./chunk-UMQRGGI4.js"),j=require("./chunk-YRSA7F44.js"),be=require("./chunk-J7YMSW4H.js"),ve=require("./chunk-E2FQBOI6.js"),$e=require("./chunk-I2IFZVLK.js"),Ee=require("./chunk-FQUXQDXG.js"),Re=require("./chunk-OYZFTWH7.js"),ke=require("./chunk-XT4UZA6R.js"),Oe=require("./chunk-OZSGMSAT.js"),Ae=require("./chunk-ZKUDAM6X.js"),_e=require("./chunk-PIIYNCMN.js"),u=require("./chunk-AA77H5M3.js"),Ne=require("./chunk-XOOWNC5D.js"),De=require("./chunk-V66ZALRK.js"),Pe=require("./chunk-3EVWEG7G.js"),Se=require("./chunk-VSANCB4R.js"),q=require("./chunk-KCEDP3I3.js"),je=require("./chunk-N5QC6LL3.js"),qe=require("./chunk-PM6OPQZV.js"),xe=require("./chunk-FDLG4B7P.js"),Te=require("./chunk-TYSQ5NFV.js"),We=require("./chunk-63SDSZG7.js"),Me=require("./chunk-GITGMADO.js"),Ce=require("./chunk-LN3QMM3P.js"),Ie=require("./chunk-GATQQBMO.js"),c=require("./chunk-YRNVQDRT.js"),y=require("./chunk-DRDPLH5G.js"),Le=require("./chunk-DBDIO6SO.js"),He=require("./chunk-XCQPYIE2.js"),Je=require("./chunk-ELWGOKID.js"),x=require("./chunk-LLRVPJ3U.js"),k=require("./chunk-VA7KPQWR.js"),ze=require("./chunk-KUT2R7TX.js"),T=require("./chunk-VIB5QTAT.js"),Fe=require("./chunk-KJITK26A.js"),Ue=require("./chunk-O2F6IMRG.js"),Be=require("./chunk-TYMFVBLI.js"),Qe=require("./chunk-KLZ3KV7O.js"),W=require("./chunk-GUX2MTBY.js"),Ye=require("./chunk-LJATJTH6.js"),M=require("./chunk-DQUJEWPQ.js"),C=require("./chunk-AZ6XCZLL.js"),w=require("./chunk-OT2FTIX5.js"),Ke=require("./chunk-G5GBLEO2.js"),I=require("./chunk-EPXOE4VI.js"),O=require("node:fs"),b=require("node:fs/promises"),h=require("node:path"),D=(0,I.e)((0,W.l)(),1);function Z(e,t){let o=i=>e.join(`
`).split(new RegExp(`(?:: |- |\\[)${i}`)).length,r=(0,D.parseDocument)(t);return(0,D.visit)(r,{Scalar(i,a){a.type==="QUOTE_DOUBLE"&&(a.type="PLAIN")}}),r.toString({singleQuote:o("'")>o('"'),lineWidth:0,flowCollectionPadding:!1})}var ee="actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1",te=/^[\w-]+\/[\w./-]*(setup|toolchain|install)[\w./-]*@[\w./-]+$/i,re=/postgres|mysql|mariadb|redis|docker|qemu|gcloud|(npm|yarn|pnpm|composer|bundle)-install|poetry|gradle/i,ie=/cache|run_install|token|^(run|args|command|activate-environment|environment-file)$/,oe={"actions/setup-go":["cache: false"],"astral-sh/setup-uv":["enable-cache: false"]},ae=/^sudo (\w+=\w+ )?apt(-get)?( -[\w-]+)* (update|install)( +[\w-][\w+:=-]*(\.\d[\w+-]*)*)*$/;async function se(e){let t=await Promise.all(e.named(/^\.gitattributes$/).map(e.read));return(0,y.u)(ee,"persist-credentials: false",...(await e.read(".gitmodules")).includes("[submodule")?["submodules: recursive"]:[],...t.some(o=>/^[^#\n]*\sfilter=lfs\b/m.test(o))?["lfs: true"]:[])}async function ne(e,t,o){let r=[...(0,k.a)(e,({ecosystem:s})=>s.toolchain)].map(([s,n])=>s?.workflowSteps?.([...new Set(n.map(({group:l})=>l.root))].sort(),o)??[]),i=t.flatMap(me),a=s=>i.some(n=>P(n)===P(s)),m=[...i,...(await Promise.all(r)).flat().filter(s=>!a(s))];return[...(0,k.a)(m,s=>/^- uses: [^@]*/.exec(s)?.[0]??s).values()].map(([s])=>s)}function P(e){return/\b(pnpm|bun|rust)/.exec(e.split(`
`)[0]??"")?.[0]??e.replace(/@.*/s,"")}function me({steps:e,commands:t,tests:o}){return e.slice(0,Math.max(...o.map(({step:r})=>e.indexOf(r)))+1).flatMap(r=>{if(r.action)return ue(r.action);let i=t.filter(a=>a.step===r).map(({text:a})=>a).filter(a=>ae.test(a));return i.some(a=>/ install /.test(a))?`- run: ${JSON.stringify(i.join(" && "))}`:[]})}function ue({uses:e,inputs:t}){if(!te.test(e)||re.test(e))return[];let o=[...Object.entries(t).filter(([r,i])=>/^[\w-]+$/.test(r)&&i&&!ie.test(r)&&!/refuter_(secret|unknown)_|\$/.test(i)).map(([r,i])=>`${r}: ${JSON.stringify(i)}`),...oe[e.replace(/@.*/,"")]??[]];return[(0,y.u)(e,...o)]}var le=`OWNER/refuter@${"0".repeat(40)} # PLACEHOLDER: your copy of Refuter, at a full commit id`,ce=/^(\.\/[\w./-]*|[\w-]+\/[\w./-]+@[\w./-]+)$/;async function pe({cwd:e,env:t,given:o},{action:r,force:i}){if(r!==void 0&&!ce.test(r))throw new w.a(`action must be OWNER/REPOSITORY@REF or ./PATH, not ${JSON.stringify(r)}.`);let a=(0,T.d)(o,t),m=await(0,c.i)(e,t),{root:s,git:n}=m,l=(0,h.join)(s,c.j);if((0,O.existsSync)(l)&&!i)throw new w.a(`${c.j} exists already. Use --force to replace it.`);let v=(await n(["rev-parse","--show-prefix"],{cwd:e})).replace(/\/?\n$/,""),H=(0,x.e)(await n(["ls-files","-z","--cached","--others","--exclude-standard"])),p=await(0,u.p)({...(0,M.e)(s),list:async()=>H},[v]),A={...(0,u.r)(t),hasProgram:()=>!0,root:s,installed:[],workingDirectory:""},$=await(0,u.q)(p,A),_=d=>$.some(({path:B})=>B===d),g=a.workingDirectory||(!_("")&&_(v)?v:""),J=$.filter(d=>(0,C.a)(g,d.path)),z=(0,u.t)(await(0,u.s)(p,A,[]),$,{...a,workingDirectory:g}),N=(await(0,f.b)(m))?.name??await(0,f.a)(m)??"main",F=de({action:r??le,defaultBranch:N,preparation:[await se(p),...await ne(J,z,p)],workingDirectory:g,audits:(0,O.existsSync)((0,h.join)(s,a.claimsFile))});await(0,b.mkdir)((0,h.dirname)(l),{recursive:!0});let U=p.named(/\.ya?ml$/).filter(d=>d.startsWith(".github/")&&d!==c.j);return await(0,b.writeFile)(l,Z(await Promise.all(U.map(p.read)),F)),{branch:N,workingDirectory:g}}var R=e=>`\${{ ${e} }}`;function de(e){let{action:t,defaultBranch:o,preparation:r,workingDirectory:i,audits:a}=e,m=[`anthropic-api-key: ${R("secrets.ANTHROPIC_API_KEY")} # zizmor: ignore[secrets-outside-env]`];i&&m.push(`working-directory: ${JSON.stringify(i)}`);let s=[...r,(0,y.u)(t,...m)];return`name: Refuter

on:
  pull_request:
    types: [opened, synchronize, reopened, edited, ready_for_review]
  issue_comment:
    types: [created]
  merge_group:
  push:
    branches: [${JSON.stringify(o.replace(/[+!]/g,"\\$&"))}]${a?`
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
      ${s.join(`
`).replaceAll(`
`,`
      `)}
`}var S=`The tests were not tried, so none is listed in known-failures. If any fails on the default branch, no change will pass until it is
   mended or listed. Run "refuter doctor --write" once they can run, or copy the lines from the gate's first comment.`,fe='Mend the problems above, and run "refuter doctor --write" to see that the tests can run.';async function L(e,t){let{branch:o,workingDirectory:r}=await pe(e,t),i={...e.given,workingDirectory:r},{findings:a,todo:m}=await(0,c.l)({...e,given:i},we,n=>(0,j.a)(e,n,"needed")).then(n=>({findings:(0,q.a)(n),todo:n.ready?[]:[n.projects.some(({tests:l})=>l!==null)?fe:S]}),n=>({findings:e.secrets.redact((0,w.c)(n)),todo:[S]})),s=[...m,...he(o,t.action===void 0)].map((n,l)=>`${l+1}. ${n}`).join(`
`);return[a,`Wrote ${c.j}. Next:`,s].join(`

`)}async function we(e){let[t,o]=await Promise.all([(0,f.b)(e.workspace),(0,f.a)(e.workspace)]),r=t?.name!==o&&(t?.pushed??t?.local)||await e.resolve("HEAD");return{base:r,head:r,policy:null,uncommitted:!1}}function he(e,t){return[...t?["Replace the PLACEHOLDER in the workflow with the address of your copy of Refuter."]:[],"Add the secret ANTHROPIC_API_KEY, under Settings > Secrets and variables, for Actions and for Dependabot.",`Merge what was written into ${e}, in a pull request of its own. For a trial period, put "fail-on: never" in .github/refuter.yml.`,`Require the status check "refuter" (not the job) on ${e}, under Settings > Rules > Rulesets.`,`Protect the workflow file, since a pull request runs its own copy of it. Require review from code owners
   in the same ruleset, and add to .github/CODEOWNERS:
     /.github/ @OWNER/TEAM
     /.claude/ @OWNER/TEAM
     CLAUDE.md @OWNER/TEAM
     AGENTS.md @OWNER/TEAM`]}0&&(module.exports={init});
