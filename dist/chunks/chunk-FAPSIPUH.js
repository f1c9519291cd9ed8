"use strict";var H=Object.defineProperty;var Je=Object.getOwnPropertyDescriptor;var He=Object.getOwnPropertyNames;var Ke=Object.prototype.hasOwnProperty;var Ze=(e,t)=>{for(var r in t)H(e,r,{get:t[r],enumerable:!0})},Qe=(e,t,r,n)=>{if(t&&typeof t=="object"||typeof t=="function")for(let a of He(t))!Ke.call(e,a)&&a!==r&&H(e,a,{get:()=>t[a],enumerable:!(n=Je(t,a))||n.enumerable});return e};var Xe=e=>Qe(H({},"__esModule",{value:!0}),e);var sr={};Ze(sr,{a:()=>k,b:()=>T,c:()=>c,d:()=>h,e:()=>g,f:()=>p,g:()=>v,h:()=>u,i:()=>P,j:()=>le,k:()=>M,l:()=>j,m:()=>z,n:()=>B,o:()=>N,p:()=>ce,q:()=>_,r:()=>V,s:()=>G,t:()=>de,u:()=>W,v:()=>ue,w:()=>Be,x:()=>me});module.exports=Xe(sr);var m=require("node:fs/promises"),x=require("node:path"),Pe=require("node:crypto"),_e=require("node:fs"),J=require("node:fs/promises"),pe=require("node:path"),Ve=require("node:stream/promises"),Ge=require("node:crypto"),fe=["REFUTED","INCONCLUSIVE","CONFIRMED"];function z(e){return e.toSorted((t,r)=>fe.indexOf(t.verdict)-fe.indexOf(r.verdict))}function B(e){return{...e,evidence:[],promise:null,counterexample:null}}function c(e){return String(e).replace(/\B(?=(\d{3})+$)/g,",")}function w(e,t){return`${c(e)} ${t}${e===1?"":"s"}`}function h(e){return`$${e.toFixed(e>0&&e<.01?4:2)}`}function g({costUsd:e,costEstimated:t}){return t?`${h(e)} (estimated)`:h(e)}function p(e){let t=Math.round(e/1e3);if(t<10)return`${(e/1e3).toFixed(1)} s`;if(t<60)return`${t} s`;let r=Math.floor(t/60);return r<60?`${r} min ${t%60} s`:`${Math.floor(r/60)} h ${r%60} min`}function he(e){return`${Number((e*100).toFixed(1))}%`}function v(e){return e.slice(0,7)}function u(e,t){return e.length>t?`${e.slice(0,t).replace(/[\ud800-\udbff]$/,"")}\u2026`:e}function P({figures:e,costEstimated:t}){let r=Object.entries(e.inconclusiveShare).map(([n,a])=>`${he(a)} ${n}`);return[["Would have been blocked",he(e.blockedShare)],["Inconclusive",r.join(", ")||"0%"],["Median cost",g({costUsd:e.medianCostUsd,costEstimated:t})],["Median time",p(e.medianDurationMs)]]}var Ye=/\x1b\[[\d;]*m/g,et=/(?<=[\p{L}\p{M}\p{Extended_Pictographic}\p{Emoji_Modifier}])(?:\u200c|\u200d|\ufe0f)/u,tt=new RegExp(`(?![\\n\\t]|${et.source})[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}\\p{DI}]`,"gu"),rt=/<!--|##\[|^[^\S\n]*::/m,ge=/`{8}(?=`)/g;function K(e){return e.replaceAll(`\r
`,`
`).replace(tt,t=>{let r=(t.codePointAt(0)??0).toString(16);return r.length>4?`\\u{${r}}`:`\\u${r.padStart(4,"0")}`})}function y(e){return e.replace(Ye,"")}function k(e){return K(y(e)).replace(/[\n\t]/g," ").replaceAll("##[","## [").replaceAll("<!--","<! --").replace(/^(\s*):(?=:)/,"$1: ")}function C(e){let t=k(e).trim().replace(ge,"$& ");if(!t)return"";let r="`".repeat(be(t)+1),n=t.startsWith("`")||t.endsWith("`")?" ":"";return r+n+t+n+r}function I(e,t=""){let r=K(e).replace(/\n$/,"");if(rt.test(r)||r.match(ge))return`<pre><code>${r.replace(/[&<>@[:`\n]/g,a=>`&#${a.charCodeAt(0)};`)}</code></pre>`;let n="`".repeat(Math.max(3,be(r)+1));return`${n}${t}
${r}
${n}`}function T(e){return k(e).replace(/\s+/g," ").trim().replace(/(?:`[^`]+`|\S)+/g,st).replace(/^(?:>|[-+](?= |$)|-(?=[- ]*$))/,"\\$&").replace(/^(\d+)([.)])(?= |$)/,"$1\\$2")}var nt=/[#&*<>@[\\\]^`{|}~]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|.\$|\$(?!\d)/u,at=/:\/\/|www\.|GH-\d|:[\w+-]+:/i,it=/^(?:<=?|[-=]?>=?|&&?)$/;function st(e){let[,t="",r="",n=""]=e.match(/^([^`]*)`([^`]+)`([^`]*)$/)??[];return r.trim()&&Z(t)&&Z(n)?t+C(r)+n:Z(e)||it.test(e)?e:/.[.,;]$/.test(e)?C(e.slice(0,-1))+e.slice(-1):C(e)}function Z(e){return!nt.test(e)&&!at.test(e)}function be(e){return(e.match(/`+/g)??[]).reduce((t,r)=>Math.max(t,r.length),0)}var ot=139,Q={verified:"the claim withstood an attempt to refute it","tests-broken":"the change breaks the test suite",regression:"the change breaks something that worked","claim-unmet":"the code does not do what is claimed",contradicted:"the code contradicts the claim","no-model":"no model was available","model-error":"the model could not answer",budget:"the budget ran out",timeout:"time ran out","no-verdict":"the verifier gave no verdict","bad-evidence":"the evidence failed its checks",disputed:"no refutation survived its challenge",unverifiable:"the claim could not be checked","no-sandbox":"the sandbox could not start","setup-failed":"the project could not be set up","no-tests":"no test passed","tests-unreadable":"the test results could not be read","stale-base":"base could not be trusted for comparison","too-large":"a size limit was passed",error:"the run did not finish"};function le(e){let t=M(e),r=e.kind==="change"&&e.override?`Overridden by ${e.override.by}. `:"";return u(k(`${r}${t?`${t}: `:""}${j(e)}`),ot)}function M(e){return e.kind==="agent"?e.report?null:"INCONCLUSIVE":e.kind==="backtest"&&e.verdict==="CONFIRMED"?null:e.verdict}function j(e){switch(e.kind){case"change":return lt(e);case"audit":return ct(e);case"backtest":return dt(e);case"agent":return ut(e)}}function lt({verdict:e,reason:t,scope:r,tests:n}){return e==="CONFIRMED"&&r==="tests-only"?"nothing broke (only tests ran)":t==="tests-broken"&&n.broken.length?`the change breaks ${w(n.broken.length,"test")}`:e==="INCONCLUSIVE"?`${Q[t]} (${t})`:Q[t]}function ct({verdict:e,reason:t,claims:r}){let n=s=>`${c(r.filter(i=>i.verdict===s).length)} of ${w(r.length,"claim")}`;if(e==="INCONCLUSIVE")return`${Q[t]} (${t}), with ${n("CONFIRMED")} verified`;if(e==="CONFIRMED")return`${n("CONFIRMED")} verified`;let a=r.some(s=>s.verdict==="REFUTED")?[`${n("REFUTED")} found false`]:[];return[...t==="tests-broken"?["the test suite fails"]:[],...a].join(", and ")}function dt({verdict:e,reason:t,changes:r}){let n=`${c(r.filter(a=>a.blocked).length)} of ${w(r.length,"change")}`;return e==="CONFIRMED"?`Backtest: the gate would have blocked ${n}`:`the backtest is incomplete (${t}), with ${n} blocked so far`}function ut({agent:e,report:t,problems:r}){let n=u(e,64);return t?`${t.partial?"Partial report":"Report"} from ${n}`:`${n} did not finish (${r[0]?.reason??"error"})`}function A({repositoryUrl:e},t){return e&&`${e}/commit/${S(t)}`}function $e(e,t,r){let n=r.side==="base"&&t.base;if(!e.repositoryUrl||t.uncommitted&&!n)return;let a=/\.(md|mdx|markdown|rst|adoc)$/i.test(r.path)?"?plain=1":"";return`${e.repositoryUrl}/blob/${S(`${n||t.head}/${r.path}`)}${a}#L${r.line}`}function S(e){return e.replace(/[^\w./-]+/g,t=>Buffer.from(t).toString("hex").toUpperCase().replace(/../g,"%$&"))}function pt(e,t){let r=t.scaled(12e3);return[...u(e,r).split(/^ *```[^`\n]*$/m).map((n,a)=>a%2?I(n.replace(/^\n/,"")):mt(n)),e.length>r&&"The report is cut here. It is whole in `result.json` and `report.html`."]}function mt(e){return e.split(`
`).map(ft).filter(Boolean).join(`

`)}function ft(e){let[,t="",r=e]=e.match(/^\s*([-*+]|\d{1,3}[.)]|#{1,6}) (.*)/s)??[],n=T(r.replace(/(?<!\S)\*\*([^*]+)\*\*(?![^\s:.,])/g,"$1"));return!t||!n?n:`${t.startsWith("#")?"####":t} ${n}`}function N({input:e,expected:t,actual:r}){return Object.entries({Input:e,Expected:t,Actual:r}).flatMap(([n,a])=>a?.trim()?[[n,a]]:[])}function F({exitCode:e}){return e===0?"passes":`fails (exit ${e})`}function ce({base:e,head:t}){return e?`${F(e)} on base, ${F(t)} on head`:F(t)}function _(e){let t=e.kind==="change"?ht(e):[];if("scope"in e&&e.scope==="tests-only"&&t.push({title:"Only tests ran",text:"No verifier examined the claim."}),"shard"in e&&e.shard){let{index:r,count:n}=e.shard;t.push({title:`Shard ${r} of ${n}`,text:"This is one part of the whole run."})}return e.kind==="agent"&&e.report?.patch&&t.push({title:"Files were edited",text:"The patch is in the output:",paths:[e.report.patch]}),e.sandbox==="none"&&t.push({title:"No sandbox",text:"Commands ran unconfined, under `sandbox: none`."}),t}function ht({override:e,passed:t,verdict:r,gateFiles:n,unreviewed:a,agents:s}){let i=[];return e?i.push({title:"Overridden",text:`\`${e.by}\` passed this commit: ${e.reason}`}):t&&r!=="CONFIRMED"&&i.push({title:"Not blocking",text:"The `fail-on` and `tolerate` settings let this result pass."}),n.length>0&&i.push({title:"This change edits the gate's own files",text:"Review them by hand:",paths:n}),a.length>0&&s.length>0&&i.push({title:"Not reviewed",text:"A verifier did not finish with:",paths:a}),i}function V({summary:e="",problems:t}){return[...new Map(t.map(r=>[r.message,r])).values()].filter(({message:r})=>!e.includes(r))}var gt=class{#e;constructor(e){this.#e=e}scaled(e){return Math.floor(e*this.#e)}prose(e,t){return T(u(e,this.scaled(t)))}code(e,t=200){return C(u(e,this.scaled(t)))}some(e,t,r){let n=e.slice(0,Math.min(t,this.scaled(2*t))).map(r),a=e.length-n.length;return a>0?[...n,`and ${c(a)} more`]:n}};function X(e){return e.filter(Boolean).join(`

`)}function Y(e){return e.map(t=>`- ${t}`).join(`
`)}function b(e){return`| ${e.map(t=>t.replaceAll("|","\\|")).join(" | ")} |`}function R(e,t){return[b(e),b(e.map(()=>"---")),...t].join(`
`)}function bt(e,t){return X([`<details><summary>${e}</summary>`,...t,"</details>"])}function E(e,t){return t?`[${e}](${t})`:e}var $t=/^(?:\s*\S+(?!\S)){0,300}/,vt=600,kt=6e3;function ee(e,t){let{room:r}=t,{summary:n,promise:a,counterexample:s,evidence:i}=e;return[r.prose(u(n,n.match($t)?.[0].length??0),3e3),a&&`**Promised:** \u201C${r.prose(a,400)}\u201D`,s&&wt(s,r),Y(r.some(i,6,l=>xt(l,t))),s&&yt(s,r),te(e,r)]}function te(e,t){let r=({reason:n,message:a})=>`\`${n}\`: ${t.prose(a,800)}`;return Y(t.some(V(e),6,r))}function ve({title:e,text:t,paths:r=[]},n){return`**${e}.** ${n.prose(t,600)} ${n.some(r,8,a=>n.code(a)).join(", ")}`.trim()}function ke(e,{room:t,links:r,commits:n}){let a=$e(r,n,e),s=a&&a.length<=vt&&!e.path.includes("]:");return E(t.code(`${e.path}:${e.line}`),s?a:void 0)}function xt(e,t){let r=e.side==="base"?" on base":"";return`${ke(e,t)}${r}: ${t.room.code(e.quote.replace(/\s+/g," "),160)}`}function wt(e,t){let r=N(e),n=r.map(([a])=>a);return r.length>0&&R(n,[b(r.map(([,a])=>t.prose(a,400)))])}function yt(e,t){let{files:r,command:n,head:a}=e,s=r.reduce((l,{path:d,content:f})=>l+d.length+f.length,n.length)>t.scaled(kt)?["The probe is too long to show here. It is whole in `result.json` and `report.html`."]:[...r.flatMap(({path:l,content:d})=>[t.code(l),I(d,Ct(l))]),I(n,"sh")],i=u(y(a.output).trim(),t.scaled(1200));return bt(`Counterexample: ${ce(e)}`,[...s,i&&"It prints:",i&&I(i,"text"),"Keep it as a test, or check a fix with `refuter replay` on the output folder."])}function Ct(e){let t=e.match(/\.([a-z]{1,5})$/)?.[1]??"";return["math","stl"].includes(t)?"":t}var U={CONFIRMED:"\u2705",REFUTED:"\u274C",INCONCLUSIVE:"\u26A0\uFE0F"};function St({claims:e},t){let{room:r}=t,n=z(e),a=l=>b([xe(l),r.prose(l.claim,300),ke(l.source,t)]),s=l=>X([`#### ${U[l.verdict]} ${r.prose(l.claim,300)}`,...ee(l,t)]),i=n.filter(({verdict:l})=>l==="REFUTED");return[e.length>0&&R(["Verdict","Claim","Source"],r.some(n,40,a)),...r.some(i,5,s)]}function Et(e,{room:t,links:r}){let n=P(e),a=i=>b([E(t.code(v(i.commit)),A(r,i.commit)),t.prose(i.subject,100),xe(i),i.blocked?"**blocked**":"passed",h(i.costUsd),p(i.durationMs)]),s=["Commit","Change","Verdict","Gate","Cost","Time"];return[R(n.map(([i])=>i),[b(n.map(([,i])=>i))]),e.changes.length>0&&R(s,t.some(e.changes,50,a))]}function xe({verdict:e,reason:t}){return`${U[e]} ${e}${e==="CONFIRMED"?"":` \`${t}\``}`}var Ot=10,Tt=10,Mt=3;function G({total:e,failed:t,skipped:r}){if(e===null)return null;let n=[w(e,"test")];return t!==null&&n.push(`${t?c(t):"none"} failed`),r&&n.push(`${c(r)} skipped`),n.join(", ")}function we({kind:e,tests:t}){return[["broken",e==="audit"?"Failing":"Broken by this change"],["preexisting","Already failing on base"],["flaky","Flaky, passed on a rerun"],["removed","Removed or newly skipped"],["proving","Proving, failing without this change"]].map(([r,n])=>({kind:r,title:n,tests:t[r]})).filter(({tests:r})=>r.length>0)}function de(e){let t=Ot;return we(e).map(r=>{if(r.kind==="proving")return{...r,named:Mt};if(r.kind==="removed")return{...r,named:Tt};let n=Math.min(t,r.tests.length);return t-=n,{...r,named:n}})}function W({commonCause:e,passWithoutChange:t,editedScripts:r}){let n=[];return e&&n.push({title:"Likely cause",text:e}),t&&n.push({title:"No proving test",text:"The new or edited tests also pass without the change."}),r.length>0&&n.push({title:"Test script edited",text:"The change alters how tests are run in:",paths:r}),n}function ye(e,t){let{command:r}=e.tests,n=G(e.tests),a=({name:s,message:i=""})=>[t.code(s),t.code(i.replace(/\s+/g," "),240)].filter(Boolean).join(": ");return[r&&`**Suite:** ${t.code(r)}${n?` \xB7 ${n}`:""}`,...de(e).flatMap(({kind:s,title:i,tests:l,named:d})=>{let f=`${i} (${c(l.length)})`;return d===0?`${f}.`:s==="broken"?[`${f}:`,Y(t.some(l,d,a))]:`${f}: ${t.some(l,d,({name:We})=>t.code(We)).join(", ")}`}),...W(e.tests).map(s=>ve(s,t))]}var jt=15e3,Nt=[1,.7,.5,.35,.25,.15,.1,.05,.02];function ue(e,t={}){return Ce(r=>[It(e),..._(e).map(n=>`> ${ve(n,r)}`),...At(e,{room:r,links:t,commits:e}),Oe([Ft(e,t),g(e),p(e.durationMs),...Ee(t)])])}function Be(e,t={}){let{headCommit:r}=t;return Ce(n=>[`### ${U.INCONCLUSIVE} INCONCLUSIVE: Refuter could not run`,...n.some(e.trim().split(`
`),20,a=>n.prose(a,1e3)),Oe([r&&Se(r,t),...Ee(t)])])}function Ce(e){let t=r=>`${X(e(new gt(r)))}
`;return t(Nt.find(r=>Buffer.byteLength(t(r))<=jt)??0)}function It(e){let t=M(e);return`### ${t?`${U[t]} ${t}: `:""}${T(j(e))}`}function At(e,t){let{room:r}=t;switch(e.kind){case"change":return[...ee(e,t),...ye(e,r)];case"audit":return[...ee(B(e),t),...ye(e,r),...St(e,t)];case"backtest":return[te({problems:e.problems},r),...Et(e,t)];case"agent":return[...pt(e.report?.text??"",r),te(e,r)]}}function Ft(e,t){return"uncommitted"in e&&e.uncommitted?"uncommitted work":Se(t.headCommit??e.head,t)}function Se(e,t){return E(C(v(e)),A(t,e))}function Ee({artifactUrl:e,runUrl:t}){return[e&&E("report and transcripts",e),t&&E("run",t)]}function Oe(e){return`<sub>${["Refuter",...e].filter(Boolean).join(" \xB7 ")}</sub>`}var Rt={"claim-unmet":"A probe shows that the code does not do what a standing claim says.",contradicted:"The code contradicts a standing claim.","tests-broken":"The test suite fails, and fails again on a rerun."};function Ut(e){let t=e.claims.filter(({verdict:n})=>n==="REFUTED"),r={$schema:"https://json.schemastore.org/sarif-2.1.0.json",version:"2.1.0",runs:[{tool:{driver:{name:"Refuter",rules:Object.entries(Rt).map(([n,a])=>({id:n,shortDescription:{text:a}}))}},invocations:[{executionSuccessful:e.problems.length===0,toolExecutionNotifications:e.problems.map(n=>({level:"warning",descriptor:{id:n.reason},message:O(n.message)}))}],results:[...e.reason==="tests-broken"?[Dt(e)]:[],...t.map(qt)]}]};return`${JSON.stringify(r,null,2)}
`}function qt({claim:e,source:t,reason:r,summary:n,evidence:a,counterexample:s}){let i=s?N(s).map(([l,d])=>`${l}: ${d}`):[];return{ruleId:r,level:"error",message:O(`Refuted: "${e}"`,n,...i),locations:[q(a[0]??t)],relatedLocations:[{id:0,...q(t),message:O("The claim")},...a.map((l,d)=>({id:d+1,...q(l),message:O(l.quote)}))],partialFingerprints:{"claim/v1":(0,Pe.createHash)("sha256").update(e).digest("hex")}}}function Dt({tests:e,claims:t}){return{ruleId:"tests-broken",level:"error",message:O("The test suite fails.",...e.broken.slice(0,10).map(({name:r})=>r)),locations:[q({path:t[0]?.source.path??".",line:1})],partialFingerprints:{"claim/v1":"suite"}}}function q({path:e,line:t}){return{physicalLocation:{artifactLocation:{uri:S(e)},region:{startLine:t}}}}function O(...e){return{text:e.map(t=>k(u(t,3e3))).join(`
`).replace(/[\\[\]]/g,"\\$&").replace(/[{}]/g,"$&$&")}}var Lt=`/* Tables and the timeline */
table {
  width: 100%;
  min-width: 44rem;
  border-collapse: collapse;
  font-size: 0.875rem;
  overflow-wrap: normal;
}
th,
td {
  padding: 0.55rem 1rem;
  font-weight: 400;
  text-align: left;
}
tbody th {
  overflow-wrap: anywhere;
}
tbody tr,
tfoot tr {
  border-top: 1px solid var(--line);
}
tfoot {
  background: var(--well);
}
.figure {
  font-variant-numeric: tabular-nums;
  text-align: right;
  white-space: nowrap;
}
.timeline tbody th {
  min-width: 12rem;
}
.span {
  width: 36%;
}
svg {
  display: block;
  width: 100%;
  height: 0.6rem;
  border-radius: 4px;
  background: var(--well);
  fill: var(--accent);
}

