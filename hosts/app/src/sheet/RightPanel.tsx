import { tables } from "../engine/tables";
import { folderOf } from "../files/paths";
import { Row } from "../form/Field";
import { Form } from "../form/Form";
import { TextBox } from "../form/TextBox";
import { withKey } from "../project/document";
import { atlasName, inheritedValues, pathsOf, valuesIn, withSetting } from "../project/values";
import { Tabs } from "../ui/Tabs";
import { Inspector } from "./Inspector";
import { atlasTable, changeAtlas, document, job, rightTab } from "./state";

function Settings() {
  const table = atlasTable.value;
  const folder = folderOf(pathsOf(document.value, table, "output")[0] ?? "out/");
  const rename = (name: string) =>
    changeAtlas(withKey(atlasTable.value, "output", folder + (name.trim().replaceAll("/", "-") || "atlas")), "name");
  return (
    <Form
      table={tables.sheet}
      values={valuesIn(table, tables.sheet)}
      inherited={inheritedValues(document.value, table)}
      error={job.error.value}
      order={["Output", "Encoding", "Items", "Pages", "Sprites"]}
      closed={["Search", "Tiles"]}
      onChange={(setting, value) =>
        changeAtlas(withSetting(atlasTable.value, setting, value), setting.type === "switch" ? "" : setting.key)
      }
    >
      <Row label="Name" help="Of the pages and the data file, without an extension">
        {(id, helpId) => <TextBox id={id} aria-describedby={helpId} text={atlasName(document.value, table)} onCommit={rename} />}
      </Row>
    </Form>
  );
}

export function RightPanel() {
  return (
    <>
      <div class="panel-part">
        <Tabs
          label="Settings of"
          chosen={rightTab.value}
          onChoose={(id) => (rightTab.value = id)}
          tabs={[
            { id: "settings", title: "Atlas" },
            { id: "sprite", title: "Selection" },
          ]}
        />
      </div>
      {rightTab.value === "settings" ? <Settings /> : <Inspector />}
    </>
  );
}
