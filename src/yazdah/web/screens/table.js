// A table on the server.

import { tableScreen } from "../match/screen.js";
import { openTable } from "../tables/index.js";

export default tableScreen(openTable);
