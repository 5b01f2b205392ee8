// Stores a `Usage`, whose terms share parts and form loops. V8's own format can hold that too, but it builds every
// object again, and a query looks at perhaps one in a hundred. Here a term is built only when it is reached.
import { deserialize, serialize } from "node:v8";

/** The fields that are decoded only when they are read. Of an object that has several, only the first is. */
const LAZY = ["term", "value", "shapes"];
/** A cell's lowest bit says whether the rest is the number of an atom, such as a string, or of an object. */
const IS_OBJECT = 1;
const ARRAY = -1;

interface Stored {
  atoms: unknown[];
  /** The lists of keys that objects have. */
  layouts: string[][];
  /** Where each object starts among the cells. The last entry is where they end. */
  starts: Int32Array;
  /** For each object, the number of its layout, and then its fields. */
  cells: Int32Array;
}

export function encodeGraph(root: object): Buffer {
  const objects = new Map<object, number>([[root, 0]]);
  const atoms = new Map<unknown, number>();
  const layouts = new Map<string, number>();
  const starts: number[] = [];
  const cells: number[] = [];
  // A map visits what is added to it during the loop, so no chain of terms is too long for the stack.
  for (const object of objects.keys()) {
    starts.push(cells.length);
    const isArray = Array.isArray(object);
    cells.push(isArray ? ARRAY : numberIn(layouts, Object.keys(object).join()));
    for (const field of isArray ? object : Object.values(object)) {
      const isObject = typeof field === "object" && field !== null;
      cells.push(isObject ? numberIn(objects, field) * 2 + IS_OBJECT : numberIn(atoms, field) * 2);
    }
  }
  return serialize({
    atoms: [...atoms.keys()],
    layouts: [...layouts.keys()].map((keys) => keys.split(",").filter(Boolean)),
    starts: Int32Array.from([...starts, cells.length]),
    cells: Int32Array.from(cells),
  } satisfies Stored);
}

function numberIn<Key>(numbers: Map<Key, number>, key: Key): number {
  const known = numbers.get(key);
  if (known !== undefined) return known;
  numbers.set(key, numbers.size);
  return numbers.size - 1;
}

/** The cell of an object's lazy field. */
const PENDING = Symbol("pending");

export function decodeGraph(bytes: Uint8Array): unknown {
  const { atoms, layouts, starts, cells }: Stored = deserialize(bytes);
  const built: unknown[] = new Array(starts.length);
  const lazyKeys = layouts.map((keys) => keys.find((key) => LAZY.includes(key)));
  const prototypes = lazyKeys.map((key) => key && Object.defineProperty({}, key, { get: readPending }));

  function readPending(this: { [PENDING]: number }): unknown {
    return read(this[PENDING]);
  }

  function read(cell: number): unknown {
    const number = cell >> 1;
    if (!(cell & IS_OBJECT)) return atoms[number];
    if (built[number]) return built[number];
    const start = starts[number] as number;
    const end = starts[number + 1] as number;
    const layout = cells[start] as number;
    const object = layout === ARRAY ? [] : Object.create(prototypes[layout] || Object.prototype);
    built[number] = object;
    for (let at = start + 1; at < end; at++) {
      const key = layout === ARRAY ? at - start - 1 : layouts[layout]?.[at - start - 1];
      if (key === lazyKeys[layout]) object[PENDING] = cells[at];
      else object[key ?? ""] = read(cells[at] as number);
    }
    return object;
  }

  return read(IS_OBJECT);
}
