// A table that is kept on this device.

import { LocalTable } from "../device/table.js";
import { tableScreen } from "../match/screen.js";

export default tableScreen((id, listener) => new LocalTable(id, listener));
