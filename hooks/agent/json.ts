// Reads JSON that a client wrote. Clients change their formats and run each other's hooks, so no field is trusted.

export type JsonObject = Record<string, unknown>;

export const asText = (value: unknown): string | undefined => (typeof value === "string" && value ? value : undefined);

export const asObject = (value: unknown): JsonObject =>
  typeof value === "object" && value !== null ? (value as JsonObject) : {};

export function parseObject(json: string): JsonObject {
  try {
    return asObject(JSON.parse(json));
  } catch {
    return {};
  }
}

/** A session's id becomes a file name, so it must not be able to name another folder. */
export const safeId = (value: unknown): string | undefined =>
  asText(value)
    ?.replace(/[^\w-]/g, "_")
    .slice(0, 100);
