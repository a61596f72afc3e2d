import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";
import node18 from "./tools/eslint-node18.js";

export default defineConfig(
  globalIgnores(["build/", "**/dist/"]),
  js.configs.recommended,
  node18,
  {
    files: ["**/*.{js,mjs}"],
    // Browser tests hand functions to the page.
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }] },
  },
);
