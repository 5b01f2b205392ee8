// V8's defaults suit a server that runs for days. Changing them costs the compiled code of whatever loads afterwards,
// so it pays only for a large job.

const setFlags = (flags: string) => process.getBuiltinModule("node:v8").setFlagsFromString(flags);

/** A young heap that grows slowly is collected hundreds of times over. */
export const expectManyObjects = (): void => setFlags("--semi-space-growth-factor=16");

/** With inlining, the optimiser takes the core that a helper thread needs, for longer than its code will run. */
export function expectMuchParsing(): void {
  expectManyObjects();
  setFlags("--no-turbo-inlining");
}
