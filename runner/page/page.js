// Sorting, searching and opening submissions. All that they act on is in the page already, and escaped.
const OPPOSITE = { ascending: "descending", descending: "ascending" };

const ranking = document.querySelector("#ranking");
const search = document.querySelector("#search");
const dialog = document.querySelector("dialog");
const rowsByRank = [...ranking.tBodies[0].rows];
const collator = new Intl.Collator("zh", { numeric: true });
let openedBy;

/** Equal rows stay in the order of their ranks. */
function sortBy(heading) {
  const order = OPPOSITE[heading.getAttribute("aria-sort")] ?? heading.dataset.first ?? "ascending";
  const sign = order === "ascending" ? 1 : -1;
  const keyOf = (row) => row.cells[heading.cellIndex].dataset.key;
  const compare = (a, b) =>
    keyOf(a) ? keyOf(a) - keyOf(b) : collator.compare(a.dataset.name, b.dataset.name);
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", order);
  ranking.tBodies[0].append(...[...rowsByRank].sort((a, b) => sign * compare(a, b)));
}

function filterRows() {
  const wanted = search.value.trim().toLowerCase();
  for (const row of document.querySelectorAll("tr[data-name]")) {
    row.hidden = !row.dataset.name.toLowerCase().includes(wanted);
  }
  const found = rowsByRank.filter((row) => !row.hidden).length;
  document.querySelector("#found").value = wanted && `${found} of ${rowsByRank.length}`;
}

function unfold(details) {
  const deferred = details.querySelector("noscript");
  if (!deferred || !details.open) return;
  deferred.outerHTML = deferred.textContent;
  filterRows();
}

/** The address says which submission is open, so that Back closes it and a link can point at it. */
function showSubmission() {
  const deferred = document.getElementById(location.hash.slice(1))?.querySelector(".stored > noscript");
  if (!deferred) return dialog.close();
  dialog.lastElementChild.innerHTML = deferred.textContent;
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
}

/** Following a link takes the focus from it, so the dialog cannot give it back by itself. */
function leaveSubmission() {
  if (dialog.open) return;
  openedBy?.focus();
  history.replaceState(null, "", location.href.split("#")[0]);
}

/** A title for each of thousands of cells would double the page, so one is made when it is needed. */
function nameCell({ target }) {
  if (!target.matches(".grid tbody td:not([colspan])")) return;
  const heading = target.closest("table").rows[1].cells[target.cellIndex];
  target.title = `${target.parentElement.dataset.name}, ${heading.title}: ${target.className}`;
}

for (const button of ranking.tHead.querySelectorAll("button")) {
  button.addEventListener("click", () => sortBy(button.parentElement));
}
for (const details of document.querySelectorAll("details")) {
  details.addEventListener("toggle", () => unfold(details));
  details.addEventListener("mouseover", nameCell);
}
search.hidden = false;
search.addEventListener("input", filterRows);
dialog.addEventListener("click", ({ target }) => target.matches("dialog, button") && dialog.close());
dialog.addEventListener("close", leaveSubmission);
addEventListener("click", ({ target }) => {
  openedBy = target.closest("a") ?? openedBy;
});
addEventListener("hashchange", showSubmission);
showSubmission();
