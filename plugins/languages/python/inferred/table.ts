// Where Python's tools and frameworks name modules in strings. The config's `namedModules` adds entries.

/** `*` in a name stands for any part of it. */
export interface NamedModules {
  /** Functions whose first argument is a module, or something in one. */
  calls?: string[];
  /** Variables, in which every string is such a name. */
  settings?: string[];
  /** Variables in which only some strings are. Those count that have a dot and lead to a file of the repo. */
  mixedSettings?: string[];
  /** The entry applies only to a file that has this word, since other libraries have functions of the same names. */
  when?: string;
}

export const NAMED_MODULES: NamedModules[] = [
  { calls: ["import_module", "__import__"] },
  { when: "runpy", calls: ["run_module"] },
  { when: "django", calls: ["include", "import_string"] },
  { when: "werkzeug", calls: ["import_string"] },
  { when: "pytest_plugins", settings: ["pytest_plugins"] },
  // Django's settings, whose files often import nothing of Django's.
  {
    settings: ["ROOT_URLCONF", "WSGI_APPLICATION", "ASGI_APPLICATION", "TEST_RUNNER", "AUTHENTICATION_BACKENDS"],
    mixedSettings: ["TEMPLATES", "REST_FRAMEWORK", "LOGGING", "CACHES", "STORAGES", "DATABASES", "DATABASE_ROUTERS"],
  },
  { when: "INSTALLED_APPS", settings: ["*_APPS"] },
  // Django's add-ons name their settings alike.
  {
    when: "INSTALLED_APPS",
    mixedSettings: "CLASS CLASSES BACKEND BACKENDS ADAPTER HANDLER HANDLERS FORMS STORAGE PIPELINE SCHEDULE VIEW"
      .split(" ")
      .map((ending) => `*_${ending}`),
  },
  {
    settings: ["MIDDLEWARE", "MIDDLEWARE_CLASSES", "PASSWORD_HASHERS", "STATICFILES_FINDERS", "CELERY_IMPORTS"],
    mixedSettings: ["AUTH_PASSWORD_VALIDATORS", "EMAIL_BACKEND", "SESSION_ENGINE", "DEFAULT_FILE_STORAGE"],
  },
];
