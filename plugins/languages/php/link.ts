// A class is found by the namespace that its file declares, which is what each of Composer's autoloaders comes down to.
import { posix } from "node:path";
import type { LinkContext, ResolvedImport } from "orchestration-kit";
import { linkByName, type NameFacts } from "orchestration-kit/kits";

export function link(context: LinkContext<NameFacts>): Map<string, ResolvedImport[]> {
  const vendors = new Set(context.files.flatMap(({ data }) => data.declares.map((name) => name.split(".")[0])));
  return linkByName(context, {
    resolve(specifier, from, find) {
      if (/[./]/.test(specifier)) {
        const paths = [posix.join(from, "..", specifier), posix.normalize(specifier)];
        const path = paths.find((one) => context.isMapped(one));
        return path ? { to: "file", path } : undefined;
      }
      const names = specifier.split("\\");
      const path = find(names.join("."));
      if (path) return { to: "file", path };
      if (names.length === 1) return { to: "builtin" };
      // `use` may name one of the repo's own namespaces, which is no file.
      return vendors.has(names[0]) ? undefined : { to: "package", name: names.slice(0, -1).slice(0, 2).join("\\") };
    },
  });
}
