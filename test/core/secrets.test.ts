import fc from "fast-check";
import { expect, test } from "vitest";
import { maskSecrets } from "../../core/secrets/mask.ts";

const SECRET = "hunter2x";
const RANDOM = "a8F3k2Lq9Zr7Xw1T";

/** `§` marks where a secret stands. */
test.each([
  ["a.py", 'STRIPE_SECRET_KEY = "§"'],
  ["a.py", "DATABASE_PASSWORD: str = '§'  # not for production"],
  ["a.py", 'SECRET_KEY = os.environ.get("SECRET_KEY", "§")'],
  ["a.py", 'KEY = config("APP_SECRET", default="§")'],
  ["a.py", 'SECRET_KEY = (\n    "§"\n    "§"\n)\nDEBUG = "on"'],
  ["a.py", 'PRIVATE_KEY = """\n§\n§\n"""'],
  ["a.py", 'connect(user="admin", password="§", host="db")'],
  ["a.py", 'settings["api_key"] = b"§"'],
  ["a.py", 'DATABASES = {"default": {"USER": "shop", "PASSWORD": "§"}}'],
  ["a.py", 'API_KEYS = ["§", "§"]'],
  ["a.py", 'def login(password: Literal["§"]): ...'],
  ["a.py", 'if password == "§": pass'],
  ["a.py", '# API_TOKEN = "§"'],
  ["a.py", 'URL = "postgres://shop:§@db.example.com:5432/shop"'],
  ["a.py", 'URL = "redis://:§@cache"'],
  ["a.ts", 'const apiKey = process.env.API_KEY ?? "§";'],
  ["a.ts", "connect(process.env.DB_PASS || `§`);"],
  ["a.ts", 'const jwtSecret =\n  "§";'],
  ["a.ts", 'type ApiToken = "§" | "§";'],
  ["a.ts", 'function clientSecret(): "§"'],
  ["a.ts", 'const headers = { "x-api-key": "§", accept: "json" };'],
  ["a.ts", 'fetch("https://example.com/a?page=2&token=§&b=1")'],
  ["a.ts", 'const secret = Buffer.from("§");'],
  ["a.tsx", '<Map accessToken="§" />'],
  ["a.go", 'const apiKey string = "§"'],
  ["a.go", 'token := []byte("§")'],
  ["a.rs", 'const API_KEY: &\'static str = "§";'],
  ["a.cs", 'public string ApiKey { get; set; } = "§";'],
  ["a.cs", 'string Token => "§";'],
  ["a.cs", 'var db = "Server=db;User Id=sa;Password=§;Encrypt=true";'],
  ["A.java", 'source.setPassword("§");'],
  ["A.java", 'props.put("db.password", "§");'],
  ["a.c", '#define WIFI_PASSWORD "§"'],
  ["a.c", 'char api_key[] = "§";'],
  ["a.php", "'secret' => '§',"],
  ["a.rb", "PRIVATE_KEY = <<~PEM\n  §\nPEM"],
  ["a.yml", "db:\n  user: shop\n  password: § # change it"],
  ["a.yml", "- name: DB_PASSWORD\n  value: §"],
  ["a.yml", "private_key: |\n  §\n  §\nport: 80"],
  ["a.properties", "spring.datasource.password=§"],
  ["Dockerfile", "ENV DB_PASSWORD §"],
  ["ci/.netrc", "§\n  §"],
  [".pgpass", "§"],
  ["a.xml", '<password>§</password><add key="ApiKey" value="§"/>'],
  ["run.sh", "export PGPASSWORD=§"],
  ["a.py", 'USER, PASSWORD = "admin", "§"'],
  ["a.go", 'const apiKey, b = "§", "c"'],
  ["a.py", 'DB_PASSWORD_PRIMARY = "§"; DB_PW = "§"'],
  ["a.js", 'auth: { user: "me", pass: "§" }'],
  ["a.py", 'API_KEYS = {"stripe": "§"}'],
  ["a.go", 'flag.String("password", "§", "help"); open("root:§@tcp(db)/shop")'],
  ["A.java", '@Value("${db.password:§}") String given;'],
  ["A.java", 'String password =\n  // live\n  "§";'],
  ["a.yml", "password:\n  §\nport: 80"],
  ["a.sh", "psql --password § --verbose"],
  [".env", "HOST=§\n# OLD=§\nexport NAME=§\n"],
  ["api/.env.production", "A = §"],
])("in %s: %s", (path, text) => {
  expect(maskSecrets(text.replaceAll("§", SECRET), path)).toBe(text.replaceAll("§", "…"));
});

