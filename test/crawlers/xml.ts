import { SaxesParser } from "saxes";
import { expect } from "vitest";

export class XmlElement {
  name = "";
  namespace = "";
  attributes: Record<string, string> = {};
  children: XmlElement[] = [];
  text = "";

  all(name) {
    return this.children.filter((child) => child.name === name);
  }

  one(name) {
    return this.all(name)[0];
  }
}

/** The root element. Throws unless the answer is well-formed XML 1.0 in UTF-8. */
export async function readXml(answer): Promise<XmlElement> {
  const response = await answer;
  expect(response.status).toBe(200);
  const open = [new XmlElement()];
  const parser = new SaxesParser({ xmlns: true });
  parser.on("opentag", (tag) => {
    const attributes = Object.fromEntries(Object.values(tag.attributes).map(({ name, value }) => [name, value]));
    const element = Object.assign(new XmlElement(), { name: tag.local, namespace: tag.uri, attributes });
    open.at(-1).children.push(element);
    open.push(element);
  });
  parser.on("text", (text) => void (open.at(-1).text += text));
  parser.on("closetag", () => void open.pop());
  parser.write(new TextDecoder("utf-8", { fatal: true }).decode(await response.arrayBuffer())).close();
  return open[0].children[0];
}
