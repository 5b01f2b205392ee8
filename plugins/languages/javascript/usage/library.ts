/**
 * The library types that carry a repo's own, cut down to what decides a member's owner. A promise is taken for its
 * value wherever it is awaited. `$item` is what a loop gives, `$index` what brackets give, and `package$name` is a
 * member of a package or of a global, with `_` for each `@`, `/` and `-`.
 */
export const LIBRARY = `
interface Iterable<T> { $item: T }
interface Array<T> extends Iterable<T> {
  $index: T; at(): T; pop(): T; shift(): T; push(a: T, b: T); unshift(a: T); includes(a: T);
  slice(): T[]; splice(): T[]; concat(a: T[]): T[]; reverse(): T[]; toReversed(): T[]; flat(): T | T[];
  values(): T[]; entries(): [number, T][];
  find(f: (a: T) => any): T; findLast(f: (a: T) => any): T; findIndex(f: (a: T) => any);
  findLastIndex(f: (a: T) => any); filter(f: (a: T) => any): T[]; some(f: (a: T) => any); every(f: (a: T) => any);
  forEach(f: (a: T) => any); sort(f: (a: T, b: T) => any): T[]; toSorted(f: (a: T, b: T) => any): T[];
  map<U>(f: (a: T) => U): U[]; flatMap<U>(f: (a: T) => U[]): U[]; reduce<U>(f: (sum: U, a: T) => any, first: U): U;
}
interface Set<T> extends Iterable<T> { add(a: T); values(): T[]; keys(): T[]; forEach(f: (a: T) => any) }
interface Map<K, V> extends Iterable<[K, V]> {
  get(): V; set(key: K, value: V); keys(): K[]; values(): V[]; entries(): [K, V][]; forEach(f: (a: V, key: K) => any);
}
interface Record<K, V> { $index: V; $any: V }
interface Promise<T> {
  $awaited: T; then<U>(f: (a: T) => U): Promise<U>; catch(): Promise<T>; finally(): Promise<T>;
}
type ReadonlyArray<T> = T[];
type ReadonlySet<T> = Set<T>;
type WeakSet<T> = Set<T>;
type ReadonlyMap<K, V> = Map<K, V>;
type WeakMap<K, V> = Map<K, V>;
type PromiseLike<T> = Promise<T>;
type IterableIterator<T> = T[];
type Generator<T> = T[];
type AsyncGenerator<T> = T[];
type AsyncIterable<T> = T[];
type ArrayLike<T> = T[];
type Awaited<T> = T["$awaited"] | T;
type Readonly<T> = T;
type Partial<T> = T;
type Required<T> = T;
type NonNullable<T> = T;
type NoInfer<T> = T;
type Pick<T> = T;
type Omit<T> = T;
type Exclude<T> = T;
type Extract<T> = T;
type InstanceType<T> = T;
// A repo can add its own members to these.
declare const window: any, globalThis: any, global: any, self: any;
declare function structuredClone<T>(a: T): T;
declare function Array$from<T>(a: Iterable<T>): T[];
declare function Object$values<T>(a: T): T["$index"][];
declare function Object$entries<T>(a: T): [string, T["$index"]][];
declare function Object$assign<A, B, C>(a: A, b: B, c: C): A & B & C;
declare function Object$freeze<T>(a: T): T;
declare function Promise$resolve<T>(a: T): Promise<T>;
declare function Promise$all<T>(a: T[]): Promise<Awaited<T>[]>;

interface react$Component<P, S> { props: P; state: S; setState(a: S | ((state: S, props: P) => S)) }
type react$PureComponent<P, S> = react$Component<P, S>;
type react$FC<P> = (props: P) => any;
type react$FunctionComponent<P> = react$FC<P>;
type react$ComponentType<P> = react$FC<P>;
type react$PropsWithChildren<P> = P;
type react$Dispatch<T> = (a: T) => any;
type react$SetStateAction<T> = T | ((a: T) => T);
interface react$RefObject<T> { current: T }
type react$MutableRefObject<T> = react$RefObject<T>;
interface react$Context<T> { $value: T; Provider(props: { value: T }) }
declare function react$createContext<T>(a: T): react$Context<T>;
declare function react$useContext<T>(a: react$Context<T>): T;
declare function react$useRef<T>(a: T): react$RefObject<T>;
declare function react$createRef<T>(): react$RefObject<T>;
declare function react$useState<T>(a: T): [T, (a: T | ((a: T) => T)) => any];
declare function react$useMemo<T>(f: () => T): T;
declare function react$useCallback<T>(f: T): T;
declare function react$memo<T>(component: T, areEqual: (a: any, b: any) => any): T;
declare function react$forwardRef<R, P>(render: (props: P) => any): (props: P) => any;

interface vue$Ref<T> { value: T }
type vue$ComputedRef<T> = vue$Ref<T>;
declare function vue$ref<T>(a: T): vue$Ref<T>;
declare function vue$shallowRef<T>(a: T): vue$Ref<T>;
declare function vue$computed<T>(f: () => T): vue$Ref<T>;
declare function vue$reactive<T>(a: T): T;
declare function defineProps<T>(): T;

type _angular_core$Signal<T> = () => T;
type _angular_core$WritableSignal<T> = () => T;
declare function _angular_core$inject<T>(token: T): T;
declare function _angular_core$signal<T>(a: T): () => T;
declare function _angular_core$input<T>(a: T): () => T;
declare function _angular_core$computed<T>(f: () => T): () => T;
declare const _angular_core_testing$TestBed: {
  inject<T>(token: T): T; createComponent<T>(type: T): _angular_core_testing$ComponentFixture<T>;
};
interface _angular_core_testing$ComponentFixture<T> { componentInstance: T }
interface rxjs$Observable<T> { subscribe(f: ((a: T) => any) | { next(a: T) }) }
type rxjs$Subject<T> = rxjs$Observable<T>;

interface trpc$Builder { context(): trpc$Builder; meta(): trpc$Builder; create(): { router<T>(procedures: T): T } }
declare const _trpc_server$initTRPC: trpc$Builder;
declare function _trpc_client$createTRPCClient<T>(): T;
declare function _trpc_client$createTRPCProxyClient<T>(): T;
declare function _trpc_react_query$createTRPCReact<T>(): T;
declare function _trpc_next$createTRPCNext<T>(): T;
`;
