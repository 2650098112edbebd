// Lays sections out on pages just before printing.
//
// Browsers neither repeat a heading on each page nor start a section on the front of a sheet (`break-before: right`
// adds no blank page). So the pages are made here, each small enough for both A4 and US Letter paper.
import { make } from "./dom.js";

const UNBREAKABLE = "ruby, li, tr, thead, h1, h2, h3, .key, .facts, .progress, .part";
const SHORT_PASSAGE_PIXELS = 200; // one this short stays on a page with its notes
const KEPT_WITH_NEXT = "h2, h3, thead, .facts";

/**
 * Print what `handouts()` gives in place of the page. A handout is `{ name, content, footer }`. Its `content` is moved
 * onto the pages, so pass a copy. If `isTwoSided()`, a blank side follows each handout that ends on a sheet's front.
 */
export function printAsHandouts(handouts, isTwoSided) {
  const printout = make("div", { class: "printout" });
  addEventListener("beforeprint", () => {
    printout.replaceChildren();
    document.body.append(printout);
    const all = handouts();
    for (const handout of all) {
      const pages = paginate(handout, printout);
      if (isTwoSided() && pages.length % 2 && handout !== all.at(-1)) {
        const blank = paperPage(handout);
        blank.querySelector(".paper-body").append(make("p", { class: "soft" }, "This side is left blank."));
        printout.append(blank);
      }
      for (const [at, page] of pages.entries()) {
        page.querySelector(".page-number").textContent = `Page ${at + 1} of ${pages.length}`;
      }
    }
    document.body.classList.add("printing");
  });
  addEventListener("afterprint", () => {
    document.body.classList.remove("printing");
    printout.remove();
  });
}

/** A copy of a section without its controls, its dismissed marks, or ids that the page already has. */
export function printableCopy(section) {
  const copy = section.cloneNode(true);
  for (const element of copy.querySelectorAll(".card, .on-screen, .student > header, .student > .caveat, [hidden]")) {
    element.remove();
  }
  for (const element of copy.querySelectorAll("[data-verdict=wrong]")) {
    if (element.matches("li")) element.remove();
    else element.replaceWith((element.querySelector("mark") ?? element).textContent);
  }
  for (const element of [copy, ...copy.querySelectorAll("[id]")]) element.removeAttribute("id");
  for (const link of copy.querySelectorAll("a")) link.removeAttribute("href");
  return copy;
}

/** A student's section, for `printAsHandouts`. */
export function studentHandout(student) {
  const footer = student.element.querySelector(".caveat").textContent;
  return { name: student.name, content: printableCopy(student.element), footer };
}

function paperPage({ name, footer }) {
  return make("div", { class: "paper" },
    make("div", { class: "paper-head" }, make("b", {}, name), make("span", { class: "page-number soft" })),
    make("div", { class: "paper-body" }),
    make("div", { class: "paper-foot soft" }, footer));
}

/** Move a handout's content onto as many pages as it needs. They are added to `printout`, and returned. */
function paginate(handout, printout) {
  const pages = [];
  const source = handout.content;
  while (source.children.length || !pages.length) {
    const page = paperPage(handout);
    printout.append(page);
    pages.push(page);
    const body = page.querySelector(".paper-body");
    moveWhatFits(source, body, () => body.scrollHeight > body.clientHeight);
    // What is taller than a page and can't be broken gets a page that grows to hold it.
    if (!body.children.length && source.children.length) {
      body.append(source.firstElementChild);
      page.classList.add("overlong");
    }
  }
  return pages;
}

/** Move as much from the start of `source` into `target` as fits, breaking the first child that does not. */
function moveWhatFits(source, target, overflows) {
  while (source.firstChild) {
    const node = source.firstChild;
    target.append(node);
    if (!overflows()) continue;
    const mayBreak = isBreakable(node);
    source.prepend(node);
    if (node instanceof Text) moveWordsThatFit(node, target, overflows);
    else if (mayBreak) movePartThatFits(node, target, overflows);
    while (target.lastElementChild?.matches(KEPT_WITH_NEXT)) source.prepend(target.lastElementChild);
    return;
  }
}

function isBreakable(node) {
  if (!(node instanceof Element) || node.matches(UNBREAKABLE)) return false;
  return !node.matches(".passage") || node.offsetHeight > SHORT_PASSAGE_PIXELS;
}

/** Split an element between two pages. A list goes on with its numbering, and a table repeats its head. */
function movePartThatFits(element, target, overflows) {
  const part = element.cloneNode(false);
  target.append(part);
  moveWhatFits(element, part, overflows);
  if (!part.textContent.trim()) {
    element.prepend(...part.childNodes);
    part.remove();
  } else if (part.matches("ol")) {
    element.start = part.start + part.children.length;
  } else if (part.matches("table")) {
    element.prepend(part.tHead.cloneNode(true));
  }
}

/** Split a text between two pages, by a binary search for the number of words that fit. */
function moveWordsThatFit(text, target, overflows) {
  const words = text.data.match(/\s*\S{1,40}\s*/gu) ?? []; // a very long word may be broken too
  const moved = target.appendChild(new Text());
  let [fitting, tooMany] = [0, words.length];
  while (tooMany - fitting > 1) {
    const tried = Math.floor((fitting + tooMany) / 2);
    moved.data = words.slice(0, tried).join("");
    if (overflows()) tooMany = tried;
    else fitting = tried;
  }
  moved.data = words.slice(0, fitting).join("");
  text.data = text.data.slice(moved.length);
}
