// V8's defaults suit a server that runs for days, not a run of seconds. But once a flag has changed, each of Node's
// own modules that loads later is compiled anew. So only a large job should call these.

const setFlags = (flags: string) => process.getBuiltinModule("node:v8").setFlagsFromString(flags);

/** Lets the space for new objects grow quickly. At the default pace, a large run collects garbage hundreds of times. */
export const expectManyObjects = (): void => setFlags("--semi-space-growth-factor=16");

/** Also stops inlining: that work takes the optimiser longer than it saves, on a core that a helper thread needs. */
export function expectMuchParsing(): void {
  expectManyObjects();
  setFlags("--no-turbo-inlining");
}
