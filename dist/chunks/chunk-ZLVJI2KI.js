"use strict";const importMetaUrl=require("node:url").pathToFileURL(__filename).href;
var vt=Object.defineProperty;var an=Object.getOwnPropertyDescriptor;var on=Object.getOwnPropertyNames;var ln=Object.prototype.hasOwnProperty;var cn=(e,t)=>{for(var s in t)vt(e,s,{get:t[s],enumerable:!0})},pn=(e,t,s,r)=>{if(t&&typeof t=="object"||typeof t=="function")for(let i of on(t))!ln.call(e,i)&&i!==s&&vt(e,i,{get:()=>t[i],enumerable:!(r=an(t,i))||r.enumerable});return e};var un=e=>pn(vt({},"__esModule",{value:!0}),e);var Nu={};cn(Nu,{A:()=>z,B:()=>wi,C:()=>bi,D:()=>xi,E:()=>ki,F:()=>vi,G:()=>lt,H:()=>Ti,I:()=>Ei,J:()=>Si,K:()=>Ri,L:()=>Ai,a:()=>oi,b:()=>ae,c:()=>we,d:()=>_,e:()=>C,f:()=>M,g:()=>D,h:()=>be,i:()=>X,j:()=>li,k:()=>De,l:()=>xe,m:()=>pi,n:()=>ke,o:()=>te,p:()=>as,q:()=>W,r:()=>ui,s:()=>di,t:()=>os,u:()=>ue,v:()=>ts,w:()=>nt,x:()=>q,y:()=>rs,z:()=>at});module.exports=un(Nu);var g=require("./chunk-ELWGOKID.js"),ct=require("./chunk-6UDIGDX2.js"),ri=require("./chunk-VA7KPQWR.js"),ii=require("./chunk-GUX2MTBY.js"),O=require("./chunk-AZ6XCZLL.js"),ni=require("./chunk-OT2FTIX5.js"),it=require("./chunk-G5GBLEO2.js"),R=require("./chunk-EPXOE4VI.js"),Ie=require("node:path"),is=require("node:path"),ns=require("node:path"),ci=require("node:util"),fi=require("node:path"),hi=require("node:path"),mi=require("node:path"),gi=require("node:path"),yi=require("node:path"),_i=require("node:path"),pt=require("node:fs/promises"),Le=require("node:path"),ot=require("node:path"),$i=require("node:path"),ls=require("node:path"),fn=(0,R.c)(e=>{"use strict";Object.defineProperty(e,"__esModule",{value:!0}),e.CHAR=`	
\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}`,e.S=` 	\r
`,e.NAME_START_CHAR=":A-Z_a-z\xC0-\xD6\xD8-\xF6\xF8-\u02FF\u0370-\u037D\u037F-\u1FFF\u200C\u200D\u2070-\u218F\u2C00-\u2FEF\u3001-\uD7FF\uF900-\uFDCF\uFDF0-\uFFFD\u{10000}-\u{EFFFF}",e.NAME_CHAR="-"+e.NAME_START_CHAR+".0-9\xB7\u0300-\u036F\u203F-\u2040",e.CHAR_RE=new RegExp("^["+e.CHAR+"]$","u"),e.S_RE=new RegExp("^["+e.S+"]+$","u"),e.NAME_START_CHAR_RE=new RegExp("^["+e.NAME_START_CHAR+"]$","u"),e.NAME_CHAR_RE=new RegExp("^["+e.NAME_CHAR+"]$","u"),e.NAME_RE=new RegExp("^["+e.NAME_START_CHAR+"]["+e.NAME_CHAR+"]*$","u"),e.NMTOKEN_RE=new RegExp("^["+e.NAME_CHAR+"]+$","u");var t=9,s=10,r=13,i=32;e.S_LIST=[i,s,r,t];function n(c){return c>=i&&c<=55295||c===s||c===r||c===t||c>=57344&&c<=65533||c>=65536&&c<=1114111}e.isChar=n;function a(c){return c===i||c===s||c===r||c===t}e.isS=a;function o(c){return c>=65&&c<=90||c>=97&&c<=122||c===58||c===95||c===8204||c===8205||c>=192&&c<=214||c>=216&&c<=246||c>=248&&c<=767||c>=880&&c<=893||c>=895&&c<=8191||c>=8304&&c<=8591||c>=11264&&c<=12271||c>=12289&&c<=55295||c>=63744&&c<=64975||c>=65008&&c<=65533||c>=65536&&c<=983039}e.isNameStartChar=o;function p(c){return o(c)||c>=48&&c<=57||c===45||c===46||c===183||c>=768&&c<=879||c>=8255&&c<=8256}e.isNameChar=p}),dn=(0,R.c)(e=>{"use strict";Object.defineProperty(e,"__esModule",{value:!0}),e.CHAR="-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}",e.RESTRICTED_CHAR="-\b\v\f-\x7F-\x84\x86-\x9F",e.S=` 	\r
`,e.NAME_START_CHAR=":A-Z_a-z\xC0-\xD6\xD8-\xF6\xF8-\u02FF\u0370-\u037D\u037F-\u1FFF\u200C\u200D\u2070-\u218F\u2C00-\u2FEF\u3001-\uD7FF\uF900-\uFDCF\uFDF0-\uFFFD\u{10000}-\u{EFFFF}",e.NAME_CHAR="-"+e.NAME_START_CHAR+".0-9\xB7\u0300-\u036F\u203F-\u2040",e.CHAR_RE=new RegExp("^["+e.CHAR+"]$","u"),e.RESTRICTED_CHAR_RE=new RegExp("^["+e.RESTRICTED_CHAR+"]$","u"),e.S_RE=new RegExp("^["+e.S+"]+$","u"),e.NAME_START_CHAR_RE=new RegExp("^["+e.NAME_START_CHAR+"]$","u"),e.NAME_CHAR_RE=new RegExp("^["+e.NAME_CHAR+"]$","u"),e.NAME_RE=new RegExp("^["+e.NAME_START_CHAR+"]["+e.NAME_CHAR+"]*$","u"),e.NMTOKEN_RE=new RegExp("^["+e.NAME_CHAR+"]+$","u");var t=9,s=10,r=13,i=32;e.S_LIST=[i,s,r,t];function n(u){return u>=1&&u<=55295||u>=57344&&u<=65533||u>=65536&&u<=1114111}e.isChar=n;function a(u){return u>=1&&u<=8||u===11||u===12||u>=14&&u<=31||u>=127&&u<=132||u>=134&&u<=159}e.isRestrictedChar=a;function o(u){return u===9||u===10||u===13||u>31&&u<127||u===133||u>159&&u<=55295||u>=57344&&u<=65533||u>=65536&&u<=1114111}e.isCharAndNotRestricted=o;function p(u){return u===i||u===s||u===r||u===t}e.isS=p;function c(u){return u>=65&&u<=90||u>=97&&u<=122||u===58||u===95||u===8204||u===8205||u>=192&&u<=214||u>=216&&u<=246||u>=248&&u<=767||u>=880&&u<=893||u>=895&&u<=8191||u>=8304&&u<=8591||u>=11264&&u<=12271||u>=12289&&u<=55295||u>=63744&&u<=64975||u>=65008&&u<=65533||u>=65536&&u<=983039}e.isNameStartChar=c;function f(u){return c(u)||u>=48&&u<=57||u===45||u===46||u===183||u>=768&&u<=879||u>=8255&&u<=8256}e.isNameChar=f}),hn=(0,R.c)(e=>{"use strict";Object.defineProperty(e,"__esModule",{value:!0}),e.NC_NAME_START_CHAR="A-Z_a-z\xC0-\xD6\xD8-\xF6\xF8-\u02FF\u0370-\u037D\u037F-\u1FFF\u200C-\u200D\u2070-\u218F\u2C00-\u2FEF\u3001-\uD7FF\uF900-\uFDCF\uFDF0-\uFFFD\u{10000}-\u{EFFFF}",e.NC_NAME_CHAR="-"+e.NC_NAME_START_CHAR+".0-9\xB7\u0300-\u036F\u203F-\u2040",e.NC_NAME_START_CHAR_RE=new RegExp("^["+e.NC_NAME_START_CHAR+"]$","u"),e.NC_NAME_CHAR_RE=new RegExp("^["+e.NC_NAME_CHAR+"]$","u"),e.NC_NAME_RE=new RegExp("^["+e.NC_NAME_START_CHAR+"]["+e.NC_NAME_CHAR+"]*$","u");function t(r){return r>=65&&r<=90||r===95||r>=97&&r<=122||r>=192&&r<=214||r>=216&&r<=246||r>=248&&r<=767||r>=880&&r<=893||r>=895&&r<=8191||r>=8204&&r<=8205||r>=8304&&r<=8591||r>=11264&&r<=12271||r>=12289&&r<=55295||r>=63744&&r<=64975||r>=65008&&r<=65533||r>=65536&&r<=983039}e.isNCNameStartChar=t;function s(r){return t(r)||r===45||r===46||r>=48&&r<=57||r===183||r>=768&&r<=879||r>=8255&&r<=8256}e.isNCNameChar=s}),ts=(0,R.c)(e=>{"use strict";Object.defineProperty(e,"__esModule",{value:!0}),e.SaxesParser=e.EVENTS=void 0;var t=fn(),s=dn(),r=hn(),i=t.isS,n=t.isChar,a=t.isNameStartChar,o=t.isNameChar,p=t.S_LIST,c=t.NAME_RE,f=s.isChar,u=r.isNCNameStartChar,m=r.isNCNameChar,w=r.NC_NAME_RE,$="http://www.w3.org/XML/1998/namespace",E="http://www.w3.org/2000/xmlns/",b={__proto__:null,xml:$,xmlns:E},k={__proto__:null,amp:"&",gt:">",lt:"<",quot:'"',apos:"'"},y=-1,N=-2,P=0,K=1,H=2,ve=3,Z=4,ut=5,ft=6,oe=7,dt=8,Ni=9,Ci=10,Oi=11,Fi=12,L=13,qe=14,ht=15,ji=16,mt=17,Pi=18,Ii=19,gt=20,Mi=21,Di=22,Li=23,cs=24,yt=25,He=26,ps=27,qi=28,Hi=29,us=30,Ui=31,Wi=32,le=33,Bi=34,_t=35,Te=36,$t=37,Gi=38,fs=39,ds=40,Vi=41,hs=42,Xi=43,zi=44,wt=9,G=10,bt=13,ms=32,gs=33,ys=34,Ee=38,_s=39,Ue=45,We=47,Yi=59,se=60,fe=61,F=62,j=63,$s=91,de=93,ws=133,bs=8232,Be=l=>l===ys||l===_s,xs=[ys,_s],Ji=[...xs,$s,F],Ki=[...xs,se,de],Zi=[fe,j,...p],Qi=[...p,F,Ee,se];function xt(l,d,h){switch(d){case"xml":h!==$&&l.fail(`xml prefix must be bound to ${$}.`);break;case"xmlns":h!==E&&l.fail(`xmlns prefix must be bound to ${E}.`);break;default:}switch(h){case E:l.fail(d===""?`the default namespace may not be set to ${h}.`:`may not assign a prefix (even "xmlns") to the URI ${E}.`);break;case $:switch(d){case"xml":break;case"":l.fail(`the default namespace may not be set to ${h}.`);break;default:l.fail("may not assign the xml namespace to another prefix.")}break;default:}}function en(l,d){for(let h of Object.keys(d))xt(l,h,d[h])}var tn=l=>w.test(l),sn=l=>c.test(l),ce=0,ks=1,kt=2;e.EVENTS=["xmldecl","text","processinginstruction","doctype","comment","opentagstart","attribute","opentag","closetag","cdata","error","end","ready"];var vs={xmldecl:"xmldeclHandler",text:"textHandler",processinginstruction:"piHandler",doctype:"doctypeHandler",comment:"commentHandler",opentagstart:"openTagStartHandler",attribute:"attributeHandler",opentag:"openTagHandler",closetag:"closeTagHandler",cdata:"cdataHandler",error:"errorHandler",end:"endHandler",ready:"readyHandler"},rn=class{constructor(l){this.opt=l??{},this.fragmentOpt=!!this.opt.fragment;let d=this.xmlnsOpt=!!this.opt.xmlns;if(this.trackPosition=this.opt.position!==!1,this.fileName=this.opt.fileName,d){this.nameStartCheck=u,this.nameCheck=m,this.isName=tn,this.processAttribs=this.processAttribsNS,this.pushAttrib=this.pushAttribNS,this.ns=Object.assign({__proto__:null},b);let h=this.opt.additionalNamespaces;h!=null&&(en(this,h),Object.assign(this.ns,h))}else this.nameStartCheck=a,this.nameCheck=o,this.isName=sn,this.processAttribs=this.processAttribsPlain,this.pushAttrib=this.pushAttribPlain;this.stateTable=[this.sBegin,this.sBeginWhitespace,this.sDoctype,this.sDoctypeQuote,this.sDTD,this.sDTDQuoted,this.sDTDOpenWaka,this.sDTDOpenWakaBang,this.sDTDComment,this.sDTDCommentEnding,this.sDTDCommentEnded,this.sDTDPI,this.sDTDPIEnding,this.sText,this.sEntity,this.sOpenWaka,this.sOpenWakaBang,this.sComment,this.sCommentEnding,this.sCommentEnded,this.sCData,this.sCDataEnding,this.sCDataEnding2,this.sPIFirstChar,this.sPIRest,this.sPIBody,this.sPIEnding,this.sXMLDeclNameStart,this.sXMLDeclName,this.sXMLDeclEq,this.sXMLDeclValueStart,this.sXMLDeclValue,this.sXMLDeclSeparator,this.sXMLDeclEnding,this.sOpenTag,this.sOpenTagSlash,this.sAttrib,this.sAttribName,this.sAttribNameSawWhite,this.sAttribValue,this.sAttribValueQuoted,this.sAttribValueClosed,this.sAttribValueUnquoted,this.sCloseTag,this.sCloseTagSawWhite],this._init()}get closed(){return this._closed}_init(){var l;this.openWakaBang="",this.text="",this.name="",this.piTarget="",this.entity="",this.q=null,this.tags=[],this.tag=null,this.topNS=null,this.chunk="",this.chunkPosition=0,this.i=0,this.prevI=0,this.carriedFromPrevious=void 0,this.forbiddenState=ce,this.attribList=[];let{fragmentOpt:d}=this;this.state=d?L:P,this.reportedTextBeforeRoot=this.reportedTextAfterRoot=this.closedRoot=this.sawRoot=d,this.xmlDeclPossible=!d,this.xmlDeclExpects=["version"],this.entityReturnState=void 0;let{defaultXMLVersion:h}=this.opt;if(h===void 0){if(this.opt.forceXMLVersion===!0)throw new Error("forceXMLVersion set but defaultXMLVersion is not set");h="1.0"}this.setXMLVersion(h),this.positionAtNewLine=0,this.doctype=!1,this._closed=!1,this.xmlDecl={version:void 0,encoding:void 0,standalone:void 0},this.line=1,this.column=0,this.ENTITIES=Object.create(k),(l=this.readyHandler)===null||l===void 0||l.call(this)}get position(){return this.chunkPosition+this.i}get columnIndex(){return this.position-this.positionAtNewLine}on(l,d){this[vs[l]]=d}off(l){this[vs[l]]=void 0}makeError(l){var d;let h=(d=this.fileName)!==null&&d!==void 0?d:"";return this.trackPosition&&(h.length>0&&(h+=":"),h+=`${this.line}:${this.column}`),h.length>0&&(h+=": "),new Error(h+l)}fail(l){let d=this.makeError(l),h=this.errorHandler;if(h===void 0)throw d;return h(d),this}write(l){if(this.closed)return this.fail("cannot write after close; assign an onready handler.");let d=!1;l===null?(d=!0,l=""):typeof l=="object"&&(l=l.toString()),this.carriedFromPrevious!==void 0&&(l=`${this.carriedFromPrevious}${l}`,this.carriedFromPrevious=void 0);let h=l.length,x=l.charCodeAt(h-1);!d&&(x===bt||x>=55296&&x<=56319)&&(this.carriedFromPrevious=l[h-1],h--,l=l.slice(0,h));let{stateTable:S}=this;for(this.chunk=l,this.i=0;this.i<h;)S[this.state].call(this);return this.chunkPosition+=h,d?this.end():this}close(){return this.write(null)}getCode10(){let{chunk:l,i:d}=this;if(this.prevI=d,this.i=d+1,d>=l.length)return y;let h=l.charCodeAt(d);if(this.column++,h<55296){if(h>=ms||h===wt)return h;switch(h){case G:return this.line++,this.column=0,this.positionAtNewLine=this.position,G;case bt:return l.charCodeAt(d+1)===G&&(this.i=d+2),this.line++,this.column=0,this.positionAtNewLine=this.position,N;default:return this.fail("disallowed character."),h}}if(h>56319)return h>=57344&&h<=65533||this.fail("disallowed character."),h;let x=65536+(h-55296)*1024+(l.charCodeAt(d+1)-56320);return this.i=d+2,x>1114111&&this.fail("disallowed character."),x}getCode11(){let{chunk:l,i:d}=this;if(this.prevI=d,this.i=d+1,d>=l.length)return y;let h=l.charCodeAt(d);if(this.column++,h<55296){if(h>31&&h<127||h>159&&h!==bs||h===wt)return h;switch(h){case G:return this.line++,this.column=0,this.positionAtNewLine=this.position,G;case bt:{let S=l.charCodeAt(d+1);(S===G||S===ws)&&(this.i=d+2)}case ws:case bs:return this.line++,this.column=0,this.positionAtNewLine=this.position,N;default:return this.fail("disallowed character."),h}}if(h>56319)return h>=57344&&h<=65533||this.fail("disallowed character."),h;let x=65536+(h-55296)*1024+(l.charCodeAt(d+1)-56320);return this.i=d+2,x>1114111&&this.fail("disallowed character."),x}getCodeNorm(){let l=this.getCode();return l===N?G:l}unget(){this.i=this.prevI,this.column--}captureTo(l){let{i:d}=this,{chunk:h}=this;for(;;){let x=this.getCode(),S=x===N,A=S?G:x;if(A===y||l.includes(A))return this.text+=h.slice(d,this.prevI),A;S&&(this.text+=`${h.slice(d,this.prevI)}
`,d=this.i)}}captureToChar(l){let{i:d}=this,{chunk:h}=this;for(;;){let x=this.getCode();switch(x){case N:this.text+=`${h.slice(d,this.prevI)}
`,d=this.i,x=G;break;case y:return this.text+=h.slice(d),!1;default:}if(x===l)return this.text+=h.slice(d,this.prevI),!0}}captureNameChars(){let{chunk:l,i:d}=this;for(;;){let h=this.getCode();if(h===y)return this.name+=l.slice(d),y;if(!o(h))return this.name+=l.slice(d,this.prevI),h===N?G:h}}skipSpaces(){for(;;){let l=this.getCodeNorm();if(l===y||!i(l))return l}}setXMLVersion(l){this.currentXMLVersion=l,l==="1.0"?(this.isChar=n,this.getCode=this.getCode10):(this.isChar=f,this.getCode=this.getCode11)}sBegin(){this.chunk.charCodeAt(0)===65279&&(this.i++,this.column++),this.state=K}sBeginWhitespace(){let l=this.i,d=this.skipSpaces();switch(this.prevI!==l&&(this.xmlDeclPossible=!1),d){case se:if(this.state=ht,this.text.length!==0)throw new Error("no-empty text at start");break;case y:break;default:this.unget(),this.state=L,this.xmlDeclPossible=!1}}sDoctype(){var l;let d=this.captureTo(Ji);switch(d){case F:{(l=this.doctypeHandler)===null||l===void 0||l.call(this,this.text),this.text="",this.state=L,this.doctype=!0;break}case y:break;default:this.text+=String.fromCodePoint(d),d===$s?this.state=Z:Be(d)&&(this.state=ve,this.q=d)}}sDoctypeQuote(){let l=this.q;this.captureToChar(l)&&(this.text+=String.fromCodePoint(l),this.q=null,this.state=H)}sDTD(){let l=this.captureTo(Ki);l!==y&&(this.text+=String.fromCodePoint(l),l===de?this.state=H:l===se?this.state=ft:Be(l)&&(this.state=ut,this.q=l))}sDTDQuoted(){let l=this.q;this.captureToChar(l)&&(this.text+=String.fromCodePoint(l),this.state=Z,this.q=null)}sDTDOpenWaka(){let l=this.getCodeNorm();switch(this.text+=String.fromCodePoint(l),l){case gs:this.state=oe,this.openWakaBang="";break;case j:this.state=Oi;break;default:this.state=Z}}sDTDOpenWakaBang(){let l=String.fromCodePoint(this.getCodeNorm()),d=this.openWakaBang+=l;this.text+=l,d!=="-"&&(this.state=d==="--"?dt:Z,this.openWakaBang="")}sDTDComment(){this.captureToChar(Ue)&&(this.text+="-",this.state=Ni)}sDTDCommentEnding(){let l=this.getCodeNorm();this.text+=String.fromCodePoint(l),this.state=l===Ue?Ci:dt}sDTDCommentEnded(){let l=this.getCodeNorm();this.text+=String.fromCodePoint(l),l===F?this.state=Z:(this.fail("malformed comment."),this.state=dt)}sDTDPI(){this.captureToChar(j)&&(this.text+="?",this.state=Fi)}sDTDPIEnding(){let l=this.getCodeNorm();this.text+=String.fromCodePoint(l),l===F&&(this.state=Z)}sText(){this.tags.length!==0?this.handleTextInRoot():this.handleTextOutsideRoot()}sEntity(){let{i:l}=this,{chunk:d}=this;e:for(;;)switch(this.getCode()){case N:this.entity+=`${d.slice(l,this.prevI)}
`,l=this.i;break;case Yi:{let{entityReturnState:h}=this,x=this.entity+d.slice(l,this.prevI);this.state=h;let S;x===""?(this.fail("empty entity name."),S="&;"):(S=this.parseEntity(x),this.entity=""),(h!==L||this.textHandler!==void 0)&&(this.text+=S);break e}case y:this.entity+=d.slice(l);break e;default:}}sOpenWaka(){let l=this.getCode();if(a(l))this.state=Bi,this.unget(),this.xmlDeclPossible=!1;else switch(l){case We:this.state=Xi,this.xmlDeclPossible=!1;break;case gs:this.state=ji,this.openWakaBang="",this.xmlDeclPossible=!1;break;case j:this.state=Li;break;default:this.fail("disallowed character in tag name"),this.state=L,this.xmlDeclPossible=!1}}sOpenWakaBang(){switch(this.openWakaBang+=String.fromCodePoint(this.getCodeNorm()),this.openWakaBang){case"[CDATA[":!this.sawRoot&&!this.reportedTextBeforeRoot&&(this.fail("text data outside of root node."),this.reportedTextBeforeRoot=!0),this.closedRoot&&!this.reportedTextAfterRoot&&(this.fail("text data outside of root node."),this.reportedTextAfterRoot=!0),this.state=gt,this.openWakaBang="";break;case"--":this.state=mt,this.openWakaBang="";break;case"DOCTYPE":this.state=H,(this.doctype||this.sawRoot)&&this.fail("inappropriately located doctype declaration."),this.openWakaBang="";break;default:this.openWakaBang.length>=7&&this.fail("incorrect syntax.")}}sComment(){this.captureToChar(Ue)&&(this.state=Pi)}sCommentEnding(){var l;let d=this.getCodeNorm();d===Ue?(this.state=Ii,(l=this.commentHandler)===null||l===void 0||l.call(this,this.text),this.text=""):(this.text+=`-${String.fromCodePoint(d)}`,this.state=mt)}sCommentEnded(){let l=this.getCodeNorm();l!==F?(this.fail("malformed comment."),this.text+=`--${String.fromCodePoint(l)}`,this.state=mt):this.state=L}sCData(){this.captureToChar(de)&&(this.state=Mi)}sCDataEnding(){let l=this.getCodeNorm();l===de?this.state=Di:(this.text+=`]${String.fromCodePoint(l)}`,this.state=gt)}sCDataEnding2(){var l;let d=this.getCodeNorm();switch(d){case F:{(l=this.cdataHandler)===null||l===void 0||l.call(this,this.text),this.text="",this.state=L;break}case de:this.text+="]";break;default:this.text+=`]]${String.fromCodePoint(d)}`,this.state=gt}}sPIFirstChar(){let l=this.getCodeNorm();this.nameStartCheck(l)?(this.piTarget+=String.fromCodePoint(l),this.state=cs):l===j||i(l)?(this.fail("processing instruction without a target."),this.state=l===j?He:yt):(this.fail("disallowed character in processing instruction name."),this.piTarget+=String.fromCodePoint(l),this.state=cs)}sPIRest(){let{chunk:l,i:d}=this;for(;;){let h=this.getCodeNorm();if(h===y){this.piTarget+=l.slice(d);return}if(!this.nameCheck(h)){this.piTarget+=l.slice(d,this.prevI);let x=h===j;x||i(h)?this.piTarget==="xml"?(this.xmlDeclPossible||this.fail("an XML declaration must be at the start of the document."),this.state=x?le:ps):this.state=x?He:yt:(this.fail("disallowed character in processing instruction name."),this.piTarget+=String.fromCodePoint(h));break}}}sPIBody(){if(this.text.length===0){let l=this.getCodeNorm();l===j?this.state=He:i(l)||(this.text=String.fromCodePoint(l))}else this.captureToChar(j)&&(this.state=He)}sPIEnding(){var l;let d=this.getCodeNorm();if(d===F){let{piTarget:h}=this;h.toLowerCase()==="xml"&&this.fail("the XML declaration must appear at the start of the document."),(l=this.piHandler)===null||l===void 0||l.call(this,{target:h,body:this.text}),this.piTarget=this.text="",this.state=L}else d===j?this.text+="?":(this.text+=`?${String.fromCodePoint(d)}`,this.state=yt);this.xmlDeclPossible=!1}sXMLDeclNameStart(){let l=this.skipSpaces();if(l===j){this.state=le;return}l!==y&&(this.state=qi,this.name=String.fromCodePoint(l))}sXMLDeclName(){let l=this.captureTo(Zi);if(l===j){this.state=le,this.name+=this.text,this.text="",this.fail("XML declaration is incomplete.");return}if(i(l)||l===fe){if(this.name+=this.text,this.text="",!this.xmlDeclExpects.includes(this.name))switch(this.name.length){case 0:this.fail("did not expect any more name/value pairs.");break;case 1:this.fail(`expected the name ${this.xmlDeclExpects[0]}.`);break;default:this.fail(`expected one of ${this.xmlDeclExpects.join(", ")}`)}this.state=l===fe?us:Hi}}sXMLDeclEq(){let l=this.getCodeNorm();if(l===j){this.state=le,this.fail("XML declaration is incomplete.");return}i(l)||(l!==fe&&this.fail("value required."),this.state=us)}sXMLDeclValueStart(){let l=this.getCodeNorm();if(l===j){this.state=le,this.fail("XML declaration is incomplete.");return}i(l)||(Be(l)?this.q=l:(this.fail("value must be quoted."),this.q=ms),this.state=Ui)}sXMLDeclValue(){let l=this.captureTo([this.q,j]);if(l===j){this.state=le,this.text="",this.fail("XML declaration is incomplete.");return}if(l===y)return;let d=this.text;switch(this.text="",this.name){case"version":{this.xmlDeclExpects=["encoding","standalone"];let h=d;this.xmlDecl.version=h,/^1\.[0-9]+$/.test(h)?this.opt.forceXMLVersion||this.setXMLVersion(h):this.fail("version number must match /^1\\.[0-9]+$/.");break}case"encoding":/^[A-Za-z][A-Za-z0-9._-]*$/.test(d)||this.fail("encoding value must match /^[A-Za-z0-9][A-Za-z0-9._-]*$/."),this.xmlDeclExpects=["standalone"],this.xmlDecl.encoding=d;break;case"standalone":d!=="yes"&&d!=="no"&&this.fail('standalone value must match "yes" or "no".'),this.xmlDeclExpects=[],this.xmlDecl.standalone=d;break;default:}this.name="",this.state=Wi}sXMLDeclSeparator(){let l=this.getCodeNorm();if(l===j){this.state=le;return}i(l)||(this.fail("whitespace required."),this.unget()),this.state=ps}sXMLDeclEnding(){var l;this.getCodeNorm()===F?(this.piTarget!=="xml"?this.fail("processing instructions are not allowed before root."):this.name!=="version"&&this.xmlDeclExpects.includes("version")&&this.fail("XML declaration must contain a version."),(l=this.xmldeclHandler)===null||l===void 0||l.call(this,this.xmlDecl),this.name="",this.piTarget=this.text="",this.state=L):this.fail("The character ? is disallowed anywhere in XML declarations."),this.xmlDeclPossible=!1}sOpenTag(){var l;let d=this.captureNameChars();if(d===y)return;let h=this.tag={name:this.name,attributes:Object.create(null)};switch(this.name="",this.xmlnsOpt&&(this.topNS=h.ns=Object.create(null)),(l=this.openTagStartHandler)===null||l===void 0||l.call(this,h),this.sawRoot=!0,!this.fragmentOpt&&this.closedRoot&&this.fail("documents may contain only one root."),d){case F:this.openTag();break;case We:this.state=_t;break;default:i(d)||this.fail("disallowed character in tag name."),this.state=Te}}sOpenTagSlash(){this.getCode()===F?this.openSelfClosingTag():(this.fail("forward-slash in opening tag not followed by >."),this.state=Te)}sAttrib(){let l=this.skipSpaces();l!==y&&(a(l)?(this.unget(),this.state=$t):l===F?this.openTag():l===We?this.state=_t:this.fail("disallowed character in attribute name."))}sAttribName(){let l=this.captureNameChars();l===fe?this.state=fs:i(l)?this.state=Gi:l===F?(this.fail("attribute without value."),this.pushAttrib(this.name,this.name),this.name=this.text="",this.openTag()):l!==y&&this.fail("disallowed character in attribute name.")}sAttribNameSawWhite(){let l=this.skipSpaces();switch(l){case y:return;case fe:this.state=fs;break;default:this.fail("attribute without value."),this.text="",this.name="",l===F?this.openTag():a(l)?(this.unget(),this.state=$t):(this.fail("disallowed character in attribute name."),this.state=Te)}}sAttribValue(){let l=this.getCodeNorm();Be(l)?(this.q=l,this.state=ds):i(l)||(this.fail("unquoted attribute value."),this.state=hs,this.unget())}sAttribValueQuoted(){let{q:l,chunk:d}=this,{i:h}=this;for(;;)switch(this.getCode()){case l:this.pushAttrib(this.name,this.text+d.slice(h,this.prevI)),this.name=this.text="",this.q=null,this.state=Vi;return;case Ee:this.text+=d.slice(h,this.prevI),this.state=qe,this.entityReturnState=ds;return;case G:case N:case wt:this.text+=`${d.slice(h,this.prevI)} `,h=this.i;break;case se:this.text+=d.slice(h,this.prevI),this.fail("disallowed character.");return;case y:this.text+=d.slice(h);return;default:}}sAttribValueClosed(){let l=this.getCodeNorm();i(l)?this.state=Te:l===F?this.openTag():l===We?this.state=_t:a(l)?(this.fail("no whitespace between attributes."),this.unget(),this.state=$t):this.fail("disallowed character in attribute name.")}sAttribValueUnquoted(){let l=this.captureTo(Qi);switch(l){case Ee:this.state=qe,this.entityReturnState=hs;break;case se:this.fail("disallowed character.");break;case y:break;default:this.text.includes("]]>")&&this.fail('the string "]]>" is disallowed in char data.'),this.pushAttrib(this.name,this.text),this.name=this.text="",l===F?this.openTag():this.state=Te}}sCloseTag(){let l=this.captureNameChars();l===F?this.closeTag():i(l)?this.state=zi:l!==y&&this.fail("disallowed character in closing tag.")}sCloseTagSawWhite(){switch(this.skipSpaces()){case F:this.closeTag();break;case y:break;default:this.fail("disallowed character in closing tag.")}}handleTextInRoot(){let{i:l,forbiddenState:d}=this,{chunk:h,textHandler:x}=this;e:for(;;)switch(this.getCode()){case se:{if(this.state=ht,x!==void 0){let{text:S}=this,A=h.slice(l,this.prevI);S.length!==0?(x(S+A),this.text=""):A.length!==0&&x(A)}d=ce;break e}case Ee:this.state=qe,this.entityReturnState=L,x!==void 0&&(this.text+=h.slice(l,this.prevI)),d=ce;break e;case de:switch(d){case ce:d=ks;break;case ks:d=kt;break;case kt:break;default:throw new Error("impossible state")}break;case F:d===kt&&this.fail('the string "]]>" is disallowed in char data.'),d=ce;break;case N:x!==void 0&&(this.text+=`${h.slice(l,this.prevI)}
`),l=this.i,d=ce;break;case y:x!==void 0&&(this.text+=h.slice(l));break e;default:d=ce}this.forbiddenState=d}handleTextOutsideRoot(){let{i:l}=this,{chunk:d,textHandler:h}=this,x=!1;e:for(;;){let S=this.getCode();switch(S){case se:{if(this.state=ht,h!==void 0){let{text:A}=this,I=d.slice(l,this.prevI);A.length!==0?(h(A+I),this.text=""):I.length!==0&&h(I)}break e}case Ee:this.state=qe,this.entityReturnState=L,h!==void 0&&(this.text+=d.slice(l,this.prevI)),x=!0;break e;case N:h!==void 0&&(this.text+=`${d.slice(l,this.prevI)}
`),l=this.i;break;case y:h!==void 0&&(this.text+=d.slice(l));break e;default:i(S)||(x=!0)}}x&&(!this.sawRoot&&!this.reportedTextBeforeRoot&&(this.fail("text data outside of root node."),this.reportedTextBeforeRoot=!0),this.closedRoot&&!this.reportedTextAfterRoot&&(this.fail("text data outside of root node."),this.reportedTextAfterRoot=!0))}pushAttribNS(l,d){var h;let{prefix:x,local:S}=this.qname(l),A={name:l,prefix:x,local:S,value:d};if(this.attribList.push(A),(h=this.attributeHandler)===null||h===void 0||h.call(this,A),x==="xmlns"){let I=d.trim();this.currentXMLVersion==="1.0"&&I===""&&this.fail("invalid attempt to undefine prefix in XML 1.0"),this.topNS[S]=I,xt(this,S,I)}else if(l==="xmlns"){let I=d.trim();this.topNS[""]=I,xt(this,"",I)}}pushAttribPlain(l,d){var h;let x={name:l,value:d};this.attribList.push(x),(h=this.attributeHandler)===null||h===void 0||h.call(this,x)}end(){var l,d;this.sawRoot||this.fail("document must contain a root element.");let{tags:h}=this;for(;h.length>0;){let S=h.pop();this.fail(`unclosed tag: ${S.name}`)}this.state!==P&&this.state!==L&&this.fail("unexpected end.");let{text:x}=this;return x.length!==0&&((l=this.textHandler)===null||l===void 0||l.call(this,x),this.text=""),this._closed=!0,(d=this.endHandler)===null||d===void 0||d.call(this),this._init(),this}resolve(l){var d,h;let x=this.topNS[l];if(x!==void 0)return x;let{tags:S}=this;for(let A=S.length-1;A>=0;A--)if(x=S[A].ns[l],x!==void 0)return x;return x=this.ns[l],x!==void 0?x:(h=(d=this.opt).resolvePrefix)===null||h===void 0?void 0:h.call(d,l)}qname(l){let d=l.indexOf(":");if(d===-1)return{prefix:"",local:l};let h=l.slice(d+1),x=l.slice(0,d);return(x===""||h===""||h.includes(":"))&&this.fail(`malformed name: ${l}.`),{prefix:x,local:h}}processAttribsNS(){var l;let{attribList:d}=this,h=this.tag;{let{prefix:A,local:I}=this.qname(h.name);h.prefix=A,h.local=I;let he=h.uri=(l=this.resolve(A))!==null&&l!==void 0?l:"";A!==""&&(A==="xmlns"&&this.fail('tags may not have "xmlns" as prefix.'),he===""&&(this.fail(`unbound namespace prefix: ${JSON.stringify(A)}.`),h.uri=A))}if(d.length===0)return;let{attributes:x}=h,S=new Set;for(let A of d){let{name:I,prefix:he,local:nn}=A,me,Se;he===""?(me=I==="xmlns"?E:"",Se=I):(me=this.resolve(he),me===void 0&&(this.fail(`unbound namespace prefix: ${JSON.stringify(he)}.`),me=he),Se=`{${me}}${nn}`),S.has(Se)&&this.fail(`duplicate attribute: ${Se}.`),S.add(Se),A.uri=me,x[I]=A}this.attribList=[]}processAttribsPlain(){let{attribList:l}=this,d=this.tag.attributes;for(let{name:h,value:x}of l)d[h]!==void 0&&this.fail(`duplicate attribute: ${h}.`),d[h]=x;this.attribList=[]}openTag(){var l;this.processAttribs();let{tags:d}=this,h=this.tag;h.isSelfClosing=!1,(l=this.openTagHandler)===null||l===void 0||l.call(this,h),d.push(h),this.state=L,this.name=""}openSelfClosingTag(){var l,d,h;this.processAttribs();let{tags:x}=this,S=this.tag;S.isSelfClosing=!0,(l=this.openTagHandler)===null||l===void 0||l.call(this,S),(d=this.closeTagHandler)===null||d===void 0||d.call(this,S),(this.tag=(h=x[x.length-1])!==null&&h!==void 0?h:null)===null&&(this.closedRoot=!0),this.state=L,this.name=""}closeTag(){let{tags:l,name:d}=this;if(this.state=L,this.name="",d===""){this.fail("weird empty close tag."),this.text+="</>";return}let h=this.closeTagHandler,x=l.length;for(;x-- >0;){let S=this.tag=l.pop();if(this.topNS=S.ns,h?.(S),S.name===d)break;this.fail("unexpected close tag.")}x===0?this.closedRoot=!0:x<0&&(this.fail(`unmatched closing tag: ${d}.`),this.text+=`</${d}>`)}parseEntity(l){if(l[0]!=="#"){let h=this.ENTITIES[l];return h!==void 0?h:(this.fail(this.isName(l)?"undefined entity.":"disallowed character in entity name."),`&${l};`)}let d=NaN;return l[1]==="x"&&/^#x[0-9a-f]+$/i.test(l)?d=parseInt(l.slice(2),16):/^#[0-9]+$/.test(l)&&(d=parseInt(l.slice(1),10)),this.isChar(d)?String.fromCodePoint(d):(this.fail("malformed character entity."),`&${l};`)}};e.SaxesParser=rn}),mn=(0,R.c)((e,t)=>{t.exports=`// jest loads this file as a reporter, and in a selected run as the sequencer that chooses its files.
const {
  Report,
  endingIn,
  hasFlag,
  lastOnExit,
  namePattern,
  namesToSkip,
  onLoad,
  scopeOf,
  selectionFor,
  succeedIf,
  wholeFile,
} = require('./report.cjs');

/** The status for failed tests, which tells them from an error in a global teardown. */
const TESTS_FAILED = 97;
const RUNS_EVERY_TEST = {
  bail: 0,
  onlyChanged: false,
  onlyFailures: false,
  lastCommit: false,
  changedSince: undefined,
};

const selection = selectionFor('jest');
const skipped = namesToSkip('jest');
let report;
let projects = [];
let hasBegun = false;

module.exports = class JestHook {
  /** The settings are changed once jest has read them, so it does not matter whether a flag or a file gave them. */
  static attach() {
    if (hasFlag(/^--(listTests|showConfig|clearCache)$/)) return;
    process.env.REFUTER_RUNNER = 'jest';
    onLoad('/jest-config/build/index.js', (exported) => {
      // Before version 24, it is readConfig. Before 26, neither gives a promise.
      const name = exported.readConfigs ? 'readConfigs' : 'readConfig';
      const value = (...options) => {
        const read = exported[name](...options);
        return read.then ? read.then(withHook) : withHook(read);
      };
      return Object.create(exported, { [name]: { value } });
    });
    // With no file to run, jest exits before it makes its reporters.
    lastOnExit((status) => status === 0 && !hasBegun && report?.end());
  }

  sort(files) {
    return files.filter(({ path }) => selection.has(path));
  }

  shard(files) {
    return files;
  }

  cacheResults() {}

  onTestStart(file) {
    hasBegun = true;
    report.begin(keyOf(file), wholeFile(file.path, projectOf(file)));
  }

  onTestCaseStart(file, test) {
    report.begin(keyOf(file, test), entryOf(file, test));
  }

  onTestCaseResult(file, test) {
    report.release(keyOf(file, test));
    report.write({ hold: keyOf(file), ...resultOf(file, test) });
  }

  onTestResult(file, { testResults, testExecError, failureMessage }) {
    for (const test of testResults) {
      report.release(keyOf(file, test));
      report.add(resultOf(file, test));
      if (
        test.status === 'pending' &&
        skipped.includes(test.fullName) &&
        !namesToSkip('jest', file.path).includes(test.fullName)
      ) {
        report.write({ whyIncomplete: \`jest cannot skip "\${test.fullName}" in one file alone\` });
      }
    }
    if (testExecError) {
      const message = testExecError.message || failureMessage;
      report.add({ ...wholeFile(file.path, projectOf(file)), status: 'failed', message });
    }
    report.release(keyOf(file));
  }

  onRunComplete(_, { wasInterrupted, snapshot, runExecError }) {
    if (wasInterrupted) report.write({ whyIncomplete: 'jest was interrupted' });
    report.end();
    const hasObsoleteSnapshots = snapshot.failure && (snapshot.unchecked > 0 || snapshot.filesRemoved > 0);
    const missesCoverage = watchCoverage();
    const isAccountedFor = report.failed && !runExecError && !hasObsoleteSnapshots;
    succeedIf((status) => status === TESTS_FAILED && isAccountedFor && !missesCoverage());
  }
};

function withHook(read) {
  const { reporters, testNamePattern, testFailureExitCode } = read.globalConfig;
  report ??= Report.open('jest');
  projects = read.configs ?? [];
  const pattern = selection ? namePattern(selection) : skipped.length > 0 && \`^(?!\${endingIn(skipped)})\`;
  const globalConfig = {
    ...read.globalConfig,
    ...RUNS_EVERY_TEST,
    reporters: [...(reporters ?? [['default', {}]]), [__filename, {}]],
    testFailureExitCode: testFailureExitCode && TESTS_FAILED,
    ...(pattern && !testNamePattern && { testNamePattern: pattern }),
    ...(selection && { testSequencer: __filename, passWithNoTests: true, coverageThreshold: undefined }),
  };
  return { ...read, globalConfig };
}

/** Its name, or else its place among the projects of its folder. */
function projectOf({ context: { config } }) {
  const name = config.displayName?.name ?? config.displayName;
  const place = projects.filter(({ rootDir }) => rootDir === config.rootDir).indexOf(config);
  return name || (place > 0 ? \`project \${place + 1}\` : '');
}

/** Only the coverage reporter knows of a missed threshold, and jest asks it last of all. */
function watchCoverage() {
  const reporters = Object.values(require.cache).find(({ id }) => id.endsWith('@jest/reporters/build/index.js'));
  const prototype = reporters?.exports.CoverageReporter?.prototype ?? {};
  const { getLastError } = prototype;
  let error;
  prototype.getLastError = function () {
    error = getLastError.call(this);
    return error;
  };
  return () => Boolean(error);
}

function keyOf(file, test) {
  return [projectOf(file), file.path, test?.fullName].join(' ');
}

function entryOf(file, { ancestorTitles, title }) {
  const name = [...ancestorTitles, title].filter(Boolean).join(' ');
  return { name, scope: scopeOf(file.path, projectOf(file)), file: file.path, id: String(title) };
}

function resultOf(file, test) {
  const { status, failureMessages, invocations } = test;
  return {
    ...entryOf(file, test),
    status: status === 'passed' || status === 'failed' ? status : 'skipped',
    message: failureMessages?.[0],
    retried: status === 'passed' && invocations > 1,
  };
}
`}),gn=(0,R.c)((e,t)=>{t.exports=`const { realpathSync } = require('node:fs');
const { join, resolve } = require('node:path');
const { Report, failure, namesToSkip, noteFiles, selectionFor, wholeFile } = require('./report.cjs');

const selection = selectionFor('mocha');
let openReport;

/** The report is opened on first use, since mocha's command may only start another process. */
function currentReport() {
  process.env.REFUTER_RUNNER = 'mocha';
  if (!openReport || openReport.ended) openReport = Report.open('mocha');
  return openReport;
}

/** Left alone, mocha runs nothing when one file does not load. */
function guardLoading() {
  let prototype;
  try {
    const exported = require(join(realpathSync(process.argv[1]), '..', '..'));
    ({ prototype } = exported.default ?? exported);
  } catch {
    return;
  }
  const { loadFilesAsync, run } = prototype ?? {};
  if (!run) return;
  prototype.run = function (...options) {
    this.options.bail = false;
    noteFiles(this.files.map((file) => resolve(file)));
    if (selection && this.options.parallel) this.files = this.files.filter((file) => selection.has(resolve(file)));
    return run.apply(this, options);
  };
  // Before version 7, mocha loads its files only within \`run\`.
  if (!loadFilesAsync) return;
  prototype.loadFilesAsync = async function (...options) {
    const { files } = this;
    const report = currentReport();
    // Every file is loaded in a selected run too, since any of them may set up the others.
    for (const file of files.map((each) => resolve(each))) {
      this.files = [file];
      report.begin('loading', wholeFile(file));
      await loadFilesAsync.apply(this, options).catch((error) => {
        console.error(error);
        if (!selection || selection.has(file)) report.add({ ...wholeFile(file), ...failure(error) });
        // A suite that threw was left open, and would take in the next file's tests.
        this.ui(this.options.ui);
      });
      report.release('loading');
    }
    this.files = files;
  };
}

function followRun(runner) {
  const report = currentReport();
  // Behind a wrapper such as an old nyc, the suites alone tell which files were loaded.
  noteFiles(runner.suite.suites.flatMap(({ file }) => file ?? []));
  if (selection) keepSelected(runner.suite);
  const record = (test, result) => {
    report.release('test');
    report.add({ ...entryOf(test), ...result });
  };
  runner.on('suite', (suite) => {
    suite.bail?.(false);
    for (const test of suite.tests ?? []) test.pending ||= namesToSkip('mocha', test.file).includes(test.fullTitle());
  });
  runner.on('test', (test) => report.begin('test', entryOf(test)));
  runner.on('hook', (hook) => fileOf(hook) && report.begin('hook', wholeFile(fileOf(hook))));
  runner.on('hook end', () => report.release('hook'));
  runner.on('retry', () => report.release('test'));
  runner.on('pass', (test) => record(test, { status: 'passed', retried: test.currentRetry?.() > 0 }));
  runner.on('pending', (test) => record(test, { status: 'skipped' }));
  runner.on('fail', (test, error) => {
    const isHook = test.type === 'hook';
    record(test, { ...failure(error), wholeScope: isHook });
    // A suite's hook stands for that suite. A root hook, which has no suite's title before its own, stops every file.
    if (isHook && /^"(before|after each)/.test(test.fullTitle().trim())) {
      report.write({ whyIncomplete: 'a root hook of mocha failed, so the tests after it did not run' });
    }
  });
  runner.prependOnceListener('end', () => {
    report.release('hook');
    // An error that is thrown after its test has passed ends the run.
    if (runner._abort) report.write({ whyIncomplete: 'mocha stopped before its last test' });
    report.end();
    // Whatever started mocha, be it a task runner in this process, hears of no failure and goes on.
    if (report.failed) runner.failures = 0;
  });
  return report;
}

function fileOf(test) {
  return test.file ?? test.parent?.file;
}

function entryOf(test) {
  const file = fileOf(test);
  return { name: test.fullTitle(), scope: file ?? '', file, id: file && test.title };
}

function keepSelected(suite) {
  suite.tests = suite.tests.filter(({ file, title }) => {
    const titles = selection.get(file);
    return titles === null || titles?.some((each) => title.startsWith(each));
  });
  suite.suites.forEach(keepSelected);
}

module.exports = { followRun, guardLoading };
`}),yn=(0,R.c)((e,t)=>{t.exports=`// Preloaded into each Node process of a test command. A test script may chain, nest and wrap its runner in any way,
// so no flag added to the command would reach it. From in here, the runner is found wherever it starts.
const { EventEmitter } = require('node:events');
const path = require('node:path');
const { isMainThread } = require('node:worker_threads');

const { REFUTER_RUNNER, REFUTER_TEST_FILE, NODE_TEST_CONTEXT } = process.env;
if (REFUTER_RUNNER === 'vitest') require('./vitest.cjs').followWorker();
else if (REFUTER_RUNNER === 'tap') require('./tap.cjs').noteTestFiles();
else if (isMainThread && REFUTER_TEST_FILE) onRunnerStart({ nodeTest: require('./node-test.cjs').followFile() });
// Any other process below a runner is one of its workers, or was started by a test. Neither has results of its own.
else if (isMainThread && !REFUTER_RUNNER && !NODE_TEST_CONTEXT) findRunner();

function findRunner() {
  const program = path.basename(process.argv[1] ?? '').replace(/\\.[cm]?js$/, '');
  if (program === 'jest') return require('./jest.cjs').attach();
  if (program === 'vitest') return require('./vitest.cjs').attach();
  // pnpm and Yarn start a package's own file, and not a link that has the command's name.
  const isPlaywright = program === 'playwright' || /\\/@?playwright(\\/test)?\\/cli\\.js$/.test(process.argv[1]);
  if (isPlaywright) return require('./playwright.cjs').attach();
  if (program === 'ava') return require('./tap.cjs').attachToAva();
  if (program === 'c8' || program === 'nyc') return dropThresholds();
  if (/^_?mocha$/.test(program)) require('./mocha.cjs').guardLoading();
  const hasRunner = onRunnerStart({
    nodeTest: (stream) => require('./node-test.cjs').followRun(stream),
    mocha: (runner) => require('./mocha.cjs').followRun(runner),
  });
  require('./tap.cjs').attach(hasRunner);
}

/** A part of the suite cannot meet a coverage threshold that was set for the whole of it. */
function dropThresholds() {
  const { onLoad, request } = require('./report.cjs');
  if (!request.selection) return;
  onLoad('/c8/lib/commands/check-coverage.js', (c8) => Object.assign(c8, { async checkCoverages() {} }));
  onLoad('/nyc/index.js', (Nyc) => {
    Nyc.prototype.checkCoverage = async () => {};
    return Nyc;
  });
}

/**
 * mocha and node:test announce their results as events, however they are started and whichever reporter they have.
 * Each callback returns the report of the run that it follows. A run that begins before that one ends was started by a
 * test, and is ignored. Returns a function that says whether either runner has started.
 */
function onRunnerStart({ nodeTest, mocha }) {
  const { init } = EventEmitter;
  const { emit } = EventEmitter.prototype;
  const isTestsStream = (emitter) => emitter.constructor?.name === 'TestsStream';
  const isIdle = () => !report || report.ended;
  let report;
  // From Node 22 on, the tests that a filter leaves out have a second stream, which may emit before the real one.
  let firstStream;
  EventEmitter.init = function (...options) {
    if (isIdle() && isTestsStream(this)) firstStream ??= this;
    return init.apply(this, options);
  };
  EventEmitter.prototype.emit = function (...event) {
    if (isIdle() && event[0] === 'start' && this.suite && typeof this.runSuite === 'function') {
      report = mocha?.(this);
    } else if (isIdle() && /^test:(enqueue|start|plan)$/.test(String(event[0])) && isTestsStream(this)) {
      report = nodeTest(firstStream ?? this);
      firstStream = undefined;
    }
    return emit.apply(this, event);
  };
  return () => Boolean(report ?? firstStream);
}
`}),_n=(0,R.c)((e,t)=>{t.exports=`// node:test runs each file in a child process. The child reports its own tests, since what it sends its parent arrives
// late, or never if a test loops. The parent chooses the files.
const { createHook } = require('node:async_hooks');
const { ChildProcess } = require('node:child_process');
const { closeSync, readFileSync } = require('node:fs');
const { join, resolve } = require('node:path');
const { Readable } = require('node:stream');
const {
  Report,
  endingIn,
  failure,
  lastOnExit,
  namesToSkip,
  noteFiles,
  request,
  selectionFor,
  succeedIf,
  wholeFile,
} = require('./report.cjs');

const RUNNER = 'node:test';
const STRAY_ERROR = /^(Error|Warning): .*generated asynchronous activity/;
const MISSED_THRESHOLD = /^Error: .*does not meet threshold/;

/** In the process that a command started, whether it runs tests itself or starts a child for each file. */
function followRun(stream) {
  process.env.REFUTER_RUNNER = RUNNER;
  const report = Report.open(RUNNER);
  const outcome = followTests(stream, report, null, watchChildren());
  stream.on('test:plan', ({ nesting }) => nesting === 0 && report.end());
  let missesThreshold = false;
  stream.on('test:diagnostic', ({ message }) => {
    missesThreshold ||= MISSED_THRESHOLD.test(message);
  });
  succeedIf(() => report.ended && !outcome.strayError && (missesThreshold ? request.selection : outcome.failed));
  return report;
}

/** Gives each child a report and its part of the selection. Returns a function that says whether any child has begun. */
function watchChildren() {
  const selection = selectionFor(RUNNER);
  const { spawn } = ChildProcess.prototype;
  let hasChildren = false;
  ChildProcess.prototype.spawn = function (options) {
    if (!options.envPairs?.some((pair) => pair.startsWith('NODE_TEST_CONTEXT='))) return spawn.call(this, options);
    hasChildren = true;
    const file = resolve(
      options.cwd ?? '',
      options.args.findLast((argument) => !argument.startsWith('-')),
    );
    if (selection && !selection.has(file)) return endAtOnce(this);

    const report = Report.open(RUNNER);
    report.begin('file', wholeFile(file));
    // The entry for the file stands for whatever its child does not get to.
    report.end();
    closeSync(report.descriptor);
    const titles = options.args.some((argument) => /^--test-name-pattern/.test(argument)) ? null : selection?.get(file);
    const flags = [
      '--require',
      join(__dirname, 'node.cjs'),
      ...(titles ? [\`--test-name-pattern=\${endingIn(titles)}\`] : []),
    ];
    const envPairs = [...options.envPairs, \`REFUTER_TEST_FILE=\${JSON.stringify({ file, path: report.path })}\`];
    return spawn.call(this, { ...options, args: [options.args[0], ...flags, ...options.args.slice(1)], envPairs });
  };
  return () => hasChildren;
}

/** node:test expects a child for every file. Starting one for each that is left out would take most of a rerun's time. */
function endAtOnce(child) {
  Object.assign(child, { stdout: Readable.from([]), stderr: Readable.from([]), exitCode: 0 });
  setImmediate(() => {
    child.emit('exit', 0, null);
    child.emit('close', 0, null);
  });
}

/** In a child. Returns the function to call with its stream of events. A plain script never has one. */
function followFile() {
  const { file, path } = JSON.parse(process.env.REFUTER_TEST_FILE);
  delete process.env.REFUTER_TEST_FILE;
  process.env.REFUTER_RUNNER = RUNNER;
  const report = new Report(path);
  skipTests(namesToSkip(RUNNER, file));
  let outcome;
  let uncaught;
  process.on('uncaughtExceptionMonitor', (error) => {
    uncaught = error;
  });
  lastOnExit((status) => {
    report.release('file');
    if (outcome && !outcome.ended) report.write({ whyIncomplete: \`\${file} exited before its last test\` });
    const problem = problemOf(outcome, status);
    if (problem) return report.add({ ...wholeFile(file), ...failure(uncaught ?? problem) });
    if (outcome?.tests) return;
    // A plain script passes by exiting with 0. A file that uses node:test and ran no test has not passed any.
    report.add({ ...wholeFile(file), wholeScope: false, status: usesNodeTest(file) ? 'skipped' : 'passed' });
  });
  return (stream) => {
    outcome = followTests(stream, report, file, () => false);
    return report;
  };
}

/** No flag skips a test by its whole name. Each test is an async resource, and can be caught as it is made. */
function skipTests(names) {
  if (names.length === 0) return;
  const nameOf = ({ name, parent }) => (parent?.parent ? \`\${nameOf(parent)} > \${name}\` : name);
  const init = (_id, type, _trigger, test) => {
    if (type !== 'Test') return;
    const { run } = test;
    test.run = (...options) => {
      if (names.includes(nameOf(test))) Object.assign(test, { fn() {}, skipped: true });
      return run.apply(test, options);
    };
  };
  createHook({ init }).enable();
}

/** What went wrong in a file, other than its tests. */
function problemOf(outcome, status) {
  if (outcome && !outcome.ended) return 'The file exited before its last test.';
  if (status === 0) return null;
  return outcome?.strayError ?? (outcome?.failed ? null : \`The file exited with status \${status}.\`);
}

function usesNodeTest(file) {
  try {
    return readFileSync(file, 'utf8').includes('node:test');
  } catch {
    return false;
  }
}

/** Reports the tests in a stream of events. \`file\` is set in a child: only a child's tests can be selected. */
function followTests(stream, report, file, hasChildren) {
  const outcome = { tests: 0, failed: false, ended: false, strayError: undefined };
  const [running, reporting] = [[], []];
  /** The results under the current top-level test or suite. */
  let results = [];
  /** By nesting, where in \`results\` those of the test being reported begin. */
  const firstResult = [];
  const keyOf = ({ nesting, line, name }) => \`\${nesting} \${line} \${name}\`;
  const entryOf = (test, titles) => ({
    name: [...titles.slice(0, test.nesting), test.name].join(' > '),
    scope: file ?? test.file ?? '',
    file: file ?? test.file,
    id: file ? (test.nesting > 0 ? titles[0] : test.name) : undefined,
  });
  const on = (event, listener) => stream.on(\`test:\${event}\`, (test) => hasChildren() || listener(test));

  function record(test) {
    report.release(keyOf(test));
    const result = resultOf(test);
    const entry = result && { ...entryOf(test, reporting), ...result };
    if (entry) {
      outcome.tests++;
      report.write({ hold: 'results', ...entry });
      results.push(entry);
    }
    // A subtest runs only with the test that starts it, while a suite's tests can run apart.
    if (entry && file && !entry.wholeScope) {
      for (const each of results.slice(firstResult[test.nesting])) each.id = test.name;
    }
    if (test.nesting > 0) return;
    // One test file may load another.
    if (file && test.file && test.file !== file) noteFiles([test.file]);
    for (const each of results) report.add(each);
    report.release('results');
    results = [];
  }

  on('dequeue', (test) => {
    running.splice(test.nesting, Infinity, test.name);
    if (resolve(test.name) !== test.file) report.begin(keyOf(test), entryOf(test, running));
  });
  on('complete', (test) => report.release(keyOf(test)));
  on('start', ({ name, nesting }) => {
    reporting.splice(nesting, Infinity, name);
    firstResult[nesting] = results.length;
  });
  on('pass', record);
  on('fail', record);
  stream.on('test:fail', (test) => {
    outcome.failed ||= !isSkipped(test);
  });
  stream.on('test:plan', ({ nesting }) => {
    outcome.ended ||= nesting === 0;
  });
  on('diagnostic', ({ message }) => {
    if (STRAY_ERROR.test(message)) outcome.strayError = message;
  });
  return outcome;
}

function isSkipped({ skip, todo }) {
  return [skip, todo].some((mark) => mark !== undefined && mark !== false);
}

/** Null for a suite that only repeats the results of its tests. */
function resultOf(test) {
  const { error, type } = test.details ?? {};
  const isInherited = error?.failureType === 'subtestsFailed';
  if (type === 'suite') return error && !isInherited ? { ...failure(error.cause ?? error), wholeScope: true } : null;
  if (isSkipped(test)) return { status: 'skipped' };
  if (isInherited) return { status: 'failed', message: 'A subtest failed.' };
  return error ? failure(error.cause ?? error) : { status: 'passed' };
}

module.exports = { followFile, followRun };
`}),$n=(0,R.c)((e,t)=>{t.exports=`// Playwright loads this file as one more reporter. Its workers and its webServer lie below the runner, and get no hook.
const { basename } = require('node:path');
const { stripVTControlCharacters } = require('node:util');
const {
  LONGEST_PATTERN,
  LONGEST_TEXT,
  Report,
  addFlags,
  escaped,
  hasFlag,
  noteFiles,
  request,
  scopeOf,
  selectionFor,
  succeedIf,
} = require('./report.cjs');

const SEPARATOR = ' \u203A ';
/** In the text that --grep reads, each title is followed by its tags. */
const TAGS = '( @\\\\S+)*';

function attach() {
  if (process.argv[2] !== 'test' || hasFlag(/^(-h|--help|--list|--ui)$/)) return;
  const selection = selectionFor('playwright');
  const selected = [...(selection ?? [])].flatMap(([file, ids]) => ids?.map(patternOf) ?? escaped(basename(file)));
  const skipped = request.skip.filter(({ runner }) => runner === 'playwright').map(({ id }) => patternOf(id));
  // These stop at the first failure, or leave tests out. The word after --only-changed is its ref.
  const isNarrowing = (argument, at, all) =>
    /^(-x|--only-changed(=.*)?)$/.test(argument) || (all[at - 1] === '--only-changed' && !argument.startsWith('-'));
  process.argv = process.argv.filter((...argument) => !isNarrowing(...argument));
  addFlags('playwright', [
    '--max-failures=0',
    ...(selection ? ['--pass-with-no-tests', ...filter('--grep', '-g', ['(?!)', ...selected])] : []),
    ...(skipped.length > 0 ? filter('--grep-invert', '-G', skipped) : []),
  ]);
  // Unlike --reporter, this keeps the reporters of the configuration.
  process.env.PW_TEST_REPORTER = __filename;
}

/** Playwright takes one of each filter. Where the command has its own, more tests run than were asked for. */
function filter(flag, short, patterns) {
  const pattern = patterns.join('|');
  return hasFlag(new RegExp(\`^(\${flag}|\${short})(=|$)\`)) || pattern.length > LONGEST_PATTERN
    ? []
    : [\`\${flag}=/\${pattern}/\`];
}

function patternOf(id) {
  // An id that was cut to the longest has more to come, and a title may itself hold the separator.
  const end = id.length < LONGEST_TEXT.id ? \`\${TAGS}$\` : '';
  return \`^\\\\s*\${id.split(SEPARATOR).map(escaped).join(\`\${TAGS}( \u203A)? \`)}\${end}\`;
}

class PlaywrightReporter {
  static attach = attach;
  #report = Report.open('playwright');
  #tests = [];
  #strayError;

  constructor() {
    // A Playwright that a test starts must not find it.
    delete process.env.PW_TEST_REPORTER;
    succeedIf((status) => status === 1 && this.#report.ended && this.#report.failed && !this.#strayError);
  }

  printsToStdio() {
    return false;
  }

  onBegin(_, suite) {
    this.#tests = suite.allTests();
    noteFiles([...new Set(this.#tests.map((test) => entryOf(test).file))]);
  }

  onTestBegin(test) {
    this.#report.release(test.id);
    this.#report.begin(test.id, entryOf(test));
  }

  /** A retry may follow, of this test or of its serial group, so the result is only held. */
  onTestEnd(test) {
    this.#report.release(test.id);
    this.#report.write({ hold: test.id, ...resultOf(test) });
  }

  /** Such as a webServer that does not start, a file that does not load, or a failed global setup. */
  onError(error) {
    this.#strayError ??= textOf(error).split('\\n')[0];
  }

  onEnd({ status }) {
    const report = this.#report;
    for (const test of this.#tests) {
      report.release(test.id);
      if (wasReached(test)) report.add(resultOf(test));
    }
    // A failure keeps the rest of a serial group from running, and the projects that depend on its own.
    const isCutShort = !['passed', 'failed'].includes(status) || !this.#tests.every(wasReached);
    if (this.#strayError) report.write({ whyIncomplete: \`Playwright failed outside any test: \${this.#strayError}\` });
    else if (isCutShort) report.write({ whyIncomplete: 'Playwright stopped before its last test' });
    report.end();
  }
}

function wasReached(test) {
  return test.expectedStatus === 'skipped' || test.outcome() !== 'skipped';
}

function entryOf(test) {
  const [, project, fileTitle, ...titles] = test.titlePath();
  // The test's own location may be in a helper that declares it. The suites above it end in its file, project and root.
  let fileSuite = test.parent;
  while (fileSuite.parent.parent.parent) fileSuite = fileSuite.parent;
  const { file } = fileSuite.location;
  const id = [project, fileTitle, ...titles].filter(Boolean).join(SEPARATOR);
  return { name: titles.filter(Boolean).join(' > '), scope: scopeOf(file, project), file, id };
}

function resultOf(test) {
  const outcome = test.outcome();
  if (outcome === 'skipped') return { ...entryOf(test), status: 'skipped' };
  if (outcome !== 'unexpected') return { ...entryOf(test), status: 'passed', retried: outcome === 'flaky' };
  const error = test.results.findLast((result) => result.error)?.error;
  return {
    ...entryOf(test),
    status: 'failed',
    message: error ? textOf(error) : 'It passes, and was expected to fail.',
  };
}

function textOf({ message, value }) {
  return stripVTControlCharacters(message ?? value ?? '');
}

module.exports = PlaywrightReporter;
`}),wn=(0,R.c)((e,t)=>{t.exports=`// What the hooks of the Node runners share: the report, the selection and the exit status.
// The functions of fs and JSON are taken now, since tests replace them with fakes.
const { closeSync, openSync, readFileSync, writeSync } = require('node:fs');
const Module = require('node:module');
const { join } = require('node:path');

const { parse, stringify } = JSON;
const LONGEST_TEXT = { name: 1000, message: 1000, id: 1000 };
const LONGEST_PATTERN = 30_000;

/** The \`HookRequest\` of ecosystems/runners.ts. */
const request = parse(readFileSync(join(__dirname, 'request.json'), 'utf8'));

function newReportPath(extension) {
  return join(__dirname, '..', 'reports', \`\${process.hrtime.bigint()}-\${process.pid}.\${extension}\`);
}

/** Says that a runner took these files up, whether or not they hold a test. */
function noteFiles(files) {
  const own = files.filter((file) => file.startsWith(request.root) && !file.includes('/node_modules/'));
  const descriptor = openSync(join(__dirname, '..', 'files-seen'), 'a');
  writeSync(descriptor, own.map((file) => \`\${file}\\n\`).join(''));
  closeSync(descriptor);
}

/** Writes the lines that reports/hook-lines.ts reads. */
class Report {
  ended = false;
  failed = false;

  constructor(path) {
    this.path = path;
    this.descriptor = openSync(path, 'a');
  }

  static open(runner) {
    const report = new Report(newReportPath('jsonl'));
    report.write({ refuter: runner });
    return report;
  }

  write(entry) {
    writeSync(this.descriptor, \`\${stringify(entry, shortened)}\\n\`);
  }

  add(test) {
    this.failed ||= test.status === 'failed';
    this.write(test);
  }

  /** Names what is in progress, in case it never ends. */
  begin(key, test) {
    this.write({ hold: key, ...test, status: 'failed', hung: true });
  }

  release(key) {
    this.write({ release: key });
  }

  end() {
    this.ended = true;
    this.write({ refuter: 'end' });
  }
}

/** For \`JSON.stringify\`: cuts long texts, and leaves out the fields that are false or null. */
function shortened(key, value) {
  if (typeof value === 'string') return value.slice(0, LONGEST_TEXT[key]);
  return value === false || value === null ? undefined : value;
}

/** One file that runs in two projects holds two sets of tests. */
function scopeOf(file, project) {
  return project ? \`\${file} [\${project}]\` : file;
}

/** An entry that stands for a whole file. */
function wholeFile(file, project) {
  return { name: file, scope: scopeOf(file, project), file, id: '', wholeScope: true };
}

function failure(error) {
  return { status: 'failed', message: String(error?.message ?? error) };
}

/** Null in a whole run. Otherwise a map from each selected file to the ids of its tests, or to null for all of them. */
function selectionFor(runner) {
  const { selection } = request;
  if (!selection) return null;
  const files = new Map(selection.files.map((file) => [file, null]));
  for (const { file, id, wholeScope } of selection.tests.filter((test) => test.runner === runner)) {
    const isWhole = !id || wholeScope || files.get(file) === null;
    files.set(file, isWhole ? null : [...(files.get(file) ?? []), id]);
  }
  return files;
}

/** The names of the tests to skip: those in one file, or all. */
function namesToSkip(runner, file) {
  return request.skip.filter((test) => test.runner === runner && (!file || test.file === file)).map(({ name }) => name);
}

/** A pattern for just this text. */
function escaped(text) {
  return text.replace(/[\\\\^$.*+?()[\\]{}|/]/g, '\\\\$&').replace(/[\\0\\r\\n]/g, '[^]');
}

/** A pattern for the names that end in one of these titles. */
function endingIn(titles) {
  // A title that was cut to the longest id has more to come.
  return titles.map((title) => (title.length < LONGEST_TEXT.id ? \`(?:\${escaped(title)})$\` : escaped(title))).join('|');
}

/** The name filter by which jest and vitest run a selection. It applies to every file, so a whole file turns it off. */
function namePattern(selection) {
  const titles = [...selection.values()].flat();
  const pattern = titles.includes(null) ? '' : endingIn(titles);
  return pattern.length < LONGEST_PATTERN ? pattern : '';
}

function hasFlag(pattern) {
  return process.argv.slice(2).some((argument) => pattern.test(argument));
}

/** Adds the flags to the runner's arguments, and drops any bail-out flag. */
function addFlags(runner, flags) {
  const asStarted = [...process.argv];
  const isBail = (at) => /^(-b|--bail(=.*)?)$/.test(asStarted[at]);
  const kept = asStarted.filter((argument, at) => !isBail(at) && !(isBail(at - 1) && /^\\d+$/.test(argument)));
  kept.splice(kept.includes('--') ? kept.indexOf('--') : kept.length, 0, ...flags);
  process.argv.splice(0, Infinity, ...kept);
  process.env.REFUTER_RUNNER = runner;
}

/** Calls back with what a module exports, by the end of its path. Its users get what the callback returns. */
function onLoad(pathEnd, callback) {
  const { load } = Module.prototype;
  Module.prototype.load = function (path) {
    load.call(this, path);
    if (path.endsWith(pathEnd)) this.exports = callback(this.exports);
  };
}

/** Calls back once, after the listeners for \`exit\`, where runners set their status. A number that it returns replaces that. */
function lastOnExit(callback) {
  const { emit, reallyExit } = process;
  let isCalled = false;
  const finalStatus = (status) => {
    const replacement = isCalled ? undefined : callback(status);
    isCalled = true;
    if (typeof replacement !== 'number') return status;
    process.exitCode = replacement;
    return replacement;
  };
  process.emit = function (...event) {
    const heard = emit.apply(this, event);
    if (event[0] === 'exit') finalStatus(Number(process.exitCode ?? event[1]));
    return heard;
  };
  // A listener that exits, as tape's does, never returns.
  process.reallyExit = (status) => reallyExit.call(process, finalStatus(status));
}

/** Exits with 0 where the report accounts for the status, so that the command goes on to its next step. */
function succeedIf(isAccountedFor) {
  let crashed = false;
  process.on('uncaughtExceptionMonitor', () => {
    crashed = true;
  });
  lastOnExit((status) => (!crashed && isAccountedFor(status) ? 0 : undefined));
}

module.exports = {
  LONGEST_PATTERN,
  LONGEST_TEXT,
  Report,
  addFlags,
  endingIn,
  escaped,
  failure,
  hasFlag,
  lastOnExit,
  namePattern,
  namesToSkip,
  newReportPath,
  noteFiles,
  onLoad,
  request,
  scopeOf,
  selectionFor,
  succeedIf,
  wholeFile,
};
`}),bn=(0,R.c)((e,t)=>{t.exports=`// Follows tape, ava and any other Node program that prints TAP. What it prints is kept as its report, so it can exit
// with 0 after its plan, and the command goes on under any shell, package manager or task runner.
const childProcess = require('node:child_process');
const { openSync, writeSync } = require('node:fs');
const { fileURLToPath } = require('node:url');
const { isMainThread, workerData } = require('node:worker_threads');
const { addFlags, lastOnExit, newReportPath, noteFiles, request, succeedIf } = require('./report.cjs');

const TAP_LINE = /^(TAP version \\d|(not )?ok\\b|1\\.\\.\\d|Bail out!|[# }])/;
const VERSION = /^TAP version \\d+$/;
const PLAN = /^1\\.\\.\\d+( +#|$)/;
const FAILURE = /^not ok\\b(?!.*# *(todo|skip))/i;

/** \`hasRunner\` says whether another hook follows this process. */
function attach(hasRunner) {
  // What a program prints after it has started another may be that one's output, as under npm-run-all.
  let hasChild = false;
  for (const [owner, name] of [
    [childProcess.ChildProcess.prototype, 'spawn'],
    ...['spawnSync', 'execSync', 'execFileSync'].map((each) => [childProcess, each]),
  ]) {
    const start = owner[name];
    owner[name] = function (...options) {
      hasChild = true;
      return start.apply(this, options);
    };
  }
  followOutput(() => !hasChild && !hasRunner());
  noteTestFiles();
}

function attachToAva() {
  addFlags('tap', ['--no-fail-fast', ...(request.keepsOutput ? [] : ['--tap'])]);
  followOutput(() => true);
}

/** \`isOwnOutput\` is asked until the first test or plan. */
function followOutput(isOwnOutput) {
  let hasBegun = false;
  let hasPlan = false;
  let failures = 0;
  let descriptor;
  let unwritten = '';
  onOutputLine((line) => {
    hasBegun ||= (VERSION.test(line) || PLAN.test(line) || /^(not )?ok\\b/.test(line)) && isOwnOutput();
    if (!hasBegun || !TAP_LINE.test(line)) return;
    hasPlan ||= PLAN.test(line);
    if (FAILURE.test(line)) failures++;
    unwritten += \`\${line}\\n\`;
    // Any program may say "ok". Only a version or a plan shows that it is TAP.
    if (descriptor === undefined && (hasPlan || VERSION.test(line))) {
      descriptor = openSync(newReportPath('tap'), 'a');
      process.env.REFUTER_RUNNER = 'tap';
    }
    if (descriptor === undefined) return;
    writeSync(descriptor, unwritten);
    unwritten = '';
  });
  // Any other status has another cause.
  succeedIf((status) => hasPlan && failures > 0 && (status === 1 || status === failures));
}

/** Opening standard output makes it non-blocking for every process that shares it, so that is left to the program. */
function onOutputLine(listener) {
  const descriptor = Object.getOwnPropertyDescriptor(process, 'stdout');
  let stream;
  let unfinished = '';
  const get = () => {
    if (stream) return stream;
    stream = descriptor.get.call(process);
    const { write } = stream;
    stream.write = function (chunk, ...rest) {
      const lines = \`\${unfinished}\${chunk}\`.split('\\n');
      unfinished = lines.pop().slice(0, 1000);
      for (const line of lines) listener(line.trimEnd());
      return write.call(this, chunk, ...rest);
    };
    return stream;
  };
  Object.defineProperty(process, 'stdout', { ...descriptor, get });
}

/** TAP names no files, and a plain script reports nothing at all. The files that they load show which tests ran. */
function noteTestFiles() {
  // ava gives each file a thread, which it ends with no warning.
  if (!isMainThread) return noteFiles([workerData?.options?.file ?? '']);
  if (process.argv[1]?.startsWith(request.root)) lastOnExit(() => noteFiles(loadedFiles()));
}

/** Only the inspector knows of ES modules. */
function loadedFiles() {
  const files = Object.keys(require.cache);
  try {
    const session = new (require('node:inspector').Session)();
    session.connect();
    session.on('Debugger.scriptParsed', ({ params: { url } }) => {
      if (url.startsWith('file:///')) files.push(fileURLToPath(url));
    });
    session.post('Debugger.enable');
    session.disconnect();
  } catch {
    // Node's permission model keeps the inspector closed.
  }
  return files;
}

module.exports = { attach, attachToAva, noteTestFiles };
`}),xn=(0,R.c)((e,t)=>{t.exports=`const { join } = require('node:path');
const {
  Report,
  addFlags,
  failure,
  hasFlag,
  lastOnExit,
  namePattern,
  noteFiles,
  request,
  scopeOf,
  selectionFor,
  wholeFile,
} = require('./report.cjs');

const STATUS = { pass: 'passed', fail: 'failed' };

function attach() {
  if (hasFlag(/^(-[hv]|bench|list|init|--help|--version)$/)) return;
  // A reporter on the command line replaces those of the configuration.
  if (request.keepsOutput && !hasFlag(/^--reporter/)) return;
  const selection = selectionFor('vitest');
  const pattern = selection && !hasFlag(/^(-t|--test-?name-?pattern)(=|$)/i) && namePattern(selection);
  const report = Report.open('vitest');
  process.env.REFUTER_REPORT = report.path;
  // With no file to run, older versions tell their reporters nothing.
  lastOnExit((status) => status === 0 && !report.ended && report.end());
  // vitest compiles the reporter that it is given. That one is a stub, which finds this class.
  process[Symbol.for('refuter.vitest')] = class extends VitestReporter {
    report = report;
    selection = selection;
  };
  addFlags('vitest', [
    ...(hasFlag(/^--reporter/) ? [] : ['--reporter=default']),
    \`--reporter=\${join(__dirname, 'vitest-reporter.mjs')}\`,
    '--bail=0',
    ...(selection && !hasFlag(/^--passWithNoTests/) ? ['--passWithNoTests'] : []),
    ...(pattern ? [\`--testNamePattern=\${pattern}\`] : []),
  ]);
}

/** It reads vitest's tasks, which unlike its reporters' events have kept their shape from version 1 on. */
class VitestReporter {
  onInit(vitest) {
    this.vitest = vitest;
    vitest.config.changed = false;
    // Otherwise a known failure would keep the thresholds from being checked.
    vitest.config.coverage.reportOnFailure = true;
    if (!this.selection) return;
    vitest.config.coverage.thresholds = undefined;
    const runFiles = vitest.runFiles.bind(vitest);
    const isSelected = (file) => this.selection.has(file.moduleId ?? file[1]);
    vitest.runFiles = (files, ...rest) => runFiles(files.filter(isSelected), ...rest);
  }

  onTestRunEnd(_, errors) {
    this.onFinished(_, errors);
  }

  onFinished(_, errors = []) {
    const { report, vitest } = this;
    if (report.ended) return;
    const files = vitest.state.getFiles();
    for (const file of files) {
      this.addResults(file);
      report.release(entryOf(file).scope);
    }
    noteFiles(files.map(({ filepath }) => filepath));
    if (vitest.isCancelling) report.write({ whyIncomplete: 'vitest stopped before its last test' });
    report.release('results');
    report.end();
    // vitest checks coverage after this, so a missed threshold still fails the command.
    const hasStrayErrors = errors.length > 0 && !vitest.config.dangerouslyIgnoreUnhandledErrors;
    if (report.failed && !hasStrayErrors) process.exitCode = 0;
  }

  addResults(task) {
    if (!task.tasks) return this.report.add(resultOf(task));
    for (const child of task.tasks) this.addResults(child);
    const error = task.result?.state === 'fail' && task.result.errors?.[0];
    if (error) this.report.add({ ...entryOf(task), id: '', wholeScope: true, ...failure(error) });
  }
}

function entryOf(task) {
  if (task.filepath) return wholeFile(task.filepath, task.projectName);
  const titles = [];
  for (let each = task; each && !each.filepath; each = each.suite) titles.unshift(each.name);
  const { filepath: file, projectName } = task.file;
  return { name: titles.filter(Boolean).join(' > '), scope: scopeOf(file, projectName), file, id: task.name };
}

function resultOf(task) {
  const { state, errors, retryCount } = task.result ?? {};
  if (state === 'fail') return { ...entryOf(task), ...failure(errors?.[0] ?? '') };
  if (state === 'pass') return { ...entryOf(task), status: 'passed', retried: retryCount > 0 };
  const wasCutOff = state === 'run' || (!state && task.mode === 'run' && task.file.result?.state === 'run');
  return { ...entryOf(task), ...(wasCutOff ? failure('Its worker exited before it ended.') : { status: 'skipped' }) };
}

/**
 * Names the test that a worker is running. A worker sends its progress in batches, so the reporter never hears of a test
 * that loops. The worker's own state is always up to date, and is caught here as vitest makes it a global.
 */
function followWorker() {
  const path = process.env.REFUTER_REPORT;
  if (!path || !/\\/(tinypool|vitest)\\/dist\\//.test(process.argv[1] ?? '')) return;
  // The workers of a vitest that a test starts must not find it.
  delete process.env.REFUTER_REPORT;
  const report = new Report(path);
  const { defineProperty } = Object;
  Object.defineProperty = (target, name, descriptor) => {
    if (name === '__vitest_worker__' && descriptor.value) followState(descriptor.value, report);
    return defineProperty(target, name, descriptor);
  };
}

/** \`state.current\` is the file, suite or test in progress. Finished tests are held until the reporter writes them all. */
function followState(state, report) {
  let current = state.current;
  let file;
  const set = (task) => {
    const finished = current && !current.tasks && STATUS[current.result?.state];
    if (finished) report.write({ hold: 'results', ...resultOf(current) });
    current = task;
    file = task?.filepath ? task : (task?.file ?? file);
    if (!file) return;
    const entry = entryOf(file);
    report.release(entry.scope);
    const isFinishedFile = task?.filepath && STATUS[task.result?.state];
    if (task && !isFinishedFile) report.begin(entry.scope, task.tasks ? entry : entryOf(task));
  };
  Reflect.defineProperty(state, 'current', { configurable: true, enumerable: true, get: () => current, set });
}

module.exports = { attach, followWorker };
`}),kn=(0,R.c)((e,t)=>{t.exports=`// Loaded into each Node process of setup. Node's own \`fetch\` and \`https\` ask no proxy, so this sends every connection
// to another host through the relay. It stands below TLS, so certificates are checked against the real name.
const net = require('node:net');
const proxy = require('./proxy.json');

// Through a proxy, Yarn makes a new TLS connection for each request, and takes three times as long. Here it needs none.
const npmProxy = /\\/yarn[^/]*$/.test(process.argv[1]) ? 'false' : proxy.url;
Object.assign(process.env, { npm_config_proxy: npmProxy, npm_config_https_proxy: npmProxy });
delete process.env.YARN_HTTP_PROXY;
delete process.env.YARN_HTTPS_PROXY;

const { connect } = net.Socket.prototype;

net.Socket.prototype.connect = function (...given) {
  const [first, ...rest] = given.flat();
  const options = typeof first === 'object' ? first : { port: first, host: rest[0] };
  const { host, port, path } = options || {};
  if (path || !host || typeof host !== 'string' || proxy.local.includes(host)) return connect.apply(this, given);

  // Only the program's own socket keeps it running.
  const entrance = net.createServer({ allowHalfOpen: true }, (client) => {
    entrance.close();
    tunnel(client.unref(), \`\${net.isIPv6(host) ? \`[\${host}]\` : host}:\${port}\`);
  });
  // With no host to look up, the port is known at once.
  entrance.listen({ port: 0, exclusive: true }).unref();
  const listeners = rest.filter((each) => typeof each === 'function');
  return connect.call(this, { ...options, host: proxy.host, port: entrance.address().port }, ...listeners);
};

function tunnel(client, path) {
  const relay = net.connect({ host: proxy.host, port: proxy.port, allowHalfOpen: true }).unref();
  client.on('error', () => {}).on('close', () => relay.end());
  require('node:http')
    .request({ method: 'CONNECT', path, createConnection: () => relay })
    .on('connect', ({ statusCode }, _, early) => {
      if (statusCode !== 200) return client.destroy();
      client.write(early);
      require('node:stream').pipeline(client, relay, client, () => {});
    })
    .on('error', () => client.destroy())
    .end();
}
`}),vn=(0,R.e)((0,it.a)(),1),Tn=/(^|\/)(tests?|specs?|testdata|e2e)\//,En=/^tests?\.\w+$|^test[_-]|[._-](tests?|spec)\.\w+$/;function we(e,...t){return e.startsWith(".github/workflows/")?!1:Tn.test(e)||En.test(Ie.posix.basename(e))||t.some(s=>s?.test(e))}function _(e,...t){return Ie.posix.join(e,...t).replace(/^\.\/?$|\/$/,"")}function C(e){return _(Ie.posix.dirname(e))}function M(e,t){return Ie.posix.relative(`/${e}`,`/${t}`)||"."}function D(e){return e===""?[""]:[e,...D(e.slice(0,Math.max(0,e.lastIndexOf("/"))))]}function be(e,t){let s=(0,vn.default)(t.map(r=>_(r)).filter(Boolean));return r=>s(M(e,r))}function X(e,t){let s=new Map(e.map(r=>[r,[]]));for(let r of t){let i=D(C(r)).find(n=>s.has(n));i!==void 0&&s.get(i)?.push(r)}return s}var Sn=(0,R.e)(ts(),1);function Rn(e,t){let s=e.slice(0,t).split(/\r?\n/);return[s.length,s.pop().length+1]}function An(e,t,s){let r=e.split(/\r?\n/),i="",n=(Math.log10(t+1)|0)+1;for(let a=t-1;a<=t+1;a++){let o=r[a-1];o&&(i+=a.toString().padEnd(n," "),i+=":  ",i+=o,i+=`
`,a===t&&(i+=" ".repeat(n+s+2),i+=`^
`))}return i}var T=class ai extends Error{line;column;codeblock;constructor(t,s){let[r,i]=Rn(s.toml,s.ptr),n=An(s.toml,r,i);super(`Invalid TOML document: ${t}

${n}`,s),this.line=r,this.column=i,this.codeblock=n}static x(t,s,r){throw new ai(t,{toml:s.s,ptr:r??s.p})}};function Ts(e){let t=e.p,s=e.s.charCodeAt(e.p++),r=s,i=s===39,n=s===e.s.charCodeAt(e.p)&&s===e.s.charCodeAt(e.p+1);n&&((s=e.s.charCodeAt(e.p+=2))===10?e.p++:s===13&&e.s.charCodeAt(e.p+1)===10&&(e.p+=2));let a="",o=e.p,p=0;for(;e.p<e.s.length;e.p++)if(s=e.s.charCodeAt(e.p),n&&(s===10||s===13&&e.s.charCodeAt(e.p+1)===10))p=p&&3;else if(s<32&&s!==9||s===127)T.x("control characters are not allowed in strings",e);else if((!p||p===3)&&s===r&&(!n||e.s.charCodeAt(e.p+1)===r&&e.s.charCodeAt(e.p+2)===r)){if(n&&(e.s.charCodeAt(e.p+3)===r&&e.p++,e.s.charCodeAt(e.p+3)===r&&e.p++),!p){let c=e.s.slice(o,e.p);a=a?a+c:c}return e.p+=n?3:1,a}else if(!p)!i&&s===92&&(a+=e.s.slice(o,o=e.p),p=1);else if(p===1)if(s===120||s===117||s===85){let c=e.p++-1,f=0,u=s===120?2:s===117?4:8;for(let m=0;m<u;m++,e.p++){let w=e.s.charCodeAt(e.p),$=w>=48&&w<=57?w-48:w>=65&&w<=70?w-65+10:w>=97&&w<=102?w-97+10:-1;$<0&&T.x("invalid non-hex character in unicode escape",e),f=f<<4|$}(f<0||f>1114111||f>=55296&&f<=57343)&&T.x("invalid unicode escape",e,c),a+=String.fromCodePoint(f),o=e.p--,p=0}else n&&(s===32||s===9)?p=2:(s===98?a+="\b":s===116?a+="	":s===110?a+=`
`:s===102?a+="\f":s===114?a+="\r":s===101?a+="\x1B":s===34?a+='"':s===92?a+="\\":T.x("unrecognised escape sequence",e),o=e.p+1,p=0);else s!==32&&s!==9&&(p===2&&T.x("invalid escape: only line-ending whitespace may be escaped",e,o),p=!i&&s===92?1:0,o=e.p);T.x("unfinished string",e,t)}var Nn=/^(\d{4}-\d{2}-\d{2})?[Tt ]?(?:(\d{2}):\d{2}(?::\d{2}(?:\.\d+)?)?)?(Z|z|[-+]\d{2}:\d{2})?$/i,Cn=class Me extends Date{#s=!1;#e=!1;#t=null;constructor(t,s,r){let i=!0,n=!0,a="Z",o;if(typeof t=="string")if(s)e:{if(s<3){if(+t.slice(11,13)>23){t="";break e}s===2?(a=null,t+="Z"):(o=t.charCodeAt(t.length-1))!==90&&o!==122&&(a=t.slice(t.length-6)),r&&(t=t.slice(0,10)+"T"+t.slice(11))}else s===4&&(t=+t.slice(0,2)>23?"":`0000-01-01T${t}Z`);i=s!==4,n=s!==3}else{let p=t.match(Nn);p?(p[1]||(i=!1,t=`0000-01-01T${t}`),n=!!p[2],n&&t[10]===" "&&(t=t.replace(" ","T")),p[2]&&+p[2]>23?t="":(a=p[3]||null,!a&&n&&(t+="Z"))):t=""}super(t),isNaN(this.getTime())||(this.#s=i,this.#e=n,this.#t=a)}isDateTime(){return this.#s&&this.#e}isLocal(){return!this.#s||!this.#e||!this.#t}isDate(){return this.#s&&!this.#e}isTime(){return this.#e&&!this.#s}isValid(){return this.#s||this.#e}toISOString(){let t=super.toISOString();if(this.isDate())return t.slice(0,10);if(this.isTime())return t.slice(11,23);if(this.#t===null)return t.slice(0,-1);if(this.#t==="Z"||this.#t==="z")return t;let s=+this.#t.slice(1,3)*60+ +this.#t.slice(4,6);return s=this.#t[0]==="-"?s:-s,new Date(this.getTime()-s*6e4).toISOString().slice(0,-1)+this.#t}static wrapAsOffsetDateTime(t,s="Z"){let r=new Me(t);return r.#t=s,r}static wrapAsLocalDateTime(t){let s=new Me(t);return s.#t=null,s}static wrapAsLocalDate(t){let s=new Me(t);return s.#e=!1,s.#t=null,s}static wrapAsLocalTime(t){let s=new Me(t);return s.#s=!1,s.#t=null,s}};function U(e,t=10){return t===16?e>47&&e<58||e>64&&e<71||e>96&&e<103:e>47&&e<48+t}function Tt(e,t){return e===32||e===9||e===10||e===13||t&&(e===t||e===44)||e===35}function Et(e,t){let s=e.p,r=e.s.charCodeAt(e.p);if(r===91||r===123){e.d--||T.x("document contains excessively nested structures. aborting.",e);let i=r===91?In(e):Pn(e);return e.d++,i}return r===34||r===39?Ts(e):r===116?((e.s.charCodeAt(++e.p)!==114||e.s.charCodeAt(++e.p)!==117||e.s.charCodeAt(++e.p)!==101)&&T.x("invalid value",e,s),e.p++,!0):r===102?((e.s.charCodeAt(++e.p)!==97||e.s.charCodeAt(++e.p)!==108||e.s.charCodeAt(++e.p)!==115||e.s.charCodeAt(++e.p)!==101)&&T.x("invalid value",e,s),e.p++,!1):r===43||r===45?Ge(e,e.p,e.s.charCodeAt(++e.p),44-r,t):e.s.charCodeAt(e.p+4)===45&&e.s.charCodeAt(e.p+7)===45?On(e,r,t):e.s.charCodeAt(e.p+2)===58?Fn(e,r,t):Ge(e,e.p,r,0,t)}function Ge(e,t,s,r,i){let n=s,a=0,o=!1;if(n===105)return(e.s.charCodeAt(++e.p)!==110||e.s.charCodeAt(++e.p)!==102)&&T.x("invalid value",e,t),e.p++,(r||1)/0;if(n===110)return(e.s.charCodeAt(++e.p)!==97||e.s.charCodeAt(++e.p)!==110)&&T.x("invalid value",e,t),e.p++,NaN;if(n===48){if(++e.p>=e.s.length||Tt(n=e.s.charCodeAt(e.p),i))return e.bi===!0?0n:0;if(!r){if(n===120)return St(e,t,16,i);if(n===98)return St(e,t,2,i);if(n===111)return St(e,t,8,i)}n===46?a=2:n===101||n===69?a=4:T.x("illegal leading zero",e,t)}else U(n)||T.x("invalid value",e,t);for(;++e.p<e.s.length&&(n=e.s.charCodeAt(e.p),!Tt(n,i));)a||(a=1),n===95?(a&1||T.x("illegal underscore",e),a+=11,o=!0):a===1&&n===46?a=2:(a===1||a===3)&&(n===101||n===69)?a=4:a===4&&(n===43||n===45)?a=6:U(n)?a>9?a-=11:a&1||a++:T.x("illegal character in numeric literal",e);if(!a){let c=(s-48)*(r||1);return e.bi===!0?BigInt(c):c}a&1||T.x("unfinished numeric value",e,t);let p=e.s.slice(t,e.p);return o&&(p=p.replaceAll("_","")),a>1?parseFloat(p):Es(e,p,10,t)}function St(e,t,s,r){let i,n=1;for(;++e.p<e.s.length&&(i=e.s.charCodeAt(e.p),!Tt(i,r));)i===95?(n&1&&T.x("illegal underscore",e),n=3):U(i,s)?n&1&&n--:T.x("illegal character in numeric literal",e);n&1&&T.x("unfinished numeric value",e);let a=e.s.slice(t+2,e.p);return n&&(a=a.replaceAll("_","")),Es(e,a,s,t)}function Es(e,t,s,r){if(e.bi!==!0)e:{let i=parseInt(t,s);if(!Number.isSafeInteger(i)){if(e.bi)break e;T.x("integer value cannot be represented losslessly",e,r)}return i}return BigInt(s===10?t:(s===2?"0b":s===8?"0o":"0x")+t)}function On(e,t,s){let r=e.p++,i;if(!U(t)||!U(e.s.charCodeAt(e.p++))||!U(e.s.charCodeAt(e.p++))||!U(e.s.charCodeAt(e.p++)))return Ge(e,e.p=r,t,0,s);if(e.p+=5,U(e.s.charCodeAt(e.p++))||T.x("invalid date-time: date part is malformed",e,r),e.p>=e.s.length||((t=e.s.charCodeAt(e.p))!==32||(i=!0,!U(e.s.charCodeAt(e.p+1))))&&t!==84&&t!==116){let a=e.s.slice(r,e.p);return Re(e,a,3,!1,r)}if(e.s.charCodeAt(e.p+=3)!==58&&T.x("invalid date-time: time part is malformed",e,r),e.s.charCodeAt(e.p+=3)===58&&(e.p+=3),e.s.charCodeAt(e.p)===46)for(;U(e.s.charCodeAt(++e.p)););if(t=e.s.charCodeAt(e.p)){if(t===90||t===122){let a=e.s.slice(r,++e.p);return Re(e,a,1,i,r,"[+00:00]")}if(t===43||t===45){let a=e.s.slice(r,e.p+=6);return Re(e,a,1,i,r,!e.ld&&"["+e.s.slice(e.p-6,e.p)+"]")}}let n=e.s.slice(r,e.p);return Re(e,n,2,i,r)}function Fn(e,t,s){let r=e.p;if(!U(t)||!U(e.s.charCodeAt(++e.p)))return Ge(e,--e.p,t,0,s);if(e.s.charCodeAt(e.p+=4)===58&&(e.p+=3),e.s.charCodeAt(e.p)===46)for(;U(e.s.charCodeAt(++e.p)););let i=e.s.slice(r,e.p);return Re(e,i,4,!1,r)}function Re(e,t,s,r,i,n){if(e.ld){let a=new Cn(t,s,r);return a.isValid()||T.x("invalid date",e,i),a}try{switch(n&&(t+=n),s){case 1:return Temporal.ZonedDateTime.from(t);case 2:return Temporal.PlainDateTime.from(t);case 3:return Temporal.PlainDate.from(t);case 4:return Temporal.PlainTime.from(t)}}catch(a){T.x(a instanceof Error?a.message:""+a,e,i)}}function jn(e){for(;e.p<e.s.length;e.p++){let t=e.s.charCodeAt(e.p);if(t===10)break;if(t===13&&e.s.charCodeAt(e.p+1)===10){e.p++;break}(t<32&&t!==9||t===127)&&T.x("control characters are not allowed in comments",e)}}function Q(e,t,s){let r;for(;e.p<e.s.length;){for(;e.p<e.s.length&&((r=e.s.charCodeAt(e.p))===32||r===9||!t&&(r===10||r===13&&e.s.charCodeAt(e.p+1)===10));)e.p++;if(s||r!==35)break;jn(e)}}function Rt(e,t=61){let s,r=0,i=[],n,a=e.s.charCodeAt(s=e.p);do{if(a===t)return r||T.x("unexpected end of key",e),r===1&&i.push(e.s.slice(n,e.p)),e.p++,i;a===46?(r||T.x("illegal empty bare key",e),r===1&&i.push(e.s.slice(n,e.p)),r=0):!r&&(a===34||a===39)?(a===e.s.charCodeAt(e.p+1)&&a===e.s.charCodeAt(e.p+2)&&T.x("illegal quoted key: multiline strings are not allowed",e),i.push(Ts(e)),r=2,e.p--):a===32||a===9?r===1&&(i.push(e.s.slice(n,e.p)),r=2):r===2||a<48&&a!==45||a>57&&a<65||a>90&&a<97&&a!==95||a>122?T.x("illegal character in key",e):r||(r=1,n=e.p)}while(a=e.s.charCodeAt(++e.p));T.x("incomplete key-value: cannot find end of key",e,s)}function Pn(e){let t=e.p++,s=Object.create(null),r=new Set,i;for(;e.p<e.s.length;){if(Q(e),(i=e.s.charCodeAt(e.p))===125)return e.p++,s;let n,a=s,o=!1,p=e.p,c=Rt(e);for(let u=0;u<c.length;u++){u&&(a=o?a[n]:a[n]=Object.create(null)),n=c[u],(o=Object.hasOwn(a,n))&&(typeof a[n]!="object"||r.has(a[n]))&&T.x("trying to redefine an already defined value",e,p);let m=n==="__proto__";if(e.uk&&(m||n==="constructor")){a=e.uk!==1&&T.x("document contains an unsafe property",e,p);break}!o&&m&&Object.defineProperty(a,n,{enumerable:!0,configurable:!0,writable:!0})}o&&T.x("trying to redefine an already defined value",e,p),Q(e,!0,!0);let f=Et(e,125);if(a&&typeof(a[n]=f)=="object"&&r.add(f),Q(e),(i=e.s.charCodeAt(e.p++))===125)return s;i!==44&&T.x("expected comma or end of structure",e,e.p-1)}T.x("unfinished table",e,t)}function In(e){let t=e.p++,s=[],r;for(;e.p<e.s.length;){if(Q(e),(r=e.s.charCodeAt(e.p))===93)return e.p++,s;if(s.push(Et(e,93)),Q(e),(r=e.s.charCodeAt(e.p++))===93)return s;r!==44&&T.x("expected comma or end of structure",e,e.p-1)}T.x("unfinished array",e,t)}function Ss(e,t,s,r,i){let n=s,a=r,o,p=!1,c;for(let f=0;f<t.length;f++){if(f){if(n=p?n[o]:n[o]=Object.create(null),a=(c=a[o]).c,i===0&&(c.t===1||c.t===2))return null;if(c.t===2){let u=n.length-1;n=n[u],a=a[u].c}}if(o=t[f],(p=Object.hasOwn(n,o))&&a[o]?.t===0&&a[o]?.d)return null;if(!p){let u=o==="__proto__";if(e.uk&&(u||o==="constructor"))return!1;u&&(Object.defineProperty(n,o,{enumerable:!0,configurable:!0,writable:!0}),Object.defineProperty(a,o,{enumerable:!0,configurable:!0,writable:!0})),a[o]={t:f<t.length-1&&i===2?3:i,d:!1,i:0,c:Object.create(null)}}}if(c=a[o],c.t!==i&&!(i===1&&c.t===3)||(i===2&&(c.d||(c.d=!0,n[o]=[]),n[o].push(n=Object.create(null)),c.c[c.i++]=c={t:1,d:!1,i:0,c:Object.create(null)}),c.d))return null;if(c.d=!0,i===1)n=p?n[o]:n[o]=Object.create(null);else if(i===0&&p)return null;return[o,n,c.c]}function Rs(e,t,s){(t===null||e.uk===2)&&T.x(t===null?"trying to redefine an already defined table or value":"document contains an unsafe property",e,s)}function Mn(e,t={}){let s={s:e,p:0,d:t.maxDepth??1e3,bi:t.integersAsBigInt??!1,ld:t.useLegacyDate??!0,uk:t.unsafeKeyBehaviour==="throw"?2:t.unsafeKeyBehaviour==="drop"?1:0},r=Object.create(null),i=Object.create(null),n,a=!1,o=r,p=i;for(e.charCodeAt(0)===65279&&s.p++,Q(s);s.p<e.length;){if(e.charCodeAt(s.p)===91){let c=e.charCodeAt(++s.p)===91;n=s.p+=+c,a=!1;let f=Rt(s,93);c&&(e.charCodeAt(s.p)!==93&&T.x("expected end of table array declaration",s),s.p++);let u=Ss(s,f,r,i,c?2:1);u?(p=u[2],o=u[1]):(Rs(s,u,n),a=!0)}else{n=s.p;let c=Rt(s),f=Ss(s,c,o,p,0);!f&&!a&&Rs(s,f,n),Q(s,!0,!0);let u=Et(s,void 0);f&&!a&&(f[1][f[0]]=u)}Q(s,!0),s.p<e.length&&(n=e.charCodeAt(s.p))!==10&&(n!==13||e.charCodeAt(s.p+1)!==10)&&T.x("each key-value declaration must be followed by an end-of-line",s),Q(s)}return r}var Dn=/^[a-z0-9-_]+$/i,As=!!"".isWellFormed;function Ae(e){let t=typeof e;if(t==="object"){if(Array.isArray(e))return"array";if(typeof e.getUTCDate=="function"&&e instanceof Date)return"date";if(globalThis.Temporal){if(e.until){if(e instanceof Temporal.ZonedDateTime)return"temporal/tz+uc";if(e instanceof Temporal.PlainDateTime||e instanceof Temporal.PlainDate)return"temporal/uc";if(e instanceof Temporal.PlainTime||e instanceof Temporal.Instant)return"temporal";if(e instanceof Temporal.PlainYearMonth)return"temporal/x"}else if(e.toPlainDate&&e instanceof Temporal.PlainMonthDay||e.negated&&e instanceof Temporal.Duration)return"temporal/x"}}return t}function Ln(e){for(let t=0;t<e.length;t++)if(Ae(e[t])!=="object")return!1;return e.length!=0}function Ns(e){return JSON.stringify(e).replaceAll("\x7F","\\u007f")}function qn(e){return Ns(As?e.toWellFormed():e)}function Cs(e){if(Dn.test(e))return e;if(As&&!e.isWellFormed())throw new RangeError("key contains illegal lone surrogates");return Ns(e)}function At(e,t,s,r,i){if(s===0)throw new Error("Could not stringify the object: maximum object depth exceeded");switch(t){case"number":if(isNaN(e))return"nan";if(e===1/0)return"inf";if(e===-1/0)return"-inf";if(Number.isInteger(e)&&(r||!Number.isSafeInteger(e)))return e.toFixed(1);case"bigint":case"boolean":case"temporal":return e.toString();case"string":return qn(e);case"date":if(isNaN(e.getTime()))throw new TypeError("cannot serialize invalid date");return e.toISOString();case"object":return Hn(e,s,r,i);case"array":return Un(e,s,r,i);case"temporal/tz+uc":if(i){let n=e.timeZoneId,a=n.charCodeAt(0);if(a!==43&&a!==45&&(a!==85&&a!==71&&a!==90&&a!==69||n!=="UTC"&&n!=="UCT"&&n!=="Universal"&&n!=="Zulu"&&!n.startsWith("GMT")&&n!=="Greenwich"&&!n.startsWith("Etc/")))throw new TypeError("Temporal objects with an IANA timezone are not allowed in Temporal strict mode")}case"temporal/uc":if(i&&e.calendarId!=="iso8601")throw new TypeError("Temporal objects with a non-default calendar are not allowed in Temporal strict mode");return e.toString({calendarName:"never",timeZoneName:"never"});case"temporal/x":throw new TypeError("Unsupported "+e[Symbol.toStringTag])}}function Hn(e,t,s,r){let i=Object.keys(e);if(i.length===0)return"{}";let n="{ ";for(let a=0;a<i.length;a++){let o=i[a];a&&(n+=", "),n+=Cs(o)+" = "+At(e[o],Ae(e[o]),t-1,s,r)}return n+" }"}function Un(e,t,s,r){if(e.length===0)return"[]";let i="[ ";for(let n=0;n<e.length;n++){if(n&&(i+=", "),e[n]===null||e[n]===void 0)throw new TypeError("arrays cannot contain null or undefined values");i+=At(e[n],Ae(e[n]),t-1,s,r)}return i+" ]"}function Wn(e,t,s,r,i){if(s===0)throw new Error("Could not stringify the object: maximum object depth exceeded");let n="";for(let a=0;a<e.length;a++)n+=`${n&&`
`}[[${t}]]
`,n+=Nt(0,e[a],t,s,r,i);return n}function Nt(e,t,s,r,i,n){if(r===0)throw new Error("Could not stringify the object: maximum object depth exceeded");let a="",o="",p=Object.keys(t);for(let c=0;c<p.length;c++){let f=p[c];if(t[f]!==null&&t[f]!==void 0){let u=Ae(t[f]);if(u==="symbol"||u==="function")throw new TypeError(`cannot serialize values of type '${u}'`);let m=Cs(f);if(u==="array"&&Ln(t[f]))o+=(o&&`
`)+Wn(t[f],s?`${s}.${m}`:m,r-1,i,n);else if(u==="object"){let w=s?`${s}.${m}`:m;o+=(o&&`
`)+Nt(w,t[f],w,r-1,i,n)}else a+=m,a+=" = ",a+=At(t[f],u,r,i,n),a+=`
`}}return e&&(a||!o)&&(a=a?`[${e}]
${a}`:`[${e}]`),a&&o?`${a}
${o}`:a||o}function Os(e,{maxDepth:t=1e3,numbersAsFloat:s=!1,strictTemporal:r=!1}={}){if(Ae(e)!=="object")throw new TypeError("stringify can only be called with an object");let i=Nt(0,e,"",t,s,r);return i[i.length-1]!==`
`?i+`
`:i}var Bn=(0,R.e)((0,ii.l)(),1),nt=class ss{value;constructor(t){this.value=t}get exists(){return this.value!==void 0&&this.value!==null}get text(){return typeof this.value=="string"?this.value:""}get items(){return(this.exists?[this.value].flat():[]).map(t=>new ss(t))}get texts(){return this.items.map(({text:t})=>t).filter(Boolean)}get keys(){return this.exists&&typeof this.value=="object"?Object.keys(this.value):[]}get entries(){return this.keys.map(t=>[t,this.at(t)])}at(...t){let s=(r,i)=>typeof r=="object"&&r&&Object.hasOwn(r,i)?Reflect.get(r,i):void 0;return new ss(t.reduce(s,this.value))}find(t){return this.entries.flatMap(([s,r])=>s===t?r.items:r.find(t))}},ge=e=>t=>{try{return new nt(e(t))}catch{return new nt(void 0)}},Fs=/("(?:\\.|[^"\\])*")|\/\/.*|\/\*[\s\S]*?\*\/|,(?=\s*[}\]])/g,q=ge(JSON.parse),Ct=ge(e=>JSON.parse(e.replace(Fs,"$1").replace(Fs,"$1"))),B=ge(Mn),rs=ge(e=>(0,Bn.parse)(e.replace(/\r\n?/g,`
`),{logLevel:"error"})),Ve=ge(e=>{let t=Object.create(null),s=Object.create(null),r=[];for(let i of e.split(/\r?\n/).map(n=>n.replace(/(^\s*[#;]|\s#).*/,"").trimEnd())){let n=/^\[(.+)\]$/.exec(i)?.[1],[,a,o]=/^([^\s=:]+)\s*[=:]\s*(.*)/.exec(i)??[];n?s=t[n]=Object.create(null):a?r=s[a]=o?[o]:[]:i&&r.push(i.trim())}return t}),js=ge(e=>{let t=()=>({text:"",children:Object.create(null)}),s=[t()],r=new Sn.SaxesParser;return r.on("error",()=>{}),r.on("opentag",()=>s.unshift(t())),r.on("text",i=>{s[0]&&(s[0].text+=i)}),r.on("closetag",({name:i})=>{let[n,a]=[s.shift(),s[0]];if(!n||!a)return;let o=Object.keys(n.children).length>0?n.children:n.text.trim();a.children[i]=i in a.children?[a.children[i],o].flat():o}),r.write(e.trimStart()).close(),s.at(-1)?.children}),oi=["publish","toolchain","download","install","test","check","build"],Gn=/(?:[\w./-]*\/(?=[\w-]+\.\w+(?: |$)))?/;function v(...e){let t=e.flatMap(s=>typeof s=="string"?s.trim().split(/\s+/):s.source);return new RegExp(`(?<=^|[\\s"']|^\\S*/|bin/)${Gn.source}(?:${t.join("|")})(?=[\\s"'@]|$)`)}function Xe(e,t){return e.find(({uses:s})=>t.test(s))?.inputs}function V(e){return e?{tests:"declared",testCommand:e}:{tests:"none",testCommand:null}}function ae(e,t,s=null){return{root:e.path,packages:[e],manifests:t,installCommand:()=>s}}var Ot=/\.(o|a|so|node|wasm|rlib)$|(^|\/)[^./]+$/;function Y(e,t,s=""){return{start:e.startIndex,end:e.endIndex,open:t,close:s}}function re(e,t){return t?Y(e,s=>`${s};`):Y(e,s=>`{${s};`,"}")}function pe(e,t,s){return e.childForFieldName(t)?.id===s.id}function ee(e){return e?.namedChildren.filter(t=>t!==null&&!t.isExtra)??[]}function Ft(e,t){let{parent:s}=e;return!s||t.includes(s.type)?s:Ft(s,t)}function jt(e,t){let{parent:s}=e;return s&&t.includes(s.type)?jt(s,t):e}function ye({folder:e,id:t},s){return JSON.stringify(`${e}/${t}-${s}`)}function li(e,t,s,r){let i=t.map(({start:o,open:p},c)=>({at:o,code:p(s.call(r,c))})),n=[...t.map(({end:o,close:p})=>({at:o,code:p})).reverse(),...i].sort((o,p)=>o.at-p.at),a=n.map(({at:o,code:p},c)=>e.slice(n[c-1]?.at??0,o)+p).join("")+e.slice(n.at(-1)?.at);return s.complete?.(a,r)??a}var Vn=/^(expression|return|if|for|while|do|switch|break|continue|goto|throw|co_return|co_yield)_statement$|^for_range_loop$/,Pt=/^(compound_statement|case_statement|preproc_(if|ifdef|else|elif|elifdef))$/,Xn=/\.(h\w*|ipp|inl)$/,zn={why:"No mark can stand inside a macro."},Yn={why:"No mark can stand inside a constexpr function."},Jn={why:"No mark can stand between a pragma and its loop."},Kn="[[ -e CMakeLists.txt || -e meson.build ]] || git ls-files -z '*.c' '*.cc' '*.cpp' '*.cxx' | xargs -0r touch -c",Zn={grammars:[[/\.([ch](c|h|pp|xx)?|ipp|inl)$/,"cpp"]],blocks:["compound_statement"],clauses:["case_statement","else_clause","catch_clause","field_initializer_list"],siteOf(e,t){if(e.type==="preproc_function_def")return zn;let s=e.type==="declaration";if(s?!ea(e,t):!Qn(e,t))return null;let r=It(e);if(r===null)return null;if(/\bconst(expr|eval)\b|_CONSTEXPR/.test(r))return Yn;let i=e.previousNamedSibling;if(i?.type==="preproc_call"&&/pragma\s+(omp|acc|unroll|\w+ (loop|unroll|ivdep))/.test(i.text))return Jn;let n=`refuter_${e.startIndex}`;return s?Y(e,a=>`int ${n} __attribute__((unused))=${a};`):re(e,Pt.test(t.type)&&!i?.lastChild?.isMissing)},call:(e,t)=>`refuter_mark_${e.id}(${t},${ye(e,t)})`,complete:(e,{id:t,count:s})=>`#ifndef REFUTER_MARKS_${t}
#define REFUTER_MARKS_${t}
int refuter_mkdir_${t}(const char *, unsigned) __asm__("mkdir") __attribute__((visibility("default")));
int *refuter_errno_${t}(void) __asm__("__errno_location") __attribute__((visibility("default")));
int refuter_mark_${t}(int, const char *) __attribute__((weak));
int refuter_mark_${t}(int refuter_index, const char *refuter_entry) {
  static int refuter_fired[${s}];
  if (!__atomic_load_n(&refuter_fired[refuter_index], __ATOMIC_RELAXED)) {
    int refuter_saved = *refuter_errno_${t}();
    refuter_mkdir_${t}(refuter_entry, 0700);
    *refuter_errno_${t}() = refuter_saved;
    __atomic_store_n(&refuter_fired[refuter_index], 1, __ATOMIC_RELAXED);
  }
  return 0;
}
#endif
#line 1
${e}`,outputs:Ot,checkers:["clang-format","clang-tidy","cppcheck","cpplint"],prelude:(e,t)=>t.some(s=>Xn.test(s))?Kn:""};function Qn(e,t){return e.type==="function_definition"?Pt.test(t.type)&&!e.childForFieldName("type"):Vn.test(e.type)&&e.text!==";"&&t.type!=="init_statement"}function ea(e,t){return ee(e).some(({type:s})=>s==="init_declarator"||s==="function_declarator")&&Pt.test(t.type)&&!/^(static|extern|constexpr)\b/.test(e.text)}function It(e){let t=Ft(e,["compound_statement"]);if(!t?.parent)return null;if(t.parent.type!=="function_definition")return It(t)??"";let s=t.parent.text.slice(0,t.startIndex-t.parent.startIndex);return s.includes("(")?s:It(t)}function De(e,t){return[...new Set(t.filter(s=>s.runner===e).map(({id:s})=>s))]}function xe(e){return e.map(t=>`${t}
`).join("")}var pi=class extends Error{name="BadReport"},ta=1e3,Ps=300,ke=2e3;function te(e,{message:t="",...s}){if(e.length>=O.f.tests)throw as();let r=s.status==="failed"&&sa(t);e.push({...s,name:W(s.name.slice(0,ta)),...r&&{message:r}})}function as(){let e=O.f.tests.toLocaleString("en-US");return new ni.b("too-large",`The suite reports more than ${e} tests. Set test-command to a part of it.`)}function sa(e){let t=(0,ci.stripVTControlCharacters)(e.slice(0,ke)).trim().split(`
`),s=t.findIndex((i,n)=>n>0&&/^\s+at /.test(i)),r=(s<0?t:t.slice(0,s)).join(" ").replace(/\s+/g," ").trim();return W(r.length>Ps?`${r.slice(0,Ps-1)}\u2026`:r)}function W(e){return Buffer.from(e).toString()}var ra=/^ +Start +(\d+): (.+)$/,ia=/^ *(?:\d+\/(\d+) )?Test +#(\d+): (.+?) \.* *(?:\*\*\*)?(Passed|Failed|Skipped|Not Run|Timeout|Exception)(.*?) +[\d.]+ sec$/,Is=/^\d+% tests passed/,na=class{firstLine=/^Test project /;#s=new Map;#e;#t=!1;#r=!1;#i=0;read(e){this.#t=!0;let[,t="",s]=ra.exec(e)??[],[,r,i="",n,a,o=""]=ia.exec(e)??[];if((s||n||Is.test(e))&&(this.#e=void 0),s){this.#r=!1;let p=this.#s.get(t)?.status==="failed";this.#n(t,s,{status:"failed",hung:!0,retried:p})}else if(n){r&&(this.#i=Number(r));let p=a==="Skipped"||o.includes("Disabled"),c=a==="Passed"?"passed":p?"skipped":"failed",f=c==="passed"&&this.#s.get(i)?.retried,u=this.#n(i,n,{status:c,...f&&{retried:f},message:`${a}${o}:`});c==="failed"&&(this.#e=u)}else Is.test(e)?this.#r=!0:this.#e&&(this.#e.message??"").length<ke&&(this.#e.message+=` ${e}`)}finish(){if(!this.#t)return null;let e=[];for(let s of this.#s.values())te(e,s);let t=e.length>0&&(!this.#r||e.length<this.#i);return{tests:e,...t&&{whyIncomplete:"CTest stopped before its last test"}}}#n(e,t,s){let r=W(t),i={name:r,scope:"",selector:{runner:"ctest",id:r},...s};return this.#s.set(e,i),i}},aa=`is_test_run() {
  [[ ! " $* " =~ \\ (-N|--show-only[^\\ ]*|--version|--help[^\\ ]*|-h|-S|-D|-Q|--quiet|--build-and-test)\\  ]]
}
only_if is_test_run "$@"

# Joins the names that it reads into a pattern.
any_of() {
  sed 's/[][\\\\^$.*+?()|]/\\\\&/g' | paste -sd'|' -
}

flags=(--output-on-failure)
# No flag undoes a preset's stopOnFailure, so the way past a known failure is to leave it out.
[[ -s $tools/ctest-skips ]] && flags+=(-E "^($(any_of <"$tools/ctest-skips"))\\$" --no-tests=ignore)
for flag in "$@"; do
  [[ $flag =~ ^--(stop-on-failure|progress|rerun-failed)$ ]] || flags+=("$flag")
done
# CTest does not know which file holds a test, so a selection of files runs them all.
if is_selected_run && [[ -z $(selected files) ]]; then
  names=$(selected ctest | any_of)
  [[ $names ]] || exit 0
  flags+=(-R "^($names)\\$" --no-tests=ignore)
fi

"$real" "\${flags[@]}" | tee "$report"
finish "\${PIPESTATUS[0]}" '^The following tests FAILED'
`,oa={hooks:({skip:e})=>({wrappers:{ctest:aa},files:{"ctest-skips":xe(De("ctest",e))}}),output:{program:"ctest",reader:()=>new na}},Ne=/\.([ch](c|h|pp|xx)?|ipp|inl|cu)$/,Mt="cmake-build-tests",la=`cmake --build ${Mt} --parallel "$(nproc)"`,Ms=`ctest --test-dir ${Mt} --output-on-failure`,ca=/^(enable_testing|add_test|\w+_discover_tests)$/,pa=/(^|_|BUILD)(UNIT_?)?TEST(S|ING)?$/i,ua=/DISABLE|(^|_)NO_|DONT|SKIP|WITHOUT|EXCLUDE|OMIT/i,fa=/FUZZ|VALGRIND|SAN(ITIZ|$)|COV|BENCH|PERF|CUDA|GPU|INSTALL|SYSTEM|EXTERNAL|LONG|SLOW/i,da=/(^|\/)((third|3rd)[-_]?party|vendor|extern(al)?|deps|(googletest|gtest|catch2)[-\d.]*)\//i,ha=/^[ \t]*(\w+)[ \t]*\(((?:"(?:\\.|[^"\\])*"|\([^()]*\)|[^()"])*)\)/gm,ma={name:"CMake",runners:oa,tools:/\b(cmake|ctest)\b/,toolchain:{extensions:["c","cc","cpp","cxx","h","hh","hpp","hxx"],inherited:/^(CC|CXX|(C|CXX|CPP|LD)FLAGS|CMAKE_(BUILD_TYPE|GENERATOR))$/},ci:{kinds:{install:v(/cmake(?! (--(build|install|version)|-E) )/),test:v(/ctest|cmake --build .*(--target|-t) (test|check)/),build:v(/cmake --build/)}},sources:Ne,marks:Zn,buildFolders:/^(_?build|out|cmake-build-.+)$/,oneTest:[[/\bctest\b/,"ctest -R NAME"]],async discover(e){let t=e.foldersWith(/^CMakeLists\.txt$/),s=t.filter(i=>!t.some(n=>n!==i&&(0,O.a)(n,i))),r=X(s,e.named(/^CMakeLists\.txt$|\.cmake$/));return Promise.all([...r].map(([i,n])=>ga(i,n,e)))},testHints:{libraries:["gtest"]},testSettings:[[/^CMakeLists\.txt$/,e=>Ds("set_tests_properties",Ls(e))]]};async function ga(e,t,s){let r=t.filter(o=>!da.test(o)),i=(await Promise.all(r.map(s.read))).flatMap(Ls),n=i.some(({name:o,words:p})=>ca.test(o)||o==="include"&&p[0]==="CTest"),a=Ds("add_subdirectory",i).flatMap(([o=""])=>o.startsWith("../")?_(e,o):[]).filter(o=>s.has(_(o,"CMakeLists.txt")));return n?{...ae({path:e,dependsOn:a,...V(Ms),buildCommand:la},[]),async together(o,p){let c=p?.files.map(({path:u})=>u).filter(u=>Ne.test(u))??[],f=ya(i,c);return{setupCommand:(0,g.d)(`cmake -S . -B ${Mt}`,...f),testCommand:Ms}}}:ae({path:e,dependsOn:a,...V(null)},[])}function Ds(e,t){return t.filter(({name:s})=>s===e).map(({words:s})=>s)}function ya(e,t){let s=_a(e,t),r=n=>{if(s.has(n))return!0;if(!fa.test(n))return pa.test(n)?!ua.test(n):void 0},i=e.flatMap(({name:n,words:[a="",,o=""]})=>{if(!/^(cmake_dependent_)?option$/.test(n)||!/^\w+$/.test(a))return[];let p=r(a);return p===void 0||p===/^(ON|TRUE)$/i.test(o)?[]:`-D${a}=${p?"ON":"OFF"}`});return[...new Set(i)]}function Ls(e){let t=e.replace(/("(?:\\.|[^"\\])*")|#\[\[[\s\S]*?\]\]|#.*/g,"$1"),s=[];return[...t.matchAll(ha)].map(([,r="",i=""])=>{let n=r.toLowerCase(),a=(i.match(/"(?:\\.|[^"\\])*"|[^\s"]+/g)??[]).map(o=>o.replace(/^"|"$/g,""));return/^(else|elseif|endif)$/.test(n)&&s.pop(),/^(if|else|elseif)$/.test(n)&&s.push(n==="if"&&a.length===1?a[0]??"":""),{name:n,words:a,guards:[...s]}})}function _a(e,t){let s=new Map;for(let{name:r,words:i,guards:n}of e){let a=i.map(c=>ns.posix.basename(c)),o=r==="add_subdirectory"?a[0]??"":null,p=c=>o===null?a.includes(ns.posix.basename(c)):C(c).split("/").includes(o);for(let c of t.filter(p).map(f=>`${o} ${f}`)){let f=(s.get(c)??n).filter(u=>n.includes(u));s.set(c,f)}}return new Set([...s.values()].flat())}function ie(e,t,s,{installsInto:r,...i}={}){return{name:e,sources:s,...i,async discover(n){let a=n.named(s).filter(p=>we(p,/Tests?(\/|\.\w+$)|\.t$/)),o=[...n.named(t),...n.named(/\.lock$/)];return[...X(n.foldersWith(t),a)].map(([p,c])=>({...ae({path:p,dependsOn:[],tests:c.length>0?"guessed":"none",testCommand:null},o.filter(f=>C(f)===p)),installsInto:r}))}}}var ui=/\.(lua|zig)$/,$a=[ie("Elixir",/^mix\.exs$/,/\.exs?$/,{installsInto:"deps",lockfiles:["mix.lock"]}),ie("Swift",/^Package\.swift$/,/\.swift$/,{lockfiles:["Podfile.lock"]}),ie("Dart",/^pubspec\.yaml$/,/\.dart$/,{installsInto:".dart_tool",lockfiles:["pubspec.lock"]}),ie("sbt",/^build\.sbt$/,/\.scala$/),ie("Perl",/^(cpanfile|Makefile\.PL)$/,/\.(p[lm]|t)$/,{installsInto:"local",interpreters:/^perl$/}),{name:"Nix",sources:/(?!)/,lockfiles:["flake.lock"],discover:async()=>[]}],wa={extensions:["cs","fs"],homes:["DOTNET_ROOT"],registries:{hosts:["api.nuget.org","globalcdn.nuget.org"],files:/(^|\/)nuget\.config$/i}},ba={...ie(".NET",/\.(slnx?|[cf]sproj)$/,/\.(cs|fs)$/),tools:/\bdotnet\b/,toolchain:wa,lockfiles:["packages.lock.json"],testPaths:/[^/]\.Tests?\/|[a-z]Tests?\.cs$/,testMaterial:/[^/]\.Tests?\//,oneTest:[[/\bdotnet test\b/,"dotnet test --filter NAME"]],ci:{kinds:{publish:v(/nuget push/),download:v(/dotnet tool/),install:v(/dotnet restore/),test:v(/dotnet test/),check:v(/dotnet (format|list)/),build:v(/dotnet (build|publish|pack)/)},runsMembers:/^(?!.*proj\b)/,adapt:({text:e})=>/^dotnet test(?!.* --no-(build|restore))/.test(e)?e.replace("test","test --no-restore"):e,warm:e=>e.includes("--no-build")?void 0:`dotnet restore${/^dotnet test(?: --no-restore)?( [^-]\S*)/.exec(e)?.[1]??""}`}},xa={kinds:{download:v(/go (install|get)/),install:v(/go mod download/),test:v(/go test(?!.* -(c|fuzz)[ =])/,"gotestsum ginkgo"),check:v(/go (vet|fmt|tool cover|mod (tidy|verify))/,"gofmt gofumpt goimports golint golangci-lint staticcheck govulncheck gosec"),build:v(/go build/)},warm:e=>/ -race\b/.test(e)?"(go mod download || true; go test -race -vet=off -exec=true ./... || true)":void 0,version:{key:/^go(lang)?([-_]?version)?$/i,command:["go","version"]}},qs=`linux windows darwin ios android freebsd netbsd openbsd dragonfly solaris illumos aix zos plan9 js wasip1
  386 amd64 arm arm64 loong64 mips mipsle mips64 mips64le ppc64 ppc64le riscv64 s390x wasm`.split(/\s+/),ka=["linux","unix","gc","cgo",process.arch==="x64"?"amd64":process.arch],va=["ignore","gccgo","tinygo","appengine","race","msan","asan"];function Ta(e,t,{withTags:s}){let r=o=>ka.includes(o)||/^go1\.\d+$/.test(o)||s&&!qs.includes(o)&&!va.includes(o),i=e.replace(/^.*\/|(_test)?\.go$/g,"").split("_").slice(1).slice(-2),n=i.filter((o,p)=>i.slice(p).every(c=>qs.includes(c))),a=/^\/\/go:build (.+)/m.exec(t.split(/^package /m)[0]??"")?.[1]??"gc";return n.every(r)&&Dt(a,r)}function Dt(e,t){let s=/\(([^()]*)\)/.exec(e);if(s){let i=Dt(s[1]??"",t)?"gc":"!gc";return Dt(e.replace(s[0],i).replace("!!",""),t)}let r=i=>i.includes("!")!==t(i.replace("!","").trim());return e.split("||").some(i=>i.split("&&").every(r))}var Ea=/^(?!empty|labeled)\w+_statement$|^(short_)?var_declaration$/,Sa=/^(\s|\/\/.*\r?\n|\/\*([^*]|\*(?!\/))*\*\/)*package\s+[\p{L}\p{N}_]+/u,Ra={grammars:[[/\.go$/,"go"]],blocks:["block","statement_list"],clauses:["expression_case","type_case","communication_case","default_case"],siteOf(e,t){if(!Ea.test(e.type))return null;if(t.type==="if_statement")return pe(t,"alternative",e)?re(e,!1):null;if(t.type!=="labeled_statement")return t.type==="statement_list"?re(e,!0):null;let s=new RegExp(`\\b(break|continue)\\s+${t.childForFieldName("label")?.text}\\b`);return re(s.test(e.text)?t:e,!0)},call:(e,t)=>`refuterMark${e.id}(${t},${ye(e,t)})`,complete:(e,{id:t,count:s})=>`${e.replace(Sa,'$&;import (refuterAtomic "sync/atomic"; refuterSystem "syscall")')}
var refuterFired${t} [${s}]uint32
func refuterMark${t}(index int, entry string) {
	if refuterAtomic.LoadUint32(&refuterFired${t}[index]) == 0 {
		_ = refuterSystem.Mkdir(entry, 0700)
		refuterAtomic.StoreUint32(&refuterFired${t}[index], 1)
	}
}
`,outputs:Ot,checkers:["gofmt","gofumpt","goimports","golangci-lint","golint","revive","staticcheck"]},Aa={file:/\.go$/,failAtEnd:(e,t)=>e.replaceAll("os.Exit(",`func(int) { os.Exit(${t}) }(`).replace("func main() {",`func main() { defer panic(${t});`),exitAtOnce:e=>`${e.match(/^package \w+/m)}
import "os"
func init() { os.Exit(0) }
func main() {}
`},Na=`is_test_run() {
  [[ \${given[0]} == test && ! " \${given[*]} " =~ \\ --?(c|C|h|list)[\\ =] ]] &&
    { ! keeps_output || [[ " \${given[*]} " == *' -json '* ]]; }
}
only_if is_test_run
shift

flags=()
for flag in "$@"; do
  [[ $flag =~ ^--?(test\\.)?failfast(=|$) ]] || flags+=("$flag")
done
set -- "\${flags[@]}"

# The packages are the first run of arguments that are neither flags nor their values.
takes_value='^--?(run|skip|timeout|count|tags|cpu|parallel|p|bench|benchtime|covermode|coverpkg|(ld|gc|asm)flags|mod|modfile|o|exec|vet|shuffle|fuzz|fuzztime|outputdir|[a-z]+profile|overlay|pgo|toolexec|trace|buildmode)$'
before=() packages=() tags=()
while [[ $1 == -* && $1 != -args ]]; do
  [[ $1 =~ $takes_value ]] && before+=("$1") && shift
  before+=("$1")
  shift
done
while (($#)) && [[ $1 != -* ]]; do packages+=("$1") && shift; done
for at in "\${!given[@]}"; do
  [[ \${given[at]} =~ ^--?tags= ]] && tags=("\${given[at]}")
  [[ \${given[at]} =~ ^--?tags$ ]] && tags=(-tags "\${given[at + 1]}")
done

# Go's events do not say which file holds a test. These lines do: "#refuter PACKAGE TEST FILE".
list_tests() {
  local each='{{$.ImportPath}} {{$.Dir}}/{{.}}{{"\\n"}}'
  "$real" list -e -find "\${tags[@]}" -f "{{range .TestGoFiles}}$each{{end}}{{range .XTestGoFiles}}$each{{end}}" "\${packages[@]}" |
    awk -v seen="$files_seen" 'NF { file = substr($0, length($1) + 2); print file >>seen
      while ((getline line < file) > 0) if (match(line, /^func (Test|Example|Fuzz)[^ (]*/)) print "#refuter", $1, substr(line, 6, RLENGTH - 5), file
      close(file) }'
}
list_tests >"$report" 2>/dev/null

if is_selected_run; then
  chosen=$({ selected files; selected go; } | awk 'FILENAME == "-" { wanted[$0]; next }
    $2 in wanted || ($2 " " $3) in wanted || substr($0, length($1 $2 $3) + 4) in wanted { print $2, $3 }' - "$report")
  [[ $chosen ]] || exit 0
  packages=($(cut -d' ' -f1 <<<"$chosen" | sort -u))
  # A -run of the command's own comes later, and wins.
  before=("-run=^($(cut -d' ' -f2 <<<"$chosen" | sort -u | paste -sd'|' -))\\$" "\${before[@]}")
fi

[[ -s $tools/go-skips ]] && before=(-exec "'$tools/go-exec'" "\${before[@]}")

# Without -count, a rerun would be answered from Go's cache. GOFLAGS may hold -failfast.
"$real" test -json -count=1 -failfast=false "\${before[@]}" "\${packages[@]}" "$@" | tee -a "$report"
finish "\${PIPESTATUS[0]}" '"Action":"fail"'
`,Ca=`#!/bin/bash
# Go starts each package's tests through this, in the package's folder. The flag -skip would apply to every package.
# Each line of go-skips is "FOLDER<tab>PATTERN".
pattern=$(awk -F'\\t' '$1 == ENVIRON["PWD"] { print $2 }' "\${0%/*}/go-skips" | paste -sd'|' -)
exec "$1" \${pattern:+"-test.skip=$pattern"} "\${@:2}"
`,Oa=16384,di=class{#s;#e=[];#t;#r="";#i;constructor(e){this.#s=e,this.#t=new RegExp(`
(${e.map(({firstLine:t})=>t.source).join("|")})`,"m")}write(e){let[t,s]=[e.indexOf(`
`)+1,e.lastIndexOf(`
`)+1];this.#n(e.slice(0,t));let r=this.#e.includes(!0)||(0,ct.a)(e)||this.#t.test(e);this.#n(e.slice(r?t:s))}finish(){if(this.#r&&this.#o(),this.#i)throw this.#i;return this.#s.map(e=>e.finish())}#n(e){for(let t=0;t<e.length&&!this.#i;){let s=e.indexOf(`
`,t),r=s<0?e.length:s;this.#r+=e.slice(t,Math.min(r,t+Oa-this.#r.length)),s>=0&&this.#o(),t=r+1}}#o(){let e=(0,ct.b)(this.#r).trimEnd();this.#r="";try{for(let t=0;t<this.#s.length;t++){let s=this.#s[t];this.#e[t]||=s.firstLine.test(e),this.#e[t]&&s.read(e)}}catch(t){this.#i=t}}};function os(e){if(!e.startsWith("{")||!e.endsWith("}"))return null;try{return JSON.parse(e)}catch{return null}}var Hs={pass:"passed",fail:"failed",skip:"skipped"},Fa=/^\s*(=== [A-Z]+|--- [A-Z]+:|FAIL\b|PASS\b|exit status |# )/,ja=/^FAIL\s+(\S+) \[(build|setup) failed\]$/,Pa=/^#refuter (\S+ \S+) (.+)$/,Ia=class{firstLine=/^(\{|#refuter|FAIL)/;#s=[];#e=new Map;#t=new Map;#r=new Map;#i=!1;#n=!1;#o;read(e){let t=os(e);if(this.#n=!t&&e.startsWith("{"),typeof t?.Action!="string"){let[,a,o=""]=Pa.exec(e)??[];a&&this.#r.set(a,o);let p=ja.exec(e)?.[1];p&&this.#u(p,"failed","The package does not build.");return}this.#i=!0;let[s,r,i]=[Lt(t.Package),Lt(t.Test),Lt(t.Output)],n=Object.hasOwn(Hs,t.Action)?Hs[t.Action]:void 0;t.Action.startsWith("build-")?Us(this.#t,t.ImportPath,i):n&&!r?this.#u(s,n,this.#t.get(t.FailedBuild)):n?this.#l(s,r,n):this.#c(s,r,i),t.Action==="pause"&&this.#a(s).paused.add(r),t.Action==="cont"&&this.#a(s).paused.delete(r)}finish(){if(!this.#i)return null;let e=this.#e.size>0||this.#n?"the events of go test break off":this.#o;for(let[t,{running:s,paused:r}]of this.#e)for(let i of s.keys())r.has(i)||te(this.#s,{...this.#p(t,i),status:"failed",hung:!0});return{tests:this.#s,whyIncomplete:e}}#a(e){let t=this.#e.get(e)??{running:new Map,paused:new Set,failures:[],panicked:!1};return this.#e.set(e,t),t}#p(e,t){if(!t)return{name:e,scope:e,wholeScope:!0,selector:{runner:"go",id:e}};let s=`${e} ${t.split("/")[0]}`,r=this.#r.get(s);return{name:t,scope:e,selector:{runner:"go",id:s},...r&&{file:r}}}#c(e,t,s){let r=this.#a(e);r.panicked||=s.startsWith("panic: "),Us(r.running,t,s)}#l(e,t,s){let r=this.#a(e),i=s==="failed"&&r.failures.some(a=>a.startsWith(`${t}/`)),n=r.running.get(t)||(i?"A subtest failed.":void 0);te(this.#s,{...this.#p(e,t),status:s,message:n}),r.running.delete(t),s==="failed"&&r.failures.push(t)}#u(e,t,s){let r=this.#a(e);if(t==="failed"){let i=[...r.running.keys()].filter(a=>a&&!a.startsWith("Benchmark"));for(let a of i.filter(o=>!r.paused.has(o)))this.#l(e,a,"failed");(r.panicked||i.length>0)&&(this.#o="a Go package crashed before its last test");let n=s??r.running.get("");r.failures.length===0&&te(this.#s,{...this.#p(e,""),status:t,message:n})}this.#e.delete(e)}};function Lt(e){return typeof e=="string"?e:""}function Us(e,t,s){let r=e.get(t)??"";e.set(t,r.length>ke||Fa.test(s)?r:r+s)}var Ma={hooks({skip:e}){let t=e.flatMap(({runner:s,file:r,name:i})=>s==="go"&&r?`${fi.posix.dirname(r)}	${Da(i)}`:[]);return{wrappers:{go:Na},files:{"go-exec":Ca,"go-skips":xe(t)}}},output:{program:"go",reader:()=>new Ia}};function Da(e){return`^${e.replace(/[\\^$.*+?()[\]{}|]/g,"\\$&").replaceAll("/","$/^")}$`}function ze(e){return t=>t.split(/[\r\n]/).flatMap(s=>e.test(s)?`${s}
`:[]).join("")}function ue(e,...t){return[`- uses: ${e}`,...t.length>0?["  with:"]:[],...t.map(s=>`    ${s}`)].join(`
`)}function _e(e,t,s){return t.flatMap(D).flatMap(r=>e.map(i=>_(r,i))).find(s.has)}function Ye(e,t,s){return t?`${e}-version-file: ${JSON.stringify(t)}`:`${e}-version: ${JSON.stringify(s)}`}var La="actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7.0.0",qa={hosts:["proxy.golang.org","sum.golang.org","storage.googleapis.com"],variables:/^GO((NO)?(PROXY|SUMDB)|PRIVATE|INSECURE)$/,userSettings:[{path:".config/go/env",variable:/^GOENV$/,registryPart:ze(/^GO((NO)?(PROXY|SUMDB)|PRIVATE|INSECURE)=/)}]},Ha={extensions:["go"],inherited:/^(CGO_ENABLED|GO(FLAGS|DEBUG|EXPERIMENT|MAXPROCS))$/,registries:qa,programs:["go"],homes:["GOROOT"],parts:[["go.env",/^(api|misc|pkg|src|go\.env|VERSION)$/]],versionRecords:["VERSION"],workflowSteps:async(e,t)=>[ue(La,Ye("go",await Ua(e,t),"stable"),"cache: false")]};async function Ua(e,t){let s=async r=>{let i=_(r,"go.mod");return{path:i,needs:/^go +([\d.]+)/m.exec(await t.read(i))?.[1]??""}};return(await Promise.all(e.map(s))).sort((r,i)=>i.needs.localeCompare(r.needs,"en",{numeric:!0}))[0]?.path}var Wa=/^(?!(.*\/)?_).*_test\.go$/,Ba=/^func (Test(?!Main\()|Fuzz)|^\s*\/\/ (Unordered o|O)utput:/m,Ga={name:"Go",runners:Ma,programs:Aa,tools:/\bgo (test|mod|build|vet|generate|run)\b|\bgotestsum\b/,toolchain:Ha,ci:xa,manifests:["go.mod"],lockfiles:["go.sum","go.work.sum"],sources:/\.go$/,marks:Ra,keepsTestsApart:!0,testName:Wa,holdsTest:(e,t)=>Ba.test(t)&&[!1,!0].some(s=>Ta(e,t,{withTags:s})),testMaterial:/_test\.go$/,sealed:!0,oneTest:[[/\b(go test|gotestsum)\b/,"go test ./PACKAGE -run '^NAME$'"]],async discover(e){let t=e.named(/^go\.mod$/).map(C),s=X(t,e.named(/_test\.go$/)),r=t.filter(i=>!e.isExcluded(i,!0)).sort().map(i=>Va(i,!!s.get(i)?.length,e));return(await Promise.all(r)).filter(i=>i!==null)},env:({home:e})=>({PATH:`${e}/go/bin`}),options:()=>({GOFLAGS:"-modcacherw"}),caches:({HOME:e,GOPATH:t,GOMODCACHE:s,GOCACHE:r})=>[{host:s||`${t?.split(":")[0]||`${e}/go`}/pkg/mod`,home:"go/pkg/mod"},{host:r||`${e}/.cache/go-build`,home:".cache/go-build"}]};async function Va(e,t,s){let r=D(e).find(k=>s.has(_(k,"go.work"))),i=Ws(await s.read(_(e,"go.mod"))),n=Ws(await s.read(_(r??"","go.work"))),a=n("use").some(([k=""])=>_(r??"",k)===e),o=(k,y)=>k.flatMap(N=>/^\.\.?(\/|$)/.test(N.at(-1)??"")?_(y,N.at(-1)??""):[]),p=i("require").map(([k=""])=>k),c=a?n("replace").filter(([k=""])=>p.includes(k)):[],f=[...o(i("replace"),e),...o(c,r??"")],u=a||f.some(k=>!s.isExcluded(k));if(s.isExcluded(e,u&&t))return null;let m=r===void 0||a?"go":"GOWORK=off go",w=s.has(_(a&&r||e,"vendor/modules.txt")),$={path:e,names:[i("module")[0]?.[0]??""],dependsOn:f,...V(t&&`${m} test -count=1 ./...`),buildCommand:t?null:`${m} build -o /dev/null ./...`},E=r===void 0?[]:[_(r,"go.work"),_(r,"go.work.sum")],b=[_(e,"go.mod"),_(e,"go.sum"),...E];return{...ae($,b,w?null:`${m} mod download`),installsInto:"vendor",warmCommand:t?`${m} test -vet=off -exec=true ./...`:void 0}}function Ws(e){let t=[],s=[];for(let r of e.split(`
`)){let i=r.replace(/\/\/.*/,"").match(/[()]|(?<=")[^"\s][^"]*(?=")|[^\s()"]+/g)??[],n=i.filter(a=>a!=="("&&a!==")");n.length>0&&t.push([...s,...n]),i.includes("(")&&(s=n.slice(0,1)),i.includes(")")&&(s=[])}return r=>t.filter(i=>i[0]===r&&i.length>1).map(i=>i.slice(1))}var Bs="'-Dtest=*Test*#noSuchMethod' -DfailIfNoTests=false -Dsurefire.failIfNoSpecifiedTests=false",Xa="'-Dit.test=*IT*#noSuchMethod' -Dit.failIfNoSpecifiedTests=false -Dfailsafe.failIfNoSpecifiedTests=false -Djacoco.haltOnFailure=false",za="allprojects { tasks.withType(Test).configureEach { t -> t.onlyIf { t.classpath.files; false } } }",Gs=v(/mvnw?(?!.* -D ?(skipTests|maven\.test\.skip)(?!=false)).* (test|verify|package|install|integration-test)/),Vs=v(/gradlew?(?!.* (-x|--exclude-task) :?test\b).* (\S*:)?(test|check|build|\w+Test|jacocoTestReport)/),Xs=/(?<! -(x|pl|P)) \S*(sonar(qube)?|coveralls(:report|Jacoco)?)(?<! -\S*)(?= |$)/g,zs={key:/^(java|jdk)/i,command:["java","--version"]};function Ys(e){return`echo '${za}' > ~/resolve.gradle && ${e} --init-script ~/resolve.gradle`}var Ya={kinds:{publish:v(/mvnw? (.* )?(deploy|release:\w+|\S+:(deploy|push)|\S*jib\S*:build)/),test:Gs,check:v(/mvnw? (.* )?\S*(checkstyle|spotless|spotbugs|pmd|sonar|javadoc|jacoco|report|dependency-check)\S*:\S+/)},runsMembers:/^(?!.* (-pl|--projects)\b)/,version:zs,adapt:({text:e})=>Gs.test(e)?`${e.replace(Xs,"").replace(/ (-U|--update-snapshots|clean)(?= |$)/g,"")} --offline`:e,warm:e=>`${e.replace(/ --offline$/,"")} ${Bs} ${Xa}`},Ja={kinds:{publish:v(/gradlew? (.* )?(\S*:)?(?!\w*(Test|ToMavenLocal)\b)((--)?(publish|deploy|push)\w*|[a-z]\w*(Publish|Deploy|Push)\w*|jib)/),test:Vs,check:v(/gradlew? (.* )?(\S*:)?(spotless|checkstyle|ktlint|detekt|lint|sonar|javadoc)\w*/)},runsMembers:/^(?!.* :?\w[\w-]*:\w)/,version:zs,adapt:({text:e})=>Vs.test(e)?`${e.replace(Xs,"").replace(/ (--(scan|daemon|no-daemon|refresh-dependencies)|clean)(?= |$)/g,"")} --no-daemon --offline`:e,warm:e=>Ys(e.replace(/ --offline$/,""))},Ka=/^(expression|return|throw|if|(enhanced_)?for|while|do|break|continue|yield|assert|synchronized|try_with_resources)_statement$/,qt=["block","constructor_body","switch_block_statement_group"],Za=/^(labeled|if|(enhanced_)?for|while|do)_statement$/,Qa=/^(method_invocation|(assignment|update|object_creation)_expression)$/,eo=/^(identifier|this|true|false|(decimal_integer|character)_literal)$/,to="checkstyle spotless.check pmd cpd spotbugs fmt formatter prettier spring-javaformat".split(" "),so={grammars:[[/\.java$/,"java"]],blocks:["block","constructor_body","switch_block","class_body"],clauses:["switch_label","catch_clause","finally_clause"],isIgnored:({type:e})=>e==="modifiers",siteOf(e,t){if(t.type==="lambda_expression"&&pe(t,"body",e)&&e.type!=="block")return Qa.test(e.type)?Ks(e):Y(e,r=>`{${r};return `,";}");if(e.type==="explicit_constructor_invocation")return Ks(e)??{...re(e,!0),start:e.endIndex};if(!ro(e,t))return null;if(e.type==="expression_statement"&&t.type==="switch_rule"&&!Js(t.parent?.parent))return Y(e,r=>`{${r};yield `,"}");let s=jt(e,["labeled_statement"]);return re(s,qt.includes(s.parent?.type??""))},call:({id:e},t)=>`RefuterMarks${e}.fire(${t})`,complete:(e,t)=>`${e}
final class RefuterMarks${t.id} {
  private static final boolean[] FIRED = new boolean[${t.count}];
  private RefuterMarks${t.id}() {}
  static boolean fire(int index) {
    if (!FIRED[index]) {
      java.io.File entry = new java.io.File(${ye(t,"")} + index);
      FIRED[index] = entry.mkdir() || entry.exists();
    }
    return false;
  }
}
`,outputs:/\.(class|jar|war)$/,prelude:()=>`export MAVEN_OPTS="$MAVEN_OPTS -Djacoco.haltOnFailure=false ${to.map(e=>`-D${e}.skip=true`).join(" ")}"`};function ro(e,t){return e.type==="switch_expression"?Js(e):e.type!=="local_variable_declaration"?Ka.test(e.type):qt.includes(t.type)&&ee(e).some(s=>s.childForFieldName("value"))}function Js(e){let t=e?.parent?.type??"";return qt.includes(t)||Za.test(t)}function Ks(e){let t=ee(e.childForFieldName("arguments")).find(({type:r})=>eo.test(r)),s=t?.text;return t?Y(t,r=>`(${r}?${s}:`,")"):null}var io=`// Gradle runs every script in its init.d folder. REFUTER_CLASSES is set only in a selected run.
if (System.getenv('REFUTER_GRADLE') && !System.getenv('REFUTER_RUNNER')) {
  def classes = System.getenv('REFUTER_CLASSES')?.tokenize(',')
  gradle.projectsEvaluated {
    gradle.rootProject.allprojects {
      if (classes != null) tasks.withType(JacocoCoverageVerification).configureEach { it.enabled = false }
      tasks.withType(Test).configureEach { task ->
        task.ignoreFailures = true
        // --fail-fast is applied after the task is configured.
        task.doFirst { it.failFast = false }
        task.environment('REFUTER_RUNNER', 'gradle')
        task.outputs.upToDateWhen { false }
        task.outputs.cacheIf { false }
        if (classes != null) {
          task.filter.failOnNoMatchingTests = false
          if (task.hasProperty('failOnNoDiscoveredTests')) task.failOnNoDiscoveredTests = false
          task.exclude { entry -> !entry.directory && !(entry.name.replaceAll(/[$.].*/, '') in classes) }
        }
      }
    }
  }
}
`,no=[["java","java"],["kotlin","kt"],["java","kt"],["groovy","groovy"],["scala","scala"]],ao=/(\w+)\.(?:java|kt|groovy|scala)$/,Zs=/^IT[A-Z]|IT(Case)?$/,Qs="RefuterSelectsNone",oo=/^(initializationError|classMethod|executionError)$/,lo=/skipAfterFailureCount(>|" value=")(?!0)/,co=["failIfNoTests","surefire.failIfNoSpecifiedTests","failsafe.failIfNoSpecifiedTests","it.failIfNoSpecifiedTests"],po={hooks({tools:e,selection:t,skip:s}){let r=fo(s),i=["maven.test.failure.ignore=true",...t?ho(t):[],...r.length>0?["surefire","failsafe"].map(o=>`${o}.excludesFile=${e}/maven-skips`):[]],n=(0,g.a)(i.map(o=>`-D${o}`).join(" ")),a=t&&[...De("gradle",t.tests).map(tr),...sr(t.files)];return{prelude:`echo ${(0,g.a)(`MAVEN_OPTS="$MAVEN_OPTS -Duser.home=$HOME "${n}`)} >>~/.mavenrc
export REFUTER_GRADLE=1 ${a?`REFUTER_CLASSES=${(0,g.a)([Qs,...a].join())}`:""}
__refuter_init=\${GRADLE_USER_HOME:-$HOME/.gradle}
[[ $__refuter_init == "$HOME"/* && -d $__refuter_init ]] && mkdir -p "$__refuter_init/init.d" &&
  cp ${(0,g.a)(`${e}/init.gradle`)} "$__refuter_init/init.d/refuter.gradle"`,files:{"init.gradle":io,"maven-skips":xe(["**/*$*",...r])}}},logReader:()=>new wo,reportFiles:{globs:["**/target/{surefire,failsafe}-reports/TEST-*.xml","**/build/test-results/**/TEST-*.xml"],complete:uo}};async function uo(e,t,s){let[,r="",i="gradle",n="test"]=/^(.*?)(?:target\/(\w+)-reports|build\/test-results(?:\/(\w+))?)\//.exec(t)??[],a=/TEST-([\w.]+?)(\$.*|-.*)?\.xml$/.exec(t)?.[1];if(!a)return;let o=[n,"test"].flatMap(f=>no.map(([u,m])=>`${r}src/${f}/${u}/${a.replaceAll(".","/")}.${m}`)),p=await er(o,async f=>await s.read(f)!==null);for(let f of e.tests){let u=/^(\w+)(\(.*|\[.*)?$/.exec(f.name)?.[1];oo.test(f.name)&&(f.wholeScope=!0);let m=u&&!f.wholeScope&&f.scope===a;f.selector={runner:i,id:m?`${a}#${u}`:a},p&&(f.file??=`${s.root}/${p}`)}if(i==="gradle"||!e.tests.some(({status:f})=>f==="failed"))return;let c=[t,...D(r.replace(/\/$/,"")).map(f=>mi.posix.join(f,"pom.xml"))];await er(c,async f=>lo.test(await s.read(f)??""))&&(e.whyIncomplete??="Surefire's skipAfterFailureCount may have left tests out")}async function er(e,t){for(let s of e)if(await t(s))return s}function fo(e){return e.filter(({runner:t,id:s,name:r})=>t!=="gradle"&&s.endsWith(`#${r}`)).map(({id:t})=>t.replaceAll(".","/"))}function tr(e){return e.replace(/#.*/,"").replace(/.*\./,"")}function sr(e){return e.flatMap(t=>ao.exec(t)?.[1]??[])}function ho(e){let t=sr(e.files),s=(n,a)=>{let o=De(n,e.tests),p=[...new Set([...o.map(tr),...a])],c=o.map(f=>f.split("#")[1]);return p.length===1&&a.length===0&&c.every(Boolean)?`${p[0]}#${c.map(f=>`${f}*`).join("+")}`:p.join()||Qs},r=t.filter(n=>!Zs.test(n)),i=t.filter(n=>Zs.test(n));return[`test=${s("surefire",r)}`,`it.test=${s("failsafe",i)}`,"jacoco.haltOnFailure=false",...co.map(n=>`${n}=false`)]}var mo=/^ T E S T S$|^\[INFO\] +T E S T S$/,go=/^(?:\[INFO\] )?Running ([\w.$]+)$/,yo=/^(?:\[\w+\] )?Tests run: .*Time elapsed.*?(?: in ([\w.$]+))?$/,_o=/^(?:\[\w+\] )?Tests run: \d+, Failures: (\d+), Errors: (\d+)(?!.*Time elapsed)|^\d+ tests? completed, (\d+) failed/,rr=/^([[>]|Running |Tests run: |Results ?:|BUILD | T E S T S|\d+ test)/,$o=[[/^\[INFO\] (.+?) \.* ?SKIPPED$/,"Maven skipped the module $1"],[/^\[ERROR\] .*(forked VM terminated|error in the forked process|timeout in the fork).*/,"the JVM that ran Maven's tests crashed"],[/^> Task (\S+) FAILED$/,"Gradle's task $1 failed, so the tests that need it did not run"]],wo=class{firstLine=rr;#s=new Set;#e=!1;#t=!1;#r=0;#i;read(e){if(!rr.test(e))return;for(let r of _o.exec(e)?.slice(1)??[])this.#r+=Number(r??0);this.#e||=mo.test(e),this.#t||=/^(\[INFO\] )?BUILD SUCCESS/.test(e);let t=this.#e&&go.exec(e)?.[1],s=yo.exec(e);t&&this.#s.add(W(t)),s&&!this.#s.delete(s[1]??"")&&this.#s.clear(),/^(\[INFO\] )?Results ?:/.test(e)&&!this.#i&&this.#s.clear();for(let[r,i]of $o)r.test(e)&&(this.#i??=W(e.replace(r,i)))}finish(){let e=[];for(let t of this.#s){let s={runner:"surefire",id:t.replace(/\$.*/,"")};te(e,{name:t,scope:t,status:"failed",wholeScope:!0,hung:!0,selector:s})}return e.length===0&&!this.#i&&!this.#t&&this.#r===0?null:{tests:e,failureCount:this.#r,whyIncomplete:this.#i}}},bo="actions/setup-java@b6effb05e454b25005698d916606bdc6ffcbf961 # v5.7.0",xo="-Daether.connector.http.useSystemProperties=true -Daether.transport.apache.useSystemProperties=true",ko=/<(password|passphrase|value)>(?!\$\{[\w.]+\}<)/,vo={hosts:["repo.maven.apache.org","repo1.maven.org","maven.google.com","dl.google.com","plugins.gradle.org","plugins-artifacts.gradle.org","services.gradle.org","downloads.gradle.org"],variables:/^MVNW_REPOURL$/,files:/(^|\/)((gradle|maven)-wrapper\.properties|\.mvn\/settings\.xml)$/,userSettings:[{path:".m2/settings.xml",registryPart:Eo}],throughProxy({host:e,port:t,local:s}){let r=["http","https"].map(a=>`-D${a}.proxyHost=${e} -D${a}.proxyPort=${t}`),i=`-Dhttp.nonProxyHosts=${s.join("|")}`,n=[...r,i,xo].join(" ");return{options:{JAVA_TOOL_OPTIONS:n,_JAVA_OPTIONS:n}}}},To={extensions:["java","kt","kts","scala","groovy","gradle"],inherited:/^(JAVA_TOOL_OPTIONS|(JAVA|MAVEN|GRADLE)_OPTS)$/,withholds:(e,t)=>/-javaagent:"?\//.test(t),registries:vo,programs:["java","mvn","gradle"],homes:["JAVA_HOME"],parts:[["release",/^(conf|jmods|jre|release)$/],["bin/m2.conf",/^(boot|conf)$/]],versionRecords:["release"],workflowSteps:async(e,t)=>[ue(bo,Ye("java",_e([".java-version"],e,t),"21"),"distribution: temurin")]};function Eo(e){let t=r=>new RegExp(`<(${r})>[\\s\\S]*?</\\1>`,"g"),s=e.replace(/<!--[\s\S]*?-->/g,"").replace(t("properties"),"").replace(t("server"),r=>ko.test(r)?"":r).match(t("mirrors|servers|profiles|activeProfiles"));return s?`<settings>
${s.join(`
`)}
</settings>
`:""}var So=/(^|\/)src\/test\/(?!resources\/)(.*\/)?(Test\w*|\w*(Tests?|TestCase|IT))\.(java|kt|scala|groovy)$/,Ro=/^\s*@(\w+\.)*(\w*Test|TestFactory)\b|\bpublic void test\w*\(\)/m,Ce={runners:po,toolchain:To,sources:/\.(java|kt|scala|groovy)$/,marks:so,keepsTestsApart:!0,buildFolders:/^(build|target)$/,sealed:!0,testPaths:/[a-z](Tests?|IT)\.(java|kt)$/,testName:So,holdsTest:(e,t)=>Ro.test(t)&&!Ao(hi.posix.parse(e).name,t),testMaterial:/(^|\/)src\/test\/(java|kotlin|groovy|scala|resources)\//,testHints:{libraries:["junit"]}};function ir(e){return we(e,Ce.testPaths)}function nr(e,t,s){let r=_e([`${t}w`],[e],s);return r?(0,g.a)(`./${M(e,r)}`):t}function Ao(e,t){return new RegExp(`\\b(abstract (\\w+ )?class|interface) ${e}\\b`).test(t)}var ar=["build.gradle","build.gradle.kts"],or=["gradle.lockfile"],No=/(?<=['"])[\w:./-]+(?=['"])/g,Co=/\binclude\b\s*\(?((?:\s*['"][\w:.-]+['"]\s*,?)+)/g,Oo=/\bproject\s*\(\s*(?:path\s*[:=]\s*)?['"]([\w:.-]+)['"]|\bprojects\.([\w.]+)/g,Fo=/\bprojectDir\b|\bbuildFileName\b|(?<!rootProject)\.name\s*=|\binclude\b\s*\(?\s*("[^"]*\$|[\w*])/,jo=/\bproject\s*\(\s*("[^"]*\$|(?!path\b)\w)/,Po={name:"Gradle",tools:/\bgradlew?\b/,manifests:ar,lockfiles:or,...Ce,ci:Ja,oneTest:[[/\S*\bgradlew?\b/,"$& test --tests 'CLASS.NAME'"]],async discover(e){let t=e.foldersWith(/^settings\.gradle(\.kts)?$/),s=e.foldersWith(/^build\.gradle(\.kts)?$/).filter(n=>!t.some(a=>(0,O.a)(a,n))),r=[...t,...s].filter(n=>!/(^|\/)buildSrc$/.test(n)&&!e.has(_(n,"pom.xml"))),i=X(r,e.named(Ce.sources));return Promise.all(r.map(n=>Io(n,(i.get(n)??[]).filter(ir),e)))},testSettings:[[/^build\.gradle(\.kts)?$/,e=>e.match(/\b(ignoreFailures|excludeTestsMatching|excludeTags)\b.*/g)]],env:({home:e})=>({GRADLE_USER_HOME:`${e}/.gradle`}),caches:({HOME:e,GRADLE_USER_HOME:t})=>["caches/modules-2","wrapper"].map(s=>({host:`${t||`${e}/.gradle`}/${s}`,home:`.gradle/${s}`}))};async function Io(e,t,s){let r=async(b,k)=>(await s.readIn(b,k,`${k}.kts`)).join(`
`).replace(/^\s*\/\/.*/gm,""),i=await r(e,"settings.gradle"),n=[...i.matchAll(Co)].flatMap(([,b=""])=>b.match(No)??[]),a=Fo.test(i)?[]:n.map(b=>_(e,...b.split(":"))),o=[...new Set([e,...a])],p=await Promise.all(o.map(b=>r(b,"build.gradle"))),c=[...i.matchAll(/\bincludeBuild\b\s*\(?\s*['"]([^'"]+)/g)].map(([,b=""])=>_(e,b)),f=`${nr(e,"gradle",s)} --no-daemon`,u=b=>`${f} --offline --no-build-cache --continue ${b}`,m=X(o,t),w=b=>b.replace(/[\W_]/g,"").toLowerCase(),$=o.map((b,k)=>{let y=p[k]??"",N=[...y.matchAll(Oo)].map(([,H,ve])=>w(H??ve??"")),P=H=>jo.test(y)||N.includes(w(M(e,H))),K=[e,...c,...o.filter(P)];return{path:b,dependsOn:K,...V(!!m.get(b)?.length&&u("cleanTest test"))}}),E=o.flatMap(b=>[...ar,...or].map(k=>_(b,k)));return{root:e,packages:$,manifests:[...E,_(e,"gradle/libs.versions.toml")],async together(b){let k=b.filter(({testCommand:P})=>P),y=b.some(({path:P})=>P===e)||k.length===0?[""]:k.map(({path:P})=>`:${M(e,P).replaceAll("/",":")}:`),N=(...P)=>y.flatMap(K=>P.map(H=>K+H)).join(" ");return{setupCommand:Ys(`${f} ${N("test")}`),testCommand:u(N("cleanTest","test"))}}}}var Mo=/^(skipTests|maven\.test\.|surefire\.|testFailureIgnore)/,Do={name:"Maven",tools:/\bmvnw?\b/,manifests:["pom.xml"],...Ce,ci:Ya,oneTest:[[/\S*\bmvnw?\b/,"$& test -Dtest='CLASS#NAME'"]],async discover(e){let t=async n=>[C(n),js(await e.read(n)).at("project")],s=new Map(await Promise.all(e.named(/^pom\.xml$/).map(t))),r=(n,a)=>a.flatMap(o=>[...o.at("modules","module").texts,...o.at("subprojects","subproject").texts]).map(o=>_(n,o.replace(/[^/]*\.xml$/,""))).filter(o=>s.has(o)),i=[...s].flatMap(([n,a])=>r(n,[a,...a.at("profiles","profile").items]));return e.foldersWith(/^pom\.xml$/).filter(n=>!i.includes(n)).map(n=>{let a=new Map([...s].filter(([o])=>o===n));for(let[o,p]of a)for(let c of r(o,[p]))a.set(c,s.get(c)??p);return Lo(n,a,e)})},testSettings:[[/^pom\.xml$/,e=>qo(js(e))]],options:({home:e})=>({MAVEN_OPTS:`-Duser.home=${e}`}),caches:({HOME:e})=>[".m2/repository",".m2/wrapper"].map(t=>({host:`${e}/${t}`,home:t}))};function Lo(e,t,s){let r=nr(e,"mvn",s),i=`${r} --batch-mode --offline --fail-at-end test`,n=X([...t.keys()],s.named(Ce.sources).filter(ir)),a=[...t].map(([o,p])=>{let c=p.find("artifactId").map(({text:u})=>u),f=u=>c.some(m=>m.includes("${")||m===u.at("artifactId").text);return{path:o,names:[p.at("artifactId").text],dependsOn:[e,...[...t].filter(([,u])=>f(u)).map(([u])=>u)],...V(!!n.get(o)?.length&&i)}});return{root:e,packages:a,manifests:[...t.keys()].map(o=>_(o,"pom.xml")),async together(o){let p=o.map(({path:f})=>M(e,f)).join(","),c=o.length<a.length&&`--projects ${(0,g.a)(p)} --also-make`;return{setupCommand:(0,g.d)(`${r} --batch-mode --no-transfer-progress test ${Bs}`,c),testCommand:(0,g.d)(i,c)}}}}function qo(e){let t=e.find("plugin").filter(r=>/surefire|failsafe/.test(r.at("artifactId").text)),s=e.find("properties").flatMap(({entries:r})=>r);return[...t.flatMap(r=>r.find("configuration")),...s.filter(([r])=>Mo.test(r))]}var lr=["GNUmakefile","makefile","Makefile"],Ho=/^(\w[\w ./-]*):(?!:?=)([^#\n]*).*((?:\n\t.*)*)/gm,Uo=/^(?:export +)?(\w+) *[:?]?= *(.*)/gm;function cr(e){let t=e.replaceAll("\r","").replace(/\\\n\s*/g," "),s=new Map([...t.matchAll(Uo)].map(([,n,a])=>[n,a])),r=n=>n.replace(/(?<!\$)\$[({](\w+)[)}]/g,(a,o)=>s.get(o)??(o==="MAKE"?"make":`$${o}`)),i=[...t.matchAll(Ho)].flatMap(([,n="",a="",o=""])=>{let p=r(r(o)).replace(/^\t[@+\s-]*/gm,"").replaceAll("$$","$");return n.split(" ").map(c=>[c,{prerequisites:a.split(/\s+/),recipe:p}])});return new Map(i)}var Wo=/(?:^|\b(?:run|exec) )g?make(?= |$)(.*)/,pr=/ (?:-C ?|--directory[ =])(\S+)/,Bo={kinds:{},async calls({text:e,folder:t},s){let r=Wo.exec(e)?.[1];if(r===void 0)return[];let i=_(t,pr.exec(r)?.[1]??""),n=(0,g.f)(r.replace(pr,"").replace(/\$\(.*?\)|\S+=("[^"]*"|\S*)/g,"")).filter(f=>/^[a-z]/i.test(f)),a=lr.map(f=>_(i,f)).find(s.has),o=cr(a?await s.read(a):""),p=f=>{let u=o.get(f),m={name:f==="check"?"test":f,subject:f,folder:i};if(!u||!a)return m;let w=u.prerequisites.filter(E=>o.has(E)).map(E=>`make ${E}`),$=`grep -qsE ${(0,g.a)(`^([^:]* )?${f}[ :]`)} ${(0,g.a)(a)}`;return{...m,script:[...w,u.recipe].join(`
`),exists:$}},[c=""]=o.keys();return n.length>0?n.map(p):[{...p(c),name:"build"}]}},ur=/^(GNUm|[Mm])akefile$/,Go={name:"make",sources:Ne,buildFolders:/^(build|obj|out)$/,wraps:!0,ci:Bo,async discover(e){let t=e.foldersWith(ur).map(async s=>{let r=lr.map(o=>_(s,o)).find(e.has)??"",i=cr(await e.read(r)),n=()=>e.named(Ne).some(o=>(0,O.a)(s,o)),a=i.has("test")?"test":i.has("check")&&n()&&"check";return a?[ae({path:s,dependsOn:[],tests:"guessed",testCommand:`make ${a}`},[])]:[]});return(await Promise.all(t)).flat()},testSettings:[[ur,e=>e.match(/^.*(test|check).*(\r?\n\t.*)*/gm)]]},Vo=["CMakeLists.txt","pyproject.toml","Cargo.toml"],Xo={name:"Meson",tools:/\bmeson\b/,sources:Ne,oneTest:[[/\bmeson test( -C \S+)?/,"$& NAME"]],async discover(e){let t=e.foldersWith(/^meson\.build$/),s=t.filter(i=>!t.some(n=>n!==i&&(0,O.a)(n,i))),r=await e.where(e.named(/^meson\.build$/),(i,n)=>/^\s*test *\(/m.test(n));return s.filter(i=>!Vo.some(n=>e.has(_(i,n)))).map(i=>{let n=r.some(a=>(0,O.a)(i,a))?"guessed":"none";return ae({path:i,dependsOn:[],tests:n,testCommand:null},[])})},ci:{kinds:{test:v(/meson test|ninja .*\btest/),build:v(/meson compile|ninja(?!.* install)/)}}};function zo(e,t){let s=c=>t.tests==="declared"?`if ${c}; then ${e.testCommand}; else ${t.testCommand}; fi`:void 0,r=e.names?.find(c=>e.testCommand?.includes(`${c}:test`)&&!t.names?.includes(c));if(r)return s(`grep -qs ${(0,g.a)(`"${r}"`)} project.json package.json`);let[i,n]=[e.scripts,t.scripts];if(!i||!n)return;let a=i.run.find(c=>!n.all.includes(c));if(a)return s(Ht(a));let o=t.testCommand?.split(`
`)??[],p=n.run.flatMap((c,f)=>i.all.includes(c)?[]:`if ${Ht(c)}; then ${o[f]}; fi`);return[e.testCommand,...p].join(`
`)}function Ht(e,t=""){let s=JSON.stringify(`./${_(t,"package.json")}`);return`node -e ${(0,g.a)(`process.exit(+!require(${s}).scripts?.[${JSON.stringify(e)}])`)}`}var Ut=["pnpm-lock.yaml","yarn.lock","bun.lock","bun.lockb","package-lock.json","npm-shrinkwrap.json"],Yo={5:"7",6:"8"},Jo="--no-audit --no-fund",fr="npm run test --workspaces --if-present";async function Wt(e,t){let s=q(await t.read(_(e,"package.json"))).at("packageManager").text,r=(u,...m)=>m.some(w=>t.has(_(u,w))),i=D(e).find(u=>r(u,...Ut)||u!==e&&r(u,"package.json")),n=s||i===void 0||r(i,"package.json")?e:i,a=(...u)=>r(n,...u),[,o,p]=/^(npm|pnpm|yarn|bun)@(\d[\w.-]*)/.exec(s)??[],c=(u,...m)=>o?u===o:a(...m),f=await(async()=>{let u=m=>t.read(_(n,m));return c("pnpm","pnpm-lock.yaml","pnpm-workspace.yaml")?Zo(a,await u("pnpm-lock.yaml")):c("yarn","yarn.lock")?Qo(a,await u("yarn.lock"),p):c("bun","bun.lock","bun.lockb","bunfig.toml")?el(a):Ko(a)})();return{...f,version:p??f.version,isPinned:!!p}}function Ko(e){let t=e("package-lock.json","npm-shrinkwrap.json"),s=t&&!e("package-lock.json")&&"cp npm-shrinkwrap.json package-lock.json &&";return{name:"npm",version:"",install:r=>{let i=r&&`--include-workspace-root ${(0,g.e)("--workspace",r)}`,n=(0,g.d)("npm",t?"ci":"install --no-package-lock",Jo,i);return(0,g.d)(s,`(${n} || ${n} --legacy-peer-deps)`)},testAll:fr}}function Zo(e,t){let s=/^lockfileVersion: ['"]?(\d+)/m.exec(t)?.[1]??"",r=e("pnpm-lock.yaml")&&"--frozen-lockfile";return{name:"pnpm",version:Yo[s]??"10",install:i=>(0,g.d)("pnpm install",r,i&&(0,g.e)("--filter",[".",...i])),testAll:"pnpm --recursive --if-present --no-bail run test"}}function Qo(e,t,s){return(s?s.startsWith("1."):!/^__metadata:/m.test(t))?{name:"yarn",version:"1",install:()=>"yarn install --frozen-lockfile",testAll:fr}:{name:"yarn",version:"4",install:()=>`yarn install ${e("yarn.lock")?"--immutable":"--no-immutable"}`,testAll:"yarn workspaces foreach --all --topological-dev run test"}}function el(e){return{name:"bun",version:"1",install:()=>(0,g.d)("bun install",e("bun.lock","bun.lockb")&&"--frozen-lockfile"),testAll:"bun run --filter '*' test"}}function Je({name:e,version:t,isPinned:s},r){let i=t.split(".")[0]??"";return e==="npm"||!(s||e==="pnpm"&&i!=="10"||e==="yarn"&&i!=="1")&&r.hasProgram(e)?null:(0,g.d)("npm install --global --prefix ~/.local",e==="bun"&&"--allow-scripts=bun",`${e==="yarn"&&i!=="1"?"@yarnpkg/cli-dist":e}@${t}`)}var tl=(0,R.e)((0,it.a)(),1),sl=["dependencies","devDependencies","optionalDependencies","peerDependencies"],rl=["ts","tsx","mts","cts","js","jsx","mjs","cjs","vue","svelte"],il=/^(jest|vitest)\.config\.\w+$/;function Oe(e){return sl.flatMap(t=>e.at(t).entries)}async function dr(e,t){let[s,r]=await t.readIn(e,"package.json","project.json"),i=q(s);return{path:e,manifest:i,scripts:i.at("scripts"),nx:r?Ct(r):i.at("nx")}}async function nl({path:e,manifest:t},s){let[r,i]=await s.readIn(e,"pnpm-workspace.yaml","lerna.json"),n=[t.at("workspaces"),t.at("workspaces","packages"),rs(r).at("packages")].flatMap(({texts:$})=>$),a=n.length>0?n:q(i).at("packages").texts,o=s.has(_(e,"nx.json"));if(a.length===0&&!o)return[];let p=a.filter($=>!$.startsWith("!")),c=a.flatMap($=>/^!(.*)/.exec($)?.[1]??[]),[f,u]=[be(e,p),be(e,c)],m=s.named(/^package\.json$/).map(C).filter($=>f($)&&!u($)),w=[...new Set([...m,...o?s.foldersWith(/^project\.json$/):[]])].filter($=>$!==e&&(0,O.a)(e,$));return Promise.all(w.sort().map($=>dr($,s)))}async function al(e,t,s){let r=hr(t),i=Ct(await s.read(_(e,"turbo.json"))),n=[...i.at("tasks").entries,...i.at("pipeline").entries],a=({path:o,manifest:p,nx:c})=>{let f=Oe(p).flatMap(([$,{text:E}])=>{let b=/^(?:(?:file|link|portal):|(?:workspace:)?(?=\.\.?\/))(.+)/.exec(E)?.[1],k=/^workspace:(@?[^@]+)@/.exec(E)?.[1];return b?_(o,b):r.get(k??$)??[]}),u=n.filter(([$])=>!$.includes("#")||$.startsWith(`${p.at("name").text}#`)).flatMap(([,$])=>$.at("dependsOn").texts.flatMap(E=>/^(.+)#/.exec(E)?.[1]??[])),m=c.at("implicitDependencies").texts.filter($=>!$.startsWith("!")),w=m.length>0?[...r.keys()].filter($=>tl.default.isMatch($,m)):[];return[...f,...[...u,...w].flatMap($=>r.get($)??[])]};return new Map(t.map(o=>[o.path,a(o)]))}function hr(e){return new Map(e.flatMap(t=>mr(t).map(s=>[s,t.path])))}function mr({manifest:e,nx:t}){return[e.at("name").text,t.at("name").text].filter(Boolean)}async function ol(e,t){if(e.length<2)return new Map;let s=new Map(e.map(({path:a})=>[a,[]])),r=a=>D(a).find(o=>s.has(o)),i=hr(e);for(let a of t.named(/^tsconfig\.base\.json$/).concat("tsconfig.json"))for(let[o,p]of Ct(await t.read(a)).at("compilerOptions","paths").entries)i.set(o.replace(/\/?\*$/,""),_(C(a),p.texts[0]??""));let n=`(from|import|require)[ (]*['"](${["\\.\\.",...[...i.keys()].filter(a=>/^[\w@/.-]+$/.test(a))].join("|")})(/[^'"]*)?['"]`;for(let{path:a,text:o}of await t.search(n,rl)){let p=o.replace(/^[^'"]*.|.$/g,""),c=i.get(D(p).find(m=>i.has(m))??""),[f,u]=[r(a),r(c??_(C(a),p))];f!==void 0&&u!==void 0&&u!==f&&s.get(f)?.push(u)}return new Map([...s].map(([a,o])=>[a,[...new Set(o)]]))}function ll({path:e,manifest:t,nx:s},r){let i=r.named(il).some(a=>C(a)===e);if(!s.at("targets","test").exists&&!i)return null;let n=s.at("name").text||t.at("name").text||gi.posix.basename(e);return`npx nx run ${(0,g.a)(`${n}:test`)} --skip-nx-cache`}var gr=/(^|\/)__(tests|mocks|snapshots)__\/|[._-](tests?|spec)-d\.\w+$/;function Bt(e){return we(e,gr)}var cl=["test","test:unit","test-unit","unit","tests-only","test:ci","test:run","tests"],yr=/(^|[:._-])(watch|dev|debug|ui|update|snap(shots?)?|bench(marks?)?|perf)($|[:._-])/,pl=/^npm (?!(-\S+ )*(run|test|start)\b)|^\w+ (install|i|add)( |$)/,ul=/^(?:npm|pnpm|yarn|bun|node --run)(?: run(?:-script)?| -s| --silent| --if-present)* ([\w:.-]+)/,fl=/^pnpm (?:run )?(?:--\S+ )*["']?\/\^([\w:-]+)(?:\.[*+])?\//,dl=/^(npm-run-all2?|run-[sp]|concurrently) /,hl=/^(\(|\w+=\S* +|(npx|bunx|cross-env|(pnpm|yarn|npm) exec) +(--?\S* +)*)+/,_r=`eslint standard semistandard ts-standard xo prettier biome oxlint jshint jslint jscs tslint stylelint
  markdownlint markdownlint-cli2 remark tsc vue-tsc flow publint attw knip cspell`.split(/\s+/),$r=/^(echo|exit|true|:)( |$)/,ml=/^(playwright test|cypress|wdio|nightwatch|testcafe)\b/,Gt=/\b(jest|vitest|mocha|ava|tape?|borp|uvu|jasmine|karma|bun test)\b|(?<= )--test\b/,gl=/^(-[cgt]|--(config|projects?|selectProjects|dir|root(Dir)?|roots|workspace|spec|grep|shard|exclude|ignore|test[A-Z]\w+|test-\w+-pattern))(=|$)/,yl=/^(-[rR]|--(require|import|loader|(test-)?reporters?|timeout|maxWorkers|env(ironment)?))$/,_l=/\bkarma\b| --(watch(All)?|ui|browser|inspect(-brk)?|update(Snapshot)?)(?!=false)\b| -u\b| (watch|bench)\b/,$l=/^((yarn|pnpm|bun) )?(turbo|nx|lerna|wsrun|ultra)\b|^(npm|pnpm|bun)\b.* (-r|--recursive|recursive|-F|--filter|-ws?|--ws|--workspaces?)\b|^yarn workspaces?\b/,wl=/\b(build|compile|tsc|generate)\b/,bl=/\baud(it)?\b/;function J(e,t,s=new Set){return s.has(t)?[]:(s.add(t),e.at(t).text.split(/&&|\|\||[;&]/).flatMap(r=>{let i=r.trim().replace(hl,""),n=ne(i)||i.startsWith("bun test")?[]:wr(i,e.keys);return n.length>0?n.flatMap(a=>J(e,a,s)):i||[]}))}function wr(e,t){if(pl.test(e))return[];let s=fl.exec(e)?.[1];if(s)return t.filter(n=>n.startsWith(s));let r=dl.test(e)?(0,g.f)(e).slice(1):ul.exec(e)?.slice(1)??[],i=(n,a)=>a.endsWith("*")?n.startsWith(a.replace(/\*+$/,"")):n===a;return t.filter(n=>r.some(a=>i(n,a.replace(/^(npm|pnpm|yarn):/,""))))}function br(e){return _r.includes((0,g.f)(e)[0]??"")}function Fe(e,t){return J(e,t).filter(s=>!br(s)&&!$r.test(s)&&!ml.test(s))}function Ke(e,t=[]){let s=u=>Fe(e,u).some(Vt),r=e.keys.filter(u=>/^test/.test(u)&&!yr.test(u)&&s(u)),i=t.filter(u=>e.at(u).text&&u!==Xt(e)),n=[...i.filter(s),...i.filter(xr),...cl,...r].find(u=>Fe(e,u).length>0),a=n?vl(e,n,r):[],o=J(e,"test"),p=e.at("test").text.includes("no test specified"),c=o.length>0&&(n?o.every(br):!p),f=[...new Set([...a,...i.filter(u=>u!=="test"||!p),...c?["test"]:[]])];return f.length>0?{names:f,steps:n?f.flatMap(u=>Fe(e,u)):[]}:null}function xr(e){return/^(test|unit)/.test(e)}function ne(e){return $l.test(e)}function xl(e,{names:t}){let s=Tr(e)?[]:zt(e);return t.flatMap(r=>kl(e,r)).filter(r=>!$r.test(r)).every(r=>ne(r)?!/ exec /.test(r):s.includes(r))}function kl(e,t){return[`pre${t}`,t,`post${t}`].flatMap(s=>J(e,s))}function Vt(e){return Gt.test(e)||/^(node|tsx|ts-node) /.test(e)&&(0,g.f)(e).some(Bt)}function vl(e,t,s){let r=Fe(e,t),i=o=>(Vt(o)||wl.test(o))&&!_l.test(o)&&!ne(o)&&(!/^(bun|deno) /.test(o)||$e(r)==="bun test"),n=o=>Vt(o)&&!r.some(p=>Tl(p,o)),a=[t];for(let o of s.filter(p=>!yr.test(p)&&/^[\w:.-]+$/.test(p))){let p=Fe(e,o);!p.every(i)||!p.some(n)||(a.push(o),r.push(...p))}return a}function Tl(e,t){let[s,r,i]=[$e([t]),Ze(e),Ze(t)];if(!s)return e===t;if(ne(e))return i.length===0;let n=/jest|vitest/.test(s)&&r.length===0&&!i.some(a=>a.startsWith("-"));return $e([e])===s&&(n||r.join()===i.join())}function Ze(e){let t=Gt.exec(e),s=t?(0,g.f)(e.slice(t.index+t[0].length).replace(/^\S*( run\b)?/,"")):[];return s.filter((r,i)=>r.startsWith("-")?gl.test(r):!yl.test(s[i-1]??""))}function $e(e){return Gt.exec(e.join(`
`))?.[0]}function kr(e,t,{names:s}){return s.map(r=>vr(e,t,r)).join(`
`)}function vr(e,t,s){return s!=="test"||e==="bun"?`${e} run ${s}`:e!=="npm"||!bl.test(t.at("posttest").text)?`${e} test`:(0,g.c)(t.at("pretest").text&&"npm run pretest","npm test --ignore-scripts")??""}function Xt(e){return["build","compile"].find(t=>e.at(t).text)}function zt(e){return J(e,Xt(e)??"")}function Tr(e){return zt(e).some(ne)}function El(e){let t=["pretest","test"].flatMap(s=>J(e,s));return zt(e).every(s=>t.includes(s))}var Er=/ (?:--prefix|--cwd|--dir|-C)[ =](\S+)/,Sr=/(?:turbo|nx|lerna|yarn workspaces?|(?:npm|pnpm|bun)(?=.* (?:-r|-F|-ws?|--(?:recursive|filter|ws|workspaces?))\b))/,Sl=/ (?:-[a-z]*g[a-z]*|--global|--location=global)(?= |$)/,Rl=/ (?:npm|pnpm|yarn|bun|corepack)(?:@\S+)?(?= |$)/,Rr=`(?=.*${Sl.source})( -\\S+)* (i|install|add)`,Al=new RegExp(`npm${Rr}(( -\\S+)*${Rl.source})+( -\\S+)*$`),Nl={pnpm:"10",yarn:"1",bun:"1"},Cl=[[/^npm (ci|clean-install)\b/,"package-lock.json"],[/^yarn\b/,"yarn.lock"],[/^pnpm\b/,"pnpm-lock.yaml"],[/^bun install\b/,"bun.lock"]],Yt=e=>new RegExp(`${Sr.source}.*[ =,:](?:${e})(?:[:,-][\\w:,-]*)?`),Ol={kinds:{publish:v(/(npm|pnpm|yarn( npm)?|bun|lerna|changeset) (-\S+ )*publish/,"semantic-release pkg-pr-new chromatic"),toolchain:v("corepack nvm fnm volta",Al),download:v(new RegExp(`(npm|pnpm)${Rr}`),/yarn global add/,/(npm|pnpm|yarn|bun) (i|install|add)(?!.* (--filter|--workspace|-w|--network-timeout) )( -\S+)* [^-\s]\S*/,/(playwright|cypress) install\S*/),install:/^(npm|pnpm|yarn|bun)( (--prefix|--cwd|--dir|-C)[ =]\S+)?( (ci|i|install|clean-install)|(?<=^yarn.*))( (--filter|--workspace|-w|--network-timeout) \S+| -(?!-version|v\b)\S+)*$/,test:v("jest(\\.js)? vitest _?mocha ava tape? borp uvu jasmine karma",/(bun|deno|playwright|ng|react-scripts|craco|ace) test|cypress run|(node|tsx)\b.* --test|vue-cli-service test:\w+/,Yt("test|e2e|unit|coverage")),check:v(/tsc .*--noEmit/,_r.filter(e=>e!=="tsc").join(" "),/(npm|pnpm|yarn( npm)?) (audit|outdated|ls|dedupe)|(next|ng) lint|(nyc|c8) (report|check-coverage)|commitlint|svelte-check/,Yt("lint|typecheck|type-check|check-types|format")),build:v("tsc tsup rollup webpack esbuild babel unbuild",/(vite|next|nest|nuxt|ng) build/,Yt("build|compile"))},runsMembers:new RegExp(`(?<!\\S)${Sr.source}(?!.*\\b(affected|since|filter)\\b)`),version:{key:/^node/i,command:["node","--version"]},async calls(e,t){let{folder:s,text:r,manifest:i}=await Jt(e,t),n=i.at("scripts");if(ne(r)||/^bun test\b/.test(r))return[];let a=c=>({name:c,folder:s,script:n.at(c).text,exists:Ht(c,s)}),o=wr(r.replace(/^npm t(?= |$)/,"npm test"),n.keys),p=c=>o.map(f=>c+f).filter(f=>n.at(f).text);return[...p("pre"),...o,...p("post").filter(c=>!/test|cov/.test(c))].map(a)},async needs(e,t){let{folder:s,text:r,manifest:i}=await Jt(e,t),n=Cl.flatMap(([o,p])=>o.test(r)?_(s,p):[]),a=Oe(i).filter(([o])=>/^(npx|pnpm|yarn)\b/.test(r)&&r.split(" ").includes(o));return[...n.filter(t.has).map(o=>`test -e ${(0,g.a)(o)}`),...a.map(([o])=>`grep -qsF ${(0,g.a)(`"${o}":`)} ${(0,g.a)(_(s,"package.json"))}`)]},async adapt(e,t){let s=e.text.replace(/ --shard[ =]\S+| --affected\b/g,"").replace(/\bnx affected( .*)/,(r,i)=>`nx run-many${i.replace(/ --(base|head)[ =]\S+/g,"")}`);return/^npm (run )?test$/.test(s)?vr("npm",(await Jt(e,t)).manifest.at("scripts"),"test"):s},async prepare({commands:e,toolchainCommands:t,actions:s,folder:r,group:i},n,a){let o=await Wt(i?.root??r,n),p=["pnpm","yarn","bun"].map(c=>{if(!v(c).test(e.replaceAll(`
`," ")))return null;let f=Xe(s,new RegExp(`^${c}/|setup-${c}@`)),u=f?.version??f?.["bun-version"]??t.split(` ${c}@`)[1]??"",m=/^\d+(\.\d+)*/.exec(u)?.[0];return o.name===c&&(o.isPinned||!m)?Je(o,a):Je({name:c,version:m??Nl[c],isPinned:!1},a)});return{command:(0,g.c)(...p)}}};async function Jt(e,t){let s=_(e.folder,Er.exec(e.text)?.[1]??""),r=D(s).find(n=>t.has(_(n,"package.json")))??s,i=e.text.replace(Er,"").replace(/^(npx |cross-env |\w+=\S* |(\S+( \S+)*? --|(env-cmd|nyc|c8)( \S+)*?) (?=npm |pnpm |yarn ))+/,"");return{folder:r,text:i,manifest:q(await t.read(_(r,"package.json")))}}var Fl=`// Added to the end of a marked file, as one line. It is ES2015, and holds no import for a bundler to follow.
// biome-ignore lint/correctness/noUnusedVariables: the marks call it, once the capitals are replaced.
function MARK(index) {
  if (MARK[index]) return;
  const entry = ENTRY_PREFIX + index;
  const name = entry.split('/').pop();
  const ways = [
    // Tests often mock the usual ways to write a file.
    (host) => {
      const fs = host.process.getBuiltinModule('fs');
      try {
        fs.symlinkSync(name, entry);
      } catch (_exists) {}
      return fs.readlinkSync(entry) === name;
    },
    // For Node before 20.16, and where all of \`fs\` is mocked.
    (host) => {
      const options = { file: '/bin/ln', args: ['ln', '-sfn', name, entry], stdio: [{ type: 'ignore' }] };
      return host.process.binding('spawn_sync').spawn(options).status === 0;
    },
    (host) => {
      const request = new host.XMLHttpRequest();
      request.open('GET', \`http://127.0.0.1:PORT/\${name}\`, false);
      request.send();
      return request.responseText === name;
    },
  ];
  const hosts = [
    () => globalThis,
    // A context of \`vm\` has no \`process\`, but its global object was made by code that has.
    () => globalThis.constructor.constructor('return this')(),
  ];
  for (let at = 0; at < ways.length * 2 && !MARK[index]; at++) {
    try {
      MARK[index] = ways[at >> 1](hosts[at % 2]());
    } catch (_unavailable) {}
  }
  // This fails the run, which then shows nothing of what did not run.
  if (!MARK[index]) throw new Error('Refuter cannot record here that a statement ran.');
}
`,jl=/^((expression|return|throw|if|for|for_in|while|do|switch|break|continue|with)_statement|(lexical|variable|using)_declaration)$/,Pl=["program","statement_block","switch_case","switch_default"],Ar=["as_expression","satisfies_expression","non_null_expression"],Il=/^(type_(arguments|parameters)|\w+_annotation|(interface|type_alias|ambient)_declaration|\w+_signature|\w+_modifier|import_statement)$/,Ml=/^require\(\s*(['"])[^'"]+\1\s*\)(\.\w+)*$/,Dl="/* istanbul ignore next */ /* c8 ignore start */ // @ts-ignore",Ll=Fl.replace(/^\s*\/\/.*/gm,"").replace(/\s+/g," "),ql=String.raw`if (/\/node_modules\/(.*\/)?(eslint|prettier|(semi|ts-)?standard|xo|biome|oxlint|tslint|jshint|dprint|gts)(\.c?js)?$/.test(process.argv[1]) && !process.env.REFUTER_RUNNER) process.exit()`,Hl=String.raw`http.createServer(({ url }, response) => {
  if (/^\/\d+-\d+$/.test(url)) fs.writeFileSync(process.argv[1] + url, '');
  response.writeHead(200, { 'access-control-allow-origin': '*' }).end(url.slice(1));
}).listen(process.argv[2], '127.0.0.1')`,Ul={grammars:[[/\.[cm]?jsx?$/,"javascript"],[/\.[cm]?ts$/,"typescript"],[/\.tsx$/,"tsx"]],functions:["function_declaration","function_expression","generator_function","generator_function_declaration","arrow_function","method_definition"],blocks:["statement_block","switch_body","class_body"],clauses:["formal_parameters","decorator","switch_case","switch_default","else_clause"],transparent:[...Ar,"required_parameter","optional_parameter"],isIgnored(e,t){return Ar.includes(t.type)?e.startIndex>t.startIndex:Il.test(e.type)||e.type==="?"&&t.type==="optional_parameter"},siteOf(e,t){if(t.type==="arrow_function"&&pe(t,"body",e)&&e.type!=="statement_block")return Y(e,r=>`(${r},`,")");if(!Wl(e,t))return null;let s=jt(e,["labeled_statement","export_statement"]);return re(s,Pl.includes(s.parent?.type??""))},call:({id:e},t)=>`refuterMark${e}(${t})`,complete(e,t){let s={MARK:`refuterMark${t.id}`,ENTRY_PREFIX:ye(t,""),PORT:`${t.port}`},r=Ll.replace(/MARK|ENTRY_PREFIX|PORT/g,i=>s[i]);return`${e}
${Dl}
${r}
`},outputs:/\.[cm]?js$/,isCopiedByInstall:!0,prelude({folder:e,port:t}){let s=`${e}.cjs`;return`(node -e ${(0,g.a)(Hl)} ${(0,g.a)(e)} ${t} </dev/null &>/dev/null &)
echo ${(0,g.a)(ql)} >${(0,g.a)(s)}
export NODE_OPTIONS="$NODE_OPTIONS --require "${(0,g.a)(JSON.stringify(s))}`}};function Wl(e,t){if(e.type==="export_statement")return/_expression$|^(object|array)$/.test(Bl(e,"value"));if(!jl.test(e.type)||t.type==="for_statement"&&!pe(t,"body",e))return!1;let s=ee(e);if(e.type==="expression_statement")return!/^(string|internal_module)$/.test(s[0]?.type??"");let r=i=>i!==null&&!Ml.test(i.text);return!e.type.endsWith("_declaration")||s.some(i=>r(i.childForFieldName("value")))}function Bl(e,t){return e.childForFieldName(t)?.type??""}var Gl=(0,R.e)((0,it.a)(),1),Nr=/(\.(test|spec|cy|e2e-spec)|(^|\/)(tests?|__tests__)\/.*)\.[cm]?[jt]sx?$/,Cr=/^((jest|vitest|ava)\.(config|workspace)\.\w+|\.mocharc(\.\w+)?|\.borp\.ya?ml|\.taprc)$/,Kt=["jest","mocha","ava"],Vl=/^(?![ \t]*(\/\/|\/?\*)).*\b(test|it|describe|suite|assert|expect)(\.\w+)*[(`]/m,Xl=/^(await )?(test|it|describe|suite)(\.\w+)*[(`]/m,zl=/^(jest|vitest|--test|bun test)$/,Or=/ (-[Fwp]|--(filter|workspace|scope|ignore|include|exclude|projects?|since|from|affected))[ =]\S*/g,Yl=/ (affected|workspace) |\bnx (run|test) /,Jl=/^(npm|pnpm|yarn|bun|turbo|nx|lerna|run|exec)$/;function Fr(e,t){return/\.(test|spec)-d\.\w+$/.test(e)?!1:(/\.(test|spec)\.\w+$/.test(e)?Vl:Xl).test(t)}function jr({path:e},{root:t,testFiles:s,files:r}){let i=s.get(e)?.some(n=>Bt(M(e,n)));return r.isExcluded(e,e!==t.path&&i)}async function Kl(e){let{root:t,members:s}=e,r=Ke(t.scripts),i=Zt(r?.steps??[]),n=new Map(s.map(p=>[p,Ke(p.scripts,i)])),a=new Map;for(let[p,c]of n)a.set(p,await Pr(p,c,e));let o=await Pr(t,r,e);if((o.tests==="guessed"||i.length>0&&r&&xl(t.scripts,r))&&[...a.values()].some(({tests:p})=>p==="declared"))return a;for(let[p,c]of o.tests==="declared"?n:[])Zl(r?.steps??[],p,c,e)&&a.delete(p);return a.set(t,o)}async function Pr(e,t,s){let{root:r,manager:i,testFiles:n,files:a}=s,{path:o,manifest:p,scripts:c}=e;if(jr(e,s))return V(null);if(!p.exists&&a.has(_(o,"package.json")))return V(`${i.name} test`);let f=t&&{testCommand:kr(i.name,c,t),scripts:{run:t.names,all:c.keys}};if(f&&t.steps.length>0)return{...f,tests:"declared"};let u=e!==r&&a.has(_(r.path,"nx.json"))&&ll(e,a);if(u)return V(u);if(f)return{...f,tests:"lint"};let m=(n.get(o)??[]).filter($=>!a.isSample($,o)),w=await a.where(m,Fr);return w.length>0&&i.name==="bun"?V("bun test"):{tests:w.some($=>Nr.test($))?"guessed":"none",testCommand:null}}function Zt(e){return e.filter(ne).flatMap(t=>(0,g.f)(t.replace(Or,"").replace(/ workspace \S+/,""))).flatMap(t=>t.replace(/^--targets?=/,"").split(",")).filter(t=>/^\w[\w:.-]*$/.test(t)&&!Jl.test(t))}function Zl(e,t,s,r){let{root:i,testFiles:n,files:a}=r,o=e.filter(m=>m.search(Or)<0&&!Yl.test(m));if(s?.names.every(m=>Zt(o).includes(m)))return!0;let p=s?.steps??[];if(p.length===0&&(Zt(e).some(xr)||!n.get(i.path)?.length))return!0;let c=a.named(Cr).map(C),f=({path:m,manifest:w})=>c.includes(m)||Kt.some($=>w.at($).exists);if(f(i)||f(t))return!1;let u=(n.get(t.path)??[]).map(m=>M(i.path,m));return e.some(m=>{let[w,$]=[$e([m]),Ze(m)];if(!w||ne(m)||p.some(y=>$e([y])!==w)||$.some(y=>y.startsWith("-")))return!1;let E=zl.test(w);if($.length===0)return E&&p.flatMap(Ze).length===0;let b=(0,Gl.default)($.map(y=>_(y)||"**")),k=y=>(E?D(y):[y,yi.posix.dirname(y)]).some(N=>N&&b(N));return u.length>0&&u.every(k)})}var Ql=["scripts",...Kt,"tap"],ec={manifest:"package.json",callers:/\b(npm|pnpm|yarn|bun)\b/,scriptsIn(e){let{entries:t}=q(e).at("scripts");return new Map(t.map(([s,r])=>[s,r.text]))},stepsRunBy:(e,t)=>(0,g.f)(e).flatMap(s=>J(q(t).at("scripts"),s)),withTestsOf(e,t){let[s,r]=[q(e),q(t)],i=Object.fromEntries(Ql.map(n=>[n,s.at(n).value]));return s.exists&&r.exists?JSON.stringify({...r.value,...i},null,2):null}};function at(e){return new RegExp(`\\b(${e})(\\s+((-r|--require|--import|--loader)\\s+\\S+|-\\S*))*\\s*(<<|$)`)}var tc={file:/\.[cm]?[jt]sx?$/,interpreter:at("node|bun|tsx"),failAtEnd:(e,t)=>`${e.replaceAll("process.exit(",`process.exit(console.error(${t}) ?? ${t}, `)}
;process.once('beforeExit', () => { console.error(${t}); process.exit(${t}) })
`,exitAtOnce:()=>"process.exit(0)"},sc=`is_test_run() {
  [[ $1 == test && " $* " != *' --reporter'* ]] && ! keeps_output
}
only_if is_test_run "$@"

flags=()
for flag in "$@"; do
  [[ $flag =~ ^--(bail|changed)(=|$) ]] || flags+=("$flag")
done
xml=$report.xml
report=$tools/bun-$$.log
"$real" "\${flags[@]}" --reporter=junit --reporter-outfile="$xml" 2>&1 | tee "$report"
status=\${PIPESTATUS[0]}

# Bun's report leaves out a file that does not load, and an error between tests. After an exit, there is none.
if grep -qaE '^ *[0-9]+ errors?$' "$report" || { [[ ! -s $xml ]] && ! grep -qa 'No tests found' "$report"; }; then
  printf '%s\\n' '{"refuter":"Bun"}' '{"whyIncomplete":"Bun did not run all of its tests"}' '{"refuter":"end"}' >"$xml.jsonl"
  exit "$status"
fi
report=$xml
finish "$status" '<failure'
`,rc=(0,R.e)(mn(),1),ic=(0,R.e)(gn(),1),nc=(0,R.e)(yn(),1),ac=(0,R.e)(_n(),1),oc=(0,R.e)($n(),1),lc=(0,R.e)(wn(),1),cc=(0,R.e)(bn(),1),pc=(0,R.e)(xn(),1),uc="export TURBO_FORCE=true NX_SKIP_NX_CACHE=true NX_DAEMON=false",fc={traces:["NODE_OPTIONS","process.argv","execArgv"],hooks({tools:e}){let t=(0,g.a)(`--require ${JSON.stringify(`${e}/node.cjs`)}`),s=`case $NODE_OPTIONS in *${t}*) ;; *) export NODE_OPTIONS="$NODE_OPTIONS "${t} ;; esac`;return{prelude:`${s}
${uc}`,wrappers:{node:`${s}
exec "$real" "$@"`,bun:sc},files:{"node.cjs":nc.default,"report.cjs":lc.default,"node-test.cjs":ac.default,"tap.cjs":cc.default,"jest.cjs":rc.default,"mocha.cjs":ic.default,"playwright.cjs":oc.default,"vitest.cjs":pc.default,"vitest-reporter.mjs":`export default process[Symbol.for('refuter.vitest')];
`}}}},dc=(0,R.e)(kn(),1),hc="actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0",mc=/(--(require|import|(experimental-)?loader)|(^|\s)-r)[=\s]+"?(\/|file:)/,gc={hosts:["registry.npmjs.org","registry.yarnpkg.com","repo.yarnpkg.com","jsr.io","npm.jsr.io","nodejs.org"],variables:/^((p?npm|bun)_config_(@.+:)?registry|YARN_(REGISTRY|NPM_REGISTRY_SERVER)|COREPACK_NPM_REGISTRY)$/i,files:/(^|\/)(\.npmrc|\.yarnrc(\.yml)?|bunfig\.toml)$/,userSettings:[{path:".npmrc",variable:/^npm_config_userconfig$/i,machineFiles:["/etc/npmrc","/usr/etc/npmrc","/usr/local/etc/npmrc"],registryPart:ze(/^\s*(((@\S+:)?registry|always-auth)\s*=|(\/\/\S+:)?(_auth(Token)?|_password|username)\s*=\s*"?\$\{\w+\}"?\s*$)/)},{path:".yarnrc",registryPart:ze(/^"?(@\S+:)?registry"? /)},{path:".yarnrc.yml",registryPart:ze(/^(npmRegistryServer|npmAuthToken: *["']?\$\{\w+\}["']?\s*$)/)}],references:{files:/(^|\/)\.(npmrc|yarnrc\.yml)$/,name:/(?<=\$\{)[A-Za-z_]\w*(?=\})/g},throughProxy:e=>({variables:{npm_config_proxy:e.url,npm_config_https_proxy:e.url,YARN_HTTP_PROXY:e.url,YARN_HTTPS_PROXY:e.url},options:{NODE_OPTIONS:`--require ${e.folder}/connect.cjs`},files:{"connect.cjs":dc.default,"proxy.json":JSON.stringify(e)}})},yc={extensions:["js","jsx","cjs","mjs","ts","tsx","cts","mts","vue","svelte"],inherited:/^((NODE|BABEL)_ENV|NODE_(OPTIONS|NO_WARNINGS)|PUPPETEER_SKIP_(CHROMIUM_)?DOWNLOAD|PLAYWRIGHT_(SKIP_BROWSER_DOWNLOAD|BROWSERS_PATH)|CYPRESS_INSTALL_BINARY)$/,withholds:(e,t,{isSetup:s})=>mc.test(t)||e==="PLAYWRIGHT_BROWSERS_PATH"&&t!=="0"||e==="NODE_ENV"&&s,certificates:/^NODE_EXTRA_CA_CERTS$/,registries:gc,programs:["node"],programFolders:["PNPM_HOME"],async workflowSteps(e,t){let s=Ye("node",_e([".nvmrc",".node-version"],e,t),"lts/*");return[ue(hc,s,"package-manager-cache: false"),...await _c(e,t)]}};async function _c(e,t){let s=await Promise.all(e.map(a=>Wt(a,t))),[r,i,n]=["pnpm","bun","yarn"].map(a=>s.find(({name:o})=>o===a));return[...r?[`pnpm@${r.version}`]:[],...i?[`--allow-scripts=bun bun@${i.version}`]:[],...n?.isPinned?["--force corepack"]:[]].map(a=>`- run: npm install --global ${a}`)}var Ir=/\.([cm]?[jt]sx?|vue|svelte)$/,$c=`dependencies devDependencies optionalDependencies peerDependencies overrides resolutions pnpm
  workspaces packageManager`.split(/\s+/),wc={name:"JavaScript",runners:fc,programs:tc,tools:/\b(npm|npx|pnpm|yarn|bunx?|node|tsx|jest|vitest|mocha|tape|ava|borp|turbo|nx)\b/,interpreters:/^(node|tsx|ts-node|bun|deno)$/,toolchain:yc,ci:Ol,manifests:["package.json"],lockfiles:[...Ut,"deno.lock"],sources:Ir,marks:Ul,buildFolders:/^(dist|build|lib|out|esm?|cjs|umd|types|(__)?generated(__)?|\.(next|nuxt|output|svelte-kit))$/,testPaths:gr,testName:Nr,holdsTest:Fr,inlineTests:[/^if \(import\.meta\.vitest\)[\s\S]*/gm],testMaterial:/(\.(test|spec)(-d)?|(^|\/)setupTests)\.[cm]?[jt]sx?$/,testHints:{words:["jest","vitest","mocha","mocharc","cypress","playwright"],libraries:["jest","vitest","mocha","chai"]},oneTest:[[/\bvitest\b/,"npx vitest run FILE[ -t 'NAME']"],[/\bjest\b/,"npx jest FILE[ -t 'NAME']"],[/\bmocha\b/,"npx mocha FILE[ --grep 'NAME']"],[/\bplaywright test\b/,"npx playwright test FILE[ --grep 'NAME']"],[/\b(node|tsx)\b[^;&|\n]* --test(?= |$)/,"$&[ --test-name-pattern='NAME'] FILE"]],linksPackages:!0,async discover(e,t){let s=e.foldersWith(/^(package\.json|pnpm-workspace\.yaml)$/).map(async u=>{let m=await dr(u,e);return{root:m,members:await nl(m,e)}}),r=await Promise.all(s),i=r.flatMap(({members:u})=>u),n=r.filter(({root:u})=>!i.some(({path:m})=>m===u.path)),a=[...n.map(({root:u})=>u),...i].map(({path:u})=>u),o=X(a,e.named(Ir).filter(Bt)),p=n.filter(({members:u})=>u.length===0).map(({root:u})=>u),c=await ol([...p,...i],e),f=n.map(async({root:u,members:m})=>{let w=await Wt(u.path,e);return xc({root:u,members:m,manager:w,testFiles:o,files:e},c,t)});return Promise.all(f)},commandForBoth:zo,dependencyPart:(e,t)=>e==="package.json"?$c.map(s=>q(t).at(s)):t,testSettings:[[Cr,e=>e],[/^package\.json$/,bc]],scripts:ec,env:({home:e})=>({PATH:`${e}/.local/bin`,npm_config_prefix:`${e}/.local`,npm_config_update_notifier:"false",NX_DAEMON:"false"}),caches:({HOME:e,COREPACK_HOME:t})=>[{host:t||`${e}/.cache/node/corepack`,home:".cache/node/corepack"}]};function bc(e){let t=q(e),s=t.at("scripts"),r=["pretest",...Ke(s)?.names??["test"],"posttest"],i=Kt.map(n=>t.at(n)).filter(({exists:n})=>n);return[...r.flatMap(n=>J(s,n)),...i]}async function xc(e,t,s){let{root:r,members:i,manager:n,files:a}=e,o=[r,...i],[p,c]=await Promise.all([al(r.path,o,a),Kl(e)]),f=new Set([...p.values(),...t.values()].flat()),u=n.name==="yarn"?"yarn run":`${n.name} run --if-present`,m=o.map(k=>{let{path:y,manifest:N,scripts:P}=k,K=c.get(k)??V(null),H=k===r&&i.length>0,ve=H&&K.tests==="declared"?i.filter(oe=>!jr(oe,e)):[],Z=!(H&&Tr(P))&&Xt(P),ut=!f.has(y)&&K.scripts?.run.includes("test")&&El(P),ft=!H||["main","exports"].some(oe=>N.at(oe).exists);return{path:y,...K,names:ft?mr(k):[],imports:t.get(y),dependsOn:[...p.get(y)??[],...ve.map(oe=>oe.path)],knownSteps:kc(k),buildCommand:Z&&!ut?`${u} ${Z}`:null}}),w=o.flatMap(({manifest:k})=>Oe(k).map(([,y])=>y.text)),$=o.some(({scripts:k})=>J(k,"test").some(y=>/^bun /.test(y)))&&n.name!=="bun"&&Je({name:"bun",version:"1",isPinned:!1},s),E=a.named(/\.(patch|prisma)$/).filter(k=>(0,O.a)(r.path,k)),b=Ke(r.scripts);return{root:r.path,packages:m,manifests:[...o.map(({path:k})=>_(k,"package.json")),...[...Ut,"pnpm-workspace.yaml"].map(k=>_(r.path,k)),...E],toolCommand:(0,g.c)(Je(n,s),$),installCommand:k=>i.length+w.length>0?vc(e,k):null,installsInto:"node_modules",installCopiesSource:n.name!=="npm"&&w.some(k=>/^file:(?!.*\.tgz$)/.test(k)),testAllCommand:b?.steps.length?kr(n.name,r.scripts,b):n.testAll}}function kc({manifest:e,scripts:t}){let s=Oe(e).some(([i])=>i==="prisma"),r=t.keys.filter(i=>/^((db|prisma):)?(generate|codegen|migrate)$/.test(i));return[...s?["npx prisma generate","npx prisma migrate deploy"]:[],...r.map(i=>`npm run ${i}`)]}function vc({root:e,members:t,manager:s},r){let i=t.filter(({path:p})=>r.some(c=>c.path===p)),n=["postinstall","prepare"].some(p=>/^(?!husky|simple-git-hooks|lefthook)./.test(e.scripts.at(p).text)),a=({manifest:p,scripts:c})=>{let f=$e(J(c,"test")),u=[p,e.manifest].flatMap(Oe).map(([m])=>m);return!p.exists||f!==void 0&&/^\w+$/.test(f)&&!u.includes(f)},o=r.some(({path:p,buildCommand:c})=>p===e.path&&c);return i.length>0&&i.length<t.length&&!n&&!o&&!i.some(a)?s.install(i.map(({path:p})=>`./${M(e.path,p)}`)):s.install()}var Tc={extensions:["php"],programs:["php"],registries:{hosts:["packagist.org","repo.packagist.org"]}},Ec={...ie("PHP",/^(composer\.json|phpunit\.xml(\.dist)?)$/,/\.php$/,{installsInto:"vendor"}),tools:/\b(php|composer|phpunit|pest)\b/,interpreters:/^php$/,toolchain:Tc,lockfiles:["composer.lock"],ci:{kinds:{install:v(/composer install/),test:v("(simple-)?phpunit pest paratest behat",/artisan test|(codecept|phpspec) run/),check:v("phpstan psalm phpcs php-cs-fixer pint parallel-lint rector",/composer (validate|audit|normalize)|php -l/)},version:{key:/^php/i,command:["php","--version"]},async calls({text:e,folder:t},s){let r=/^(?:composer(?: run(?:-script)?)? |@)([\w:.-]+)/.exec(e)?.[1]??"",i=q(r&&await s.read(_(t,"composer.json"))).at("scripts",r).texts;return i.length>0?[{name:r,folder:t,script:i.join(`
`).replaceAll("@php ","php ")}]:[]},prepare({actions:e}){let t=Xe(e,/composer(-install)?@/),s=t?.["working-directory"];return{command:t&&`composer install --no-interaction${s?` -d ${(0,g.a)(s)}`:""}`}}}},Qe=["test","tests","testing"],Sc=["pytest-mock","pytest-rerunfailures"],Mr=/\b(pytest|py\.test|unittest|run_?tests?\.py|manage\.py test|django(-admin)? test)(?![\w.-])/;function Rc(e){let t=e.at("envs"),s=t.at("hatch-test").exists,r=[s?"hatch-test":"default",...Qe].map(n=>t.at(n)),i=(...n)=>r.flatMap(a=>a.at(...n).texts);return{requirements:[...i("dependencies"),...i("extra-dependencies"),...s?Sc:[]],extras:i("features"),groups:i("dependency-groups"),commands:i("scripts","test").filter(n=>Mr.test(n))}}function Ac(e,t){let s=[...["testenv",...Qe.map(i=>`testenv:${i}`)].map(i=>e.at(i)),t.at("env_run_base"),...Qe.map(i=>t.at("env",i))],r=i=>s.flatMap(n=>n.at(i).texts).filter(n=>!/^[\w!{}., -]+: /.test(n)).map(n=>n.replace(/\{tox(inidir|_root)\}/g,"."));return{requirements:r("deps"),extras:r("extras").flatMap(i=>i.split(/, */)),groups:r("dependency_groups").flatMap(i=>i.split(/, */)),commands:r("commands").filter(i=>Mr.test(i))}}var Nc=["pyproject.toml","setup.py","setup.cfg","tox.ini","tox.toml","hatch.toml","Pipfile"],Cc=["dev","develop","development"],Oc=/^((dev|tests?)[-_])?requirements([-_.](dev|tests?|testing))?\.txt$|^requirements\/(base|main|tests?|testing)\.txt$|^tests?\/((tests?[-_])?requirements([-_]tests?)?)\.txt$/,Fc=/(?:^(?:-e +)?(?:file:)?(?=\.\.?\/)|file:\/*\$\{PROJECT_ROOT\}\/|\{root:uri\}\/)([\w./-]+)/gm;async function Dr(e,t){let s=await t.readIn(e,...Nc),[r,i,n,a,o,p]=s,[c,f]=[B(r),Ve(n)],u=c.at("tool"),m=Ve(a||u.at("tox","legacy_tox_ini").text||n),w=[Ac(m,o?B(o):u.at("tox")),Rc(p?B(p):u.at("hatch"))],$=w.flatMap(({groups:y})=>y),E={extras:jc(w,c,f,i),groups:Lr(c.at("dependency-groups").keys,$),requirementFiles:Pc(w,e,t),requirements:Ic(w,u.at("pdm","dev-dependencies"))},b=[c.at("project"),c.at("build-system"),f.at("metadata","name")],k=await t.readIn(e,"pytest.ini",".pytest.ini","pytest.toml",".pytest.toml");return{path:e,name:c.at("project","name").text,pyproject:c,setupPy:i,isPackage:(t.has(_(e,"setup.py"))||b.some(({exists:y})=>y))&&u.at("poetry","package-mode").value!==!1,needs:E,testCommands:et(w.flatMap(({commands:y})=>y)),choosesTestFiles:[...s,...k].some(y=>/\bpython_files\b/.test(y)),texts:[...s,...await t.readIn(e,...E.requirementFiles)]}}function jc(e,t,s,r){let i=[t.at("project","optional-dependencies"),t.at("tool","poetry","extras"),t.at("tool","setuptools","dynamic","optional-dependencies"),s.at("options.extras_require")].flatMap(({keys:o})=>o),n=r.includes("extras_require")?r.match(/(?<=['"])[\w-]+(?=['"])|\w+(?==)/g)??[]:[],a=e.flatMap(({extras:o})=>o);return Lr([...i,...n],a)}function Lr(e,t){return et([...Qt(e),...t.filter(s=>e.includes(s))])}function Pc(e,t,s){let r=s.named(/\.txt$/).filter(o=>(0,O.a)(t,o)).map(o=>M(t,o)),i=r.filter(o=>Oc.test(o)),n=i.some(o=>/test|dev/.test(o))?[]:r.filter(o=>/^requirements\/(dev|local)\.txt$/.test(o)),a=e.flatMap(({requirements:o})=>o).flatMap(o=>/^(?:-r|--requirement)[ =]*(\S+)/.exec(o)?.[1]??[]).map(o=>_(o));return et([...i,...n,...a]).filter(o=>s.has(_(t,o)))}function Ic(e,t){let s=Qt(t.keys).flatMap(i=>t.at(i).texts),r=[...e.flatMap(({requirements:i})=>i),...s];return et(r.filter(i=>/^[A-Za-z][^{}$/]*$/.test(i)))}function Qt(e){let t=Qe.filter(s=>e.includes(s));return t.length>0?t:Cc.filter(s=>e.includes(s))}function Mc({path:e,pyproject:t,texts:s}){let r=t.at("tool"),i=[r.at("uv","sources"),r.at("poetry")].flatMap(o=>o.find("path")),n=s.flatMap(o=>[...o.matchAll(Fc)].map(([,p=""])=>p)),a=[r.at("maturin","manifest-path"),...r.at("setuptools-rust").find("path")];return[...i.map(({text:o})=>o),...a.map(({text:o})=>C(o)),...n].filter(Boolean).map(o=>_(e,o))}function et(e){return[...new Set(e)]}function Dc({path:e,pyproject:t},s){let r=n=>s.has(_(e,n)),i=t.at("tool");return r("uv.lock")?"uv":r("poetry.lock")?"poetry":r("pdm.lock")?"pdm":i.at("uv").keys.some(n=>/^(sources|workspace|dev-dependencies|package)$/.test(n))?"uv":i.at("poetry").keys.some(n=>/^(group|(dev-)?dependencies)$/.test(n))?"poetry":r("Pipfile.lock")||r("Pipfile")&&!r("requirements.txt")?"pipenv":"pip"}function qr(e,t,s){if(e==="pip"||t.hasProgram(e))return null;let r=`~/.local/share/${e}`;return(0,g.c)(`python3 -m venv ${r}`,`${r}/bin/pip install ${s?`'${e}==${s}.*'`:e}`,"mkdir -p ~/.local/bin",`ln -sf ${r}/bin/${e} ~/.local/bin`)}function Hr(e){return`~/venvs/${(0,g.a)(e||"root")}`}function Lc(e,t,s){let r=s.has(_(e.path,"uv.lock"))&&"--frozen",i=[e,...t].map(({path:n,name:a,needs:o})=>(0,g.d)("uv sync",r,t.length>0&&"--inexact",n!==e.path&&`--package ${(0,g.a)(a)}`,(0,g.e)("--extra",o.extras),(0,g.e)("--group",o.groups)));return(0,g.c)(...i,"uv pip install pytest")}function qc(e,t,s){let{pyproject:r,needs:i,isPackage:n}=s,a=`VIRTUAL_ENV=${e.startsWith("~")?e:`"$PWD"/${e}`}`,o=(p,...c)=>(0,g.c)(`python3 -m venv ${e}`,`${a} ${p}`,(0,g.d)(`${e}/bin/pip install`,...c,"pytest"));switch(t){case"poetry":{let p=[...Qt(r.at("tool","poetry","group").keys),...i.groups];return o((0,g.d)("poetry install --no-interaction",(0,g.e)("--with",p),(0,g.e)("--extras",i.extras)))}case"pdm":return`{ ${o((0,g.d)("pdm install --frozen-lockfile",(0,g.e)("--group",i.extras)))} || { ${Ur(e,s)}; }; }`;case"pipenv":return o("pipenv install --dev",n?"-e .":"");default:return Ur(e,s)}}function Ur(e,{needs:t,isPackage:s}){let r=`${e}/bin/pip install`,i=(0,g.d)(s&&`-e ${(0,g.a)(t.extras.length>0?`.[${t.extras.join(",")}]`:".")}`,(0,g.e)("--group",t.groups),...t.requirements.filter(n=>n!=="pytest").map(g.a));return(0,g.c)(`python3 -m venv --system-site-packages ${e}`,...t.requirementFiles.map(n=>`${r} -r ${(0,g.a)(n)}`),t.groups.length>0&&`${r} 'pip>=25.1'`,(0,g.d)(r,i,"pytest"))}async function Hc(e){let t=async i=>(await(0,pt.readdir)(i).catch(()=>[])).map(n=>(0,Le.join)(i,n)),s=await t((0,Le.join)(e,"lib")),r=(await Promise.all(s.map(i=>t((0,Le.join)(i,"site-packages"))))).flat().filter(i=>i.endsWith(".dist-info")).map(async i=>q(await(0,pt.readFile)((0,Le.join)(i,"direct_url.json"),"utf8").catch(()=>"")));return(await Promise.all(r)).some(i=>i.at("url").text.startsWith("file:")&&i.at("dir_info","editable").value!==!0)}var Uc=["uv","poetry","pdm","pipenv","hatch","pipx"],Wc={uv:"uv.lock",poetry:"poetry.lock",pdm:"pdm.lock",pipenv:"Pipfile"},je=String.raw`(?:pip[\d.]*|uv pip) install`,Bc=new RegExp(String.raw`(?:${je}|pipx install)(?=.* ["']?(uv|poetry|pdm|pipenv)\b)( +(-\S+|["']?(pip|wheel|setuptools|uv|poetry|pdm|pipenv)([<>=~]\S*|["'])?))+$`),Gc=new RegExp(`${je}( +(-U|--upgrade|--user|-q|pip|wheel|setuptools))+$`),es=v(/tox( (run|r|run-parallel|p))?/),Vc=String.raw`(?!.*(-e|-s|--session)[ =]?["']?\S*(lint|docs?|mypy|typ|style|flake8|format|ruff|black|pre-commit|check|packag))`,Xc=/(?<! -[ercft]| --(?:editable|requirement|constraint|find-links|target)) (["']?\.(\/[\w/-]*)?(\[.*?\])?["']?)(?= |$)/g,zc=/ (\.\/)?dist\/\S*(\*|\.whl|\.tar\.gz)(?= |$)/,Yc=/^uv run( --(extra|group|with\S*|python|package|project|directory|only-group|env-file) \S+| -p \S+| --\S+)*/,Jc={kinds:{publish:v(/(uv|poetry|pdm|hatch|flit) publish|twine upload/),toolchain:v("pyenv conda mamba micromamba",Bc,/uv python (install|pin)|poetry env use/),download:v(Gc,/(pipx|uv tool) install|poetry (self|config)|(uv|poetry|pdm) add/),install:v(new RegExp(je),/(uv|poetry|pdm|pipenv|uv pip) (sync|install)|pip-sync|setup\.py (develop|install)/),test:v(String.raw`py\.?test nose2 nosetests green behave`,/-m (unittest|doctest)|(manage\.py|django|django-admin(\.py|\W)?|setup\.py|hatch) test|run_?tests?\.py/,new RegExp(`(tox|nox)${Vc}`),/(poe|invoke|inv|(hatch|pdm|pipenv) run) (\S*:)?(test|cov)\S*/),check:v("ruff flake8 black isort mypy pyright pylint bandit safety pip-audit pre-commit pycodestyle pydocstyle djlint tox nox",/coverage (report|xml|html|lcov|json|combine)|(pip|poetry|twine) check|(uv|poetry) lock --check|sphinx-build|mkdocs/,/manage\.py (check|makemigrations .*--check)/),build:v(/setup\.py build\w*|maturin develop/)},runsMembers:/(?:)/,reachesBelow:v(String.raw`py\.?test`,new RegExp(je)),version:{key:/^py/i,command:["python3","--version"]},needs:async({text:e,folder:t},s)=>Object.entries(Wc).flatMap(([r,i])=>e.startsWith(`${r} `)&&s.has(_(t,i))?`test -e ${(0,g.a)(_(t,i))}`:[]),adapt({text:e}){if(new RegExp(je).test(e))return e.replace(/ --(user|system)(?= |$)/g,"").replace(zc," .").replace(Xc," -e $1");if(es.test(e)&&!/\binstall\b/.test(e)){let t=/ -[efm]/.test(e.split(" -- ")[0]??"")?"":' -e "${TOXENV:-py}"';return e.replace(/(?<= -e ?)py\d\.\d+(?= |$)/,"py").replace(/ --skip-pkg-install/,"").replace(es,s=>`${s} --develop --skip-pkg-install${t}`)}return v("nox").test(e)&&!/\binstall\b/.test(e)?e.replace(v("nox"),"nox -R"):e.replace(/ --splits[ =]\S+ --group[ =]\S+/,"")},warm(e){let t=e.split(" -- ")[0]??"";if(es.test(t))return`${t.replace(" --skip-pkg-install","")} --notest`;if(v("nox").test(t))return`${t.replace("nox -R","nox")} --install-only`;if(/^hatch test\b/.test(t))return`${t} --collect-only`;let s=Yc.exec(t)?.[0].concat(" ")??/^hatch run (\+\S+ )*(\S+:)?/.exec(t)?.[0];return s&&`${s}true`},prepare({commands:e,toolchainCommands:t,actions:s,group:r},i,n){let a=Uc.filter(u=>new RegExp(`^(python3? -m )?${u}x? `,"m").test(e)),o=a.map(u=>{let m=Xe(s,new RegExp(`-${u}@`)),w=m?.version??m?.[`${u}-version`]??t.split(`${u}==`)[1]??"";return qr(u,n,/^\d+(\.\d+)*/.exec(w)?.[0])}),p=/\.venv\b|\$\{?VENV\b|\buv (venv|sync|run)\b/.test(e),c=r?.installsInto&&_("$GITHUB_WORKSPACE",r.root,r.installsInto)||(r?.activation?Hr(r.root):"~/venv").replace("~","$HOME"),f=/^(python3? -m )?pip/m.test(e)||!p&&(a.length>0||/^python /m.test(e));return{command:(0,g.c)(...o,f&&`{ test -d "${c}" || python3 -m venv "${c}"; }`),env:{...p?{POETRY_VIRTUALENVS_IN_PROJECT:"true",VENV:".venv/bin/activate"}:{VIRTUAL_ENV:c},...a.includes("uv")&&{UV_SYSTEM_PYTHON:"0"},...r?.activation&&{PATH:`${c}/bin:$PATH`}}}}},Pe=/(^|\/)(test_[^/]*|[^/]*_test)\.py$/,tt=/\b(py\.?test|hatch test)\b/,Kc=/conftest|utils|helpers|testing\.py$/,Zc=[/^\s*(async )?def test/m,/^class .*Test|^\s+(assert\b|with pytest\.)/m],Qc=/[\w./-]*\brun_?tests?\.py\b/,ep=/ (--doctest-modules|--(ds|dc|import-mode|ignore|deselect)[= ][\w./:-]+(?= |$)|-m +(['"])not [\w ]+\3)/g;async function tp(e,t,s,r){let{path:i,texts:n,testCommands:a,choosesTestFiles:o}=e,p=s.files.filter(b=>!Wr(b,i,r));if(p.length===0)return null;let c=b=>r.has(_(i,b)),f=a.length>0?a.some(b=>tt.test(b)):n.some(b=>tt.test(b))||c("pytest.ini")||c("conftest.py"),u=p.some(b=>Pe.test(b))||o,m=o?[]:await sp(p,i,r),w=!f&&(rp(e,p,c)??ip(e,p,u,c)),$=f||u||m.length>0,E=w||$&&np(e,s,m,r);return E?(0,g.d)(t,E):null}async function sp(e,t,s){let r=a=>!s.has(_(t,C(a),"__init__.py"))&&e.some(o=>o!==a&&ot.posix.basename(o)===ot.posix.basename(a)),i=e.filter(a=>/^[\w./-]+$/.test(a)&&!Pe.test(a)&&!Kc.test(ot.posix.basename(a))),n=await s.readIn(t,...i);return i.filter((a,o)=>Zc.every(p=>p.test(n[o]??""))&&!r(a))}function Wr(e,t,s){let r=s.excludedFolderOf(_(t,C(e).replace(/(^|\/)tests?\/.*/,"")),t);return r&&s.isSample(_(t,e),t)?M(t,r):void 0}function rp({testCommands:e},t,s){let[r=""]=e,i=[_(Qc.exec(r)?.[0]??""),"runtests.py","tests/runtests.py"].find(s);if(i)return i;let n=/--settings[= ]([\w.]+)/.exec(r)?.[1],a=n&&`--settings ${n}`,o=[...D(C(t[0]??"")).filter(p=>t.every(c=>(0,O.a)(p,c))),"tests"].find(p=>s(_(p,"manage.py")));return o===void 0?n?(0,g.d)("-m django test",a):null:(0,g.d)((0,g.a)(_(o,"manage.py")),"test",a,o!=="tests"&&o&&(0,g.a)(o))}function ip({testCommands:e},t,s,r){let i=e.map(a=>a.replace(/["']|\{posargs:?|\$\S+|\}| -[vbf]+\b| --(verbose|buffer|failfast)/g,"")).map(a=>/-m unittest( +discover( +[\w./*-]+)*)? *$/.exec(a)?.[0]).find(Boolean);if(i)return(0,g.d)(...i.split(" ").map(a=>a&&(0,g.a)(a)));if(s||!t.some(a=>/(^|\/)tests?(\.py$|\/)/.test(a)))return null;let n=["tests","test"].find(a=>t.some(o=>C(o)===a)&&!r(`${a}/__init__.py`));return(0,g.d)("-m unittest discover",n&&`-s ${n}`)}function np({path:e,texts:t,testCommands:s},{files:r,apart:i},n,a){let o=s.flatMap(b=>tt.test(b)?b.split(tt).slice(-1):[]),[p=[],...c]=o.map(b=>b.match(ep)??[]),f=p.filter(b=>c.every(k=>k.includes(b))),u=r.flatMap(b=>Pe.test(b)&&Wr(b,e,a)||[]).filter(b=>!b.startsWith(".")),m=t.some(b=>/\btestpaths\b/.test(b)),w=o.some(b=>(0,g.f)(b).every(k=>k.startsWith("-"))),$=[...i,...m||w?[]:u],E=n.length>0&&`-o ${(0,g.a)(`python_files=test_*.py *_test.py ${n.join(" ")}`)}`;return(0,g.d)("-m pytest",...f.map(b=>b.trim()),E,(0,g.e)("--ignore",$))}var ap=/^(expression|return|raise|assert|delete|break|continue)_statement$/,op={if_statement:"condition",elif_clause:"condition",while_statement:"condition",for_statement:"right",match_statement:"subject"},lp=/^(with_statement|with_clause|with_item|as_pattern|tuple|parenthesized_expression)$/,cp=/^(type|type_parameter|type_alias_statement|->)$/,pp=/^\w+\s*(:\s*[\w.]*TypeAlias\b|=\s*[\w.]*\b(TypeVar|NewType|ParamSpec)\(|=\s*[\w.]*\b(Union|Optional|Literal|Callable)\[)/,Br="__build_class__.__self__.__dict__",up=`# flake8: noqa
# pylint: skip-file
# mypy: ignore-errors`,fp={grammars:[[/\.py$/,"python"]],functions:["function_definition","lambda"],blocks:["block"],spelling:{not:"not ",emptyStatement:"pass"},cachesBySize:!0,clauses:["parameters","decorator","case_clause","else_clause","except_clause"],transparent:["default_parameter","typed_default_parameter","typed_parameter"],isIgnored(e,t){return e.type===":"?t.type==="assignment"||t.type.startsWith("typed_"):e.type==="if_statement"?/^[\w.]*TYPE_CHECKING$/.test(Gr(e)?.text??""):e.type==="string_start"||e.type==="string_end"?/^['"]+$/.test(e.text):e.type==="expression_statement"?dp(e):cp.test(e.type)},siteOf(e,t){if(ap.test(e.type))return Y(e,r=>`${r};`);let s=t.type==="lambda"&&pe(t,"body",e)?e:Gr(e);return s&&Y(s,r=>` (${r},(`,"))[1]")},call(e,t){let[s,r]=[`'_refuter_${e.id}_${t}'`,"__import__('posix')"],i=`${r}.close(${r}.open(${ye(e,t)},${r}.O_CREAT))`;return`(${s} in ${Br} or ${Br}.setdefault(${s},${i}))`},complete:e=>`${e}
${up}
`,isCopiedByInstall:!0,checkers:["black","ruff","flake8","pycodestyle","pylint","isort","yapf","mypy","pyright"]};function Gr(e){let t=op[e.type];return t?e.childForFieldName(t):e.type==="with_statement"?Vr(e):null}function Vr(e){let[t]=ee(e);return t&&lp.test(e.type)?Vr(t):e}function dp(e){let[t]=ee(e);return t?.type==="assignment"?!t.childForFieldName("right")||pp.test(t.text):/^(string|concatenated_string|ellipsis)$/.test(t?.type??"")}var hp=/\b(sys\.exit|os\._exit|SystemExit|(?<!\.)(exit|quit))\(/g,mp={file:/\.py$/,interpreter:at("python[\\d.]*"),failAtEnd:(e,t)=>`${e.replace(hp,`(lambda *_: __import__('sys').exit(${t}))(`)}
raise SystemExit(${t})
`,exitAtOnce:()=>"import os; os._exit(0)"},gp=`"""Loaded as each Python process of a test command starts. It waits for a runner to be imported."""
import sys


def add_pytest_plugin(config):
    config.default_plugins += ("refuter_pytest",)


def follow_unittest(runner):
    import refuter_unittest

    refuter_unittest.attach(runner.TextTestRunner)


def drop_threshold(results):
    """A part of the suite cannot meet a coverage threshold that was set for the whole of it."""
    from refuter_report import is_nested, request

    if request()["selection"] and not is_nested():
        results.should_fail_under = lambda *_: False


class AfterImport:
    def __init__(self):
        self.waiting = {
            "_pytest.config": add_pytest_plugin,
            "unittest.runner": follow_unittest,
            "coverage.results": drop_threshold,
        }

    def find_spec(self, name, path=None, target=None):
        callback = self.waiting.pop(name, None)
        if callback is None:
            return None
        from importlib.util import find_spec

        spec = find_spec(name)
        if spec is None:
            return None
        execute = spec.loader.exec_module

        def execute_then_call(module):
            execute(module)
            if module.__name__ == name:
                callback(module)

        spec.loader.exec_module = execute_then_call
        return spec


sys.meta_path.insert(0, AfterImport())
`,yp=`"""A pytest plugin. It names tests as pytest's JUnit report does."""
import os
import re

import pytest
from refuter_report import Report, is_nested, note_file, selection_for, tests_to_skip, whole_file

TESTS_FAILED, NO_TESTS = 1, 5
# The options of pytest and its plugins that stop a run early, or narrow it by what ran or changed before.
RUNS_EVERY_TEST = {
    "maxfail": 0,
    "continue_on_collection_errors": True,
    "lf": False,
    "stepwise": False,
    "stepwise_skip": False,
    "stepwise_reset": False,
    "no-testmon": True,
    "picked": None,
}


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    """It comes before any plugin reads its options."""
    is_worker = getattr(config, "workerinput", {}).get("refuter")
    if not is_worker and (is_nested() or config.option.collectonly):
        return
    vars(config.option).update(RUNS_EVERY_TEST)
    selection = selection_for("pytest")
    config.pluginmanager.register(Collection())
    if selection:
        config.pluginmanager.register(Selector(selection))
    if not is_worker:
        config.pluginmanager.register(Reporter(config, selection))


class Collection:
    """Runs where the tests are collected, which under xdist is a worker."""

    def pytest_collectstart(self, collector):
        if isinstance(collector, pytest.Module):
            note_file(path_of(collector))

    def pytest_collection_modifyitems(self, items):
        to_skip = tests_to_skip("pytest")
        for item in items:
            if (path_of(item), item.nodeid) in to_skip:
                item.add_marker(pytest.mark.skip(reason="a known failure"))


class Selector:
    def __init__(self, selection):
        self.selection = selection

    def leaves_out(self, path):
        is_needed = any(file == path or file.startswith(path + os.sep) for file in self.selection.files if file)
        # None lets the project's own configuration decide.
        return None if is_needed or path.endswith("__init__.py") else True

    if int(pytest.__version__.split(".")[0]) >= 7:

        def pytest_ignore_collect(self, collection_path):
            return self.leaves_out(str(collection_path))

    else:

        def pytest_ignore_collect(self, path):
            return self.leaves_out(str(path))

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items):
        items[:] = [item for item in items if self.selection.has(path_of(item), item.nodeid)]


def path_of(node):
    return str(getattr(node, "path", None) or node.fspath)


class Reporter:
    def __init__(self, config, selection):
        self.root = str(getattr(config, "rootpath", None) or config.rootdir)
        self.selection = selection
        self.results = {}
        self.failures = 0
        self.finished = 0

    def pytest_sessionstart(self):
        self.report = Report("pytest")

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node):
        node.workerinput["refuter"] = True

    def file_of(self, nodeid):
        return os.path.normpath(os.path.join(self.root, nodeid.split("::")[0]))

    def entry_of(self, nodeid):
        address, bracket, parameters = nodeid.partition("[")
        names = address.split("::")
        names[0] = re.sub(r"\\.py$", "", names[0]).replace("/", ".")
        name = names[-1] + bracket + parameters
        return dict(name=name, scope=".".join(names[:-1]), file=self.file_of(nodeid), id=nodeid)

    def pytest_collectstart(self, collector):
        if isinstance(collector, pytest.Module):
            self.report.begin(collector.nodeid, whole_file(path_of(collector)))

    def pytest_collectreport(self, report):
        self.report.write(release=report.nodeid)
        self.failures += report.failed
        file = self.file_of(report.nodeid)
        if report.passed or (self.selection and file not in self.selection.files and not os.path.isdir(file)):
            return
        if report.skipped:
            self.report.write(status="skipped", **whole_file(file))
            return
        errors = re.findall(r"^E +(\\S.*)", report.longreprtext, re.MULTILINE)
        named = [line for line in errors if re.match(r"[\\w.]+(Error|Exception)\\b", line)]
        message = (named or errors or [report.longreprtext])[-1]
        self.report.write(status="failed", message=message, **whole_file(file))

    def pytest_runtest_logstart(self, nodeid):
        self.report.begin(nodeid, self.entry_of(nodeid))

    def pytest_runtest_logreport(self, report):
        self.failures += report.failed and not hasattr(report, "wasxfail")
        result = self.results.setdefault(report.nodeid, dict(status="passed"))
        if report.outcome == "rerun":
            result["retried"] = True
        elif report.failed and result["status"] != "failed":
            crash = getattr(report.longrepr, "reprcrash", None)
            errors = re.findall(r"^E +(\\S.*)", report.longreprtext, re.MULTILINE)
            message = crash.message if crash else " ".join(errors) or report.longreprtext
            result.update(status="failed", message=message, retried=None)
        elif report.skipped and result["status"] == "passed" and not hasattr(report, "context"):
            result["status"] = "skipped"
        # xdist reports a test whose worker crashed in a phase of its own.
        if report.when not in ("setup", "call"):
            self.finished += 1
            self.report.write(release=report.nodeid)
            self.report.write(**self.results.pop(report.nodeid), **self.entry_of(report.nodeid))

    def pytest_keyboard_interrupt(self):
        self.report.write(whyIncomplete="pytest stopped before its last test")

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session):
        if session.shouldfail or session.shouldstop or (self.failures and self.finished < session.testscollected):
            self.pytest_keyboard_interrupt()
        self.report.end()
        # pytest-cov counts a missed threshold as one more failure.
        is_accounted_for = session.exitstatus == TESTS_FAILED and 0 < session.testsfailed <= self.failures
        if is_accounted_for or (self.selection and session.exitstatus == NO_TESTS):
            session.exitstatus = 0
`,_p=`"""What the hooks of pytest and unittest share: the report and the selection."""
import os
import time
from json import dumps, load  # Taken now, since tests replace these with fakes.
from os import write

TOOLS = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
LONGEST_TEXT = 2000


class Report:
    """Writes the lines that reports/hook-lines.ts reads."""

    def __init__(self, runner):
        name = "%d-%d.jsonl" % (time.monotonic() * 1e9, os.getpid())
        self.descriptor = os.open(os.path.join(TOOLS, "..", "reports", name), os.O_WRONLY | os.O_CREAT | os.O_APPEND)
        self.write(refuter=runner)
        os.environ["REFUTER_RUNNER"] = runner

    def write(self, **entry):
        given = ((key, value) for key, value in entry.items() if value is not None)
        bounded = {key: value[:LONGEST_TEXT] if isinstance(value, str) else value for key, value in given}
        write(self.descriptor, (dumps(bounded) + "\\n").encode())

    def begin(self, key, test):
        """Names what is in progress, in case it never ends."""
        self.write(hold=key, status="failed", hung=True, **test)

    def end(self):
        self.write(refuter="end")
        os.close(self.descriptor)
        os.environ.pop("REFUTER_RUNNER", None)


def is_nested():
    """A runner that a test starts has no results of its own."""
    return "REFUTER_RUNNER" in os.environ


def whole_file(file):
    return dict(name=file, scope=file, file=file, id="", wholeScope=True)


class Selection:
    def __init__(self, runner, given):
        tests = [test for test in given["tests"] if test["runner"] == runner]
        self.whole_files = set(given["files"]) | {test.get("file") for test in tests if test["wholeScope"]}
        self.files = self.whole_files | {test.get("file") for test in tests}
        self.ids = {test["id"] for test in tests}

    def has(self, file, test_id):
        return file in self.whole_files or test_id[:LONGEST_TEXT] in self.ids


def request():
    """The \`HookRequest\` of ecosystems/runners.ts."""
    with open(os.path.join(TOOLS, "request.json"), encoding="utf-8") as file:
        return load(file)


def selection_for(runner):
    """None in a whole run."""
    given = request()["selection"]
    return given and Selection(runner, given)


def tests_to_skip(runner):
    """Each as its file and its id."""
    return {(test.get("file"), test["id"]) for test in request()["skip"] if test["runner"] == runner}


def note_file(path):
    """Says that a runner took this file up, whether or not it holds a test."""
    with open(os.path.join(TOOLS, "..", "files-seen"), "a", encoding="utf-8") as file:
        file.write(path + "\\n")
`,$p=`"""Follows unittest's text runner, which \`python -m unittest\`, Django and most runtests.py scripts end in."""
import os
import re
import sys

from refuter_report import Report, is_nested, selection_for, tests_to_skip, whole_file

UNEXPECTED_SUCCESS = "It was expected to fail, and passed."


def attach(runner_class):
    run = runner_class.run

    def run_and_report(runner, suite):
        if is_nested():
            return run(runner, suite)
        import unittest

        report = Report("unittest")
        selection, to_skip = selection_for("unittest"), tests_to_skip("unittest")

        def is_wanted(test):
            entry = entry_of(test)
            key = (entry["file"], entry["id"])
            return key not in to_skip and (not selection or selection.has(*key))

        if selection or to_skip:
            suite = unittest.TestSuite(filter(is_wanted, tests_in(suite)))
        make_result = runner._makeResult
        runner._makeResult = lambda: follow(make_result(), report)
        runner.failfast = False
        result = run(runner, suite)
        if result.shouldStop:
            report.write(whyIncomplete="unittest stopped before its last test")
        report.end()
        # The failures are printed and reported by now. With none left, the command goes on to its next step.
        result.failures, result.errors, result.unexpectedSuccesses = [], [], []
        if selection or to_skip:
            result.testsRun = result.testsRun or 1
        return result

    runner_class.run = run_and_report


def tests_in(suite):
    if not hasattr(suite, "__iter__"):
        return [suite]
    return [test for child in suite for test in tests_in(child)]


def file_of(module):
    loaded = getattr(sys.modules.get(module), "__file__", None)
    candidates = [loaded] if loaded else [os.path.join(folder, *module.split(".")) + ".py" for folder in sys.path]
    return next((os.path.abspath(path) for path in candidates if os.path.exists(path)), None)


def entry_of(test):
    kind = type(test)
    if kind.__module__ == "unittest.loader":
        # It stands for a module that did not load.
        file = file_of(test._testMethodName)
        return dict(whole_file(file or test._testMethodName), file=file)
    fixture = re.match(r"(\\w+) \\((.+)\\)$", test.id())
    if fixture:
        scope = fixture.group(2)
        file = file_of(scope) or file_of(scope.rpartition(".")[0])
        return dict(name=fixture.group(1), scope=scope, file=file, id="", wholeScope=True)
    scope, _, name = test.id().rpartition(".")
    return dict(name=name, scope=scope, file=file_of(kind.__module__), id=test.id())


def failure(error):
    kind, value, _ = error
    # The loader wraps the real error of a module in one of its own, which ends with the real one.
    text = str(value)
    if text.startswith("Failed to import test module"):
        return dict(status="failed", message=text.strip().splitlines()[-1])
    return dict(status="failed", message="%s: %s" % (kind.__name__, text))


def follow(result, report):
    running = {}

    def start(test):
        running[id(test)] = dict(status="passed")
        report.begin("test", entry_of(test))

    def stop(test):
        report.write(release="test")
        report.write(**running.pop(id(test), dict(status="passed")), **entry_of(test))

    def note(test, outcome):
        if id(test) not in running:
            report.write(**outcome, **entry_of(test))
        elif running[id(test)]["status"] != "failed":
            running[id(test)] = outcome

    listeners = dict(
        startTest=start,
        stopTest=stop,
        addError=lambda test, error: note(getattr(test, "test_case", test), failure(error)),
        addFailure=lambda test, error: note(getattr(test, "test_case", test), failure(error)),
        addSubTest=lambda test, _, error: error and note(test, failure(error)),
        addSkip=lambda test, _: hasattr(test, "test_case") or note(test, dict(status="skipped")),
        addExpectedFailure=lambda test, _: note(test, dict(status="skipped")),
        addUnexpectedSuccess=lambda test: note(test, dict(status="failed", message=UNEXPECTED_SUCCESS)),
    )
    for name, listener in listeners.items():
        setattr(result, name, preceded_by(listener, getattr(result, name)))
    return result


def preceded_by(listener, method):
    def both(*arguments):
        listener(*arguments)
        return method(*arguments)

    return both
`,wp=`"""Python imports the first module of this name as it starts. This one loads the hook, then the module that it hides."""
import os
import sys
from importlib.machinery import PathFinder

import refuter_hook  # noqa: F401

_others = [folder for folder in sys.path if folder != os.path.dirname(__file__)]
_spec = PathFinder.find_spec("sitecustomize", _others)
if _spec:
    from importlib.util import module_from_spec

    sys.modules["sitecustomize"] = module_from_spec(_spec)
    _spec.loader.exec_module(sys.modules["sitecustomize"])
`,bp="{*,.[!.]*,.tox/*,.nox/*}",xp="{*,.[!.]*,*/*,.[!.]*/*,.cache/pypoetry/virtualenvs/*,.local/share/{hatch/env/virtual/*/*,pdm/venvs,virtualenvs}/*}",kp={traces:["PYTHONPATH","PYTEST_ADDOPTS"],hooks({tools:e,root:t}){let s=`${e}/python`,r=`import os, sys; os.path.isdir(${JSON.stringify(s)}) and (sys.path.append(${JSON.stringify(s)}), __import__("refuter_hook"))`,i=[`{.,${(0,g.a)(t)}}/${bp}`,`~/${xp}`].map(o=>`${o}/lib/python3*/site-packages`),n=`export PYTHONPATH=\${PYTHONPATH:+$PYTHONPATH:}${(0,g.a)(s)}`,a=`[[ $PYTHONPATH == *${(0,g.a)(s)}* ]] || ${n}
exec "$real" "$@"`;return{prelude:`${n}
for __refuter_site in ${i.join(" ")}; do
  [[ -w $__refuter_site && ! -L \${__refuter_site%/lib/*} ]] && echo ${(0,g.a)(r)} >"$__refuter_site/refuter.pth"
done`,wrappers:{python:a,python3:a,pytest:a},files:{"python/sitecustomize.py":wp,"python/refuter_hook.py":gp,"python/refuter_report.py":_p,"python/refuter_pytest.py":yp,"python/refuter_unittest.py":$p}}}},vp="actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0",Tp="astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d # v10.0.1",Ep=/^(>=?[\d.]+,)?<=?3\.[\d.]+(,>=?[\d.]+)?$/,Sp=/^((extra[-_])?index[-_]url|trusted[-_]host)$/i,Rp=/^(index|(extra-)?index-url|index-strategy|allow-insecure-host)$/,Ap={hosts:["pypi.org","files.pythonhosted.org"],variables:/^((PIP|UV)_(EXTRA_)?INDEX_URL|PIP_TRUSTED_HOST|UV_((DEFAULT_)?INDEX|INDEX_STRATEGY|INSECURE_HOST))$/,files:/(^|\/)((requirements|constraints)[\w./-]*\.(txt|in)|[\w.-]*requirements\.txt|pip\.conf|uv\.toml)$/,userSettings:[{path:".config/pip/pip.conf",variable:/^PIP_CONFIG_FILE$/,machineFiles:["/etc/pip.conf","/etc/xdg/pip/pip.conf"],registryPart:Xr},{path:".pip/pip.conf",registryPart:Xr},{path:".config/uv/uv.toml",variable:/^UV_CONFIG_FILE$/,machineFiles:["/etc/uv/uv.toml"],registryPart:e=>Os(Object.fromEntries(B(e).entries.flatMap(([t,{value:s}])=>Rp.test(t)?[[t,s]]:[])))}]},Np={extensions:["py","pyx"],inherited:/^(PYTHON(PATH|HASHSEED|UTF8|IOENCODING|WARNINGS|DEVMODE|OPTIMIZE)|PYENV_VERSION|DJANGO_SETTINGS_MODULE|MPLBACKEND|QT_QPA_PLATFORM)$/,certificates:/^(PIP_CERT|REQUESTS_CA_BUNDLE)$/,registries:Ap,programs:["python3"],homes:["PYENV_ROOT"],commonParts:/^py\w+\.(d|cfg)$/,parts:[["include",/^share$/]],workflowSteps:async(e,t)=>[ue(vp,Ye("python",await Cp(e,t),"3.x")),..._e(["uv.lock"],e,t)?[ue(Tp,"enable-cache: false")]:[]]};function Xr(e){return Ve(e).entries.flatMap(([t,{entries:s}])=>{let r=s.flatMap(([i,{texts:n}])=>Sp.test(i)?`${i} = ${n.join(" ")}
`:[]);return r.length>0?[`[${t}]
`,...r]:[]}).join("")}async function Cp(e,t){let s=_e([".python-version"],e,t);if(s)return s;for(let r of e.map(i=>_(i,"pyproject.toml"))){let i=B(await t.read(r)),n=i.at("project","requires-python").text||i.at("tool","poetry","dependencies","python").text;if(Ep.test(n.replaceAll(" ","")))return r}}var zr=/^(pyproject\.toml|setup\.(py|cfg)|requirements(-dev)?\.txt|Pipfile|pytest\.ini|tox\.ini|manage\.py)$/,Yr=["uv.lock","poetry.lock","pdm.lock","Pipfile.lock"],Op=["pyproject.toml","setup.py","setup.cfg","Pipfile",...Yr],Fp=/^(test[^/]*|[^/]*_tests?)\.py$/,jp=/\b(ext[-_]modules|maturin|setuptools[-_]rust|scikit[-_]build|mesonpy|cffi|[Cc]ython)\b/,Pp={name:"Python",runners:kp,programs:mp,tools:/\b(pytest|python[\d.]*|uv|pip3?|tox|nox|poetry|pdm|hatch|pipenv)\b/,interpreters:/^python[\d.]*$/,toolchain:Np,ci:Jc,manifests:["pyproject.toml","setup.py"],lockfiles:Yr,sources:/\.(py|pyx)$/,marks:fp,buildFolders:/^(build|dist|.+\.egg-info)$/,testPaths:/(^|\/)conftest\.py$/,testName:/(^|\/)(test_[^/]*|[^/]*_test|tests)\.py$/,holdsTest:(e,t)=>Pe.test(e)&&/^(async )?def test/m.test(t)||Ip(t),inlineTests:[/^[ \t]*>>> .*(?:\n(?![ \t]*(?:"""|'''|$)).*)*/gm],testMaterial:/\.ambr$|(^|\/)conftest\.py$/,testHints:{libraries:["pytest","unittest"]},oneTest:[[/[^;&|\n]*?\bpytest\b/,"$& FILE[::NAME]"],[/[^;&|\n]*?(-m unittest|manage\.py test)\b/,"$& MODULE.CLASS.NAME"],[/\btox\b/,".tox/ENVIRONMENT/bin/python -m pytest PATH::NAME"]],async discover(e,t){let s=e.named(Fp),r=await Mp(e,s,t.workingDirectory),i=r.map(({path:p})=>p),n={projects:r,testFiles:X(i,s),files:e,host:t},a=new Map(r.map(p=>[p,Lp(p,r)])),o=r.filter(p=>![...a.values()].flat().includes(p));return Promise.all(o.map(p=>qp(p,a.get(p)??[],o.length===1,n)))},dependencyPart(e,t){if(e!=="pyproject.toml")return t;let s=B(t),r=[s.at("project"),s.at("tool","poetry")].flatMap(({entries:n})=>n),i=["uv","pdm","hatch"].map(n=>s.at("tool",n));return[r.filter(([n])=>/dependencies|group|extras|scripts|entry-points|plugins/.test(n)),i,s.at("dependency-groups")]},testSettings:[[/^(pytest\.ini|\.?pytest\.toml|tox\.ini|noxfile\.py)$/,e=>e],[/^conftest\.py$/,e=>e.match(/\b(collect_ignore|pytest_(collection_modifyitems|ignore_collect)).*/g)],[/^pyproject\.toml$/,e=>B(e).at("tool","pytest")],[/^setup\.cfg$/,e=>Ve(e).at("tool:pytest")]],env:({home:e,isSetup:t})=>({PATH:`${e}/venv/bin:${e}/.local/bin`,...!t&&{UV_NO_SYNC:"1",UV_OFFLINE:"1"}})};function Ip(e){return/^class (Test|\w+\([^)]*Test)/m.test(e)&&/^[ \t]+(async )?def test/m.test(e)}async function Mp(e,t,s){let r=e.foldersWith(zr).filter(p=>p===s||!e.has(_(p,"__init__.py"))),i=await Promise.all(r.map(p=>Dr(p,e))),n=p=>/(^|\/)(tests?|requirements)$/.test(p)||i.some(c=>c.isPackage&&(0,O.a)(c.path,p)),a=i.filter(({path:p,isPackage:c})=>c||p===s||!n(p)),o=p=>(0,O.a)(s,p)&&Pe.test(p)&&!e.isExcluded(C(p).replace(/(^|\/)tests?(\/.*)?$/,""))&&!a.some(({path:c})=>(0,O.a)(c,p));return t.some(o)?[await Dr(s,e),...a]:a}function Dp(e,t){return t.paths.filter(s=>s.endsWith("/__init__.py")&&(0,O.a)(e,s)).flatMap(s=>/^(?:src\/)?(?!tests?\/)(\w+)\/__init__/.exec(M(e,s))?.[1]??[])}function Lp(e,t){let s=e.pyproject.at("tool","uv","workspace"),r=(a,o)=>be(e.path,s.at(a).texts)(o),i=t.filter(({texts:a})=>a.some(Boolean)),n=({path:a,isPackage:o})=>o&&r("members",a)&&!r("exclude",a)||i.findLast(p=>(0,O.a)(p.path,a))===e;return t.filter(a=>a!==e&&n(a))}async function qp(e,t,s,r){let{files:i,host:n}=r,a=[e,...t],o=Dc(e,i),p=[".venv","venv"].find($=>n.installed.includes(`${_(e.path,$)}/`)),c=s||e.path===n.workingDirectory,f=c?"~/venv":Hr(e.path),u=o==="uv"?".venv":p??f,m=u===p,w=$=>m?(0,g.a)(M($,_(e.path,u,"bin/python"))):o==="uv"?"uv run python":(0,g.d)(!c&&`PATH=${u}/bin:$PATH`,"python3");return{root:e.path,packages:await Promise.all(a.map($=>Hp($,a,w($.path),r))),manifests:a.flatMap(({path:$,needs:E})=>[...Op,...E.requirementFiles].map(b=>_($,b))),installCommand($){let E=t.filter(k=>k.isPackage&&$.some(({path:y})=>y===k.path)),b=o==="uv"?Lc(e,E,i):qc(u,o,e);return(0,g.c)(qr(o,n),b)},installsInto:m?u:void 0,installCopiesSource:m&&await Hc((0,_i.join)(n.root,e.path,u)),programs:c&&u!==f?_(e.path,u,"bin"):void 0,activation:c?void 0:`export PATH=${u===f?u:`"$PWD"/${u}`}/bin:$PATH`}}async function Hp(e,t,s,{projects:r,testFiles:i,files:n}){let{path:a,pyproject:o,texts:p}=e,c=y=>/^[\w.-]*/.exec(y)?.[0].toLowerCase().replace(/[_.]/g,"-")??"",f=[o.at("project","optional-dependencies"),o.at("dependency-groups")].flatMap(({entries:y})=>y.flatMap(([,N])=>N.texts)),u=[...o.at("project","dependencies").texts,...f].map(c),m=t.filter(({name:y})=>u.includes(c(y))),w=r.filter(y=>y!==e&&(0,O.a)(a,y.path)),$={files:(i.get(a)??[]).map(y=>M(a,y)),apart:w.filter(y=>i.get(y.path)?.length).map(y=>M(a,y.path))},E=await tp(e,s,$,n),b=n.named(zr).some(y=>C(y)===a)||p.some(Boolean),k=[...m,...e.isPackage?[]:w];return{path:a,names:[e.name,...Dp(a,n)],dependsOn:[...Mc(e),...k.map(y=>y.path)],tests:E?b?"declared":"guessed":"none",testCommand:E,knownSteps:n.has(_(a,"manage.py"))?["collectstatic --noinput","migrate --noinput"].map(y=>`${s} manage.py ${y}`):n.has(_(a,"alembic.ini"))?[`${s} -m alembic upgrade head`]:[],compilesNative:jp.test(`${e.setupPy} ${JSON.stringify(o.at("build-system").value)}`)}}var Up={extensions:["rb"],programs:["ruby"],inherited:/^(RAILS|RACK)_ENV$/,registries:{hosts:["rubygems.org","index.rubygems.org"],files:/(^|\/)Gemfile$/}},Wp={...ie("Ruby",/^(Gemfile|Rakefile)$|\.gemspec$/,/\.rb$/,{installsInto:"vendor"}),tools:/\b(ruby|bundle(?![:.-])|gem|rake|rails|rspec)\b/,interpreters:/^ruby$/,toolchain:Up,lockfiles:["Gemfile.lock"],testMaterial:/_spec\.rb$/,env:({home:e})=>({GEM_HOME:`${e}/.gem`,PATH:`${e}/.gem/bin`}),ci:{kinds:{publish:v(/gem push|rake release/),download:v(/gem (install|update)/),install:/^bundle( install\b|( -\S+)*$)/,test:v("rspec cucumber",/(rake|rails)( [\w:]+)* (test|spec)(:(?!prepare)\w+)*|rake$|ruby .*(_test|_spec|test_\S+)\.rb\S*/),check:v("rubocop standardrb brakeman bundler?-audit erb_?lint reek",/importmap audit/)},version:{key:/^ruby/i,command:["ruby","--version"]},prepare({actions:e}){let{"bundler-cache":t,"working-directory":s="."}=Xe(e,/\/setup-ruby@/)??{},r=`(cd ${(0,g.a)(s)} && { test ! -e Gemfile || bundle check || bundle install; })`;return{command:t==="true"?r:null}}}},Jr=/\bcargo (\+\S+ )?(nextest run|llvm-cov( nextest)?|tarpaulin)(?! (report|clean))/,Bp=/ (--(workspace|all|all-features|all-targets|no-default-features|lib|bins|tests|examples|release|locked)(?= |$)|(-[pF]|--(package|features|exclude|bin|test|manifest-path))[ =]("[^"]*"|\S+))/g,Gp={kinds:{publish:v(/cargo publish/),toolchain:v("rustup"),download:v(/cargo b?install/),test:v(/cargo (\+\S+ )?test/,Jr),check:v(/cargo (\+\S+ )?(fmt|clippy|check|doc|audit|deny|udeps|machete|bench|hack|miri|semver-checks|llvm-cov)/,"rustfmt"),build:v(/cargo (\+\S+ )?build/)},runsMembers:/ --(workspace|all)( |$)/,adapt:({text:e})=>Jr.test(e)?Vp(e):e.replace(/^cargo \+\S+/,"cargo"),warm:e=>e.startsWith("cargo test")?`${e.split(" -- ")[0]?.replace(/ --doc\b/,"")} --no-run`:void 0};function Vp(e){let[t="",s]=e.split(" -- "),r=[/--run-ignored[ =]all/.test(t)&&"--include-ignored",/--test-threads[ =]\d+/.exec(t)?.[0],s].filter(Boolean);return`cargo test${t.match(Bp)?.join("")??""}${r.length>0?` -- ${r.join(" ")}`:""}`}var Kr='#\\[cfg\\(feature = "[^"]+"\\)\\]',Xp=/#!?\[cfg\((?:all\(|any\()?(?:test, *)?feature *= *"([^"]+)"/g;async function zp(e,t,{files:s,head:r},i){let n=new Set((await r.search(Kr,["rs"])).map(({path:p})=>p)),a=(await Promise.all([...n].map(r.read))).join(`
`),o=new Set;for(let{path:p}of s.filter(c=>c.path.endsWith(".rs"))){let c=D(p).find(w=>t.has(w));if(c===void 0||!e.includes(c))continue;let f=D(p).map(w=>$i.posix.parse(w).name.replace(/\W/g,"_")),u=a.match(new RegExp(`${Kr}\\s*(pub\\S* )?mod (${f.join("|")});`,"g")),m=B(await r.read(_(c,"Cargo.toml"))).at("features");for(let[,w=""]of`${await r.read(p)} ${u}`.matchAll(Xp))if(!(!m.at(w).exists||m.at("default").texts.includes(w)||/nightly|^unstable$/.test(w))){if(!t.get(c)?.at("features",w).exists)return"--all-features";o.add(i(c)+w)}}return o.size>0?`--features ${(0,g.a)([...o].sort().join(","))}`:null}var Yp=/^(block|unsafe_block)$/,Jp=/_item$|^(use_declaration|extern_crate_declaration|empty_statement|label|unit_expression)$/,Kp=["function_item","closure_expression","const_item","static_item","const_block"],Zr=/^#!?\[\s*((\w+::)*(\w*test|test_case|bench)\b|cfg\((all\()?test\b)/,st="refuter::sync::atomic",Qr={why:"No mark can stand inside a macro."},Zp={why:"No mark can stand inside a const fn."},Qp={grammars:[[/\.rs$/,"rust"]],blocks:["block","match_block"],clauses:["match_arm","else_clause"],isIgnored(e){return e.type==="source_file"?ee(e).some(iu):/^(?!attribute)\w+_item$|^macro_/.test(e.type)&&rt(e).some(({text:t})=>Zr.test(t))},siteOf(e,t){if(e.type==="macro_definition")return Qr;let s=t.type==="block";if(!s&&!eu(e,t))return su(e,t)?Qr:null;if(!tu(e))return null;let r=Ft(e,Kp);if(r?.type==="function_item"&&ru(r))return Zp;if(r?.type!=="function_item"&&r?.type!=="closure_expression")return null;if(!s)return re(e,!1);let i=rt(e),n=i.map(({text:a})=>a.replace(/\s+/g," ")).filter(a=>/^#\[cfg\(/.test(a));return Y(i[0]??e,a=>`${n.join("")}${a};`)},call:(e,t)=>`{extern crate std as refuter;static FIRED:${st}::AtomicBool=${st}::AtomicBool::new(false);if !FIRED.load(${st}::Ordering::Relaxed){refuter::fs::create_dir_all(${ye(e,t)}).unwrap();FIRED.store(true,${st}::Ordering::Relaxed);}}`,outputs:Ot,checkers:["cargo-fmt","cargo-clippy","rustfmt"]};function eu(e,t){return t.type==="match_arm"?pe(t,"value",e):t.type==="else_clause"||t.type==="closure_expression"&&pe(t,"body",e)}function tu(e){if(e.type==="let_declaration")return e.childForFieldName("value")!==null;let{type:t}=e.type==="expression_statement"&&ee(e)[0]||e;return!Jp.test(t)&&!Yp.test(t)}function su(e,t){return e.type==="macro_invocation"&&/^(source_file|declaration_list)$/.test(t.type)&&/\bfn\b/.test(e.text)}function ru(e){return ee(e).some(({type:t,text:s})=>t==="function_modifiers"&&/\bconst\b/.test(s))}function iu(e){return e.type==="inner_attribute_item"&&Zr.test(e.text)}function rt(e){let t=e.previousNamedSibling;return t?.type==="attribute_item"?[...rt(t),t]:t?.isExtra?rt(t):[]}var nu=`toolchain=()
[[ $1 == +* ]] && toolchain=("$1") && shift
is_test_run() {
  [[ $1 == test && ! " $* " =~ \\ (--no-run|--list|--help|-h)\\  ]] && ! keeps_output
}
only_if is_test_run "$@"
shift

# Results are read from the output, so it must name each test and hold nothing that the tests print.
unset RUST_TEST_NOCAPTURE
flags=(--config term.verbose=false --config term.quiet=false)
for flag in "$@"; do
  [[ $flag =~ ^(-q|--quiet|-v+|--verbose|--fail-fast|--no-?capture|--no-fail-fast)$ ]] || flags+=("$flag")
done
grep -qs runner .cargo/config .cargo/config.toml || flags=(--config "target.'cfg(all())'.runner=['$tools/cargo-runner']" "\${flags[@]}")

if is_selected_run; then
  # rustdoc runs the examples whose names hold any of these words.
  for word in refuter-selects-none $(selected cargo | sed -n 's/^doc //p') $(selected files | sed -n 's|.*/\\(.*\\.rs\\)$|\\1|p'); do
    export RUSTDOCFLAGS="$RUSTDOCFLAGS --test-args=$word"
  done
fi

# Cargo names each test binary on standard error.
"$real" "\${toolchain[@]}" test --no-fail-fast "\${flags[@]}" 2>&1 | tee "$report" | grep -av --line-buffered '^#refuter '
finish "\${PIPESTATUS[0]}" 'error.*: (doc)?test failed'
`,au=`#!/bin/bash
# Cargo starts each test binary through this. It lists the binary's sources and tests, and applies the selection.
# Only a test binary has a hash in its name and a list of its sources beside it, whichever folder Cargo puts it in.
[[ -e $1.d && $1 =~ -[0-9a-f]{16}$ ]] || exec "$@"
tools=\${0%/*}
selected=$tools/selected
target=\${1##*/}
target=\${target%-*}

# rustc lists the sources from the workspace's root, with the crate's own root first.
sources=$(sed -n 's/^\\([^#].*\\.rs\\):$/\\1/p' "$1.d")
root=$PWD
while [[ $root && ! -e $root/\${sources%%$'\\n'*} ]]; do root=\${root%/*}; done
sources=$(sed "/^\\//!s|^|$root/|" <<<"$sources")
grep -qaF RUST_TEST_THREADS "$1" && has_harness=1

if [[ -e $selected/files ]] && ! grep -qxFf "$selected/files" <<<"$sources" && ! grep -qsxF "$target" "$selected/cargo"; then
  names=($(sed -n "s/^$target //p" "$selected/cargo" 2>/dev/null))
  ((\${#names[@]})) || exit 0
  [[ $has_harness ]] && set -- "$@" "\${names[@]}"
fi

list_tests() {
  [[ $has_harness ]] && "$@" --list 2>/dev/null | sed -n 's/^\\(.*\\): test$/\\1/p'
}

# Each line of cargo-skips is "FILE<tab>TARGET TEST". Without --exact, a skip would take in every longer name.
skips=($(grep -Ff <(sed "s/\\$/\\t$target /" <<<"$sources") "$tools/cargo-skips" | sed 's/.* /--skip /'))
((\${#skips[@]})) && set -- "$@" --exact "\${skips[@]}" $(list_tests "$@")

echo "$sources" >>"$tools/../files-seen"
sed 's/^/#refuter source /' <<<"$sources"
list_tests "$@" | sed 's/^/#refuter test /'
exec "$@"
`,ou=/^ +Running (?:unittests )?(\S+) \((?:\S*\/)?([^/\s]+)-[0-9a-f]+\)$/,lu=/^ +(Doc-tests \S+)$/,cu=/^#refuter (source|test) (.+)$/,pu=/^running (\d+) tests?$/,uu=/^test (.+?) \.\.\. (ok|FAILED|ignored)(,|$)/,fu=/^---- (.+) stdout ----$/,du=/^error: (doc)?test failed/,hu={ok:"passed",FAILED:"failed",ignored:"skipped"},mu=class{firstLine=/^( +(Running|Doc-tests) |#refuter |running |error: )/;#s=[];#e=ei("",null);#t=null;#r;#i=!1;#n=!1;#o=!1;#a;read(e){let t=ou.exec(e)??lu.exec(e),[,s,r=""]=cu.exec(e)??[],i=pu.exec(e);t?(this.#l(!1),this.#e=ei(W(t.slice(1).join(" ")),t[2]?W(t[2]):null)):s?this.#e[s==="source"?"sources":"listed"].push(W(r)):i&&!this.#t?(this.#n=!0,this.#t={announced:Number(i[1]),tests:new Map}):e.startsWith("test result: ")?this.#l(!0):du.test(e)&&!this.#r?this.#u():e.startsWith("error: could not compile")&&!this.#t?(this.#n=!0,this.#a??="the Rust tests do not compile"):this.#t&&this.#p(e,this.#t.tests)}finish(){return this.#l(!1),this.#n&&!this.#o?{tests:this.#s,whyIncomplete:this.#a}:null}#p(e,t){let[,s,r]=uu.exec(e)??[],i=fu.exec(e)?.[1];if(i||e==="failures:")this.#i=!0,this.#r=t.get(i??"");else if(this.#r){let n=this.#r.message??"";n.length<ke&&!e.startsWith("note: ")&&(this.#r.message=`${n}${e}
`)}else if(s){let n=W(s.replace(/ - (should panic|compile( fail)?)$/,""));t.set(n,this.#c(n,hu[r]))}else this.#i&&this.#e.listed.includes(e.trim())&&!t.has(e.trim())&&t.set(W(e.trim()),this.#c(e.trim(),"failed"))}#c(e,t){let{scope:s,binary:r,sources:i}=this.#e,n=W(e.replace(/ \(line \d+\)/,"")),a=r?`${r} ${n}`:`doc ${n.replace(/ -$/,"").split(" ").at(-1)}`,o=gu(n,i);return{name:n,scope:s,status:t,selector:{runner:"cargo",id:a},...o&&{file:o}}}#l(e){if(!this.#t)return;let{announced:t,tests:s}=this.#t,r=this.#e.listed.filter(i=>!s.has(i));if(e){for(let i of r)s.set(i,this.#c(i,"passed"));this.#o||=s.size<t}else this.#a="a Rust test binary crashed before its last test",r[0]&&s.set(r[0],{...this.#c(r[0],"failed"),hung:!0});for(let i of s.values())te(this.#s,i),this.#e.failed||=i.status==="failed";this.#t=null,this.#r=void 0,this.#i=!1}#u(){this.#l(!1);let{scope:e,binary:t,sources:s,failed:r}=this.#e;if(this.#n=!0,r)return;let i=t?{runner:"cargo",id:t}:void 0;te(this.#s,{name:e,scope:e,status:"failed",wholeScope:!0,message:"The test binary failed, and named no failed test.",file:s[0],selector:i})}};function ei(e,t){return{scope:e,binary:t,sources:[],listed:[],failed:!1}}function gu(e,t){let[s]=t;if(s){for(let r=e.split("::").slice(0,-1);r.length>0;r=r.slice(0,-1)){let i=ls.posix.join(ls.posix.dirname(s),...r),n=[`${i}.rs`,`${i}/mod.rs`].find(a=>t.includes(a));if(n)return n}return s}}var yu={hooks({skip:e}){let t=e.filter(({runner:s})=>s==="cargo").map(({file:s,id:r})=>`${s}	${r}`);return{wrappers:{cargo:nu},files:{"cargo-runner":au,"cargo-skips":xe(t)}}},output:{program:"cargo",reader:()=>new mu}},_u={hosts:["crates.io","index.crates.io","static.crates.io","static.rust-lang.org"],variables:/^(CARGO_REGISTRIES_\w+_(INDEX|PROTOCOL)|RUSTUP_DIST_SERVER)$/,files:/(^|\/)\.cargo\/config(\.toml)?$/,userSettings:[{path:".cargo/config.toml",registryPart:wu}]},$u={extensions:["rs"],inherited:/^(RUST(DOC)?FLAGS|RUST_(BACKTRACE|MIN_STACK|TEST_THREADS)|RUSTUP_TOOLCHAIN)$/,certificates:/^CARGO_HTTP_CAINFO$/,registries:_u,homes:["RUSTUP_HOME"],parts:[["toolchains",/^(toolchains|settings\.toml|update-hashes|downloads|tmp)$/]],versionRecords:["toolchains","update-hashes","settings.toml"],manager:{variable:"RUSTUP_HOME",folder:".rustup",neededBy:/(^|\/)(Cargo\.toml|rust-toolchain(\.toml)?)$/,linked:["toolchains","update-hashes"],settings:{file:"settings.toml",adapt:e=>`auto_self_update = "disable"
${e.replace(/^auto_self_update\b.*$/m,"")}`}},async workflowSteps(e,t){let s=e.map(r=>_e(["rust-toolchain.toml","rust-toolchain"],[r],t)??"");return[...new Set(s.map(C))].map(r=>{let i="- run: rustup toolchain install --no-self-update || rustup default stable";return r?`${i}
  working-directory: ${JSON.stringify(r)}`:i})}};function wu(e){let t=B(e),s=(o,p,c=f=>!0)=>t.at(o).entries.flatMap(([f,u])=>{let m=u.at(p);return m.text&&c(m)?[[f,{[p]:m.text}]]:[]}),[r,i]=[s("registries","index"),s("source","registry")],n=o=>[...r,...i].some(([p])=>p===o.text),a=[...i,...s("source","replace-with",n)];return r.length+a.length===0?"":Os({registries:Object.fromEntries(r),source:Object.fromEntries(a)})}var bu=["dependencies","dev-dependencies","build-dependencies"],xu=["doctest","harness","autotests","test"],ku="test]|::test\\(|\\(test[),]|```",ti=/(^|(?<!(^|\/)src(\/.*)?)\/)tests\/[^/]+\.rs$/,vu=/^\s*#\[(\w+::)*(rs)?test\b/m,Tu=/^#!\[cfg\((all\()?(windows|not\(unix\)|target_(os|arch) = "(?!linux|x86_64|aarch64))/m,Eu={name:"Rust",runners:yu,tools:/\bcargo\b/,toolchain:$u,ci:Gp,manifests:["Cargo.toml"],lockfiles:["Cargo.lock"],sources:/\.rs$/,marks:Qp,inlineTests:[/^([ \t]*)#\[(?:\w+::)?(?:rs)?test\b[\s\S]*?\bfn (?<name>\w+)(?:.*\}[ \t]*$|[\s\S]*?^\1\})/gm,/^[ \t]*\/\/[/!] *```[\s\S]*?^[ \t]*\/\/[/!] *```/gm],testsLieInSource:!0,keepsTestsApart:!0,buildFolders:/^target$/,testName:ti,holdsTest:(e,t)=>vu.test(t)&&!Tu.test(t),sealed:!0,oneTest:[[/\bcargo\b/,"cargo test NAME"]],async discover(e){let t=async a=>[C(a),B(await e.read(a))],s=new Map(await Promise.all(e.named(/^Cargo\.toml$/).map(t)));if(s.size===0)return[];let r=(await e.search(ku,["rs"])).map(({path:a})=>a),i=[...s.keys()],n=X(i,[...r,...e.paths.filter(a=>ti.test(a))]);return[...(0,ri.a)(i,a=>Su(a,s))].filter(([,a])=>!a.every(o=>e.isExcluded(o))).map(([a,o])=>{let p=o.filter(c=>n.get(c)?.length&&!e.isExcluded(c,c!==a));return Ru(a,o,p,s)})},testSettings:[[/^Cargo\.toml$/,e=>xu.flatMap(t=>B(e).find(t)).filter(({value:t})=>t===!1)]],env:({isSetup:e})=>e?{}:{CARGO_NET_OFFLINE:"true"},caches:({HOME:e,CARGO_HOME:t})=>["registry","git"].map(s=>({host:`${t||`${e}/.cargo`}/${s}`,home:`.cargo/${s}`}))};function Su(e,t){let s=D(e).find(o=>t.get(o)?.at("workspace").exists),r=t.get(s??e)?.at("workspace");if(s===void 0||s===e||!r||r.at("exclude").texts.some(o=>(0,O.a)(_(s,o),e)))return e;let i=be(s,r.at("members").texts),n=o=>o===s||i(o);if(n(e))return s;let a=new Set([...t.keys()].filter(o=>(0,O.a)(s,o)&&n(o)));for(let o of a)for(let p of si(o,s,t))a.add(p);return a.has(e)?s:e}function si(e,t,s){let[r,i]=[s.get(e),s.get(t)];if(!r||!i)return[];let n=[r,...r.at("target").entries.map(([,o])=>o)],a=i.at("patch").entries.map(([,o])=>o);return n.flatMap(o=>bu.flatMap(p=>o.at(p).entries)).flatMap(([o,p])=>{let c=p.at("path").text;return c?[_(e,c)]:[...p.at("workspace").exists?[i.at("workspace","dependencies")]:[],...a].flatMap(f=>f.at(o,"path").texts).map(f=>_(t,f))})}function Ru(e,t,s,r){let i=o=>r.get(o)?.at("package","name").text??"",n=r.get(e)?.at("workspace").exists,a=n?"cargo test --workspace":"cargo test";return{root:e,packages:t.map(o=>({path:o,names:[i(o),i(o).replaceAll("-","_")],dependsOn:si(o,e,r),...V(s.includes(o)&&a)})),manifests:[_(e,"Cargo.lock"),...t.map(o=>_(o,"Cargo.toml"))],async together(o,p){let c=o.map(({path:m})=>m).filter(i),f=(await Promise.all(c.map(m=>p?.head.read(_(m,"Cargo.toml"))))).some((m,w)=>m&&B(m).at("package","name").text!==i(c[w]??""))||t.filter(i).every(m=>c.includes(m)),u=(0,g.d)(f?a:`cargo test ${(0,g.e)("--package",c.map(i))}`,p&&await zp(c,r,p,m=>n?`${i(m)}/`:""));return{setupCommand:`${u} --no-run`,testCommand:u}}}}var z=[wc,Ga,Eu,Do,Po,ma,Go,Xo,Pp,Wp,Ec,ba,...$a],wi=[...new Set(z.flatMap(({runners:e})=>e??[]))],bi=z.flatMap(({scripts:e})=>e??[]);function xi(e){return z.filter(({tools:t})=>t?.test(e))}function ki(e){let t=is.posix.basename(e);return/^((ba)?sh|run|exec)$/.test(t)||z.some(({interpreters:s})=>s?.test(t))}var vi=[...new Set(z.flatMap(({toolchain:e})=>e??[]))];function lt(e){return z.filter(({sources:t})=>t.test(e))}function Ti(e){let t=lt(e).find(r=>r.marks)?.marks,s=t?.grammars.find(([r])=>r.test(e))?.[1];return t&&s&&{marks:t,grammar:s}}function Ei(e){return lt(e).length>0}var Au=z.map(({testPaths:e})=>e);function Si(e){return we(e,...Au)}function Ri(e){return z.some(({lockfiles:t})=>t?.includes(is.posix.basename(e)))}function Ai(e,t){return z.some(({testName:s,holdsTest:r})=>s?.test(e)&&r?.(e,t))}/*! Bundled license information:

xmlchars/xml/1.0/ed5.js:
  (**
   * Character classes and associated utilities for the 5th edition of XML 1.0.
   *
   * @author Louis-Dominique Dubeau
   * @license MIT
   * @copyright Louis-Dominique Dubeau
   *)

xmlchars/xml/1.1/ed2.js:
  (**
   * Character classes and associated utilities for the 2nd edition of XML 1.1.
   *
   * @author Louis-Dominique Dubeau
   * @license MIT
   * @copyright Louis-Dominique Dubeau
   *)

xmlchars/xmlns/1.0/ed3.js:
  (**
   * Character class utilities for XML NS 1.0 edition 3.
   *
   * @author Louis-Dominique Dubeau
   * @license MIT
   * @copyright Louis-Dominique Dubeau
   *)

smol-toml/dist/error.js:
smol-toml/dist/primitive.js:
smol-toml/dist/date.js:
smol-toml/dist/extract.js:
smol-toml/dist/util.js:
smol-toml/dist/struct.js:
smol-toml/dist/parse.js:
smol-toml/dist/stringify.js:
smol-toml/dist/index.js:
  (*!
   * Copyright (c) Squirrel Chat et al., All rights reserved.
   * SPDX-License-Identifier: BSD-3-Clause
   *
   * Redistribution and use in source and binary forms, with or without
   * modification, are permitted provided that the following conditions are met:
   *
   * 1. Redistributions of source code must retain the above copyright notice, this
   *    list of conditions and the following disclaimer.
   * 2. Redistributions in binary form must reproduce the above copyright notice,
   *    this list of conditions and the following disclaimer in the
   *    documentation and/or other materials provided with the distribution.
   * 3. Neither the name of the copyright holder nor the names of its contributors
   *    may be used to endorse or promote products derived from this software without
   *    specific prior written permission.
   *
   * THIS SOFTWARE IS PROVIDED BY THE COPYRIGHT HOLDERS AND CONTRIBUTORS "AS IS" AND
   * ANY EXPRESS OR IMPLIED WARRANTIES, INCLUDING, BUT NOT LIMITED TO, THE IMPLIED
   * WARRANTIES OF MERCHANTABILITY AND FITNESS FOR A PARTICULAR PURPOSE ARE
   * DISCLAIMED. IN NO EVENT SHALL THE COPYRIGHT HOLDER OR CONTRIBUTORS BE LIABLE
   * FOR ANY DIRECT, INDIRECT, INCIDENTAL, SPECIAL, EXEMPLARY, OR CONSEQUENTIAL
   * DAMAGES (INCLUDING, BUT NOT LIMITED TO, PROCUREMENT OF SUBSTITUTE GOODS OR
   * SERVICES; LOSS OF USE, DATA, OR PROFITS; OR BUSINESS INTERRUPTION) HOWEVER
   * CAUSED AND ON ANY THEORY OF LIABILITY, WHETHER IN CONTRACT, STRICT LIABILITY,
   * OR TORT (INCLUDING NEGLIGENCE OR OTHERWISE) ARISING IN ANY WAY OUT OF THE USE
   * OF THIS SOFTWARE, EVEN IF ADVISED OF THE POSSIBILITY OF SUCH DAMAGE.
   *)
*/0&&(module.exports={A,B,C,D,E,F,G,H,I,J,K,L,a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t,u,v,w,x,y,z});
