import { javascript, react } from "orchestration-kit/plugins";
import { languageTester } from "orchestration-kit/testing";
import { expect, test } from "vitest";

const tester = languageTester(javascript(), react());
const IMPORTS = 'import React, { memo, memo as keep, forwardRef, lazy } from "react";\n';
const last = async (source) =>
  (await tester.check({ path: "a.tsx", source: IMPORTS + source })).symbols.findLast(({ parent }) => !parent);

test.each([
  ["export function A({ a = 1 }: P) { return <p />; }", "export component A({ a = … }: P)"],
  ["const A: React.FC<P> = ({ a }) => a;", "component A({ a }: P)"],
  ["const A = keep<P>((props) => props.a);", "component A(props: P) memo"],
  ["const A = memo(React.forwardRef<E, P>((props, ref) => <p />));", "component A(props: P, ref) memo forwardRef"],
  ["function A() { return <p />; }\nexport default memo(A);", "export default component A() memo"],
  ["export default memo(function A() { return <p />; });", "export default component A() memo"],
  ["export default async () => <p />;", "export default async component ()"],
  ["const A = memo(Row, isSame);", "component A memo(Row)"],
  ["const A = withTheme(Row);", "component A withTheme(Row)"],
  ['const A = named("A", () => <p />);', "component A() named"],
  ['const A = lazy(() => import("./a"));', "component A lazy"],
  ["const A = styled.div`color: red`;", "component A styled.div"],
  ['function A() { return React.createElement("p"); }', "component A()"],
  ["function A() { useTitle(); }", "component A()"],
  ["function A({ children }) { return children; }", "component A({ children })"],
  ["class A extends React.Component<P> {}", "component class A extends React.Component<P>"],
])("%s is a component", async (source, signature) => {
  expect(await last(source)).toMatchObject({ kind: "component", signature });
});

test.each([
  ["function renderRow() { return <p />; }", "function"],
  ["function Point(x) { this.x = x; }", "function"],
  ["function user() {}", "function"],
  ["const Icon = <svg />;", "constant"],
  ["const Rows = items.map((item) => <tr />);", "constant"],
  ["const Theme = React.createContext(null);", "constant"],
  ["const useCache = true;", "constant"],
  ["class Store extends Base {}", "class"],
  ["const useStore = create(() => ({}));", "hook"],
])("%s is a %s", async (source, kind) => {
  expect((await last(source)).kind).toBe(kind);
});

test("the hooks used, with state names and dependencies but no values", async () => {
  const symbol = await last(`function Other() { useOther(); }
    export function useLogin(id: string) {
      const [email] = useState("hunter2");
      const [busy] = React.useState(false);
      const session = useSession(); // useGhost()
      useContext(Theme);
      useEffect(() => {}, [session?.user, email, "hunter2"]);
      useLayoutEffect(() => {}, []);
      useEffect(() => {});
      api.user.useQuery();
    }`);
  expect(symbol).toMatchObject({
    kind: "hook",
    signature: "export hook useLogin(id: string)",
    detail:
      "hooks: useState(email, busy), useSession, useContext(Theme), useEffect[session.user, email, …], useLayoutEffect[], useEffect, api.user.useQuery",
  });
});

test("without React in sight, only a function that calls a hook is one", async () => {
  const source = "function useDatabase() {}\nconst useUser = () => useQuery();";
  await tester.check({ path: "a.ts", source, symbols: [{ kind: "function" }, { kind: "hook" }] });
});
