import { createHooks, type HookName, type Hooks } from "./api/hooks.ts";
import type { Plugin } from "./api/plugin.ts";
import { isUserError, messageOf, UserError } from "./errors.ts";

export interface LoadedPlugin {
  plugin: Plugin;
  /** Changes whenever the plugin's code or options do. */
  identity: string;
}

type Registry = "languages" | "outputs" | "commands";
type Item<Name extends Registry> = Parameters<Parameters<Hooks[Name]["call"]>[0]>[0];
export type EventName = Exclude<HookName, Registry>;
export type EventOf<Name extends EventName> = Parameters<Hooks[Name]["promise"]>[0];

/** Runs in place of each tap of one event, and must call it. What it throws is reported as that plugin's failure. */
export type AroundTap = (tap: () => Promise<unknown>, plugin: string) => Promise<unknown>;

const REGISTRIES: readonly string[] = ["languages", "outputs", "commands"] satisfies Registry[];

interface Tap {
  type: "sync" | "async" | "promise";
  stage?: number;
  fn: (argument: unknown, callback?: (error: unknown) => void) => unknown;
}

function untilCalledBack(fn: Tap["fn"], event: unknown): Promise<void> {
  return new Promise((resolve, reject) => fn(event, (error) => (error ? reject(error) : resolve())));
}

/** Applies plugins to a set of hooks, and keeps track of whose tap is whose, which tapable does not. */
export class Host {
  readonly #hooks = createHooks();
  readonly #owners = new Map<string, Set<LoadedPlugin>>();
  readonly #orders = new Map<LoadedPlugin, number>();
  /** The plugin that is tapping or registering right now. */
  #current: LoadedPlugin | undefined;
  readonly #failures = new WeakMap<object, string[]>();
  readonly #arounds = new WeakMap<object, AroundTap>();

  static async of(plugins: readonly LoadedPlugin[]): Promise<Host> {
    const host = new Host();
    for (const [order, loaded] of plugins.entries()) await host.add(loaded, order);
    return host;
  }

  constructor() {
    for (const [name, hook] of Object.entries(this.#hooks)) {
      hook.intercept({ register: (tap) => ({ ...tap, ...this.#adopt(name, tap as unknown as Tap) }) });
    }
  }

  /** Plugins are added as they are needed, so `order`, and not the time of adding, says whose tap runs first. */
  async add(loaded: LoadedPlugin, order: number): Promise<void> {
    this.#orders.set(loaded, order);
    try {
      await loaded.plugin.prepare?.();
      this.#current = loaded;
      loaded.plugin.apply(this.#hooks);
    } catch (cause) {
      if (isUserError(cause)) throw cause;
      const problem = `plugin "${loaded.plugin.name}" failed to start: ${messageOf(cause)}`;
      throw new UserError(problem, "Mend the plugin, or name it under `disable`.", { cause });
    }
  }

  tappers(name: HookName): LoadedPlugin[] {
    return [...(this.#owners.get(name) ?? [])].sort((a, b) => this.#orderOf(a) - this.#orderOf(b));
  }

  /** The hooks that a plugin taps. */
  tapsOf(plugin: LoadedPlugin): HookName[] {
    return [...this.#owners].filter(([, owners]) => owners.has(plugin)).map(([name]) => name as HookName);
  }

  collect<Name extends Registry>(name: Name): { item: Item<Name>; identity: string }[] {
    const items: { item: Item<Name>; identity: string }[] = [];
    this.#hooks[name].call((item) => items.push({ item, identity: this.#current?.identity ?? "" }));
    return items;
  }

  /** Runs every tap, and returns a line for each that threw. */
  async fire<Name extends EventName>(name: Name, event: EventOf<Name>, around?: AroundTap): Promise<string[]> {
    if (!this.#owners.has(name)) return [];
    if (around) this.#arounds.set(event, around);
    await this.#hooks[name].promise(event as never);
    return this.#failures.get(event) ?? [];
  }

  #orderOf(plugin: LoadedPlugin): number {
    return this.#orders.get(plugin) ?? 0;
  }

  /** Wraps a tap so that it runs in its plugin's order, and so that an error names the plugin and stops no other tap. */
  #adopt(name: string, { type, fn, stage: given = 0 }: Tap): Tap {
    const owner = this.#current as LoadedPlugin;
    // tapable sorts by stage alone. The fraction orders plugins within a stage, and is too small to cross into another.
    const stage = given + this.#orderOf(owner) / 1e6;
    this.#owners.set(name, (this.#owners.get(name) ?? new Set()).add(owner));
    if (REGISTRIES.includes(name)) {
      const register = (add: unknown) => {
        this.#current = owner;
        fn(add);
      };
      return { type, stage, fn: register };
    }
    const run = async (event: unknown) => {
      const tap = async () => (type === "async" ? untilCalledBack(fn, event) : fn(event));
      const around = this.#arounds.get(event as object);
      try {
        await (around ? around(tap, owner.plugin.name) : tap());
      } catch (error) {
        const line = `plugin "${owner.plugin.name}" failed in ${name}: ${messageOf(error)}`;
        this.#failures.set(event as object, [...(this.#failures.get(event as object) ?? []), line]);
      }
    };
    return { type: "promise", stage, fn: run };
  }
}
