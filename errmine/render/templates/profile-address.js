// The whole view lives in the address, by name, so that links, reload and Back all work:
// #group=Spanish&with=French&level=words&search=the&sort=count&order=down&open=grammar.article&in=Spanish

const VIEW_PARTS = ["group", "with", "level", "search", "only", "sort", "order", "small", "rows", "open", "in"];

/** Each part of the view, with "" for those that the address leaves out. */
export function currentView() {
  const given = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries(VIEW_PARTS.map(part => [part, given.get(part) ?? ""]));
}

/** The address of a view with some parts changed. */
export function addressOf(view, changes) {
  const changed = { ...view, ...changes };
  const parts = VIEW_PARTS.filter(part => changed[part]).map(part => [part, changed[part]]);
  return `#${new URLSearchParams(parts).toString() || "overview"}`;
}

/** The address that opens a type's sentences: those of one group, or else of all that are on view. */
export function sentencesAddress(view, type, shownGroups) {
  return addressOf(view, { open: type.key, in: shownGroups.length === 1 ? shownGroups[0].name : "" });
}

/** Change the view. With `replace`, it takes the place of the last in the history, as when a search gains a letter. */
export function navigate(changes, replace = false) {
  history[replace ? "replaceState" : "pushState"](null, "", addressOf(currentView(), changes));
  dispatchEvent(new HashChangeEvent("hashchange"));
}
