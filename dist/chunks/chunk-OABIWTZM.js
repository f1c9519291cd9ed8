import{createRequire as __require}from'node:module';const require=__require(import.meta.url);
import{b as Tt}from"./chunk-F5PNUAHW.js";import{b as $t,f as vt,g as wt,r as Rt}from"./chunk-UIHH5GW7.js";import{P as Ct}from"./chunk-VUK2A36Z.js";import{d as yt}from"./chunk-YPLO7MPC.js";function Rn(t){let{agent:e,task:n,secrets:r}=t;return Ct({noModelAdvice:"Set ANTHROPIC_API_KEY.",...t},async o=>{let i=await vt(o);i.catalog.get(e);let s=await de(o,i,t).catch(c=>({problem:yt(c)}));return r.redactData({schema:1,kind:"agent",passed:"report"in s,agent:e,task:n,head:o.revisions.head,report:"report"in s?s.report:null,problems:"problem"in s?[s.problem]:[],...i.account()})})}async function de(t,e,{agent:n,task:r,description:o}){let i=await e.runtime();if(t.revisions.base===t.revisions.head)return i.run(n,r);let{claim:s,files:c}=await Tt(t,o),m=await Rt(t,s,c),[u,...M]=wt(c.filter(({path:pe})=>!m.exempt.has(pe))),le=M.length>0?"The diff is too long to show whole. Read the other changed files as you need them.":"",me=$t(t,m,u?.diff??"",le);return i.run(n,`${me}

# Your task

${r}`)}var At=["REFUTED","INCONCLUSIVE","CONFIRMED"];function G(t){return t.toSorted((e,n)=>At.indexOf(e.verdict)-At.indexOf(n.verdict))}function J(t){return{...t,evidence:[],promise:null,counterexample:null}}function l(t){return String(t).replace(/\B(?=(\d{3})+$)/g,",")}function h(t,e){return`${l(t)} ${e}${t===1?"":"s"}`}function w(t){return`$${t.toFixed(t>0&&t<.01?4:2)}`}function b({costUsd:t,costEstimated:e}){return e?`${w(t)} (estimated)`:w(t)}function d(t){let e=Math.round(t/1e3);if(e<10)return`${(t/1e3).toFixed(1)} s`;if(e<60)return`${e} s`;let n=Math.floor(e/60);return n<60?`${n} min ${e%60} s`:`${Math.floor(n/60)} h ${n%60} min`}function St(t){return`${Number((t*100).toFixed(1))}%`}function k(t){return t.slice(0,7)}function p(t,e){return t.length>e?`${t.slice(0,e).replace(/[\ud800-\udbff]$/,"")}\u2026`:t}function W({figures:t,costEstimated:e}){let n=Object.entries(t.inconclusiveShare).map(([r,o])=>`${St(o)} ${r}`);return[["Would have been blocked",St(t.blockedShare)],["Inconclusive",n.join(", ")||"0%"],["Median cost",b({costUsd:t.medianCostUsd,costEstimated:e})],["Median time",d(t.medianDurationMs)]]}var ue=/\x1b\[[\d;]*m/g,fe=/(?<=[\p{L}\p{M}\p{Extended_Pictographic}\p{Emoji_Modifier}])(?:\u200c|\u200d|\ufe0f)/u,ge=new RegExp(`(?![\\n\\t]|${fe.source})[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}\\p{DI}]`,"gu"),he=/<!--|##\[|^[^\S\n]*::/m,Ot=/`{8}(?=`)/g;function H(t){return t.replaceAll(`\r
`,`
`).replace(ge,e=>{let n=(e.codePointAt(0)??0).toString(16);return n.length>4?`\\u{${n}}`:`\\u${n.padStart(4,"0")}`})}function f(t){return t.replace(ue,"")}function A(t){return H(f(t)).replace(/[\n\t]/g," ").replaceAll("##[","## [").replaceAll("<!--","<! --").replace(/^(\s*):(?=:)/,"$1: ")}function C(t){let e=A(t).trim().replace(Ot,"$& ");if(!e)return"";let n="`".repeat(Et(e)+1),r=e.startsWith("`")||e.endsWith("`")?" ":"";return n+r+e+r+n}function S(t,e=""){let n=H(t).replace(/\n$/,"");if(he.test(n)||n.match(Ot))return`<pre><code>${n.replace(/[&<>@[:`\n]/g,o=>`&#${o.charCodeAt(0)};`)}</code></pre>`;let r="`".repeat(Math.max(3,Et(n)+1));return`${r}${e}
${n}
${r}`}function O(t){return A(t).replace(/\s+/g," ").trim().replace(/(?:`[^`]+`|\S)+/g,ye).replace(/^(?:>|[-+](?= |$)|-(?=[- ]*$))/,"\\$&").replace(/^(\d+)([.)])(?= |$)/,"$1\\$2")}var be=/[#&*<>@[\\\]^`{|}~]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|.\$|\$(?!\d)/u,ke=/:\/\/|www\.|GH-\d|:[\w+-]+:/i,xe=/^(?:<=?|[-=]?>=?|&&?)$/;function ye(t){let[,e="",n="",r=""]=t.match(/^([^`]*)`([^`]+)`([^`]*)$/)??[];return n.trim()&&ct(e)&&ct(r)?e+C(n)+r:ct(t)||xe.test(t)?t:/.[.,;]$/.test(t)?C(t.slice(0,-1))+t.slice(-1):C(t)}function ct(t){return!be.test(t)&&!ke.test(t)}function Et(t){return(t.match(/`+/g)??[]).reduce((e,n)=>Math.max(e,n.length),0)}var $e=139,lt={verified:"the claim withstood an attempt to refute it","tests-broken":"the change breaks the test suite",regression:"the change breaks something that worked","claim-unmet":"the code does not do what is claimed",contradicted:"the code contradicts the claim","no-model":"no model was available","model-error":"the model could not answer",budget:"the budget ran out",timeout:"time ran out","no-verdict":"the verifier gave no verdict","bad-evidence":"the evidence failed its checks",disputed:"no refutation survived its challenge",unverifiable:"the claim could not be checked","no-sandbox":"the sandbox could not start","setup-failed":"the project could not be set up","no-tests":"no test passed","tests-unreadable":"the test results could not be read","stale-base":"base could not be trusted for comparison","too-large":"a size limit was passed",error:"the run did not finish"};function Nt(t){let e=B(t),n=t.kind==="change"&&t.override?`Overridden by ${t.override.by}. `:"";return p(A(`${n}${e?`${e}: `:""}${P(t)}`),$e)}function B(t){return t.kind==="agent"?t.report?null:"INCONCLUSIVE":t.kind==="backtest"&&t.verdict==="CONFIRMED"?null:t.verdict}function P(t){switch(t.kind){case"change":return ve(t);case"audit":return we(t);case"backtest":return Ce(t);case"agent":return Re(t)}}function ve({verdict:t,reason:e,scope:n,tests:r}){return t==="CONFIRMED"&&n==="tests-only"?"nothing broke (only tests ran)":e==="tests-broken"&&r.broken.length?`the change breaks ${h(r.broken.length,"test")}`:t==="INCONCLUSIVE"?`${lt[e]} (${e})`:lt[e]}function we({verdict:t,reason:e,claims:n}){let r=i=>`${l(n.filter(s=>s.verdict===i).length)} of ${h(n.length,"claim")}`;if(t==="INCONCLUSIVE")return`${lt[e]} (${e}), with ${r("CONFIRMED")} verified`;if(t==="CONFIRMED")return`${r("CONFIRMED")} verified`;let o=n.some(i=>i.verdict==="REFUTED")?[`${r("REFUTED")} found false`]:[];return[...e==="tests-broken"?["the test suite fails"]:[],...o].join(", and ")}function Ce({verdict:t,reason:e,changes:n}){let r=`${l(n.filter(o=>o.blocked).length)} of ${h(n.length,"change")}`;return t==="CONFIRMED"?`Backtest: the gate would have blocked ${r}`:`the backtest is incomplete (${e}), with ${r} blocked so far`}function Re({agent:t,report:e,problems:n}){let r=p(t,64);return e?`${e.partial?"Partial report":"Report"} from ${r}`:`${r} did not finish (${n[0]?.reason??"error"})`}function x({repositoryUrl:t},e){return t&&`${t}/commit/${y(e)}`}function K(t,e,n){let r=n.side==="base"&&e.base;if(!t.repositoryUrl||e.uncommitted&&!r)return;let o=/\.(md|mdx|markdown|rst|adoc)$/i.test(n.path)?"?plain=1":"";return`${t.repositoryUrl}/blob/${y(`${r||e.head}/${n.path}`)}${o}#L${n.line}`}function y(t){return t.replace(/[^\w./-]+/g,e=>Buffer.from(e).toString("hex").toUpperCase().replace(/../g,"%$&"))}function Lt(t,e){let n=e.scaled(12e3);return[...p(t,n).split(/^ *```[^`\n]*$/m).map((o,i)=>i%2?S(o.replace(/^\n/,"")):Te(o)),t.length>n&&"The report is cut here. It is whole in `result.json` and `report.html`."]}function Te(t){return t.split(`
`).map(Ae).filter(Boolean).join(`

`)}function Ae(t){let[,e="",n=t]=t.match(/^\s*([-*+]|\d{1,3}[.)]|#{1,6}) (.*)/s)??[],r=O(n.replace(/(?<!\S)\*\*([^*]+)\*\*(?![^\s:.,])/g,"$1"));return!e||!r?r:`${e.startsWith("#")?"####":e} ${r}`}function E({input:t,expected:e,actual:n}){return Object.entries({Input:t,Expected:e,Actual:n}).flatMap(([r,o])=>o?.trim()?[[r,o]]:[])}function I({exitCode:t}){return t===0?"passes":`fails (exit ${t})`}function Mt({base:t,head:e}){return t?`${I(t)} on base, ${I(e)} on head`:I(e)}function Y(t){let e=t.kind==="change"?Se(t):[];if("scope"in t&&t.scope==="tests-only"&&e.push({title:"Only tests ran",text:"No verifier examined the claim."}),"shard"in t&&t.shard){let{index:n,count:r}=t.shard;e.push({title:`Shard ${n} of ${r}`,text:"This is one part of the whole run."})}return t.kind==="agent"&&t.report?.patch&&e.push({title:"Files were edited",text:"The patch is in the output:",paths:[t.report.patch]}),t.sandbox==="none"&&e.push({title:"No sandbox",text:"Commands ran unconfined, under `sandbox: none`."}),e}function Se({override:t,passed:e,verdict:n,gateFiles:r,unreviewed:o,agents:i}){let s=[];return t?s.push({title:"Overridden",text:`\`${t.by}\` passed this commit: ${t.reason}`}):e&&n!=="CONFIRMED"&&s.push({title:"Not blocking",text:"The `fail-on` and `tolerate` settings let this result pass."}),r.length>0&&s.push({title:"This change edits the gate's own files",text:"Review them by hand:",paths:r}),o.length>0&&i.length>0&&s.push({title:"Not reviewed",text:"No verifier finished with:",paths:o}),s}function Z({summary:t="",problems:e}){return[...new Map(e.map(r=>[r.message,r])).values()].filter(({message:r})=>!t.includes(r))}var Q=class{#t;constructor(e){this.#t=e}scaled(e){return Math.floor(e*this.#t)}prose(e,n){return O(p(e,this.scaled(n)))}code(e,n=200){return C(p(e,this.scaled(n)))}some(e,n,r){let o=e.slice(0,Math.min(n,this.scaled(2*n))).map(r),i=e.length-o.length;return i>0?[...o,`and ${l(i)} more`]:o}};function F(t){return t.filter(Boolean).join(`

`)}function j(t){return t.map(e=>`- ${e}`).join(`
`)}function $(t){return`| ${t.map(e=>e.replaceAll("|","\\|")).join(" | ")} |`}function N(t,e){return[$(t),$(t.map(()=>"---")),...e].join(`
`)}function Bt(t,e){return F([`<details><summary>${t}</summary>`,...e,"</details>"])}function v(t,e){return e?`[${t}](${e})`:t}var Oe=/^(?:\s*\S+(?!\S)){0,300}/,Ee=600,Ne=6e3;function U(t,e){let{room:n}=e,{summary:r,promise:o,counterexample:i,evidence:s}=t;return[n.prose(p(r,r.match(Oe)?.[0].length??0),3e3),o&&`**Promised:** \u201C${n.prose(o,400)}\u201D`,i&&Me(i,n),j(n.some(s,6,c=>Le(c,e))),i&&Be(i,n),X(t,n)]}function X(t,e){let n=({reason:r,message:o})=>`\`${r}\`: ${e.prose(o,800)}`;return j(e.some(Z(t),6,n))}function tt({title:t,text:e,paths:n=[]},r){return`**${t}.** ${r.prose(e,600)} ${r.some(n,8,o=>r.code(o)).join(", ")}`.trim()}function mt(t,{room:e,links:n,commits:r}){let o=K(n,r,t),i=o&&o.length<=Ee&&!t.path.includes("]:");return v(e.code(`${t.path}:${t.line}`),i?o:void 0)}function Le(t,e){let n=t.side==="base"?" on base":"";return`${mt(t,e)}${n}: ${e.room.code(t.quote.replace(/\s+/g," "),160)}`}function Me(t,e){let n=E(t),r=n.map(([o])=>o);return n.length>0&&N(r,[$(n.map(([,o])=>e.prose(o,400)))])}function Be(t,e){let{files:n,command:r,head:o}=t,s=n.reduce((m,{path:u,content:M})=>m+u.length+M.length,r.length)>e.scaled(Ne)?["The probe is too long to show here. It is whole in `result.json` and `report.html`."]:[...n.flatMap(({path:m,content:u})=>[e.code(m),S(u,Pe(m))]),S(r,"sh")],c=p(f(o.output).trim(),e.scaled(1200));return Bt(`Counterexample: ${Mt(t)}`,[...s,c&&"It prints:",c&&S(c,"text"),"Keep it as a test, or check a fix with `refuter replay` on the output folder."])}function Pe(t){let e=t.match(/\.([a-z]{1,5})$/)?.[1]??"";return["math","stl"].includes(e)?"":e}var D={CONFIRMED:"\u2705",REFUTED:"\u274C",INCONCLUSIVE:"\u26A0\uFE0F"};function Pt({claims:t},e){let{room:n}=e,r=G(t),o=c=>$([Ft(c),n.prose(c.claim,300),mt(c.source,e)]),i=c=>F([`#### ${D[c.verdict]} ${n.prose(c.claim,300)}`,...U(c,e)]),s=r.filter(({verdict:c})=>c==="REFUTED");return[t.length>0&&N(["Verdict","Claim","Source"],n.some(r,40,o)),...n.some(s,5,i)]}function It(t,{room:e,links:n}){let r=W(t),o=s=>$([v(e.code(k(s.commit)),x(n,s.commit)),e.prose(s.subject,100),Ft(s),s.blocked?"**blocked**":"passed",w(s.costUsd),d(s.durationMs)]),i=["Commit","Change","Verdict","Gate","Cost","Time"];return[N(r.map(([s])=>s),[$(r.map(([,s])=>s))]),t.changes.length>0&&N(i,e.some(t.changes,50,o))]}function Ft({verdict:t,reason:e}){return`${D[t]} ${t}${t==="CONFIRMED"?"":` \`${e}\``}`}var Ie=10,Fe=10,je=3;function et({total:t,failed:e,skipped:n}){if(t===null)return null;let r=[h(t,"test")];return e!==null&&r.push(`${e?l(e):"none"} failed`),n&&r.push(`${l(n)} skipped`),r.join(", ")}function pt({kind:t,tests:e}){return[["broken",t==="audit"?"Failing":"Broken by this change"],["preexisting","Already failing on base"],["flaky","Flaky, passed on a rerun"],["removed","Removed or newly skipped"],["proving","Proving, failing without this change"]].map(([r,o])=>({kind:r,title:o,tests:e[r]})).filter(({tests:r})=>r.length>0)}function jt(t){let e=Ie;return pt(t).map(n=>{if(n.kind==="proving")return{...n,named:je};if(n.kind==="removed")return{...n,named:Fe};let r=Math.min(e,n.tests.length);return e-=r,{...n,named:r}})}function nt({commonCause:t,passWithoutChange:e,editedScripts:n}){let r=[];return t&&r.push({title:"Likely cause",text:t}),e&&r.push({title:"No proving test",text:"The new or edited tests also pass without the change."}),n.length>0&&r.push({title:"Test script edited",text:"The change alters how tests are run in:",paths:n}),r}function dt(t,e){let{command:n}=t.tests,r=et(t.tests),o=({name:i,message:s=""})=>[e.code(i),e.code(s.replace(/\s+/g," "),240)].filter(Boolean).join(": ");return[n&&`**Suite:** ${e.code(n)}${r?` \xB7 ${r}`:""}`,...jt(t).flatMap(({kind:i,title:s,tests:c,named:m})=>{let u=`${s} (${l(c.length)})`;return m===0?`${u}.`:i==="broken"?[`${u}:`,j(e.some(c,m,o))]:`${u}: ${e.some(c,m,({name:M})=>e.code(M)).join(", ")}`}),...nt(t.tests).map(i=>tt(i,e))]}var Ue=15e3,De=[1,.7,.5,.35,.25,.15,.1,.05,.02];function Ut(t,e={}){return Dt(n=>[Ve(t),...Y(t).map(r=>`> ${tt(r,n)}`),..._e(t,{room:n,links:e,commits:t}),qt([qe(t,e),b(t),d(t.durationMs),..._t(e)])])}function xr(t,e={}){let{headCommit:n}=e;return Dt(r=>[`### ${D.INCONCLUSIVE} INCONCLUSIVE: Refuter could not run`,...r.some(t.trim().split(`
`),20,o=>r.prose(o,1e3)),qt([n&&Vt(n,e),..._t(e)])])}function Dt(t){let e=n=>`${F(t(new Q(n)))}
`;return e(De.find(n=>Buffer.byteLength(e(n))<=Ue)??0)}function Ve(t){let e=B(t);return`### ${e?`${D[e]} ${e}: `:""}${O(P(t))}`}function _e(t,e){let{room:n}=e;switch(t.kind){case"change":return[...U(t,e),...dt(t,n)];case"audit":return[...U(J(t),e),...dt(t,n),...Pt(t,e)];case"backtest":return[X({problems:t.problems},n),...It(t,e)];case"agent":return[...Lt(t.report?.text??"",n),X(t,n)]}}function qe(t,e){return"uncommitted"in t&&t.uncommitted?"uncommitted work":Vt(e.headCommit??t.head,e)}function Vt(t,e){return v(C(k(t)),x(e,t))}function _t({artifactUrl:t,runUrl:e}){return[t&&v("report and transcripts",t),e&&v("run",e)]}function qt(t){return`<sub>${["Refuter",...t].filter(Boolean).join(" \xB7 ")}</sub>`}import{mkdir as gn,readFile as hn,writeFile as xt}from"node:fs/promises";import{join as z}from"node:path";import{createHash as ze}from"node:crypto";var Ge={"claim-unmet":"A probe shows that the code does not do what a standing claim says.",contradicted:"The code contradicts a standing claim.","tests-broken":"The test suite fails, and fails again on a rerun."};function zt(t){let e=t.claims.filter(({verdict:o})=>o==="REFUTED"),r={$schema:"https://json.schemastore.org/sarif-2.1.0.json",version:"2.1.0",runs:[{tool:{driver:{name:"Refuter",rules:Object.entries(Ge).map(([o,i])=>({id:o,shortDescription:{text:i}}))}},invocations:[{executionSuccessful:t.problems.length===0,toolExecutionNotifications:t.problems.map(o=>({level:"warning",descriptor:{id:o.reason},message:V(o.message)}))}],results:[...t.reason==="tests-broken"?[We(t)]:[],...e.map(Je)]}]};return`${JSON.stringify(r,null,2)}
`}function Je({claim:t,source:e,reason:n,summary:r,evidence:o,counterexample:i}){let s=i?E(i).map(([c,m])=>`${c}: ${m}`):[];return{ruleId:n,level:"error",message:V(`Refuted: "${t}"`,r,...s),locations:[rt(o[0]??e)],relatedLocations:[{id:0,...rt(e),message:V("The claim")},...o.map((c,m)=>({id:m+1,...rt(c),message:V(c.quote)}))],partialFingerprints:{"claim/v1":ze("sha256").update(t).digest("hex")}}}function We({tests:t,claims:e}){return{ruleId:"tests-broken",level:"error",message:V("The test suite fails.",...t.broken.slice(0,10).map(({name:n})=>n)),locations:[rt({path:e[0]?.source.path??".",line:1})],partialFingerprints:{"claim/v1":"suite"}}}function rt({path:t,line:e}){return{physicalLocation:{artifactLocation:{uri:y(t)},region:{startLine:e}}}}function V(...t){return{text:t.map(n=>A(p(n,3e3))).join(`
`).replace(/[\\[\]]/g,"\\$&").replace(/[{}]/g,"$&$&")}}import{createWriteStream as cn}from"node:fs";import{readFile as ln,stat as mn}from"node:fs/promises";import{join as ae}from"node:path";import{pipeline as pn}from"node:stream/promises";import{createHash as nn}from"node:crypto";var Gt=`/* Tables and the timeline */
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
`;var R=class{source;constructor(e){this.source=e}};function a(t,...e){let n=t.map(r=>r.replace(/\n\s*/g,`
`));return new R(n.reduce((r,o,i)=>r+Jt(e[i-1])+o))}function Jt(t){return t instanceof R?t.source:Array.isArray(t)?t.map(Jt).join(""):t===!1||t===null||t===void 0?"":H(String(t)).replace(/[&<>"']/g,e=>`&#${e.charCodeAt(0)};`)}function g(t){return f(t).split(/`([^`\n]+)`/).map((e,n)=>n%2?a`<code>${e}</code>`:e)}function ot(t){return a`<pre tabindex="0"><code>${t.trimEnd()}</code></pre>`}function T(t,e){return e?a`<a href="${e}">${t}</a>`:t}function L(t,e){let n=t.map(([r,o])=>a`<div><dt>${r}</dt><dd>${o}</dd></div>`);return t.length>0&&a`<dl class="${e}">${n}</dl>`}function Wt(t){let e=n=>l(t.agents.reduce((r,o)=>r+o[n],0));return a`
    <div class="card scrolls" tabindex="0"><table class="timeline">
      <thead><tr>
        <th>Agent</th><th class="span">Timeline</th><th class="figure">Time</th><th class="figure">Turns</th>
        <th class="figure">Tokens in</th><th class="figure">Tokens out</th><th class="figure">Cost</th>
      </tr></thead>
      <tbody>${t.agents.map((n,r)=>Ke(n,r,t))}</tbody>
      <tfoot><tr>
        <th colspan="2">Whole run</th>
        ${it([d(t.durationMs),e("turns"),e("inputTokens"),e("outputTokens"),b(t)])}
      </tr></tfoot>
    </table></div>
    <p class="aside">${e("tokensBehindGate")} tokens of reading and reasoning never left the agents' own contexts.</p>`}function Ke(t,e,n){let r=u=>Math.min(Math.max(u/n.durationMs||0,0),1)*100,o=Math.min(r(Date.parse(t.startedAt)-Date.parse(n.startedAt)),99),i=Math.max(r(t.durationMs),1),{turns:s,inputTokens:c,outputTokens:m}=t;return a`
    <tr>
      <th>${t.parent&&"\u21B3 "}<a href="#transcript-${e}">${t.name}</a><small>${t.model}</small></th>
      <td><svg aria-hidden="true"><rect x="${o.toFixed(1)}%" width="${i.toFixed(1)}%" height="100%" rx="4"/></svg></td>
      ${it([d(t.durationMs),l(s),l(c),l(m),b(t)])}
    </tr>`}function it(t){return t.map(e=>a`<td class="figure">${e}</td>`)}function Ht(t){let e=t.map(({name:n,turns:r,transcript:o},i)=>a`
      <details class="card transcript" id="transcript-${i}">
        <summary>${n} <span class="aside">${h(r,"turn")}</span> <span class="badge hits"></span></summary>
        <ol></ol>
        <p class="aside file">As written: <a href="${y(`./${o}`)}">${o}</a></p>
      </details>`);return a`
    <div class="search" role="search">
      <input type="search" id="search" aria-label="Search the transcripts" placeholder="Search every transcript" aria-keyshortcuts="/">
      <output id="found" for="search"></output><kbd>/</kbd>
    </div>
    <noscript><p class="notice">Reading and searching transcripts on this page needs JavaScript.</p></noscript>
    ${e}`}function _(t){return[t.summary&&a`<p class="summary">${g(t.summary)}</p>`,t.promise&&a`<blockquote><b>Promised</b> ${g(t.promise)}</blockquote>`,ut(t)]}function ut(t){return Z(t).map(({reason:e,message:n})=>q({title:e,text:n}))}function q({title:t,text:e,paths:n=[]}){let r=n.map(o=>a` <code>${o}</code>`);return a`<p class="notice"><b>${t}.</b> ${g(e)}${r}</p>`}function st(t){let{base:e,head:n,files:r,command:o}=t,i=(s,c)=>a`<figure><figcaption>${s}</figcaption>${ot(c)}</figure>`;return a`
    ${L(E(t).map(([s,c])=>[s,g(c)]),"glance")}
    <div class="sides">${e&&Kt("Base",e)}${Kt("Head",n)}</div>
    <details class="card">
      <summary>The probe <span class="aside">Keep it as a test, or check a fix with <code>refuter replay</code></span></summary>
      ${r.map(({path:s,content:c})=>i(a`<code>${s}</code>`,c))}
      ${i("Command",o)}
    </details>`}function Kt(t,e){let n=f(e.output);return a`
    <figure class="card side ${e.exitCode===0?"good":"bad"}">
      <figcaption><b>${t}</b> <span class="badge">${I(e)}</span></figcaption>
      ${n.trim()?ot(n):a`<p class="aside">It printed nothing.</p>`}
    </figure>`}function at(t,e){return t.map(n=>a`
      <figure class="card quote">
        <figcaption>${ft(n,e)}${n.side==="base"&&" on base"}</figcaption>
        ${ot(n.quote)}
      </figure>`)}function ft(t,{links:e,commits:n}){return T(a`<code>${t.path}:${t.line}</code>`,K(e,n,t))}var gt={CONFIRMED:"good",REFUTED:"bad",INCONCLUSIVE:"unsure"};function Yt(t,e){return G(t).map(n=>a`
      <details class="card claim" ${n.verdict==="REFUTED"&&"open"}>
        <summary>${Qt(n.verdict)} <span>${g(n.claim)}</span></summary>
        <div class="inside">
          ${_(n)}
          ${n.counterexample&&st(n.counterexample)}
          ${at(n.evidence,e)}
          <p class="aside">Claimed in ${ft(n.source,e)} · ${n.reason} · ${w(n.costUsd)}</p>
        </div>
      </details>`)}function Zt(t,e){let n=r=>a`
    <tr>
      <td>${T(a`<code>${k(r.commit)}</code>`,x(e,r.commit))}</td>
      <th><a href="${y(`./${r.folder}/report.html`)}">${r.subject||"No subject"}</a></th>
      <td>${Qt(r.verdict)}<small>${r.reasons.join(", ")}</small></td>
      <td>${r.blocked?a`<b>blocked</b>`:"passed"}</td>
      ${it([w(r.costUsd),d(r.durationMs)])}
    </tr>`;return a`
    ${L(W(t),"tiles")}
    <div class="card scrolls" tabindex="0"><table>
      <thead><tr>
        <th>Commit</th><th>Change</th><th>Verdict</th><th>Gate</th><th class="figure">Cost</th><th class="figure">Time</th>
      </tr></thead>
      <tbody>${t.changes.map(n)}</tbody>
    </table></div>`}function Qt(t){return a`<span class="badge ${gt[t]}">${t}</span>`}var Xt=`/* The finding */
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
`;var te=`:root {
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
`;var Qe={broken:"bad",preexisting:"unsure",flaky:"unsure",removed:"unsure",proving:"good"},ee=1e3;function ht(t){let{command:e}=t.tests,n=et(t.tests);return[e?a`<p><code>${e}</code> <span class="aside">${n&&`\xB7 ${n}`}</span></p>`:a`<p class="aside">No suite ran.</p>`,nt(t.tests).map(q),pt(t).map(Xe)]}function Xe({kind:t,title:e,tests:n}){let r=n.length-ee;return a`
    <details class="card ${Qe[t]}" ${t==="broken"&&"open"}>
      <summary>${e} <span class="badge">${l(n.length)}</span></summary>
      <ul class="tests" tabindex="0">
        ${n.slice(0,ee).map(tn)}
        ${r>0&&a`<li>and ${l(r)} more, in <a href="result.json">result.json</a></li>`}
      </ul>
    </details>`}function tn({name:t,message:e}){return a`<li><code>${t}</code>${e&&a`<samp>${p(f(e),2e3)}</samp>`}</li>`}var bt=`// Runs in report.html. A transcript is parsed when first needed and drawn a page at a time, always as text nodes.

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
`;var ne=te+Xt+Gt;function oe(t,e={}){let n=an(t,{links:e,commits:t}).filter(([,o])=>o),r=`default-src 'none'; style-src ${re(ne)}; script-src ${re(bt)}; base-uri 'none'; form-action 'none'`;return a`<!doctype html>
    <html lang="en">
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${r}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${Nt(t)} · Refuter</title>
    <style>${new R(ne)}</style>
    <script type="module">${new R(bt)}</script>
    <nav aria-label="Sections"><div>
      <a class="brand" href="#top">Refuter</a>
      ${n.map(([o])=>a`<a href="#${o.toLowerCase()}">${o}</a>`)}
    </div></nav>
    ${rn(t,e)}
    <main>
      ${n.map(([o,i])=>a`<section id="${o.toLowerCase()}"><h2>${o}</h2>${i}</section>`)}
    </main>
  `.source}function ie(t,e){return`<script type="application/jsonl" id="lines-${t}">${e.replaceAll("<","\\u003c")}</script>
`}function rn(t,e){let n=B(t),r=P(t);return a`
    <header class="${n?gt[n]:"neutral"}"><div>
      <h1>${n&&a`<span class="verdict">${n}</span> `}<span class="${n&&"finding"}">${r}</span></h1>
      ${on(t)}
      ${Y(t).map(q)}
      ${L(sn(t,e),"run")}
    </div></header>`}function on(t){return t.kind==="change"?_(t):t.kind==="audit"?_(J(t)):ut({problems:t.problems})}function sn(t,e){let n=i=>T(a`<code>${k(i)}</code>`,x(e,i)),r=t.kind==="change"?t:null;return[["Gate",(r||t.kind==="audit")&&(t.passed?"passes":"fails")],["Base",r&&n(r.base)],["Head","uncommitted"in t&&t.uncommitted?"uncommitted work":n(e.headCommit??t.head)],["Cost",b(t)],["Time",d(t.durationMs)],["Started",T(`${t.startedAt.slice(0,16).replace("T"," ")} UTC`,e.runUrl)]].filter(([,i])=>i)}function an(t,e){let n=[["Agents",t.agents.length>0&&Wt(t)],["Transcripts",t.agents.length>0&&Ht(t.agents)]];switch(t.kind){case"change":return[["Counterexample",t.counterexample&&st(t.counterexample)],["Evidence",t.evidence.length>0&&at(t.evidence,e)],["Tests",ht(t)],["Claim",kt(t.claim)],...n];case"audit":return[["Claims",t.claims.length>0&&Yt(t.claims,e)],["Tests",ht(t)],...n];case"backtest":return[["Changes",Zt(t,e.links)]];case"agent":return[["Report",kt(t.report?.text)],["Task",kt(t.task)],...n]}}function kt(t){return t&&a`<div class="card passage" tabindex="0">${g(t.trim())}</div>`}function re(t){return`'sha256-${nn("sha256").update(t).digest("base64")}'`}var dn=16*1048576,un=64*1048576;async function ce(t,e,n){await pn(fn(t,e,n),cn(ae(t,"report.html")))}async function*fn(t,e,n){if(yield oe(e,n),e.kind==="backtest")return;let r=un;for(let[o,{transcript:i}]of e.agents.entries()){let s=ae(t,i),c=await mn(s).catch(()=>null);!c||c.size>Math.min(r,dn)||(r-=c.size,yield ie(o,await ln(s,"utf8")))}}async function bn(t,e,n={}){if(await gn(t,{recursive:!0}),await xt(z(t,"result.json"),`${JSON.stringify(e,null,2)}
`),await xt(z(t,"comment.md"),Ut(e,n)),await ce(t,e,n),e.kind==="audit"&&await xt(z(t,"results.sarif"),zt(e)),e.kind==="backtest")for(let{folder:r}of e.changes){let o=JSON.parse(await hn(z(t,r,"result.json"),"utf8"));await bn(z(t,r),o,{repositoryUrl:n.repositoryUrl})}}export{A as a,O as b,Rn as c,l as d,w as e,b as f,d as g,k as h,p as i,W as j,Nt as k,B as l,P as m,G as n,J as o,E as p,Mt as q,Y as r,Z as s,et as t,jt as u,nt as v,Ut as w,xr as x,bn as y};
