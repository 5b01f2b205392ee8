// Works out the settings when the saved ones no longer hold, and saves them with the files that they depend on.
import path from "node:path";
import type { Catalog } from "../api/config.ts";
import type { Location } from "../location.ts";
import { keepAsLastTrusted, loadLastTrusted } from "./last-trusted.ts";
import { forgetNotices } from "./notice.ts";
import { CONFIG_PLACES } from "./places.ts";
import { type ConfigPolicy, type RawConfig, readConfig } from "./read.ts";
import { type ResolvedConfig, resolveConfig } from "./resolve.ts";
import { type Settings, saveSettings } from "./saved.ts";
import { HeldBack, TRUSTED } from "./trust.ts";

interface Evaluation {
  resolved: ResolvedConfig;
  watched: string[];
}

export async function evaluate(location: Location, catalog: Catalog, policy: ConfigPolicy, expected?: Settings) {
  const started = Date.now();
  const { resolved, watched } = await readConfig(location, catalog, policy).then(
    (raw) => fromWorktree(location, raw, catalog),
    (error) => (error instanceof HeldBack ? fromLastTrusted(location, error, catalog) : Promise.reject(error)),
  );
  const { settings } = resolved;
  if (expected && settings.hash !== expected.hash) throw new Error("the config changed during the run");
  if (expected || policy === "none") return resolved;

  saveSettings(location.state, location.root, settings, watched, started);
  if (!settings.heldBack) {
    keepAsLastTrusted(location, settings, [...resolved.sources, ...resolved.assets]);
    forgetNotices(location);
  }
  return resolved;
}

async function fromWorktree(location: Location, raw: RawConfig, catalog: Catalog): Promise<Evaluation> {
  const resolved = await resolveConfig(location.root, raw, catalog);
  // The first place that holds a config wins, so a file that appears at an earlier one must be noticed too.
  const places = CONFIG_PLACES.slice(0, raw.file ? CONFIG_PLACES.indexOf(raw.file) + 1 : undefined);
  const files = [...places.map((name) => path.join(location.root, name)), ...raw.sources, ...resolved.assets];
  // A config that computes its imports may depend on any file that git brings.
  return { resolved, watched: raw.isWhole ? files : [...files, ...signsOfGit(location)] };
}

async function fromLastTrusted(location: Location, refusal: HeldBack, catalog: Catalog): Promise<Evaluation> {
  const { resolved, isWhole } = await loadLastTrusted(location, catalog);
  const meanwhile = `the last trusted config is in use${isWhole ? "" : ", without your own plugins"}`;
  const heldBack = `${refusal.message}, so ${meanwhile}. Read the change, then run \`orch generate\`.`;
  const places = CONFIG_PLACES.map((name) => path.join(location.root, name));
  // The list of trusted code is watched too, since approving it in another worktree releases it here.
  const trusted = path.join(location.sharedRecords.path, TRUSTED);
  return {
    resolved: { ...resolved, settings: { ...resolved.settings, heldBack } },
    watched: [...places, ...refusal.closure.files, trusted, ...signsOfGit(location)],
  };
}

/** One of these changes whenever git changes the working tree. */
const signsOfGit = ({ repo }: Location): string[] =>
  repo ? ["HEAD", "index", "logs/HEAD"].map((name) => path.join(repo.gitDir, name)) : [];
