import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["dist", "generated", "test-results"] },
  js.configs.recommended,
  typescript.configs.strict,
  { files: ["src/**"], rules: { "@typescript-eslint/explicit-function-return-type": "error" } },
);
