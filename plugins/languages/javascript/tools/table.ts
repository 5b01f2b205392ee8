// What bundlers, test runners and frameworks add to the meaning of an import. The config's `tools` adds entries.

/**
 * Paths are from the package's folder. A key is found at any depth of a config, or as a function that is given an
 * object. `a.b` means `b` within `a`, and `.b` means `b` at the top.
 */
export interface Tool {
  /** The names of its config files, in which `*` stands for any text. Each is read, and never run. */
  configs?: string[];
  /** The key of package.json that may hold its config. */
  manifestKey?: string;
  /** A package that depends on one of these uses the tool, with or without a config. */
  packages?: string[];
  /** Keys whose values are aliases: an object, or a list of `{ find, replacement }`. */
  aliasKeys?: string[];
  /** Keys whose values map regular expressions to paths. */
  patternKeys?: string[];
  /** Keys whose values are folders in which bare names are looked for. */
  rootKeys?: string[];
  /** Its aliases often put mocks in place of real packages, so a package that is a dependency stays one. */
  isForTests?: boolean;
  /** Aliases that need no config. */
  aliases?: Record<string, string>;
  /** The names that it makes up at build time, each of which counts as its first package. */
  virtual?: string[];
  /**
   * Placeholders for paths: the key of the config that sets one, or else the first of these that is there. A path that
   * starts with a slash starts at `<root>`.
   */
  places?: Record<string, { key: string; defaults: string[] }>;
  /** Words between a file's name and its extension, of which a build picks one. */
  platforms?: string[];
  /** Folders whose components need no import. With `pathPrefix`, `base/Button.vue` is `BaseButton`. */
  components?: { key: string; folders: string[]; pathPrefix?: boolean };
  /** Folders whose exports need no import. */
  autoImports?: { key: string; folders: string[]; fromMajor?: number };
  /** Projects whose components and exports count as this one's: those that the key names, and each in the folder. */
  layers?: { key: string; folder: string };
}

export const PLATFORMS = ["ios", "android", "native", "web", "windows", "macos"];

export const TOOLS: Tool[] = [
  {
    configs: ["vite.config.*", "vite.*.config.*", "electron.vite.config.*", "astro.config.*"],
    aliasKeys: ["alias"],
    places: { "<root>": { key: ".root", defaults: ["."] } },
  },
  { configs: ["esbuild.*", "tsup.config.*", "tsdown.config.*", "gatsby-node.*", "wxt.config.*"], aliasKeys: ["alias"] },
  { configs: ["config-overrides.*"], aliasKeys: ["alias", "addWebpackAlias"] },
  { configs: [".storybook/main.*"], aliasKeys: ["alias"], isForTests: true },
  { manifestKey: "_moduleAliases", aliasKeys: ["_moduleAliases"] },
  { packages: ["parcel"], manifestKey: "alias", aliasKeys: ["alias"], aliases: { "~": "." } },
  { configs: ["rollup.config.*", "rolldown.config.*"], aliasKeys: ["entries", "alias"] },
  {
    configs: ["webpack.*", "*.webpack.*", "rspack.config.*", "rsbuild.config.*", "craco.config.*", "next.config.*"],
    aliasKeys: ["alias", "resolveAlias"],
    rootKeys: ["resolve.modules"],
  },
  {
    configs: ["babel.config.*", ".babelrc", ".babelrc.*"],
    manifestKey: "babel",
    aliasKeys: ["alias"],
    rootKeys: ["root"],
  },
  {
    packages: ["babel-plugin-root-import"],
    configs: ["babel.config.*", ".babelrc", ".babelrc.*"],
    aliases: { "~": "<suffix>" },
    places: { "<suffix>": { key: "rootPathSuffix", defaults: ["."] } },
  },
  { configs: ["metro.config.*"], aliasKeys: ["extraNodeModules", "alias"] },
  { configs: ["vitest.config.*"], aliasKeys: ["alias"], isForTests: true },
  {
    configs: ["jest.config.*", "jest.*.config.*"],
    manifestKey: "jest",
    patternKeys: ["moduleNameMapper"],
    rootKeys: ["modulePaths", "moduleDirectories"],
    places: { "<rootDir>": { key: "rootDir", defaults: ["."] } },
    isForTests: true,
  },
  { packages: ["@vue/cli-service"], configs: ["vue.config.*"], aliasKeys: ["alias"], aliases: { "@": "src" } },
  {
    packages: ["@quasar/app-vite", "@quasar/app-webpack", "@quasar/app"],
    configs: ["quasar.config.*", "quasar.conf.*"],
    aliasKeys: ["alias"],
    aliases: {
      app: ".",
      src: "src",
      boot: "src/boot",
      components: "src/components",
      layouts: "src/layouts",
      pages: "src/pages",
      stores: "src/stores",
    },
  },
  { packages: ["@docusaurus/core"], aliases: { "@site": "." } },
  { packages: ["react-native", "expo"], platforms: PLATFORMS },
  {
    packages: ["@sveltejs/kit"],
    configs: ["svelte.config.*"],
    aliasKeys: ["alias"],
    aliases: { $lib: "<lib>" },
    places: { "<lib>": { key: "files.lib", defaults: ["src/lib"] } },
    virtual: ["$app", "$env", "$service-worker", "./$types", "./$types.js"],
  },
  {
    packages: ["nuxt", "nuxt3", "nuxt-edge", "nuxt-nightly"],
    configs: ["nuxt.config.*"],
    aliasKeys: ["alias"],
    aliases: { "~": "<src>", "@": "<src>", "~~": ".", "@@": ".", "#shared": "shared", "#server": "server" },
    places: { "<src>": { key: "srcDir", defaults: ["app", "."] } },
    virtual: ["#app", "#imports", "#components", "#build", "#head", "#vue-router"],
    components: {
      key: "components",
      folders: ["<src>/components/global", "<src>/components/islands", "<src>/components"],
      pathPrefix: true,
    },
    autoImports: {
      key: "imports.dirs",
      folders: ["<src>/composables", "<src>/utils", "<src>/stores", "shared/utils", "shared/types", "server/utils"],
      fromMajor: 3,
    },
    layers: { key: ".extends", folder: "layers" },
  },
  {
    packages: ["unplugin-vue-components"],
    configs: ["vite.config.*"],
    components: { key: "dirs", folders: ["src/components"] },
  },
  { packages: ["unplugin-auto-import"], configs: ["vite.config.*"], autoImports: { key: "dirs", folders: [] } },
];
