import type { Conventions } from "orchestration-kit";

export const conventions: Conventions = {
  tests: /Tests?\.cs$/,
  runsAsTest: (_, text) => /[[,]\s*\w*(?:Fact|Theory|Test|TestCase|TestMethod)\b/.test(text()),
  programs: /(?:^|\/)Program\.cs$/,
  buildFolders: ["obj/Debug", "obj/Release"],
  trims: [
    [/ \{ get; set; \}$/, ""],
    // A parameter that is named after its type: `IUserManager userManager`.
    [/(?<=\(|, )(I?(\w+)(?:<[\w.]+>)?\??) \2(?=[,)=])/gi, "$1"],
  ],
};
