// Reads the bridge's JSON Schema on stdin, and prints it as TypeScript.
import { text } from "node:stream/consumers";

import { compile } from "json-schema-to-typescript";

// The page's name for the engine's `Error`, which the schema calls `Problem`.
const input = (await text(process.stdin)).replaceAll('"#/definitions/Problem"', '"#/definitions/AppError"');
const { Problem: AppError, ...others } = JSON.parse(input).definitions;
const definitions = { ...others, AppError };

// A described reference is wrapped in `allOf`, and would be given a second name.
const schema = JSON.parse(JSON.stringify({ definitions, type: "object" }), (_, value) =>
  value?.allOf?.length === 1 ? value.allOf[0] : value,
);
const types = await compile(schema, "Bridge", {
  additionalProperties: false,
  unreachableDefinitions: true,
  bannerComment: "// Written by `cargo xtask types` from src-tauri/src/schema.rs. Do not edit.",
  style: { printWidth: 120 },
});
process.stdout.write(
  types
    .replace(/export interface Bridge \{\}\n/, "")
    .replace(/\/\*\*\n \* This interface was[^/]*\/\n/g, "")
    .replace(/ \*\n \* This interface was.*\n.*\n/g, ""),
);
