// The least that Node can do: read the request, and send bytes that are ready. The URL says which.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

const texts: Record<string, string> = JSON.parse(readFileSync(process.env.ANSWERS!, "utf8"));
const answers = new Map(
  Object.entries(texts).map(([path, text]) => {
    const body = Buffer.from(text);
    return [
      path,
      { body, headers: { "content-type": "application/json; charset=utf-8", "content-length": body.length } },
    ];
  }),
);

const server = createServer((request, response) => {
  const { headers, body } = answers.get(request.url!)!;
  request.on("end", () => response.writeHead(200, headers).end(body)).resume();
});
server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}`));
