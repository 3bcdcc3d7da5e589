/** The inline style and script of the HTML report. Without the script, the page lists skills most severe first. */

export const REPORT_STYLE = `
main { max-width: 72rem; margin: auto; padding: 1.5rem 1rem 3rem; }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(10.5rem, 1fr)); gap: 0.75rem; }
.tiles button { padding: 0.6rem 0.9rem; border-radius: 10px; text-align: left; font-size: 0.8rem; font-weight: 600; }
.tiles b { display: block; font-size: 1.6rem; line-height: 1.2; color: var(--status-color); }
.tiles [aria-pressed=true] { border-color: var(--status-color); box-shadow: 0 0 0 1px var(--status-color); }
.controls { display: flex; flex-wrap: wrap; gap: 0.5rem; align-items: center; }
.controls input { flex: 1 1 14rem; }
.controls select { max-width: 100%; }
.table { padding: 0; }
.row { display: grid; grid-template-columns: 11rem minmax(0, 2fr) minmax(0, 3fr) 7rem 5.5rem; gap: 0.2rem 0.75rem; align-items: baseline; padding: 0.5rem 1rem; }
.headings { padding-block: 0.15rem; }
.headings button { padding: 0.35rem 0; border: 0; text-align: left; font-size: 0.85rem; color: var(--muted); }
.row [data-order="1"]::after { content: " ↑"; }
.row [data-order="-1"]::after { content: " ↓"; }
.skill { border-top: 1px solid var(--border); content-visibility: auto; contain-intrinsic-size: auto 2.5rem; }
/* content-visibility clips painting to the row, so the outline is drawn inside it. */
.skill > summary:focus-visible { outline-offset: -2px; }
.skill > summary:hover { background: var(--page); }
.skill > summary > :first-child::before { content: "▸"; display: inline-block; width: 1rem; color: var(--muted); }
.skill[open] > summary > :first-child::before { content: "▾"; }
.skill > div { padding: 0.25rem 1rem 1rem 2rem; }
.steps { display: grid; gap: 0.4rem; }
.command { display: block; padding: 0.3rem 0.6rem; border: 1px solid var(--border); border-radius: 6px; background: var(--page); white-space: pre-wrap; user-select: all; }
#no-match { padding: 1rem; border-top: 1px solid var(--border); }
@media (max-width: 48rem) {
  .tiles { grid-template-columns: repeat(auto-fit, minmax(9.5rem, 1fr)); gap: 0.5rem; }
  .controls input { flex-basis: 100%; }
  .controls select { flex: 1 1 8rem; min-width: 0; }
  .row { display: flex; flex-wrap: wrap; }
  .row > .path { flex-basis: 100%; }
  .headings { gap: 0.3rem; padding: 0.5rem; }
  .headings::before { content: "Sort by"; flex-basis: 100%; font-size: 0.85rem; color: var(--muted); }
  .headings button { flex: auto; min-width: 44px; padding-inline: 0.3rem; border: 1px solid var(--border); text-align: center; }
  .skill { contain-intrinsic-size: auto 5.5rem; }
  .skill > div { padding-left: 1rem; }
}
`;

// The filters and the sort order are stored in the URL's fragment, so they survive Back and a reload.
export const REPORT_SCRIPT = `
const selectAll = (selector, root = document) => [...root.querySelectorAll(selector)];
const getElement = (id) => document.getElementById(id);
const skills = selectAll(".skill");
const tiles = selectAll(".tiles button");
const headings = selectAll("[data-sort]");
const fields = selectAll(".controls input, .controls select");
const [search, statusFilter, rule, expand] = ["search", "status", "rule", "expand"].map(getElement);
const normalizeText = (text) => text.normalize("NFKC").toLowerCase();
const listVerdicts = () => tiles.filter((tile) => tile.ariaPressed === "true").map((tile) => tile.value);
let searchTexts;

function applyFilters() {
  const verdicts = listVerdicts();
  const words = normalizeText(search.value).match(/\\S+/g) ?? [];
  if (words.length > 0)
    searchTexts ??= skills.map((skill) => normalizeText(selectAll(".quoted", skill).map((part) => part.textContent).join(" ")));
  for (const [index, skill] of skills.entries()) {
    skill.hidden =
      (verdicts.length > 0 && !verdicts.includes(skill.dataset.verdict)) ||
      (statusFilter.value !== "" && skill.dataset.status !== statusFilter.value) ||
      (rule.value !== "" && !skill.dataset.rules.split(" ").includes(rule.value)) ||
      !words.every((word) => (word.startsWith("sha256:") ? skill.querySelector(".hash").textContent : searchTexts[index]).includes(word));
  }
  const shownCount = skills.filter((skill) => !skill.hidden).length;
  getElement("shown").textContent = shownCount + " of " + skills.length + " shown";
  getElement("no-match").hidden = shownCount > 0 || skills.length === 0;
}

function sortByColumn(heading, order) {
  for (const other of headings) delete other.dataset.order;
  heading.dataset.order = order;
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const key = heading.dataset.sort;
  const sorted = skills.toSorted((a, b) => order * compare(a.dataset[key], b.dataset[key]));
  for (const skill of sorted) getElement("skills").append(skill);
}

function saveState() {
  const entries = [
    ...listVerdicts().map((verdict) => ["verdict", verdict]),
    ...fields.filter(({ value }) => value !== "").map(({ id, value }) => [id, value]),
    ...selectAll("[data-order]").flatMap(({ dataset }) => [["sort", dataset.sort], ["order", dataset.order]]),
  ];
  history.replaceState(null, "", location.href.split("#")[0] + "#" + new URLSearchParams(entries));
}

function loadState(state = new URLSearchParams(location.hash.slice(1))) {
  for (const tile of tiles) tile.ariaPressed = String(state.has("verdict", tile.value));
  for (const field of fields) {
    field.value = state.get(field.id) ?? "";
    if (field.selectedIndex === -1) field.selectedIndex = 0;
  }
  const heading = headings.find(({ dataset }) => dataset.sort === state.get("sort"));
  if (heading) sortByColumn(heading, state.get("order") === "-1" ? -1 : 1);
  applyFilters();
}

for (const tile of tiles) tile.onclick = () => {
  tile.ariaPressed = String(tile.ariaPressed !== "true");
  applyFilters();
  saveState();
};
for (const field of fields) field.oninput = () => {
  applyFilters();
  saveState();
};
for (const heading of headings) heading.onclick = () => {
  sortByColumn(heading, -Number(heading.dataset.order ?? (heading.dataset.sort === "findings" ? 1 : -1)));
  saveState();
};
getElement("reset").onclick = () => {
  loadState(new URLSearchParams());
  saveState();
  search.focus();
};
expand.onclick = () => {
  const open = expand.textContent === "Expand all";
  for (const skill of skills) skill.open = open;
  expand.textContent = open ? "Collapse all" : "Expand all";
};
onhashchange = () => loadState();
loadState();
`;
