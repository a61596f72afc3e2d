// What Node.js 18.19 lacks and is easy to reach for. The tests must pass on Debian 12's and Ubuntu 24.04's own.
const message = "Node.js 18 does not have this.";

const GLOBALS = ["crypto", "navigator", "File", "CustomEvent", "Iterator", "WebSocket"];
const MEMBERS = ["toSorted", "toReversed", "toSpliced", "isWellFormed", "toWellFormed", "parentPath", "isSubsetOf"];
const STATICS = ["Object.groupBy", "Map.groupBy", "Promise.withResolvers", "Array.fromAsync", "URL.parse", "t.assert"];
const EXPORTS = {
  "node:crypto": ["hash"],
  "node:fs": ["glob", "globSync"],
  "node:util": ["styleText"],
  "node:zlib": ["crc32"],
};

/** @type {import("eslint").Linter.Config} */
export default {
  ignores: ["clients/viewer/src/**", "clients/three/src/**"],
  rules: {
    "no-restricted-globals": ["error", ...GLOBALS.map((name) => ({ name, message }))],
    "no-restricted-properties": [
      "error",
      ...MEMBERS.map((property) => ({ property, message })),
      ...STATICS.map((name) => name.split(".")).map(([object, property]) => ({ object, property, message })),
    ],
    "no-restricted-imports": [
      "error",
      ...Object.entries(EXPORTS).map(([name, importNames]) => ({ name, importNames, message })),
    ],
    "no-restricted-syntax": [
      "error",
      { selector: "MemberExpression[object.type='MetaProperty'][property.name!='url']", message },
    ],
  },
};
