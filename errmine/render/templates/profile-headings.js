// The heading of a table or a figure, with the buttons that download it.
import { downloadCsv } from "./csv.js";
import { actionButton, download, make } from "./dom.js";
import { SOURCE } from "./profile-data.js";
import { dismissalNote } from "./profile-review.js";
import { svgFile } from "./profile-svg.js";

/** "Spanish: Errors" is saved as "spanish-errors". */
const fileNameFor = title => title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "");

/**
 * A title, its download buttons and its caption, as elements. `csv()` gives a table's rows, `drawing()` a figure.
 * A saved figure stands alone, so it has `fullTitle` and `fullCaption`, and says where it came from.
 */
export function headed({ tag = "h2", title, caption = "", fullTitle = title, fullCaption = caption, csv, drawing }) {
  const fileName = fileNameFor(fullTitle);
  const saveSvg = () => {
    const content = svgFile(fullTitle, `${fullCaption} ${dismissalNote()} ${SOURCE}`, drawing());
    download(`${fileName}.svg`, "image/svg+xml", content);
  };
  const saveCsv = () => downloadCsv(`${fileName}.csv`, csv());
  const downloads = make("span", { class: "downloads" },
    drawing ? actionButton("Download SVG", saveSvg) : [],
    csv ? actionButton("Download CSV", saveCsv) : []);
  const heading = make("div", { class: "heading" }, make(tag, {}, title), downloads);
  return caption ? [heading, make("p", { class: "soft" }, caption)] : [heading];
}
