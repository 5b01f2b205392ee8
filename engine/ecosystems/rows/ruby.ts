import { type Ecosystem, under } from "../ecosystem.ts";

export const ruby: Ecosystem = {
  name: "ruby",
  markers: ["Gemfile.lock"],
  jobs: { install: [{ use: "bundle install" }] },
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
