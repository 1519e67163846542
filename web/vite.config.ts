import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";

/** Each has the logo within its middle, so a phone may cut it to any outline. */
const icons = [192, 512].map((side) => ({ src: `icon-${side}.png`, sizes: `${side}x${side}`, type: "image/png" }));

export default defineConfig({
  // Relative addresses work under any sub-path.
  base: "./",
  // `docs/page.md` names these.
  build: { target: ["safari16.4", "chrome111", "firefox121"] },
  plugins: [
    VitePWA({
      // `src/services/offline.ts` registers the service worker, and lets a new one take over.
      injectRegister: false,
      workbox: { globPatterns: ["**/*.{html,css,js,wasm,svg}"], clientsClaim: true },
      manifest: {
        name: "slidebase",
        short_name: "slidebase",
        description: "Play, solve and check sliding-tile puzzles",
        theme_color: "#f7f4ee",
        background_color: "#f7f4ee",
        icons: icons.flatMap((icon) => [icon, { ...icon, purpose: "maskable" }]),
      },
    }),
  ],
});