/* Transcripts */
.search {
  display: flex;
  align-items: center;
  gap: 0.75rem;
  padding-right: 0.75rem;
  border: 1px solid var(--line);
  border-radius: 10px;
  background: var(--card);
}
.search:focus-within {
  outline: 2px solid var(--accent);
}
.search input {
  flex: 1;
  min-width: 0;
  padding: 0.65rem 1rem;
  border: 0;
  outline: 0;
  background: none;
  color: inherit;
  font: inherit;
}
.search input::placeholder,
output {
  color: var(--quiet);
  font-size: 0.875rem;
}
kbd {
  padding: 0.1rem 0.45rem;
  border: 1px solid var(--line);
  border-radius: 5px;
  color: var(--quiet);
}
.hits {
  margin-left: auto;
}
.transcript ol {
  margin: 0;
  padding: 0.4rem 0.75rem 0.4rem 0;
  border-block: 1px solid var(--line);
  font-size: 0.875rem;
  list-style: none;
}
.transcript li {
  display: grid;
  grid-template-columns: 3.5rem minmax(0, 1fr);
  align-items: baseline;
}
.clock {
  padding-right: 0.6rem;
  color: var(--quiet);
  font-size: 0.75rem;
  font-variant-numeric: tabular-nums;
  text-align: right;
}
li summary,
.said {
  display: flex;
  align-items: baseline;
  gap: 0.6rem;
  padding: 0.3rem 0.5rem;
  border-radius: 6px;
  font-weight: 400;
}
.said {
  padding-left: 1.5rem;
}
.said p {
  margin: 0;
  white-space: pre-wrap;
}
.label {
  flex: none;
  min-width: 4.5rem;
  max-width: 40%;
  font-size: 0.8125rem;
}
.tool .label {
  color: var(--accent);
}
.system,
.thinking,
.note,
.preview {
  color: var(--quiet);
}
.thinking p {
  font-style: italic;
}
.preview {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}
.tool .preview {
  font: 0.8125rem var(--mono);
}
li pre {
  margin: 0.25rem 0 0.5rem 1.5rem;
  border-radius: 8px;
  background: var(--well);
  color: var(--ink);
}
li pre + pre {
  border: 1px solid var(--line);
  background: none;
}
.more button {
  grid-column: 2;
  justify-self: start;
  margin: 0.5rem;
  padding: 0.35rem 0.9rem;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--well);
  color: inherit;
  font: inherit;
  cursor: pointer;
}
.file {
  margin: 0.5rem 1rem;
}
`,D=class{source;constructor(e){this.source=e}};function o(e,...t){let r=e.map(n=>n.replace(/\n\s*/g,`
`));return new D(r.reduce((n,a,s)=>n+Te(t[s-1])+a))}function Te(e){return e instanceof D?e.source:Array.isArray(e)?e.map(Te).join(""):e===!1||e===null||e===void 0?"":K(String(e)).replace(/[&<>"']/g,t=>`&#${t.charCodeAt(0)};`)}function $(e){return y(e).split(/`([^`\n]+)`/).map((t,r)=>r%2?o`<code>${t}</code>`:t)}function re(e){return o`<pre tabindex="0"><code>${e.trimEnd()}</code></pre>`}function L(e,t){return t?o`<a href="${t}">${e}</a>`:e}function ne(e,t){let r=e.map(([n,a])=>o`<div><dt>${n}</dt><dd>${a}</dd></div>`);return e.length>0&&o`<dl class="${t}">${r}</dl>`}function zt(e){let t=r=>c(e.agents.reduce((n,a)=>n+a[r],0));return o`
    <div class="card scrolls" tabindex="0"><table class="timeline">
      <thead><tr>
        <th>Agent</th><th class="span">Timeline</th><th class="figure">Time</th><th class="figure">Turns</th>
        <th class="figure">Tokens in</th><th class="figure">Tokens out</th><th class="figure">Cost</th>
      </tr></thead>
      <tbody>${e.agents.map((r,n)=>Bt(r,n,e))}</tbody>
      <tfoot><tr>
        <th colspan="2">Whole run</th>
        ${ae([p(e.durationMs),t("turns"),t("inputTokens"),t("outputTokens"),g(e)])}
      </tr></tfoot>
    </table></div>
    <p class="aside">${t("tokensBehindGate")} tokens of reading and reasoning never left the agents' own contexts.</p>`}function Bt(e,t,r){let n=f=>Math.min(Math.max(f/r.durationMs||0,0),1)*100,a=Math.min(n(Date.parse(e.startedAt)-Date.parse(r.startedAt)),99),s=Math.max(n(e.durationMs),1),{turns:i,inputTokens:l,outputTokens:d}=e;return o`
    <tr>
      <th>${e.parent&&"\u21B3 "}<a href="#transcript-${t}">${e.name}</a><small>${e.model}</small></th>
      <td><svg aria-hidden="true"><rect x="${a.toFixed(1)}%" width="${s.toFixed(1)}%" height="100%" rx="4"/></svg></td>
      ${ae([p(e.durationMs),c(i),c(l),c(d),g(e)])}
    </tr>`}function ae(e){return e.map(t=>o`<td class="figure">${t}</td>`)}function Pt(e){let t=e.map(({name:r,turns:n,transcript:a},s)=>o`
      <details class="card transcript" id="transcript-${s}">
        <summary>${r} <span class="aside">${w(n,"turn")}</span> <span class="badge hits"></span></summary>
        <ol></ol>
        <p class="aside file">As written: <a href="${S(`./${a}`)}">${a}</a></p>
      </details>`);return o`
    <div class="search" role="search">
      <input type="search" id="search" aria-label="Search the transcripts" placeholder="Search every transcript" aria-keyshortcuts="/">
      <output id="found" for="search"></output><kbd>/</kbd>
    </div>
    <noscript><p class="notice">Reading and searching transcripts on this page needs JavaScript.</p></noscript>
    ${t}`}function ie(e){return[e.summary&&o`<p class="summary">${$(e.summary)}</p>`,e.promise&&o`<blockquote><b>Promised</b> ${$(e.promise)}</blockquote>`,Me(e)]}function Me(e){return V(e).map(({reason:t,message:r})=>se({title:t,text:r}))}function se({title:e,text:t,paths:r=[]}){let n=r.map(a=>o` <code>${a}</code>`);return o`<p class="notice"><b>${e}.</b> ${$(t)}${n}</p>`}function je(e){let{base:t,head:r,files:n,command:a}=e,s=(i,l)=>o`<figure><figcaption>${i}</figcaption>${re(l)}</figure>`;return o`
    ${ne(N(e).map(([i,l])=>[i,$(l)]),"glance")}
    <div class="sides">${t&&Ne("Base",t)}${Ne("Head",r)}</div>
    <details class="card">
      <summary>The probe <span class="aside">Keep it as a test, or check a fix with <code>refuter replay</code></span></summary>
      ${n.map(({path:i,content:l})=>s(o`<code>${i}</code>`,l))}
      ${s("Command",a)}
    </details>`}function Ne(e,t){let r=y(t.output);return o`
    <figure class="card side ${t.exitCode===0?"good":"bad"}">
      <figcaption><b>${e}</b> <span class="badge">${F(t)}</span></figcaption>
      ${r.trim()?re(r):o`<p class="aside">It printed nothing.</p>`}
    </figure>`}function Ie(e,t){return e.map(r=>o`
      <figure class="card quote">
        <figcaption>${Ae(r,t)}${r.side==="base"&&" on base"}</figcaption>
        ${re(r.quote)}
      </figure>`)}function Ae(e,{links:t,commits:r}){return L(o`<code>${e.path}:${e.line}</code>`,$e(t,r,e))}var Fe={CONFIRMED:"good",REFUTED:"bad",INCONCLUSIVE:"unsure"};function _t(e,t){return z(e).map(r=>o`
      <details class="card claim" ${r.verdict==="REFUTED"&&"open"}>
        <summary>${Re(r.verdict)} <span>${$(r.claim)}</span></summary>
        <div class="inside">
          ${ie(r)}
          ${r.counterexample&&je(r.counterexample)}
          ${Ie(r.evidence,t)}
          <p class="aside">Claimed in ${Ae(r.source,t)} · ${r.reason} · ${h(r.costUsd)}</p>
        </div>
      </details>`)}function Vt(e,t){let r=n=>o`
    <tr>
      <td>${L(o`<code>${v(n.commit)}</code>`,A(t,n.commit))}</td>
      <th><a href="${S(`./${n.folder}/report.html`)}">${n.subject||"No subject"}</a></th>
      <td>${Re(n.verdict)}<small>${n.reasons.join(", ")}</small></td>
      <td>${n.blocked?o`<b>blocked</b>`:"passed"}</td>
      ${ae([h(n.costUsd),p(n.durationMs)])}
    </tr>`;return o`
    ${ne(P(e),"tiles")}
    <div class="card scrolls" tabindex="0"><table>
      <thead><tr>
        <th>Commit</th><th>Change</th><th>Verdict</th><th>Gate</th><th class="figure">Cost</th><th class="figure">Time</th>
      </tr></thead>
      <tbody>${e.changes.map(r)}</tbody>
    </table></div>`}function Re(e){return o`<span class="badge ${Fe[e]}">${e}</span>`}var Gt=`/* The finding */
