// What it takes to refine `javascript`: the type of its `ast`, and helpers to question and to print its nodes.
export * from "./ast.ts";
export * from "./nodes.ts";
export * from "./print.ts";
