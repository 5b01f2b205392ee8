const derived = (base: string, names: string): string =>
  names
    .split(/\s+/)
    .map((name) => `class ${name}${base.slice(base.indexOf("<"))} : ${base} { }`)
    .join("\n");

const methods = (returns: string, parameters: string, names: string): string =>
  names
    .split(/\s+/)
    .map((name) => `${returns} ${name}${parameters};`)
    .join(" ");

/** Any number of further arguments, so that one declaration stands for all of a method's overloads. */
const REST = "params object[] rest";
const LAMBDA = `(Func<T, object> f = null, ${REST})`;

/**
 * The library types that carry a repo's own, cut down to what decides a member's owner. LINQ is declared as members.
 * `__item` is what a loop gives, `__awaited` what `await` gives, and `Item1` the first part of a deconstruction.
 */
export const LIBRARY = `
class IEnumerable<T> {
  T __item; T this[int at] { get; }
  ${methods("List<T>", LAMBDA, `Where OrderBy OrderByDescending ThenBy ThenByDescending DistinctBy SkipWhile TakeWhile FindAll Include Distinct Reverse Skip Take Concat Union Except Intersect Append Prepend ToList ToArray ToHashSet ToImmutableArray AsEnumerable AsQueryable AsNoTracking AsSplitQuery AsReadOnly AsSpan AsAsyncEnumerable ConfigureAwait WithCancellation`)}
  ${methods("T", LAMBDA, "First FirstOrDefault Last LastOrDefault Single SingleOrDefault ElementAt ElementAtOrDefault MinBy MaxBy Find Dequeue Peek Pop")}
  ${methods("Task<T>", LAMBDA, "FirstAsync FirstOrDefaultAsync SingleAsync SingleOrDefaultAsync FindAsync")}
  ${methods("Task<List<T>>", LAMBDA, "ToListAsync ToArrayAsync")}
  ${methods("object", LAMBDA, "Any All Count Sum Min Max Average AnyAsync CountAsync Exists ForEach FindIndex RemoveAll")}
  ${methods("void", `(T item, ${REST})`, "Add Enqueue Push TryDequeue TryPeek TryPop")}
  List<R> Select<R>(Func<T, R> f); List<R> ConvertAll<R>(Func<T, R> f); List<R> SelectMany<R>(Func<T, IEnumerable<R>> f, ${REST});
  List<R> OfType<R>(); List<R> Cast<R>(); List<IGrouping<K, T>> GroupBy<K>(Func<T, K> f, ${REST});
  Dictionary<K, T> ToDictionary<K>(Func<T, K> key); Dictionary<K, V> ToDictionary<K, V>(Func<T, K> key, Func<T, V> f, ${REST});
}
${derived("IEnumerable<T>", `List IList IReadOnlyList ICollection IReadOnlyCollection Collection ReadOnlyCollection ObservableCollection HashSet ISet IReadOnlySet SortedSet FrozenSet Queue Stack LinkedList ConcurrentBag ConcurrentQueue ImmutableArray ImmutableList Span ReadOnlySpan IQueryable IOrderedQueryable IOrderedEnumerable IAsyncEnumerable DbSet`)}
class IGrouping<K, T> : IEnumerable<T> { K Key; }
class KeyValuePair<K, V> { K Key; V Value; K Item1; V Item2; }
class Dictionary<K, V> : IEnumerable<KeyValuePair<K, V>> {
  V this[K key] { get; } List<K> Keys; List<V> Values;
  ${methods("V", `(K key, V value = null, ${REST})`, "TryGetValue TryRemove TryAdd Add GetOrAdd AddOrUpdate GetValueOrDefault")}
}
${derived("Dictionary<K, V>", "IDictionary IReadOnlyDictionary ConcurrentDictionary SortedDictionary FrozenDictionary ImmutableDictionary")}
class Task<T> { T __awaited; T Result; T GetResult(); ${methods("Task<T>", `(${REST})`, "ConfigureAwait GetAwaiter AsTask WaitAsync")} }
${derived("Task<T>", "ValueTask")}
class Lazy<T> { T Value; T CurrentValue; }
${derived("Lazy<T>", "IOptions IOptionsMonitor IOptionsSnapshot AsyncLocal ThreadLocal ActionResult")}
class Mock<T> { T Object; ${methods("object", LAMBDA, "Setup SetupGet SetupSequence Verify")} }
class IDbContextFactory<T> { T CreateDbContext(); Task<T> CreateDbContextAsync(${REST}); }
`;
