import { preference } from "./preference";

export const activeTab = preference("tab", "sheet");
