// Loads our bundle with V8's compiled code from earlier runs. Compiling costs a hook more than its work does, and Node
// has a cache of its own only from version 22.
import fs from "node:fs";
import path from "node:path";
import vm from "node:vm";

const dist = path.dirname(__dirname);
const chunks = path.join(__dirname, "chunks");
/**
 * Where saved code names V8's flags, which must match for V8 to take it. A run that parses changes some that tune the
 * heap and the optimiser, and have no bearing on this code. So it is saved and matched by the flags that Node began with.
 */
const FLAGS_AT = 12;
const KEPT_FOR_MS = 30 * 24 * 3600 * 1000;

/**
 * @param purpose The command or event. V8 compiles only the functions that get called, so the first run for each
 * purpose saves the cache again, with those that it added.
 * @param hasOwnCache Keeps this purpose's functions apart from the others'. A smaller cache loads sooner.
 */
export function launch(entry: string, purpose: string, hasOwnCache: boolean): void {
  const marker = `${entry}-${purpose.replace(/[^a-z]/gi, "").slice(0, 30)}`;
  const cache = `${cacheFolder()}/${hasOwnCache ? marker : entry}`;
  const loaded = new Map<string, { script: vm.Script; exports: unknown }>();
  const flagsAtStart = flagsOf();
  let isWarm = fs.existsSync(`${cache}/${marker}`);

  function load(specifier: string): unknown {
    if (!specifier.startsWith("./")) return require(specifier);
    const name = specifier.slice(2);
    const known = loaded.get(name);
    if (known) return known.exports;

    const filename = chunks + path.sep + name;
    const source = `(function (exports, require, module, __filename, __dirname) {${fs.readFileSync(filename, "utf8")}\n})`;
    const cachedData = readIfThere(`${cache}/${name}`);
    if (cachedData && flagsOf(cachedData) === flagsAtStart) cachedData.writeUInt32LE(flagsOf(), FLAGS_AT);
    const script = new vm.Script(source, { filename, cachedData });
    isWarm &&= cachedData !== undefined && !script.cachedDataRejected;
    const module = { script, exports: {} };
    loaded.set(name, module);
    script.runInThisContext()(module.exports, load, module, filename, chunks);
    return module.exports;
  }

  process.once("exit", () => {
    if (isWarm) return;
    try {
      fs.mkdirSync(cache, { recursive: true });
      for (const [name, { script }] of loaded) {
        const temporary = `${cache}/${name}.${process.pid}`;
        const code = script.createCachedData();
        code.writeUInt32LE(flagsAtStart, FLAGS_AT);
        fs.writeFileSync(temporary, code);
        fs.renameSync(temporary, `${cache}/${name}`);
      }
      fs.writeFileSync(`${cache}/${marker}`, "");
      removeOldBuilds(path.dirname(cache));
    } catch {
      // The cache only saves time, so a run that cannot write it has still succeeded.
    }
  });
  load(`./${entry}.cjs`);
}

/** The cache is code, so it lives where only those who could change our own code can write: never in a repo or /tmp. */
function cacheFolder(): string {
  const name = `${fs.readFileSync(`${dist}/build-id`, "utf8")}-${process.version}-${process.arch}`;
  try {
    fs.accessSync(dist, fs.constants.W_OK);
    return `${dist}/cache/${name}`;
  } catch {
    const caches = process.env.XDG_CACHE_HOME || path.join(require("node:os").homedir(), ".cache");
    return path.join(caches, "orchestration-kit", name);
  }
}

/** Each upgrade of Node or of the package starts a folder beside the last. One that is still in use is only made again. */
function removeOldBuilds(current: string): void {
  const parent = path.dirname(current);
  for (const name of fs.readdirSync(parent)) {
    const folder = path.join(parent, name);
    const isOld = name !== path.basename(current) && Date.now() - fs.statSync(folder).mtimeMs > KEPT_FOR_MS;
    if (isOld) fs.rmSync(folder, { recursive: true, force: true });
  }
}

function readIfThere(file: string): Buffer | undefined {
  try {
    return fs.readFileSync(file);
  } catch {
    return undefined;
  }
}

/** The hash of V8's flags, from the header of saved code. By default, that of the flags now in force. */
const flagsOf = (saved: Buffer = new vm.Script("").createCachedData()): number =>
  saved.length >= FLAGS_AT + 4 ? saved.readUInt32LE(FLAGS_AT) : -1;
