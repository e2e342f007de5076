export function all(selector: string, within: ParentNode = document): HTMLElement[] {
  return Array.from(within.querySelectorAll<HTMLElement>(selector));
}

/** Leaves unchanged text alone, so that a screen reader does not announce it again. */
export function setText(selector: string, text: string): void {
  for (const element of all(selector)) if (element.textContent !== text) element.textContent = text;
}

/** Shows the page that `turn` lands on, in the layout for each shape of screen. */
export function showPage(turn: number): void {
  for (const layout of all('[data-pages]')) {
    const pages = all('[data-page]', layout);
    const shown = ((turn % pages.length) + pages.length) % pages.length;
    pages.forEach((page, index) => (page.hidden = index !== shown));
    all('[data-dot]', layout).forEach((dot, index) => dot.classList.toggle('is-shown', index === shown));
  }
}
