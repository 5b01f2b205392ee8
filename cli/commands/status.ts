import { count, quoted } from "orchestration-kit/kits";
import { isInitialised, locate } from "../../core/location.ts";
import { printable } from "../../core/text.ts";
import { unreadKinds } from "../../engine/index.ts";
import { checkAgents } from "../../hooks/clients.ts";
import { checkGitHooks } from "../../hooks/git/install/index.ts";
import { openQuietly } from "../open.ts";
import { ownCommand } from "../own-command.ts";
import { describeState, describeUnread, narrowingOf } from "../summary.ts";
import { paint } from "../terminal.ts";

const LISTED = 20;

export const status = ownCommand({
  name: "status",
  description: "Say whether the maps are fresh, what was skipped, and whether the hooks work",
  topic: "setup",
  args: { all: { type: "boolean", description: `list every skipped or partly read file, not the first ${LISTED}` } },
  async run() {
    const location = locate(process.cwd());
    const project = await openQuietly(location);
    const pipeline = await project.pipeline();
    const map = await pipeline.map("worktree", { repeatsWarnings: true });
    const isFresh = await pipeline.matchesDisk(map);

    const checks = location.repo ? await checkGitHooks(location, location.repo) : [];
    checks.push(...checkAgents(location));
    const { heldBack } = project.configuration.settings;
    if (heldBack) checks.push({ ok: false, text: heldBack });
    if (isInitialised(location)) await project.fire("status", { project, report: (check) => void checks.push(check) });
    const languages: Record<string, number> = {};
    for (const { language } of map.files) languages[language] = (languages[language] ?? 0) + 1;
    return {
      state: isFresh ? "fresh" : project.written() ? "stale" : "missing",
      commit: map.commit,
      uncommitted: map.uncommitted,
      files: map.files.length,
      languages,
      config: project.configuration.settings.file ?? null,
      presets: (await project.presets()).map(({ name }) => name),
      skipped: map.skipped,
      unread: unreadKinds(map),
      narrowedBy: narrowingOf(project.configuration.settings),
      problems: map.files.flatMap(({ path, problems }) =>
        problems.slice(0, 1).map((problem) => ({ path, ...problem })),
      ),
      checks,
    };
  },
  format(report, { all }) {
    const languages = Object.entries(report.languages).map(([name, files]) => `${name} ${files}`);
    const list = (title: string, lines: string[]) => {
      const shown = (all ? lines : lines.slice(0, LISTED)).map((line) => `  ${printable(line)}`);
      const more = lines.length > shown.length ? [`  and ${lines.length - shown.length} more: add --all`] : [];
      return lines.length > 0 ? [`${title} ${count(lines.length, "file")}:`, ...shown, ...more] : [];
    };
    return [
      report.state === "fresh"
        ? `Maps are ${paint("green", "fresh")}.`
        : `Maps are ${paint("yellow", report.state)}. Run \`orch generate\`.`,
      `Source: ${describeState(report)}${languages.length > 0 ? ` (${languages.join(", ")})` : ""}`,
      ...describeUnread(report.unread, report.narrowedBy),
      `Presets: ${report.presets.join(", ")}. Config: ${report.config ?? "none"}.`,
      ...list(
        "Skipped",
        report.skipped.map(({ path, reason }) => `${quoted(path)}: ${reason}`),
      ),
      ...list(
        "Partly read",
        report.problems.map(({ path, line, message }) => `${quoted(path)}${line ? `:${line}` : ""}: ${message}`),
      ),
      ...report.checks.map(({ ok, text }) => `${ok ? paint("green", "ok") : paint("red", "!!")} ${text}`),
    ].join("\n");
  },
});
