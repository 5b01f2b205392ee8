// GitHub closes an issue that a request's text, its title or a commit's message says it fixes, done or not.
const CLOSING_WORDS =
  /\b((?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s+)(?=(?:[\w.-]+\/[\w.-]+)?#\d|GH-\d|https?:\S+\/issues\/)/gi;

export const closingNothing = (text: string): string => text.replace(CLOSING_WORDS, "$1issue ");
