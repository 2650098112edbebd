// A student's own page. It explains the marks, and leaves judging them to the teacher.
import { MarkCard } from "./class-card.js";
import { students } from "./class-data.js";
import { drawOverview } from "./class-overview.js";
import { printAsHandouts, studentHandout } from "./class-print.js";

students.forEach(drawOverview);
new MarkCard().listen();
printAsHandouts(() => students.map(studentHandout), () => false);
