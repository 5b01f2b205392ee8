// Routes of the frameworks that services are written in, and the requests that lead to them.
import { go, java, rust } from "orchestration-kit/plugins";
import { expect, test } from "vitest";
import { markedUses, projectOf } from "../../support/query.ts";

const open = (files) => projectOf(files, go(), java(), rust());

test.each([
  [
    "Gin, with groups that are passed to other packages",
    {
      "main.go": `package main
import "github.com/gin-gonic/gin"
func main() {
  e := gin.Default()
  api := e.Group("/api")
  users.Register(api.Group("/users"))
  h := orders.NewHandler()
  h.Register(api.Group("/orders"))
  answer, _ := client.Post("/elsewhere", kind, body)
}`,
      "users/r.go": 'package users\nfunc Register(r *gin.RouterGroup) {\n  r.GET("/:id", show)\n  r.POST("", add)\n}',
      "orders/r.go": 'package orders\nfunc (h *Handler) Register(r *gin.RouterGroup) {\n  r.GET("/", h.List)\n}',
    },
    ["GET /api/orders", "GET /api/users/:id", "POST /api/users"],
  ],
  [
    "net/http, chi and gorilla/mux",
    {
      "main.go": `package main
import "net/http"
func main() {
  inner := http.NewServeMux()
  inner.HandleFunc("GET /items/{id}", show)
  http.Handle("/v1/", http.StripPrefix("/v1", inner))
  r := chi.NewRouter()
  r.Route("/plots", func(r chi.Router) {
    r.With(auth).Post("/{n}", soak)
  })
  r.Mount("/admin", adminRouter())
  m := mux.NewRouter().PathPrefix("/old").Subrouter()
  m.HandleFunc("/a", show).Methods("PUT", http.MethodPatch)
}
func adminRouter() http.Handler {
  r := chi.NewRouter()
  r.Get("/stats", stats)
  return r
}`,
    },
    ["GET /v1/items/{id}", "POST /plots/{n}", "PUT /old/a", "PATCH /old/a", "GET /admin/stats"],
  ],
  [
    "Spring and JAX-RS, and no Feign client",
    {
      "A.java": `@RequestMapping(A.BASE + "/rooms") class A {
  static final String BASE = "/api";
  @GetMapping({"/{n:\\\\d+}", "all"}) void show() {}
  @RequestMapping(method = RequestMethod.PUT) void put() {}
}`,
      "B.java":
        'class B { @PostMapping(path = "/b") void b() {} }\n@FeignClient("c") interface C { @GetMapping("/c") void c(); }',
      "D.java": '@Path("d") class D { @DELETE @Path("{id}") void drop() {} }',
    },
    ["GET /api/rooms/{n}", "GET /api/rooms/all", "PUT /api/rooms", "POST /b", "DELETE /d/{id}"],
  ],
  [
    "axum and Actix",
    {
      "src/main.rs": `async fn main() {
  let api = Router::new().nest("/hives", hives::router()).route("/up", get(|| async {}));
  let app = Router::new().nest("/api", api).merge(bees::router()).layer(cors());
}
#[post("/feed")]
async fn feed() {}`,
      "src/hives.rs": 'pub fn router() -> Router {\n  Router::new().route("/{id}", get(one).delete(drop))\n}',
      "src/bees.rs": 'pub fn router() -> Router {\n  Router::new().route("/bees", routing::put(add))\n}',
    },
    ["PUT /bees", "GET /api/hives/{id}", "DELETE /api/hives/{id}", "GET /api/up", "POST /feed"],
  ],
  [
    "NestJS's versions, exclusions and RouterModule",
    {
      "a.ts": `@Controller("a") export class A {
  @Get() one() {}
  @Version("2") @Get("new") two() {}
}
@Controller({ path: "health", version: VERSION_NEUTRAL }) export class H { @Get() up() {} }`,
      "m.ts": 'import { A } from "./a";\n@Module({ controllers: [A] }) export class M {}',
      "main.ts": `import { M } from "./m";
RouterModule.register([{ path: "staff", children: [{ path: "day", module: M }] }]);
app.enableVersioning({ type: VersioningType.URI, defaultVersion: "1" });
app.setGlobalPrefix("api", { exclude: ["health"] });`,
    },
    ["GET /api/v1/staff/day/a", "GET /api/v2/staff/day/a/new", "GET /health"],
  ],
  [
    "Hono's clones, lists of methods and chains",
    {
      "a.ts": `const app = new Hono();
const v1 = app.basePath("/v1");
app.on(["PUT", "DELETE"], "/a", (c) => c);
v1.get("/b", (c) => c).post((c) => c);`,
    },
    ["PUT /a", "DELETE /a", "GET /v1/b", "POST /v1/b"],
  ],
  [
    "the folders of Next.js, Nuxt and SvelteKit",
    {
      "apps/app/app/dash/page.tsx": "export default function Page() {}",
      "apps/app/app/feed/@modal/(..)photo/page.tsx": "export default function Page() {}",
      "apps/app/app/auth/route.ts": 'export { GET } from "../handlers";',
      "nuxt/nuxt.config.ts": "",
      "nuxt/pages/about/index.vue": "<template><p /></template>",
      "nuxt/server/api/notes/[id].delete.ts": "export default defineEventHandler(() => 1);",
      "src/routes/(app)/[id=int]/+server.ts": "export function PUT() {}",
    },
    ["GET /auth", "GET /dash", "GET /photo", "GET /about", "DELETE /api/notes/[id]", "PUT /[id]"],
  ],
])("routes of %s", async (_, files, routes) => {
  const map = await (await open(files)).map();
  const found = map.files.flatMap(({ symbols }) => symbols.filter(({ kind }) => kind === "route"));
  expect(found.map(({ name }) => name)).toEqual(routes);
});

const SERVER = `const app = express();
app.post("/api/votes/:id", (req, res) => save());
app.get("/api/votes/:id", (req, res) => 1);
app.post("/api/votes/all", (req, res) => 1);
app.get("/books{/:id}", (req, res) => 1);
export function save() {}`;

test("a request is a use of the route that fits its path and its method best", async () => {
  const client = `fetch(\`/api/votes/\${id}\`, { method: "POST" }); ✓
http.post<Vote>(BASE + "/votes/" + id, body); ✓
axios.post(
  "https://example.com/api/votes/7?loud=1", ✓
);
fetch("/api/votes/7", options); ?
const url = "/api/votes/7"; ?
fetch("/api/votes/7");
axios.post("/api/votes/all");
axios.post("/api/other/7");`;
  const { found, wanted } = await markedUses({ "server.ts": SERVER, "web.ts": client }, "POST /api/votes/7");
  expect(found).toEqual(wanted);
});

test("trace goes from a button to the server's code, and impact back to the screen", async () => {
  const project = await open({
    "server.ts": SERVER,
    "api.ts": 'export const vote = () => axios.post("/api/votes/7");',
    "screen.ts": 'import { vote } from "./api";\nexport const onClick = () => vote();',
  });
  const { steps } = (await project.run("trace", { from: "onClick", to: "save" })).data;
  expect(steps.map(({ name }) => name)).toEqual(["onClick", "vote", "POST /api/votes/:id", "save"]);
  const { dependents } = (await project.run("impact", { targets: ["save"] })).data;
  expect(dependents.filter(({ how }) => how === "uses").map(({ path }) => path)).toEqual(["api.ts", "screen.ts"]);
  for (const target of ["GET /books", "GET /books/3"])
    expect((await project.run("refs", { targets: [target] })).data.declarations).toMatchObject([{ line: 5 }]);
});
