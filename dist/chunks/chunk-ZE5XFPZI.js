"use strict";const importMetaUrl=require("node:url").pathToFileURL(__filename).href;
var ae=Object.defineProperty;var rn=Object.getOwnPropertyDescriptor;var an=Object.getOwnPropertyNames;var on=Object.prototype.hasOwnProperty;var sn=(e,t)=>{for(var n in t)ae(e,n,{get:t[n],enumerable:!0})},ln=(e,t,n,r)=>{if(t&&typeof t=="object"||typeof t=="function")for(let a of an(t))!on.call(e,a)&&a!==n&&ae(e,a,{get:()=>t[a],enumerable:!(r=rn(t,a))||r.enumerable});return e};var cn=e=>ln(ae({},"__esModule",{value:!0}),e);var Gr={};sn(Gr,{a:()=>Me,b:()=>te,c:()=>z,d:()=>k,e:()=>N,f:()=>y,g:()=>E,h:()=>A,i:()=>ne,j:()=>Ee,k:()=>Qt,l:()=>Xt,m:()=>Ie});module.exports=cn(Gr);var d=require("./chunk-PM6OPQZV.js"),v=require("./chunk-FDLG4B7P.js"),R=require("./chunk-RNU6D7W6.js"),Ut=require("./chunk-ELWGOKID.js"),x=require("./chunk-723WC72C.js"),Dt=require("./chunk-CYOAHEMX.js"),Oe=require("./chunk-23SPE4XP.js"),qt=require("./chunk-GUX2MTBY.js"),_t=require("./chunk-LXHJVXUQ.js"),zt=require("./chunk-BENCL475.js"),b=require("./chunk-GATQQBMO.js"),Vt=require("./chunk-AZ6XCZLL.js"),Bt=require("./chunk-OT2FTIX5.js"),Wt=require("./chunk-EPXOE4VI.js"),Jt=require("node:path"),Ht=require("node:util"),Kt=require("node:util"),Gt=require("node:path"),Yt=require("node:util"),M=require("node:fs/promises"),V=require("node:path"),Zt=require("node:crypto"),re=require("node:fs/promises"),w=require("node:path"),en=require("node:crypto"),tn=require("node:util");function ie(e){let t=new Set(e.claims.flatMap(({findings:r})=>r.map(({id:a})=>a))),n=new Set(e.claims.flatMap(({notes:r})=>r.map(({summary:a})=>a)));return{...e,summary:oe(e),evidence:[],findings:e.findings.filter(({id:r})=>!t.has(r)),notes:e.notes.filter(({summary:r})=>!n.has(r))}}function Ne(e){return e.kind==="audit"?[ie(e),...e.claims]:[e]}function oe({summary:e,findings:t}){return t.reduce((n,r)=>n.replace(`

${r.summary}

`,`

`),`

${e}

`).trim()}var dn=139,un={paths:"nothing was checked, since every changed file is in skip-paths",draft:"nothing is checked until this draft is marked ready for review"},F={verified:"the claim withstood an attempt to refute it","tests-broken":"the change breaks the test suite",regression:"the change breaks something that worked","claim-unmet":"the code does not do what is claimed",contradicted:"the code contradicts the claim","no-model":"no model was available","model-error":"the model could not answer",budget:"the budget ran out",timeout:"time ran out","no-verdict":"the verifier gave no verdict","bad-evidence":"the verifier's evidence failed its checks",disputed:"no refutation survived its challenge",unverifiable:"the claim could not be checked","no-sandbox":"the sandbox could not start","setup-failed":"the project could not be set up","no-tests":"no test passed","not-tested":"some tests did not run, or guard nothing",skipped:"nothing was checked","tests-unreadable":"the test results could not be read","stale-base":"base could not be built on its own","too-large":"something is larger than its limit",error:"the run did not finish"};function Me(e,t=dn){let n=Pe(e),r=e.kind==="change"?e:null,a=[r?.override&&`Overridden by ${r.override.by}. `,n&&`${n}: `,Ae((0,R.a)(e)),r?.reused&&" (verdict reused)"];return(0,b.a)((0,v.b)(a.filter(Boolean).join("")),t)}function Pe(e){return e.kind==="agent"?e.report?null:"INCONCLUSIVE":e.kind==="backtest"&&e.verdict==="CONFIRMED"?null:je(e)}function je({verdict:e,reason:t}){return t==="skipped"?"SKIPPED":e}function Ae(e){switch(e.kind){case"change":return pn(e);case"audit":return mn(e);case"backtest":return hn(e);case"agent":return fn(e)}}function pn({verdict:e,reason:t,scope:n,tests:r,findings:a,skipped:i}){if(i)return un[i];if(e==="INCONCLUSIVE")return`${F[t]} (${t})`;if(e==="CONFIRMED"){let s=a.filter(({state:c})=>c==="intended").length;return n==="tests-only"?"nothing broke (only tests ran)":s>0?`nothing blocks, with ${(0,d.b)(s,"finding")} accepted as intended`:F[t]}let o=a.filter(x.a).length,l=t==="tests-broken"&&r.broken.length>0?`the change breaks ${(0,d.b)(r.broken.length,"test")}`:F[t];return o>1?`${l} (${(0,d.b)(o,"open finding")})`:l}function mn({verdict:e,reason:t,claims:n}){let r=i=>`${(0,d.a)(n.filter(o=>o.verdict===i).length)} of ${(0,d.b)(n.length,"claim")}`;if(e==="INCONCLUSIVE")return`${F[t]} (${t}), with ${r("CONFIRMED")} verified`;if(e==="CONFIRMED")return`${r("CONFIRMED")} verified`;let a=n.some(i=>i.verdict==="REFUTED")?[`${r("REFUTED")} found false`]:[];return[...t==="tests-broken"?["the test suite fails"]:[],...a].join(", and ")}function hn({verdict:e,reason:t,changes:n}){let r=`${(0,d.a)(n.filter(a=>a.blocked).length)} of ${(0,d.b)(n.length,"change")}`;return e==="CONFIRMED"?`Backtest: the gate would have blocked ${r}`:`the backtest is incomplete (${t}), with ${r} blocked so far`}function fn({agent:e,report:t,problems:n}){let r=(0,b.a)(e,64);return t?`${t.partial?"Partial report":"Report"} from ${r}`:`${r} did not finish (${n[0]?.reason??"error"})`}function gn({repositoryUrl:e},t){return e&&`${e}/commit/${W(t)}`}function bn(e,t,n){let r=n.side==="base"&&t.base;if(!e.repositoryUrl||t.uncommitted&&!r)return;let a=/\.(md|mdx|markdown|rst|adoc)$/i.test(n.path)?"?plain=1":"",i=e.headIsLocal&&e.headCommit||t.head;return`${e.repositoryUrl}/blob/${W(`${r||i}/${n.path}`)}${a}#L${n.line}`}function B(e){return W(`./${e}`)}function W(e){return e.replace(/[^\w./-]+/g,t=>Buffer.from(t).toString("hex").toUpperCase().replace(/../g,"%$&"))}var te={CONFIRMED:"good",REFUTED:"bad",INCONCLUSIVE:"unsure",SKIPPED:"neutral"},P=e=>e&&{kind:"code",text:e},Re=e=>({kind:"code",text:e,inProse:!0}),z=e=>({kind:"verdict",verdict:e}),k=(e,t)=>({kind:"strong",text:e,tone:t}),N=(...e)=>E(e).length>0&&{kind:"quiet",content:e},g=(e,t)=>t?{kind:"link",content:e,url:t}:e,m=(...e)=>E(e).length>0&&{kind:"paragraph",content:e},Le=(...e)=>({kind:"heading",content:e});function $(e,t={}){return{kind:"listing",text:e,...t}}function S(e,t,n={}){return t&&{kind:"group",title:e,blocks:t,...n}}function se(e){let t=e.filter(([,n])=>n);return t.length>0&&{kind:"facts",facts:t}}function J(e,t){let n=e.filter(r=>A(r).length>0);return n.length>0&&{kind:"list",items:n,start:t}}var le=e=>J(e.map(t=>m(t)));function H(e,...t){return E(t).length>0&&m(k(`${e}:`)," ",t)}function I(e,t){return t.filter(n=>E(n).length>0).map((n,r)=>[r>0&&e,n])}var y=(...e)=>I(" \xB7 ",e);function E(e){let t=[];for(let n of ce(e)){let r=typeof n=="string"&&typeof t.at(-1)=="string";t.push(r?`${t.pop()}${n}`:n)}return t}var A=e=>ce(e);function ce(e,t=[]){if(Array.isArray(e))for(let n of e)ce(n,t);else e&&t.push(e);return t}var Fe=["backticks","code","fence","list"],Ue=new Oe.a("zero").enable(Fe),kn=new Oe.a("zero").enable([...Fe,"heading","table","emphasis"]);function C(e){return K(Ue.parseInline(de(e).replace(/\s+/g," ").trim(),{})[0])}function De(e){return qe(Ue.parse(de(e),{})).map(U)}function vn(e){return qe(kn.parse(de(e),{})).map(U)}function de(e){return(0,v.a)((0,Ht.stripVTControlCharacters)(e))}function qe(e){let t=[],n=[t];for(let r of e){let a={token:r,children:[]};r.nesting===-1?n.pop():n.at(-1)?.push(a),r.nesting===1&&n.push(a.children)}return t}function U({token:e,children:t}){switch(e.type){case"fence":case"code_block":return $(e.content.trimEnd());case"paragraph_open":return m(K(t[0]?.token));case"heading_open":return Le(K(t[0]?.token));case"bullet_list_open":return J(t.map(U));case"ordered_list_open":return J(t.map(U),Number(e.attrGet("start")??1));case"table_open":{let n=i=>i.children.map(o=>K(o.children[0]?.token)),[r=[],...a]=t.flatMap(i=>i.children.map(n));return{kind:"table",header:r,rows:a,main:r.length-1}}default:return t.map(U)}}function K(e){return e?.children?.map(({type:t,content:n,markup:r})=>t==="code_inline"?Re(n):t==="text"?n:r!=="**"&&r)}var wn="the command that replays this folder";function ue(e,t,n=!1){let r=e.filter(x.b),a=r.some(({counterexample:u})=>u),i=(a||n)&&yn(t),o=r.length>0&&t.reader!=="agent"&&xn(r,t);if(t.isPage)return[i&&me(i),o&&me(o)];let l=!t.out&&!t.links.pullNumber&&" on the output folder or the artifact's zip",s=a&&["; ",C("`--keep` leaves the probe in your tree as a test")],c=[i&&[pe(i),l,s,"."],o&&[pe(o),"."]];return t.reader==="comment"?m(I(" ",c)):c.map(u=>m(u))}function $n({verdict:e,reasons:t,passed:n,head:r,tests:a},i){let{pullNumber:o,headCommit:l=r}=i.links,s=a.notTested.length>0&&a.notTested.every(({accept:f})=>f),c=t.filter(f=>f!=="not-tested"||!s),u=o?c.length>0:c.includes("not-tested");if(n||e!=="INCONCLUSIVE"||!u||i.reader==="agent")return null;let h={words:`If the change must go in as it is, ${_e("pass this commit",i)}`,command:`/refuter override ${o?l:"FULL_SHA"} reason`,name:"the comment that overrides the gate"};return i.isPage?me(h):m(pe(h),".")}function yn({links:{pullNumber:e},out:t}){let n=e??(t&&(0,Ut.a)(t));return{words:"To check a fix, run",command:n?`refuter replay ${n}`:"refuter replay",name:e?"the replay command":wn}}function xn([e,...t],n){let r=t.length===0&&e;return{words:`If ${r?"this":"a finding"} is intended, ${_e("accept it",n)}`,command:`/refuter intended ${r?(0,b.a)(r.id,40):"ID"} reason`,name:"the comment that accepts it"}}function _e(e,{reader:t,result:n}){let[r,a]=n?.kind==="audit"?[""," in the audit's issue"]:[", other than the author,"," on the pull request"];return`someone with write access${r} can ${e}${t==="comment"?"":a} with the comment`}function pe({words:e,command:t}){return[`${e} `,Re(t)]}function me({words:e,command:t,name:n}){return $(t,{title:`${e}:`,copy:n})}var Sn=6e3,Cn="The probe is too long to show here. Find it in `result.json` and `report.html`.";function ze({input:e,expected:t,actual:n}){return Object.entries({Input:e,Expected:t,Actual:n}).flatMap(([r,a])=>a?.trim()?[[r,a.trim()]]:[])}function Ve(e,t){return se(ze(e).map(([n,r])=>[n,t.code(r,1e3)]))}function Be(e,t){let{base:n,head:r}=e,a=`Counterexample: ${n?`${D(n)} on base, ${D(r)} on head`:D(r)}`;return S(a,(t.isPage?We:Mn)(e,t),{folded:!t.isPage})}function Tn(e){return e.files?.probes.map((t,n)=>{let r=He(t).map(([s,c])=>k(`${s} ${D(c)}`,he(c))),[a,...i]=t.command.trim().split(`
`),o=e.code(`${(0,b.a)(a??"",80)}${i.length>0?" \u2026":""}`),l=y([t.id," ",N(t.agent)],o,I(" ",r));return S(l,We(t,e),{id:`probe-${n}`,folded:!0})})}function On({files:e,command:t},n){let r=JSON.stringify(e),a=n.files?.probes.findIndex(i=>i.command===t&&JSON.stringify(i.files)===r);return a!==void 0&&a>=0&&g("The probe, as the agent ran it",`#probe-${a}`)}function We(e,t){let n=He(e).map(([a,i])=>{let o=[`The probe on ${a} `,k(D(i),he(i))];return $(Ke(i)||"It printed nothing.",{title:o,tone:he(i)})}),r={language:"sh",title:"The command, run at the repository's root",copy:"the command"};return[{kind:"columns",blocks:n},Je(e,t),$(e.command,r)]}function Mn(e,t){let n=$(e.command,{language:"sh"}),r=e.files.reduce((i,{path:o,content:l})=>i+o.length+l.length,e.command.length)<=t.limit(Sn)?[Je(e,t),n]:m(C(Cn)),a=!(t.reader==="terminal"&&e.actual)&&(0,b.a)(Ke(e.head),t.limit(1200));return[t.reader==="comment"?r:n,a&&$(a,{language:"text",title:"Its output:"})]}function Je({files:e},t){return e.map(({path:n,content:r})=>$(r,{language:n.match(/\.(\w+)$/)?.[1],title:t.code(n),copy:n}))}function He({base:e,head:t}){return Object.entries({base:e,head:t}).flatMap(([n,r])=>r?[[n,r]]:[])}var Ke=({output:e})=>(0,Kt.stripVTControlCharacters)(e).trim(),D=({exitCode:e})=>e===0?"passes":`fails (exit ${e})`,he=({exitCode:e})=>e===0?"good":"bad",Ge={open:"bad",unchallenged:"unsure",fixed:"good",intended:"neutral",note:"neutral"},Ye=Object.keys(Ge),En=/^(?:\s*\S+(?!\S)){0,300}/,In=8;function G(e,t){let n=t.reader==="comment"?e.match(En)?.[0].length??0:1/0;return De((0,b.a)(e,Math.min(n,t.commentLimit(3e3))))}function Qe(e,t){if(t.isPage)return nt(e).map(a=>et(a,t));let n=e.filter(x.a).slice(0,Math.max(1,t.commentLimit(In))),r=e.filter(a=>!n.includes(a));return[n.map(a=>et(a,t)),Xe(n.length>0?"Other findings":"Findings",r,t)]}function Xe(e,t,n){let r=nt(t).filter(({state:i,previousState:o})=>i!=="fixed"||o!=="fixed"),a=n.list(r,500,i=>m(Nn(i,n)));return ge(e,a)}function Nn(e,t){let n=(0,x.b)(e)&&ve(e,t),r=e.state!=="note"&&t.prose(e.summary,200);return y(ke(e),at(e),n,r,t.prose(fe(e),300))}function Pn(e,t){return[g(ve(e,t)||ke(e),`#${rt(e)}`)," ",it(e)]}function fe({state:e,acceptedBy:t,resolution:n=""}){return t?`\`${t.by}\` accepted it: ${t.reason}`:e==="unchallenged"?"It replayed, and awaits its challenge. The next run takes it up.":n}function Ze({evidence:e,findings:t},n){return!t.some(x.a)&&be(e,n)}function Y(e,t,n){let r=[...new Map(e.map(a=>[a.message,a])).values()].filter(({message:a})=>n.reader!=="agent"&&!t.includes(a));return n.list(r,6,({reason:a,message:i})=>m(P(a),": ",n.prose(i,800)))}function jn(e,t){if(t.isPage)return e.map(o=>An(o,t));let n=e.filter(({ruling:o})=>o),r=({summary:o,ruling:l})=>m(y(t.prose(o,200),[k("The ruling:")," ",t.prose(l?.reason,300)])),a=e.length-n.length,i=`\`report.html\` also has ${(0,d.b)(a,"note")}, which ${a===1?"does":"do"} not block.`;return[ge("Replayed, but not upheld by the challenger",t.list(n,10,r)),a>0&&m(C(i))]}function ge(e,t){return S(k(`${e}:`),t)}function et(e,t){let{reason:n,promise:r,tests:a,evidence:i,counterexample:o}=e,l=!(0,x.b)(e),s=t.isPage&&ve(e,t),c=[k("Finding")," ",ke(e)],u=y(c,at(e),n,s,l&&it(e)),h=t.series(a?.names??[],5,L=>t.code(L)),f=[G(e.summary,t),m(t.prose(fe(e),300)),r&&H("Promised","\u201C",t.prose(r,400),"\u201D"),H("Tests",h),o&&Ve(o,t),be(i,t),t.isPage&&[tt(e,t),m(y(o&&On(o,t),Rn(e,t))),o&&e.previousState&&m(N("The outputs are those of the run that found it."))],o&&Be(o,t),t.isPage&&ue([e],t)];return S(u,f,{id:rt(e),folded:l})}function An(e,t){let{why:n,evidence:r,counterexample:a}=e;return S(e.ruling?"Replayed, but not upheld":"It does not block",[G(e.summary,t),tt(e,t)||H("Why it does not block",C(n??"")),be(r,t),a&&[Ve(a,t),Be(a,t)]])}function tt({ruling:e},t){return e&&H(`The challenger ${e.upheld?"upheld":"overturned"} it`,t.prose(e.reason,300))}function Rn({id:e},t){let n=t.files?.challengers.get(e);return n!==void 0&&g("The challenge and its ruling",`#transcript-${n}`)}function be(e,t){return t.isPage?e.map(n=>$(n.quote,{title:t.place(n)})):t.list(e,6,n=>m(t.place(n),": ",t.code(n.quote.replace(/\s+/g," "),160)))}function nt(e){return e.toSorted((t,n)=>Ye.indexOf(t.state)-Ye.indexOf(n.state))}var ke=({id:e})=>P((0,b.a)(e,40)),rt=({id:e})=>`finding-${e.replace(/\W/g,"")}`,at=({state:e})=>k(e,Ge[e]),it=({summary:e})=>C((0,b.a)(e,120)),ve=({evidence:[e]},t)=>e&&t.code(`${e.path}:${e.line}`),ot=["REFUTED","INCONCLUSIVE","CONFIRMED"],st=5;function Ln(e,t){let n=e.claims.toSorted((s,c)=>ot.indexOf(s.verdict)-ot.indexOf(c.verdict)),r=s=>[z(s.verdict)," ",t.prose(s.claim,300)],a=s=>[G(oe(s),t),Ze(s,t),Qe(s.findings,t),Y(s.problems,s.summary,t)];if(t.isPage)return n.map(s=>{let c=N(y(["Claimed in ",t.place(s.source)],s.reason,(0,d.c)(s.costUsd)));return S(r(s),[a(s),m(c)],{folded:s.verdict!=="REFUTED"})});let i=t.reader==="comment"?Math.min(st,t.limit(2*st)):1/0,o=n.filter(({verdict:s})=>s==="REFUTED").slice(0,i),l=n.slice(o.length).flatMap(({findings:s})=>s);return[lt(["Verdict","Claim","Source"],n,s=>[ct(s),t.prose(s.claim,300),t.place(s.source)],t),o.map(s=>[Le(r(s)),a(s)]),Xe(o.length>0?"Findings of other claims":"Findings",l,t)]}function Fn({changes:e,figures:t,costEstimated:n},r){let{skipped:a,...i}=t.inconclusiveShare,o=Object.entries(i).map(([c,u])=>`${(0,d.g)(u)} ${c}`),l=c=>[Q(c.commit,r.links),g(r.prose(c.subject,100)||"No subject",r.isPage&&B(`${c.folder}/report.html`)),ct(c),c.blocked?k("blocked"):"passed",(0,d.c)(c.costUsd),(0,d.e)(c.durationMs)],s=new Set(e.flatMap(({reasons:c})=>c).filter(c=>c!=="verified"));return[se([["Would have been blocked",(0,d.g)(t.blockedShare)],["Inconclusive",o.join(", ")||"0%"],["Skipped",!!a&&(0,d.g)(a)],["Median cost",(0,d.d)({costUsd:t.medianCostUsd,costEstimated:n})],["Median time",(0,d.e)(t.medianDurationMs)]]),lt(["Commit","Change","Verdict","Gate","Cost","Time"],e,l,r),le([...s].map(c=>[c==="skipped"?"SKIPPED":P(c),`: ${F[c]}.`]))]}function Q(e,t){return g(P((0,d.h)(e)),gn(t,e))}function lt(e,t,n,r){let[a,i]=r.some(t,r.reader==="comment"?50:1/0);return[a.length>0&&{kind:"table",header:e,rows:a.map(n),main:1},m(i)]}function ct(e){let t=je(e),n=t==="REFUTED"||t==="INCONCLUSIVE";return[z(t),n&&e.reasons.map(r=>[" ",P(r)])]}var Un={change:"No verifier examined the claim. The suite alone decides in a merge queue, on a push, and in a backtest with no key.",backtest:"There was no key, so no verifier examined the changes. These figures show what the suite alone would block."};function Dn(e,t){let n="shard"in e&&e.shard,r=e.kind==="agent"&&e.report?.patch,a=[...e.kind==="change"?qn(e):[],"scope"in e&&e.scope==="tests-only"&&["Only tests ran",Un[e.kind]],n&&[`Shard ${n.index} of ${n.count}`,"This is one part of the whole run."],r&&["Files were edited","The patch is in the output:",[r]],e.sandbox==="none"&&["No sandbox","The change's code ran unconfined, because of the setting `sandbox: none`."]];return t.reader!=="agent"&&a.map(i=>i&&{kind:"notice",content:dt(i,t)})}function qn({override:e,passed:t,verdict:n,skipped:r,reused:a,gateFiles:i,unreviewed:o,agents:l}){let s=t&&n!=="CONFIRMED"&&!r&&!e,c=a&&`The commits, the claim and the settings are those of the run of ${(0,d.f)(a.startedAt)}`;return[c&&["Verdict reused",`${c}, so its verdict stands.`],e&&["Overridden",`\`${e.by}\` passed this commit: ${e.reason}`],s&&["Not blocking","The `fail-on` and `tolerate` settings let this result pass."],X(i,"This change edits the gate's own files","Review them by hand:"),l.length>0&&X(o,"Not reviewed","A verifier could not read these files, or did not finish with them:")]}function _n(e,t){let{commonCause:n,passWithoutChange:r,editedScripts:a,unreached:i,projectsLeftOut:o}=e,[l,s]=t.some(e.notices,10);return[[n&&["Likely cause",n],r&&["No proving test","The new or edited tests also pass without the change."],X(a,"Test script edited","The change alters how tests are run in:"),X(i,"Not reached by any test","No project's tests could have run these changed files:"),o>0&&[`${(0,d.b)(o,"project")} left out`,`The change cannot affect ${o===1?"it":"them"}.`],...l.map(c=>["",c])].map(c=>c&&m(dt(c,t))),m(s)]}function X(e,t,n){return e.length>0&&[t,n,e]}function dt([e,t,n=[]],r){let a=r.series(n,8,i=>r.code(i));return I(" ",[e&&k(`${e}.`),r.prose(t,600),a])}var zn=(0,Wt.e)((0,qt.l)(),1),ut={broken:"Broken by this change",notTested:"Not tested",rewritten:"Rewritten or removed, and the old version fails on this change",preexisting:"Accepted as known failures, which guard nothing",flaky:"Flaky, passed on a rerun",removed:"Removed or newly skipped",proving:"Proving the change, since they fail without it"},pt=["broken","preexisting","flaky"],Vn=["broken","notTested","rewritten"],mt=10,Bn=3,Wn=3e3,Jn="To accept that these tests guard nothing, add these lines to `.github/refuter.yml` on the base branch, in a change of their own:";function Hn({kind:e,tests:t},n){let r=mt,a=Object.keys(ut).map(i=>{let{length:o}=t[i];if(o===0)return null;let l=i==="broken"&&e==="audit"?"Failing":ut[i],s=pt.includes(i)?r:i==="proving"?Bn:mt;return pt.includes(i)&&(r=Math.max(0,r-o)),[Gn(i,`${l} (${(0,d.a)(o)})`,t[i],s,n),i==="broken"&&n.isPage&&ue([],n,!0),i==="notTested"&&n.reader!=="agent"&&Zn(t,n)]});return[Kn(t,n),a,_n(t,n),Xn(n)]}function we({name:e,scope:t,project:n},r){return I(" in ",[r.code(e),r.code(t),r.code(n)])}function Kn(e,t){let{projects:n,command:r}=e;return n.length<2&&n.every(({path:a})=>!a||a===".")?r?ht([k("Suite:")," "],r,e,t):t.isPage&&m("No suite ran."):[m(k("Suite:")," ",y((0,d.b)(n.length,"project"),ft(e))),t.list(n,10,a=>ht([t.code(a.name)," \xB7 "],a.testCommand??"",a,t))]}function ht(e,t,n,r){let a=t.trim().includes(`
`)&&t.length<=r.limit(600);return[m(e,y(!a&&r.code(t),ft(n))),a&&$(t,{language:"sh"})]}function ft({total:e,failed:t,skipped:n}){if(e===null)return null;let r=t!==null&&`${t?(0,d.a)(t):"none"} failed`;return I(", ",[(0,d.b)(e,"test"),r,!!n&&`${(0,d.a)(n)} skipped`])}function Gn(e,t,n,r,a){let i=Vn.includes(e);if(!i&&!a.isPage)return m(t,r===0?".":[": ",a.series(n,r,l=>we(l,a))]);let o=a.list(n,r,l=>Yn(l,e,a));return S(a.isPage?t:`${t}:`,o,{id:`tests-${e}`,folded:!i})}function Yn(e,t,n){let{name:r,file:a,scope:i,ruling:o}=e,l=(0,Yt.stripVTControlCharacters)(e.message??""),s=t==="notTested"?n.prose(l,400):n.code(n.isPage?l:l.replace(/\s+/g," "),240),c=n.isPage&&a&&a!==i&&!r.includes(a)&&N(` (${a})`),u=o&&[". ",k("It does not block:")," ",n.prose(o,300)];return[m(I(": ",[[we(e,n),c],s]),u),Qn(e,n)]}function Qn(e,t){if(!e.log||!t.out)return null;if(!t.isPage)return m(N((0,Gt.join)(t.out,e.log)));let n=m(g("The whole log",B(e.log))),r=t.files?.outputs.get(e);return r?S("Its output",[$(r),n],{folded:!0}):n}function Xn({files:e}){let t=e?.logs.map(n=>g(n.replace(/^logs\//,""),B(n)))??[];return S(`All logs (${(0,d.a)(t.length)})`,le(t),{folded:!0})}function Zn({notTested:e},t){let n=[...new Set(e.flatMap(({accept:s})=>s||[]))],r=t.limit(Wn),a=n.filter(s=>(r-=gt(s).length,r>=0)),i=n.length-a.length,o=`known-failures:
${a.map(gt).join("")}`,l=`\`report.html\` has the whole list, with ${(0,d.b)(i,"more line")}. \`refuter doctor --write\` adds them too.`;return[a.length>0&&$(o,{title:C(Jn),language:"yaml",copy:"the lines to add"}),i>0&&m(C(l))]}function gt(e){if((0,v.b)(e)===e&&!/[^\S ]/.test(e))return`  ${(0,zn.stringify)([e],{lineWidth:0})}`;let t=n=>`\\U${n.codePointAt(0)?.toString(16).padStart(8,"0")}`;return`  - "${e.replace(/[^\w ./-]/gu,t)}"
`}var er=1e3,tr=600,bt=class{reader;isPage;links;out;files;#e;result;constructor({reader:e,links:t={},out:n,files:r,scale:a=1},i){this.reader=e,this.isPage=e==="page",this.links=t,this.out=n,this.files=r,this.#e=this.isPage?1/0:a,this.result=i}limit(e){return Math.floor(e*this.#e)}commentLimit(e){return this.reader==="comment"?this.limit(e):1/0}prose(e,t){return e&&C((0,b.a)(e,this.limit(t)))}code(e,t=200){return e&&P((0,b.a)(e,this.limit(t)))}some(e,t){let n=e.slice(0,this.isPage?Math.max(t,er):Math.min(t,this.limit(2*t))),r=e.length-n.length;return[n,r>0&&`and ${(0,d.a)(r)} more`]}list(e,t,n){let[r,a]=this.some(e,t);return J([...r.map(n),m(a)])}series(e,t,n){let[r,a]=this.some(e,t);return I(", ",[...r.map(n),a])}place(e){let t=this.result&&bn(this.links,this.result,e);return[g(this.code(`${e.path}:${e.line}`),t&&t.length<=tr&&t),e.side==="base"&&" on base"]}},nr=3,rr=2e3;function ne(e,t){let n=(0,R.a)(e),r=new bt(t,n),{lead:a,sections:i}=ir(n,r),o=Dn(n,r);return{verdict:Pe(n),title:Ae(n),lead:r.isPage?[a,o]:[o,a],sections:[...i,["Probes",Tn(r)]],footer:cr(n,r).filter(([,l])=>l)}}function ar(e,t){let n=new bt(t),[r,a]=n.some(e.trim().split(`
`),20),{headCommit:i}=n.links;return{verdict:"INCONCLUSIVE",title:"Refuter could not run",lead:[r.map(o=>m(n.prose(o,1e3))),m(a)],sections:[],footer:[["Head",i&&Q(i,n.links)],...vt(n)]}}function ir(e,t){return e.kind==="agent"?lr(e,t):e.kind!=="backtest"?or(e,t):{lead:Y(e.problems,"",t),sections:[["Changes",Fn(e,t)]]}}function or(e,t){let n=e.kind==="audit"?ie(e):e,r=Ne(e),a=r.flatMap(f=>f.findings),i=r.flatMap(f=>f.notes),o=Y(n.problems,n.summary,t),l=n.findings.some(x.b),s=["Tests",Hn(e,t)],c=!t.isPage&&ue(a,t,e.tests.broken.length>0),u=[["Claims",e.kind==="audit"&&Ln(e,t)],["Evidence",Ze(n,t)],["Findings",[Qe(n.findings,t),c]],["Problems",l&&(t.isPage?o:ge("Problems",o))]],h=e.reason==="tests-broken"||e.verdict==="INCONCLUSIVE"&&e.kind==="change";return{lead:[G(oe(n),t),!l&&o,t.isPage&&sr(e,t)],sections:[...h?[s,...u]:[...u,s],["Notes",jn(i,t)],["Override",e.kind==="change"&&$n(e,t)],["Claim",t.isPage&&e.kind==="change"&&kt(e.claim)]]}}function sr({kind:e,reason:t,tests:n,findings:r},a){let i=e==="change"?r.filter(x.a):[],o=[...(t==="tests-broken"?n.broken.slice(0,nr):[]).map(l=>[g(we(l,a),"#tests-broken")," fails."]),...i.map(l=>Pn(l,a))];return i.length>0&&o.length>1&&le(o)}function lr({report:e,task:t,problems:n},r){let a=e?.text??"",i=r.commentLimit(12e3),o=a.length>i&&C("The report is cut here. Read all of it in `result.json` and `report.html`.");return{lead:Y(n,"",r),sections:[["Report",[vn((0,b.a)(a,i)),m(o)]],["Task",r.isPage&&kt(t)]]}}function kt(e){return e&&S("As the agents were given it",De(e),{folded:e.length>rr})}function cr(e,t){let{reader:n,links:r,out:a=""}=t,i=e.kind==="change"?e.reused:void 0,o="uncommitted"in e&&e.uncommitted?"uncommitted work":Q(r.headCommit??e.head,r),l=[["Cost",(0,d.d)(e)],["Time",(0,d.e)(e.durationMs)]];if(n==="comment"){let s=i?.runUrl&&g("earlier run",i.runUrl);return[["Head",o],...l,...vt(t),["Verdict from",s]]}return n!=="page"?[...l,["Report",(0,Jt.join)(a,"report.html")]]:[["Gate","tests"in e&&(e.passed?"passes":"fails")],["Base",e.kind==="change"&&Q(e.base,r)],["Head",o],...l,["Started",g((0,d.f)(e.startedAt),r.runUrl)],["Verdict from",i&&g((0,d.f)(i.startedAt),i.runUrl)]]}function vt({links:{artifactUrl:e,runUrl:t}}){return[["Report",e&&g("report and transcripts",e)],["Run",t&&g("run",t)]]}var dr=15e3,ur=[1,.7,.5,.35,.25,.15,.1,.05,.02],pr=80,mr={CONFIRMED:"\u2705",REFUTED:"\u274C",INCONCLUSIVE:"\u26A0\uFE0F",SKIPPED:"\u23ED\uFE0F"},hr=/[#@\\`~]|<(?!=? )|&\w|\][(:[]|(?<![ *])\*|\*(?![ *])|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|\S\$|\$(?!\d)|:\/\/|www\.|GH-\d|:[\w+-]+:/iu,fr=/<!--|##\[|^[^\S\n]*::/m,wt=/`{8}(?=`)/g;function Ee(e,t={}){return $t(n=>ne(e,{reader:"comment",links:t,scale:n}))}function Qt(e,t={}){return $t(n=>ar(e,{reader:"comment",links:t,scale:n}))}function Xt(e){return T(C(e))}function $t(e){for(let t of ur){let n=yt(e(t));if(Buffer.byteLength(n)<=dr)return n}return yt(e(0))}function yt({verdict:e,title:t,lead:n,sections:r,footer:a}){return`${j([`### ${T([e&&[z(e),": "],t])}`,q([n,r.map(([,i])=>i)]),`<sub>${T(y("Refuter",...a.map(([,i])=>i)))}</sub>`])}
`}function q(e){return j(A(e).map(gr))}function gr(e){switch(e.kind){case"paragraph":return T(e.content);case"notice":return`> ${T(e.content)}`;case"heading":return`#### ${T(e.content)}`;case"list":return e.items.map((t,n)=>br(t,e.start===void 0?"- ":`${e.start+n}. `)).join(`
`);case"listing":return j([T(e.title),Ct(e.text,e.language)]);case"facts":return kr(e.facts);case"table":return xt(e.header,e.rows);case"columns":return q(e.blocks);case"group":return e.folded?j([`<details><summary>${T(e.title)}</summary>`,q(e.blocks),"</details>"]):j([T(e.title),q(e.blocks)])}}function br(e,t){return t+q(e).replace(/\n(?!\n)/g,`
${" ".repeat(t.length)}`)}function kr(e){let t=e.map(([a])=>a),n=e.map(([,a])=>a),r=n.map(a=>E(a).map(vr).join(""));return r.every(a=>a.length<=pr&&!/[\n|]/.test(a))?xt(t,[n]):j(r.flatMap((a,i)=>[`**${t[i]}:**`,Ct(a)]))}var vr=e=>typeof e=="object"&&e.kind==="code"?e.text:"";function xt(e,t){let n=r=>`| ${r.map(a=>T(a).replaceAll("|","\\|")).join(" | ")} |`;return[n(e),`|${" --- |".repeat(e.length)}`,...t.map(n)].join(`
`)}function T(e){return(0,v.c)($e(e).trim()).replace(/^(?:>|[-+*](?= |$)|-(?=[- ]*$)|\*(?=[* ]*$))/,"\\$&").replace(/^(\d+)([.)])(?= |$)/,"$1\\$2")}function $e(e){return E(e).map(wr).reduce((t,n)=>t.endsWith("`")&&n.startsWith("`")?`${t} ${n}`:t+n,"")}function wr(e){if(typeof e=="string")return St(e);switch(e.kind){case"code":return ye(e.text);case"strong":return`**${St(e.text)}**`;case"verdict":return`${mr[e.verdict]} ${e.verdict}`;case"quiet":return $e(e.content);case"link":{let t=$e(e.content);return t.includes("]:")?t:`[${t}](${e.url})`}}}function St(e){let t=(0,v.b)(e).replace(/\s+/g," "),n=(a,i)=>t.slice(Math.max(i-1,0),i+a.length+1),r=a=>/.[.,;]$/.test(a)?ye(a.slice(0,-1))+a.slice(-1):ye(a);return t.replace(/\S+/g,(a,i)=>hr.test(n(a,i))?r(a):a).replace(/^ ?(?=\[)/,"$&\\")}function ye(e){let t=(0,v.b)(e).trim().replace(wt,"$& "),n="`".repeat(Tt(t)+1),r=t.startsWith("`")||t.endsWith("`")?" ":"";return t&&n+r+t+r+n}function Ct(e,t=""){let n=(0,v.a)(e).replace(/\n$/,"");if(fr.test(n)||n.match(wt))return`<pre><code>${n.replace(/[&<>@[:`\n]/g,a=>`&#${a.charCodeAt(0)};`)}</code></pre>`;let r="`".repeat(Math.max(3,Tt(n)+1));return`${r}${/^(?!math|stl)[a-z]{1,5}$/.test(t)?t:""}
${n}
${r}`}function Tt(e){return(e.match(/`+/g)??[]).reduce((t,n)=>Math.max(t,n.length),0)}function j(e){return e.filter(Boolean).join(`

`)}var $r={regression:"A probe passes before the change, and fails after it.","claim-unmet":"A probe shows that the code does not do what a claim says.",contradicted:"The code contradicts a claim.","tests-broken":"The test suite fails, and fails again on a rerun."},Ot={path:".",line:1};function yr(e){let t=xr(e),n={$schema:"https://json.schemastore.org/sarif-2.1.0.json",version:"2.1.0",runs:[{tool:{driver:{name:"Refuter",rules:Object.entries($r).map(([r,a])=>({id:r,shortDescription:{text:a}}))}},invocations:[{executionSuccessful:e.problems.length===0,toolExecutionNotifications:e.problems.map(r=>({level:"warning",descriptor:{id:r.reason},message:Z(r.message)}))}],results:[...e.reason==="tests-broken"?[Cr(e)]:[],...t.filter(r=>(0,x.b)(r)||r.state==="intended").map(Sr)],properties:{findings:t.map(({id:r,state:a})=>({id:r,state:a}))}}]};return`${JSON.stringify(n,null,2)}
`}function xr(e){if(e.kind==="change")return e.findings;let t=e.claims.flatMap(n=>n.findings.map(r=>({...r,of:n})));return[...ie(e).findings,...t]}function Sr(e){let{id:t,state:n,reason:r,summary:a,counterexample:i,of:o}=e,l=i?ze(i).map(([u,h])=>`${u}: ${h}`):[],s=e.evidence.filter(({side:u})=>u==="head"),c=[...o?[{...o.source,quote:"The claim"}]:[],...s];return{ruleId:r,level:n==="unchallenged"?"warning":"error",message:Z(o&&`Refuted: "${o.claim}"`,a,...l,`Finding ${t} is ${n}.`),locations:[xe(s[0]??o?.source??Ot)],relatedLocations:c.map((u,h)=>({id:h,...xe(u),message:Z(u.quote)})),partialFingerprints:{...o&&{"claim/v1":(0,Zt.createHash)("sha256").update(o.claim).digest("hex")},"finding/v1":t},...n==="intended"&&{suppressions:[{kind:"external",justification:(0,v.b)(fe(e))}]},properties:{id:t,state:n}}}function Cr(e){let{broken:t}=e.tests,n=e.kind==="audit"?e.claims[0]?.source.path:void 0,r=t.find(({file:a})=>a)?.file??n;return{ruleId:"tests-broken",level:"error",message:Z("The test suite fails.",...t.slice(0,10).map(({name:a})=>a)),locations:[xe(r?{path:r,line:1}:Ot)],partialFingerprints:{"claim/v1":"suite"}}}function xe({path:e,line:t}){return{physicalLocation:{artifactLocation:{uri:W(e)},region:{startLine:t}}}}function Z(...e){return{text:e.flatMap(t=>t?(0,v.b)((0,b.a)(t,3e3)):[]).join(`
`).replace(/[\\[\]]/g,"\\$&").replace(/[{}]/g,"$&$&")}}var ee=class{source;constructor(e){this.source=e}};function p(e,...t){let n=e.map(r=>r.replace(/\n\s*/g,`
`));return new ee(n.reduce((r,a,i)=>r+Mt(t[i-1])+a))}function Mt(e){return e instanceof ee?e.source:Array.isArray(e)?e.map(Mt).join(""):e===!1||e===null||e===void 0?"":(0,v.a)(String(e)).replace(/[&<>"']/g,t=>`&#${t.charCodeAt(0)};`)}function _(e){return A(e).map(Tr)}function Et(e,t,n){let r=(a,i)=>i===n?p`<th>${a}</th>`:p`<td><small>${e[i]}</small>${a}</td>`;return p`
    <div class="card scrolls" tabindex="0"><table>
      <thead><tr>${e.map(a=>p`<th>${a}</th>`)}</tr></thead>
      <tbody>${t.map(a=>p`<tr>${a.map(r)}</tr>`)}</tbody>
    </table></div>`}function Tr(e){switch(e.kind){case"paragraph":return p`<p>${O(e.content)}</p>`;case"notice":return p`<p class="notice">${O(e.content)}</p>`;case"heading":return p`<h3>${O(e.content)}</h3>`;case"list":{let t=e.items.map(n=>p`<li>${_(n)}</li>`);return e.start===void 0?p`<ul>${t}</ul>`:p`<ol start="${e.start}">${t}</ol>`}case"listing":return Or(e);case"facts":return p`<dl>${e.facts.map(([t,n])=>p`<div><dt>${t}</dt><dd>${O(n)}</dd></div>`)}</dl>`;case"table":return Et(e.header.map(O),e.rows.map(t=>t.map(O)),e.main);case"columns":return p`<div class="columns">${_(e.blocks)}</div>`;case"group":return p`
        <details class="card" ${e.id&&p`id="${e.id}"`} ${!e.folded&&"open"}>
          <summary><span>${O(e.title)}</span></summary>
          <div class="inside">${_(e.blocks)}</div>
        </details>`}}function Or({text:e,title:t,copy:n,tone:r}){let a=o=>`\\u${o.charCodeAt(0).toString(16).padStart(4,"0")}`,i=n&&p`<button aria-label="Copy ${n}" aria-live="polite" data-copy="${JSON.stringify(e).replace(/[^ -~]/g,a)}">Copy</button>`;return p`
    <figure class="card ${r}">
      ${t&&p`<figcaption><span>${O(t)}</span>${i}</figcaption>`}
      <pre tabindex="0"><code>${e.trimEnd()}</code></pre>
    </figure>`}function O(e){return E(e).map(Mr)}function Mr(e){if(typeof e=="string")return e;switch(e.kind){case"code":return p`<code>${e.text}</code>`;case"strong":return e.tone?p`<span class="badge ${e.tone}">${e.text}</span>`:p`<b>${e.text}</b>`;case"verdict":return p`<span class="badge ${te[e.verdict]}">${e.verdict}</span>`;case"quiet":return p`<span class="quiet">${O(e.content)}</span>`;case"link":return p`<a href="${e.url}">${O(e.content)}</a>`}}var It=["turns","inputTokens","outputTokens"];function Er(e){let t=o=>(0,d.a)(e.agents.reduce((l,s)=>l+s[o],0)),n=o=>Math.min(Math.max(o/e.durationMs||0,0),1)*100,r=(o,l)=>{let s=Math.min(n(Date.parse(o.startedAt)-Date.parse(e.startedAt)),99).toFixed(1),c=Math.max(n(o.durationMs),1).toFixed(1);return[p`${o.parent&&"\u21B3 "}<a href="#transcript-${l}">${Nt(l,e.agents)}</a><small>${o.model}</small>`,p`<svg aria-hidden="true"><rect x="${s}%" width="${c}%" height="100%" rx="4"/></svg>`,(0,d.e)(o.durationMs),...It.map(u=>(0,d.a)(o[u])),(0,d.d)(o)]},a=["Agent","Timeline","Time","Turns","Tokens in","Tokens out","Cost"],i=["Whole run","",(0,d.e)(e.durationMs),...It.map(t),(0,d.d)(e)];return p`
    ${Et(a,[...e.agents.map(r),i],0)}
    <p class="quiet">Of all that the agents read and wrote, ${t("tokensBehindGate")} tokens stayed out of their reports.</p>`}function Ir(e){let t=e.map(({turns:n,transcript:r},a)=>p`
      <details class="card transcript" id="transcript-${a}">
        <summary>${Nt(a,e)} <span class="quiet">${(0,d.b)(n,"turn")}</span> <span class="badge hits"></span></summary>
        <ol></ol>
        <p class="quiet">The file: <a href="${B(r)}">${r}</a></p>
      </details>`);return p`
    <div class="search" role="search">
      <input type="search" id="search" aria-label="Search the transcripts" placeholder="Search every transcript" aria-keyshortcuts="/">
      <output id="found" for="search"></output>
      <button id="previous" aria-label="Previous match" title="Previous match (Shift+Enter)" hidden>↑</button>
      <button id="next" aria-label="Next match" title="Next match (Enter)" hidden>↓</button>
      <kbd>/</kbd>
    </div>
    <noscript><p class="notice">Reading and searching transcripts on this page needs JavaScript.</p></noscript>
    ${t}`}function Nt(e,t){let n=t[e]?.name??"",r=t.flatMap((a,i)=>a.name===n?i:[]);return r.length>1?`${n} ${r.indexOf(e)+1}`:n}var Nr=`:root {
  color-scheme: light dark;
  --page: light-dark(#fbfbfa, #0f1115);
  --card: light-dark(#ffffff, #171a20);
  --well: light-dark(#f4f4f2, #1e222a);
  --line: light-dark(#e2e2de, #2c313b);
  --ink: light-dark(#1b1d22, #e7e9ee);
  --quiet: light-dark(#5d626c, #a0a7b4);
  --accent: light-dark(#3553cc, #94abff);
  --tone: var(--accent);
  --sans: Inter, system-ui, sans-serif;
  --mono: ui-monospace, "SF Mono", "Cascadia Code", Menlo, Consolas, "DejaVu Sans Mono", monospace;
  --column: min(66rem, 100% - 2.5rem);
  --menu-height: 2.75rem;
  scroll-padding-top: calc(var(--menu-height) + 0.5rem);
}
.neutral {
  --tone: var(--accent);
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

/* Looks that several parts share. */
:where(.card, .search, main dl > *) {
  border: 1px solid var(--line);
  border-radius: 10px;
  background: var(--card);
}
:where(small, dt, thead th, .clock) {
  color: var(--quiet);
  font-size: 0.75rem;
}
:where(figcaption, nav > div, h1, .search) {
  display: flex;
  align-items: center;
}
:where(summary, .said) {
  display: flex;
  align-items: baseline;
  gap: 0.6rem;
}

* {
  box-sizing: border-box;
}
body {
  margin: 0;
  background: var(--page);
  color: var(--ink);
  font: 0.9375rem / 1.55 var(--sans);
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
dd,
pre {
  margin: 0;
}
code,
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
p code {
  padding: 0.1em 0.3em;
  border-radius: 4px;
  background: color-mix(in srgb, var(--ink) 7%, transparent);
  white-space: pre-wrap;
}
button {
  flex: none;
  padding: 0.15rem 0.65rem;
  border: 1px solid var(--line);
  border-radius: 6px;
  background: var(--card);
  color: var(--ink);
  font: inherit;
  cursor: pointer;
}
button:hover {
  border-color: var(--quiet);
}
@media (scripting: none) {
  button {
    display: none;
  }
}
small {
  display: block;
}
.quiet {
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
  font: 600 0.75rem / 1.5 var(--sans);
  white-space: nowrap;
}
.badge:empty {
  display: none;
}
.card {
  margin-block: 0.75rem;
  overflow: clip;
}
.scrolls {
  overflow-x: auto;
}

/* Blocks */
p,
dl,
ul {
  margin-block: 0.75rem;
}
p {
  white-space: pre-line;
}
ul {
  padding-left: 1.25rem;
}
li,
li > p {
  margin-block: 0.3rem;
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
dt {
  font-weight: 500;
}
dl,
.columns {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(12rem, 100%), 1fr));
  gap: 0 0.75rem;
}
main dl {
  row-gap: 0.75rem;
}
main dl > * {
  padding: 0.55rem 1rem;
}
dd code {
  white-space: pre-wrap;
}
#changes dd {
  font-size: 1.25rem;
  font-weight: 600;
}
header dl {
  display: flex;
  flex-wrap: wrap;
  gap: 0.4rem 2rem;
  margin-bottom: 0;
  font-size: 0.875rem;
}
figcaption {
  justify-content: space-between;
  gap: 0.75rem;
  padding: 0.4rem 1rem;
  border-bottom: 1px solid var(--line);
  background: var(--well);
  font-size: 0.8125rem;
}
figure:is(.good, .bad) {
  margin-bottom: 0;
  border-top: 3px solid var(--tone);
}
.columns pre {
  max-height: 16rem;
}
.inside {
  padding: 0.1rem min(1rem, 2.5vw);
  border-top: 1px solid var(--line);
}
#tests .inside > ul {
  max-height: 40rem;
  overflow: auto;
}
li > details.card {
  margin-block: 0.3rem 0.75rem;
  font-size: 0.8125rem;
}
summary {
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
summary:has(b, .badge) {
  font-weight: 400;
}
summary:hover {
  background: var(--well);
}

/* Tables */
table {
  width: 100%;
  border-collapse: collapse;
  font-size: 0.875rem;
}
th,
td {
  padding: 0.55rem 1rem;
  font-weight: 400;
  font-variant-numeric: tabular-nums;
  text-align: left;
}
td,
thead th {
  overflow-wrap: normal;
}
:is(#agents, #changes) :is(td, thead th) {
  white-space: nowrap;
}
td small {
  display: none;
}
tbody tr {
  border-top: 1px solid var(--line);
}
#agents td:nth-child(2) {
  width: 30%;
}
svg {
  display: block;
  width: 100%;
  height: 0.6rem;
  border-radius: 4px;
  background: var(--well);
  fill: var(--accent);
}
/* On a narrow screen, each row wraps and each cell carries its own label. */
@media (width < 50rem) {
  thead {
    display: none;
  }
  tr {
    display: flex;
    flex-wrap: wrap;
    gap: 0.4rem 1rem;
    padding: 0.6rem 1rem;
  }
  th,
  td {
    padding: 0;
  }
  th,
  #agents td:nth-child(2) {
    order: -1;
    width: 100%;
  }
  td small {
    display: block;
  }
  #agents td:nth-child(2) small {
    display: none;
  }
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
  gap: 0.35rem 1.25rem;
  overflow-x: auto;
  min-height: calc(var(--menu-height) - 1px);
}
nav [href] {
  flex: none;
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
  padding-block: 1.5rem 1.1rem;
  border-bottom: 1px solid var(--line);
  background: linear-gradient(color-mix(in srgb, var(--tone) 9%, var(--page)), var(--page));
}
h1 {
  flex-wrap: wrap;
  gap: 0.6rem 0.9rem;
  margin: 0 0 0.75rem;
  font-size: clamp(1.3rem, 4vw, 1.7rem);
  font-weight: 650;
  letter-spacing: -0.02em;
  line-height: 1.2;
}
.verdict {
  padding: 0.35rem 0.7rem;
  border-radius: 6px;
  background: var(--tone);
  color: var(--page);
  font-size: 0.8125rem;
  font-weight: 700;
  letter-spacing: 0.08em;
}
.explanation::first-letter {
  text-transform: uppercase;
}
main {
  padding-bottom: 4rem;
}
h2 {
  margin: 1.6rem 0 0.75rem;
  font-size: 1.125rem;
  font-weight: 650;
  letter-spacing: -0.01em;
}
h3 {
  margin: 1.1rem 0 0.5rem;
  font-size: 0.9375rem;
  font-weight: 600;
}
/* Where the menu may wrap, it scrolls away with the page. */
@media (width < 50rem) {
  :root {
    --column: calc(100% - 1.5rem);
    --menu-height: 0px;
  }
  nav {
    position: static;
    padding-block: 0.7rem;
  }
  nav > div {
    flex-wrap: wrap;
  }
  nav .brand {
    margin-right: 0;
  }
}
`,Pr=`.search {
  position: sticky;
  z-index: 1;
  top: var(--menu-height);
  gap: 0.5rem;
  padding-right: 0.75rem;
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
output {
  white-space: nowrap;
}
kbd {
  padding: 0.1rem 0.45rem;
  border: 1px solid var(--line);
  border-radius: 5px;
  color: var(--quiet);
}
.transcript {
  scroll-margin-top: 3.25rem;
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
  margin: 0;
  display: grid;
  grid-template-columns: 3.5rem minmax(0, 1fr);
  align-items: baseline;
}
.clock {
  padding-right: 0.6rem;
  font-variant-numeric: tabular-nums;
  text-align: right;
}
.transcript li summary,
.said {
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
.transcript pre {
  margin: 0.25rem 0 0.5rem 1.5rem;
  border-radius: 8px;
  background: var(--well);
  color: var(--ink);
}
.transcript pre + pre {
  border: 1px solid var(--line);
  background: none;
}
.transcript > p {
  margin: 0.5rem 1rem;
}
#transcripts {
  min-height: 70vh;
}
mark {
  border-radius: 3px;
  background: #ffdf6b;
  color: #1b1d22;
}
mark.current {
  outline: 2px solid #e8710a;
  background: #ffb35c;
}
/* On a narrow screen, the text gets the whole width, under its label. */
@media (width < 40rem) {
  .transcript ol {
    padding-inline: 0.25rem;
  }
  .transcript li {
    display: block;
  }
  .said {
    display: block;
    padding-inline: 0.5rem;
  }
  .clock {
    display: none;
  }
  .transcript pre {
    margin-left: 0;
    padding-inline: 0.5rem;
  }
}
`,Pt=`// Runs in report.html. A transcript is parsed and drawn when first needed, always as text nodes.

const FOLD_PAST = 1500;
const PREVIEW_CHARACTERS = 240;
const MOST_MARKS = 200;
const SHOW_COPIED_MS = 2000;

const [search, found, previous, next] = document.querySelectorAll('#search, #found, #previous, #next');
const transcripts = [...document.querySelectorAll('.transcript')].map((frame, index) => ({
  frame,
  index,
  list: frame.querySelector('ol'),
}));
/** The search as a pattern, or null. */
let wanted = null;
/** The steps that match, in the page's order. Each has its \`transcript\`, its \`position\` and its \`first\` match. */
let hits = [];
let matchCount = 0;
let currentMatch = 0;
/** Puts the page back as it was before the search. Null while there is none. */
let restorePage = null;

/** A step is one thing that happened: \`{kind, label, time, text}\`, and for a tool call its \`hint\` and \`result\`. */
function stepsOf(transcript) {
  transcript.steps ??= parse(document.querySelector(\`#lines-\${transcript.index}\`)?.textContent);
  return transcript.steps;
}

function newStep(kind, label, content) {
  return { kind, label, text: textOf(content) };
}

function parse(lines) {
  if (lines === undefined) return [newStep('note', 'Note', 'This transcript is not in the page.')];
  const calls = new Map();
  return lines.split('\\n').flatMap((line) => {
    try {
      const entry = JSON.parse(line);
      return stepsIn(entry, calls).map((step) => Object.assign(step, { time: Date.parse(entry.time) }));
    } catch {
      // A run that was killed may leave half a line.
      return line.trim() ? [newStep('note', 'Unreadable', line)] : [];
    }
  });
}

function stepsIn(entry, calls) {
  if (entry.type === 'start')
    return [newStep('system', 'System', \`\${entry.system}\\n\\nTools: \${entry.tools.join(', ')}\`)];
  if (entry.type === 'note') return [newStep('note', 'Note', entry.text)];
  if (entry.type === 'end') return [newStep('note', 'End', entry.outcome)];
  const blocks = typeof entry.content === 'string' ? [{ type: 'text', text: entry.content }] : entry.content;
  return blocks.flatMap((block) => stepIn(block, entry.type, calls) ?? []);
}

function stepIn(block, speaker, calls) {
  if (block.type === 'tool_use') {
    const hint = Object.values(block.input).find((value) => typeof value === 'string') ?? '';
    calls.set(block.id, { kind: 'tool', label: String(block.name), hint, text: fieldsOf(block.input) });
    return calls.get(block.id);
  }
  if (block.type === 'tool_result' && calls.has(block.tool_use_id)) {
    Object.assign(calls.get(block.tool_use_id), { result: textOf(block.content), failed: block.is_error });
    return null;
  }
  if (/thinking$/.test(block.type)) return block.thinking ? newStep('thinking', 'Thinking', block.thinking) : null;
  return speaker === 'user' ? newStep('user', 'Prompt', block) : newStep('agent', 'Agent', block);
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

const spelledOut = (control) => \`\\\\u\${control.charCodeAt(0).toString(16).padStart(4, '0')}\`;

/** Text and matches in turn, beginning and ending with text. */
function splitAtMatches(raw) {
  const text = raw.replace(/\\p{Bidi_Control}/gu, spelledOut);
  const pieces = wanted ? text.split(wanted) : [text];
  const rest = pieces.splice(2 * MOST_MARKS);
  return rest.length > 0 ? [...pieces, rest.join('')] : pieces;
}

/** The text as nodes, with the search's matches marked. */
function marked(text) {
  return splitAtMatches(text).map((piece, index) => (index % 2 ? element('mark', '', piece) : piece));
}

function matchesIn({ label, text, result = '' }) {
  return [label, text, result].reduce((sum, part) => sum + (splitAtMatches(part).length - 1) / 2, 0);
}

function folded(step, label) {
  const failed = step.failed ? [element('span', 'badge bad', 'error')] : [];
  const preview = (step.hint?.replaceAll('\\n', ' \u23CE ') || step.text).slice(0, PREVIEW_CHARACTERS);
  const line = element('span', 'preview', ...marked(preview));
  const count = element('span', 'badge hits', (wanted && step.matches) || '');
  const details = element('details', '', element('summary', '', label, line, ...failed, count));
  const fill = () => {
    for (const text of [step.text, step.result].filter(Boolean)) {
      details.append(Object.assign(element('pre', '', ...marked(text)), { tabIndex: 0 }));
    }
  };
  details.addEventListener('toggle', fill, { once: true });
  return details;
}

function draw(step, startTime) {
  const seconds = Math.round((step.time - startTime) / 1000);
  const clock = seconds >= 0 ? \`\${Math.floor(seconds / 60)}:\${String(seconds % 60).padStart(2, '0')}\` : '';
  const label = element('b', 'label', ...marked(step.label));
  const folds = step.kind === 'tool' || step.kind === 'system' || step.text.length > FOLD_PAST;
  const body = folds ? folded(step, label) : element('div', 'said', label, element('p', '', ...marked(step.text)));
  return element('li', step.kind, element('span', 'clock', clock), body);
}

/** Draws all of a transcript, so that a match stands among the steps around it. */
function unfold(transcript) {
  const { frame, list } = transcript;
  const steps = stepsOf(transcript);
  frame.open = true;
  if (!list.firstChild) list.append(...steps.map((step) => draw(step, steps[0].time)));
}

/** A search is an entry of the browser's history, so that Back ends it. */
function beginSearch() {
  if (restorePage) return;
  const [top, focused] = [scrollY, document.activeElement];
  const before = transcripts.map(({ frame, list }) => [frame.open, [...list.children]]);
  history.pushState(null, '');
  restorePage = () => {
    for (const [index, [open, items]] of before.entries()) {
      transcripts[index].frame.open = open;
      transcripts[index].list.replaceChildren(...items);
    }
    search.blur();
    focused.focus({ preventScroll: true });
    scrollTo(0, top);
  };
}

function endSearch() {
  if (!restorePage) return;
  search.value = '';
  find('');
  restorePage();
  restorePage = null;
}

function find(text) {
  wanted = text ? new RegExp(\`(\${text.replace(/[\\\\^$.*+?()[\\]{}|]/g, '\\\\$&')})\`, 'i') : null;
  [hits, matchCount] = [[], 0];
  for (const transcript of transcripts) {
    const before = matchCount;
    for (const [position, step] of wanted ? stepsOf(transcript).entries() : []) {
      step.matches = matchesIn(step);
      if (step.matches > 0) hits.push({ transcript, position, first: matchCount });
      matchCount += step.matches;
    }
    transcript.frame.open = false;
    transcript.frame.querySelector('.hits').textContent = matchCount - before || '';
    transcript.list.replaceChildren();
  }
  for (const button of [previous, next]) button.hidden = matchCount === 0;
  found.value = wanted ? 'No match' : '';
  goToMatch(0);
}

/** Draws, unfolds and scrolls to a match. The numbers wrap around. */
function goToMatch(number) {
  if (matchCount === 0) return;
  currentMatch = (number + matchCount) % matchCount;
  const { transcript, position, first } = hits.findLast((hit) => hit.first <= currentMatch);
  unfold(transcript);
  const item = transcript.list.children[position];
  const fold = item.querySelector('details');
  // The browser sends its own toggle event too late for the mark to be there.
  if (fold) Object.assign(fold, { open: true }).dispatchEvent(new Event('toggle'));
  document.querySelector('mark.current')?.classList.remove('current');
  const mark = item.querySelectorAll('mark:not(.preview *)')[currentMatch - first];
  mark.classList.add('current');
  mark.scrollIntoView({ block: 'center' });
  found.value = \`\${currentMatch + 1} of \${matchCount}\`;
}

/** A link unfolds what it leads to. */
function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  const transcript = transcripts.find(({ frame }) => frame === target);
  if (transcript) unfold(transcript);
  else if (target?.matches('details')) target.open = true;
}

/** The page may have been unzipped anywhere, so only the browser knows which folder to replay. */
function nameOwnFolder(button) {
  const folder = decodeURIComponent(new URL('.', location.href).pathname);
  const command = \`refuter replay '\${folder.replaceAll("'", "'\\\\''")}'\`;
  button.dataset.copy = JSON.stringify(command);
  button.closest('figure').querySelector('pre').textContent = command;
}

/** Each copy button holds its text as JSON. */
async function copy(button) {
  try {
    await navigator.clipboard.writeText(JSON.parse(button.dataset.copy));
    button.textContent = 'Copied';
  } catch {
    getSelection().selectAllChildren(button.closest('figure').querySelector('pre'));
    button.textContent = 'Selected: copy it by hand';
  }
  setTimeout(() => {
    button.textContent = 'Copy';
  }, SHOW_COPIED_MS);
}

for (const button of document.querySelectorAll('[data-copy]')) button.addEventListener('click', () => copy(button));
if (location.protocol === 'file:')
  document.querySelectorAll('[aria-label$="replays this folder"]').forEach(nameOwnFolder);
for (const one of transcripts) one.frame.addEventListener('toggle', () => one.frame.open && unfold(one));
search?.addEventListener('input', () => {
  beginSearch();
  find(search.value.trim());
});
search?.addEventListener('keydown', ({ key, shiftKey }) => {
  if (key === 'Enter') goToMatch(currentMatch + (shiftKey ? -1 : 1));
});
previous?.addEventListener('click', () => goToMatch(currentMatch - 1));
next?.addEventListener('click', () => goToMatch(currentMatch + 1));
addEventListener('popstate', endSearch);
addEventListener('click', ({ target }) => {
  const link = target.closest('a[href^="#"]');
  if (!link) return;
  endSearch();
  reveal(link.hash);
});
addEventListener('keydown', (event) => {
  if (event.key === 'Escape' && restorePage) {
    event.preventDefault();
    endSearch();
    history.back();
  } else if (event.key === '/' && search && event.target !== search) {
    event.preventDefault();
    beginSearch();
    search.focus();
  }
});
reveal(location.hash);
`,jt=Nr+Pr;function jr(e,t={}){let{verdict:n,title:r,lead:a,sections:i,footer:o}=ne(e,{...t,reader:"page"}),l=i.flatMap(([u,h])=>A(h).length>0?[[u,_(h)]]:[]);e.kind!=="backtest"&&e.agents.length>0&&l.push(["Agents",Er(e)],["Transcripts",Ir(e.agents)]);let s=t.links?.backtestUrl,c=`default-src 'none'; style-src ${At(jt)}; script-src ${At(Pt)}; base-uri 'none'; form-action 'none'`;return p`<!doctype html>
    <html lang="en">
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${c}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${Me(e)} · Refuter</title>
    <style>${new ee(jt)}</style>
    <script type="module">${new ee(Pt)}</script>
    <nav aria-label="Sections"><div>
      <a class="brand" href="#top">Refuter</a>
      ${s&&p`<a href="${s}">← Back to the backtest</a>`}
      ${l.map(([u])=>p`<a href="#${u.toLowerCase()}">${u}</a>`)}
    </div></nav>
    <header class="${n?te[n]:"neutral"}"><div>
      <h1>${n&&p`<span class="verdict">${n}</span> `}<span class="${n&&"explanation"}">${r}</span></h1>
      ${_([a,se(o)])}
    </div></header>
    <main>
      ${l.map(([u,h])=>p`<section id="${u.toLowerCase()}"><h2>${u}</h2>${h}</section>`)}
    </main>
  `.source}function Ar(e,t){return`<script type="application/jsonl" id="lines-${e}">${t.replaceAll("<","\\u003c")}</script>
`}function At(e){return`'sha256-${(0,en.createHash)("sha256").update(e).digest("base64")}'`}var Rr=50,Lr=60,Se=8e3,Fr=30;function Ur(e,t){let n=(0,tn.stripVTControlCharacters)(e),r=t.map(Rt);return t.flatMap(a=>{let i=Rt(a),o=r.filter(c=>c!==i&&c.includes(i)),l=Lt(a.message??"").slice(0,Fr),[s]=Dr(i,n).map(c=>n.slice(c,c+Se+1).split(`
`,Lr)).filter(([c=""])=>!o.some(u=>c.includes(u))).map(qr).map(c=>{let u=l?Lt(c.replace(/^.*/,"")).indexOf(l):-1;return{passage:c,distance:u<0?Se:u}}).sort((c,u)=>c.distance-u.distance||u.passage.length-c.passage.length);return s?[[a,(0,b.a)(s.passage,Se)]]:[]})}function Rt({name:e}){return e.split(/ > |::/).at(-1)?.trim()||e}function Dr(e,t){let n=[];for(let r=t.indexOf(e);e&&r>=0&&n.length<Rr;r=t.indexOf(e,r+1))!/\w/.test(`${t[r-1]??""}${t[r+e.length]??""}`)&&n.push(t.lastIndexOf(`
`,r)+1);return n}function qr([e="",...t]){let n=l=>!l.trim()||l.search(/\S/)>e.search(/\S/),r=l=>l.startsWith(e.slice(0,4)),a=!/[-_=]{3}\s*$/.test(e)&&n(t.find(l=>l.trim())??""),i=t.findIndex(l=>!r(l)),o=t.findIndex((l,s)=>a?!n(l):s>i&&r(l));return[e,...o<0?t:t.slice(0,o)].join(`
`).trimEnd()}function Lt(e){return e.replace(/\s+/g," ").trim()}var Ce=16*1048576,_r=64*1048576,zr=100,Vr=Dt.b.extend({agent:(0,_t.h)().optional()});async function*Br(e,t,n){let r=await Ft(e,"logs"),a={probes:await Hr(e),logs:r,outputs:"tests"in t?await Wr(e,r,t):new Map,challengers:"tests"in t?await Jr(e,t):new Map};if(yield jr(t,{links:n,out:(0,w.resolve)(e),files:a}),t.kind==="backtest")return;let i=_r;for(let[o,{transcript:l}]of t.agents.entries()){let s=await Te(Math.min(i,Ce),(0,w.join)(e,l));s!==null&&(i-=Buffer.byteLength(s),yield Ar(o,s))}}async function Wr(e,t,{tests:n}){let{broken:r,notTested:a,rewritten:i,preexisting:o,flaky:l}=n,s=[r,a,i,o,l].flat().slice(0,zr),c=new Map;for(let u of t){let h=s.filter(L=>L.log===u),f=h.length>0&&await Te(Ce,(0,w.join)(e,u));for(let[L,nn]of f?Ur(f,h):[])c.set(L,nn)}return c}async function Jr(e,t){let n=Ne(t).flatMap(a=>a.findings),r=new Map;for(let[a,{name:i,transcript:o}]of t.agents.entries()){let l=i==="challenger"?await Te(Ce,(0,w.join)(e,o)):null,s=c=>l?.includes(JSON.stringify(c.trim()).slice(1,-1));for(let{id:c,summary:u,tests:h,ruling:f}of n)f&&s(f.reason)&&s(h?.names[0]??u)&&r.set(c,a)}return r}async function Te(e,t){let n=await(0,re.stat)(t).catch(()=>null);return n&&n.size<=e?(0,re.readFile)(t,"utf8"):null}async function Hr(e){let t=[];for(let n of await Ft(e,"probes")){let r=await(0,R.d)((0,w.join)(e,n),Vr),a=r?.agent??(0,w.basename)((0,w.dirname)(n)).replace(/-\w{6}$/,"");r&&t.push({...r,agent:a,id:(0,w.basename)(n,".json")})}return t}async function Ft(e,t){let n=await(0,zt.b)((0,w.join)(e,t)),{compare:r}=new Intl.Collator("en",{numeric:!0}),a=i=>i.replace(/\.\w+$/,"");return n.sort((i,o)=>r(a(i),a(o))).map(i=>`${t}/${i}`)}async function Ie(e,t,n={}){for(let{folder:i}of t.kind==="backtest"?t.changes:[]){let o=JSON.parse(await(0,M.readFile)((0,V.join)(e,i,"result.json"),"utf8"));await Ie((0,V.join)(e,i),o,{repositoryUrl:n.repositoryUrl,backtestUrl:"../../report.html"})}let r=(0,R.a)(t),a=r.kind==="audit"||r.kind==="change"&&r.findings.length>0;await Kr(e,{"comment.md":Ee(r,n),"report.html":Br(e,r,n),...a&&{"results.sarif":yr(r)},"result.json":`${JSON.stringify(t,null,2)}
`})}async function Kr(e,t){let n=r=>(0,V.join)(e,`${r}.partial`);try{await(0,M.mkdir)(e,{recursive:!0});for(let[r,a]of Object.entries(t))await(0,M.writeFile)(n(r),a);for(let r of Object.keys(t))await(0,M.rename)(n(r),(0,V.join)(e,r))}catch(r){throw await Promise.allSettled(Object.keys(t).map(a=>(0,M.rm)(n(a)))),(0,Vt.d)(r)?new Bt.a(`The result could not be saved in ${e}, because the disk is full (no space left on the device). Free some space or choose another output folder, and run Refuter again.`):r}}0&&(module.exports={a,b,c,d,e,f,g,h,i,j,k,l,m});
