export const link = (_: unknown) => new Map();
