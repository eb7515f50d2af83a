import { render } from "preact";
import { collageTool } from "./collage/CollageTool";
import { loadTables } from "./engine/tables";
import { fontTool } from "./font/FontTool";
import { sheetTool } from "./sheet/SheetTool";
import { loadPreferences } from "./state/preference";
import "./styles/index.css";
import { messageOf } from "./text";
import { App } from "./ui/App";
import type { Tool } from "./ui/tool";
import { unpackTool } from "./unpack/UnpackTool";

const tools: [Tool, ...Tool[]] = [sheetTool, fontTool, collageTool, unpackTool];
const root = document.getElementById("app")!;

addEventListener("beforeunload", (event) => {
  if (tools.some(({ workspace }) => workspace.storage.value === "storing")) event.preventDefault();
});

Promise.all([loadTables(), loadPreferences(), ...tools.map(({ workspace }) => workspace.load())]).then(
  () => render(<App tools={tools} />, root),
  (error) =>
    render(
      <p class="hint" role="alert">
        snugpack cannot start in this browser: {messageOf(error)}
      </p>,
      root,
    ),
);
