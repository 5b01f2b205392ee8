import { remembered } from "orchestration-kit";
import type { Database, Statement, Value } from "./driver.ts";

type Stored = Record<string, Value>;

/** Rows of one kind, as plain objects. Column names come from our own code, and values are always bound. */
export class Table<Row extends { id: number }> {
  readonly #database: Database;
  readonly #name: string;
  readonly #json: readonly string[];
  readonly #statements = new Map<string, Statement>();

  /** @param json The columns that hold anything but a string or a number. */
  constructor(database: Database, name: string, json: readonly (keyof Row & string)[] = []) {
    this.#database = database;
    this.#name = name;
    this.#json = json;
  }

  add(row: Omit<Row, "id">): Row {
    const names = Object.keys(row).map((name) => `"${name}"`);
    const sql = `INSERT INTO ${this.#name} (${names}) VALUES (${names.map(() => "?")})`;
    return { id: Number(this.#prepare(sql).run(this.#values(row)).lastInsertRowid), ...row } as Row;
  }

  /** Stores a row of another store under the id that it has there. */
  put(row: Row): Row {
    this.remove(row);
    return this.add(row);
  }

  /** Only for copies and for what has been delivered. The user's records are never deleted. */
  remove({ id }: { id: number }): void {
    this.#prepare(`DELETE FROM ${this.#name} WHERE id = ?`).run([id]);
  }

  /** Changes the stored row, and the object too. */
  update(row: Row, changes: Partial<Row>): Row {
    const sql = `UPDATE ${this.#name} SET ${Object.keys(changes).map((name) => `"${name}" = ?`)} WHERE id = ?`;
    this.#prepare(sql).run([...this.#values(changes), row.id]);
    return Object.assign(row, changes);
  }

  /** The rows that have these values, oldest first. */
  all(where: Partial<Row> = {}): Row[] {
    return this.#select(where, "id");
  }

  /** The newest row that has these values. */
  last(where: Partial<Row> = {}): Row | undefined {
    return this.#select(where, "id DESC LIMIT 1")[0];
  }

  /** The rows that were added after this one, oldest first. */
  after(id: number): Row[] {
    return this.#parsed(this.#prepare(`SELECT * FROM ${this.#name} WHERE id > ? ORDER BY id`).all([id]) as Stored[]);
  }

  /** The row as it is stored now. */
  reload({ id }: { id: number }): Row {
    return this.last({ id } as Partial<Row>) as Row;
  }

  #select(where: Partial<Row>, order: string): Row[] {
    const tests = ["1", ...Object.keys(where).map((name) => `"${name}" IS ?`)].join(" AND ");
    const statement = this.#prepare(`SELECT * FROM ${this.#name} WHERE ${tests} ORDER BY ${order}`);
    return this.#parsed(statement.all(this.#values(where)) as Stored[]);
  }

  #parsed(rows: Stored[]): Row[] {
    return rows.map((row) => {
      for (const name of this.#json) row[name] = JSON.parse(String(row[name]));
      return row as unknown as Row;
    });
  }

  #values(row: object): Value[] {
    return Object.entries(row).map(([name, value]) => {
      if (value === null || value === undefined) return null;
      if (this.#json.includes(name)) return JSON.stringify(value);
      // libsql would silently drop the rest of the text at a NUL.
      return typeof value === "string" ? value.replaceAll("\0", "\uFFFD") : value;
    });
  }

  #prepare(sql: string): Statement {
    return remembered(this.#statements, sql, () => this.#database.prepare(sql));
  }
}
