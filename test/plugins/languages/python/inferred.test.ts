import { python } from "orchestration-kit/plugins";
import { expect, test } from "vitest";
import { edgesOf, mapOf, usesOf } from "../support.ts";

const shop = { "shop/__init__.py": "", "shop/apps.py": "def ready():\n    pass\n" };

test.each([
  ['import_module(".apps", package="shop")', ["shop/apps.py lazy *"]],
  ['import_module("shop." + name)', []],
  ['# import_module("shop.apps")\nx = \'import_module("shop.apps")\'', []],
  ['include("shop.apps")', []],
  ['import django\ninclude(("shop.apps", "shop"))', ["shop/apps.py lazy *"]],
  ['LOCAL_APPS = [\n  "shop.apps.Config",\n  # "shop",\n]\nINSTALLED_APPS = LOCAL_APPS', ["shop/apps.py lazy *"]],
  ['TEMPLATES = [{"NAME": "shop", "OPTIONS": ["shop.apps.ready"]}]', ["shop/apps.py lazy *"]],
  ['INSTALLED_APPS = []\nACCOUNT_ADAPTER = "shop.apps.Adapter"', ["shop/apps.py lazy *"]],
  ['INSTALLED_APPS = []\nCELERY_BEAT_SCHEDULE = {"a": {"task": "shop.apps.ready"}}', ["shop/apps.py lazy *"]],
  ['ACCOUNT_ADAPTER = "shop.apps.Adapter"', []],
  ['runpy.run_module("shop.apps")', ["shop/apps.py lazy *"]],
  ['os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shop.apps")', ["shop/apps.py lazy *"]],
])("%s", async (source, edges) => {
  expect(edgesOf(await mapOf({ ...shop, "main.py": source }), "main.py")).toEqual(edges);
});

test("no other string of a setting is shown, and the config can add names", async () => {
  const source = 'DATABASES = {"PASSWORD": "hunter2.x"}\nload("shop.apps")';
  const map = await mapOf({ ...shop, "main.py": source }, [python({ namedModules: [{ calls: ["load"] }] })]);
  expect(edgesOf(map, "main.py")).toEqual(["shop/apps.py lazy *"]);
  expect(JSON.stringify(map.file("main.py").specifiers)).not.toContain("hunter2");
});

test.each([
  'sys.path.append(str(Path(__file__).resolve().parents[1] / "box" / "tools"))',
  'HERE = os.path.dirname(os.path.abspath(__file__))\nsys.path.insert(0, HERE + "/../box/tools")',
  'HERE = os.path.split(os.path.abspath(__file__))[0]\nsys.path.append(os.path.join(HERE, "../box/tools"))',
  'if (box := str(Path(__file__).parents[1] / "box/tools")) not in sys.path:\n    sys.path.append(box)',
  'ROOT = pathlib.Path(__file__).parent.parent\nsys.path[:0] = [f"{ROOT}/box/tools"]',
  'sys.path.insert(0, str((Path(__file__).parent / ".." / "box/tools").resolve()))',
])("%s", async (edit) => {
  const files = {
    "box/tools/saw.py": "",
    "jobs/run.py": `${edit}\nimport saw`,
    "tests/conftest.py": edit,
    "tests/a/test_b.py": "import saw",
  };
  const map = await mapOf(files);
  expect(edgesOf(map, "jobs/run.py")).toEqual(["box/tools/saw.py *"]);
  expect(edgesOf(map, "tests/a/test_b.py")).toEqual(["box/tools/saw.py *"]);
});

test.each([
  ["pyproject.toml", '[tool.hatch.build.targets.wheel.sources]\n"code" = ""'],
  ["hatch.toml", '[build.sources]\n"code/saw" = "saw"'],
  ["setup.cfg", "[options]\npackage_dir:\n  =code"],
  ["pytest.toml", '[pytest]\npythonpath = ["code"]'],
  ["tests/pytest.ini", "[pytest]\npythonpath = ../code"],
])("a root in %s", async (name, text) => {
  const map = await mapOf({ [name]: text, "code/saw/cut.py": "", "tests/test_a.py": "import saw.cut" });
  expect(edgesOf(map, "tests/test_a.py")).toEqual(["code/saw/cut.py"]);
});

test("a notebook's code has the lines of its JSON, whatever its outputs hold", async () => {
  const cells = [
    { cell_type: "markdown", source: ["ready()"] },
    { cell_type: "code", source: ["%%bash\n", "ready()"] },
    {
      cell_type: "code",
      source: ["!pip install x\n", "from shop.apps import ready\n", "def go():\n", "    ready()"],
      outputs: ["x".repeat(99_000)],
    },
  ];
  const text = JSON.stringify({ cells }, null, 1);
  const line = text.split("\n").findIndex((one) => one.includes("def go")) + 1;
  const map = await mapOf({ ...shop, "n.ipynb": text });
  expect(map.file("n.ipynb")).toMatchObject({ problems: [], symbols: [{ name: "go", line, endLine: line + 1 }] });
  expect(await usesOf(map, "shop/apps.py", "ready")).toEqual([`n.ipynb:${line + 1}`]);
});

test("a shebang gives the language of a file with no extension", async () => {
  const map = await mapOf({
    "bin/a": "#!/usr/bin/python3.12\n",
    "bin/b": "#!/usr/bin/env -S node --x\n",
    "bin/c": "#!/bin/sh\n",
    LICENSE: "python",
  });
  expect(map.files.map(({ path, language }) => `${path} ${language}`)).toEqual(["bin/a python", "bin/b javascript"]);
});
