"use strict";const importMetaUrl=require("node:url").pathToFileURL(__filename).href;
var Ht=Object.defineProperty;var Pa=Object.getOwnPropertyDescriptor;var Ia=Object.getOwnPropertyNames;var Da=Object.prototype.hasOwnProperty;var La=(e,t)=>{for(var s in t)Ht(e,s,{get:t[s],enumerable:!0})},Ha=(e,t,s,r)=>{if(t&&typeof t=="object"||typeof t=="function")for(let i of Ia(t))!Da.call(e,i)&&i!==s&&Ht(e,i,{get:()=>t[i],enumerable:!(r=Pa(t,i))||r.enumerable});return e};var qa=e=>Ha(Ht({},"__esModule",{value:!0}),e);var hf={};La(hf,{A:()=>xs,B:()=>$s,C:()=>Es,D:()=>Ns,E:()=>na,F:()=>js,a:()=>Ss,b:()=>ra,c:()=>K,d:()=>N,e:()=>L,f:()=>P,g:()=>ds,h:()=>pe,i:()=>et,j:()=>Fe,k:()=>Li,l:()=>Me,m:()=>ue,n:()=>ws,o:()=>Q,p:()=>Ui,q:()=>ys,r:()=>xe,s:()=>X,t:()=>Ji,u:()=>vs,v:()=>$e,w:()=>Yi,x:()=>Os,y:()=>it,z:()=>As});module.exports=qa(hf);var hs=require("./chunk-XOOWNC5D.js"),Ze=require("./chunk-G5GBLEO2.js"),_e=require("./chunk-G2QVRLO5.js"),x=require("./chunk-ELWGOKID.js"),I=require("./chunk-CW4XKS2V.js"),fe=require("./chunk-S5D252SZ.js"),ji=require("./chunk-GUX2MTBY.js"),Fi=require("./chunk-BENCL475.js"),H=require("./chunk-GBER4EE7.js"),Z=require("./chunk-VA7KPQWR.js"),J=require("./chunk-LVJP2KEK.js"),se=require("./chunk-LLRVPJ3U.js"),E=require("./chunk-AZ6XCZLL.js"),ee=require("./chunk-OT2FTIX5.js"),M=require("./chunk-EPXOE4VI.js"),Mi=require("node:path"),Pi=require("node:path"),ms=require("node:path"),Ke=require("node:path"),Di=require("node:util"),Hi=require("node:path"),qi=require("node:util"),Wi=require("node:path"),Bi=require("node:path"),Gi=require("node:path"),Vi=require("node:path"),Xi=require("node:path"),Tt=require("node:path"),Et=require("node:fs/promises"),tt=require("node:path"),zi=require("node:path"),bs=require("node:path"),ks=require("node:path"),_s=require("node:path"),Zi=require("node:fs/promises"),Ie=require("node:path"),Ki=require("node:util"),st=require("node:path"),Ts=require("node:util"),Qi=require("node:fs"),at=require("node:path"),ea=require("node:path"),ta=require("node:events"),sa=require("node:path"),St=require("node:fs"),Cs=require("node:path"),nt=require("node:fs"),G=require("node:fs/promises"),W=require("node:path"),ot=require("node:fs"),lt=require("node:fs/promises"),Ct=require("node:path"),De=require("node:fs"),Pe=require("node:path"),aa=require("node:fs"),ae=require("node:fs/promises"),te=require("node:path"),ct=require("node:fs/promises"),rt=require("node:path"),Rs=require("node:path"),Le=require("node:fs/promises"),He=require("node:path"),Ua=(0,M.c)(e=>{"use strict";Object.defineProperty(e,"__esModule",{value:!0}),e.CHAR=`	
\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}`,e.S=` 	\r
`,e.NAME_START_CHAR=":A-Z_a-z\xC0-\xD6\xD8-\xF6\xF8-\u02FF\u0370-\u037D\u037F-\u1FFF\u200C\u200D\u2070-\u218F\u2C00-\u2FEF\u3001-\uD7FF\uF900-\uFDCF\uFDF0-\uFFFD\u{10000}-\u{EFFFF}",e.NAME_CHAR="-"+e.NAME_START_CHAR+".0-9\xB7\u0300-\u036F\u203F-\u2040",e.CHAR_RE=new RegExp("^["+e.CHAR+"]$","u"),e.S_RE=new RegExp("^["+e.S+"]+$","u"),e.NAME_START_CHAR_RE=new RegExp("^["+e.NAME_START_CHAR+"]$","u"),e.NAME_CHAR_RE=new RegExp("^["+e.NAME_CHAR+"]$","u"),e.NAME_RE=new RegExp("^["+e.NAME_START_CHAR+"]["+e.NAME_CHAR+"]*$","u"),e.NMTOKEN_RE=new RegExp("^["+e.NAME_CHAR+"]+$","u");var t=9,s=10,r=13,i=32;e.S_LIST=[i,s,r,t];function a(c){return c>=i&&c<=55295||c===s||c===r||c===t||c>=57344&&c<=65533||c>=65536&&c<=1114111}e.isChar=a;function o(c){return c===i||c===s||c===r||c===t}e.isS=o;function n(c){return c>=65&&c<=90||c>=97&&c<=122||c===58||c===95||c===8204||c===8205||c>=192&&c<=214||c>=216&&c<=246||c>=248&&c<=767||c>=880&&c<=893||c>=895&&c<=8191||c>=8304&&c<=8591||c>=11264&&c<=12271||c>=12289&&c<=55295||c>=63744&&c<=64975||c>=65008&&c<=65533||c>=65536&&c<=983039}e.isNameStartChar=n;function l(c){return n(c)||c>=48&&c<=57||c===45||c===46||c===183||c>=768&&c<=879||c>=8255&&c<=8256}e.isNameChar=l}),Wa=(0,M.c)(e=>{"use strict";Object.defineProperty(e,"__esModule",{value:!0}),e.CHAR="-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}",e.RESTRICTED_CHAR="-\b\v\f-\x7F-\x84\x86-\x9F",e.S=` 	\r
`,e.NAME_START_CHAR=":A-Z_a-z\xC0-\xD6\xD8-\xF6\xF8-\u02FF\u0370-\u037D\u037F-\u1FFF\u200C\u200D\u2070-\u218F\u2C00-\u2FEF\u3001-\uD7FF\uF900-\uFDCF\uFDF0-\uFFFD\u{10000}-\u{EFFFF}",e.NAME_CHAR="-"+e.NAME_START_CHAR+".0-9\xB7\u0300-\u036F\u203F-\u2040",e.CHAR_RE=new RegExp("^["+e.CHAR+"]$","u"),e.RESTRICTED_CHAR_RE=new RegExp("^["+e.RESTRICTED_CHAR+"]$","u"),e.S_RE=new RegExp("^["+e.S+"]+$","u"),e.NAME_START_CHAR_RE=new RegExp("^["+e.NAME_START_CHAR+"]$","u"),e.NAME_CHAR_RE=new RegExp("^["+e.NAME_CHAR+"]$","u"),e.NAME_RE=new RegExp("^["+e.NAME_START_CHAR+"]["+e.NAME_CHAR+"]*$","u"),e.NMTOKEN_RE=new RegExp("^["+e.NAME_CHAR+"]+$","u");var t=9,s=10,r=13,i=32;e.S_LIST=[i,s,r,t];function a(p){return p>=1&&p<=55295||p>=57344&&p<=65533||p>=65536&&p<=1114111}e.isChar=a;function o(p){return p>=1&&p<=8||p===11||p===12||p>=14&&p<=31||p>=127&&p<=132||p>=134&&p<=159}e.isRestrictedChar=o;function n(p){return p===9||p===10||p===13||p>31&&p<127||p===133||p>159&&p<=55295||p>=57344&&p<=65533||p>=65536&&p<=1114111}e.isCharAndNotRestricted=n;function l(p){return p===i||p===s||p===r||p===t}e.isS=l;function c(p){return p>=65&&p<=90||p>=97&&p<=122||p===58||p===95||p===8204||p===8205||p>=192&&p<=214||p>=216&&p<=246||p>=248&&p<=767||p>=880&&p<=893||p>=895&&p<=8191||p>=8304&&p<=8591||p>=11264&&p<=12271||p>=12289&&p<=55295||p>=63744&&p<=64975||p>=65008&&p<=65533||p>=65536&&p<=983039}e.isNameStartChar=c;function u(p){return c(p)||p>=48&&p<=57||p===45||p===46||p===183||p>=768&&p<=879||p>=8255&&p<=8256}e.isNameChar=u}),Ba=(0,M.c)(e=>{"use strict";Object.defineProperty(e,"__esModule",{value:!0}),e.NC_NAME_START_CHAR="A-Z_a-z\xC0-\xD6\xD8-\xF6\xF8-\u02FF\u0370-\u037D\u037F-\u1FFF\u200C-\u200D\u2070-\u218F\u2C00-\u2FEF\u3001-\uD7FF\uF900-\uFDCF\uFDF0-\uFFFD\u{10000}-\u{EFFFF}",e.NC_NAME_CHAR="-"+e.NC_NAME_START_CHAR+".0-9\xB7\u0300-\u036F\u203F-\u2040",e.NC_NAME_START_CHAR_RE=new RegExp("^["+e.NC_NAME_START_CHAR+"]$","u"),e.NC_NAME_CHAR_RE=new RegExp("^["+e.NC_NAME_CHAR+"]$","u"),e.NC_NAME_RE=new RegExp("^["+e.NC_NAME_START_CHAR+"]["+e.NC_NAME_CHAR+"]*$","u");function t(r){return r>=65&&r<=90||r===95||r>=97&&r<=122||r>=192&&r<=214||r>=216&&r<=246||r>=248&&r<=767||r>=880&&r<=893||r>=895&&r<=8191||r>=8204&&r<=8205||r>=8304&&r<=8591||r>=11264&&r<=12271||r>=12289&&r<=55295||r>=63744&&r<=64975||r>=65008&&r<=65533||r>=65536&&r<=983039}e.isNCNameStartChar=t;function s(r){return t(r)||r===45||r===46||r>=48&&r<=57||r===183||r>=768&&r<=879||r>=8255&&r<=8256}e.isNCNameChar=s}),ds=(0,M.c)(e=>{"use strict";Object.defineProperty(e,"__esModule",{value:!0}),e.SaxesParser=e.EVENTS=void 0;var t=Ua(),s=Wa(),r=Ba(),i=t.isS,a=t.isChar,o=t.isNameStartChar,n=t.isNameChar,l=t.S_LIST,c=t.NAME_RE,u=s.isChar,p=r.isNCNameStartChar,h=r.isNCNameChar,m=r.NC_NAME_RE,d="http://www.w3.org/XML/1998/namespace",k="http://www.w3.org/2000/xmlns/",v={__proto__:null,xml:d,xmlns:k},b={__proto__:null,amp:"&",gt:">",lt:"<",quot:'"',apos:"'"},g=-1,S=-2,$=0,O=1,C=2,D=3,z=4,qe=5,j=6,ge=7,At=8,oa=9,la=10,ca=11,pa=12,V=13,pt=14,Rt=15,ua=16,Ot=17,fa=18,ha=19,Nt=20,da=21,ma=22,ga=23,Fs=24,jt=25,ut=26,Ms=27,wa=28,ya=29,Ps=30,ba=31,va=32,we=33,ka=34,Ft=35,Ue=36,Mt=37,xa=38,Is=39,Ds=40,$a=41,Ls=42,_a=43,Ta=44,Pt=9,re=10,It=13,Hs=32,qs=33,Us=34,We=38,Ws=39,ft=45,ht=47,Ea=59,he=60,Te=61,q=62,U=63,Bs=91,Ee=93,Gs=133,Vs=8232,dt=f=>f===Us||f===Ws,Xs=[Us,Ws],Sa=[...Xs,Bs,q],Ca=[...Xs,he,Ee],Aa=[Te,U,...l],Ra=[...l,q,We,he];function Dt(f,w,y){switch(w){case"xml":y!==d&&f.fail(`xml prefix must be bound to ${d}.`);break;case"xmlns":y!==k&&f.fail(`xmlns prefix must be bound to ${k}.`);break;default:}switch(y){case k:f.fail(w===""?`the default namespace may not be set to ${y}.`:`may not assign a prefix (even "xmlns") to the URI ${k}.`);break;case d:switch(w){case"xml":break;case"":f.fail(`the default namespace may not be set to ${y}.`);break;default:f.fail("may not assign the xml namespace to another prefix.")}break;default:}}function Oa(f,w){for(let y of Object.keys(w))Dt(f,y,w[y])}var Na=f=>m.test(f),ja=f=>c.test(f),ye=0,zs=1,Lt=2;e.EVENTS=["xmldecl","text","processinginstruction","doctype","comment","opentagstart","attribute","opentag","closetag","cdata","error","end","ready"];var Js={xmldecl:"xmldeclHandler",text:"textHandler",processinginstruction:"piHandler",doctype:"doctypeHandler",comment:"commentHandler",opentagstart:"openTagStartHandler",attribute:"attributeHandler",opentag:"openTagHandler",closetag:"closeTagHandler",cdata:"cdataHandler",error:"errorHandler",end:"endHandler",ready:"readyHandler"},Fa=class{constructor(f){this.opt=f??{},this.fragmentOpt=!!this.opt.fragment;let w=this.xmlnsOpt=!!this.opt.xmlns;if(this.trackPosition=this.opt.position!==!1,this.fileName=this.opt.fileName,w){this.nameStartCheck=p,this.nameCheck=h,this.isName=Na,this.processAttribs=this.processAttribsNS,this.pushAttrib=this.pushAttribNS,this.ns=Object.assign({__proto__:null},v);let y=this.opt.additionalNamespaces;y!=null&&(Oa(this,y),Object.assign(this.ns,y))}else this.nameStartCheck=o,this.nameCheck=n,this.isName=ja,this.processAttribs=this.processAttribsPlain,this.pushAttrib=this.pushAttribPlain;this.stateTable=[this.sBegin,this.sBeginWhitespace,this.sDoctype,this.sDoctypeQuote,this.sDTD,this.sDTDQuoted,this.sDTDOpenWaka,this.sDTDOpenWakaBang,this.sDTDComment,this.sDTDCommentEnding,this.sDTDCommentEnded,this.sDTDPI,this.sDTDPIEnding,this.sText,this.sEntity,this.sOpenWaka,this.sOpenWakaBang,this.sComment,this.sCommentEnding,this.sCommentEnded,this.sCData,this.sCDataEnding,this.sCDataEnding2,this.sPIFirstChar,this.sPIRest,this.sPIBody,this.sPIEnding,this.sXMLDeclNameStart,this.sXMLDeclName,this.sXMLDeclEq,this.sXMLDeclValueStart,this.sXMLDeclValue,this.sXMLDeclSeparator,this.sXMLDeclEnding,this.sOpenTag,this.sOpenTagSlash,this.sAttrib,this.sAttribName,this.sAttribNameSawWhite,this.sAttribValue,this.sAttribValueQuoted,this.sAttribValueClosed,this.sAttribValueUnquoted,this.sCloseTag,this.sCloseTagSawWhite],this._init()}get closed(){return this._closed}_init(){var f;this.openWakaBang="",this.text="",this.name="",this.piTarget="",this.entity="",this.q=null,this.tags=[],this.tag=null,this.topNS=null,this.chunk="",this.chunkPosition=0,this.i=0,this.prevI=0,this.carriedFromPrevious=void 0,this.forbiddenState=ye,this.attribList=[];let{fragmentOpt:w}=this;this.state=w?V:$,this.reportedTextBeforeRoot=this.reportedTextAfterRoot=this.closedRoot=this.sawRoot=w,this.xmlDeclPossible=!w,this.xmlDeclExpects=["version"],this.entityReturnState=void 0;let{defaultXMLVersion:y}=this.opt;if(y===void 0){if(this.opt.forceXMLVersion===!0)throw new Error("forceXMLVersion set but defaultXMLVersion is not set");y="1.0"}this.setXMLVersion(y),this.positionAtNewLine=0,this.doctype=!1,this._closed=!1,this.xmlDecl={version:void 0,encoding:void 0,standalone:void 0},this.line=1,this.column=0,this.ENTITIES=Object.create(b),(f=this.readyHandler)===null||f===void 0||f.call(this)}get position(){return this.chunkPosition+this.i}get columnIndex(){return this.position-this.positionAtNewLine}on(f,w){this[Js[f]]=w}off(f){this[Js[f]]=void 0}makeError(f){var w;let y=(w=this.fileName)!==null&&w!==void 0?w:"";return this.trackPosition&&(y.length>0&&(y+=":"),y+=`${this.line}:${this.column}`),y.length>0&&(y+=": "),new Error(y+f)}fail(f){let w=this.makeError(f),y=this.errorHandler;if(y===void 0)throw w;return y(w),this}write(f){if(this.closed)return this.fail("cannot write after close; assign an onready handler.");let w=!1;f===null?(w=!0,f=""):typeof f=="object"&&(f=f.toString()),this.carriedFromPrevious!==void 0&&(f=`${this.carriedFromPrevious}${f}`,this.carriedFromPrevious=void 0);let y=f.length,T=f.charCodeAt(y-1);!w&&(T===It||T>=55296&&T<=56319)&&(this.carriedFromPrevious=f[y-1],y--,f=f.slice(0,y));let{stateTable:R}=this;for(this.chunk=f,this.i=0;this.i<y;)R[this.state].call(this);return this.chunkPosition+=y,w?this.end():this}close(){return this.write(null)}getCode10(){let{chunk:f,i:w}=this;if(this.prevI=w,this.i=w+1,w>=f.length)return g;let y=f.charCodeAt(w);if(this.column++,y<55296){if(y>=Hs||y===Pt)return y;switch(y){case re:return this.line++,this.column=0,this.positionAtNewLine=this.position,re;case It:return f.charCodeAt(w+1)===re&&(this.i=w+2),this.line++,this.column=0,this.positionAtNewLine=this.position,S;default:return this.fail("disallowed character."),y}}if(y>56319)return y>=57344&&y<=65533||this.fail("disallowed character."),y;let T=65536+(y-55296)*1024+(f.charCodeAt(w+1)-56320);return this.i=w+2,T>1114111&&this.fail("disallowed character."),T}getCode11(){let{chunk:f,i:w}=this;if(this.prevI=w,this.i=w+1,w>=f.length)return g;let y=f.charCodeAt(w);if(this.column++,y<55296){if(y>31&&y<127||y>159&&y!==Vs||y===Pt)return y;switch(y){case re:return this.line++,this.column=0,this.positionAtNewLine=this.position,re;case It:{let R=f.charCodeAt(w+1);(R===re||R===Gs)&&(this.i=w+2)}case Gs:case Vs:return this.line++,this.column=0,this.positionAtNewLine=this.position,S;default:return this.fail("disallowed character."),y}}if(y>56319)return y>=57344&&y<=65533||this.fail("disallowed character."),y;let T=65536+(y-55296)*1024+(f.charCodeAt(w+1)-56320);return this.i=w+2,T>1114111&&this.fail("disallowed character."),T}getCodeNorm(){let f=this.getCode();return f===S?re:f}unget(){this.i=this.prevI,this.column--}captureTo(f){let{i:w}=this,{chunk:y}=this;for(;;){let T=this.getCode(),R=T===S,F=R?re:T;if(F===g||f.includes(F))return this.text+=y.slice(w,this.prevI),F;R&&(this.text+=`${y.slice(w,this.prevI)}
`,w=this.i)}}captureToChar(f){let{i:w}=this,{chunk:y}=this;for(;;){let T=this.getCode();switch(T){case S:this.text+=`${y.slice(w,this.prevI)}
`,w=this.i,T=re;break;case g:return this.text+=y.slice(w),!1;default:}if(T===f)return this.text+=y.slice(w,this.prevI),!0}}captureNameChars(){let{chunk:f,i:w}=this;for(;;){let y=this.getCode();if(y===g)return this.name+=f.slice(w),g;if(!n(y))return this.name+=f.slice(w,this.prevI),y===S?re:y}}skipSpaces(){for(;;){let f=this.getCodeNorm();if(f===g||!i(f))return f}}setXMLVersion(f){this.currentXMLVersion=f,f==="1.0"?(this.isChar=a,this.getCode=this.getCode10):(this.isChar=u,this.getCode=this.getCode11)}sBegin(){this.chunk.charCodeAt(0)===65279&&(this.i++,this.column++),this.state=O}sBeginWhitespace(){let f=this.i,w=this.skipSpaces();switch(this.prevI!==f&&(this.xmlDeclPossible=!1),w){case he:if(this.state=Rt,this.text.length!==0)throw new Error("no-empty text at start");break;case g:break;default:this.unget(),this.state=V,this.xmlDeclPossible=!1}}sDoctype(){var f;let w=this.captureTo(Sa);switch(w){case q:{(f=this.doctypeHandler)===null||f===void 0||f.call(this,this.text),this.text="",this.state=V,this.doctype=!0;break}case g:break;default:this.text+=String.fromCodePoint(w),w===Bs?this.state=z:dt(w)&&(this.state=D,this.q=w)}}sDoctypeQuote(){let f=this.q;this.captureToChar(f)&&(this.text+=String.fromCodePoint(f),this.q=null,this.state=C)}sDTD(){let f=this.captureTo(Ca);f!==g&&(this.text+=String.fromCodePoint(f),f===Ee?this.state=C:f===he?this.state=j:dt(f)&&(this.state=qe,this.q=f))}sDTDQuoted(){let f=this.q;this.captureToChar(f)&&(this.text+=String.fromCodePoint(f),this.state=z,this.q=null)}sDTDOpenWaka(){let f=this.getCodeNorm();switch(this.text+=String.fromCodePoint(f),f){case qs:this.state=ge,this.openWakaBang="";break;case U:this.state=ca;break;default:this.state=z}}sDTDOpenWakaBang(){let f=String.fromCodePoint(this.getCodeNorm()),w=this.openWakaBang+=f;this.text+=f,w!=="-"&&(this.state=w==="--"?At:z,this.openWakaBang="")}sDTDComment(){this.captureToChar(ft)&&(this.text+="-",this.state=oa)}sDTDCommentEnding(){let f=this.getCodeNorm();this.text+=String.fromCodePoint(f),this.state=f===ft?la:At}sDTDCommentEnded(){let f=this.getCodeNorm();this.text+=String.fromCodePoint(f),f===q?this.state=z:(this.fail("malformed comment."),this.state=At)}sDTDPI(){this.captureToChar(U)&&(this.text+="?",this.state=pa)}sDTDPIEnding(){let f=this.getCodeNorm();this.text+=String.fromCodePoint(f),f===q&&(this.state=z)}sText(){this.tags.length!==0?this.handleTextInRoot():this.handleTextOutsideRoot()}sEntity(){let{i:f}=this,{chunk:w}=this;e:for(;;)switch(this.getCode()){case S:this.entity+=`${w.slice(f,this.prevI)}
`,f=this.i;break;case Ea:{let{entityReturnState:y}=this,T=this.entity+w.slice(f,this.prevI);this.state=y;let R;T===""?(this.fail("empty entity name."),R="&;"):(R=this.parseEntity(T),this.entity=""),(y!==V||this.textHandler!==void 0)&&(this.text+=R);break e}case g:this.entity+=w.slice(f);break e;default:}}sOpenWaka(){let f=this.getCode();if(o(f))this.state=ka,this.unget(),this.xmlDeclPossible=!1;else switch(f){case ht:this.state=_a,this.xmlDeclPossible=!1;break;case qs:this.state=ua,this.openWakaBang="",this.xmlDeclPossible=!1;break;case U:this.state=ga;break;default:this.fail("disallowed character in tag name"),this.state=V,this.xmlDeclPossible=!1}}sOpenWakaBang(){switch(this.openWakaBang+=String.fromCodePoint(this.getCodeNorm()),this.openWakaBang){case"[CDATA[":!this.sawRoot&&!this.reportedTextBeforeRoot&&(this.fail("text data outside of root node."),this.reportedTextBeforeRoot=!0),this.closedRoot&&!this.reportedTextAfterRoot&&(this.fail("text data outside of root node."),this.reportedTextAfterRoot=!0),this.state=Nt,this.openWakaBang="";break;case"--":this.state=Ot,this.openWakaBang="";break;case"DOCTYPE":this.state=C,(this.doctype||this.sawRoot)&&this.fail("inappropriately located doctype declaration."),this.openWakaBang="";break;default:this.openWakaBang.length>=7&&this.fail("incorrect syntax.")}}sComment(){this.captureToChar(ft)&&(this.state=fa)}sCommentEnding(){var f;let w=this.getCodeNorm();w===ft?(this.state=ha,(f=this.commentHandler)===null||f===void 0||f.call(this,this.text),this.text=""):(this.text+=`-${String.fromCodePoint(w)}`,this.state=Ot)}sCommentEnded(){let f=this.getCodeNorm();f!==q?(this.fail("malformed comment."),this.text+=`--${String.fromCodePoint(f)}`,this.state=Ot):this.state=V}sCData(){this.captureToChar(Ee)&&(this.state=da)}sCDataEnding(){let f=this.getCodeNorm();f===Ee?this.state=ma:(this.text+=`]${String.fromCodePoint(f)}`,this.state=Nt)}sCDataEnding2(){var f;let w=this.getCodeNorm();switch(w){case q:{(f=this.cdataHandler)===null||f===void 0||f.call(this,this.text),this.text="",this.state=V;break}case Ee:this.text+="]";break;default:this.text+=`]]${String.fromCodePoint(w)}`,this.state=Nt}}sPIFirstChar(){let f=this.getCodeNorm();this.nameStartCheck(f)?(this.piTarget+=String.fromCodePoint(f),this.state=Fs):f===U||i(f)?(this.fail("processing instruction without a target."),this.state=f===U?ut:jt):(this.fail("disallowed character in processing instruction name."),this.piTarget+=String.fromCodePoint(f),this.state=Fs)}sPIRest(){let{chunk:f,i:w}=this;for(;;){let y=this.getCodeNorm();if(y===g){this.piTarget+=f.slice(w);return}if(!this.nameCheck(y)){this.piTarget+=f.slice(w,this.prevI);let T=y===U;T||i(y)?this.piTarget==="xml"?(this.xmlDeclPossible||this.fail("an XML declaration must be at the start of the document."),this.state=T?we:Ms):this.state=T?ut:jt:(this.fail("disallowed character in processing instruction name."),this.piTarget+=String.fromCodePoint(y));break}}}sPIBody(){if(this.text.length===0){let f=this.getCodeNorm();f===U?this.state=ut:i(f)||(this.text=String.fromCodePoint(f))}else this.captureToChar(U)&&(this.state=ut)}sPIEnding(){var f;let w=this.getCodeNorm();if(w===q){let{piTarget:y}=this;y.toLowerCase()==="xml"&&this.fail("the XML declaration must appear at the start of the document."),(f=this.piHandler)===null||f===void 0||f.call(this,{target:y,body:this.text}),this.piTarget=this.text="",this.state=V}else w===U?this.text+="?":(this.text+=`?${String.fromCodePoint(w)}`,this.state=jt);this.xmlDeclPossible=!1}sXMLDeclNameStart(){let f=this.skipSpaces();if(f===U){this.state=we;return}f!==g&&(this.state=wa,this.name=String.fromCodePoint(f))}sXMLDeclName(){let f=this.captureTo(Aa);if(f===U){this.state=we,this.name+=this.text,this.text="",this.fail("XML declaration is incomplete.");return}if(i(f)||f===Te){if(this.name+=this.text,this.text="",!this.xmlDeclExpects.includes(this.name))switch(this.name.length){case 0:this.fail("did not expect any more name/value pairs.");break;case 1:this.fail(`expected the name ${this.xmlDeclExpects[0]}.`);break;default:this.fail(`expected one of ${this.xmlDeclExpects.join(", ")}`)}this.state=f===Te?Ps:ya}}sXMLDeclEq(){let f=this.getCodeNorm();if(f===U){this.state=we,this.fail("XML declaration is incomplete.");return}i(f)||(f!==Te&&this.fail("value required."),this.state=Ps)}sXMLDeclValueStart(){let f=this.getCodeNorm();if(f===U){this.state=we,this.fail("XML declaration is incomplete.");return}i(f)||(dt(f)?this.q=f:(this.fail("value must be quoted."),this.q=Hs),this.state=ba)}sXMLDeclValue(){let f=this.captureTo([this.q,U]);if(f===U){this.state=we,this.text="",this.fail("XML declaration is incomplete.");return}if(f===g)return;let w=this.text;switch(this.text="",this.name){case"version":{this.xmlDeclExpects=["encoding","standalone"];let y=w;this.xmlDecl.version=y,/^1\.[0-9]+$/.test(y)?this.opt.forceXMLVersion||this.setXMLVersion(y):this.fail("version number must match /^1\\.[0-9]+$/.");break}case"encoding":/^[A-Za-z][A-Za-z0-9._-]*$/.test(w)||this.fail("encoding value must match /^[A-Za-z0-9][A-Za-z0-9._-]*$/."),this.xmlDeclExpects=["standalone"],this.xmlDecl.encoding=w;break;case"standalone":w!=="yes"&&w!=="no"&&this.fail('standalone value must match "yes" or "no".'),this.xmlDeclExpects=[],this.xmlDecl.standalone=w;break;default:}this.name="",this.state=va}sXMLDeclSeparator(){let f=this.getCodeNorm();if(f===U){this.state=we;return}i(f)||(this.fail("whitespace required."),this.unget()),this.state=Ms}sXMLDeclEnding(){var f;this.getCodeNorm()===q?(this.piTarget!=="xml"?this.fail("processing instructions are not allowed before root."):this.name!=="version"&&this.xmlDeclExpects.includes("version")&&this.fail("XML declaration must contain a version."),(f=this.xmldeclHandler)===null||f===void 0||f.call(this,this.xmlDecl),this.name="",this.piTarget=this.text="",this.state=V):this.fail("The character ? is disallowed anywhere in XML declarations."),this.xmlDeclPossible=!1}sOpenTag(){var f;let w=this.captureNameChars();if(w===g)return;let y=this.tag={name:this.name,attributes:Object.create(null)};switch(this.name="",this.xmlnsOpt&&(this.topNS=y.ns=Object.create(null)),(f=this.openTagStartHandler)===null||f===void 0||f.call(this,y),this.sawRoot=!0,!this.fragmentOpt&&this.closedRoot&&this.fail("documents may contain only one root."),w){case q:this.openTag();break;case ht:this.state=Ft;break;default:i(w)||this.fail("disallowed character in tag name."),this.state=Ue}}sOpenTagSlash(){this.getCode()===q?this.openSelfClosingTag():(this.fail("forward-slash in opening tag not followed by >."),this.state=Ue)}sAttrib(){let f=this.skipSpaces();f!==g&&(o(f)?(this.unget(),this.state=Mt):f===q?this.openTag():f===ht?this.state=Ft:this.fail("disallowed character in attribute name."))}sAttribName(){let f=this.captureNameChars();f===Te?this.state=Is:i(f)?this.state=xa:f===q?(this.fail("attribute without value."),this.pushAttrib(this.name,this.name),this.name=this.text="",this.openTag()):f!==g&&this.fail("disallowed character in attribute name.")}sAttribNameSawWhite(){let f=this.skipSpaces();switch(f){case g:return;case Te:this.state=Is;break;default:this.fail("attribute without value."),this.text="",this.name="",f===q?this.openTag():o(f)?(this.unget(),this.state=Mt):(this.fail("disallowed character in attribute name."),this.state=Ue)}}sAttribValue(){let f=this.getCodeNorm();dt(f)?(this.q=f,this.state=Ds):i(f)||(this.fail("unquoted attribute value."),this.state=Ls,this.unget())}sAttribValueQuoted(){let{q:f,chunk:w}=this,{i:y}=this;for(;;)switch(this.getCode()){case f:this.pushAttrib(this.name,this.text+w.slice(y,this.prevI)),this.name=this.text="",this.q=null,this.state=$a;return;case We:this.text+=w.slice(y,this.prevI),this.state=pt,this.entityReturnState=Ds;return;case re:case S:case Pt:this.text+=`${w.slice(y,this.prevI)} `,y=this.i;break;case he:this.text+=w.slice(y,this.prevI),this.fail("disallowed character.");return;case g:this.text+=w.slice(y);return;default:}}sAttribValueClosed(){let f=this.getCodeNorm();i(f)?this.state=Ue:f===q?this.openTag():f===ht?this.state=Ft:o(f)?(this.fail("no whitespace between attributes."),this.unget(),this.state=Mt):this.fail("disallowed character in attribute name.")}sAttribValueUnquoted(){let f=this.captureTo(Ra);switch(f){case We:this.state=pt,this.entityReturnState=Ls;break;case he:this.fail("disallowed character.");break;case g:break;default:this.text.includes("]]>")&&this.fail('the string "]]>" is disallowed in char data.'),this.pushAttrib(this.name,this.text),this.name=this.text="",f===q?this.openTag():this.state=Ue}}sCloseTag(){let f=this.captureNameChars();f===q?this.closeTag():i(f)?this.state=Ta:f!==g&&this.fail("disallowed character in closing tag.")}sCloseTagSawWhite(){switch(this.skipSpaces()){case q:this.closeTag();break;case g:break;default:this.fail("disallowed character in closing tag.")}}handleTextInRoot(){let{i:f,forbiddenState:w}=this,{chunk:y,textHandler:T}=this;e:for(;;)switch(this.getCode()){case he:{if(this.state=Rt,T!==void 0){let{text:R}=this,F=y.slice(f,this.prevI);R.length!==0?(T(R+F),this.text=""):F.length!==0&&T(F)}w=ye;break e}case We:this.state=pt,this.entityReturnState=V,T!==void 0&&(this.text+=y.slice(f,this.prevI)),w=ye;break e;case Ee:switch(w){case ye:w=zs;break;case zs:w=Lt;break;case Lt:break;default:throw new Error("impossible state")}break;case q:w===Lt&&this.fail('the string "]]>" is disallowed in char data.'),w=ye;break;case S:T!==void 0&&(this.text+=`${y.slice(f,this.prevI)}
`),f=this.i,w=ye;break;case g:T!==void 0&&(this.text+=y.slice(f));break e;default:w=ye}this.forbiddenState=w}handleTextOutsideRoot(){let{i:f}=this,{chunk:w,textHandler:y}=this,T=!1;e:for(;;){let R=this.getCode();switch(R){case he:{if(this.state=Rt,y!==void 0){let{text:F}=this,B=w.slice(f,this.prevI);F.length!==0?(y(F+B),this.text=""):B.length!==0&&y(B)}break e}case We:this.state=pt,this.entityReturnState=V,y!==void 0&&(this.text+=w.slice(f,this.prevI)),T=!0;break e;case S:y!==void 0&&(this.text+=`${w.slice(f,this.prevI)}
`),f=this.i;break;case g:y!==void 0&&(this.text+=w.slice(f));break e;default:i(R)||(T=!0)}}T&&(!this.sawRoot&&!this.reportedTextBeforeRoot&&(this.fail("text data outside of root node."),this.reportedTextBeforeRoot=!0),this.closedRoot&&!this.reportedTextAfterRoot&&(this.fail("text data outside of root node."),this.reportedTextAfterRoot=!0))}pushAttribNS(f,w){var y;let{prefix:T,local:R}=this.qname(f),F={name:f,prefix:T,local:R,value:w};if(this.attribList.push(F),(y=this.attributeHandler)===null||y===void 0||y.call(this,F),T==="xmlns"){let B=w.trim();this.currentXMLVersion==="1.0"&&B===""&&this.fail("invalid attempt to undefine prefix in XML 1.0"),this.topNS[R]=B,Dt(this,R,B)}else if(f==="xmlns"){let B=w.trim();this.topNS[""]=B,Dt(this,"",B)}}pushAttribPlain(f,w){var y;let T={name:f,value:w};this.attribList.push(T),(y=this.attributeHandler)===null||y===void 0||y.call(this,T)}end(){var f,w;this.sawRoot||this.fail("document must contain a root element.");let{tags:y}=this;for(;y.length>0;){let R=y.pop();this.fail(`unclosed tag: ${R.name}`)}this.state!==$&&this.state!==V&&this.fail("unexpected end.");let{text:T}=this;return T.length!==0&&((f=this.textHandler)===null||f===void 0||f.call(this,T),this.text=""),this._closed=!0,(w=this.endHandler)===null||w===void 0||w.call(this),this._init(),this}resolve(f){var w,y;let T=this.topNS[f];if(T!==void 0)return T;let{tags:R}=this;for(let F=R.length-1;F>=0;F--)if(T=R[F].ns[f],T!==void 0)return T;return T=this.ns[f],T!==void 0?T:(y=(w=this.opt).resolvePrefix)===null||y===void 0?void 0:y.call(w,f)}qname(f){let w=f.indexOf(":");if(w===-1)return{prefix:"",local:f};let y=f.slice(w+1),T=f.slice(0,w);return(T===""||y===""||y.includes(":"))&&this.fail(`malformed name: ${f}.`),{prefix:T,local:y}}processAttribsNS(){var f;let{attribList:w}=this,y=this.tag;{let{prefix:F,local:B}=this.qname(y.name);y.prefix=F,y.local=B;let Se=y.uri=(f=this.resolve(F))!==null&&f!==void 0?f:"";F!==""&&(F==="xmlns"&&this.fail('tags may not have "xmlns" as prefix.'),Se===""&&(this.fail(`unbound namespace prefix: ${JSON.stringify(F)}.`),y.uri=F))}if(w.length===0)return;let{attributes:T}=y,R=new Set;for(let F of w){let{name:B,prefix:Se,local:Ma}=F,Ce,Be;Se===""?(Ce=B==="xmlns"?k:"",Be=B):(Ce=this.resolve(Se),Ce===void 0&&(this.fail(`unbound namespace prefix: ${JSON.stringify(Se)}.`),Ce=Se),Be=`{${Ce}}${Ma}`),R.has(Be)&&this.fail(`duplicate attribute: ${Be}.`),R.add(Be),F.uri=Ce,T[B]=F}this.attribList=[]}processAttribsPlain(){let{attribList:f}=this,w=this.tag.attributes;for(let{name:y,value:T}of f)w[y]!==void 0&&this.fail(`duplicate attribute: ${y}.`),w[y]=T;this.attribList=[]}openTag(){var f;this.processAttribs();let{tags:w}=this,y=this.tag;y.isSelfClosing=!1,(f=this.openTagHandler)===null||f===void 0||f.call(this,y),w.push(y),this.state=V,this.name=""}openSelfClosingTag(){var f,w,y;this.processAttribs();let{tags:T}=this,R=this.tag;R.isSelfClosing=!0,(f=this.openTagHandler)===null||f===void 0||f.call(this,R),(w=this.closeTagHandler)===null||w===void 0||w.call(this,R),(this.tag=(y=T[T.length-1])!==null&&y!==void 0?y:null)===null&&(this.closedRoot=!0),this.state=V,this.name=""}closeTag(){let{tags:f,name:w}=this;if(this.state=V,this.name="",w===""){this.fail("weird empty close tag."),this.text+="</>";return}let y=this.closeTagHandler,T=f.length;for(;T-- >0;){let R=this.tag=f.pop();if(this.topNS=R.ns,y?.(R),R.name===w)break;this.fail("unexpected close tag.")}T===0?this.closedRoot=!0:T<0&&(this.fail(`unmatched closing tag: ${w}.`),this.text+=`</${w}>`)}parseEntity(f){if(f[0]!=="#"){let y=this.ENTITIES[f];return y!==void 0?y:(this.fail(this.isName(f)?"undefined entity.":"disallowed character in entity name."),`&${f};`)}let w=NaN;return f[1]==="x"&&/^#x[0-9a-f]+$/i.test(f)?w=parseInt(f.slice(2),16):/^#[0-9]+$/.test(f)&&(w=parseInt(f.slice(1),10)),this.isChar(w)?String.fromCodePoint(w):(this.fail("malformed character entity."),`&${f};`)}};e.SaxesParser=Fa}),Ga=(0,M.c)((e,t)=>{t.exports=`// jest loads this file as a reporter, and in a selected run as the sequencer that chooses its files.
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
`}),Va=(0,M.c)((e,t)=>{t.exports=`const { realpathSync } = require('node:fs');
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
`}),Xa=(0,M.c)((e,t)=>{t.exports=`// Preloaded into each Node process of a test command. A test script may chain, nest and wrap its runner in any way,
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
`}),za=(0,M.c)((e,t)=>{t.exports=`// node:test runs each file in a child process. The child reports its own tests, since what it sends its parent arrives
// late, or never if a test loops. The parent chooses the files.
const { createHook } = require('node:async_hooks');
const { ChildProcess } = require('node:child_process');
const { closeSync, readFileSync } = require('node:fs');
const { join, resolve } = require('node:path');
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
    // node:test expects a child for every file, so one that is left out gets a program that does nothing.
    if (selection && !selection.has(file)) return spawn.call(this, { ...options, file: 'true', args: ['true'] });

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
`}),Ja=(0,M.c)((e,t)=>{t.exports=`// What the hooks of the Node runners share: the report, the selection and the exit status.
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

/** A pattern for the names that end in one of these titles. */
function endingIn(titles) {
  const escaped = titles.map((title) => title.replace(/[\\\\^$.*+?()[\\]{}|/]/g, '\\\\$&').replace(/[\\0\\r\\n]/g, '[^]'));
  // A title that was cut to the longest id has more to come.
  return escaped.map((title, at) => (titles[at].length < LONGEST_TEXT.id ? \`(?:\${title})$\` : title)).join('|');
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
  Report,
  addFlags,
  endingIn,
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
`}),Ya=(0,M.c)((e,t)=>{t.exports=`// Follows tape, ava and any other Node program that prints TAP. What it prints is kept as its report, so it can exit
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
`}),Za=(0,M.c)((e,t)=>{t.exports=`const { join } = require('node:path');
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
`});function ie(e){return e?{tests:"declared",testCommand:e}:{tests:"none",testCommand:null}}function Ae(e,t,s=null){return{root:e.path,packages:[e],manifests:t,installCommand:()=>s}}var Ka=(0,M.e)((0,Ze.a)(),1),Qa=/(^|\/)(tests?|specs?|__tests__|__mocks__|__snapshots__|testdata|e2e|[^/]+\.Tests?)\//,en=/^(tests?|conftest)\.\w+$|^test[_-]|[._-](tests?|spec)(-d)?\.\w+$|[a-z](Tests?|IT)\.(java|kt|cs)$/;function K(e){return e.startsWith(".github/workflows/")?!1:Qa.test(e)||en.test(Ke.posix.basename(e))}function _(e,...t){return Ke.posix.join(e,...t).replace(/^\.\/?$|\/$/,"")}function N(e){return _(Ke.posix.dirname(e))}function L(e,t){return Ke.posix.relative(`/${e}`,`/${t}`)||"."}function P(e){return e===""?[""]:[e,...P(e.slice(0,Math.max(0,e.lastIndexOf("/"))))]}function mt(e,t){let s=(0,Ka.default)(t.map(r=>_(r)).filter(Boolean));return r=>s(L(e,r))}function le(e,t){let s=new Map(e.map(r=>[r,[]]));for(let r of t){let i=P(N(r)).find(a=>s.has(a));i!==void 0&&s.get(i)?.push(r)}return s}var tn=(0,M.e)(ds(),1);function sn(e,t){let s=e.slice(0,t).split(/\r?\n/);return[s.length,s.pop().length+1]}function rn(e,t,s){let r=e.split(/\r?\n/),i="",a=(Math.log10(t+1)|0)+1;for(let o=t-1;o<=t+1;o++){let n=r[o-1];n&&(i+=o.toString().padEnd(a," "),i+=":  ",i+=n,i+=`
`,o===t&&(i+=" ".repeat(a+s+2),i+=`^
`))}return i}var A=class Ii extends Error{line;column;codeblock;constructor(t,s){let[r,i]=sn(s.toml,s.ptr),a=rn(s.toml,r,i);super(`Invalid TOML document: ${t}

${a}`,s),this.line=r,this.column=i,this.codeblock=a}static x(t,s,r){throw new Ii(t,{toml:s.s,ptr:r??s.p})}};function Ys(e){let t=e.p,s=e.s.charCodeAt(e.p++),r=s,i=s===39,a=s===e.s.charCodeAt(e.p)&&s===e.s.charCodeAt(e.p+1);a&&((s=e.s.charCodeAt(e.p+=2))===10?e.p++:s===13&&e.s.charCodeAt(e.p+1)===10&&(e.p+=2));let o="",n=e.p,l=0;for(;e.p<e.s.length;e.p++)if(s=e.s.charCodeAt(e.p),a&&(s===10||s===13&&e.s.charCodeAt(e.p+1)===10))l=l&&3;else if(s<32&&s!==9||s===127)A.x("control characters are not allowed in strings",e);else if((!l||l===3)&&s===r&&(!a||e.s.charCodeAt(e.p+1)===r&&e.s.charCodeAt(e.p+2)===r)){if(a&&(e.s.charCodeAt(e.p+3)===r&&e.p++,e.s.charCodeAt(e.p+3)===r&&e.p++),!l){let c=e.s.slice(n,e.p);o=o?o+c:c}return e.p+=a?3:1,o}else if(!l)!i&&s===92&&(o+=e.s.slice(n,n=e.p),l=1);else if(l===1)if(s===120||s===117||s===85){let c=e.p++-1,u=0,p=s===120?2:s===117?4:8;for(let h=0;h<p;h++,e.p++){let m=e.s.charCodeAt(e.p),d=m>=48&&m<=57?m-48:m>=65&&m<=70?m-65+10:m>=97&&m<=102?m-97+10:-1;d<0&&A.x("invalid non-hex character in unicode escape",e),u=u<<4|d}(u<0||u>1114111||u>=55296&&u<=57343)&&A.x("invalid unicode escape",e,c),o+=String.fromCodePoint(u),n=e.p--,l=0}else a&&(s===32||s===9)?l=2:(s===98?o+="\b":s===116?o+="	":s===110?o+=`
`:s===102?o+="\f":s===114?o+="\r":s===101?o+="\x1B":s===34?o+='"':s===92?o+="\\":A.x("unrecognised escape sequence",e),n=e.p+1,l=0);else s!==32&&s!==9&&(l===2&&A.x("invalid escape: only line-ending whitespace may be escaped",e,n),l=!i&&s===92?1:0,n=e.p);A.x("unfinished string",e,t)}var an=/^(\d{4}-\d{2}-\d{2})?[Tt ]?(?:(\d{2}):\d{2}(?::\d{2}(?:\.\d+)?)?)?(Z|z|[-+]\d{2}:\d{2})?$/i,nn=class Qe extends Date{#e=!1;#t=!1;#s=null;constructor(t,s,r){let i=!0,a=!0,o="Z",n;if(typeof t=="string")if(s)e:{if(s<3){if(+t.slice(11,13)>23){t="";break e}s===2?(o=null,t+="Z"):(n=t.charCodeAt(t.length-1))!==90&&n!==122&&(o=t.slice(t.length-6)),r&&(t=t.slice(0,10)+"T"+t.slice(11))}else s===4&&(t=+t.slice(0,2)>23?"":`0000-01-01T${t}Z`);i=s!==4,a=s!==3}else{let l=t.match(an);l?(l[1]||(i=!1,t=`0000-01-01T${t}`),a=!!l[2],a&&t[10]===" "&&(t=t.replace(" ","T")),l[2]&&+l[2]>23?t="":(o=l[3]||null,!o&&a&&(t+="Z"))):t=""}super(t),isNaN(this.getTime())||(this.#e=i,this.#t=a,this.#s=o)}isDateTime(){return this.#e&&this.#t}isLocal(){return!this.#e||!this.#t||!this.#s}isDate(){return this.#e&&!this.#t}isTime(){return this.#t&&!this.#e}isValid(){return this.#e||this.#t}toISOString(){let t=super.toISOString();if(this.isDate())return t.slice(0,10);if(this.isTime())return t.slice(11,23);if(this.#s===null)return t.slice(0,-1);if(this.#s==="Z"||this.#s==="z")return t;let s=+this.#s.slice(1,3)*60+ +this.#s.slice(4,6);return s=this.#s[0]==="-"?s:-s,new Date(this.getTime()-s*6e4).toISOString().slice(0,-1)+this.#s}static wrapAsOffsetDateTime(t,s="Z"){let r=new Qe(t);return r.#s=s,r}static wrapAsLocalDateTime(t){let s=new Qe(t);return s.#s=null,s}static wrapAsLocalDate(t){let s=new Qe(t);return s.#t=!1,s.#s=null,s}static wrapAsLocalTime(t){let s=new Qe(t);return s.#e=!1,s.#s=null,s}};function Y(e,t=10){return t===16?e>47&&e<58||e>64&&e<71||e>96&&e<103:e>47&&e<48+t}function qt(e,t){return e===32||e===9||e===10||e===13||t&&(e===t||e===44)||e===35}function Ut(e,t){let s=e.p,r=e.s.charCodeAt(e.p);if(r===91||r===123){e.d--||A.x("document contains excessively nested structures. aborting.",e);let i=r===91?un(e):pn(e);return e.d++,i}return r===34||r===39?Ys(e):r===116?((e.s.charCodeAt(++e.p)!==114||e.s.charCodeAt(++e.p)!==117||e.s.charCodeAt(++e.p)!==101)&&A.x("invalid value",e,s),e.p++,!0):r===102?((e.s.charCodeAt(++e.p)!==97||e.s.charCodeAt(++e.p)!==108||e.s.charCodeAt(++e.p)!==115||e.s.charCodeAt(++e.p)!==101)&&A.x("invalid value",e,s),e.p++,!1):r===43||r===45?gt(e,e.p,e.s.charCodeAt(++e.p),44-r,t):e.s.charCodeAt(e.p+4)===45&&e.s.charCodeAt(e.p+7)===45?on(e,r,t):e.s.charCodeAt(e.p+2)===58?ln(e,r,t):gt(e,e.p,r,0,t)}function gt(e,t,s,r,i){let a=s,o=0,n=!1;if(a===105)return(e.s.charCodeAt(++e.p)!==110||e.s.charCodeAt(++e.p)!==102)&&A.x("invalid value",e,t),e.p++,(r||1)/0;if(a===110)return(e.s.charCodeAt(++e.p)!==97||e.s.charCodeAt(++e.p)!==110)&&A.x("invalid value",e,t),e.p++,NaN;if(a===48){if(++e.p>=e.s.length||qt(a=e.s.charCodeAt(e.p),i))return e.bi===!0?0n:0;if(!r){if(a===120)return Wt(e,t,16,i);if(a===98)return Wt(e,t,2,i);if(a===111)return Wt(e,t,8,i)}a===46?o=2:a===101||a===69?o=4:A.x("illegal leading zero",e,t)}else Y(a)||A.x("invalid value",e,t);for(;++e.p<e.s.length&&(a=e.s.charCodeAt(e.p),!qt(a,i));)o||(o=1),a===95?(o&1||A.x("illegal underscore",e),o+=11,n=!0):o===1&&a===46?o=2:(o===1||o===3)&&(a===101||a===69)?o=4:o===4&&(a===43||a===45)?o=6:Y(a)?o>9?o-=11:o&1||o++:A.x("illegal character in numeric literal",e);if(!o){let c=(s-48)*(r||1);return e.bi===!0?BigInt(c):c}o&1||A.x("unfinished numeric value",e,t);let l=e.s.slice(t,e.p);return n&&(l=l.replaceAll("_","")),o>1?parseFloat(l):Zs(e,l,10,t)}function Wt(e,t,s,r){let i,a=1;for(;++e.p<e.s.length&&(i=e.s.charCodeAt(e.p),!qt(i,r));)i===95?(a&1&&A.x("illegal underscore",e),a=3):Y(i,s)?a&1&&a--:A.x("illegal character in numeric literal",e);a&1&&A.x("unfinished numeric value",e);let o=e.s.slice(t+2,e.p);return a&&(o=o.replaceAll("_","")),Zs(e,o,s,t)}function Zs(e,t,s,r){if(e.bi!==!0)e:{let i=parseInt(t,s);if(!Number.isSafeInteger(i)){if(e.bi)break e;A.x("integer value cannot be represented losslessly",e,r)}return i}return BigInt(s===10?t:(s===2?"0b":s===8?"0o":"0x")+t)}function on(e,t,s){let r=e.p++,i;if(!Y(t)||!Y(e.s.charCodeAt(e.p++))||!Y(e.s.charCodeAt(e.p++))||!Y(e.s.charCodeAt(e.p++)))return gt(e,e.p=r,t,0,s);if(e.p+=5,Y(e.s.charCodeAt(e.p++))||A.x("invalid date-time: date part is malformed",e,r),e.p>=e.s.length||((t=e.s.charCodeAt(e.p))!==32||(i=!0,!Y(e.s.charCodeAt(e.p+1))))&&t!==84&&t!==116){let o=e.s.slice(r,e.p);return Ge(e,o,3,!1,r)}if(e.s.charCodeAt(e.p+=3)!==58&&A.x("invalid date-time: time part is malformed",e,r),e.s.charCodeAt(e.p+=3)===58&&(e.p+=3),e.s.charCodeAt(e.p)===46)for(;Y(e.s.charCodeAt(++e.p)););if(t=e.s.charCodeAt(e.p)){if(t===90||t===122){let o=e.s.slice(r,++e.p);return Ge(e,o,1,i,r,"[+00:00]")}if(t===43||t===45){let o=e.s.slice(r,e.p+=6);return Ge(e,o,1,i,r,!e.ld&&"["+e.s.slice(e.p-6,e.p)+"]")}}let a=e.s.slice(r,e.p);return Ge(e,a,2,i,r)}function ln(e,t,s){let r=e.p;if(!Y(t)||!Y(e.s.charCodeAt(++e.p)))return gt(e,--e.p,t,0,s);if(e.s.charCodeAt(e.p+=4)===58&&(e.p+=3),e.s.charCodeAt(e.p)===46)for(;Y(e.s.charCodeAt(++e.p)););let i=e.s.slice(r,e.p);return Ge(e,i,4,!1,r)}function Ge(e,t,s,r,i,a){if(e.ld){let o=new nn(t,s,r);return o.isValid()||A.x("invalid date",e,i),o}try{switch(a&&(t+=a),s){case 1:return Temporal.ZonedDateTime.from(t);case 2:return Temporal.PlainDateTime.from(t);case 3:return Temporal.PlainDate.from(t);case 4:return Temporal.PlainTime.from(t)}}catch(o){A.x(o instanceof Error?o.message:""+o,e,i)}}function cn(e){for(;e.p<e.s.length;e.p++){let t=e.s.charCodeAt(e.p);if(t===10)break;if(t===13&&e.s.charCodeAt(e.p+1)===10){e.p++;break}(t<32&&t!==9||t===127)&&A.x("control characters are not allowed in comments",e)}}function ce(e,t,s){let r;for(;e.p<e.s.length;){for(;e.p<e.s.length&&((r=e.s.charCodeAt(e.p))===32||r===9||!t&&(r===10||r===13&&e.s.charCodeAt(e.p+1)===10));)e.p++;if(s||r!==35)break;cn(e)}}function Bt(e,t=61){let s,r=0,i=[],a,o=e.s.charCodeAt(s=e.p);do{if(o===t)return r||A.x("unexpected end of key",e),r===1&&i.push(e.s.slice(a,e.p)),e.p++,i;o===46?(r||A.x("illegal empty bare key",e),r===1&&i.push(e.s.slice(a,e.p)),r=0):!r&&(o===34||o===39)?(o===e.s.charCodeAt(e.p+1)&&o===e.s.charCodeAt(e.p+2)&&A.x("illegal quoted key: multiline strings are not allowed",e),i.push(Ys(e)),r=2,e.p--):o===32||o===9?r===1&&(i.push(e.s.slice(a,e.p)),r=2):r===2||o<48&&o!==45||o>57&&o<65||o>90&&o<97&&o!==95||o>122?A.x("illegal character in key",e):r||(r=1,a=e.p)}while(o=e.s.charCodeAt(++e.p));A.x("incomplete key-value: cannot find end of key",e,s)}function pn(e){let t=e.p++,s=Object.create(null),r=new Set,i;for(;e.p<e.s.length;){if(ce(e),(i=e.s.charCodeAt(e.p))===125)return e.p++,s;let a,o=s,n=!1,l=e.p,c=Bt(e);for(let p=0;p<c.length;p++){p&&(o=n?o[a]:o[a]=Object.create(null)),a=c[p],(n=Object.hasOwn(o,a))&&(typeof o[a]!="object"||r.has(o[a]))&&A.x("trying to redefine an already defined value",e,l);let h=a==="__proto__";if(e.uk&&(h||a==="constructor")){o=e.uk!==1&&A.x("document contains an unsafe property",e,l);break}!n&&h&&Object.defineProperty(o,a,{enumerable:!0,configurable:!0,writable:!0})}n&&A.x("trying to redefine an already defined value",e,l),ce(e,!0,!0);let u=Ut(e,125);if(o&&typeof(o[a]=u)=="object"&&r.add(u),ce(e),(i=e.s.charCodeAt(e.p++))===125)return s;i!==44&&A.x("expected comma or end of structure",e,e.p-1)}A.x("unfinished table",e,t)}function un(e){let t=e.p++,s=[],r;for(;e.p<e.s.length;){if(ce(e),(r=e.s.charCodeAt(e.p))===93)return e.p++,s;if(s.push(Ut(e,93)),ce(e),(r=e.s.charCodeAt(e.p++))===93)return s;r!==44&&A.x("expected comma or end of structure",e,e.p-1)}A.x("unfinished array",e,t)}function Ks(e,t,s,r,i){let a=s,o=r,n,l=!1,c;for(let u=0;u<t.length;u++){if(u){if(a=l?a[n]:a[n]=Object.create(null),o=(c=o[n]).c,i===0&&(c.t===1||c.t===2))return null;if(c.t===2){let p=a.length-1;a=a[p],o=o[p].c}}if(n=t[u],(l=Object.hasOwn(a,n))&&o[n]?.t===0&&o[n]?.d)return null;if(!l){let p=n==="__proto__";if(e.uk&&(p||n==="constructor"))return!1;p&&(Object.defineProperty(a,n,{enumerable:!0,configurable:!0,writable:!0}),Object.defineProperty(o,n,{enumerable:!0,configurable:!0,writable:!0})),o[n]={t:u<t.length-1&&i===2?3:i,d:!1,i:0,c:Object.create(null)}}}if(c=o[n],c.t!==i&&!(i===1&&c.t===3)||(i===2&&(c.d||(c.d=!0,a[n]=[]),a[n].push(a=Object.create(null)),c.c[c.i++]=c={t:1,d:!1,i:0,c:Object.create(null)}),c.d))return null;if(c.d=!0,i===1)a=l?a[n]:a[n]=Object.create(null);else if(i===0&&l)return null;return[n,a,c.c]}function Qs(e,t,s){(t===null||e.uk===2)&&A.x(t===null?"trying to redefine an already defined table or value":"document contains an unsafe property",e,s)}function fn(e,t={}){let s={s:e,p:0,d:t.maxDepth??1e3,bi:t.integersAsBigInt??!1,ld:t.useLegacyDate??!0,uk:t.unsafeKeyBehaviour==="throw"?2:t.unsafeKeyBehaviour==="drop"?1:0},r=Object.create(null),i=Object.create(null),a,o=!1,n=r,l=i;for(e.charCodeAt(0)===65279&&s.p++,ce(s);s.p<e.length;){if(e.charCodeAt(s.p)===91){let c=e.charCodeAt(++s.p)===91;a=s.p+=+c,o=!1;let u=Bt(s,93);c&&(e.charCodeAt(s.p)!==93&&A.x("expected end of table array declaration",s),s.p++);let p=Ks(s,u,r,i,c?2:1);p?(l=p[2],n=p[1]):(Qs(s,p,a),o=!0)}else{a=s.p;let c=Bt(s),u=Ks(s,c,n,l,0);!u&&!o&&Qs(s,u,a),ce(s,!0,!0);let p=Ut(s,void 0);u&&!o&&(u[1][u[0]]=p)}ce(s,!0),s.p<e.length&&(a=e.charCodeAt(s.p))!==10&&(a!==13||e.charCodeAt(s.p+1)!==10)&&A.x("each key-value declaration must be followed by an end-of-line",s),ce(s)}return r}var mf=!!"".isWellFormed,hn=(0,M.e)((0,ji.l)(),1),er=class gs{value;constructor(t){this.value=t}get exists(){return this.value!==void 0&&this.value!==null}get text(){return typeof this.value=="string"?this.value:""}get items(){return(this.exists?[this.value].flat():[]).map(t=>new gs(t))}get texts(){return this.items.map(({text:t})=>t).filter(Boolean)}get keys(){return this.exists&&typeof this.value=="object"?Object.keys(this.value):[]}get entries(){return this.keys.map(t=>[t,this.at(t)])}at(...t){let s=(r,i)=>typeof r=="object"&&r&&Object.hasOwn(r,i)?Reflect.get(r,i):void 0;return new gs(t.reduce(s,this.value))}find(t){return this.entries.flatMap(([s,r])=>s===t?r.items:r.find(t))}},Re=e=>t=>{try{return new er(e(t))}catch{return new er(void 0)}},tr=/("(?:\\.|[^"\\])*")|\/\/.*|\/\*[\s\S]*?\*\/|,(?=\s*[}\]])/g,pe=Re(JSON.parse),Gt=Re(e=>JSON.parse(e.replace(tr,"$1").replace(tr,"$1"))),ne=Re(fn),sr=Re(e=>(0,hn.parse)(e,{logLevel:"error"})),Vt=Re(e=>{let t=Object.create(null),s=Object.create(null),r=[];for(let i of e.split(/\r?\n/).map(a=>a.replace(/(^\s*[#;]|\s#).*/,"").trimEnd())){let a=/^\[(.+)\]$/.exec(i)?.[1],[,o,n]=/^([^\s=:]+)\s*[=:]\s*(.*)/.exec(i)??[];a?s=t[a]=Object.create(null):o?r=s[o]=n?[n]:[]:i&&r.push(i.trim())}return t}),rr=Re(e=>{let t=()=>({text:"",children:Object.create(null)}),s=[t()],r=new tn.SaxesParser;return r.on("error",()=>{}),r.on("opentag",()=>s.unshift(t())),r.on("text",i=>{s[0]&&(s[0].text+=i)}),r.on("closetag",({name:i})=>{let[a,o]=[s.shift(),s[0]];if(!a||!o)return;let n=Object.keys(a.children).length>0?a.children:a.text.trim();o.children[i]=i in o.children?[o.children[i],n].flat():n}),r.write(e.trimStart()).close(),s.at(-1)?.children});function ir(e){return e.paths.filter(t=>/^\.github\/workflows\/[^/]+\.ya?ml$/.test(t))}var ar=new WeakMap;function Xt(e){let t=ar.get(e)??dn(e);return ar.set(e,t),t}async function dn(e){return(await Promise.all(ir(e).map(e.read))).map(sr).flatMap(t=>t.at("jobs").entries.map(([,s])=>s.at("steps").items.flatMap(r=>mn(r,s,t))))}function mn(e,t,s){let r=[e,t.at("defaults","run"),s.at("defaults","run")],i=[s,t,e].flatMap(n=>n.at("env").entries),a=Object.fromEntries(i.map(([n,{text:l}])=>[n,l])),o=_(r.map(n=>n.at("working-directory").text).find(Boolean)??"");return nr(e.at("run").text).map(n=>(o=_(o,/^cd +([\w./-]+)$/.exec(n)?.[1]??""),{folder:o,line:n,variables:a,hasServices:t.at("services").exists}))}function nr(e){return e.replace(/\\\r?\n/g," ").split(/\n|&&/).map(t=>t.replace(/(^|\s)#.*/,"").trim())}function et(e,t){return[...new Set(t.filter(s=>s.runner===e).map(({id:s})=>s))]}function Fe(e){return e.map(t=>`${t}
`).join("")}var Li=class extends Error{name="BadReport"},gn=1e3,or=300,Me=2e3;function ue(e,{message:t="",...s}){if(e.length>=E.f.tests)throw ws();let r=s.status==="failed"&&wn(t);e.push({...s,name:Q(s.name.slice(0,gn)),...r&&{message:r}})}function ws(){let e=E.f.tests.toLocaleString("en-US");return new ee.b("too-large",`The suite reports more than ${e} tests. Set test-command to a part of it.`)}function wn(e){let t=(0,Di.stripVTControlCharacters)(e.slice(0,Me)).trim().split(`
`),s=t.findIndex((i,a)=>a>0&&/^\s+at /.test(i)),r=(s<0?t:t.slice(0,s)).join(" ").replace(/\s+/g," ").trim();return Q(r.length>or?`${r.slice(0,or-1)}\u2026`:r)}function Q(e){return Buffer.from(e).toString()}var yn=/^ +Start +(\d+): (.+)$/,bn=/^ *(?:\d+\/(\d+) )?Test +#(\d+): (.+?) \.* *(?:\*\*\*)?(Passed|Failed|Skipped|Not Run|Timeout|Exception)(.*?) +[\d.]+ sec$/,lr=/^\d+% tests passed/,vn=class{#e=new Map;#t;#s=!1;#r=!1;#i=0;read(e){if(this.#s||=e.startsWith("Test project "),!this.#s)return;let[,t="",s]=yn.exec(e)??[],[,r,i="",a,o,n=""]=bn.exec(e)??[];if((s||a||lr.test(e))&&(this.#t=void 0),s){this.#r=!1;let l=this.#e.get(t)?.status==="failed";this.#a(t,s,{status:"failed",hung:!0,retried:l})}else if(a){r&&(this.#i=Number(r));let l=o==="Skipped"||n.includes("Disabled"),c=o==="Passed"?"passed":l?"skipped":"failed",u=c==="passed"&&this.#e.get(i)?.retried,p=this.#a(i,a,{status:c,...u&&{retried:u},message:`${o}${n}:`});c==="failed"&&(this.#t=p)}else lr.test(e)?this.#r=!0:this.#t&&(this.#t.message??"").length<Me&&(this.#t.message+=` ${e}`)}finish(){if(!this.#s)return null;let e=[];for(let s of this.#e.values())ue(e,s);let t=e.length>0&&(!this.#r||e.length<this.#i);return{tests:e,...t&&{whyIncomplete:"CTest stopped before its last test"}}}#a(e,t,s){let r=Q(t),i={name:r,scope:"",selector:{runner:"ctest",id:r},...s};return this.#e.set(e,i),i}},kn=`is_test_run() {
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
`,xn={hooks:({skip:e})=>({wrappers:{ctest:kn},files:{"ctest-skips":Fe(et("ctest",e))}}),output:{program:"ctest",reader:()=>new vn}},wt=/\.([ch](c|h|pp|xx)?|ipp|inl|cu)$/,zt="cmake-build-tests",$n=`cmake --build ${zt} --parallel "$(nproc)"`,cr=`ctest --test-dir ${zt} --output-on-failure`,pr=/^(enable_testing|add_test|\w+_discover_tests)$/,_n=/(^|_|BUILD)(UNIT_?)?TEST(S|ING)?$/i,Tn=/DISABLE|(^|_)NO_|DONT|SKIP|WITHOUT|EXCLUDE|OMIT/i,En=/FUZZ|VALGRIND|SAN(ITIZ|$)|COV|BENCH|PERF|CUDA|GPU|INSTALL|SYSTEM|EXTERNAL|LONG|SLOW/i,Sn=/(^|\/)((third|3rd)[-_]?party|vendor|extern(al)?|deps|(googletest|gtest|catch2)[-\d.]*)\//i,Cn=/^[ \t]*(\w+)[ \t]*\(((?:"(?:\\.|[^"\\])*"|\([^()]*\)|[^()"])*)\)/gm,An={name:"CMake",runners:xn,tools:/\b(cmake|ctest)\b/,toolchain:{inherited:/^(CC|CXX|(C|CXX|CPP|LD)FLAGS|CMAKE_(BUILD_TYPE|GENERATOR))$/},sources:wt,buildFolders:/^(_?build|out|cmake-build-.+)$/,oneTest:[[/\bctest\b/,"ctest -R NAME"]],async discover(e){let t=e.foldersWith(/^CMakeLists\.txt$/),s=t.filter(i=>!t.some(a=>a!==i&&(0,E.a)(a,i))),r=le(s,e.named(/^CMakeLists\.txt$|\.cmake$/));return Promise.all([...r].map(([i,a])=>Rn(i,a,e)))},testHints:{libraries:["gtest"]},testSettings:[[/^CMakeLists\.txt$/,e=>ur("set_tests_properties",fr(e))]]};async function Rn(e,t,s){let r=t.filter(n=>!Sn.test(n)),i=(await Promise.all(r.map(s.read))).flatMap(fr),a=i.some(({name:n,words:l})=>pr.test(n)||n==="include"&&l[0]==="CTest"),o=ur("add_subdirectory",i).flatMap(([n=""])=>n.startsWith("../")?_(e,n):[]).filter(n=>s.has(_(n,"CMakeLists.txt")));return a?{...Ae({path:e,dependsOn:o,...ie(cr),buildCommand:$n},[]),async together(n,l){let c=l?.files.map(({path:h})=>h).filter(h=>wt.test(h))??[],u=(await Promise.all(ir(s).map(s.read))).join(`
`),p=On(i,c,u);return{setupCommand:(0,x.d)(`cmake -S . -B ${zt}`,...p),testCommand:cr}}}:Ae({path:e,dependsOn:o,...ie(null)},[])}function ur(e,t){return t.filter(({name:s})=>s===e).map(({words:s})=>s)}function On(e,t,s){let r=Nn(e,t),i=l=>e.some(({name:c,guards:u})=>pr.test(c)&&u.includes(l)),a=l=>new RegExp(`-D ?${l}(:BOOL)?=(ON|TRUE|1)\\b`,"i").test(s),o=l=>{if(r.has(l))return!0;if(!En.test(l))return _n.test(l)?!Tn.test(l):i(l)&&a(l)?!0:void 0},n=e.flatMap(({name:l,words:[c="",,u=""]})=>{if(!/^(cmake_dependent_)?option$/.test(l)||!/^\w+$/.test(c))return[];let p=o(c);return p===void 0||p===/^(ON|TRUE)$/i.test(u)?[]:`-D${c}=${p?"ON":"OFF"}`});return[...new Set(n)]}function fr(e){let t=e.replace(/("(?:\\.|[^"\\])*")|#\[\[[\s\S]*?\]\]|#.*/g,"$1"),s=[];return[...t.matchAll(Cn)].map(([,r="",i=""])=>{let a=r.toLowerCase(),o=(i.match(/"(?:\\.|[^"\\])*"|[^\s"]+/g)??[]).map(n=>n.replace(/^"|"$/g,""));return/^(else|elseif|endif)$/.test(a)&&s.pop(),/^(if|else|elseif)$/.test(a)&&s.push(a==="if"&&o.length===1?o[0]??"":""),{name:a,words:o,guards:[...s]}})}function Nn(e,t){let s=new Map;for(let{name:r,words:i,guards:a}of e){let o=i.map(c=>ms.posix.basename(c)),n=r==="add_subdirectory"?o[0]??"":null,l=c=>n===null?o.includes(ms.posix.basename(c)):N(c).split("/").includes(n);for(let c of t.filter(l).map(u=>`${n} ${u}`)){let u=(s.get(c)??a).filter(p=>a.includes(p));s.set(c,u)}}return new Set([...s.values()].flat())}var hr=`linux windows darwin ios android freebsd netbsd openbsd dragonfly solaris illumos aix zos plan9 js wasip1
  386 amd64 arm arm64 loong64 mips mipsle mips64 mips64le ppc64 ppc64le riscv64 s390x wasm`.split(/\s+/),jn=["linux","unix","gc","cgo",process.arch==="x64"?"amd64":process.arch],Fn=["ignore","gccgo","tinygo","appengine","race","msan","asan"];function dr(e,t,{withTags:s}){let r=n=>jn.includes(n)||/^go1\.\d+$/.test(n)||s&&!hr.includes(n)&&!Fn.includes(n),i=e.replace(/^.*\/|(_test)?\.go$/g,"").split("_").slice(1).slice(-2),a=i.filter((n,l)=>i.slice(l).every(c=>hr.includes(c))),o=/^\/\/go:build (.+)/m.exec(t.split(/^package /m)[0]??"")?.[1]??"gc";return a.every(r)&&Jt(o,r)}function Jt(e,t){let s=/\(([^()]*)\)/.exec(e);if(s){let i=Jt(s[1]??"",t)?"gc":"!gc";return Jt(e.replace(s[0],i).replace("!!",""),t)}let r=i=>i.includes("!")!==t(i.replace("!","").trim());return e.split("||").some(i=>i.split("&&").every(r))}var Mn=`is_test_run() {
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
`,Pn=`#!/bin/bash
# Go starts each package's tests through this, in the package's folder. The flag -skip would apply to every package.
# Each line of go-skips is "FOLDER<tab>PATTERN".
pattern=$(awk -F'\\t' '$1 == ENVIRON["PWD"] { print $2 }' "\${0%/*}/go-skips" | paste -sd'|' -)
exec "$1" \${pattern:+"-test.skip=$pattern"} "\${@:2}"
`,In=16384,Ui=class{#e;#t="";#s;constructor(e){this.#e=e}write(e){for(let t=0;t<e.length&&!this.#s;){let s=e.indexOf(`
`,t),r=s<0?e.length:s;this.#t+=e.slice(t,Math.min(r,t+In-this.#t.length)),s>=0&&this.#r(),t=r+1}}finish(){if(this.#t&&this.#r(),this.#s)throw this.#s;return this.#e.map(e=>e.finish())}#r(){let e=(this.#t.includes("\x1B")?(0,qi.stripVTControlCharacters)(this.#t):this.#t).trimEnd();this.#t="";try{for(let t of this.#e)t.read(e)}catch(t){this.#s=t}}};function ys(e){if(!e.startsWith("{")||!e.endsWith("}"))return null;try{return JSON.parse(e)}catch{return null}}var mr={pass:"passed",fail:"failed",skip:"skipped"},Dn=/^\s*(=== [A-Z]+|--- [A-Z]+:|FAIL\b|PASS\b|exit status |# )/,Ln=/^FAIL\s+(\S+) \[(build|setup) failed\]$/,Hn=/^#refuter (\S+ \S+) (.+)$/,qn=class{#e=[];#t=new Map;#s=new Map;#r=new Map;#i=!1;#a=!1;#o;read(e){let t=ys(e);if(this.#a=!t&&e.startsWith("{"),typeof t?.Action!="string"){let[,o,n=""]=Hn.exec(e)??[];o&&this.#r.set(o,n);let l=Ln.exec(e)?.[1];l&&this.#u(l,"failed","The package does not build.");return}this.#i=!0;let[s,r,i]=[Yt(t.Package),Yt(t.Test),Yt(t.Output)],a=Object.hasOwn(mr,t.Action)?mr[t.Action]:void 0;t.Action.startsWith("build-")?gr(this.#s,t.ImportPath,i):a&&!r?this.#u(s,a,this.#s.get(t.FailedBuild)):a?this.#c(s,r,a):this.#l(s,r,i),t.Action==="pause"&&this.#n(s).paused.add(r),t.Action==="cont"&&this.#n(s).paused.delete(r)}finish(){if(!this.#i)return null;let e=this.#t.size>0||this.#a?"the events of go test break off":this.#o;for(let[t,{running:s,paused:r}]of this.#t)for(let i of s.keys())r.has(i)||ue(this.#e,{...this.#p(t,i),status:"failed",hung:!0});return{tests:this.#e,whyIncomplete:e}}#n(e){let t=this.#t.get(e)??{running:new Map,paused:new Set,failures:[],panicked:!1};return this.#t.set(e,t),t}#p(e,t){if(!t)return{name:e,scope:e,wholeScope:!0,selector:{runner:"go",id:e}};let s=`${e} ${t.split("/")[0]}`,r=this.#r.get(s);return{name:t,scope:e,selector:{runner:"go",id:s},...r&&{file:r}}}#l(e,t,s){let r=this.#n(e);r.panicked||=s.startsWith("panic: "),gr(r.running,t,s)}#c(e,t,s){let r=this.#n(e),i=s==="failed"&&r.failures.some(o=>o.startsWith(`${t}/`)),a=r.running.get(t)||(i?"A subtest failed.":void 0);ue(this.#e,{...this.#p(e,t),status:s,message:a}),r.running.delete(t),s==="failed"&&r.failures.push(t)}#u(e,t,s){let r=this.#n(e);if(t==="failed"){let i=[...r.running.keys()].filter(o=>o&&!o.startsWith("Benchmark"));for(let o of i.filter(n=>!r.paused.has(n)))this.#c(e,o,"failed");(r.panicked||i.length>0)&&(this.#o="a Go package crashed before its last test");let a=s??r.running.get("");r.failures.length===0&&ue(this.#e,{...this.#p(e,""),status:t,message:a})}this.#t.delete(e)}};function Yt(e){return typeof e=="string"?e:""}function gr(e,t,s){let r=e.get(t)??"";e.set(t,r.length>Me||Dn.test(s)?r:r+s)}var Un={hooks({skip:e}){let t=e.flatMap(({runner:s,file:r,name:i})=>s==="go"&&r?`${Hi.posix.dirname(r)}	${Wn(i)}`:[]);return{wrappers:{go:Mn},files:{"go-exec":Pn,"go-skips":Fe(t)}}},output:{program:"go",reader:()=>new qn}};function Wn(e){return`^${e.replace(/[\\^$.*+?()[\]{}|]/g,"\\$&").replaceAll("/","$/^")}$`}function xe(e,...t){return[`- uses: ${e}`,"  with:",...t.map(s=>`    ${s}`)].join(`
`)}function Oe(e,t,s){return t.flatMap(P).flatMap(r=>e.map(i=>_(r,i))).find(s.has)}function yt(e,t,s){return t?`${e}-version-file: ${JSON.stringify(t)}`:`${e}-version: ${JSON.stringify(s)}`}var Bn="actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7.0.0",Gn={inherited:/^(CGO_ENABLED|GO(FLAGS|DEBUG|EXPERIMENT|MAXPROCS))$/,programs:["go"],homes:["GOROOT"],parts:[["go.env",/^(api|misc|pkg|src|go\.env|VERSION)$/]],versionRecords:["VERSION"],workflowSteps:async(e,t)=>[xe(Bn,yt("go",await Vn(e,t),"stable"),"cache: false")]};async function Vn(e,t){let s=async r=>{let i=_(r,"go.mod");return{path:i,needs:/^go +([\d.]+)/m.exec(await t.read(i))?.[1]??""}};return(await Promise.all(e.map(s))).sort((r,i)=>i.needs.localeCompare(r.needs,"en",{numeric:!0}))[0]?.path}var Xn=/^(?!(.*\/)?_).*_test\.go$/,zn=/^func (Test(?!Main\()|Fuzz)|^\s*\/\/ (Unordered o|O)utput:/m,Jn={name:"Go",runners:Un,tools:/\bgo (test|mod|build|vet|generate|run)\b|\bgotestsum\b/,toolchain:Gn,manifests:["go.mod"],lockfiles:["go.sum","go.work.sum"],sources:/\.go$/,keepsTestsApart:!0,testName:Xn,holdsTest:(e,t)=>zn.test(t)&&[!1,!0].some(s=>dr(e,t,{withTags:s})),testMaterial:/_test\.go$/,sealed:!0,oneTest:[[/\b(go test|gotestsum)\b/,"go test ./PACKAGE -run '^NAME$'"]],async discover(e){let t=e.named(/^go\.mod$/).map(N),s=le(t,e.named(/_test\.go$/)),r=t.filter(i=>!e.isExcluded(i,!0)).sort().map(i=>Yn(i,!!s.get(i)?.length,e));return(await Promise.all(r)).filter(i=>i!==null)},leavesOut:(e,t)=>!dr(e,t,{withTags:!1}),options:()=>({GOFLAGS:"-modcacherw"}),caches:({HOME:e,GOPATH:t,GOMODCACHE:s,GOCACHE:r})=>[{host:s||`${t?.split(":")[0]||`${e}/go`}/pkg/mod`,home:"go/pkg/mod"},{host:r||`${e}/.cache/go-build`,home:".cache/go-build"}]};async function Yn(e,t,s){let r=P(e).find(b=>s.has(_(b,"go.work"))),i=wr(await s.read(_(e,"go.mod"))),a=wr(await s.read(_(r??"","go.work"))),o=a("use").some(([b=""])=>_(r??"",b)===e),n=(b,g)=>b.flatMap(S=>/^\.\.?(\/|$)/.test(S.at(-1)??"")?_(g,S.at(-1)??""):[]),l=i("require").map(([b=""])=>b),c=o?a("replace").filter(([b=""])=>l.includes(b)):[],u=[...n(i("replace"),e),...n(c,r??"")],p=o||u.some(b=>!s.isExcluded(b));if(s.isExcluded(e,p&&t))return null;let h=r===void 0||o?"go":"GOWORK=off go",m=s.has(_(o&&r||e,"vendor/modules.txt")),d={path:e,names:[i("module")[0]?.[0]??""],dependsOn:u,...ie(t&&`${h} test -count=1 ./...`),buildCommand:t?null:`${h} build -o /dev/null ./...`},k=r===void 0?[]:[_(r,"go.work"),_(r,"go.work.sum")],v=[_(e,"go.mod"),_(e,"go.sum"),...k];return{...Ae(d,v,m?null:`${h} mod download`),installsInto:"vendor",warmCommand:t?`${h} test -vet=off -exec=true ./...`:void 0}}function wr(e){let t=[],s=[];for(let r of e.split(`
`)){let i=r.replace(/\/\/.*/,"").match(/[()]|(?<=")[^"\s][^"]*(?=")|[^\s()"]+/g)??[],a=i.filter(o=>o!=="("&&o!==")");a.length>0&&t.push([...s,...a]),i.includes("(")&&(s=a.slice(0,1)),i.includes(")")&&(s=[])}return r=>t.filter(i=>i[0]===r&&i.length>1).map(i=>i.slice(1))}var Zn=`// Gradle runs every script in its init.d folder. REFUTER_CLASSES is set only in a selected run.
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
`,Kn=[["java","java"],["kotlin","kt"],["java","kt"],["groovy","groovy"],["scala","scala"]],Qn=/(\w+)\.(?:java|kt|groovy|scala)$/,yr=/^IT[A-Z]|IT(Case)?$/,br="RefuterSelectsNone",eo=/^(initializationError|classMethod|executionError)$/,to=/skipAfterFailureCount(>|" value=")(?!0)/,so=["failIfNoTests","surefire.failIfNoSpecifiedTests","failsafe.failIfNoSpecifiedTests","it.failIfNoSpecifiedTests"],ro={hooks({tools:e,selection:t,skip:s}){let r=ao(s),i=["maven.test.failure.ignore=true",...t?no(t):[],...r.length>0?["surefire","failsafe"].map(n=>`${n}.excludesFile=${e}/maven-skips`):[]],a=(0,x.a)(i.map(n=>`-D${n}`).join(" ")),o=t&&[...et("gradle",t.tests).map(kr),...xr(t.files)];return{prelude:`echo ${(0,x.a)(`MAVEN_OPTS="$MAVEN_OPTS -Duser.home=$HOME "${a}`)} >>~/.mavenrc
export REFUTER_GRADLE=1 ${o?`REFUTER_CLASSES=${(0,x.a)([br,...o].join())}`:""}
__refuter_init=\${GRADLE_USER_HOME:-$HOME/.gradle}
[[ $__refuter_init == "$HOME"/* && -d $__refuter_init ]] && mkdir -p "$__refuter_init/init.d" &&
  cp ${(0,x.a)(`${e}/init.gradle`)} "$__refuter_init/init.d/refuter.gradle"`,files:{"init.gradle":Zn,"maven-skips":Fe(["**/*$*",...r])}}},logReader:()=>new ho,reportFiles:{globs:["**/target/{surefire,failsafe}-reports/TEST-*.xml","**/build/test-results/**/TEST-*.xml"],complete:io}};async function io(e,t,s){let[,r="",i="gradle",a="test"]=/^(.*?)(?:target\/(\w+)-reports|build\/test-results(?:\/(\w+))?)\//.exec(t)??[],o=/TEST-([\w.]+?)(\$.*|-.*)?\.xml$/.exec(t)?.[1];if(!o)return;let n=[a,"test"].flatMap(u=>Kn.map(([p,h])=>`${r}src/${u}/${p}/${o.replaceAll(".","/")}.${h}`)),l=await vr(n,async u=>await s.read(u)!==null);for(let u of e.tests){let p=/^(\w+)(\(.*|\[.*)?$/.exec(u.name)?.[1];eo.test(u.name)&&(u.wholeScope=!0);let h=p&&!u.wholeScope&&u.scope===o;u.selector={runner:i,id:h?`${o}#${p}`:o},l&&(u.file??=`${s.root}/${l}`)}if(i==="gradle"||!e.tests.some(({status:u})=>u==="failed"))return;let c=[t,...P(r.replace(/\/$/,"")).map(u=>Bi.posix.join(u,"pom.xml"))];await vr(c,async u=>to.test(await s.read(u)??""))&&(e.whyIncomplete??="Surefire's skipAfterFailureCount may have left tests out")}async function vr(e,t){for(let s of e)if(await t(s))return s}function ao(e){return e.filter(({runner:t,id:s,name:r})=>t!=="gradle"&&s.endsWith(`#${r}`)).map(({id:t})=>t.replaceAll(".","/"))}function kr(e){return e.replace(/#.*/,"").replace(/.*\./,"")}function xr(e){return e.flatMap(t=>Qn.exec(t)?.[1]??[])}function no(e){let t=xr(e.files),s=(a,o)=>{let n=et(a,e.tests),l=[...new Set([...n.map(kr),...o])],c=n.map(u=>u.split("#")[1]);return l.length===1&&o.length===0&&c.every(Boolean)?`${l[0]}#${c.map(u=>`${u}*`).join("+")}`:l.join()||br},r=t.filter(a=>!yr.test(a)),i=t.filter(a=>yr.test(a));return[`test=${s("surefire",r)}`,`it.test=${s("failsafe",i)}`,"jacoco.haltOnFailure=false",...so.map(a=>`${a}=false`)]}var oo=/^ T E S T S$|^\[INFO\] +T E S T S$/,lo=/^(?:\[INFO\] )?Running ([\w.$]+)$/,co=/^(?:\[\w+\] )?Tests run: .*Time elapsed.*?(?: in ([\w.$]+))?$/,po=/^(?:\[\w+\] )?Tests run: \d+, Failures: (\d+), Errors: (\d+)(?!.*Time elapsed)|^\d+ tests? completed, (\d+) failed/,uo=/^([[>]|Running |Tests run: |Results ?:|BUILD | T E S T S|\d+ test)/,fo=[[/^\[INFO\] (.+?) \.* ?SKIPPED$/,"Maven skipped the module $1"],[/^\[ERROR\] .*(forked VM terminated|error in the forked process|timeout in the fork).*/,"the JVM that ran Maven's tests crashed"],[/^> Task (\S+) FAILED$/,"Gradle's task $1 failed, so the tests that need it did not run"]],ho=class{#e=new Set;#t=!1;#s=!1;#r=0;#i;read(e){if(!uo.test(e))return;for(let r of po.exec(e)?.slice(1)??[])this.#r+=Number(r??0);this.#t||=oo.test(e),this.#s||=/^(\[INFO\] )?BUILD SUCCESS/.test(e);let t=this.#t&&lo.exec(e)?.[1],s=co.exec(e);t&&this.#e.add(Q(t)),s&&!this.#e.delete(s[1]??"")&&this.#e.clear(),/^(\[INFO\] )?Results ?:/.test(e)&&!this.#i&&this.#e.clear();for(let[r,i]of fo)r.test(e)&&(this.#i??=Q(e.replace(r,i)))}finish(){let e=[];for(let t of this.#e){let s={runner:"surefire",id:t.replace(/\$.*/,"")};ue(e,{name:t,scope:t,status:"failed",wholeScope:!0,hung:!0,selector:s})}return e.length===0&&!this.#i&&!this.#s&&this.#r===0?null:{tests:e,failureCount:this.#r,whyIncomplete:this.#i}}},mo="actions/setup-java@b6effb05e454b25005698d916606bdc6ffcbf961 # v5.7.0",go={inherited:/^(JAVA_TOOL_OPTIONS|(JAVA|MAVEN|GRADLE)_OPTS)$/,programs:["java","mvn","gradle"],homes:["JAVA_HOME"],parts:[["release",/^(conf|jmods|jre|release)$/],["bin/m2.conf",/^(boot|conf)$/]],versionRecords:["release"],workflowSteps:async(e,t)=>[xe(mo,yt("java",Oe([".java-version"],e,t),"21"),"distribution: temurin")]},wo=/(^|\/)src\/test\/(?!resources\/)(.*\/)?(Test\w*|\w*(Tests?|TestCase|IT))\.(java|kt|scala|groovy)$/,yo=/^\s*@(\w+\.)*(\w*Test|TestFactory)\b|\bpublic void test\w*\(\)/m,bt={runners:ro,toolchain:go,sources:/\.(java|kt|scala|groovy)$/,keepsTestsApart:!0,buildFolders:/^(build|target)$/,sealed:!0,testName:wo,holdsTest:(e,t)=>yo.test(t)&&!bo(Wi.posix.parse(e).name,t),testMaterial:/(^|\/)src\/test\/(java|kotlin|groovy|scala|resources)\//,testHints:{libraries:["junit"]}};function $r(e,t,s){let r=Oe([`${t}w`],[e],s);return r?(0,x.a)(`./${L(e,r)}`):t}function bo(e,t){return new RegExp(`\\b(abstract (\\w+ )?class|interface) ${e}\\b`).test(t)}var _r=["build.gradle","build.gradle.kts"],Tr=["gradle.lockfile"],vo="allprojects { tasks.withType(Test).configureEach { t -> t.onlyIf { t.classpath.files; false } } }",ko=/(?<=['"])[\w:./-]+(?=['"])/g,xo=/\binclude\b\s*\(?((?:\s*['"][\w:.-]+['"]\s*,?)+)/g,$o=/\bproject\s*\(\s*(?:path\s*[:=]\s*)?['"]([\w:.-]+)['"]|\bprojects\.([\w.]+)/g,_o=/\bprojectDir\b|\bbuildFileName\b|(?<!rootProject)\.name\s*=|\binclude\b\s*\(?\s*("[^"]*\$|[\w*])/,To=/\bproject\s*\(\s*("[^"]*\$|(?!path\b)\w)/,Eo={name:"Gradle",tools:/\bgradlew?\b/,manifests:_r,lockfiles:Tr,...bt,oneTest:[[/\S*\bgradlew?\b/,"$& test --tests 'CLASS.NAME'"]],async discover(e){let t=e.foldersWith(/^settings\.gradle(\.kts)?$/),s=e.foldersWith(/^build\.gradle(\.kts)?$/).filter(a=>!t.some(o=>(0,E.a)(o,a))),r=[...t,...s].filter(a=>!/(^|\/)buildSrc$/.test(a)&&!e.has(_(a,"pom.xml"))),i=le(r,e.named(bt.sources));return Promise.all(r.map(a=>So(a,(i.get(a)??[]).filter(K),e)))},testSettings:[[/^build\.gradle(\.kts)?$/,e=>e.match(/\b(ignoreFailures|excludeTestsMatching|excludeTags)\b.*/g)]],env:({home:e})=>({GRADLE_USER_HOME:`${e}/.gradle`}),caches:({HOME:e,GRADLE_USER_HOME:t})=>["caches/modules-2","wrapper"].map(s=>({host:`${t||`${e}/.gradle`}/${s}`,home:`.gradle/${s}`}))};async function So(e,t,s){let r=async(v,b)=>(await s.readIn(v,b,`${b}.kts`)).join(`
`).replace(/^\s*\/\/.*/gm,""),i=await r(e,"settings.gradle"),a=[...i.matchAll(xo)].flatMap(([,v=""])=>v.match(ko)??[]),o=_o.test(i)?[]:a.map(v=>_(e,...v.split(":"))),n=[...new Set([e,...o])],l=await Promise.all(n.map(v=>r(v,"build.gradle"))),c=[...i.matchAll(/\bincludeBuild\b\s*\(?\s*['"]([^'"]+)/g)].map(([,v=""])=>_(e,v)),u=`${$r(e,"gradle",s)} --no-daemon`,p=v=>`${u} --offline --no-build-cache --continue ${v}`,h=le(n,t),m=v=>v.replace(/[\W_]/g,"").toLowerCase(),d=n.map((v,b)=>{let g=l[b]??"",S=[...g.matchAll($o)].map(([,C,D])=>m(C??D??"")),$=C=>To.test(g)||S.includes(m(L(e,C))),O=[e,...c,...n.filter($)];return{path:v,dependsOn:O,...ie(!!h.get(v)?.length&&p("cleanTest test"))}}),k=n.flatMap(v=>[..._r,...Tr].map(b=>_(v,b)));return{root:e,packages:d,manifests:[...k,_(e,"gradle/libs.versions.toml")],async together(v){let b=v.filter(({testCommand:$})=>$),g=v.some(({path:$})=>$===e)||b.length===0?[""]:b.map(({path:$})=>`:${L(e,$).replaceAll("/",":")}:`),S=(...$)=>g.flatMap(O=>$.map(C=>O+C)).join(" ");return{setupCommand:`echo '${vo}' > ~/resolve.gradle && ${u} --init-script ~/resolve.gradle ${S("test")}`,testCommand:p(S("cleanTest","test"))}}}}var Co="'-Dtest=*Test*#noSuchMethod' -DfailIfNoTests=false -Dsurefire.failIfNoSpecifiedTests=false",Ao=/^(skipTests|maven\.test\.|surefire\.|testFailureIgnore)/,Ro={name:"Maven",tools:/\bmvnw?\b/,manifests:["pom.xml"],...bt,oneTest:[[/\S*\bmvnw?\b/,"$& test -Dtest='CLASS#NAME'"]],async discover(e){let t=async a=>[N(a),rr(await e.read(a)).at("project")],s=new Map(await Promise.all(e.named(/^pom\.xml$/).map(t))),r=(a,o)=>o.flatMap(n=>[...n.at("modules","module").texts,...n.at("subprojects","subproject").texts]).map(n=>_(a,n.replace(/[^/]*\.xml$/,""))).filter(n=>s.has(n)),i=[...s].flatMap(([a,o])=>r(a,[o,...o.at("profiles","profile").items]));return e.foldersWith(/^pom\.xml$/).filter(a=>!i.includes(a)).map(a=>{let o=new Map([...s].filter(([n])=>n===a));for(let[n,l]of o)for(let c of r(n,[l]))o.set(c,s.get(c)??l);return Oo(a,o,e)})},testSettings:[[/^pom\.xml$/,e=>No(rr(e))]],options:({home:e})=>({MAVEN_OPTS:`-Duser.home=${e}`}),caches:({HOME:e})=>[".m2/repository",".m2/wrapper"].map(t=>({host:`${e}/${t}`,home:t}))};function Oo(e,t,s){let r=$r(e,"mvn",s),i=`${r} --batch-mode --offline --fail-at-end test`,a=le([...t.keys()],s.named(bt.sources).filter(K)),o=[...t].map(([n,l])=>{let c=l.find("artifactId").map(({text:p})=>p),u=p=>c.some(h=>h.includes("${")||h===p.at("artifactId").text);return{path:n,names:[l.at("artifactId").text],dependsOn:[e,...[...t].filter(([,p])=>u(p)).map(([p])=>p)],...ie(!!a.get(n)?.length&&i)}});return{root:e,packages:o,manifests:[...t.keys()].map(n=>_(n,"pom.xml")),async together(n){let l=n.map(({path:u})=>L(e,u)).join(","),c=n.length<o.length&&`--projects ${(0,x.a)(l)} --also-make`;return{setupCommand:(0,x.d)(`${r} --batch-mode --no-transfer-progress test ${Co}`,c),testCommand:(0,x.d)(i,c)}}}}function No(e){let t=e.find("plugin").filter(r=>/surefire|failsafe/.test(r.at("artifactId").text)),s=e.find("properties").flatMap(({entries:r})=>r);return[...t.flatMap(r=>r.find("configuration")),...s.filter(([r])=>Ao.test(r))]}var jo=["GNUmakefile","makefile","Makefile"],Er=/^(GNUm|[Mm])akefile$/,Fo=/^(\w[\w ./-]*):(?!:?=).*((?:\r?\n\t.*)*)/gm,Mo={name:"make",sources:wt,buildFolders:/^(build|obj|out)$/,wraps:!0,async discover(e){let t=e.foldersWith(Er).map(async s=>{let r=jo.map(n=>_(s,n)).find(e.has)??"",i=Sr(await e.read(r)),a=()=>e.named(wt).some(n=>(0,E.a)(s,n)),o=i.has("test")?"test":i.has("check")&&a()&&"check";return o?[Ae({path:s,dependsOn:[],tests:"guessed",testCommand:`make ${o}`},[])]:[]});return(await Promise.all(t)).flat()},testSettings:[[Er,e=>e.match(/^.*(test|check).*(\r?\n\t.*)*/gm)]]};function Sr(e){let t=[...e.matchAll(Fo)];return new Map(t.flatMap(([,s="",r=""])=>s.split(" ").map(i=>[i,r])))}function Po(e,t){let s=c=>t.tests==="declared"?`if ${c}; then ${e.testCommand}; else ${t.testCommand}; fi`:void 0,r=e.names?.find(c=>e.testCommand?.includes(`${c}:test`)&&!t.names?.includes(c));if(r)return s(`grep -qs ${(0,x.a)(`"${r}"`)} project.json package.json`);let[i,a]=[e.scripts,t.scripts];if(!i||!a)return;let o=i.run.find(c=>!a.all.includes(c));if(o)return s(Cr(o));let n=t.testCommand?.split(`
`)??[],l=a.run.flatMap((c,u)=>i.all.includes(c)?[]:`if ${Cr(c)}; then ${n[u]}; fi`);return[e.testCommand,...l].join(`
`)}function Cr(e){return`node -e ${(0,x.a)(`process.exit(+!require("./package.json").scripts?.[${JSON.stringify(e)}])`)}`}var Zt=["pnpm-lock.yaml","yarn.lock","bun.lock","bun.lockb","package-lock.json","npm-shrinkwrap.json"],Io={5:"7",6:"8"},Do="--no-audit --no-fund",Ar="npm run test --workspaces --if-present",Lo=/^npm (install|i)( -\S+)*$/;async function Rr(e,t){let s=pe(await t.read(_(e,"package.json"))).at("packageManager").text,r=(p,...h)=>h.some(m=>t.has(_(p,m))),i=P(e).find(p=>r(p,...Zt)||p!==e&&r(p,"package.json")),a=s||i===void 0||r(i,"package.json")?e:i,o=(...p)=>r(a,...p),[,n,l]=/^(npm|pnpm|yarn|bun)@(\d[\w.-]*)/.exec(s)??[],c=(p,...h)=>n?p===n:o(...h),u=await(async()=>{let p=h=>t.read(_(a,h));return c("pnpm","pnpm-lock.yaml","pnpm-workspace.yaml")?qo(o,await p("pnpm-lock.yaml")):c("yarn","yarn.lock")?Uo(o,await p("yarn.lock"),l):c("bun","bun.lock","bun.lockb","bunfig.toml")?Wo(o):Ho(o,(await Xt(t)).flat().flatMap(h=>h.folder===a?h.line:[]))})();return{...u,version:l??u.version,isPinned:!!l}}function Ho(e,t){let s=e("package-lock.json","npm-shrinkwrap.json"),r=s&&!e("package-lock.json")&&"cp npm-shrinkwrap.json package-lock.json &&",i=t.some(a=>Lo.test(a))&&!t.some(a=>/\bnpm ci\b/.test(a))?"install --no-save":"ci";return{name:"npm",version:"",install:a=>{let o=a&&`--include-workspace-root ${(0,x.e)("--workspace",a)}`,n=(0,x.d)("npm",s?i:"install --no-package-lock",Do,o);return(0,x.d)(r,`(${n} || ${n} --legacy-peer-deps)`)},testAll:Ar}}function qo(e,t){let s=/^lockfileVersion: ['"]?(\d+)/m.exec(t)?.[1]??"",r=e("pnpm-lock.yaml")&&"--frozen-lockfile";return{name:"pnpm",version:Io[s]??"10",install:i=>(0,x.d)("pnpm install",r,i&&(0,x.e)("--filter",[".",...i])),testAll:"pnpm --recursive --if-present --no-bail run test"}}function Uo(e,t,s){return(s?s.startsWith("1."):!/^__metadata:/m.test(t))?{name:"yarn",version:"1",install:()=>"yarn install --frozen-lockfile",testAll:Ar}:{name:"yarn",version:"4",install:()=>`yarn install ${e("yarn.lock")?"--immutable":"--no-immutable"}`,testAll:"yarn workspaces foreach --all --topological-dev run test"}}function Wo(e){return{name:"bun",version:"1",install:()=>(0,x.d)("bun install",e("bun.lock","bun.lockb")&&"--frozen-lockfile"),testAll:"bun run --filter '*' test"}}function Or({name:e,version:t,isPinned:s},r){let i=t.split(".")[0]??"";return e==="npm"||!(s||e==="pnpm"&&i!=="10"||e==="yarn"&&i!=="1")&&r.hasProgram(e)?null:(0,x.d)("npm install --global --prefix ~/.local",e==="bun"&&"--allow-scripts=bun",`${e==="yarn"&&i!=="1"?"@yarnpkg/cli-dist":e}@${t}`)}var Bo=(0,M.e)((0,Ze.a)(),1),Go=["dependencies","devDependencies","optionalDependencies","peerDependencies"],Vo=["ts","tsx","mts","cts","js","jsx","mjs","cjs","vue","svelte"],Xo=/^(jest|vitest)\.config\.\w+$/;function Kt(e){return Go.flatMap(t=>e.at(t).entries)}async function Nr(e,t){let[s,r]=await t.readIn(e,"package.json","project.json"),i=pe(s);return{path:e,manifest:i,scripts:i.at("scripts"),nx:r?Gt(r):i.at("nx")}}async function zo({path:e,manifest:t},s){let[r,i]=await s.readIn(e,"pnpm-workspace.yaml","lerna.json"),a=[t.at("workspaces"),t.at("workspaces","packages"),sr(r).at("packages")].flatMap(({texts:d})=>d),o=a.length>0?a:pe(i).at("packages").texts,n=s.has(_(e,"nx.json"));if(o.length===0&&!n)return[];let l=o.filter(d=>!d.startsWith("!")),c=o.flatMap(d=>/^!(.*)/.exec(d)?.[1]??[]),[u,p]=[mt(e,l),mt(e,c)],h=s.named(/^package\.json$/).map(N).filter(d=>u(d)&&!p(d)),m=[...new Set([...h,...n?s.foldersWith(/^project\.json$/):[]])].filter(d=>d!==e&&(0,E.a)(e,d));return Promise.all(m.sort().map(d=>Nr(d,s)))}async function Jo(e,t,s){let r=jr(t),i=Gt(await s.read(_(e,"turbo.json"))),a=[...i.at("tasks").entries,...i.at("pipeline").entries],o=({path:n,manifest:l,nx:c})=>{let u=Kt(l).flatMap(([d,{text:k}])=>{let v=/^(?:(?:file|link|portal):|(?:workspace:)?(?=\.\.?\/))(.+)/.exec(k)?.[1],b=/^workspace:(@?[^@]+)@/.exec(k)?.[1];return v?_(n,v):r.get(b??d)??[]}),p=a.filter(([d])=>!d.includes("#")||d.startsWith(`${l.at("name").text}#`)).flatMap(([,d])=>d.at("dependsOn").texts.flatMap(k=>/^(.+)#/.exec(k)?.[1]??[])),h=c.at("implicitDependencies").texts.filter(d=>!d.startsWith("!")),m=h.length>0?[...r.keys()].filter(d=>Bo.default.isMatch(d,h)):[];return[...u,...[...p,...m].flatMap(d=>r.get(d)??[])]};return new Map(t.map(n=>[n.path,o(n)]))}function jr(e){return new Map(e.flatMap(t=>Fr(t).map(s=>[s,t.path])))}function Fr({manifest:e,nx:t}){return[e.at("name").text,t.at("name").text].filter(Boolean)}async function Yo(e,t){if(e.length<2)return new Map;let s=new Map(e.map(({path:o})=>[o,[]])),r=o=>P(o).find(n=>s.has(n)),i=jr(e);for(let o of t.named(/^tsconfig\.base\.json$/).concat("tsconfig.json"))for(let[n,l]of Gt(await t.read(o)).at("compilerOptions","paths").entries)i.set(n.replace(/\/?\*$/,""),_(N(o),l.texts[0]??""));let a=`(from|import|require)[ (]*['"](${["\\.\\.",...[...i.keys()].filter(o=>/^[\w@/.-]+$/.test(o))].join("|")})(/[^'"]*)?['"]`;for(let{path:o,text:n}of await t.search(a,Vo)){let l=n.replace(/^[^'"]*.|.$/g,""),c=i.get(P(l).find(h=>i.has(h))??""),[u,p]=[r(o),r(c??_(N(o),l))];u!==void 0&&p!==void 0&&p!==u&&s.get(u)?.push(p)}return new Map([...s].map(([o,n])=>[o,[...new Set(n)]]))}function Zo({path:e,manifest:t,nx:s},r){let i=r.named(Xo).some(o=>N(o)===e);if(!s.at("targets","test").exists&&!i)return null;let a=s.at("name").text||t.at("name").text||Gi.posix.basename(e);return`npx nx run ${(0,x.a)(`${a}:test`)} --skip-nx-cache`}var Ko=`is_test_run() {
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
`,Qo=(0,M.e)(Ga(),1),el=(0,M.e)(Va(),1),tl=(0,M.e)(Xa(),1),sl=(0,M.e)(za(),1),rl=(0,M.e)(Ja(),1),il=(0,M.e)(Ya(),1),al=(0,M.e)(Za(),1),nl="export TURBO_FORCE=true NX_SKIP_NX_CACHE=true NX_DAEMON=false",ol={hooks({tools:e}){let t=(0,x.a)(`--require ${JSON.stringify(`${e}/node.cjs`)}`),s=`case $NODE_OPTIONS in *${t}*) ;; *) export NODE_OPTIONS="$NODE_OPTIONS "${t} ;; esac`;return{prelude:`${s}
${nl}`,wrappers:{node:`${s}
exec "$real" "$@"`,bun:Ko},files:{"node.cjs":tl.default,"report.cjs":rl.default,"node-test.cjs":sl.default,"tap.cjs":il.default,"jest.cjs":Qo.default,"mocha.cjs":el.default,"vitest.cjs":al.default,"vitest-reporter.mjs":`export default process[Symbol.for('refuter.vitest')];
`}}}},ll=["test","test:unit","test-unit","unit","tests-only","test:ci","test:run","tests"],Mr=/(^|[:._-])(watch|dev|debug|ui|update|snap(shots?)?|bench(marks?)?|perf)($|[:._-])/,cl=/^(?:npm|pnpm|yarn|bun)(?: run(?:-script)?| -s| --silent| --if-present)* ([\w:.-]+)/,pl=/^pnpm (?:run )?(?:--\S+ )*["']?\/\^([\w:-]+)(?:\.[*+])?\//,ul=/^(npm-run-all2?|run-[sp]|concurrently) /,Pr=/^(\(|\w+=\S* +|(npx|bunx|cross-env|(pnpm|yarn|npm) exec) +(--?\S* +)*)+/,fl=`eslint standard semistandard ts-standard xo prettier biome oxlint jshint jslint jscs tslint stylelint
  markdownlint markdownlint-cli2 remark tsc vue-tsc flow publint attw knip cspell`.split(/\s+/),Ir=/^(echo|exit|true|:)( |$)/,hl=/^(playwright test|cypress|wdio|nightwatch|testcafe)\b/,Qt=/\b(jest|vitest|mocha|ava|tape?|borp|uvu|jasmine|karma|bun test)\b|(?<= )--test\b/,dl=/^(-[cgt]|--(config|projects?|selectProjects|dir|root(Dir)?|roots|workspace|spec|grep|shard|exclude|ignore|test[A-Z]\w+|test-\w+-pattern))(=|$)/,ml=/^(-[rR]|--(require|import|loader|(test-)?reporters?|timeout|maxWorkers|env(ironment)?))$/,gl=/\bkarma\b| --(watch(All)?|ui|browser|inspect(-brk)?|update(Snapshot)?)(?!=false)\b| -u\b| (watch|bench)\b/,wl=/^((yarn|pnpm|bun) )?(turbo|nx|lerna|wsrun|ultra)\b|^(npm|pnpm|bun)\b.* (-r|--recursive|recursive|-F|--filter|-ws?|--ws|--workspaces?)\b|^yarn workspaces?\b/,yl=/\b(build|compile|tsc|generate)\b/,bl=/\baud(it)?\b/;function oe(e,t,s=new Set){return s.has(t)?[]:(s.add(t),e.at(t).text.split(/&&|\|\||[;&]/).flatMap(r=>{let i=r.trim().replace(Pr,""),a=be(i)||i.startsWith("bun test")?[]:Dr(i,e.keys);return a.length>0?a.flatMap(o=>oe(e,o,s)):i||[]}))}function Dr(e,t){let s=pl.exec(e)?.[1];if(s)return t.filter(a=>a.startsWith(s));let r=ul.test(e)?(0,x.f)(e).slice(1):cl.exec(e)?.slice(1)??[],i=(a,o)=>o.endsWith("*")?a.startsWith(o.replace(/\*+$/,"")):a===o;return t.filter(a=>r.some(o=>i(a,o.replace(/^(npm|pnpm|yarn):/,""))))}function Lr(e){return fl.includes((0,x.f)(e)[0]??"")}function Ve(e,t){return oe(e,t).filter(s=>!Lr(s)&&!Ir.test(s)&&!hl.test(s))}function Hr(e,t=[],s=[]){let r=m=>Ve(e,m).some(es),i=e.keys.filter(m=>/^test/.test(m)&&!Mr.test(m)&&r(m)),a=t.filter(m=>e.at(m).text&&m!==ts(e)),o=[...a.filter(r),...a.filter(qr),...ll,...i].find(m=>Ve(e,m).length>0),n=s.flatMap(m=>Dr(m.replace(Pr,""),e.keys)),l=o?xl(e,o,[...n,...i]):[],c=oe(e,"test"),u=e.at("test").text.includes("no test specified"),p=c.length>0&&(o?c.every(Lr):!u),h=[...new Set([...l,...a.filter(m=>m!=="test"||!u),...p?["test"]:[]])];return h.length>0?{names:h,steps:o?h.flatMap(m=>Ve(e,m)):[]}:null}function qr(e){return/^(test|unit)/.test(e)}function be(e){return wl.test(e)}function vl(e,{names:t}){let s=Wr(e)?[]:ss(e);return t.flatMap(r=>kl(e,r)).filter(r=>!Ir.test(r)).every(r=>be(r)?!/ exec /.test(r):s.includes(r))}function kl(e,t){return[`pre${t}`,t,`post${t}`].flatMap(s=>oe(e,s))}function es(e){return Qt.test(e)||/^(node|tsx|ts-node) /.test(e)&&(0,x.f)(e).some(K)}function xl(e,t,s){let r=Ve(e,t),i=n=>(es(n)||yl.test(n))&&!gl.test(n)&&!be(n)&&(!/^(bun|deno) /.test(n)||Ne(r)==="bun test"),a=n=>es(n)&&!r.some(l=>$l(l,n)),o=[t];for(let n of s.filter(l=>!Mr.test(l)&&/^[\w:.-]+$/.test(l))){let l=Ve(e,n);!l.every(i)||!l.some(a)||(o.push(n),r.push(...l))}return o}function $l(e,t){let[s,r,i]=[Ne([t]),vt(e),vt(t)];if(!s)return e===t;if(be(e))return i.length===0;let a=/jest|vitest/.test(s)&&r.length===0&&!i.some(o=>o.startsWith("-"));return Ne([e])===s&&(a||r.join()===i.join())}function vt(e){let t=Qt.exec(e),s=t?(0,x.f)(e.slice(t.index+t[0].length).replace(/^\S*( run\b)?/,"")):[];return s.filter((r,i)=>r.startsWith("-")?dl.test(r):!ml.test(s[i-1]??""))}function Ne(e){return Qt.exec(e.join(`
`))?.[0]}function Ur(e,t,{names:s}){return s.map(r=>_l(e,t,r)).join(`
`)}function _l(e,t,s){return s!=="test"||e==="bun"?`${e} run ${s}`:e!=="npm"||!bl.test(t.at("posttest").text)?`${e} test`:(0,x.c)(t.at("pretest").text&&"npm run pretest","npm test --ignore-scripts")??""}function ts(e){return["build","compile"].find(t=>e.at(t).text)}function ss(e){return oe(e,ts(e)??"")}function Wr(e){return ss(e).some(be)}function Tl(e){let t=["pretest","test"].flatMap(s=>oe(e,s));return ss(e).every(s=>t.includes(s))}var El="actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0",Sl={inherited:/^((NODE|BABEL)_ENV|NODE_(OPTIONS|NO_WARNINGS))$/,programs:["node"],programFolders:["PNPM_HOME"],async workflowSteps(e,t){let s=yt("node",Oe([".nvmrc",".node-version"],e,t),"lts/*");return[xe(El,s,"package-manager-cache: false"),...await Cl(e,t)]}};async function Cl(e,t){let s=await Promise.all(e.map(o=>Rr(o,t))),[r,i,a]=["pnpm","bun","yarn"].map(o=>s.find(({name:n})=>n===o));return[...r?[`pnpm@${r.version}`]:[],...i?[`--allow-scripts=bun bun@${i.version}`]:[],...a?.isPinned?["--force corepack"]:[]].map(o=>`- run: npm install --global ${o}`)}var Al=(0,M.e)((0,Ze.a)(),1),Br=/(\.(test|spec|cy|e2e-spec)|(^|\/)(tests?|__tests__)\/.*)\.[cm]?[jt]sx?$/,Gr=/^((jest|vitest|ava)\.(config|workspace)\.\w+|\.mocharc(\.\w+)?|\.borp\.ya?ml|\.taprc)$/,Vr=["jest","mocha","ava"],Rl=/^(?![ \t]*(\/\/|\/?\*)).*\b(test|it|describe|suite|assert|expect)(\.\w+)*[(`]/m,Ol=/^(await )?(test|it|describe|suite)(\.\w+)*[(`]/m,Nl=/^(jest|vitest|--test|bun test)$/,Xr=/ (-[Fwp]|--(filter|workspace|scope|ignore|include|exclude|projects?|since|from|affected))[ =]\S*/g,jl=/ (affected|workspace) |\bnx (run|test) /,Fl=/^(npm|pnpm|yarn|bun|turbo|nx|lerna|run|exec)$/;function zr(e,t){return(/\.(test|spec)\.\w+$/.test(e)?Rl:Ol).test(t)}function rs({path:e,scripts:t},{ci:s},r=[]){let i=s.filter(({folder:a})=>a===e).map(({line:a})=>a);return Hr(t,r,i)}function Jr({path:e},{root:t,testFiles:s,files:r}){let i=s.get(e)?.some(a=>K(L(e,a)));return r.isExcluded(e,e!==t.path&&i)}async function Ml(e){let{root:t,members:s}=e,r=rs(t,e),i=is(r?.steps??[]),a=new Map(s.map(l=>[l,rs(l,e,i)])),o=new Map;for(let[l,c]of a)o.set(l,await Yr(l,c,e));let n=await Yr(t,r,e);if((n.tests==="guessed"||i.length>0&&r&&vl(t.scripts,r))&&[...o.values()].some(({tests:l})=>l==="declared"))return o;for(let[l,c]of n.tests==="declared"?a:[])Pl(r?.steps??[],l,c,e)&&o.delete(l);return o.set(t,n)}async function Yr(e,t,s){let{root:r,manager:i,testFiles:a,files:o}=s,{path:n,manifest:l,scripts:c}=e;if(Jr(e,s))return ie(null);if(!l.exists&&o.has(_(n,"package.json")))return ie(`${i.name} test`);let u=t&&{testCommand:Ur(i.name,c,t),scripts:{run:t.names,all:c.keys}};if(u&&t.steps.length>0)return{...u,tests:"declared"};let p=e!==r&&o.has(_(r.path,"nx.json"))&&Zo(e,o);if(p)return ie(p);if(u)return{...u,tests:"lint"};let h=(a.get(n)??[]).filter(m=>!o.isSample(m,n));return h.length>0&&i.name==="bun"?ie("bun test"):{tests:(await o.where(h,(m,d)=>Br.test(m)&&zr(m,d))).length>0?"guessed":"none",testCommand:null}}function is(e){return e.filter(be).flatMap(t=>(0,x.f)(t.replace(Xr,"").replace(/ workspace \S+/,""))).flatMap(t=>t.replace(/^--targets?=/,"").split(",")).filter(t=>/^\w[\w:.-]*$/.test(t)&&!Fl.test(t))}function Pl(e,t,s,r){let{root:i,testFiles:a,files:o}=r,n=e.filter(h=>h.search(Xr)<0&&!jl.test(h));if(s?.names.every(h=>is(n).includes(h)))return!0;let l=s?.steps??[];if(l.length===0&&(is(e).some(qr)||!a.get(i.path)?.length))return!0;let c=o.named(Gr).map(N),u=({path:h,manifest:m})=>c.includes(h)||Vr.some(d=>m.at(d).exists);if(u(i)||u(t))return!1;let p=(a.get(t.path)??[]).map(h=>L(i.path,h));return e.some(h=>{let[m,d]=[Ne([h]),vt(h)];if(!m||be(h)||l.some(g=>Ne([g])!==m)||d.some(g=>g.startsWith("-")))return!1;let k=Nl.test(m);if(d.length===0)return k&&l.flatMap(vt).length===0;let v=(0,Al.default)(d.map(g=>_(g)||"**")),b=g=>(k?P(g):[g,Vi.posix.dirname(g)]).some(S=>S&&v(S));return p.length>0&&p.every(b)})}var Zr=/\.([cm]?[jt]sx?|vue|svelte)$/,Il=`dependencies devDependencies optionalDependencies peerDependencies overrides resolutions pnpm
  workspaces packageManager`.split(/\s+/),Dl={name:"JavaScript",runners:ol,tools:/\b(npm|npx|pnpm|yarn|bunx?|node|tsx|jest|vitest|mocha|tape|ava|borp|turbo|nx)\b/,toolchain:Sl,manifests:["package.json"],lockfiles:[...Zt,"deno.lock"],sources:Zr,buildFolders:/^(dist|build|lib|out|esm?|cjs|umd|types|(__)?generated(__)?|\.(next|nuxt|output|svelte-kit))$/,testName:Br,holdsTest:zr,testMaterial:/(\.(test|spec)(-d)?|(^|\/)setupTests)\.[cm]?[jt]sx?$/,testHints:{words:["jest","vitest","mocha","mocharc","cypress","playwright"],libraries:["jest","vitest","mocha","chai"]},oneTest:[[/\bvitest\b/,"npx vitest run FILE[ -t 'NAME']"],[/\bjest\b/,"npx jest FILE[ -t 'NAME']"],[/\bmocha\b/,"npx mocha FILE[ --grep 'NAME']"],[/\b(node|tsx)\b[^;&|\n]* --test(?= |$)/,"$&[ --test-name-pattern='NAME'] FILE"]],linksPackages:!0,async discover(e,t){let s=e.foldersWith(/^(package\.json|pnpm-workspace\.yaml)$/).map(async h=>{let m=await Nr(h,e);return{root:m,members:await zo(m,e)}}),r=await Promise.all(s),i=r.flatMap(({members:h})=>h),a=r.filter(({root:h})=>!i.some(({path:m})=>m===h.path)),o=[...a.map(({root:h})=>h),...i].map(({path:h})=>h),n=le(o,e.named(Zr).filter(K)),l=a.filter(({members:h})=>h.length===0).map(({root:h})=>h),c=await Yo([...l,...i],e),u=(await Xt(e)).flat().filter(({hasServices:h})=>!h),p=a.map(async({root:h,members:m})=>{let d=await Rr(h.path,e);return Hl({root:h,members:m,manager:d,testFiles:n,ci:u,files:e},c,t)});return Promise.all(p)},commandForBoth:Po,dependencyPart:(e,t)=>e==="package.json"?Il.map(s=>pe(t).at(s)):t,testSettings:[[Gr,e=>e],[/^package\.json$/,Ll]],scripts:{manifest:"package.json",stepsRunBy:(e,t)=>(0,x.f)(e).flatMap(s=>oe(pe(t).at("scripts"),s))},env:({home:e})=>({PATH:`${e}/.local/bin`,npm_config_update_notifier:"false",NX_DAEMON:"false"}),caches:({HOME:e,COREPACK_HOME:t})=>[{host:t||`${e}/.cache/node/corepack`,home:".cache/node/corepack"}]};function Ll(e){let t=pe(e),s=t.at("scripts"),r=["pretest",...Hr(s)?.names??["test"],"posttest"],i=Vr.map(a=>t.at(a)).filter(({exists:a})=>a);return[...r.flatMap(a=>oe(s,a)),...i]}async function Hl(e,t,s){let{root:r,members:i,manager:a,files:o}=e,n=[r,...i],[l,c]=await Promise.all([Jo(r.path,n,o),Ml(e)]),u=new Set([...l.values(),...t.values()].flat()),p=a.name==="yarn"?"yarn run":`${a.name} run --if-present`,h=n.map(b=>{let{path:g,manifest:S,scripts:$}=b,O=c.get(b)??ie(null),C=b===r&&i.length>0,D=C&&O.tests==="declared"?i.filter(ge=>!Jr(ge,e)):[],z=!(C&&Wr($))&&ts($),qe=!u.has(g)&&O.scripts?.run.includes("test")&&Tl($),j=!C||["main","exports"].some(ge=>S.at(ge).exists);return{path:g,...O,names:j?Fr(b):[],imports:t.get(g),dependsOn:[...l.get(g)??[],...D.map(ge=>ge.path)],buildCommand:z&&!qe?`${p} ${z}`:null}}),m=n.flatMap(({manifest:b})=>Kt(b).map(([,g])=>g.text)),d=n.some(({scripts:b})=>oe(b,"test").some(g=>/^bun /.test(g)))&&a.name!=="bun"&&Or({name:"bun",version:"1",isPinned:!1},s),k=o.named(/\.(patch|prisma)$/).filter(b=>(0,E.a)(r.path,b)),v=rs(r,e);return{root:r.path,packages:h,manifests:[...n.map(({path:b})=>_(b,"package.json")),...[...Zt,"pnpm-workspace.yaml"].map(b=>_(r.path,b)),...k],toolCommand:(0,x.c)(Or(a,s),d),installCommand:b=>i.length+m.length>0?ql(e,b):null,installsInto:"node_modules",installCopiesSource:a.name!=="npm"&&m.some(b=>/^file:(?!.*\.tgz$)/.test(b)),testAllCommand:v?.steps.length?Ur(a.name,r.scripts,v):a.testAll}}function ql({root:e,members:t,manager:s},r){let i=t.filter(({path:l})=>r.some(c=>c.path===l)),a=["postinstall","prepare"].some(l=>/^(?!husky|simple-git-hooks|lefthook)./.test(e.scripts.at(l).text)),o=({manifest:l,scripts:c})=>{let u=Ne(oe(c,"test")),p=[l,e.manifest].flatMap(Kt).map(([h])=>h);return!l.exists||u!==void 0&&/^\w+$/.test(u)&&!p.includes(u)},n=r.some(({path:l,buildCommand:c})=>l===e.path&&c);return i.length>0&&i.length<t.length&&!a&&!n&&!i.some(o)?s.install(i.map(({path:l})=>`./${L(e.path,l)}`)):s.install()}var Xe=/(^|\/)(test_[^/]*|[^/]*_test)\.py$/,kt=/\b(py\.?test|hatch test)\b/,Ul=/conftest|utils|helpers|testing\.py$/,Wl=[/^\s*(async )?def test/m,/^class .*Test|^\s+(assert\b|with pytest\.)/m],Bl=/[\w./-]*\brun_?tests?\.py\b/,Gl=/ (--doctest-modules|--(ds|dc|import-mode|ignore|deselect)[= ][\w./:-]+(?= |$)|-m +(['"])not [\w ]+\3)/g;async function Vl(e,t,s,r){let{path:i,texts:a,testCommands:o,variables:n,choosesTestFiles:l}=e,c=s.files.filter(g=>!Kr(g,i,r));if(c.length===0)return null;let u=g=>r.has(_(i,g)),p=o.length>0?o.some(g=>kt.test(g)):a.some(g=>kt.test(g))||u("pytest.ini")||u("conftest.py"),h=c.some(g=>Xe.test(g))||l,m=l?[]:await Xl(c,i,r),d=!p&&(zl(e,c,u)??Jl(e,c,h,u)),k=p||h||m.length>0,v=d||k&&Yl(e,s,m,r),b=Object.entries(n).map(([g,S])=>`${g}=${S}`);return v?(0,x.d)(...b,t,v):null}async function Xl(e,t,s){let r=o=>!s.has(_(t,N(o),"__init__.py"))&&e.some(n=>n!==o&&Tt.posix.basename(n)===Tt.posix.basename(o)),i=e.filter(o=>/^[\w./-]+$/.test(o)&&!Xe.test(o)&&!Ul.test(Tt.posix.basename(o))),a=await s.readIn(t,...i);return i.filter((o,n)=>Wl.every(l=>l.test(a[n]??""))&&!r(o))}function Kr(e,t,s){let r=s.excludedFolderOf(_(t,N(e).replace(/(^|\/)tests?\/.*/,"")),t);return r&&s.isSample(_(t,e),t)?L(t,r):void 0}function zl({testCommands:e,variables:t},s,r){let[i=""]=e,a=[_(Bl.exec(i)?.[0]??""),"runtests.py","tests/runtests.py"].find(r);if(a)return a;let o=/--settings[= ]([\w.]+)/.exec(i)?.[1],n=o&&`--settings ${o}`,l=[...P(N(s[0]??"")).filter(c=>s.every(u=>(0,E.a)(c,u))),"tests"].find(c=>r(_(c,"manage.py")));return l===void 0?o||t.DJANGO_SETTINGS_MODULE?(0,x.d)("-m django test",n):null:(0,x.d)((0,x.a)(_(l,"manage.py")),"test",n,l!=="tests"&&l&&(0,x.a)(l))}function Jl({testCommands:e},t,s,r){let i=e.map(o=>o.replace(/["']|\{posargs:?|\$\S+|\}| -[vbf]+\b| --(verbose|buffer|failfast)/g,"")).map(o=>/-m unittest( +discover( +[\w./*-]+)*)? *$/.exec(o)?.[0]).find(Boolean);if(i)return(0,x.d)(...i.split(" ").map(o=>o&&(0,x.a)(o)));if(s||!t.some(o=>/(^|\/)tests?(\.py$|\/)/.test(o)))return null;let a=["tests","test"].find(o=>t.some(n=>N(n)===o)&&!r(`${o}/__init__.py`));return(0,x.d)("-m unittest discover",a&&`-s ${a}`)}function Yl({path:e,texts:t,testCommands:s},{files:r,apart:i},a,o){let n=s.flatMap(v=>kt.test(v)?v.split(kt).slice(-1):[]),[l=[],...c]=n.map(v=>v.match(Gl)??[]),u=l.filter(v=>c.every(b=>b.includes(v))),p=r.flatMap(v=>Xe.test(v)&&Kr(v,e,o)||[]).filter(v=>!v.startsWith(".")),h=t.some(v=>/\btestpaths\b/.test(v)),m=n.some(v=>(0,x.f)(v).every(b=>b.startsWith("-"))),d=[...i,...h||m?[]:p],k=a.length>0&&`-o ${(0,x.a)(`python_files=test_*.py *_test.py ${a.join(" ")}`)}`;return(0,x.d)("-m pytest",...u.map(v=>v.trim()),k,(0,x.e)("--ignore",d))}var ze=["test","tests","testing"],Zl=/\b(pytest|py\.test|unittest|run_?tests?\.py|manage\.py test|django(-admin)? test|hatch test)(?![\w.-])/,Kl=/\b(pip3? install|uv sync|uv run|poetry install|pdm (?:install|sync))\b(.*)/,Ql=/^(pip|setuptools|wheel|build|twine|tox.*|nox|poetry.*|pdm|hatch|uv|pipenv|flit|codecov|coveralls|flake8.*|black|ruff|mypy|pylint|isort|pre-commit|sphinx.*)$/i,Qr=["pytest-mock","pytest-rerunfailures"];function Je(e){return Zl.test(e)&&!/\b(pip3? install|echo)\b/.test(e)}function ec(e){let t=e.at("envs"),s=t.at("hatch-test").exists,r=[s?"hatch-test":"default",...ze].map(a=>t.at(a)),i=(...a)=>r.flatMap(o=>o.at(...a).texts);return{requirements:[...i("dependencies"),...i("extra-dependencies"),...s?Qr:[]],extras:i("features"),groups:i("dependency-groups"),commands:i("scripts","test").filter(Je),variables:{}}}function tc(e){let t=as(e.map(({line:s})=>s));return{...t,variables:{...e.find(({line:s})=>Je(s))?.variables,...t.variables}}}function sc(e){let t=Sr(e);return as(nr(ze.map(s=>t.get(s)??"").join(`
`)))}function rc(e){let t=[...(/^def tests?\(.*(\r?\n([ \t)].*)?)*/m.exec(e)?.[0]??"").matchAll(/\.(install|run|run_install|run_always)\(([^()]*)\)/g)];return as(t.map(([,s,r=""])=>{let i=[...r.matchAll(/(?:^|,)\s*("[^"]*"|'[^']*')/g)].map(([,a=""])=>a).map(a=>/\s/.test(a)?a:a.slice(1,-1));return[...s==="install"?["pip install"]:[],...i].join(" ")}))}function as(e){let t=e.filter(Je),s=e.map(n=>Kl.exec(n)).filter(n=>n!==null),r=s.map(([,,n])=>n).join(`
`),i=n=>[...r.matchAll(n)].flatMap(([,l=""])=>l.split(/, */)),a=s.flatMap(([,n,l=""])=>n?.startsWith("pip")?ic(l):[]),o=[...(t[0]??"").matchAll(/(?:^| )([A-Z_]+)=(\S+)/g)];return{requirements:[...i(/ ((?:-r|--requirement)[ =]*[\w./-]+)/g),...a.filter(n=>!Ql.test(n)),...t.some(n=>n.includes("hatch test"))?Qr:[]],extras:/--all-extras|G ?:all/.test(r)?"all":[...i(/\.['"]?\[([\w, -]+)\]/g),...i(/(?:--extras?|-E)[ =]([\w,-]+)/g),...i(/ -d?G ?([\w,-]+)/g)],groups:i(/(?:--group|--with)[ =]([\w,-]+)/g),commands:t,variables:Object.fromEntries(o.map(([,n,l])=>[n,l]))}}function ic(e){let t=e.replace(/\$\{\{.*?\}\}/g,"$").replace(/[;|].*/,"");if(/ (-i|--(extra-)?index-url|-f|--find-links)\b/.test(t))return[];let s=t.replace(/ (-[rec]|--(?!upgrade\b|user\b|system\b|pre\b|quiet\b|no-)[\w-]+) +\S+/g,"");return(0,x.f)(s).flatMap(r=>/^[A-Za-z][\w-]*(\[[\w,-]+\])?(?=$|[<>=~!])/.exec(r)?.[0]??[])}var ac=/^(py|pypy)?[\d.]*t?$/,nc=/(main|master|dev|latest|nightly|min|lowest|oldest)(-|$)|postg|psycopg|mysql|maria|oracle/,oc=/^([\w!{}., -]+): +(.*)/;function lc(e,t){let s=cc(e),r=[t.at("env_run_base"),...ze.map(l=>t.at("env",l))],i=l=>r.map(c=>c.at(l)),a=l=>[...xt(e,s,l),...i(l).flatMap(({texts:c})=>c)],o=i("commands").flatMap(({items:l})=>l.map(({texts:c})=>c.join(" "))),n=["setenv","set_env"].flatMap(l=>xt(e,s,l));return{requirements:a("deps"),extras:a("extras").flatMap(l=>l.split(/, */)),groups:a("dependency_groups").flatMap(l=>l.split(/, */)),commands:[...xt(e,s,"commands"),...o].filter(Je),variables:Object.fromEntries([...n.map(l=>l.split(/ *= */)),...i("set_env").flatMap(({entries:l})=>l.map(([c,{text:u}])=>[c,u]))])}}function cc(e){let t=["tox","tox:tox"].flatMap(a=>["envlist","env_list"].map(o=>e.at(a,o))).flatMap(({texts:a})=>a.flatMap(ns)).filter(a=>!nc.test(a)),s=a=>a.split("-").filter(o=>/\d/.test(o)).join("-"),r=t.sort((a,o)=>s(o).localeCompare(s(a),"en",{numeric:!0})),i=a=>xt(e,a,"commands").some(Je);return[...r,...ze].find(i)??r.find(a=>a.startsWith("py"))??"py"}function xt(e,t,s){let r=t.split("-").filter(n=>!ac.test(n)),i=n=>n.split("-").every(l=>l.startsWith("!")!==r.includes(l.replace("!",""))),a=(n,l)=>n.texts.join(`
`).replaceAll(`\\
`," ").split(`
`).flatMap(c=>{let[,u,p=c]=oc.exec(c)??[],h=u===void 0?"":ns(u).find(i);if(h===void 0||!p)return[];let[,m,d=""]=/^\{\[(.+)\](\w+)\}$/.exec(p)??[];return m?l<5?a(e.at(m,d),l+1):[]:/^[^!]*\d/.test(h)&&s!=="commands"?s==="deps"?[pc(p)]:[]:[p.replace(/\{tox(inidir|_root)\}/g,".")]}),o=e.keys.find(n=>ns(n).includes(`testenv:${t}`)&&e.at(n,s).exists);return a(e.at(o??"testenv",s),0)}function ns(e){let t=s=>{let[,r="",i,a=""]=/^(.*?)\{([^{}]*)\}(.*)/.exec(s)??[];if(i===void 0)return[s];let o=t(a).slice(-100);return i.split(",").flatMap(n=>o.map(l=>r+n.replace(/^\d+-(?=\d)/,"")+l))};return(e.replace(/\s/g,"").match(/(\{[^{}]*\}|[^,])+/g)??[]).flatMap(t)}function pc(e){let[,t,s=""]=/^([\w.-]+(?:\[.*\])?) *([<>=~!][^;]*)/.exec(e)??[];if(!t)return e;let[,r,i]=/~= *([\d.]+)\.\w+|== *([\d.]+)\.\*/.exec(s)??[],a=(r??i)?.replace(/\d+$/,o=>String(Number(o)+1));return t+(a?`<${a}`:/(<=?|==) *[\w.]+/.exec(s)?.[0].replace("==","<=")??"")}var uc=["pyproject.toml","setup.py","setup.cfg","tox.ini","tox.toml","hatch.toml","Pipfile"],fc=["dev","develop","development"],hc=/^((dev|tests?)[-_])?requirements([-_.](dev|tests?|testing))?\.txt$|^requirements\/(base|main|tests?|testing)\.txt$|^tests?\/((tests?[-_])?requirements([-_]tests?)?)\.txt$/,dc=/(?:^(?:-e +)?(?:file:)?(?=\.\.?\/)|file:\/*\$\{PROJECT_ROOT\}\/|\{root:uri\}\/)([\w./-]+)/gm,mc=/^(DJANGO_(SETTINGS_MODULE|CONFIGURATION)|PYTHONPATH)=[\w.:/-]+$/;async function ei(e,t){let s=await t.readIn(e,...uc),[r,i,a,o,n,l]=s,[c,u]=await t.readIn(e,"noxfile.py","Makefile"),[p,h]=[ne(r),Vt(a)],m=p.at("tool"),d=Vt(o||m.at("tox","legacy_tox_ini").text||a),k=(await Xt(t)).map(C=>tc(C.filter(({folder:D})=>D===e))).filter(({commands:C})=>C.length>0),v=[lc(d,n?ne(n):m.at("tox")),ec(l?ne(l):m.at("hatch")),...k.slice(0,1),rc(c),sc(u)],b=v.flatMap(({groups:C})=>C),g={extras:gc(v,p,h,i),groups:ti(p.at("dependency-groups").keys,b),requirementFiles:wc(v,e,t),requirements:yc(v,m.at("pdm","dev-dependencies"))},S=[p.at("project"),p.at("build-system"),h.at("metadata","name")],$=await t.readIn(e,"pytest.ini",".pytest.ini","pytest.toml",".pytest.toml"),O=v.toReversed().flatMap(C=>Object.entries(C.variables));return{path:e,name:p.at("project","name").text,pyproject:p,setupPy:i,isPackage:(t.has(_(e,"setup.py"))||S.some(({exists:C})=>C))&&m.at("poetry","package-mode").value!==!1,needs:g,testCommands:$t([...v,...k].flatMap(({commands:C})=>C)),variables:Object.fromEntries(O.filter(([C,D])=>mc.test(`${C}=${D}`))),choosesTestFiles:[...s,...$].some(C=>/\bpython_files\b/.test(C)),texts:[...s,...await t.readIn(e,...g.requirementFiles)]}}function gc(e,t,s,r){let i=[t.at("project","optional-dependencies"),t.at("tool","poetry","extras"),t.at("tool","setuptools","dynamic","optional-dependencies"),s.at("options.extras_require")].flatMap(({keys:n})=>n),a=r.includes("extras_require")?r.match(/(?<=['"])[\w-]+(?=['"])|\w+(?==)/g)??[]:[],o=e.flatMap(({extras:n})=>n==="all"?i:n);return ti([...i,...a],o)}function ti(e,t){return $t([...os(e),...t.filter(s=>e.includes(s))])}function wc(e,t,s){let r=s.named(/\.txt$/).filter(n=>(0,E.a)(t,n)).map(n=>L(t,n)),i=r.filter(n=>hc.test(n)),a=i.some(n=>/test|dev/.test(n))?[]:r.filter(n=>/^requirements\/(dev|local)\.txt$/.test(n)),o=e.flatMap(({requirements:n})=>n).flatMap(n=>/^(?:-r|--requirement)[ =]*(\S+)/.exec(n)?.[1]??[]).map(n=>_(n));return $t([...i,...a,...o]).filter(n=>s.has(_(t,n)))}function yc(e,t){let s=os(t.keys).flatMap(i=>t.at(i).texts),r=[...e.flatMap(({requirements:i})=>i),...s];return $t(r.filter(i=>/^[A-Za-z][^{}$/]*$/.test(i)))}function os(e){let t=ze.filter(s=>e.includes(s));return t.length>0?t:fc.filter(s=>e.includes(s))}function bc({path:e,pyproject:t,texts:s}){let r=t.at("tool"),i=[r.at("uv","sources"),r.at("poetry")].flatMap(n=>n.find("path")),a=s.flatMap(n=>[...n.matchAll(dc)].map(([,l=""])=>l)),o=[r.at("maturin","manifest-path"),...r.at("setuptools-rust").find("path")];return[...i.map(({text:n})=>n),...o.map(({text:n})=>N(n)),...a].filter(Boolean).map(n=>_(e,n))}function $t(e){return[...new Set(e)]}function vc({path:e,pyproject:t},s){let r=a=>s.has(_(e,a)),i=t.at("tool");return r("uv.lock")?"uv":r("poetry.lock")?"poetry":r("pdm.lock")?"pdm":i.at("uv").keys.some(a=>/^(sources|workspace|dev-dependencies|package)$/.test(a))?"uv":i.at("poetry").keys.some(a=>/^(group|(dev-)?dependencies)$/.test(a))?"poetry":r("Pipfile.lock")||r("Pipfile")&&!r("requirements.txt")?"pipenv":"pip"}function kc(e,t){if(e==="pip"||t.hasProgram(e))return null;let s=`~/.local/share/${e}`;return(0,x.c)(`python3 -m venv ${s}`,`${s}/bin/pip install ${e}`,"mkdir -p ~/.local/bin",`ln -sf ${s}/bin/${e} ~/.local/bin`)}function xc(e,t,s){let r=s.has(_(e.path,"uv.lock"))&&"--frozen",i=[e,...t].map(({path:a,name:o,needs:n})=>(0,x.d)("uv sync",r,t.length>0&&"--inexact",a!==e.path&&`--package ${(0,x.a)(o)}`,(0,x.e)("--extra",n.extras),(0,x.e)("--group",n.groups)));return(0,x.c)(...i,"uv pip install pytest")}function $c(e,t,s){let{pyproject:r,needs:i,isPackage:a}=s,o=`VIRTUAL_ENV=${e.startsWith("~")?e:`"$PWD"/${e}`}`,n=(l,...c)=>(0,x.c)(`python3 -m venv ${e}`,`${o} ${l}`,(0,x.d)(`${e}/bin/pip install`,...c,"pytest"));switch(t){case"poetry":{let l=[...os(r.at("tool","poetry","group").keys),...i.groups];return n((0,x.d)("poetry install --no-interaction",(0,x.e)("--with",l),(0,x.e)("--extras",i.extras)))}case"pdm":return`{ ${n((0,x.d)("pdm install --frozen-lockfile",(0,x.e)("--group",i.extras)))} || { ${si(e,s)}; }; }`;case"pipenv":return n("pipenv install --dev",a?"-e .":"");default:return si(e,s)}}function si(e,{needs:t,isPackage:s}){let r=`${e}/bin/pip install`,i=(0,x.d)(s&&`-e ${(0,x.a)(t.extras.length>0?`.[${t.extras.join(",")}]`:".")}`,(0,x.e)("--group",t.groups),...t.requirements.filter(a=>a!=="pytest").map(x.a));return(0,x.c)(`python3 -m venv --system-site-packages ${e}`,...t.requirementFiles.map(a=>`${r} -r ${(0,x.a)(a)}`),t.groups.length>0&&`${r} 'pip>=25.1'`,(0,x.d)(r,i,"pytest"))}async function _c(e){let t=async i=>(await(0,Et.readdir)(i).catch(()=>[])).map(a=>(0,tt.join)(i,a)),s=await t((0,tt.join)(e,"lib")),r=(await Promise.all(s.map(i=>t((0,tt.join)(i,"site-packages"))))).flat().filter(i=>i.endsWith(".dist-info")).map(async i=>pe(await(0,Et.readFile)((0,tt.join)(i,"direct_url.json"),"utf8").catch(()=>"")));return(await Promise.all(r)).some(i=>i.at("url").text.startsWith("file:")&&i.at("dir_info","editable").value!==!0)}var Tc=`"""Loaded as each Python process of a test command starts. It waits for a runner to be imported."""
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
`,Ec=`"""A pytest plugin. It names tests as pytest's JUnit report does."""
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
`,Sc=`"""What the hooks of pytest and unittest share: the report and the selection."""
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
`,Cc=`"""Follows unittest's text runner, which \`python -m unittest\`, Django and most runtests.py scripts end in."""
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
`,Ac=`"""Python imports the first module of this name as it starts. This one loads the hook, then the module that it hides."""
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
`,Rc="{*,.[!.]*,.tox/*,.nox/*}",Oc="{*,.[!.]*,*/*,.[!.]*/*,.cache/pypoetry/virtualenvs/*,.local/share/{hatch/env/virtual/*/*,pdm/venvs,virtualenvs}/*}",Nc={hooks({tools:e,root:t}){let s=`${e}/python`,r=`import os, sys; os.path.isdir(${JSON.stringify(s)}) and (sys.path.append(${JSON.stringify(s)}), __import__("refuter_hook"))`,i=[`{.,${(0,x.a)(t)}}/${Rc}`,`~/${Oc}`].map(n=>`${n}/lib/python3*/site-packages`),a=`export PYTHONPATH=\${PYTHONPATH:+$PYTHONPATH:}${(0,x.a)(s)}`,o=`[[ $PYTHONPATH == *${(0,x.a)(s)}* ]] || ${a}
exec "$real" "$@"`;return{prelude:`${a}
for __refuter_site in ${i.join(" ")}; do
  [[ -w $__refuter_site && ! -L \${__refuter_site%/lib/*} ]] && echo ${(0,x.a)(r)} >"$__refuter_site/refuter.pth"
done`,wrappers:{python:o,python3:o,pytest:o},files:{"python/sitecustomize.py":Ac,"python/refuter_hook.py":Tc,"python/refuter_report.py":Sc,"python/refuter_pytest.py":Ec,"python/refuter_unittest.py":Cc}}}},jc="actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0",Fc="astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d # v10.0.1",Mc=/^(>=?[\d.]+,)?<=?3\.[\d.]+(,>=?[\d.]+)?$/,Pc={inherited:/^(PYTHON(PATH|HASHSEED|UTF8|IOENCODING|WARNINGS|DEVMODE|OPTIMIZE)|PYENV_VERSION|DJANGO_SETTINGS_MODULE|MPLBACKEND|QT_QPA_PLATFORM)$/,programs:["python3"],homes:["PYENV_ROOT"],commonParts:/^py\w+\.(d|cfg)$/,parts:[["include",/^share$/]],workflowSteps:async(e,t)=>[xe(jc,yt("python",await Ic(e,t),"3.x")),...Oe(["uv.lock"],e,t)?[xe(Fc,"enable-cache: false")]:[]]};async function Ic(e,t){let s=Oe([".python-version"],e,t);if(s)return s;for(let r of e.map(i=>_(i,"pyproject.toml"))){let i=ne(await t.read(r)),a=i.at("project","requires-python").text||i.at("tool","poetry","dependencies","python").text;if(Mc.test(a.replaceAll(" ","")))return r}}var ri=/^(pyproject\.toml|setup\.(py|cfg)|requirements(-dev)?\.txt|Pipfile|pytest\.ini|tox\.ini|manage\.py)$/,ii=["uv.lock","poetry.lock","pdm.lock","Pipfile.lock"],Dc=["pyproject.toml","setup.py","setup.cfg","Pipfile",...ii],Lc=/^(test[^/]*|[^/]*_tests?)\.py$/,Hc=/\b(ext[-_]modules|maturin|setuptools[-_]rust|scikit[-_]build|mesonpy|cffi|[Cc]ython)\b/,qc={name:"Python",runners:Nc,tools:/\b(pytest|python[\d.]*|uv|pip3?|tox|nox|poetry|pdm|hatch|pipenv)\b/,toolchain:Pc,manifests:["pyproject.toml","setup.py"],lockfiles:ii,sources:/\.(py|pyx)$/,buildFolders:/^(build|dist|.+\.egg-info)$/,testName:/(^|\/)(test_[^/]*|[^/]*_test|tests)\.py$/,holdsTest:(e,t)=>Xe.test(e)&&/^(async )?def test/m.test(t)||Uc(t),testMaterial:/\.ambr$|(^|\/)conftest\.py$/,testHints:{libraries:["pytest","unittest"]},oneTest:[[/[^;&|\n]*?\bpytest\b/,"$& FILE[::NAME]"],[/[^;&|\n]*?-m unittest\b/,"$& MODULE.CLASS.NAME"]],async discover(e,t){let s=e.named(Lc),r=await Wc(e,s,t.workingDirectory),i=r.map(({path:l})=>l),a={projects:r,testFiles:le(i,s),files:e,host:t},o=new Map(r.map(l=>[l,Gc(l,r)])),n=r.filter(l=>![...o.values()].flat().includes(l));return Promise.all(n.map(l=>Vc(l,o.get(l)??[],n.length===1,a)))},dependencyPart(e,t){if(e!=="pyproject.toml")return t;let s=ne(t),r=[s.at("project"),s.at("tool","poetry")].flatMap(({entries:a})=>a),i=["uv","pdm","hatch"].map(a=>s.at("tool",a));return[r.filter(([a])=>/dependencies|group|extras|scripts|entry-points|plugins/.test(a)),i,s.at("dependency-groups")]},testSettings:[[/^(pytest\.ini|\.?pytest\.toml|tox\.ini|noxfile\.py)$/,e=>e],[/^conftest\.py$/,e=>e.match(/\b(collect_ignore|pytest_(collection_modifyitems|ignore_collect)).*/g)],[/^pyproject\.toml$/,e=>ne(e).at("tool","pytest")],[/^setup\.cfg$/,e=>Vt(e).at("tool:pytest")]],env:({home:e,isSetup:t})=>({PATH:`${e}/venv/bin:${e}/.local/bin`,...!t&&{UV_NO_SYNC:"1"}})};function Uc(e){return/^class (Test|\w+\([^)]*Test)/m.test(e)&&/^[ \t]+(async )?def test/m.test(e)}async function Wc(e,t,s){let r=e.foldersWith(ri).filter(l=>l===s||!e.has(_(l,"__init__.py"))),i=await Promise.all(r.map(l=>ei(l,e))),a=l=>/(^|\/)(tests?|requirements)$/.test(l)||i.some(c=>c.isPackage&&(0,E.a)(c.path,l)),o=i.filter(({path:l,isPackage:c})=>c||l===s||!a(l)),n=l=>(0,E.a)(s,l)&&Xe.test(l)&&!e.isExcluded(N(l).replace(/(^|\/)tests?(\/.*)?$/,""))&&!o.some(({path:c})=>(0,E.a)(c,l));return t.some(n)?[await ei(s,e),...o]:o}function Bc(e,t){return t.paths.filter(s=>s.endsWith("/__init__.py")&&(0,E.a)(e,s)).flatMap(s=>/^(?:src\/)?(?!tests?\/)(\w+)\/__init__/.exec(L(e,s))?.[1]??[])}function Gc(e,t){let s=e.pyproject.at("tool","uv","workspace"),r=(o,n)=>mt(e.path,s.at(o).texts)(n),i=t.filter(({texts:o})=>o.some(Boolean)),a=({path:o,isPackage:n})=>n&&r("members",o)&&!r("exclude",o)||i.findLast(l=>(0,E.a)(l.path,o))===e;return t.filter(o=>o!==e&&a(o))}async function Vc(e,t,s,r){let{files:i,host:a}=r,o=[e,...t],n=vc(e,i),l=[".venv","venv"].find(d=>a.installed.includes(`${_(e.path,d)}/`)),c=s||e.path===a.workingDirectory,u=c?"~/venv":`~/venvs/${(0,x.a)(e.path||"root")}`,p=n==="uv"?".venv":l??u,h=p===l,m=d=>h?(0,x.a)(L(d,_(e.path,p,"bin/python"))):n==="uv"?"uv run python":(0,x.d)(!c&&`PATH=${p}/bin:$PATH`,"python3");return{root:e.path,packages:await Promise.all(o.map(d=>Xc(d,o,m(d.path),r))),manifests:o.flatMap(({path:d,needs:k})=>[...Dc,...k.requirementFiles].map(v=>_(d,v))),installCommand(d){let k=t.filter(b=>b.isPackage&&d.some(({path:g})=>g===b.path)),v=n==="uv"?xc(e,k,i):$c(p,n,e);return(0,x.c)(kc(n,a),v)},installsInto:h?p:void 0,installCopiesSource:h&&await _c((0,Xi.join)(a.root,e.path,p)),programs:c&&p!==u?_(e.path,p,"bin"):void 0,activation:c?void 0:`export PATH=${p===u?p:`"$PWD"/${p}`}/bin:$PATH`}}async function Xc(e,t,s,{projects:r,testFiles:i,files:a}){let{path:o,pyproject:n,texts:l}=e,c=g=>/^[\w.-]*/.exec(g)?.[0].toLowerCase().replace(/[_.]/g,"-")??"",u=[n.at("project","optional-dependencies"),n.at("dependency-groups")].flatMap(({entries:g})=>g.flatMap(([,S])=>S.texts)),p=[...n.at("project","dependencies").texts,...u].map(c),h=t.filter(({name:g})=>p.includes(c(g))),m=r.filter(g=>g!==e&&(0,E.a)(o,g.path)),d={files:(i.get(o)??[]).map(g=>L(o,g)),apart:m.filter(g=>i.get(g.path)?.length).map(g=>L(o,g.path))},k=await Vl(e,s,d,a),v=a.named(ri).some(g=>N(g)===o)||l.some(Boolean),b=[...h,...e.isPackage?[]:m];return{path:o,names:[e.name,...Bc(o,a)],dependsOn:[...bc(e),...b.map(g=>g.path)],tests:k?v?"declared":"guessed":"none",testCommand:k,compilesNative:Hc.test(`${e.setupPy} ${JSON.stringify(n.at("build-system").value)}`)}}var ai=/#!?\[cfg\(([^\]]*)\)\]/g,zc=/\bnot\((?:[^()]|\([^()]*\))*\)/g;async function Jc(e,t,{files:s,head:r},i){let a=s.filter(({path:n,status:l})=>n.endsWith(".rs")&&l!=="deleted"),o=[];for(let n of e){let l=a.filter(({path:p})=>P(p).find(h=>t.has(h))===n),[c,u]=[t.get(n),await Yc(n,l,r)];if(u.some(p=>!c||!ni(c).includes(p)))return"--all-features";o.push(...u.map(p=>i(n)+p))}return o.length>0?`--features ${(0,x.a)(o.sort().join(","))}`:null}async function Yc(e,t,s){let r=ne(await s.read(_(e,"Cargo.toml"))),i=(await Promise.all(t.map(n=>Zc(n,e,s)))).flat(),a=["test","bin"].flatMap(n=>r.at(n).items.flatMap(l=>{let c=l.at("required-features").texts,u=l.at("path").text||`${n==="test"?"tests":"src/bin"}/${l.at("name").text}.rs`;return t.some(({path:p})=>p===_(e,u))||n==="test"&&c.some(p=>i.includes(p))?c:[]})),o=new Set(["default"]);for(let n of o)for(let l of r.at("features",n).texts)o.add(l);return ni(r).filter(n=>[...i,...a].includes(n)&&!o.has(n)&&!/nightly|^unstable$/.test(n))}function ni(e){let[t,s]=[e.at("features"),e.at("dependencies")],r=t.entries.flatMap(([,a])=>a.texts),i=s.keys.filter(a=>s.at(a,"optional").value===!0);return[...new Set([...t.keys,...i.filter(a=>!r.includes(`dep:${a}`))])]}async function Zc(e,t,s){let r=await s.read(e.path),i=r.split(`
`),a=Qc(e).flatMap(n=>oi(i,n)),o=(r.match(ai)??[]).filter(n=>/\btest\b/.test(n));return[...new Set([...a,...o,...await li(e.path,t,s)])].flatMap(Kc)}function Kc(e){let t=e.replace(zc,""),s=[...t.matchAll(/\bfeature\s*=\s*"([^"]+)"/g)].map(([,r=""])=>r);return/^#!?\[cfg\(\s*any\(/.test(t)?s.slice(0,1):s}function Qc({hunks:e}){let t=e.flatMap(({lines:s})=>s).filter(({sign:s})=>s==="+"||s==="-");return[...new Set(t.map(({line:s})=>s-1))]}function oi(e,t){let s=[],r=Number.POSITIVE_INFINITY;for(let i=Math.min(t,e.length-1);i>=0&&r>0;i--){let a=e[i]?.search(/\S/)??-1;if(a<0||a>=r)continue;r=a;let o=i;for(;o>0&&!/^[^/]*[;{}]\s*$/.test(e[o-1]??"");)o--;let n=e.slice(o,i+1).join(`
`);s.push(...n.match(ai)??[])}return s}async function li(e,t,s){let r=(await s.read(e)).match(/^#!\[cfg\([^\]]*\)\]/gm)??[],i=e.replace(/(\/mod)?\.rs$/,""),a=N(i);if(!(0,E.a)(t,a))return r;let o=new RegExp(`^\\s*(#\\[.*\\]\\s*)?(pub\\S* )?mod ${zi.posix.basename(i).replace(/\W/g,"_")};`),n=[`${a}.rs`,...["mod.rs","lib.rs","main.rs"].map(l=>_(a,l))];for(let l of n.filter(c=>s.has(c)&&c!==e)){let c=(await s.read(l)).split(`
`),u=c.findIndex(h=>o.test(h));if(u<0)continue;let p=/(^|\/)(lib|main)\.rs$/.test(l)?[]:await li(l,t,s);return[...r,...oi(c,u),...p]}return r}var ep=`toolchain=()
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
`,tp=`#!/bin/bash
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
`,sp=/^ +Running (?:unittests )?(\S+) \((?:\S*\/)?([^/\s]+)-[0-9a-f]+\)$/,rp=/^ +(Doc-tests \S+)$/,ip=/^#refuter (source|test) (.+)$/,ap=/^running (\d+) tests?$/,np=/^test (.+?) \.\.\. (ok|FAILED|ignored)(,|$)/,op=/^---- (.+) stdout ----$/,lp=/^error: (doc)?test failed/,cp={ok:"passed",FAILED:"failed",ignored:"skipped"},pp=class{#e=[];#t=ci("",null);#s=null;#r;#i=!1;#a=!1;#o=!1;#n;read(e){let t=sp.exec(e)??rp.exec(e),[,s,r=""]=ip.exec(e)??[],i=ap.exec(e);t?(this.#c(!1),this.#t=ci(Q(t.slice(1).join(" ")),t[2]?Q(t[2]):null)):s?this.#t[s==="source"?"sources":"listed"].push(Q(r)):i&&!this.#s?(this.#a=!0,this.#s={announced:Number(i[1]),tests:new Map}):e.startsWith("test result: ")?this.#c(!0):lp.test(e)&&!this.#r?this.#u():e.startsWith("error: could not compile")&&!this.#s?(this.#a=!0,this.#n??="the Rust tests do not compile"):this.#s&&this.#p(e,this.#s.tests)}finish(){return this.#c(!1),this.#a&&!this.#o?{tests:this.#e,whyIncomplete:this.#n}:null}#p(e,t){let[,s,r]=np.exec(e)??[],i=op.exec(e)?.[1];if(i||e==="failures:")this.#i=!0,this.#r=t.get(i??"");else if(this.#r){let a=this.#r.message??"";a.length<Me&&!e.startsWith("note: ")&&(this.#r.message=`${a}${e}
`)}else if(s){let a=Q(s.replace(/ - (should panic|compile( fail)?)$/,""));t.set(a,this.#l(a,cp[r]))}else this.#i&&this.#t.listed.includes(e.trim())&&!t.has(e.trim())&&t.set(Q(e.trim()),this.#l(e.trim(),"failed"))}#l(e,t){let{scope:s,binary:r,sources:i}=this.#t,a=Q(e.replace(/ \(line \d+\)/,"")),o=r?`${r} ${a}`:`doc ${a.replace(/ -$/,"").split(" ").at(-1)}`,n=up(a,i);return{name:a,scope:s,status:t,selector:{runner:"cargo",id:o},...n&&{file:n}}}#c(e){if(!this.#s)return;let{announced:t,tests:s}=this.#s,r=this.#t.listed.filter(i=>!s.has(i));if(e){for(let i of r)s.set(i,this.#l(i,"passed"));this.#o||=s.size<t}else this.#n="a Rust test binary crashed before its last test",r[0]&&s.set(r[0],{...this.#l(r[0],"failed"),hung:!0});for(let i of s.values())ue(this.#e,i),this.#t.failed||=i.status==="failed";this.#s=null,this.#r=void 0,this.#i=!1}#u(){this.#c(!1);let{scope:e,binary:t,sources:s,failed:r}=this.#t;if(this.#a=!0,r)return;let i=t?{runner:"cargo",id:t}:void 0;ue(this.#e,{name:e,scope:e,status:"failed",wholeScope:!0,message:"The test binary failed, and named no failed test.",file:s[0],selector:i})}};function ci(e,t){return{scope:e,binary:t,sources:[],listed:[],failed:!1}}function up(e,t){let[s]=t;if(s){for(let r=e.split("::").slice(0,-1);r.length>0;r=r.slice(0,-1)){let i=bs.posix.join(bs.posix.dirname(s),...r),a=[`${i}.rs`,`${i}/mod.rs`].find(o=>t.includes(o));if(a)return a}return s}}var fp={hooks({skip:e}){let t=e.filter(({runner:s})=>s==="cargo").map(({file:s,id:r})=>`${s}	${r}`);return{wrappers:{cargo:ep},files:{"cargo-runner":tp,"cargo-skips":Fe(t)}}},output:{program:"cargo",reader:()=>new pp}},hp={inherited:/^(RUST(DOC)?FLAGS|RUST_(BACKTRACE|MIN_STACK|TEST_THREADS)|RUSTUP_TOOLCHAIN)$/,homes:["RUSTUP_HOME"],parts:[["toolchains",/^(toolchains|settings\.toml|update-hashes|downloads|tmp)$/]],versionRecords:["toolchains","update-hashes","settings.toml"],manager:{variable:"RUSTUP_HOME",folder:".rustup",neededBy:/(^|\/)(Cargo\.toml|rust-toolchain(\.toml)?)$/,linked:["toolchains","update-hashes"],settings:{file:"settings.toml",adapt:e=>`auto_self_update = "disable"
${e.replace(/^auto_self_update\b.*$/m,"")}`}},async workflowSteps(e,t){let s=e.map(r=>Oe(["rust-toolchain.toml","rust-toolchain"],[r],t)??"");return[...new Set(s.map(N))].map(r=>{let i="- run: rustup toolchain install --no-self-update || rustup default stable";return r?`${i}
  working-directory: ${JSON.stringify(r)}`:i})}},dp=["dependencies","dev-dependencies","build-dependencies"],mp=["doctest","harness","autotests","test"],gp="test]|::test\\(|\\(test[),]|```",pi=/(^|(?<!(^|\/)src(\/.*)?)\/)tests\/[^/]+\.rs$/,wp=/^\s*#\[(\w+::)*(rs)?test\b/m,yp=/^#!\[cfg\((all\()?(windows|not\(unix\)|target_(os|arch) = "(?!linux|x86_64|aarch64))/m,bp={name:"Rust",runners:fp,tools:/\bcargo\b/,toolchain:hp,manifests:["Cargo.toml"],lockfiles:["Cargo.lock"],sources:/\.rs$/,keepsTestsApart:!0,buildFolders:/^target$/,testName:pi,holdsTest:(e,t)=>wp.test(t)&&!yp.test(t),sealed:!0,oneTest:[[/\bcargo\b/,"cargo test NAME"]],async discover(e){let t=async o=>[N(o),ne(await e.read(o))],s=new Map(await Promise.all(e.named(/^Cargo\.toml$/).map(t)));if(s.size===0)return[];let r=(await e.search(gp,["rs"])).map(({path:o})=>o),i=[...s.keys()],a=le(i,[...r,...e.paths.filter(o=>pi.test(o))]);return[...(0,Z.a)(i,o=>vp(o,s))].filter(([,o])=>!o.every(n=>e.isExcluded(n))).map(([o,n])=>{let l=n.filter(c=>a.get(c)?.length&&!e.isExcluded(c,c!==o));return kp(o,n,l,s)})},testSettings:[[/^Cargo\.toml$/,e=>mp.flatMap(t=>ne(e).find(t)).filter(({value:t})=>t===!1)]],env:({isSetup:e})=>e?{}:{CARGO_NET_OFFLINE:"true"},caches:({HOME:e,CARGO_HOME:t})=>["registry","git"].map(s=>({host:`${t||`${e}/.cargo`}/${s}`,home:`.cargo/${s}`}))};function vp(e,t){let s=P(e).find(n=>t.get(n)?.at("workspace").exists),r=t.get(s??e)?.at("workspace");if(s===void 0||s===e||!r||r.at("exclude").texts.some(n=>(0,E.a)(_(s,n),e)))return e;let i=mt(s,r.at("members").texts),a=n=>n===s||i(n);if(a(e))return s;let o=new Set([...t.keys()].filter(n=>(0,E.a)(s,n)&&a(n)));for(let n of o)for(let l of ui(n,s,t))o.add(l);return o.has(e)?s:e}function ui(e,t,s){let[r,i]=[s.get(e),s.get(t)];if(!r||!i)return[];let a=[r,...r.at("target").entries.map(([,n])=>n)],o=i.at("patch").entries.map(([,n])=>n);return a.flatMap(n=>dp.flatMap(l=>n.at(l).entries)).flatMap(([n,l])=>{let c=l.at("path").text;return c?[_(e,c)]:[...l.at("workspace").exists?[i.at("workspace","dependencies")]:[],...o].flatMap(u=>u.at(n,"path").texts).map(u=>_(t,u))})}function kp(e,t,s,r){let i=n=>r.get(n)?.at("package","name").text??"",a=r.get(e)?.at("workspace").exists,o=a?"cargo test --workspace":"cargo test";return{root:e,packages:t.map(n=>({path:n,names:[i(n),i(n).replaceAll("-","_")],dependsOn:ui(n,e,r),...ie(s.includes(n)&&o)})),manifests:[_(e,"Cargo.lock"),...t.map(n=>_(n,"Cargo.toml"))],async together(n,l){let c=n.map(({path:h})=>h).filter(i),u=(await Promise.all(c.map(h=>l?.head.read(_(h,"Cargo.toml"))))).some((h,m)=>h&&ne(h).at("package","name").text!==i(c[m]??""))||t.filter(i).every(h=>c.includes(h)),p=(0,x.d)(u?o:`cargo test ${(0,x.e)("--package",c.map(i))}`,l&&await Jc(c,r,l,h=>a?`${i(h)}/`:""));return{setupCommand:`${p} --no-run`,testCommand:p}}}}function de(e,t,s,{installsInto:r,...i}={}){return{name:e,sources:s,...i,async discover(a){let o=a.named(s).filter(l=>K(l)||/Tests?\/|\.t$/.test(l)),n=[...a.named(t),...a.named(/\.lock$/)];return[...le(a.foldersWith(t),o)].map(([l,c])=>({...Ae({path:l,dependsOn:[],tests:c.length>0?"guessed":"none",testCommand:null},n.filter(u=>N(u)===l)),installsInto:r}))}}}var xp=[de("Ruby",/^Gemfile$|\.gemspec$/,/\.rb$/,{installsInto:"vendor",lockfiles:["Gemfile.lock"],testMaterial:/_spec\.rb$/}),de("PHP",/^composer\.json$/,/\.php$/,{installsInto:"vendor",lockfiles:["composer.lock"]}),de(".NET",/\.(slnx?|[cf]sproj)$/,/\.(cs|fs)$/,{lockfiles:["packages.lock.json"],testMaterial:/[^/]\.Tests?\//,oneTest:[[/\bdotnet test\b/,"dotnet test --filter NAME"]]}),de("Elixir",/^mix\.exs$/,/\.exs?$/,{installsInto:"deps",lockfiles:["mix.lock"]}),de("Swift",/^Package\.swift$/,/\.swift$/,{lockfiles:["Podfile.lock"]}),de("Dart",/^pubspec\.yaml$/,/\.dart$/,{installsInto:".dart_tool",lockfiles:["pubspec.lock"]}),de("sbt",/^build\.sbt$/,/\.scala$/),de("Perl",/^(cpanfile|Makefile\.PL)$/,/\.(p[lm]|t)$/,{installsInto:"local"}),{name:"Nix",sources:/(?!)/,lockfiles:["flake.lock"],discover:async()=>[]}],X=[Dl,Jn,bp,Ro,Eo,An,Mo,qc,...xp],Ji=[...new Set(X.flatMap(({runners:e})=>e??[]))];function Ye(e){return X.filter(({tools:t})=>t?.test(e))}var vs=[...new Set(X.flatMap(({toolchain:e})=>e??[]))];function $e(e){return X.some(({sources:t})=>t.test(e))}function Yi(e){return X.some(({lockfiles:t})=>t?.includes(Pi.posix.basename(e)))}function $p(e,t){return X.some(({testName:s,holdsTest:r})=>s?.test(e)&&r?.(e,t))}var ls=/^(\.(?!github$).+|node_modules|site-packages|vendor(ed)?|_vendor|(third|3rd)[-_]?party|(__|test[-_]?)?fixtures?(__)?|test[-_]?data)$/i,_p=/^_?(examples?|samples?|demos?|playgrounds?|template|bench(es|marks?)?|fuzz(ing)?)$/i,Tp=/^_?(templates|docs?|extern(al)?|deps)$/i,Ep=/^(packages|apps|crates|libs|services|modules)$/,Sp=/^(tests?|specs?|__tests__|e2e|it|resources)$/;function Cp(e,t,s){let r=u=>s.filter(({manifests:p})=>p?.some(h=>e.has(_(u,h)))),i=u=>r(u).length>0,a=u=>P(N(u)).find(i),o=u=>e.has(_(u,"__init__.py")),n=new Map,l=u=>{if(!i(u))return!1;let p=m=>(0,E.a)(u,m)&&K(L(u,m))&&r(u).some(({sources:d})=>d.test(m))&&a(m)===u,h=n.get(u)??[...e].some(p);return n.set(u,h),h},c=(u,p,h=!1)=>{let m=P(u).filter(d=>!(0,E.a)(d,p));return m.findLast((d,k)=>{let[v,b]=[ks.posix.basename(d),ks.posix.basename(m[k+1]??"")];return ls.test(v)||Sp.test(b)&&!h?!0:v===".github"?!m.slice(0,k+1).some(l):Ep.test(b)?!1:_p.test(v)?!(o(d)&&o(N(d))):Tp.test(v)&&!o(d)&&!l(d)})};return{excludedFolderOf:c,isExcluded:(u,p)=>["",...t].every(h=>!(0,E.a)(h,u)||c(u,h,p)!==void 0),isSample(u,p){let h=L(p,N(u)),m=_(p,h.replace(/(^|\/)(src|lib|app|tests?|specs?|__tests__|e2e)\/.*/,"$1$2")),d=a(u)??p;return h.split("/").some(k=>ls.test(k))||c(m,p)!==void 0||c(d,p)!==void 0},testedPackageOf(u){let p=u.split("/").some(h=>ls.test(h))?void 0:a(u);return p!==void 0&&l(p)?p:void 0}}}async function Ap(e,t,s){let r=e.tree(t),i=(o,n,l=[])=>e.store.git(["grep","-z","-I",...o,"-f","-",t,"--",...l],{input:`${n.join(`
`)}
`}).catch(c=>c.message.endsWith("exit status 1")?"":Promise.reject(c)),a=o=>o.slice(t.length+1);return xs(r,s,{async search(o,n){let l=n.map(c=>`*.${c}`);return[...(await i(["-o","-E"],[o],l)).matchAll(/([^\0]+)\0(.*)\n/g)].map(([,c="",u=""])=>({path:a(c),text:u}))},mentioning:async o=>o.length>0?(0,se.e)(await i(["-l","-w","-F"],o)).map(a):[],links:()=>r.links()})}var Rp={search:async()=>[],mentioning:async()=>[],links:async()=>[]};async function xs(e,t,s=Rp){let r=await e.list(),i=new Set(r),a=r.map(u=>Mi.posix.basename(u)),o=u=>r.filter((p,h)=>u.test(a[h]??"")),n=Cp(i,t,X),l=u=>{if(u instanceof ee.b&&u.reason==="too-large")return"";throw u},c=async u=>i.has(u)&&await e.read(u).catch(l)||"";return{paths:r,has:u=>i.has(u),read:c,readIn:(u,...p)=>Promise.all(p.map(h=>c(_(u,h)))),async where(u,p){let h=await Promise.all(u.map(c));return u.filter((m,d)=>p(m,h[d]??""))},named:o,foldersWith:u=>[...new Set(o(u).map(N))].filter(p=>!n.isExcluded(p)).sort(),...n,...s}}var Op=(0,M.e)((0,Ze.a)(),1);function fi(e,t,s){return{...e,ecosystem:t,group:s,dependencies:[],imported:[],also:[]}}async function $s(e,t){let s=X.map(async a=>(await a.discover(e,t)).flatMap(o=>o.packages.map(n=>fi(n,a,o)))),r=(await Promise.all(s)).flat(),i=(0,Z.a)(r,({path:a})=>a);for(let a of r){a.imported=a.imports?.flatMap(o=>i.get(o)??[])??[];for(let o of new Set(a.dependsOn)){if(o===a.path)continue;let n=i.get(o)??[],l=n.filter(({ecosystem:c})=>c===a.ecosystem);a.dependencies.push(...l.length>0?l:n),n.length===0&&a.also.push(`${o}/**`)}}return r}function Np(e,t){let s=(n,l)=>n.paths.some(c=>(0,E.a)(l,c));for(let n of e.base){let l=ve(n,e.head);n.installs&&!s(t.base,n.path)?n.onlyOn="head":(n.installs||!l)&&!s(t.head,n.path)||!l&&jp(n,e.head,t)?n.onlyOn="base":l&&n.testCommand&&(n.testCommand=n.ecosystem.commandForBoth?.(n,l)??n.testCommand)}let r=n=>(ve(n,e.base)?.tests??"none")==="none"&&!t.base.named(n.ecosystem.sources).some(l=>(0,E.a)(n.path,l)&&K(l)),i=n=>!!n.buildCommand&&!ve(n,e.base)?.buildCommand,a=e.head.filter(n=>!n.installs&&(n.tests==="none"?i(n):r(n))).map(n=>{let l=n.group.together&&e.base.find(c=>me(c)===me(n))?.group;return{...n,group:l??n.group,onlyOn:"head"}}),o=n=>n.onlyOn==="head"&&!s(t.head,n.path);return[...e.base.filter(n=>!o(n)),...a]}function jp({path:e,group:t,ecosystem:s},r,{base:i,head:a}){if(!t.manifests.some(l=>N(l)===e&&i.has(l)&&!a.has(l)))return!1;let o=r.filter(l=>l.ecosystem===s&&(0,E.a)(e,l.path)),n=l=>(0,E.a)(e,l)&&!o.some(c=>(0,E.a)(c.path,l));return!a.named(s.sources).some(l=>K(l)&&n(l))}function ve(e,t){return t.find(({path:s,ecosystem:r})=>s===e.path&&r===e.ecosystem)}function me({ecosystem:e,group:t}){return`${e.name} ${t.root}`}function cs(e,t){let s=new Set,r=i=>s.has(i)?[]:(s.add(i),[...t(i).flatMap(r),i]);return e.flatMap(r)}var Fp=class{packages;#e;#t;#s;constructor(e){this.packages=e,this.#e=(0,Z.a)(e,({path:s})=>s);let t=e.flatMap(s=>[...s.dependencies,...s.imported].map(r=>({used:r,user:s})));this.#t=(0,Z.a)(t,({used:s})=>s),this.#s=e.filter(({also:s})=>s.length>0).map(s=>({watcher:s,matches:(0,Op.default)(s.also.flatMap(Mp),{dot:!0})}))}nearest(e){return this.#e.get(P(e).find(t=>this.#e.has(t))??"")??[]}holdersOf(e){let t=P(e).flatMap(s=>this.#e.get(s)??[]);return t.filter(s=>!s.ecosystem.sealed||s===t.find(({ecosystem:r})=>r===s.ecosystem))}watchersOf(e){return this.#s.filter(({matches:t})=>t(e)).map(({watcher:t})=>t)}usersOf(e){let t=this.nearest(e).flatMap(s=>this.membersOf(s));return this.withDependents([...this.holdersOf(e),...this.watchersOf(e),...t])}membersOf(e){return this.packages.filter(t=>t.group===e.group&&t!==e&&(0,E.a)(e.path,t.path))}withDependents(e){return cs(e,t=>this.#t.get(t)?.map(({user:s})=>s)??[])}};function Mp(e){let t=e.replace(/^\.?\/|\/$/g,"")||"**";return[t,`${t}/**`]}async function hi(e,t,s,r){let i=new Set,[a,o]=[new Set(e),new Set],n=new Set(s.packages.flatMap(({path:p})=>P(p))),l=new Set(s.packages.flatMap(({path:p})=>P(p).slice(1))),c=p=>{let h=P(p).findLast(m=>!n.has(m));return h&&l.has(P(h)[1]??"")?[_s.posix.parse(h).name]:[]},u=(p,h)=>p.tests==="none"&&!$e(h)&&!e.includes(h)&&s.membersOf(p).length>0;for(let p=e;p.length>0;){let h=p.flatMap($=>s.holdersOf($).filter(O=>!u(O,$))),m=p.flatMap($=>s.watchersOf($));for(let $ of s.withDependents([...t,...h,...m]))i.add($);if(s.packages.every($=>i.has($)))break;let d=[...[...i].flatMap(({path:$,names:O=[]})=>[_s.posix.basename($),...O]),...p.filter($=>$e($)||e.includes($)).flatMap(c)],k=[...new Set(d)].filter($=>$&&!o.has($)),v=$=>p.some(O=>(0,E.a)($,O))||[...i].some(({path:O})=>(0,E.a)($,O))||s.nearest($).some(O=>i.has(O)&&!l.has(O.path)),[b,g]=await Promise.all([r.mentioning(k),r.links()]),S=g.filter(({target:$})=>v($)).map(({path:$})=>$);p=[...new Set([...b,...S])].filter($=>!a.has($));for(let $ of k)o.add($);for(let $ of p)a.add($)}return i}var di=/^(\.github\/|\.changeset\/|CHANGELOG[^/]*$)/,Pp=/(^|\/)(\.[^/]+|[^/]+\.config\.\w+|setup\.py|noxfile\.py)$/;function ps(e){let t=e.filter(({tests:a})=>a==="declared"),s=(a,o)=>a.ecosystem.wraps?(0,E.a)(o.path,a.path)||(0,E.a)(a.path,o.path):(0,E.a)(o.path,a.path)&&(o.ecosystem===a.ecosystem||!!o.installs),r=e.filter(a=>a.tests==="guessed"&&!t.some(o=>s(a,o))),i=[...(0,Z.a)(r,({path:a})=>a).values()].flatMap(a=>a.find(({ecosystem:o})=>o.wraps)??a);return[...t,...i,...e.filter(({tests:a})=>a==="lint")]}async function Ip({files:e,head:t},s){let r=new Fp(s),i=[...new Set(e.flatMap(({path:g,basePath:S})=>[g,S]))],a=i.every(g=>di.test(g)),o=i.filter(g=>a||!di.test(g)),n=new Set([...ps(s),...o.flatMap(g=>Dp(g,r))]),l=(g,S)=>g.some($=>n.has($)&&$.tests!=="lint"&&mi($,S)),c=i.filter(g=>!l(r.usersOf(g),g)&&r.nearest(g)[0]?.path),u=[...await hi(c,[],r,t)],p=g=>l([...r.usersOf(g),...c.includes(g)?u:[]],g),h=[...new Set(o.flatMap(g=>r.nearest(g)))].flatMap(({path:g,group:S})=>s.filter($=>(0,E.a)(g,$.path)&&(n.has($)||$.group===S))),m=await hi(i,h,r,t),d=i.length===0||!o.every(p),k=s.filter(g=>n.has(g)&&(d||m.has(g))),v=g=>{if(!$e(g)||Pp.test(g)||r.watchersOf(g).length>0)return!1;if(!t.isExcluded(N(g)))return!p(g);let S=t.testedPackageOf(g);return S!==void 0&&t.isExcluded(S)&&!k.some($=>$.path===S)},b=e.filter(({status:g})=>g!=="deleted").map(({path:g})=>g);return{tested:k,touched:m,unreached:b.filter(v)}}function Dp(e,t){let s=t.nearest(e);return s.some(r=>r.tests==="declared"&&mi(r,e))?[]:s.filter(({ecosystem:r,tests:i})=>r.wraps&&i==="guessed")}function mi({ecosystem:e,compilesNative:t},s){return!$e(s)||e.sources.test(s)||!!(t||e.wraps)}function Lp({files:e,head:t}){let s=i=>X.find(({sources:a})=>a.test(i))?.leavesOut,r=e.filter(({status:i})=>i!=="deleted").map(({path:i})=>i);return t.where(r.filter(s),(i,a)=>s(i)?.(i,a))}async function Hp({tested:e,touched:t},s,r,i){let a=[...(0,Z.a)(e,n=>n.group.together?n.group:n).values()],o=async n=>{let[l]=n,{group:c,installs:u,ecosystem:p}=l,{covers:h,onlyOn:m}=c.together?Up(n,s,t):{covers:n,onlyOn:l.onlyOn},d=gi(l),k=u??(p.wraps?s.filter($=>$.path===d):h),v=n.find($=>$.setting)?.setting,b=c.together?(await c.together(h,i)).testCommand:Wp(l),g={name:Gp(d,l,s),path:d,testCommand:r.testCommand==="none"?null:b,testReports:v?.testReports??r.testReports,source:v?.testCommand||r.testCommand?"settings":"manifests",...m&&{onlyOn:m}},S=v?.setupCommand?{cwd:v.path,command:v.setupCommand}:Bp(r,l);return{project:g,covers:h,uses:k,givenSetup:S}};return Vp(await Promise.all(a.map(o)))}function qp(e,t){return e.map(s=>{let{path:r,onlyOn:i,testCommand:a}=s.project,o=e.find(({project:n})=>i==="base"&&n.onlyOn==="head"&&n.path===t.moves.get(r)&&t.explain(a??"",n.testCommand??""));return o?{...s,project:{...s.project,name:o.project.name}}:s})}function gi({group:e,path:t}){return e.together?e.root:t}function Up(e,t,s){let r=t.filter(({group:n})=>n===e[0]?.group),i=e[0]?.onlyOn;if(e.some(n=>n.onlyOn)&&r.some(n=>n.onlyOn!==i))return{covers:r};let a=r.every(n=>n.tests==="none"||e.includes(n)),o=n=>a||n.onlyOn===i&&s.has(n);return{covers:r.filter(n=>e.includes(n)||!n.isOff&&o(n)),onlyOn:i}}function Wp({path:e,installs:t,testCommand:s}){let r=t?.find(({group:i})=>i.root===e&&i.activation)?.group.activation;return r&&s&&!s.includes("~/venvs/")?`${r}; ${s}`:s}function Bp({setupCommand:e,workingDirectory:t},s){let r=Ye(e??""),i=r.length>0&&s.ecosystem.tools&&!r.includes(s.ecosystem);return e===void 0||i?void 0:{cwd:t,command:e}}function Gp(e,t,s){let r=s.filter(({tests:i,ecosystem:a})=>i==="declared"&&a!==t.ecosystem).some(i=>gi(i)===e);return`${e||"."}${r?` (${t.ecosystem.name})`:""}`}function Vp(e){return e.map((t,s)=>{let{name:r}=t.project,i=e.slice(0,s).filter(({project:a})=>a.name===r).length;return i===0?t:{...t,project:{...t.project,name:`${r} (${i+1})`}}})}function us(e,t){let s=e.map(n=>n.group.together?n:ve(n,t)??n),r=({group:n,ecosystem:l},c)=>c.filter(u=>u.group===n?!n.together:l.linksPackages&&u.ecosystem===l),i=cs(s,n=>r(n,[...n.dependencies,...n.imported])),a=cs(i,n=>r(n,n.dependencies)),o=t.filter(n=>n.path===n.group.root&&n.buildCommand&&a.some(({group:l})=>l===n.group));return[...new Set([...a,...o])]}async function Xp(e,t){let{repository:s,revisions:r,ignored:i,packages:a,drafts:o}=t,n=r.uncommitted?r.head:await s.find("HEAD"),{folders:l,...c}=await zp(e,n,t),[u,p]=[[],[]],h=o.some(({givenSetup:d})=>d&&d.command!=="none"),m=r[e]===r.head&&n===r.head;for(let d of i.filter(k=>!l.includes(k))){let k=[...a.base,...a.head].filter(({path:v,ecosystem:b})=>(0,E.a)(v,d)&&b.buildFolders?.test(Ie.posix.basename(d)));k.length!==0&&(m&&await Yp(d,k,t)?u.push(d):h&&p.push(d))}return{folders:[...l,...u],builds:u,emptied:p,...c}}async function zp(e,t,s){let{revisions:r,ignored:i,isConfined:a,packages:o,drafts:n}=s,l=n.map(d=>({draft:d,groups:us(d.uses,o[e]).map(me)})),c=n.some(({covers:d})=>d.some(k=>k.setting)),u=[],[p,h]=[new Set,new Set],m=null;for(let[d,k]of(0,Z.a)([...o.base,...o.head],me)){let[v]=k,b=l.filter(({groups:C})=>C.includes(d)),g=i.filter(C=>k.some(D=>wi(C,D.path,D))),S=b.some(({draft:C})=>C.givenSetup?.command==="none");if(b.length===0&&!c||g.length===0&&!S)continue;let $=await Jp(r[e],t,k,s),O=e==="base"&&r.base!==r.head&&(S||b.length===0);if($&&!O){h.add(d);continue}u.push(...g),m??=$&&`${$}, and base ran with the installed dependencies`,a&&g.some(C=>wi(C,v.group.root,v))&&p.add(d)}return{folders:u,installed:p,withheld:h,stale:m}}function wi(e,t,{group:s}){return s.installsInto!==void 0&&(0,E.a)(_(t,s.installsInto),e)}async function Jp(e,t,s,{repository:r,revisions:i}){if(t===null)return"no commit is checked out";let a=[...new Set(s.map(({group:l})=>l))];if((e!==t||i.uncommitted)&&a.some(l=>l.installCopiesSource))return"the install copied the workspace's code";if(e===t)return null;let o=[e,t].map(l=>r.tree(l)),n=s[0]?.ecosystem.dependencyPart;for(let l of new Set(a.flatMap(c=>c.manifests))){let[c,u]=await Promise.all(o.map(h=>h.objectAt(l)));if(c===u)continue;let p=o.map(async h=>n?.(Ie.posix.basename(l),await h.read(l)??""));if(!await Promise.all(p).then(([h,m])=>n&&(0,Ki.isDeepStrictEqual)(h,m),()=>!1))return`the change edits the dependencies in ${l}`}return null}async function Yp(e,t,s){let{repository:r,revisions:i}=s,a=t.reduce((h,{path:m})=>m.length>h.length?m:h,""),o=h=>(0,E.a)(a,h)&&!K(h)&&t.some(({ecosystem:m})=>m.sources.test(h)),n=["status","--porcelain","-z","--no-renames","--untracked-files=no"];if((i.uncommitted?[]:(0,se.e)(await r.workspace.git(n))).some(h=>o(h.slice(3))))return!1;let l=async h=>(await(0,Zi.lstat)((0,Ie.join)(r.root,h)).catch(()=>null))?.mtimeMs??0,c=(await r.tree(i.head).list()).filter(o),u=new Set(c.map(N).filter(h=>h!==a)),p=(await Promise.all([...c,...u].map(l))).reduce((h,m)=>Math.max(h,m),0);for await(let{path:h}of(0,Fi.a)((0,Ie.join)(r.root,e)))if(await l(e+h)>=p)return!0;return!1}var Zp={name:"settings",sources:/(?:)/,discover:async()=>[]};function Kp(e,t){let{workingDirectory:s,testCommand:r,testReports:i,projects:a}=t,o=a.map(h=>Qp(h,e)),n=r!==void 0&&r!=="none",l=n||i.length>0&&o.length===0?[{path:s,testCommand:n?r:void 0,testReports:i,also:["**"]}]:[],c=[...l,...o].map(h=>eu(h,e)),u=c.filter(h=>h.testCommand!==void 0||_t(h,e).length===0);for(let h of c.filter(m=>!u.includes(m)))for(let m of _t(h,e)){let d={...h,setupCommand:h.setupCommand??m.setting?.setupCommand};Object.assign(m,{setting:d,tests:"declared",also:[...m.also,...h.also??[]]})}let p=u.filter(h=>h.testCommand!=="none").map(h=>yi(h,e));for(let h of e.filter(({setting:m})=>!m))(u.some(m=>bi(m,h))||l.length>0||!(0,E.a)(s,h.path))&&Object.assign(h,{tests:"none",testCommand:null,isOff:!0});return[...e,...p]}function yi(e,t){let{path:s,testCommand:r=null,also:i=[]}=e,a=[s,...(0,x.f)(r??"").map(c=>_(s,c))],o=t.filter(c=>a.includes(c.path)||c.group.root===s),n=Ye(r??""),l={path:s,dependsOn:[],tests:"declared",testCommand:r};return{...fi(l,Zp,Ae(l,[])),dependencies:t.filter(c=>bi(e,c)),also:i,setting:e,installs:o.filter(({ecosystem:c,tests:u})=>n.length>0?n.includes(c):u==="declared"||!o.some(p=>p.tests==="declared")||c.linksPackages)}}function bi({path:e,testCommand:t=""},s){let r=t!==""&&Ye(t).length===0;return s.path===e||s.group.root===e||r&&(0,E.a)(e,s.path)}function _t({path:e,ecosystem:t},s){let r=s.filter(a=>a.testCommand&&(a.path===e||a.group.root===e)).filter(a=>!t||a.ecosystem===t),i=r.filter(({tests:a})=>a==="declared");return i.length>0?i:[...r.filter(({tests:a})=>a==="guessed"),...r].slice(0,1)}function Qp(e,t){let s=_t(e,t).find(({testCommand:r})=>r===e.testCommand);return s?{...e,testCommand:void 0,ecosystem:s.ecosystem}:e}function eu(e,t){let[s]=_t(e,t);if(e.testCommand!==void 0||!e.testReports?.length||!s||s.group.together)return e;let r=s.group.root===e.path&&s.group.packages.length>1;return{...e,testCommand:r&&s.group.testAllCommand||s.testCommand||void 0}}var vi=/^((.*\/)?(node|tsx|ts-node|bun|deno|python[\d.]*|ruby|php|perl)|run|exec|-c|--config)$/;async function tu(e,t,{base:s,head:r}){let i=t.filter(({onlyOn:c})=>!c),a=await Promise.all(i.map(c=>su(c,s,r))),o=c=>(c.endsWith(".sh")||!K(c))&&a.some(({named:u,run:p})=>$e(c)?p.includes(c):u.some(h=>st.posix.basename(h)===st.posix.basename(c))),n=e.map(async({path:c,basePath:u})=>{if(t.some(k=>k.onlyOn&&k.path&&(0,E.a)(k.path,c)))return!1;if(o(u)||a.some(({edited:k})=>k.includes(u)))return!0;let p=X.flatMap(({testSettings:k=[]})=>k),[h,m]=p.find(([k])=>k.test(st.posix.basename(u)))??[];if(!h||!m)return!1;let d=h.test(st.posix.basename(c))?await r.read(c):"";return!(0,Ts.isDeepStrictEqual)(m(await s.read(u)),m(d))}),l=await Promise.all(n);return e.filter((c,u)=>l[u]).map(({path:c})=>c)}async function su(e,t,s){let{path:r,testCommand:i,source:a}={...e,...e.onBase},o=i??"",n=(0,x.f)(o),l=[];for(let{manifest:c,stepsRunBy:u}of X.flatMap(({scripts:p})=>p??[])){let p=_(r,c),h=[...new Set(u(o,await t.read(p)))],m=[...new Set(u(o,await s.read(_(e.path,c))))];(0,Ts.isDeepStrictEqual)(h,m)||l.push(p),a==="manifests"&&(n=n.filter(d=>_(r,d)!==p)),n.push(...h.flatMap(x.f).filter(d=>d.endsWith(".sh")))}return{named:n,run:ru(o,r),edited:l}}function ru(e,t){let s=t;return e.split(/[;&|()\n]+/).flatMap(r=>{let i=(0,x.f)(r.replace("--config=","--config ")).filter(a=>vi.test(a)||!/^-|^\w+=/.test(a));return i[0]==="cd"&&(s=_(s,i[1]??"")),i.filter((a,o)=>o===0||vi.test(i[o-1]??"")).map(a=>_(s,a))})}function iu(e,{PATH:t=""}){for(let s of t.split(at.delimiter).filter(Boolean))try{return!(0,Qi.realpathSync)((0,at.join)(s,e)).includes("/corepack/")}catch{}return!1}function au(e,t,s,r){let i=e.map(({project:u,givenSetup:p})=>`${u.testCommand} ${p?.command}`),a=[...Ye(i.join(`
`)),...t.map(({ecosystem:u})=>u)],o=X.filter(u=>a.includes(u)),n=e.flatMap(({uses:u})=>u).flatMap(({group:u})=>u.programs??[]),l=s===null?[]:n.map(u=>(0,at.join)(s,u)),{HOME:c}=r;return{env(u){let p=o.map(m=>m.env?.(u)??{}),h=[...new Set([...p.flatMap(({PATH:m})=>m?.split(":")??[]),...l])].join(":");return Object.assign({},...p,h&&{PATH:h})},options:u=>Object.assign({},...o.map(p=>p.options?.(u))),caches:c?o.flatMap(u=>u.caches?.({...r,HOME:c})??[]):[]}}async function nu(e,t){let{side:s,files:r,packages:i,changed:a,settings:o}=t,n=({onlyOn:d=s})=>d===s,l=new Map(e.flatMap(({covers:d,project:k})=>d.filter(n).map(v=>[v,k.name]))),c=(0,Z.a)(i.filter(n),({path:d})=>d),u=o.projects.filter(({testCommand:d})=>d==="none").map(({path:d})=>d),p=new Set(a.map(({path:d})=>d)),h=d=>{let k=P(d).find(C=>u.includes(C)),v=P(N(d)).filter(C=>(0,E.a)(k??"",C)).map(C=>c.get(C)??[]),b=C=>v.map(D=>ou(D.filter(C),d)).find(Boolean),g=b(({tests:C})=>C==="declared")??b(C=>l.has(C));if(g)return r.isSample(d,g.path)?void 0:l.get(g);if(k!==void 0)return;let S=b(()=>!0),$=[...l.keys()].find(({group:C})=>C===S?.group&&C.root===S.path);if($)return r.isSample(d,$.group.root)?void 0:l.get($);let{workingDirectory:O}=o;return s==="head"&&p.has(d)&&(0,E.a)(O,d)&&!r.isSample(d,O)?[...l.values()][0]:void 0},m=r.paths.filter(d=>X.some(({testName:k})=>k?.test(d)));return(0,Z.a)(await r.where(m.filter(h),$p),d=>h(d)??null)}function ou(e,t){let s=({ecosystem:r,testCommand:i})=>[r,...Ye(i??"")].some(({testName:a})=>a?.test(t));return e.find(s)??e.find(({ecosystem:r,testCommand:i})=>i&&!r.tools)}var lu=class{moves=new Map;files;#e=new Map;constructor(e,t){let s=t.filter(({status:n})=>n==="deleted"||n==="renamed"),r=new Map(t.filter(({status:n})=>n==="added"||n==="renamed").map(n=>[n.path,n])),i=e.head.filter(n=>!ve(n,e.base));for(let n of e.base){let l=({path:m})=>s.filter(({basePath:d})=>r.has(xi(d,n.path,m))).length,c=()=>i.filter(m=>m.ecosystem===n.ecosystem&&l(m)>0).sort((m,d)=>l(d)-l(m))[0],u=ve(n,e.head)??c();if(!u)continue;u.path!==n.path&&this.moves.set(n.path,u.path);let[p,h]=[ki(n),ki(u)];for(let[m,d]of p.entries()){let k=h[m];d&&k&&!h.includes(d)&&!p.includes(k)&&this.#e.set(d,k)}}let a=n=>this.#t(n.basePath).map(l=>r.get(l)).find(l=>n.status==="deleted"&&l?.status==="added"),o=new Set(t.map(a));this.files=t.flatMap(n=>{let l=a(n)?.path;return o.has(n)?[]:l?{...n,path:l,status:"renamed"}:n})}explain(e,t){let[s=[],r=[]]=[e,t].map(i=>i.split(`
`));return s.length!==r.length?!1:s.every((i,a)=>i===r[a]||this.#s(i)===r[a])}async followers(e){if(this.moves.size+this.#e.size===0)return[];let t=async({path:r,basePath:i,kind:a})=>{if(!this.explain(i,r)&&!this.#t(i).includes(r))return!1;if(await e.base.objectAt(i)===await e.head.objectAt(r))return r!==i;let[o,n]=await Promise.all([e.base.read(i),e.head.read(r)]).catch(()=>[]);return a==="text"&&!!(o&&n&&this.explain(o,n))},s=await Promise.all(this.files.map(t));return this.files.flatMap(({path:r,basePath:i},a)=>s[a]?[r,i]:[])}#t(e){return[...this.moves].map(([t,s])=>xi(e,t,s))}#s(e){let t=[...this.#e.keys()].sort((s,r)=>r.length-s.length).map(s=>s.replace(/\W/g,"\\$&")).join("|");return e.replace(new RegExp(`(?<![\\w-])(${t})(?![\\w-])`,"g"),s=>this.#e.get(s)??s)}};function ki({path:e,names:t=[]}){return[e,ea.posix.basename(e),...t]}function xi(e,t,s){return(0,E.a)(t,e)?_(s,L(t,e)):""}var cu=/\b(install|ci|i|sync|download|restore)\b/;async function pu(e,t,s){let{side:r,packages:i,borrowed:a}=s,o=({onlyOn:b=r})=>b===r,n=e.filter(({project:b})=>o(b));if(n.length===0)return[];let l=new Map(n.map(b=>[b,us(b.uses,i[r])])),c=b=>n.filter(g=>l.get(g)?.some(S=>b.includes(S))),u=b=>c(b).filter(({givenSetup:g})=>!g),p=b=>b.map(({project:g})=>g.name),h=a.emptied.map(x.a).join(" "),m=ke([],"",h&&`mkdir -p -- ${h}`),d=[],k=new Set([...[...l.values()].flat(),...us(t.filter(o),i[r])]);for(let b of(0,Z.a)([...k],({group:g})=>g).values()){let[g,S]=[c(b),u(b)],{group:$}=b[0],O=g.some(({givenSetup:C})=>cu.test(C?.command??""));if(S.length>0||g.length===0){let C=p(S.length>0?S:n);d.push(...await $i(C,b,s));for(let D of b){let z=p(u([D]));d.push(...uu(z.length>0?z:C,D,i.base))}d.push(...ke([],$.root,$.warmCommand))}else a.withheld.has(me(b[0]))&&!O&&m.push(...await $i([],b,s))}let v=[...(0,Z.a)(n,({givenSetup:b})=>JSON.stringify(b)).values()].flatMap(b=>{let{cwd:g="",command:S="none"}=b[0].givenSetup??{};return ke(p(b),g,S!=="none"&&S)});return[...m,...v,...d]}async function $i(e,t,s){let r=t[0],{group:i}=r;if(i.together)return ke(e,i.root,(await i.together(t,s.change)).setupCommand);if(s.borrowed.installed.has(me(r)))return ke(e,i.root,i.toolCommand);let a=c=>(0,x.c)(c.toolCommand,c.installCommand?.(t)),o=s.packages.base.find(c=>me(c)===me(r))?.group??i,n=a(o),l=a(i);return[...ke([],i.root,n!==l&&n),...ke(e,i.root,l)]}function uu(e,t,s){return[...new Set([ve(t,s)?.buildCommand,t.buildCommand])].flatMap(r=>r?{projects:e,cwd:t.path,command:r,optional:!0}:[])}function ke(e,t,s){return s?[{projects:e,cwd:t,command:s,...e.length===0&&{optional:!0}}]:[]}function _i(e,t){let s=e.map(({cwd:r,command:i})=>{let a=e.length>1&&/[\n#]/.test(i)?`(
${i}
)`:i;return r===t?a:`(cd ${(0,x.a)(L(t,r))} && ${a})`});return(0,x.c)(...s)}async function Es(e){let{repository:t,revisions:s,files:r,ignored:i,settings:a,env:o}=e,n=a.sandbox!=="none",l=await je(j=>fu(s[j],e)),c={base:l.base.files,head:l.head.files},u={base:l.base.packages,head:l.head.packages},p=r&&{files:r,head:c.head},h=r??[],m=Np(u,c),d=new lu(u,h),k=await hu(p,m,a),v=qp(await Hp(k,m,a,p),d),b={repository:t,revisions:s,ignored:i,isConfined:n,packages:u,drafts:v},g=await je(j=>Xp(j,b)),S=a.setupCommand===void 0?du(k.touched,c.base):[],$=await je(j=>pu(v,S,{side:j,packages:u,borrowed:g[j],change:p})),O=await je(j=>nu(v,{side:j,files:c[j],packages:m,changed:h,settings:a})),C=[...(0,Z.a)(v,({project:j})=>j.name).values()].map(j=>mu(j,$,O)),D=await d.followers(await je(j=>t.tree(s[j]))),z=d.files.filter(({path:j})=>!D.includes(j)),qe=p&&C.every(({source:j})=>j==="manifests")?await Lp(p):[];return{projects:C,leftOut:ps(m).filter(j=>!k.tested.includes(j)).length,unreached:a.testCommand==="none"?[]:[...new Set([...k.unreached,...qe])],sides:await je(j=>({borrowed:g[j].folders,builds:g[j].builds,setup:$[j]})),environment:au(v,m,n?t.root:null,o),staleBase:g.base.stale,editedScripts:await tu(z,C,c),merelyRenamed:D}}async function je(e){let[t,s]=await Promise.all([e("base"),e("head")]);return{base:t,head:s}}async function fu(e,{repository:t,ignored:s,settings:r,env:i}){let{workingDirectory:a,projects:o,sandbox:n}=r,l=await Ap(t,e,[a,...o.map(({path:u})=>u)]),c={hasProgram:u=>iu(u,i),root:t.root,installed:n==="none"?[]:s,workingDirectory:a};return{files:l,packages:Kp(await $s(l,c),r)}}async function hu(e,t,s){let r=e?await Ip(e,t):{tested:ps(t),touched:new Set,unreached:[]};return r.tested.length>0||s.projects.some(({testCommand:i})=>i==="none")?r:{...r,tested:[yi({path:s.workingDirectory},t)],unreached:[]}}function du(e,t){return[...e].filter(({path:s,tests:r,isOff:i,buildCommand:a})=>r==="none"&&!i&&!t.isExcluded(s)&&a)}function mu(e,t,s){let r=h=>e.find(({project:m})=>m.onlyOn===h)?.project,[i,a]=[r("base"),r("head")],o=a??e[0].project,{name:n,path:l,onlyOn:c="base"}=o,u=t[c].filter(({projects:h})=>h.includes(n)),p=u.filter(({optional:h})=>h);return{...o,...i&&a&&{onlyOn:void 0,onBase:{path:i.path,testCommand:i.testCommand}},setupCommand:_i(u,l),buildCommand:_i(p,l),testFiles:{base:s.base.get(n)??[],head:s.head.get(n)??[]}}}var gu={A:"added",D:"deleted",R:"renamed"},Ti="Split it into smaller changes.";async function Ss({store:e},t,s){let r=(...n)=>e.git(["diff-tree","-r","--find-renames",...n,t,s],{config:[["core.quotePath","false"]],limit:{bytes:E.f.diffBytes,message:`The diff is larger than ${E.f.diffBytes/1048576} MB. ${Ti}`}}),i=wu((0,se.e)(await r("--raw","-z")));if(i.length>E.f.changedFiles){let n=`The change touches ${i.length} files, and the limit is ${E.f.changedFiles}.`;throw new ee.b("too-large",`${n} ${Ti}`)}let a=(await r("--patch")).split(/(?<=\n)(?=diff --git )/),o=0;return i.map(({mode:n,changedType:l,...c})=>{let u=a.slice(o,o+(l?2:1)).map(yu);o+=u.length;let[p,h]=[u.flatMap(d=>d.header),u.flatMap(d=>d.hunks)],m=d=>h.flatMap(({lines:k})=>k.filter(v=>v.sign===d)).length;return{...c,kind:bu(n,p),addedLines:m("+"),deletedLines:m("-"),header:p,hunks:h}})}async function ra(e,t,s){if(!(await e.tree(t).list()).some(i=>i.endsWith(".gitattributes"))||s.length===0)return new Set;let r=await(await(0,fe.b)(e.store,t)).attributes(["linguist-generated"],s);return new Set(s.filter((i,a)=>["set","true"].includes(r[a]?.[0]??"")))}function wu(e){let t=[];for(let s=0;s<e.length;){let[r="",i="",,,[a=""]=""]=(e[s++]??"").slice(1).split(" "),o=e[s++]??"";t.push({basePath:o,path:a==="R"?e[s++]??"":o,status:gu[a]??"modified",mode:a==="D"?r:i,changedType:a==="T"})}return t}function yu(e){let t=[],s=[],r=0;for(let i of e.split(`
`).slice(0,-1)){let a=i.match(/^@@ \S+ \+(\d+)/)?.[1],o=s.at(-1);if(a)s.push({header:i,lines:[]}),r=Math.max(1,Number(a));else if(o){let n=i[0];o.lines.push({sign:n,text:i.slice(1),line:r}),(n===" "||n==="+")&&r++}else/^(index|---|\+\+\+) /.test(i)||t.push(i)}return{header:t,hunks:s}}function bu(e,t){return e===I.d.symlink?"symlink":e===I.d.submodule?"submodule":t.some(s=>s.startsWith("Binary files "))?"binary":"text"}var vu=class{#e=[];#t=new Set;async take(e,t,s){t.throwIfAborted();let r={alone:e,begin(){}},i=()=>{};try{return await new Promise((a,o)=>{r.begin=a,i=()=>o(t.reason),t.addEventListener("abort",i),this.#e.push(r),this.#s()}),await s()}finally{t.removeEventListener("abort",i),this.#t.delete(r)||this.#e.splice(this.#e.indexOf(r),1),this.#s()}}#s(){for(let e=this.#e[0];e;e=this.#e[0]){if(this.#t.size>0&&[e,...this.#t].some(({alone:t})=>t))return;this.#e.shift(),this.#t.add(e),e.begin()}}},Ei=256*1024,ku=`
mkdir -p "$2"; cp -Rs "$1/." "$2"; cd "$1"
find . -type f -size -${Ei/1024}k -exec cp --preserve=mode,timestamps --parents --remove-destination -t "$2" {} +`,xu={PLAYWRIGHT_BROWSERS_PATH:"ms-playwright",PUPPETEER_CACHE_DIR:"puppeteer",CYPRESS_CACHE_FOLDER:"Cypress",SE_CACHE_PATH:"selenium"},$u=/^(\.|mcp-|daemon)|profile/i,_u=6;function Tu(e){let t=[e.XDG_CACHE_HOME,e.HOME&&(0,W.join)(e.HOME,".cache")];return Object.entries(xu).flatMap(([s,r])=>{let i=[e[s],...t.map(o=>o&&(0,W.join)(o,r))].find(o=>o?.startsWith("/")&&(0,nt.existsSync)(o));if(!i)return[];let a=(0,H.h)(()=>(0,nt.readdirSync)(i)).filter(o=>!$u.test(o));return[{variable:s,home:`.cache/${r}`,browsers:a.map(o=>(0,W.join)(i,o))}]})}async function Eu(e,t,s){for(let r of e.filter(({host:i})=>(0,nt.existsSync)(i))){let i=(0,W.join)(t,r.home);await(s?(0,J.a)(ku,[r.host,i]):(0,J.b)(r.host,i)).catch(()=>{})}}async function Su(e,t){for(let s of e)for(let r of s.browsers)await fs(r,(0,W.join)(t,s.home,(0,W.basename)(r)),1);return Object.fromEntries(e.map(s=>[s.variable,s.home]))}async function Cu(e,t,s,r){let i={};for(let a of e.flatMap(o=>o.manager??[])){let{variable:o,folder:n,neededBy:l,linked:c,settings:u}=a,[p,h]=[(0,H.f)(a,s),(0,W.join)(r,n)];if(!p||!t.some(d=>l.test(d)))continue;await(0,G.mkdir)(h),await Promise.all(c.map(d=>fs((0,W.join)(p,d,"/"),(0,W.join)(h,d,"/"),_u)));let m=await(0,G.readFile)((0,W.join)(p,u.file),"utf8").catch(()=>null);m!==null&&await(0,G.writeFile)((0,W.join)(h,u.file),u.adapt(m)),i[o]=n}return i}async function fs(e,t,s){let r=await(0,G.lstat)(e).catch(()=>null);if(r)if(await(0,G.mkdir)((0,W.dirname)(t),{recursive:!0}),r.isDirectory()&&s>0){let i=await(0,G.readdir)(e).catch(()=>[]);await Promise.all(i.map(a=>fs((0,W.join)(e,a),(0,W.join)(t,a),s-1)))}else r.isFile()&&r.size<Ei&&!(r.mode&73)?await(0,G.copyFile)(e,t).catch(()=>(0,G.symlink)(e,t)):await(0,G.symlink)(e,t)}var Au=[/^(TZ|LANG|LANGUAGE|LC_[A-Z]+|SOURCE_DATE_EPOCH)$/,/^(APP|RAILS|RACK)_ENV$/,/^(PUPPETEER_SKIP_(CHROMIUM_)?DOWNLOAD|PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD|CYPRESS_INSTALL_BINARY)$/],Ru=/(auth|pass|secret|token|key|credential)[\w.-]*=|:\/\/[^/\s]+@/i,Ou=/(--(require|import|(experimental-)?loader)|(^|\s)-r|-javaagent)[=:\s]+"?(\/|file:)/;function As(e,t,{isSetup:s=!1}={}){let r=[...Au,...t.flatMap(a=>a.inherited??[])],i=Si(e).filter(([a,o])=>(r.some(n=>n.test(a))||a==="PLAYWRIGHT_BROWSERS_PATH"&&o==="0")&&!Ru.test(o)&&!Ou.test(o)&&!(s&&a==="NODE_ENV"));return Object.fromEntries(i)}var Nu=/^(SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|(REQUESTS|CURL)_CA_BUNDLE|PIP_CERT|GIT_SSL_CAINFO|CARGO_HTTP_CAINFO)$/,ju=/^((HTTPS?|NO)_PROXY|RUSTUP_DIST_SERVER)$/i;function Fu(e){let t=Si(e),s=t.filter(([o])=>Nu.test(o)),r=t.filter(([o,n])=>ju.test(o)&&!n.includes("@")),i=(0,ot.existsSync)("/etc/resolv.conf")?[(0,ot.realpathSync)("/etc/resolv.conf")]:[],a=new Set([...s.map(([,o])=>o),...i]);return{env:Object.fromEntries([...s,...r]),mounts:[...a].filter(o=>/^\/(?!etc\/|usr\/)/.test(o)&&(0,ot.existsSync)(o)).map(H.a)}}function Si(e){return Object.entries(e).flatMap(([t,s])=>s?[[t,s]]:[])}async function Mu({tree:e,sharedFolder:t},s){let r=e.inside,i=e.overlay?[(0,Ct.join)(e.overlay.folder,"upper"),e.host]:[e.host],a=l=>t&&(0,E.a)(t,l)?[l]:(0,E.a)(r,l)?i.map(c=>c+l.slice(r.length)):[],o=await(0,E.b)((0,Ct.isAbsolute)(s)?s:`${r}/${s}`,async l=>{for(let c of a(l)){let u=await(0,lt.lstat)(c).catch(E.c);if(u)return u.isSymbolicLink()?(0,lt.readlink)(c):null}return null}),[n]=o?a(o):[];if(!n)throw new Error(`${s} is outside the repository.`);if((await(0,lt.lstat)(n).catch(E.c))?.isFIFO())throw new Error(`${s} is not a regular file.`);return n}var Pu=`ulimit -u ${8*E.f.processes} 2>/dev/null;`,Ci="so each run of the tests or a probe gets a full copy of its side, which is slower",Iu=`This machine cannot mount an overlay, ${Ci}. Overlays need Linux 5.11, and either bubblewrap 0.11 or a working "unshare -Urm".`,Du=`There are no overlays under "sandbox: none", ${Ci}.`,Lu=class ia{options;projectEnvironment;browserCaches;#e;#t;#s=new vu;#r;constructor(t,s,r,i){this.options=t,this.projectEnvironment=s,this.browserCaches=Tu(t.env),this.#e=r,this.#t=i}static async open(t,s){let{env:r,scratch:i,repository:a,settings:o}=t,n=(0,H.e)(r,t.toolchains),l=o.sandbox==="none"?H.c:(0,H.j)(r,i,n.paths,a.root),[c,u]=await(0,J.e)([s,l]).catch(E.e);return new ia(t,c,u,n.env)}get confined(){return this.#e.confined}overlayMethod(t){return this.#r??=(0,H.k)(this.#e,this.options.scratch).then(s=>(s||t?.(this.confined?Iu:Du),s)),this.#r}checkout(t){return{root:t.tree.inside,run:(s,r={})=>r.asTest?this.#i(t,s,r):this.#o(t,s,"other",r),start:(s,r={})=>this.#p(t,s,r),hostPath:s=>Mu(t,s)}}checkoutWithBlankHomes(t,s){let r=()=>{let i=(0,St.mkdtempSync)((0,Cs.join)(s,"home-"));return this.checkout({tree:t,home:{host:i,inside:i,writable:!0}})};return{...r(),run:async(i,a)=>r().run(i,a),start:(i,a)=>r().start(i,a)}}runSetup(t,s,r){return this.#o(t,s,"setup",r)}#i(t,s,r){let i=this.options.settings.network==="host"||!this.confined;return this.#s.take(i||!!r.alone,this.#n(r),async()=>(await this.#a(t,r),this.#o(t,s,"test",r)))}async#a(t,{signal:s}){let{resetCommand:r,workingDirectory:i}=this.options.settings;if(!r)return;let{exitCode:a}=await this.#o(t,r,"test",{signal:s,cwd:i});if(a===0)return;let o="Check that its service is up, that network is host, and that test-env names what it needs.";throw new ee.b("setup-failed",`reset-command ended with status ${a}. ${o}`)}#o(t,s,r,i){let a=[...H.b,this.confined?`${Pu} ${s}`:s],o=()=>this.#e.launch(this.#l(t,a,r,i)),n=this.#n(i);return(0,H.i)(o,{...i,signal:n},this.options.secrets).catch(E.e)}#n({signal:t}){return AbortSignal.any([this.options.signal,...t?[t]:[]])}#p(t,s,r){let{child:i,kill:a}=this.#e.launch(this.#l(t,s,"other",r)),{signal:o}=this.options;return o.addEventListener("abort",a),i.once("close",()=>o.removeEventListener("abort",a)),i}#l(t,s,r,i){let{settings:a,env:o}=this.options,n=r==="setup"||r==="test"&&a.network==="host",l=n?Fu(o):{env:{},mounts:[]};return{argv:[...i.cwd?[...H.b,'cd -- "$0" && exec "$@"',`./${i.cwd}`]:[],...s],cwd:t.tree.inside,network:n,mounts:[...l.mounts,...this.#u(t)],env:{...l.env,...this.#c(t,r),...i.env}}}#c({home:{inside:t},homeVariables:s={}},r){let{settings:i,env:a}=this.options,o=r==="setup",n={setup:i.setupEnv,test:i.testEnv,other:[]}[r],l=this.projectEnvironment.env({home:t,isSetup:o}),c={CI:"true",LANG:"C.UTF-8",HOME:t,TMPDIR:this.confined?"/tmp":t,...r!=="test"&&{NO_COLOR:"1"},...As(a,this.options.toolchains,{isSetup:o}),...this.#t,...Object.fromEntries(Object.entries(s).map(([u,p])=>[u,(0,Cs.join)(t,p)])),...l,PATH:[l.PATH,this.#t.PATH].filter(Boolean).join(":"),...(0,I.i)(n,a)};for(let[u,p]of Object.entries(this.projectEnvironment.options?.({home:t})??{}))c[u]=(0,x.d)(c[u],p);return c}#u({tree:t,home:s,sharedFolder:r}){return[...[...this.options.repository.store.objectFolders,...this.projectEnvironment.caches.map(({host:i})=>i),...this.browserCaches.flatMap(({browsers:i})=>i)].filter(i=>(0,St.existsSync)(i)&&!(0,E.a)(t.inside,i)).map(H.a),...r?[{host:r,inside:r,writable:!0}]:[],s,t]}},Hu=["refs/heads","refs/remotes","refs/tags"];async function qu(e,t,s){let{workspace:r,store:i}=e,a=(0,te.join)(s,".git");(0,I.e)(a,r,{borrows:(0,te.join)(i.folder,"objects"),shallowFrom:i.folder,head:t});let o=r.git(["for-each-ref","--format=%(objectname) %(refname)",...Hu]),[n]=await Promise.all([Ai(e,t,s,(0,te.join)(a,"index")),o.then(l=>(0,ae.writeFile)((0,te.join)(a,"packed-refs"),l))]);return n.sort()}async function Ai(e,t,s,r){let i={cwd:s,env:{GIT_WORK_TREE:s,GIT_INDEX_FILE:r}};await e.store.git(["read-tree","--reset","-u",t],i);let{filled:a,missing:o}=await Bu(e,t,s);if(a.length>0){let n=(0,se.f)(a);await e.store.git(["update-index","--assume-unchanged","-z","--stdin"],{...i,input:n})}return[...o,...await Uu(e,t,s)]}async function Uu(e,t,s){let r=[];for(let{path:i,commit:a}of await e.tree(t).submodules()){let o=await e.openSubmodule(i);if(o&&(await o.has(a)||await Wu(o,a))){let n=await Ai(o,a,(0,te.join)(s,i),(0,fe.a)(o.store));r.push(...n.map(l=>te.posix.join(i,l)))}else r.push(i)}return r}async function Wu(e,t){let s=await e.originUrl();return s&&e.fetch({url:s},t,1).catch(se.d)}async function Bu(e,t,s){let r=await Gu(e,t)?await Vu(e,t,s):[],i=await(0,I.c)(e.store,t,r),a=[],o=[];for(let[n,{path:l}]of r.entries()){let c=i[n];c&&await Xu((0,te.join)(s,l),c),(c?a:o).push(l)}return{filled:a,missing:o}}async function Gu(e,t){if((0,aa.existsSync)(e.workspace.lfsObjects))return!0;let s=e.tree(t),r=(await s.list()).filter(i=>te.posix.basename(i)===".gitattributes");return(await Promise.all(r.map(i=>s.read(i)))).some(i=>i?.includes("filter=lfs"))}async function Vu({store:e},t,s){let r=await e.git(["grep","-z","-l","-e","^version https://git-lfs",t]).catch(se.d),i=[];for(let a of(0,se.e)(r??"").map(o=>o.slice(t.length+1))){let o=await(0,ae.lstat)((0,te.join)(s,a));if(!o.isFile()||o.size>I.a)continue;let n=(0,I.b)(a,await(0,ae.readFile)((0,te.join)(s,a)));n&&i.push(n)}return i}async function Xu(e,t){let{mode:s}=await(0,ae.lstat)(e);await(0,ae.copyFile)(t,e),await(0,ae.chmod)(e,s)}var Ri=["text","eol","crlf","ident","working-tree-encoding"],zu=32;async function Ju(e,t,s){let r=await(0,fe.b)(e.store,t),i=s.some(({path:p})=>Rs.posix.basename(p)===".gitattributes"),a=i?await e.tree(t).list():[],o=await r.attributes(Ri,a),n=await(0,hs.a)(zu).map(s,async p=>{let{mode:h,object:m}=await Yu(e,p)??{mode:"0",object:"0".repeat(t.length)};return`${h} ${m}	${Rs.posix.normalize(p.path)}`});await r.git(["update-index","-z","--index-info"],(0,se.f)(n));let l=await r.attributes(Ri,a),c=(await r.git(["write-tree","--missing-ok"])).trim(),u=new Set(i?await e.tree(c).list():[]);return{tree:c,converted:a.filter((p,h)=>u.has(p)&&`${o[h]}`!=`${l[h]}`)}}async function Yu(e,t){if("from"in t)return e.tree(t.from).entry(t.path);if(t.content===null)return null;let s=await e.store.git(["hash-object","-w","--stdin"],{input:Buffer.from(t.content)});return{mode:t.executable?I.d.executable:I.d.file,object:s.trim()}}function Os(e){return{...e,executable:e.content.startsWith("#!")}}async function Zu(e,t){for(let{path:s,content:r,executable:i}of t.map(Os)){let a=await e.hostPath(s);await(0,Le.mkdir)((0,He.dirname)(a),{recursive:!0}),await(0,Le.writeFile)(a,r,{mode:i?493:420})}}var it=class extends Error{};function Oi(e){let t=He.posix.normalize(e).split("/");if(e.includes("\0")||t.some(s=>["",".","..",".git"].includes(s)))throw new it(`"${e}" is not the relative path of a file inside the repository.`);return t.map((s,r)=>t.slice(0,r+1).join("/"))}async function Ku(e,t){for(let{path:s}of t){let r=Oi(s);for(let i of r){let a=await(0,Le.lstat)((0,He.join)(e,i)).catch(E.c);if(!a)break;if(i===r.at(-1))throw new it(`${s} already exists, and a probe may only add files.`);if(!a.isDirectory())throw new it(`${s} cannot be added, because ${i} is not a folder.`)}}}var Qu=`set -e
git read-tree --reset -u "$COMMIT" "$TREE"
while IFS= read -rd '' path; do rm -f -- "$path"; printf '%s\\0' "$path"; done | git checkout-index -u -z --stdin
edited=$(git cat-file commit "$COMMIT" | sed "1s/.*/tree $TREE/" | git hash-object -t commit -w --stdin)
[ "$edited" = "$COMMIT" ] || git -c core.hooksPath=/dev/null update-ref "refs/replace/$COMMIT" "$edited"`;async function ef(e,t,s,r){if(r.length===0)return;for(let{path:u}of r)Oi(u);let{tree:i,converted:a}=await Ju(t,s,r),o={COMMIT:s,TREE:i,GIT_CONFIG_NOSYSTEM:"1",GIT_CONFIG_GLOBAL:"/dev/null"},{exitCode:n,stderr:l}=await e.run(Qu,{env:o,stdin:(0,se.f)(a)});if(n===0)return;let c="Setup must leave the .git folder and its index as they are.";throw new ee.b("error",`git cannot put edited files into a copy of the tree: ${l.trim()} ${c}`)}async function tf(e,{commit:t,folder:s,view:r,overlayMethod:i},{edits:a=[],files:o=[],copyTree:n}){let l=await(0,ct.mkdtemp)((0,rt.join)(s,"layer-")),c=(0,rt.join)(l,"shared"),u=async(p,h,m)=>{let d=(0,rt.join)(l,h);return m?(await Promise.all(["upper","work"].map(k=>(0,ct.mkdir)((0,rt.join)(d,k),{recursive:!0}))),{...p,overlay:{method:m,folder:d}}):(await(0,J.b)(p.host,d),{host:d,inside:e.confined?p.inside:d,writable:!0})};try{let[p,h]=await(0,J.e)([u(r.tree,"tree",n?null:i),u(r.home,"home",i),(0,ct.mkdir)(c)]),m=e.checkout({...r,tree:p,home:h,sharedFolder:c});await Zu(m,o),await ef(m,e.options.repository,t,a);let d=(0,hs.a)(1);return{...m,sharedFolder:c,run:(k,v)=>d(()=>m.run(k,v)),dispose:()=>(0,J.c)(l)}}catch(p){throw await(0,J.c)(l),p}}function sf(e){let{name:t,commit:s,sandbox:r}=e,i=[];function a(d){let k;return()=>(k||(k=d(),i.push(k)),k)}let o=()=>af(e).catch(E.e),n=a(o),l=a(async()=>Ni(await n(),e,t)),c=()=>l().then(n),u=a(async()=>r.checkout(rf(await c()))),p=a(h);async function h(d={}){let k=await c();return await Ku(k.view.tree.host,d.files??[]),tf(r,k,d).catch(E.e)}async function m({blankHome:d=!1}={}){if(r.confined&&!d)return u();let{folder:k,view:v}=await c();if(r.confined||!d)return r.checkoutWithBlankHomes({...v.tree,writable:!1},k);let{root:b}=await p();return r.checkoutWithBlankHomes({host:b,inside:b,writable:!0},k)}return{name:t,commit:s,setUp:l,setUpAgain:a(async()=>Ni(await o(),e,`${t}-again`)),missingContent:async()=>(await n()).missingContent,readOnly:m,layer:h,redact:d=>r.options.secrets.redactData(d),settle:()=>Promise.allSettled(i)}}function rf({folder:e,view:t,overlayMethod:s}){let r=s?{...t.home,overlay:{method:s,folder:(0,De.mkdtempSync)((0,Pe.join)(e,"empty-")),temporary:!0}}:{...t.home,writable:!1};return{...t,tree:{...t.tree,writable:!1},home:r}}async function af({name:e,commit:t,sandbox:s,borrowed:r,builds:i,onProgress:a}){let{scratch:o,repository:n,toolchains:l,env:c,signal:u}=s.options;u.throwIfAborted();let p=(0,De.mkdtempSync)((0,Pe.join)(o,`${e}-`)),[h,m]=[(0,Pe.join)(p,"tree"),(0,Pe.join)(p,"home")];(0,De.mkdirSync)(h),(0,De.mkdirSync)(m);let d=n.tree(t).list(),[k,v,b,g]=await(0,J.e)([(0,J.d)(n.root,r,h,i).then(()=>qu(n,t,h)),s.overlayMethod(a),Su(s.browserCaches,m),d.then($=>Cu(l,$,c,m)),Eu(s.projectEnvironment.caches,m,s.confined)]),S={tree:{host:h,inside:s.confined?n.root:h,writable:!0},home:{host:m,inside:m,writable:!0},homeVariables:{...b,...g}};return{commit:t,folder:p,view:S,overlayMethod:v,missingContent:k}}async function Ni({view:e},t,s){let{name:r,sandbox:i,setup:a,out:o,onProgress:n}=t,l=[],c=new Set;for(let[u,p]of a.entries()){if(p.projects.length>0&&p.projects.every(v=>c.has(v)))continue;n?.(`Setting up ${r}: ${p.command}`);let h=(0,Pe.join)(o,`logs/setup-${s}${u===0?"":`-${u+1}`}.log`),m=()=>i.runSetup(e,p.command,{cwd:p.cwd,logFile:h}),d=await m(),k=d.exitCode&&!d.stopped&&!p.optional?await m():d;if(k.exitCode!==0&&(l.push({step:p,result:k,log:h}),!p.optional))for(let v of p.projects)c.add(v)}return l}async function nf({env:e,secrets:t,out:s,signal:r},i,a,o){let{repository:n,revisions:l,settings:c,fork:u}=i;u&&cf(c,u);let p=of(i,e),h=p.then(g=>g.environment),m=await Lu.open({repository:n,scratch:a,settings:c,env:e,toolchains:vs,secrets:t,signal:r},h),d=await p,k=g=>sf({name:g,commit:l[g],sandbox:m,...d.sides[g],out:s,onProgress:o}),v=k("head"),b=l.base===l.head?v:k("base");return{plan:d,sides:{base:b,head:v},settle:()=>Promise.all([b.settle(),v.settle()])}}async function of({repository:e,revisions:t,settings:s,bareSides:r},i){let a=r?[]:await lf(e),{base:o,head:n}=t,l=o===n?null:await Ss(e,o,n);return Es({repository:e,revisions:t,files:l,ignored:a,settings:s,env:i})}async function lf(e){let t=[];for(let s of await(0,fe.c)(e))await(0,_e.f)((0,sa.join)(e.root,s))||t.push(s);return t}function cf(e,{runHasSecrets:t}){let{sandbox:s,network:r,testEnv:i,setupEnv:a,headReports:o}=e;if(o.length>0){let c="Leave that input empty for pull requests from forks, so that Refuter runs the suite itself.";throw new ee.b("error",`head-reports is refused for a fork, whose code could forge the reports. ${c}`)}let n=Object.entries({"sandbox: none":s==="none","network: host":r==="host","test-env":(0,I.h)(i).length>0,"setup-env":(0,I.h)(a).length>0}).flatMap(([c,u])=>u?[c]:[]);if(!t||n.length===0)return;let l="Review the change, then push it to a branch of this repository, or override the gate.";throw new ee.b("error",`This run holds secrets, so it does not run a fork's code with ${n.join(" and ")}. ${l}`)}function Ns(e,t,s){return(0,I.n)(e.env,r=>(0,_e.e)(e.out,t.repository.workspace,()=>pf(r,e,t,s)))}function na(e,t,s){return(0,I.n)(e.env,r=>Ns({...e,out:r},t,s))}async function pf(e,t,s,r){let{env:i,secrets:a,out:o}=t,{repository:n,revisions:l,settings:c}=s;await ff(n.tree(l.head),c.workingDirectory);let{stop:u,...p}=uf(c.timeoutMinutes,t.signal),h=c.sandbox==="none"?_e.a:t.cache??_e.a,m=(0,fe.d)(n,l),d=(b,g)=>t.onProgress?.({source:b,text:a.redact(g)}),k=nf({...t,signal:p.signal},s,e,b=>d("sandbox",b)),v=k.catch(()=>null);try{return await r({...s,policy:m,env:i,secrets:a,out:o,cache:h,ready:k,progress:d,...p})}finally{u(),await(await v)?.settle()}}function uf(e,t){let s=new AbortController;(0,ta.setMaxListeners)(0,s.signal);let r=`The run took longer than its limit of ${e} minutes. Look in the logs for a hang, or raise timeout-minutes.`,i=setTimeout(()=>s.abort(new ee.b("timeout",r)),e*6e4),a=()=>{clearTimeout(i),t?.removeEventListener("abort",a);let n=t?.reason;s.abort(n instanceof ee.b?n:new ee.b("error","The run was cancelled. Run it again."))};t?.addEventListener("abort",a),t?.aborted&&a();let o=Date.now();return{signal:s.signal,startedAt:o,deadline:o+e*6e4,stop:a}}async function js(e,t){return t===""||(await e.list(t)).length>0}async function ff(e,t){if(!await js(e,t))throw new ee.a(`working-directory is "${t}", but no such folder is in git. Give it from the repository's root.`)}/*! Bundled license information:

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
*/0&&(module.exports={A,B,C,D,E,F,a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t,u,v,w,x,y,z});
