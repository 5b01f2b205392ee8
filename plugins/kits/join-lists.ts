/** A `mergeData` for plain facts: lists are joined, and of any other field the first that is set stays. */
export function joinLists<Data extends object>(earlier: Data, later: Data): Data {
  const joined = { ...later };
  for (const key in earlier) {
    const value = earlier[key];
    joined[key] = (Array.isArray(value) ? value.concat(later[key] ?? []) : value || later[key]) as typeof value;
  }
  return joined;
}