.summary {
  max-width: 50rem;
  margin-block: 0.75rem;
  white-space: pre-line;
}
header .summary {
  font-size: 1.0625rem;
}
blockquote {
  margin: 0.75rem 0;
  padding-left: 0.9rem;
  border-left: 3px solid var(--line);
}
.notice {
  max-height: 14rem;
  margin-block: 0.5rem;
  padding: 0.55rem 0.9rem;
  overflow: auto;
  border-left: 3px solid var(--tone);
  border-radius: 4px;
  background: color-mix(in srgb, var(--tone) 9%, var(--card));
}
dt,
thead th {
  color: var(--quiet);
  font-size: 0.75rem;
  font-weight: 500;
}
.run {
  display: flex;
  flex-wrap: wrap;
  gap: 0.5rem 2.25rem;
  margin-top: 1.25rem;
  font-size: 0.875rem;
}
.glance,
.tiles,
.sides {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(14rem, 100%), 1fr));
  gap: 0.75rem;
}
:is(.glance, .tiles) > div {
  padding: 0.7rem 1rem;
  border: 1px solid var(--line);
  border-radius: 10px;
  background: var(--card);
}
.glance dd {
  font: 0.9375rem / 1.6 var(--mono);
  white-space: pre-wrap;
}
.glance code {
  font: inherit;
}
.tiles dd {
  font-size: 1.375rem;
  font-weight: 600;
  letter-spacing: -0.01em;
}
.sides {
  margin-top: 0.75rem;
}
.side {
  margin: 0;
  border-top: 3px solid var(--tone);
}
.side pre {
  max-height: 16rem;
}
.side p {
  margin: 0.75rem 1rem;
}
figcaption {
  padding: 0.5rem 1rem;
  border-bottom: 1px solid var(--line);
  font-size: 0.8125rem;
}
.side figcaption {
  display: flex;
  align-items: center;
  justify-content: space-between;
  font-size: 0.875rem;
}
details > figure {
  border-top: 1px solid var(--line);
}
:is(details > figure, .quote) figcaption {
  background: var(--well);
}
.passage {
  max-height: 36rem;
  padding: 0.8rem 1rem;
  overflow: auto;
  white-space: pre-wrap;
}
.inside {
  padding: 0.25rem 1rem;
  border-top: 1px solid var(--line);
}

