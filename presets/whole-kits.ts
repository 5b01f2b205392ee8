// What a config gets as `orchestration-kit/kits`. Were the entry point itself imported as a whole, the bundler would put
// all the kits in one chunk, and a plugin that takes one name from them would load them all before every tool call.
export * from "orchestration-kit/kits";
