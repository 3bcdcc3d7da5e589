export const PLAYGROUND_STYLE = `
body { display: grid; grid-template: auto minmax(0, 1fr) / minmax(0, 1fr); gap: 0.9rem; height: 100dvh; padding: 1rem 1.25rem; }
body > header { display: flex; flex-wrap: wrap; gap: 0 1rem; align-items: baseline; }
h1 span { font-weight: 400; }
#build { margin-left: auto; }
main { display: grid; grid-template: minmax(0, 1fr) / minmax(0, 5fr) minmax(0, 6fr); gap: 1rem; }
button:disabled { opacity: 0.5; cursor: default; border-color: var(--border); }
.toolbar { display: flex; flex-wrap: wrap; gap: 0.5rem; align-items: center; }

#input { display: flex; flex-direction: column; padding: 0; overflow: hidden; }
#input > .toolbar { padding: 0.6rem 0.75rem; border-bottom: 1px solid var(--border); }
#input:has(.cm-focused), .dragging #input { border-color: var(--accent); }
.dragging #input { box-shadow: 0 0 0 3px var(--accent); }
#clear { margin-left: auto; }
#input > .path { flex-wrap: nowrap; gap: 0.3rem; padding-block: 0.35rem; font: 0.84rem var(--mono); }
.path input[type=text], .path select { min-width: 0; padding: 0.2rem 0.4rem; field-sizing: content; }

#notice { padding: 0.5rem 0.75rem; border-bottom: 1px solid var(--border); color: var(--status-color); background: color-mix(in srgb, var(--status-color) 10%, transparent); }
#notice:empty { display: none; }
#input > #file-status { row-gap: 0; padding-block: 0.3rem; border-top: 1px solid var(--border); border-bottom: 0; font-size: 0.82rem; }
#progress { flex-basis: 100%; min-height: 1lh; color: var(--text); }
#convert { padding-block: 0.1rem; color: var(--text); }
#unsaved { margin-left: auto; color: var(--warning); }

#editor { flex: 1; min-height: 0; }
#editor .cm-editor { height: 100%; outline: 0; }
#editor .cm-scroller { font: 0.84rem/1.6 var(--mono); }
#editor .cm-content { caret-color: var(--text); }
#editor .cm-gutters { min-width: 2.5rem; justify-content: end; border: 0; color: var(--muted); background: none; }
#editor .cm-placeholder { color: var(--muted); }
#editor .cm-specialChar { color: var(--error); }
#editor .cm-line:is(.error, .warning) { background: color-mix(in srgb, var(--status-color) 13%, transparent); box-shadow: inset 3px 0 var(--status-color); }

#output { overflow-y: auto; }
#results[aria-busy=true] { opacity: 0.5; transition: opacity 0s 0.3s; }
#welcome { padding: 1.75rem; }
#verdict { border-left: 4px solid var(--status-color); }
#verdict h2 { font-size: 1.3rem; color: var(--status-color); }
#download { display: block; margin: 3px 3px 0.6rem auto; }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(15rem, 1fr)); gap: 0.75rem; }
.pair .facts { grid-template-columns: auto minmax(0, 1fr); column-gap: 1rem; }
.pair dt { white-space: nowrap; }
.issues { display: grid; gap: 0.3rem; padding: 0; list-style: none; font-size: 0.92rem; }
button[data-jump] { min-height: 24px; padding: 0; text-align: left; border: 0; background: none; color: var(--accent); font: 0.84rem var(--mono); }
[data-jump]:hover { text-decoration: underline; }

@media (max-width: 56rem) {
  body { height: auto; padding: 0.75rem; }
  #input > .toolbar { gap: 0.35rem; padding-inline: 0.5rem; }
  #input > .toolbar > button { padding-inline: 0.5rem; }
  main { grid-template: min(36rem, 75dvh) auto / minmax(0, 1fr); }
}
`;
