import { type Ecosystem, under } from "../ecosystem.ts";

export const ruby: Ecosystem = {
  name: "ruby",
  markers: ["Gemfile.lock"],
  jobs: {
    install: [{ use: "bundle install" }],
    test: [
      { when: [".rspec"], use: "bundle exec rspec" },
      { when: ["bin/rails"], use: "bin/rails test" },
    ],
    testFile: [
      { when: [".rspec"], use: "bundle exec rspec {file}" },
      { when: ["bin/rails"], use: "bin/rails test {file}" },
    ],
    lint: [{ when: [".rubocop.yml"], use: "bundle exec rubocop" }],
  },
  runners: /\brspec\b/,
  allowed: [{ use: [...under("bundle exec", "rake, rspec, rubocop, rails test"), "bin/rails test"] }],
  manifests: ["Gemfile"],
  lockFiles: ["Gemfile.lock"],
  testSettings: [{ files: [".rspec", "Rakefile"] }],
  testSyntax: {
    files: /_(?:spec|test)\.rb$/,
    declaration: /^\s*(?:x?(?:it|test|specify)[ (]+["']|def (?=test_))(?<name>[^"'\n]+)/,
    skip: /^\s*(?:skip|pending|xit|xdescribe|xcontext|fit)\b/,
  },
};
