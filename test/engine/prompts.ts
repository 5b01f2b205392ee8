// Prompts as people write them, model-labelled with the workflow that fits. `none` is a prompt that should get no
// workflow for a particular kind of work.
const lines = (text) => text.trim().split(/\s*\n\s*/);

export const PROMPTS = {
  explain: lines(`
    Explain how adding an item updates the total
    List every call site of checkout outside tests
    list the call sites outside tests
    What does this project do?
    where is the session cookie created?
    how does a webhook get from the router to the database
    Who calls buildIndex?
    can you walk me through the sync logic
    which tests cover the exporter?
    what happens when the token expires
    How are errors reported to the client?
    is there a helper for formatting dates
    Tell me what the retry decorator does
    Describe the caching design
    why do we keep two copies of the config
    find all usages of LegacyClient
    does the importer support gzip?
    show me where passwords are hashed
    how many places write to the audit log
    what’s the difference between a walk and a plan?
    summarize the build pipeline
    please trace the upload flow
    Saving gives a confusing error. Which function produces it?
    Importing an export: what happens to a row with no date?
  `),
  bugfix: lines(`
    returns 500 after upgrade
    the cache returns 200 instead of 304 for a weak tag
    table columns are too narrow when a cell has emoji
    POST /orders gives a 404 since yesterday
    users are signed out too early
    the voucher is applied twice
    why does the import fail on Windows?
    why is the list empty after a reload
    app hangs on startup when offline
    the sidebar flickers when resizing
    dark mode doesn't persist
    TypeError: Cannot read properties of undefined (reading 'map')
    CI is broken on main
    what's wrong with the date parser? it returns NaN
    nothing happens when I click save
    thumbnails no longer load
    emails never arrive for new accounts
    debug the flaky websocket test
    getUser returns null for admins
    find where the total is computed and fix the rounding
    there's a regression in search since 2.3
    the download times out behind a proxy
    Total is wrong for empty carts
    Fix the crash on save. Is that clear?
    The list is empty after a reload. Why?
  `),
  feature: lines(`
    Add a CSV export to the orders page
    implement rate limiting for the public API
    we need to support SAML login
    create an endpoint that lists archived projects
    Can you add a --dry-run flag?
    build a settings screen
    allow admins to impersonate a user
    make the page size configurable
    introduce a plugin hook for uploads
    add a retry so that the job doesn't give up at once
    expose the queue length as a metric
    I want you to write a migration that adds a slug column
  `),
  refactor: lines(`
    rename getUser to fetchUser everywhere
    extract the validation into its own module
    this file is a mess, clean it up and simplify the reducer
    refactor the prefix handling
    deduplicate the three date helpers
    inline the wrapper around fetch
    get rid of the dead code in billing
    break up OrderService
    consolidate the two config loaders
  `),
  test: lines(`
    Write tests for slugify
    add unit tests for the cart
    improve coverage of the parser
    we need an e2e test for signup
    test the retry logic with a fake clock
    write a spec for the mailer
  `),
  performance: lines(`
    the dashboard is slow with 10k rows
    speed up the cold start
    why is the export so slow?
    there's a memory leak in the worker
    optimise the N+1 query in the feed
    reduce p99 latency of search
  `),
  review: lines(`
    review my changes
    can you look over this diff before I merge
    audit the auth module
    Review PR 412
  `),
  pr: lines(`
    open a pull request
    prepare a PR for this branch
    write the merge request description
  `),
  docs: lines(`
    document the plugin API
    add docstrings to utils
    update the changelog for 2.0
    write a README for the CLI
  `),
  qa: lines(`
    verify that checkout works end to end
    do a smoke test of the release
    sanity check the migration on staging data
  `),
  plan: lines(`
    plan the move to Postgres
    how should we structure multi-tenancy?
    design an API for webhooks
    what's the best way to version the events
    estimate the work for offline mode
  `),
  none: lines(`
    undo that
    revert your last change
    yes, continue
    thanks!
    never mind
    that makes sense
    go with the second option
    commit and push
    bump lodash to the latest version
    I don't know, you decide
    undo that, it broke the build
  `),
};
