// A file has an edge to the one that creates each table or view that it names.
export { linkByName as link } from "orchestration-kit/kits";
