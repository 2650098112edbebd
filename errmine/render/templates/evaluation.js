// The evaluation page needs a script only for its tables' downloads.
import { offerTables } from "./tables.js";

offerTables();
