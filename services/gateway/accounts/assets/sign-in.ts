// A new account starts in the zone of the browser that first signs in.
const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();

for (const input of document.querySelectorAll<HTMLInputElement>('input[name="timeZone"]')) {
  input.value = timeZone;
}
for (const link of document.querySelectorAll<HTMLAnchorElement>('a[href^="/sign-in/provider?"]')) {
  link.search += `&timeZone=${encodeURIComponent(timeZone)}`;
}
