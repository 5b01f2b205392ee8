import { csharp, javascript, python, symbols } from "orchestration-kit/plugins";
import { languageTester } from "orchestration-kit/testing";
import { expect, test } from "vitest";
import { routesMatching } from "../../../engine/index.ts";

const tester = languageTester(javascript(), python(), csharp(), symbols());
const routesIn = async (files) =>
  (await tester.map(files)).files.flatMap((file) =>
    file.symbols.filter(({ kind }) => kind === "route").map(({ name, line, endLine }) => `${name} ${line}-${endLine}`),
  );

test.each([
  [
    "ASP.NET controllers",
    {
      "Base.cs": '[Route("api/[controller]")] public class Base : ControllerBase {}',
      "Orders.cs": `public class OrdersController : Base {\n[HttpPost("{id}/[action]")]\npublic void Ship() {\n}
        [HttpGet, HttpGet("~/all")] public void List() {} }`,
      "Home.cs": "public class HomeController : Controller { [HttpPost] public void Index() {} }",
    },
    ["POST /api/Orders/{id}/Ship 3-4", "GET /api/Orders 5-5", "GET /all 5-5"],
  ],
  [
    "minimal APIs",
    {
      "Program.cs":
        'var api = app.MapGroup("/api").WithTags("a");\napi.MapGroup("todos").MapTodos();\napp.MapGet("/up",\n() => 1);',
      "Todos.cs": 'static class T { static void MapTodos(this RouteGroupBuilder g) {\ng.MapPut("/{id}", Put); } }',
    },
    ["GET /up 3-4", "PUT /api/todos/{id} 2-2"],
  ],
  [
    "FastAPI",
    {
      "app/__init__.py":
        'from . import items\napp = FastAPI()\napp.include_router(items.router, prefix="/v1")\napp.include_router(items.router, prefix=settings.NEXT)',
      "app/items.py":
        'router = APIRouter(prefix="/items")\n@router.get("/{id}")\ndef read(id):\n  pass\n@mock.patch("a.b")\ndef other(): pass',
    },
    ["GET /v1/items/{id} 3-4", "GET /…/items/{id} 3-4"],
  ],
  [
    "Flask",
    {
      "main.py": 'def make():\n  from auth import bp as auth\n  app.register_blueprint(auth, url_prefix="/auth")',
      "auth/__init__.py": 'bp = Blueprint("auth", __name__, url_prefix="/replaced")',
      "auth/views.py": 'from auth import bp\n@bp.route("/in", methods=["GET", "POST"])\ndef log_in(): pass',
    },
    ["GET /auth/in 3-3", "POST /auth/in 3-3"],
  ],
  [
    "Django",
    {
      "site/urls.py":
        'from django.urls import *\nurlpatterns = [path("shop/", include([path("v1/", include("shop.urls"))]))]',
      "shop/urls.py":
        'from django.urls import *\nurlpatterns = [\n  # path("old/", old),\n  re_path(r"^(?P<id>\\d+)/$", views.item),\n]',
    },
    ["ANY /shop/v1/<id>/ 4-4"],
  ],
  [
    "Express, and no HTTP client",
    {
      "app.js": 'const app = express();\napp.use("/api", auth, require("./routes").users);\napi.post("/sent", body);',
      "routes/index.js": 'export { default as users } from "./users";',
      "routes/users.js": 'const r = Router();\nr.route("/users/:id")\n.get(read)\n.put(() => {\n});\nexport default r;',
    },
    ["GET /api/users/:id 3-3", "PUT /api/users/:id 4-5"],
  ],
  [
    "Fastify and Hono",
    {
      "a.ts": 'import b from "@/b";\nconst app = Fastify();\napp.register(b, { prefix: "/b" });',
      "b.ts": 'export default async function (fastify) { fastify.route({ method: "GET", url: "/c", handler }); }',
      "h.ts":
        'const inner = new Hono().get("/d", read);\nconst app = new Hono().basePath("/h");\napp.route("/i", inner);',
    },
    ["GET /b/c 1-1", "GET /h/i/d 1-1"],
  ],
  [
    "NestJS",
    {
      "main.ts": 'app.setGlobalPrefix("api");',
      "cats.ts": '@Controller("cats") export class Cats {\n@Get(":id")\nfind() {\n} }',
    },
    ["GET /api/cats/:id 3-4"],
  ],
  [
    "Next.js, and no other app's pages",
    {
      "web/next.config.js": "",
      "web/app/(shop)/cart/[id]/route.ts": "export function POST() {}",
      "web/pages/about/index.tsx": "export default function About() {}",
      "spa/pages/Home.tsx": "export default function Home() {}",
    },
    ["POST /cart/[id] 1-1", "GET /about 1-1"],
  ],
])("routes of %s", async (_, files, routes) => {
  expect(await routesIn(files)).toEqual(routes);
});

test("a constant joins a route only if it is a path or a word, and is not named as a secret", async () => {
  const js = `const TOKEN = "hunter", ID = "123:AbC9xQ", API = "/api", VERSION = "v1", USERS = "users";
app.post(\`/bot\${TOKEN}\`, hook);\napp.post("/hook/" + ID, hook);\napp.get(\`\${API}/\${VERSION}/\${USERS}\`, list);`;
  const py = 'API_KEY = "ab/cd"\nTOKEN = "/token"\n@app.post(f"{TOKEN}/{API_KEY}")\ndef hook(): pass';
  expect(await routesIn({ "a.js": js, "b.py": py })).toEqual([
    "POST /bot… 2-2",
    "POST /hook/… 3-3",
    "GET /api/v1/users 4-4",
    "POST /token/… 4-4",
  ]);
});

test("a request finds the route that would answer it", async () => {
  const routes = ["get('/orders/:id'", "get('/orders/new'", "post('/orders/:id'", "get('*'"];
  const map = await tester.map({ "a.js": routes.map((route) => `app.${route}, handle);`).join("\n") });
  const best = (text) => routesMatching(map, text)[0]?.symbol.name;
  expect(best("POST /orders/42")).toBe("POST /orders/:id");
  expect(best("/orders/{orderId}")).toBe("GET /orders/:id");
  expect(best("https://shop.example/Orders/new/?from=/a#top")).toBe("GET /orders/new");
  expect(best("localhost:3000/proxy/orders/7")).toBe("GET /orders/:id");
  expect(best("GET /elsewhere")).toBe("GET /*");
  for (const text of ["orders", "orders/new", "/home/me/a.js:3", "PUT /orders/42"]) expect(best(text)).toBeUndefined();
});
