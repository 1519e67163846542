import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";

export default defineConfig({
  // Relative addresses work under any sub-path.
  base: "./",
  worker: { format: "es" },
  plugins: [
    VitePWA({
      registerType: "autoUpdate",
      injectRegister: "script-defer",
      workbox: { globPatterns: ["**/*.{html,css,js,wasm,svg}"], clientsClaim: true, skipWaiting: true },
      manifest: {
        name: "slidebase",
        description: "Play, solve and check sliding-tile puzzles",
        theme_color: "#f6f4ef",
        background_color: "#f6f4ef",
        icons: [{ src: "icon.svg", sizes: "any", type: "image/svg+xml" }],
      },
    }),
  ],
});
