// What bundle.js provides.

/** The text of each spec in api/examples, by its file's name. */
declare const EXAMPLES: Readonly<Record<string, string>>;