/* Whatever folds */
summary {
  display: flex;
  align-items: baseline;
  gap: 0.6rem;
  padding: 0.65rem 1rem;
  font-weight: 550;
  list-style: none;
  cursor: pointer;
}
summary::-webkit-details-marker {
  display: none;
}
summary::before {
  flex: none;
  width: 0.4rem;
  height: 0.4rem;
  border: solid var(--quiet);
  border-width: 0 1.5px 1.5px 0;
  content: "";
  rotate: -45deg;
  translate: 0 -0.12rem;
}
[open] > summary::before {
  rotate: 45deg;
}
summary:hover {
  background: var(--well);
}
.tests {
  max-height: 32rem;
  margin: 0;
  padding: 0;
  overflow: auto;
  list-style: none;
}
.tests li {
  padding: 0.55rem 1rem;
  border-top: 1px solid var(--line);
}
.tests samp {
  display: block;
  margin-top: 0.25rem;
  color: var(--quiet);
  font-size: 0.75rem;
  white-space: pre-wrap;
}
`,Wt=`:root {
  color-scheme: light dark;
  --page: light-dark(#fbfbfa, #0f1115);
  --card: light-dark(#ffffff, #171a20);
  --well: light-dark(#f4f4f2, #1e222a);
  --line: light-dark(#e2e2de, #2c313b);
  --ink: light-dark(#1b1d22, #e7e9ee);
  --quiet: light-dark(#5d626c, #a0a7b4);
  --accent: light-dark(#3553cc, #94abff);
  --tone: var(--accent);
  --mono: ui-monospace, "SF Mono", "Cascadia Code", Menlo, Consolas, "DejaVu Sans Mono", monospace;
  --column: min(66rem, 100% - 2.5rem);
  scroll-padding-top: 4rem;
}
.good {
  --tone: light-dark(#14703c, #5fd391);
}
.bad {
  --tone: light-dark(#b92230, #ff8b8f);
}
.unsure,
.notice {
  --tone: light-dark(#855800, #eebd5c);
}

* {
  box-sizing: border-box;
}
body {
  margin: 0;
  background: var(--page);
  color: var(--ink);
  font:
    0.9375rem / 1.55 Inter,
    system-ui,
    sans-serif;
  overflow-wrap: anywhere;
}
a {
  color: var(--accent);
  text-decoration-color: color-mix(in srgb, currentColor 35%, transparent);
  text-underline-offset: 0.2em;
}
a:hover {
  text-decoration-color: currentColor;
}
b {
  font-weight: 600;
}
:focus-visible {
  outline: 2px solid var(--accent);
  outline-offset: -2px;
  border-radius: 6px;
}
a:focus-visible {
  outline-offset: 2px;
}
figure,
dl,
dd,
pre {
  margin: 0;
}
code,
samp,
kbd {
  font: 0.875em var(--mono);
}
pre {
  position: relative;
  max-height: 26rem;
  padding: 0.75rem 1rem;
  overflow: auto;
  font: 0.8125rem / 1.55 var(--mono);
  white-space: pre-wrap;
  tab-size: 4;
}
pre code {
  font: inherit;
}
:is(.summary, .notice, .passage, blockquote) code {
  padding: 0.1em 0.3em;
  border-radius: 4px;
  background: color-mix(in srgb, var(--ink) 7%, transparent);
}
mark {
  border-radius: 3px;
  background: #ffdf6b;
  color: #1b1d22;
}
small {
  display: block;
  color: var(--quiet);
  font-size: 0.75rem;
  font-weight: 400;
}
.aside {
  color: var(--quiet);
  font-size: 0.8125rem;
  font-weight: 400;
}
.badge {
  flex: none;
  padding: 0.1rem 0.55rem;
  border-radius: 1rem;
  background: color-mix(in srgb, var(--tone) 12%, transparent);
  color: var(--tone);
  font:
    600 0.75rem / 1.5 Inter,
    system-ui,
    sans-serif;
  white-space: nowrap;
}
.badge:empty {
  display: none;
}
.card {
  margin-block: 0.75rem;
  overflow: clip;
  border: 1px solid var(--line);
  border-radius: 10px;
  background: var(--card);
}
.scrolls {
  overflow-x: auto;
}

/* The frame of the page */
nav {
  position: sticky;
  z-index: 2;
  top: 0;
  border-bottom: 1px solid var(--line);
  background: var(--page);
}
nav > div,
header > div,
main {
  width: var(--column);
  margin-inline: auto;
}
nav > div {
  display: flex;
  gap: 1.25rem;
  overflow-x: auto;
}
nav [href] {
  flex: none;
  margin-block: 0.7rem;
  color: var(--quiet);
  font-size: 0.8125rem;
  text-decoration: none;
}
nav [href]:hover {
  color: var(--ink);
}
nav .brand {
  margin-right: auto;
  color: var(--ink);
  font-weight: 700;
}
header {
  padding-block: 2.25rem 1.5rem;
  border-bottom: 1px solid var(--line);
  background: linear-gradient(color-mix(in srgb, var(--tone) 9%, var(--page)), var(--page));
}
h1 {
  margin: 0 0 0.75rem;
  font-size: clamp(1.4rem, 4vw, 2rem);
  font-weight: 650;
  letter-spacing: -0.02em;
  line-height: 1.2;
}
.verdict {
  display: table;
  margin-bottom: 0.8rem;
  padding: 0.35rem 0.7rem;
  border-radius: 6px;
  background: var(--tone);
  color: var(--page);
  font-size: 0.8125rem;
  font-weight: 700;
  letter-spacing: 0.08em;
}
.finding {
  display: block;
}
.finding::first-letter {
  text-transform: uppercase;
}
main {
  padding-bottom: 4rem;
}
h2 {
  margin: 2.25rem 0 0.75rem;
  font-size: 1.125rem;
  font-weight: 650;
  letter-spacing: -0.01em;
}
#transcripts {
  min-height: 70vh;
}
`,Jt={broken:"bad",preexisting:"unsure",flaky:"unsure",removed:"unsure",proving:"good"},Ue=1e3;function qe(e){let{command:t}=e.tests,r=G(e.tests);return[t?o`<p><code>${t}</code> <span class="aside">${r&&`\xB7 ${r}`}</span></p>`:o`<p class="aside">No suite ran.</p>`,W(e.tests).map(se),we(e).map(Ht)]}function Ht({kind:e,title:t,tests:r}){let n=r.length-Ue;return o`
    <details class="card ${Jt[e]}" ${e==="broken"&&"open"}>
      <summary>${t} <span class="badge">${c(r.length)}</span></summary>
      <ul class="tests" tabindex="0">
        ${r.slice(0,Ue).map(Kt)}
        ${n>0&&o`<li>and ${c(n)} more, in <a href="result.json">result.json</a></li>`}
      </ul>
    </details>`}function Kt({name:e,message:t}){return o`<li><code>${e}</code>${t&&o`<samp>${u(y(t),2e3)}</samp>`}</li>`}var De=`// Runs in report.html. A transcript is parsed when first needed and drawn a page at a time, always as text nodes.

const PAGE = 100;
const FOLD_PAST = 1500;
const MOST_MARKS = 200;
/** A search opens this many transcripts by itself. */
const MOST_OPENED = 5;

const search = document.querySelector('#search');
const transcripts = [...document.querySelectorAll('.transcript')].map((frame, index) => ({ frame, index }));
/** The search as a pattern, or null. */
let wanted = null;

/** A step is one thing that happened: \`{kind, label, time, text}\`, and for a tool call its \`hint\` and \`result\`. */
function stepsOf(transcript) {
  transcript.steps ??= parse(document.querySelector(\`#lines-\${transcript.index}\`)?.textContent);
  return transcript.steps;
}

function parse(lines) {
  if (lines === undefined) return [{ kind: 'note', label: 'Note', text: 'This transcript is not in the page.' }];
  const calls = new Map();
  return lines.split('\\n').flatMap((line) => {
    try {
      const entry = JSON.parse(line);
      return stepsIn(entry, calls).map((step) => Object.assign(step, { time: Date.parse(entry.time) }));
    } catch {
      // A run that was killed may leave half a line.
      return line.trim() ? [{ kind: 'note', label: 'Unreadable', text: line }] : [];
    }
  });
}

function stepsIn(entry, calls) {
  if (entry.type === 'start') {
    return [{ kind: 'system', label: 'System', text: \`\${entry.system}\\n\\nTools: \${entry.tools.join(', ')}\` }];
  }
  if (entry.type === 'note') return [{ kind: 'note', label: 'Note', text: textOf(entry.text) }];
  if (entry.type === 'end') return [{ kind: 'note', label: 'End', text: textOf(entry.outcome) }];
  const blocks = typeof entry.content === 'string' ? [{ type: 'text', text: entry.content }] : entry.content;
  return blocks.flatMap((block) => stepIn(block, entry.type, calls) ?? []);
}

function stepIn(block, speaker, calls) {
  if (block.type === 'tool_use') {
    const hint = Object.values(block.input).find((value) => typeof value === 'string') ?? '';
    calls.set(block.id, { kind: 'tool', label: block.name, hint, text: fieldsOf(block.input) });
    return calls.get(block.id);
  }
  if (block.type === 'tool_result' && calls.has(block.tool_use_id)) {
    Object.assign(calls.get(block.tool_use_id), { result: textOf(block.content), failed: block.is_error });
    return null;
  }
  if (/thinking$/.test(block.type)) {
    return block.thinking ? { kind: 'thinking', label: 'Thinking', text: textOf(block.thinking) } : null;
  }
  return {
    kind: speaker === 'user' ? 'user' : 'agent',
    label: speaker === 'user' ? 'Given' : 'Agent',
    text: textOf(block),
  };
}

function textOf(content = '') {
  if (typeof content === 'string') return content;
  if (Array.isArray(content)) return content.map((block) => textOf(block)).join('\\n');
  return typeof content?.text === 'string' ? content.text : JSON.stringify(content);
}

/** A call's arguments, with files and commands as they were typed and not as JSON strings. */
function fieldsOf(value, name = '') {
  if (typeof value !== 'object' || value === null) return \`\${name}:\${/\\n/.test(value) ? '\\n' : ' '}\${value}\`;
  return Object.entries(value)
    .map(([key, inner]) => fieldsOf(inner, name ? \`\${name}.\${key}\` : key))
    .join('\\n');
}

function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

/** The text as nodes, with the search's matches marked. */
function marked(raw) {
  const text = raw.replace(
    /\\p{Bidi_Control}/gu,
    (control) => \`\\\\u\${control.charCodeAt(0).toString(16).padStart(4, '0')}\`,
  );
  if (!wanted) return [text];
  const pieces = text.split(wanted);
  const first = pieces.splice(0, 2 * MOST_MARKS);
  return [...first.map((piece, index) => (index % 2 ? element('mark', '', piece) : piece)), pieces.join('')];
}

/** One line that stands for a folded step: where it matches, or else how it starts. */
function preview(step) {
  const text = (wanted && [step.text, step.result].find((part) => part && wanted.test(part))) || step.hint || step.text;
  const start = wanted ? Math.max(text.search(wanted) - 30, 0) : 0;
  return \`\${start > 0 ? '\u2026' : ''}\${text.slice(start, start + 240)}\`;
}

function folded(step, label) {
  const failed = step.failed ? [element('span', 'badge bad', 'error')] : [];
  const line = element('span', 'preview', ...marked(preview(step)));
  const details = element('details', '', element('summary', '', label, line, ...failed));
  const fill = () => {
    for (const text of [step.text, step.result].filter(Boolean)) {
      const pane = details.appendChild(Object.assign(element('pre', '', ...marked(text)), { tabIndex: 0 }));
      pane.scrollTop = (pane.querySelector('mark')?.offsetTop ?? 0) - 60;
    }
  };
  details.addEventListener('toggle', fill, { once: true });
  return details;
}

function draw(step, startTime) {
  const seconds = Math.round((step.time - startTime) / 1000);
  const clock = seconds >= 0 ? \`\${Math.floor(seconds / 60)}:\${String(seconds % 60).padStart(2, '0')}\` : '';
  const label = element('b', 'label', step.label);
  const folds = step.kind === 'tool' || step.kind === 'system' || step.text.length > FOLD_PAST;
  const body = folds ? folded(step, label) : element('div', 'said', label, element('p', '', ...marked(step.text)));
  return element('li', step.kind, element('span', 'clock', clock), body);
}

function showPage(transcript, from) {
  const list = transcript.frame.querySelector('ol');
  const steps = transcript.hits ?? stepsOf(transcript);
  const items = steps.slice(from, from + PAGE).map((step) => draw(step, stepsOf(transcript)[0].time));
  list.append(...items);
  const left = steps.length - from - PAGE;
  if (left > 0) {
    const more = list.appendChild(element('li', 'more', element('button', '', \`Show more (\${left} left)\`)));
    more.firstChild.addEventListener('click', () => {
      more.remove();
      Object.assign(showPage(transcript, from + PAGE), { tabIndex: -1 }).focus();
    });
  }
  return items[0];
}

function refresh(transcript) {
  const { frame } = transcript;
  if (frame.open && !frame.querySelector('li')) showPage(transcript, 0);
}

function find(text) {
  wanted = text ? new RegExp(\`(\${text.replace(/[\\\\^$.*+?()[\\]{}|]/g, '\\\\$&')})\`, 'i') : null;
  const matches = (step) => [step.label, step.text, step.result ?? ''].some((part) => wanted.test(part));
  let [total, opened] = [0, 0];
  for (const transcript of transcripts) {
    const { frame } = transcript;
    transcript.hits = wanted && stepsOf(transcript).filter(matches);
    const hits = transcript.hits?.length ?? 0;
    total += hits;
    frame.hidden = wanted !== null && hits === 0;
    frame.open = hits > 0 && opened++ < MOST_OPENED;
    frame.querySelector('.hits').textContent = hits || '';
    frame.querySelector('ol').replaceChildren();
    refresh(transcript);
  }
  document.querySelector('#found').value = wanted ? \`\${total} matching \${total === 1 ? 'step' : 'steps'}\` : '';
}

function reveal(hash) {
  const target = transcripts.find(({ frame }) => \`#\${frame.id}\` === hash);
  if (!target) return;
  if (target.frame.hidden) {
    search.value = '';
    find('');
  }
  target.frame.open = true;
  refresh(target);
}

for (const transcript of transcripts) transcript.frame.addEventListener('toggle', () => refresh(transcript));
search?.addEventListener('input', () => find(search.value.trim()));
addEventListener('click', (event) => reveal(event.target.closest('a')?.hash));
addEventListener('keydown', (event) => {
  if (event.key !== '/' || !search || event.target === search) return;
  event.preventDefault();
  search.focus();
});
reveal(location.hash);
`,Le=Wt+Gt+Lt;function Zt(e,t={}){let r=tr(e,{links:t,commits:e}).filter(([,a])=>a),n=`default-src 'none'; style-src ${ze(Le)}; script-src ${ze(De)}; base-uri 'none'; form-action 'none'`;return o`<!doctype html>
    <html lang="en">
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${n}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${le(e)} · Refuter</title>
    <style>${new D(Le)}</style>
    <script type="module">${new D(De)}</script>
    <nav aria-label="Sections"><div>
      <a class="brand" href="#top">Refuter</a>
      ${r.map(([a])=>o`<a href="#${a.toLowerCase()}">${a}</a>`)}
    </div></nav>
    ${Xt(e,t)}
    <main>
      ${r.map(([a,s])=>o`<section id="${a.toLowerCase()}"><h2>${a}</h2>${s}</section>`)}
    </main>
  `.source}function Qt(e,t){return`<script type="application/jsonl" id="lines-${e}">${t.replaceAll("<","\\u003c")}</script>
`}function Xt(e,t){let r=M(e),n=j(e);return o`
    <header class="${r?Fe[r]:"neutral"}"><div>
      <h1>${r&&o`<span class="verdict">${r}</span> `}<span class="${r&&"finding"}">${n}</span></h1>
      ${Yt(e)}
      ${_(e).map(se)}
      ${ne(er(e,t),"run")}
    </div></header>`}function Yt(e){return e.kind==="change"?ie(e):e.kind==="audit"?ie(B(e)):Me({problems:e.problems})}function er(e,t){let r=a=>L(o`<code>${v(a)}</code>`,A(t,a)),n=e.kind==="change"?e:null;return[["Gate",(n||e.kind==="audit")&&(e.passed?"passes":"fails")],["Base",n&&r(n.base)],["Head","uncommitted"in e&&e.uncommitted?"uncommitted work":r(t.headCommit??e.head)],["Cost",g(e)],["Time",p(e.durationMs)],["Started",L(`${e.startedAt.slice(0,16).replace("T"," ")} UTC`,t.runUrl)]].filter(([,a])=>a)}function tr(e,t){let r=[["Agents",e.agents.length>0&&zt(e)],["Transcripts",e.agents.length>0&&Pt(e.agents)]];switch(e.kind){case"change":return[["Counterexample",e.counterexample&&je(e.counterexample)],["Evidence",e.evidence.length>0&&Ie(e.evidence,t)],["Tests",qe(e)],["Claim",oe(e.claim)],...r];case"audit":return[["Claims",e.claims.length>0&&_t(e.claims,t)],["Tests",qe(e)],...r];case"backtest":return[["Changes",Vt(e,t.links)]];case"agent":return[["Report",oe(e.report?.text)],["Task",oe(e.task)],...r]}}function oe(e){return e&&o`<div class="card passage" tabindex="0">${$(e.trim())}</div>`}function ze(e){return`'sha256-${(0,Ge.createHash)("sha256").update(e).digest("base64")}'`}var rr=16*1048576,nr=64*1048576;async function ar(e,t,r){await(0,Ve.pipeline)(ir(e,t,r),(0,_e.createWriteStream)((0,pe.join)(e,"report.html")))}async function*ir(e,t,r){if(yield Zt(t,r),t.kind==="backtest")return;let n=nr;for(let[a,{transcript:s}]of t.agents.entries()){let i=(0,pe.join)(e,s),l=await(0,J.stat)(i).catch(()=>null);!l||l.size>Math.min(n,rr)||(n-=l.size,yield Qt(a,await(0,J.readFile)(i,"utf8")))}}async function me(e,t,r={}){if(await(0,m.mkdir)(e,{recursive:!0}),await(0,m.writeFile)((0,x.join)(e,"result.json"),`${JSON.stringify(t,null,2)}
`),await(0,m.writeFile)((0,x.join)(e,"comment.md"),ue(t,r)),await ar(e,t,r),t.kind==="audit"&&await(0,m.writeFile)((0,x.join)(e,"results.sarif"),Ut(t)),t.kind==="backtest")for(let{folder:n}of t.changes){let a=JSON.parse(await(0,m.readFile)((0,x.join)(e,n,"result.json"),"utf8"));await me((0,x.join)(e,n),a,{repositoryUrl:r.repositoryUrl})}}0&&(module.exports={a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t,u,v,w,x});
