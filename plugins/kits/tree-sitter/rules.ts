// The table in which a language says what each type of syntax node does with names.
import type { SourceFile, Term, Usage } from "orchestration-kit";
import type { Selector, TreeNode } from "./tree.ts";
import type { Role, Surroundings, TreeReader } from "./usage.ts";

/** Whatever a rule does not name is still read, as is every node that has no rule. */
export type UsageRule =
  /** A bare name. */
  | { is: "name"; isType?: boolean }
  /** `of.name`. With `isPath`, `of` is a type or a module, and no variable. With `isField`, only a call means a method. */
  | { is: "member"; of: Selector; name: Selector; isType?: boolean; isPath?: boolean; isField?: boolean }
  /** A call or an instantiation. With `name`, the method of `of`, or a bare one where there is no `of`. */
  | { is: "call"; of: Selector; name?: Selector; arguments: Selector }
  /** It has the members of a child, as with parentheses, a pointer or a cast. */
  | { is: "same"; as: Selector }
  /** A type with arguments. One of the `wrappers` has the members of its first argument. */
  | { is: "generic"; of: Selector; arguments: Selector; wrappers?: string[] }
  /** A type of the `library`, such as an array of something. */
  | { is: "library"; name: string; argument: Selector }
  /** What a container holds: its member `item` in the `library`. */
  | { is: "item"; of: Selector }
  /** The instance of the type around it, or what that type extends. */
  | { is: "self" | "super" }
  | { is: "assignment"; to: Selector }
  /** What is declared inside it is not seen outside. */
  | { is: "scope" }
  /** It holds no uses. */
  | { is: "skip" }
  | VariableRule
  | FunctionRule
  | TypeRule
  | { is: "type parameter"; name: Selector; bounds: Selector }
  /** For what the others cannot say. */
  | ((node: TreeNode, place: Surroundings, reader: TreeReader, role: Role) => Term | undefined);

/** A variable, a parameter or a field, by where it stands. */
export interface VariableRule {
  is: "variable";
  /** Names, or patterns that hold some. */
  name: Selector;
  type?: Selector;
  value?: Selector;
  /** It takes each item of the value in turn. */
  isLoop?: boolean;
  /** It opens a scope, as a loop or an arm of a match does. */
  isScoped?: boolean;
}

export interface FunctionRule {
  is: "function";
  name?: Selector;
  parameters: Selector;
  returns?: Selector;
  /** The type whose method it is, where it stands outside that type. */
  receiver?: Selector;
}

export interface TypeRule {
  is: "type";
  name?: Selector;
  bases?: Selector[];
  /** The type that it adds members to, as Rust's `impl` does. */
  partOf?: Selector;
}

export interface UsageTable {
  /** By the type of node. */
  rules: Record<string, UsageRule>;
  /** The types of node that a pattern declares. Defaults to `identifier`. */
  binds?: string[];
  /** A member of the type around a bare name can be meant by it. */
  impliesSelf?: boolean;
  /** Methods of one name are told apart by how many arguments they take. A variadic parameter has one of these types. */
  overloads?: { variadic: string[] };
  /** The name by which a type is known inside itself, such as `Self`. */
  selfType?: string;
  /** A type's members can be declared outside it, in any file. */
  hasParts?: boolean;
  /** A field and a method may share a name, since a call never means the field. */
  hasFieldsApart?: boolean;
  /** See `UsageReader.library`. */
  library?: SourceFile;
  /** What a name in a pattern stands for, given the value that is `matched`. By default only a lone name is known. */
  partOfPattern?(name: TreeNode, matched: Term, place: Surroundings, reader: TreeReader): Term;
  /** Adds what concerns the whole file, such as `seesNeighbours`. */
  finish?(usage: Usage, root: TreeNode, path: string): void;
}
