// The keys of the search box and the panel.

export interface KeyTargets {
  search: HTMLInputElement;
  panel: HTMLElement;
  onSlash(): void;
  onEscape(): void;
}

export function listenToKeys({ search, panel, onSlash, onEscape }: KeyTargets): void {
  function step(by: 1 | -1): void {
    const stops = [...panel.querySelectorAll<HTMLElement>("a, summary, button, [tabindex]")];
    const shown = [
      search,
      ...stops.filter((stop) => stop.localName === "summary" || !stop.closest("details:not([open])")),
    ];
    const at = shown.indexOf(document.activeElement as HTMLElement);
    // From a search, the first match is wanted, and not the title above it.
    const firstMatch = at === 0 && by === 1 && search.value ? panel.querySelector("a") : null;
    (firstMatch ?? shown[at + by])?.focus();
  }

  /** A guess only gets the focus, so that the note above it is seen. */
  function takeFirstMatch(): void {
    const first = panel.querySelector("a");
    if (panel.querySelector(".guess")) first?.focus();
    else first?.click();
  }

  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.isComposing) return;
    const isSearching = event.target === search;
    const isInPanel = isSearching || event.target === document.body || panel.contains(event.target as Element);
    if (event.key === "/" && !isSearching) onSlash();
    else if (event.key === "Escape") onEscape();
    else if (event.key === "Enter" && isSearching && search.value.trim()) takeFirstMatch();
    else if (event.key === "ArrowDown" && isInPanel) step(1);
    else if (event.key === "ArrowUp" && isInPanel) step(-1);
    else return;
    event.preventDefault();
  });
}
