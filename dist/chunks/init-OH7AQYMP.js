"use strict";const importMetaUrl=require("node:url").pathToFileURL(__filename).href;
var E=Object.defineProperty;var Q=Object.getOwnPropertyDescriptor;var Y=Object.getOwnPropertyNames;var K=Object.prototype.hasOwnProperty;var G=(t,e)=>{for(var o in e)E(t,o,{get:e[o],enumerable:!0})},V=(t,e,o,r)=>{if(e&&typeof e=="object"||typeof e=="function")for(let i of Y(e))!K.call(t,i)&&i!==o&&E(t,i,{get:()=>e[i],enumerable:!(r=Q(e,i))||r.enumerable});return t};var X=t=>V(E({},"__esModule",{value:!0}),t);var gt={};G(gt,{init:()=>L});module.exports=X(gt);var f=require("./chunk-UMQRGGI4.js"),j=require("./chunk-BALR7PSP.js"),bt=require("./chunk-XXKVLKLN.js"),vt=require("./chunk-YQCDE3QW.js"),$t=require("./chunk-6HLRYMYU.js"),Et=require("./chunk-IHWPDSRT.js"),Rt=require("./chunk-OYZFTWH7.js"),kt=require("./chunk-XT4UZA6R.js"),Ot=require("./chunk-OZSGMSAT.js"),At=require("./chunk-46SC45AU.js"),_t=require("./chunk-PIIYNCMN.js"),u=require("./chunk-3FKPELA6.js"),Nt=require("./chunk-XOOWNC5D.js"),Dt=require("./chunk-V66ZALRK.js"),Pt=require("./chunk-AB5DGYWP.js"),St=require("./chunk-UOCI2WGE.js"),q=require("./chunk-KCEDP3I3.js"),jt=require("./chunk-N5QC6LL3.js"),qt=require("./chunk-PM6OPQZV.js"),xt=require("./chunk-FDLG4B7P.js"),Tt=require("./chunk-TYSQ5NFV.js"),Wt=require("./chunk-63SDSZG7.js"),Mt=require("./chunk-GITGMADO.js"),Ct=require("./chunk-RTGHJY6W.js"),It=require("./chunk-GATQQBMO.js"),c=require("./chunk-A3XIQQBO.js"),y=require("./chunk-ZLVJI2KI.js"),Lt=require("./chunk-DBDIO6SO.js"),Ht=require("./chunk-XCQPYIE2.js"),Jt=require("./chunk-ELWGOKID.js"),x=require("./chunk-LLRVPJ3U.js"),zt=require("./chunk-6UDIGDX2.js"),k=require("./chunk-VA7KPQWR.js"),Ft=require("./chunk-KUT2R7TX.js"),T=require("./chunk-VIB5QTAT.js"),Ut=require("./chunk-KJITK26A.js"),Bt=require("./chunk-O2F6IMRG.js"),Qt=require("./chunk-TYMFVBLI.js"),Yt=require("./chunk-KLZ3KV7O.js"),W=require("./chunk-GUX2MTBY.js"),Kt=require("./chunk-LJATJTH6.js"),M=require("./chunk-DQUJEWPQ.js"),C=require("./chunk-AZ6XCZLL.js"),w=require("./chunk-OT2FTIX5.js"),Gt=require("./chunk-G5GBLEO2.js"),I=require("./chunk-EPXOE4VI.js"),O=require("node:fs"),b=require("node:fs/promises"),h=require("node:path"),D=(0,I.e)((0,W.l)(),1);function Z(t,e){let o=i=>t.join(`
`).split(new RegExp(`(?:: |- |\\[)${i}`)).length,r=(0,D.parseDocument)(e);return(0,D.visit)(r,{Scalar(i,a){a.type==="QUOTE_DOUBLE"&&(a.type="PLAIN")}}),r.toString({singleQuote:o("'")>o('"'),lineWidth:0,flowCollectionPadding:!1})}var tt="actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1",et=/^[\w-]+\/[\w./-]*(setup|toolchain|install)[\w./-]*@[\w./-]+$/i,rt=/postgres|mysql|mariadb|redis|docker|qemu|gcloud|(npm|yarn|pnpm|composer|bundle)-install|poetry|gradle/i,it=/cache|run_install|token|^(run|args|command|activate-environment|environment-file)$/,ot={"actions/setup-go":["cache: false"],"astral-sh/setup-uv":["enable-cache: false"]},at=/^sudo (\w+=\w+ )?apt(-get)?( -[\w-]+)* (update|install)( +[\w-][\w+:=-]*(\.\d[\w+-]*)*)*$/;async function st(t){let e=await Promise.all(t.named(/^\.gitattributes$/).map(t.read));return(0,y.u)(tt,"persist-credentials: false",...(await t.read(".gitmodules")).includes("[submodule")?["submodules: recursive"]:[],...e.some(o=>/^[^#\n]*\sfilter=lfs\b/m.test(o))?["lfs: true"]:[])}async function nt(t,e,o){let r=[...(0,k.a)(t,({ecosystem:s})=>s.toolchain)].map(([s,n])=>s?.workflowSteps?.([...new Set(n.map(({group:l})=>l.root))].sort(),o)??[]),i=e.flatMap(mt),a=s=>i.some(n=>P(n)===P(s)),m=[...i,...(await Promise.all(r)).flat().filter(s=>!a(s))];return[...(0,k.a)(m,s=>/^- uses: [^@]*/.exec(s)?.[0]??s).values()].map(([s])=>s)}function P(t){return/\b(pnpm|bun|rust)/.exec(t.split(`
`)[0]??"")?.[0]??t.replace(/@.*/s,"")}function mt({steps:t,commands:e,tests:o}){return t.slice(0,Math.max(...o.map(({step:r})=>t.indexOf(r)))+1).flatMap(r=>{if(r.action)return ut(r.action);let i=e.filter(a=>a.step===r).map(({text:a})=>a).filter(a=>at.test(a));return i.some(a=>/ install /.test(a))?`- run: ${JSON.stringify(i.join(" && "))}`:[]})}function ut({uses:t,inputs:e}){if(!et.test(t)||rt.test(t))return[];let o=[...Object.entries(e).filter(([r,i])=>/^[\w-]+$/.test(r)&&i&&!it.test(r)&&!/refuter_(secret|unknown)_|\$/.test(i)).map(([r,i])=>`${r}: ${JSON.stringify(i)}`),...ot[t.replace(/@.*/,"")]??[]];return[(0,y.u)(t,...o)]}var lt=`OWNER/refuter@${"0".repeat(40)} # PLACEHOLDER: your copy of Refuter, at a full commit id`,ct=/^(\.\/[\w./-]*|[\w-]+\/[\w./-]+@[\w./-]+)$/;async function pt({cwd:t,env:e,given:o},{action:r,force:i}){if(r!==void 0&&!ct.test(r))throw new w.a(`action must be OWNER/REPOSITORY@REF or ./PATH, not ${JSON.stringify(r)}.`);let a=(0,T.d)(o,e),m=await(0,c.i)(t,e),{root:s,git:n}=m,l=(0,h.join)(s,c.j);if((0,O.existsSync)(l)&&!i)throw new w.a(`${c.j} exists already. Use --force to replace it.`);let v=(await n(["rev-parse","--show-prefix"],{cwd:t})).replace(/\/?\n$/,""),H=(0,x.e)(await n(["ls-files","-z","--cached","--others","--exclude-standard"])),p=await(0,u.p)({...(0,M.e)(s),list:async()=>H},[v]),A={...(0,u.r)(e),hasProgram:()=>!0,root:s,installed:[],workingDirectory:""},$=await(0,u.q)(p,A),_=d=>$.some(({path:B})=>B===d),g=a.workingDirectory||(!_("")&&_(v)?v:""),J=$.filter(d=>(0,C.a)(g,d.path)),z=(0,u.t)(await(0,u.s)(p,A,[]),$,{...a,workingDirectory:g}),N=(await(0,f.b)(m))?.name??await(0,f.a)(m)??"main",F=dt({action:r??lt,defaultBranch:N,preparation:[await st(p),...await nt(J,z,p)],workingDirectory:g,audits:(0,O.existsSync)((0,h.join)(s,a.claimsFile))});await(0,b.mkdir)((0,h.dirname)(l),{recursive:!0});let U=p.named(/\.ya?ml$/).filter(d=>d.startsWith(".github/")&&d!==c.j);return await(0,b.writeFile)(l,Z(await Promise.all(U.map(p.read)),F)),{branch:N,workingDirectory:g}}var R=t=>`\${{ ${t} }}`;function dt(t){let{action:e,defaultBranch:o,preparation:r,workingDirectory:i,audits:a}=t,m=[`anthropic-api-key: ${R("secrets.ANTHROPIC_API_KEY")} # zizmor: ignore[secrets-outside-env]`];i&&m.push(`working-directory: ${JSON.stringify(i)}`);let s=[...r,(0,y.u)(e,...m)];return`name: Refuter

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
   mended or listed. Run "refuter doctor --write" once they can run, or copy the lines from the gate's first comment.`,ft='Mend the problems above, and run "refuter doctor --write" to see that the tests can run.';async function L(t,e){let{branch:o,workingDirectory:r}=await pt(t,e),i={...t.given,workingDirectory:r},{findings:a,todo:m}=await(0,c.l)({...t,given:i},wt,n=>(0,j.a)(t,n,"needed")).then(n=>({findings:(0,q.a)(n),todo:n.ready?[]:[n.projects.some(({tests:l})=>l!==null)?ft:S]}),n=>({findings:t.secrets.redact((0,w.c)(n)),todo:[S]})),s=[...m,...ht(o,e.action===void 0)].map((n,l)=>`${l+1}. ${n}`).join(`
`);return[a,`Wrote ${c.j}. Next:`,s].join(`

`)}async function wt(t){let[e,o]=await Promise.all([(0,f.b)(t.workspace),(0,f.a)(t.workspace)]),r=e?.name!==o&&(e?.pushed??e?.local)||await t.resolve("HEAD");return{base:r,head:r,policy:null,uncommitted:!1}}function ht(t,e){return[...e?["Replace the PLACEHOLDER in the workflow with the address of your copy of Refuter."]:[],"Add the secret ANTHROPIC_API_KEY, under Settings > Secrets and variables, for Actions and for Dependabot.",`Merge what was written into ${t}, in a pull request of its own. For a trial period, put "fail-on: never" in .github/refuter.yml.`,`Require the status check "refuter" (not the job) on ${t}, under Settings > Rules > Rulesets.`,`Protect the workflow file, since a pull request runs its own copy of it. Require review from code owners
   in the same ruleset, and add to .github/CODEOWNERS:
     /.github/ @OWNER/TEAM
     /.claude/ @OWNER/TEAM
     CLAUDE.md @OWNER/TEAM
     AGENTS.md @OWNER/TEAM`]}0&&(module.exports={init});
