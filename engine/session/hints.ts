import type { Preset, Project } from "orchestration-kit";
import * as v from "valibot";

/**
 * The presets in force, for a plugin that reads their hints. Core cannot check those, as only the plugin knows their
 * shape. Hints that do not fit are left out with a warning, so that a slip in one preset does not cost the whole event.
 */
export async function presetsFor(project: Project, plugin: string, shape: v.GenericSchema): Promise<Preset[]> {
  return (await project.presets()).map((preset) => {
    const [issue] = v.safeParse(v.optional(shape), preset.hints?.[plugin]).issues ?? [];
    if (!issue) return preset;
    const key = ["hints", plugin, v.getDotPath(issue)].filter(Boolean).join(".");
    project.warn(`preset "${preset.name}", ${key}: ${issue.message}. Until that is mended, these hints are not used.`);
    return { ...preset, hints: { ...preset.hints, [plugin]: undefined } };
  });
}
