// Runs one headless turn of each client but Claude Code, against the scripted API. Each returns what the client printed.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
// For its check that we are isolated.
import "./client.ts";

async function run(repo, name, args, variables) {
  const env = { ...repo.env, SHELL: "/bin/bash", PWD: repo.root, ...variables };
  const running = promisify(execFile)(process.env[`ISOLATED_${name}`], args, { cwd: repo.root, env, maxBuffer: 1e8 });
  running.child.stdin.end();
  const { stdout, stderr } = await running;
  return stdout + stderr;
}

/** Commands run in Codex's own sandbox. The trust that a user gives by hand is given by flags. */
export function codex(repo, api, ...words) {
  const settings = [
    'model_provider="scripted"',
    `model_providers.scripted={name="scripted",base_url="${api.url}/v1"}`,
    `projects={${JSON.stringify(repo.root)}={trust_level="trusted"}}`,
    'sandbox_mode="workspace-write"',
    'model="gpt-5.5"',
    // Its background calls cannot succeed without a network.
    "analytics.enabled=false",
    "features.plugins=false",
    "features.apps=false",
    // By default it gives a server a second to start, and then goes on without its tools.
    "mcp_optional_startup_grace_ms=20000",
    // A login shell would drop the PATH that leads to `orch`.
    "allow_login_shell=false",
  ];
  const flags = settings.flatMap((setting) => ["-c", setting]);
  return run(repo, "CODEX", ["exec", "--dangerously-bypass-hook-trust", ...flags, ...words]);
}

export function gemini(repo, api, prompt, ...flags) {
  const home = repo.at(repo.env.HOME);
  const file = ".gemini/settings.json";
  const settings = {
    security: { auth: { selectedType: "gemini-api-key" } },
    privacy: { usageStatisticsEnabled: false },
  };
  home.write({ [file]: JSON.stringify({ ...(home.has(file) && JSON.parse(home.read(file))), ...settings }) });
  return run(repo, "GEMINI", ["--prompt", prompt, "--yolo", "--model", "gemini-2.5-pro", ...flags], {
    GEMINI_CLI_TRUST_WORKSPACE: "true",
    GEMINI_API_KEY: "dummy-key",
    GOOGLE_GEMINI_BASE_URL: api.url,
  });
}

export const opencode = (repo, api, ...words) => runOpencode(repo, api, "OPENCODE", words);

/** By default it would leave a service running, which holds the first test's settings. */
export const opencode2 = (repo, api, ...words) => runOpencode(repo, api, "OPENCODE2", ["--standalone", ...words]);

function runOpencode(repo, api, name, words) {
  const provider = { anthropic: { options: { baseURL: `${api.url}/v1`, apiKey: "dummy-key" } } };
  return run(repo, name, ["run", ...words], {
    OPENCODE_CONFIG_CONTENT: JSON.stringify({ provider, model: "anthropic/claude-sonnet-4-5" }),
    OPENCODE_DISABLE_MODELS_FETCH: "true",
    OPENCODE_DISABLE_AUTOUPDATE: "true",
    // It installs a package of its own into each folder of plugins, and would wait for the registry.
    npm_config_offline: "true",
  });
}

export function copilot(repo, api, prompt, ...flags) {
  return run(repo, "COPILOT", ["--prompt", prompt, "--allow-all-tools", ...flags], {
    COPILOT_PROVIDER_TYPE: "anthropic",
    COPILOT_PROVIDER_BASE_URL: api.url,
    COPILOT_PROVIDER_API_KEY: "dummy-key",
    COPILOT_MODEL: "claude-sonnet-4.5",
    COPILOT_OFFLINE: "true",
    GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS: "true",
    GITHUB_COPILOT_PROMPT_MODE_WORKSPACE_MCP: "true",
  });
}
