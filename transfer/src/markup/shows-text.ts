import { createRender } from "@hotboard/text/render";

const render = createRender({ imageHosts: [] });
/** A list's number is followed by either mark. */
const essence = (text: string): string => text.replaceAll(/\s+/g, "").replaceAll(/(?<=\d)\)/g, ".");

/** Whether readers would see exactly this text. Hotboard's Markdown judges marks by what is around them, so only it can say. */
export const showsText = (markdown: string, text: string): boolean =>
  essence(render("text", markdown)) === essence(text);
