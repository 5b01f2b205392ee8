import { type Ecosystem, under } from "../ecosystem.ts";
import type { ProjectFolder } from "../project-folder.ts";

/** cmd.exe finds the `.bat` or `.cmd` file of the same name. */
const wrapper = (folder: ProjectFolder, name: string) => (folder.has(name) ? folder.quote(`./${name}`) : undefined);

export const jvm: Ecosystem = {
  name: "jvm",
  markers: ["gradlew", "pom.xml"],
  words: {
    gradle: (folder) => wrapper(folder, "gradlew"),
    maven: (folder) => wrapper(folder, "mvnw") ?? "mvn",
  },
  jobs: {
    test: [{ when: ["gradlew"], use: "{gradle} test" }, { use: "{maven} test" }],
    build: [{ when: ["gradlew"], use: "{gradle} build" }, { use: "{maven} compile" }],
  },
  allowed: [
    { when: ["gradlew"], use: under("{gradle}", "test, build, check") },
    { when: ["pom.xml"], use: ["mvn", "{maven}"].flatMap((maven) => under(maven, "test, compile, verify")) },
  ],
  caches: [".gradle"],
  testSettings: [
    { files: ["gradlew", "mvnw", ".mvn/maven.config"] },
    { files: ["pom.xml"], lines: /skipTests|test\.skip|<skip>|[fF]ailure\.?[iI]gnore|<(?:exclude|include|module)>/ },
    { files: ["*.gradle{,.kts}"], lines: /ignoreFailures|[eE]nabled\s*=|onlyIf|exclude(?:Tags|Tests)|^\s*include\b/ },
  ],
  testSyntax: {
    files: /\.(?:java|kt)$/,
    declaration: /@(?:Test|ParameterizedTest)\b[^;]*?\b(?:void|fun) (?<name>\w+|`[^`]+`)\s*\(/,
    skip: /@(?:Disabled\w*|Ignore)\b|\bassume(?:True|False)\(/,
  },
};
