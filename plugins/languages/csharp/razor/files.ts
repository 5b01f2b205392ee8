// What reading Razor files and linking them agree on.

/** Under this name a file keeps its `@namespace`. */
export const NAMESPACE = "razor:namespace";

export const isRazor = (path: string): boolean => path.endsWith(".razor") || path.endsWith(".cshtml");

/** Its directives apply to all files of its kind in its folder and below. */
export const isImportsFile = (path: string): boolean => /(?:^|\/)_(?:Imports\.razor|ViewImports\.cshtml)$/.test(path);

export const identifier = (text: string): string => text.replace(/[^\p{L}\d_]/gu, "_").replace(/^\d/, "_$&");
