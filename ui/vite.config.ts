import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [svelte({ configFile: false })],
  build: {
    // The oldest web view that the bundles run in.
    target: "safari15.4",
    // The content security policy allows no data: address.
    assetsInlineLimit: 0,
    // The page is read from the program's own file, not over a network.
    chunkSizeWarningLimit: 1000,
  },
});
