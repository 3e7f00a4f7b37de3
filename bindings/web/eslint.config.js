// For all the project's JavaScript and TypeScript. scripts/lint runs it from the top of the checkout.
import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: globals.node } },
  // Some of their functions run in the page.
  { files: ["tests/web/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**/*.ts"], extends: [typescript.configs.recommended] },
  {
    files: ["**/src/**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true, allowBoolean: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
    },
  },
);
