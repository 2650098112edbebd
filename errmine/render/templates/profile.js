// The profile page: draws whichever view the address names.
import { addressOf, currentView } from "./profile-address.js";
import { showControls, showNavigation } from "./profile-controls.js";
import { groupNamed, groups } from "./profile-data.js";
import { groupPage } from "./profile-group.js";
import { overview } from "./profile-overview.js";
import { pairPage } from "./profile-pair.js";
import { followVerdicts } from "./profile-review.js";
import { showSentences } from "./profile-sentences.js";
import { offerTables } from "./tables.js";

const NO_SENTENCES = { open: "", in: "" };
const main = document.querySelector("main");
let drawn = { address: null, group: currentView().group };

/** The groups that a view is about: none for the overview, one, or a pair. */
function groupsOnView(view) {
  if (groups.length === 1) return groups;
  const group = groupNamed(view.group);
  return group ? [group, groupNamed(view.with)].filter(Boolean) : [];
}

function contentOf(view, onView) {
  if (onView.length === 2) return pairPage(view, onView);
  return onView.length ? groupPage(view, onView[0]) : overview(view);
}

/** The style sheet treats a table that needs no scrolling differently. */
function markTablesThatFit() {
  for (const holder of main.querySelectorAll(".scroll")) {
    holder.classList.toggle("fits", holder.scrollWidth <= holder.clientWidth + 1);
  }
}

/** Draw the view afresh, keeping the focus and how far each table was scrolled. */
function drawView() {
  const view = { ...currentView(), ...NO_SENTENCES };
  const onView = groupsOnView(view);
  const focusedId = main.contains(document.activeElement) && document.activeElement.id;
  const scrolled = Array.from(main.querySelectorAll(".scroll"), holder => holder.scrollLeft);

  showControls(view, ...onView);
  showNavigation(view, ...onView);
  main.replaceChildren(...contentOf(view, onView));
  const names = onView.map(group => group.name).join(" and ");
  document.title = names ? `Error profiles: ${names}` : "Error profiles";

  markTablesThatFit();
  main.querySelectorAll(".scroll").forEach((holder, at) => holder.scrollTo(scrolled[at] ?? 0, 0));
  if (focusedId) document.getElementById(focusedId)?.focus({ preventScroll: true });
}

/** Bring the page into line with its address. Opening or closing the sentences does not redraw what is under them. */
function followAddress() {
  const view = currentView();
  const address = addressOf(view, NO_SENTENCES);
  if (view.group !== drawn.group) {
    // Another group's page keeps none of this one's scrolling.
    main.replaceChildren();
    scrollTo(0, 0);
  }
  if (address !== drawn.address) drawView();
  drawn = { address, group: view.group };
  showSentences(view);
}

// The address holds the view, so this link must scroll without changing it.
document.querySelector("a[href='#methods']").onclick = event => {
  event.preventDefault();
  document.getElementById("methods").scrollIntoView();
};
addEventListener("hashchange", followAddress);
addEventListener("verdict", drawView);
addEventListener("resize", markTablesThatFit);
offerTables();
followVerdicts();
followAddress();
