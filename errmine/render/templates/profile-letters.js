// Which letter is written for which, as a grid.
import { make } from "./dom.js";
import { sentencesAddress } from "./profile-address.js";
import { rowOf, sum, types } from "./profile-data.js";
import { BLUE, GREY, gridDrawing, headed, tinted } from "./profile-figures.js";
import { levelOf } from "./profile-search.js";

/** The substitutions of the groups in `shown`, added up. Empty at the levels where it would be beside the point. */
export function letterGrid(view, shown) {
  const pairs = types.filter(type => type.level === "letters" && type.code === "spelling.substitution");
  const counts = new Map(
    pairs.map(type => [type, sum(shown.map(group => rowOf(group, type).count))]).filter(([, count]) => count),
  );
  if (!counts.size || view.search || !["code", "letters"].includes(levelOf(view))) return [];
  const byDetail = new Map([...counts.keys()].map(type => [type.detail, type]));
  const [intended, written] = [0, 1].map(side =>
    [...new Set([...byDetail.keys()].map(pair => pair.split(">")[side]))].sort(),
  );
  const most = Math.max(...counts.values());
  const cell = type =>
    type
      ? {
          type,
          text: String(counts.get(type)),
          colour: BLUE,
          strength: 0.08 + 0.55 * Math.sqrt(counts.get(type) / most),
        }
      : { text: "", colour: GREY, strength: 0.08 };
  const rows = intended.map(label => ({
    label,
    cells: written.map(letter => cell(byDetail.get(`${label}>${letter}`))),
  }));
  const drawn = heat =>
    heat.type
      ? make(
          "td",
          { style: tinted(heat) },
          make("a", { href: sentencesAddress(view, heat.type, shown), title: heat.type.label }, heat.text),
        )
      : make("td");
  const heading = headed({
    title: "Letter confusions",
    fullTitle: `Letter confusions: ${shown.length === 1 ? shown[0].name : "all groups"}`,
    caption: "Counts. The letter intended is down the side, and the one written is along the top.",
    csv: () => [
      ["intended", ...written],
      ...rows.map(({ label, cells }) => [label, ...cells.map(({ text }) => Number(text))]),
    ],
    drawing: () => gridDrawing(written, rows),
  });
  return [
    ...heading,
    make(
      "div",
      { class: "scroll" },
      make(
        "table",
        { class: "grid letters" },
        make(
          "thead",
          {},
          make(
            "tr",
            {},
            make("td"),
            written.map(letter => make("th", { scope: "col" }, letter)),
          ),
        ),
        make(
          "tbody",
          {},
          rows.map(({ label, cells }) => make("tr", {}, make("th", { scope: "row" }, label), cells.map(drawn))),
        ),
      ),
    ),
  ];
}
