/** The style sheet shared by the HTML report and the playground. */
export const BASE_STYLE = `
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --card: #fff; --text: #1b1f27; --muted: #5b6472; --border: #dde1e7; --accent: #2457c5;
  --error: #b42318; --incomplete: #7439b8; --warning: #8a5a00; --success: #16703c;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #11141a; --card: #191d25; --text: #e4e7ec; --muted: #9aa3b2; --border: #2d3340; --accent: #8ab0ff;
    --error: #ff8c82; --incomplete: #c9a2ff; --warning: #edc05c; --success: #6fd398;
  }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body { margin: 0; background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1, h2, h3, p, ul, dl, dd { margin: 0; }
h1 { font-size: 1.35rem; }
h2 { font-size: 1rem; }
ul { padding-left: 1.1rem; }
code { font: 0.84rem/1.55 var(--mono); unicode-bidi: isolate; }
button, input, select { font: inherit; color: inherit; }
button, select, input[type=search], input[type=text] {
  padding: 0.35rem 0.75rem; border: 1px solid var(--border); border-radius: 6px; background: var(--card);
}
::placeholder { color: var(--muted); opacity: 1; }
button, summary { cursor: pointer; }
button:hover:enabled { border-color: var(--accent); }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }
.error { --status-color: var(--error); } .incomplete { --status-color: var(--incomplete); } .warning { --status-color: var(--warning); }
.success { --status-color: var(--success); } .neutral { --status-color: var(--muted); }
.muted { color: var(--muted); }
.card { padding: 1rem; border: 1px solid var(--border); border-radius: 10px; background: var(--card); }
.stack { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.75rem; align-content: start; }
.badge {
  padding: 0.12rem 0.5rem; border-radius: 5px; font-size: 0.76rem; font-weight: 650; white-space: nowrap;
  color: var(--status-color); background: color-mix(in srgb, var(--status-color) 13%, transparent);
}
.chip { display: inline-block; margin-bottom: 0.2rem; padding: 0 0.4rem; border: 1px solid var(--border); border-radius: 5px; }
.facts { display: grid; grid-template-columns: 7.5rem minmax(0, 1fr); gap: 0.3rem 1rem; align-items: baseline; font-size: 0.92rem; }
.facts dt { color: var(--muted); }
.facts ul { padding: 0; list-style: none; }
.finding { display: grid; gap: 0.4rem; padding-left: 0.8rem; border-left: 3px solid var(--status-color); }
.finding h3 { display: flex; flex-wrap: wrap; gap: 0.2rem 0.6rem; align-items: baseline; font-size: 0.95rem; }
.finding p { font-size: 0.88rem; }
.location { margin-left: auto; color: var(--muted); }
.source { padding: 0.3rem 0; border: 1px solid var(--border); border-radius: 6px; background: var(--page); overflow: hidden; }
.line { display: grid; grid-template-columns: 4.2rem minmax(0, 1fr); color: var(--muted); }
.line span { padding-right: 0.8rem; font: 0.78rem/1.67 var(--mono); text-align: right; user-select: none; }
.line code { white-space: pre-wrap; }
.line.match { color: var(--text); background: color-mix(in srgb, var(--status-color) 13%, transparent); }
@media (max-width: 40rem) {
  .facts { grid-template-columns: minmax(0, 1fr); gap: 0; }
  .facts dd + dt { margin-top: 0.5rem; }
  .location { margin-left: 0; }
}
@media (max-width: 48rem), (pointer: coarse) { button, select, input[type=search], input[type=text] { min-height: 44px; } }
`;
