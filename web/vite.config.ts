import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";

const HOTBOARD = "http://127.0.0.1:4000";

/** The server sends these copies as they are, so serving the app costs it no compression. */
const precompress: Plugin = {
  name: "precompress",
  writeBundle({ dir = "" }, bundle) {
    for (const name of Object.keys(bundle).filter((file) => file.startsWith("assets/"))) {
      const path = join(dir, name);
      const content = readFileSync(path);
      writeFileSync(`${path}.gz`, gzipSync(content, { level: 9 }));
      writeFileSync(`${path}.br`, brotliCompressSync(content));
    }
  },
};

export default defineConfig({
  plugins: [react(), precompress],
  // The Content-Security-Policy allows no `data:` address.
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 760 },
  server: { proxy: { "/graphql": { target: HOTBOARD, ws: true }, "/images": HOTBOARD } },
});
