import { expect, test } from "vitest";
import { markedUses } from "../../../support/query.ts";

const OPS = "class Ops:\n    def size(self):\n        return 1\n\n\nclass Other:\n    def size(self): ...\n";
const using = (text) => ({
  "db/__init__.py": "from .ops import *\n",
  "db/ops.py": OPS,
  "use.py": `from db import Ops, Other\n${text}`,
});

test.each([
  [
    "a generic class that is created with its type arguments",
    "Ops.size",
    using(`
class Box[Item]:
    def size(self): ...
    def take(self) -> Item: ...
Box[Other]().size()
Box[Ops]().take().size() ✓
Box[Other]().take().size()
MAKERS = {"ops": Ops}
MAKERS["ops"]().size() ✓
`),
  ],
  [
    "annotations, attributes and results",
    "Ops.size",
    using(`
from typing import Optional, cast
class Connection:
    def __init__(self, other: Other):
        self.ops = Ops()
        self.other = other
    @property
    def current(self) -> "Optional[Ops]": ...
    def __enter__(self):
        return self
    def run(self, unknown, text: str):
        self.ops.size() ✓
        self.current.size() ✓
        print(f"{self.ops.size():>3}") ✓
        getattr(self.ops, "size") ?
        cast(Ops, unknown).size() ✓
        unknown.size() ?
        self.other.size()
        text.size()
        "self.ops.size()"  # self.ops.size()
with Connection(None) as connection:
    connection.ops.size() ✓`),
  ],
  [
    "containers, loops and narrowing",
    "Ops.size",
    using(`
Injected = Annotated[Ops, Depends(make)]
def route(ops: Injected):
    ops.size() ✓
def run(many: list[Ops], by_name: dict[str, Ops], others: list[Other], value):
    sizes = [ops.size() for ops in many if ops] ✓
    for name, ops in sorted(by_name.items()):
        ops.size() ✓
    max(many, key=lambda one: one.size()) ✓
    others[0].size()
    if isinstance(value, Ops):
        value.size() ✓`),
  ],
  [
    "modules, aliases and shadows",
    "count",
    {
      "hive/__init__.py": "from .frames import count as tally\n",
      "hive/frames.py": "def count():\n    return 1\n",
      "a.py": "import hive.frames\nhive.frames.count() ✓\nhive.tally() ✓\n[].count(1)",
      "b.py": "from hive import frames, tally\nframes.count() ✓\nmap(tally, []) ✓\ndef f(tally):\n    return tally()",
      "c.py": "from itertools import count\ncount()",
    },
  ],
  [
    "an attribute that a subclass sets again",
    "Request.META",
    {
      "a.py":
        "class Request:\n    def __init__(self):\n        self.META = {} ✓\nclass Wsgi(Request):\n    def load(self):\n        self.META = {} ✓\nWsgi().META ✓",
    },
  ],
  [
    "a dataclass's field as a keyword",
    "Order.total",
    {
      "a.py": "@dataclass\nclass Order:\n    total: int\nOrder(total=1) ✓\nprint(total=1)",
    },
  ],
  [
    "a fixture",
    "frames",
    {
      "conftest.py": "@pytest.fixture\ndef frames(): ...\n",
      "test_a.py": "def test_full(frames): ?\n    assert frames",
    },
  ],
])("%s", async (_, target, files) => {
  const { found, wanted } = await markedUses(files, target);
  expect(found).toEqual(wanted);
});
