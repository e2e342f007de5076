// Long enough for a double tap, and short enough that a form whose answer is a download works again.
const BUSY_MS = 3000;

export function enableForms(): void {
  document.addEventListener('submit', (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement) || event.defaultPrevented) return;
    if (form.hasAttribute('aria-busy')) return event.preventDefault();
    form.setAttribute('aria-busy', 'true');
    setTimeout(() => form.removeAttribute('aria-busy'), BUSY_MS);
  });
  document.addEventListener('click', ({ target }) => {
    if (target instanceof Element) target.closest('[data-dismiss]')?.parentElement?.remove();
  });
}
