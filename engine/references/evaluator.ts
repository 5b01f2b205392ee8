// Works out what a term stands for. It is a small part of a type checker: enough to tell whose member `a.b` is.
import type { CallTerm, Term } from "orchestration-kit";
import { Binder } from "./binder.ts";
import { Budget } from "./budget.ts";
import { inferArguments } from "./inference.ts";
import { Parts } from "./parts.ts";
import type { Sources } from "./sources.ts";
import {
  type Argument,
  type Binding,
  type Context,
  collect,
  distinct,
  type FunctionValue,
  isKnown,
  UNKNOWN_VALUE,
  type Value,
} from "./values.ts";

export class Evaluator {
  readonly sources: Sources;
  readonly binder: Binder;
  readonly parts = new Parts(this);
  readonly budget = new Budget();

  constructor(sources: Sources) {
    this.sources = sources;
    this.binder = new Binder(this);
  }

  async valuesOf(term: Term, context: Context): Promise<Value[]> {
    return (
      context.known.get(term) ??
      this.budget.spend(UNKNOWN_VALUE, async () => {
        // A term that depends on itself, as in `node = node.next`, adds nothing to what it is otherwise.
        context.known.set(term, []);
        const values = distinct(await this.#evaluate(term, context));
        context.known.set(term, values);
        return values;
      })
    );
  }

  async #evaluate(term: Term, context: Context): Promise<Value[]> {
    const inner = (part: Term) => this.valuesOf(part, context);
    switch (term.is) {
      case "unknown":
        return UNKNOWN_VALUE;
      case "shape":
      case "function":
      case "alias":
        return [{ is: term.is, term, context } as Value];
      case "name":
      case "member": {
        const bindings = await this.binder.bind(term, context);
        // What follows from one of several guesses would look certain.
        const firm =
          bindings.length > 1 ? bindings.filter((one) => one.to !== "declaration" || !one.isGuess) : bindings;
        return firm.length < bindings.length && firm.length === 0
          ? UNKNOWN_VALUE
          : collect(firm, (binding) => this.valuesBound(binding));
      }
      case "module":
        return this.sources.modules(context, term.specifier, term.beside);
      case "either":
        return collect(term.of, inner);
      case "first":
        for (const part of term.of) if (isKnown(await inner(part))) return inner(part);
        return UNKNOWN_VALUE;
      case "variable": {
        const given = (await context.argumentFor(term)?.()) ?? UNKNOWN_VALUE;
        return isKnown(given) || !term.bound ? given : inner(term.bound);
      }
      case "generic": {
        const given = term.arguments.map((argument) => () => inner(argument));
        return collect(await inner(term.of), (value) => this.#withArguments(value, given));
      }
      case "call":
        return collect(await inner(term.of), (callee) => this.#resultOf(callee, term, context));
      case "parameter":
        return collect(await this.functionsOf(term.of, context), (callee) => this.#parameterOf(callee, term.at));
      case "expected":
        return this.#expectedBy(term.call, term.at, context);
    }
  }

  /** What a name that is bound in this way stands for. */
  async valuesBound(binding: Binding): Promise<Value[]> {
    if (binding.to === "value") return binding.values;
    if (binding.to === "foreign" && !binding.isOpen)
      return [{ is: "foreign", name: `${binding.owner}.${binding.name}` }];
    if (binding.to !== "declaration") return UNKNOWN_VALUE;
    const { declaration, context, receiver } = binding;
    const values = await this.valuesOf(declaration.value, context);
    return receiver ? values.map((value) => (value.is === "function" ? { ...value, receiver } : value)) : values;
  }

  /** A generic alias stands for what it names, whether or not it was given type arguments. */
  async plain(values: Value[]): Promise<Value[]> {
    if (!values.some(({ is }) => is === "alias")) return values;
    return collect(values, (value) => (value.is === "alias" ? this.valuesOf(value.term.of, value.context) : [value]));
  }

  /** The functions that calling a term runs. For a class, that is its constructor. */
  async functionsOf(term: Term, context: Context): Promise<(FunctionValue | undefined)[]> {
    const values = await this.plain(await this.valuesOf(term, context));
    return collect(values, async (value) => {
      if (value.is !== "shape") return [value.is === "function" ? value : undefined];
      const creator = (await this.binder.lineageOf(value)).shapes.find((shape) => shape.term.creates);
      return [creator?.term.creates && { is: "function", term: creator.term.creates, context: creator.context }];
    });
  }

  async #withArguments(value: Value, given: Argument[]): Promise<Value[]> {
    if (value.is === "foreign") return [{ ...value, isOpen: true }];
    if (!("term" in value)) return [value];
    const pairs = (value.term.variables ?? []).flatMap((variable, at) =>
      given[at] ? [[variable, given[at]] as const] : [],
    );
    const context = value.context.with(pairs);
    return value.is === "alias" ? this.valuesOf(value.term.of, context) : [{ ...value, context }];
  }

  async #resultOf(callee: Value, call: CallTerm, context: Context): Promise<Value[]> {
    if (callee.is === "alias") {
      return this.budget.spend(UNKNOWN_VALUE, async () =>
        collect(await this.plain([callee]), (one) => this.#resultOf(one, call, context)),
      );
    }
    if (callee.is === "function")
      return this.valuesOf(callee.term.returns, inferArguments(this, callee, call, context));
    if (callee.is !== "shape") return UNKNOWN_VALUE;
    const { creates, variables } = callee.term;
    if (!creates || !variables) return [callee];
    const creator: FunctionValue = { is: "function", term: { ...creates, variables }, context: callee.context };
    return [{ ...callee, context: inferArguments(this, creator, call, context) }];
  }

  async #parameterOf(callee: FunctionValue | undefined, at: number): Promise<Value[]> {
    const parameter = callee?.term.parameters[at];
    return parameter ? this.valuesOf(parameter, callee.context) : UNKNOWN_VALUE;
  }

  async #expectedBy(call: CallTerm, at: number, context: Context): Promise<Value[]> {
    return collect(await this.functionsOf(call.of, context), (callee) => {
      const inferred = callee && { ...callee, context: inferArguments(this, callee, call, context, at) };
      return this.#parameterOf(inferred, callee?.receiver ? at + 1 : at);
    });
  }
}
