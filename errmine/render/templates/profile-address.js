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

export const sentencesAddress = (view, type, shown) =>
  addressOf(view, { open: type.key, in: shown.length === 1 ? shown[0].name : "" });

/** Change the view. With `replace`, as for each further letter of a search, Back skips the one that is left. */
export function navigate(changes, replace = false) {
  history[replace ? "replaceState" : "pushState"](null, "", addressOf(currentView(), changes));
  dispatchEvent(new HashChangeEvent("hashchange"));
}