test.each([
  ['STRIPE_KEY = "§"', RANDOM],
  ['if (token === "§") open();', RANDOM],
  ['headers.push("Bearer §")', RANDOM],
  ['charge("§")', `sk_live_${RANDOM}`],
  ['const password = "§"', "correct horse battery staple"],
  ['PASSWORD = "§"', "$ecretPass1"],
  ['password: str = Field(default="§")', "correcthorse"],
  ["PASSWORD = §", "123456"],
  ['"mysql://root:§@db/shop"', "a/b@c"],
  ["-----BEGIN PRIVATE KEY-----\n§\n-----END PRIVATE KEY-----", RANDOM.repeat(4)],
])("%s with %s", (text, secret) => {
  expect(maskSecrets(text.replace("§", secret))).toBe(text.replace("§", "…"));
});

test.each([
  'STORAGE_KEY = "theme"',
  'TOKEN_URL = "/oauth/token"',
  'PASSWORD = "password"',
  'BAD_TOKEN = "The token has expired"',
  'password = ""',
  'const a = `curl -H "Authorization: Bearer x"`;\nrun();\nconst b = `more`;',
  '{secret !== undefined ? <div className="grid" /> : null}',
  'if not token: return "missing value"',
  'const routes = { resetPassword: "/auth/reset" };',
  'type Kind = { token: "access" | "refresh" };',
  'show(isHidden ? secret : "public")',
  'PASSWORD_RESET_URL = "reset"',
  'inc_token = ("{", "(\\n")',
  'token = queryString["ApiKey"];',
  'secret = raw.decode("utf-8")',
  'if (type === "password" || type === "search") stop();',
  "MAX_TOKEN = 4096",
  'api_key = os.environ["API_KEY_2"]',
  'token = request.cookies.get("session")',
  'password = models.CharField(_("Your word"), max_length=128)',
  'fields = ["username", "password", "email"]',
  'if (token === "identifier") next("a");',
  'if (typeof password === "string") go();',
  'throw new Error("Bad token: " + token + " here");',
  'const refreshToken = async () => fetch("/v1/refresh");',
  'fetch(url, { credentials: "include" })',
  "const headers = { Authorization: `Bearer ${token}` };",
  "login(password=password, token=token)",
  'url = f"postgres://{user}:{password}@{host}/db"',
  'url = "http://localhost:8080/a@b"',
  'tokens = ["plus", "minus"]',
  'if token:\n    name = "first"',
])("no secret: %s", (text) => {
  expect(maskSecrets(text)).toBe(text);
});

test("every line keeps its number, whatever the text", () => {
  const pieces = [
    "password",
    "API_KEY",
    " = ",
    ": ",
    '"',
    "'",
    '"""',
    "`",
    "\n",
    "(",
    ")",
    "[",
    "{",
    "x1",
    "://a:",
    "@b",
  ];
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 40 }).map((parts) => parts.join(""));
  fc.assert(
    fc.property(texts, fc.constantFrom("a.ts", "a.yml", ".env"), (text, path) => {
      expect(maskSecrets(text, path).split("\n")).toHaveLength(text.split("\n").length);
    }),
    { seed: 21, numRuns: 1000 },
  );
});
