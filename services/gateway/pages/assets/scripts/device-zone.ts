/** Offers the device's zone where it is not the one chosen. */
export function offerDeviceZone(): void {
  const button = document.querySelector<HTMLElement>('[data-device-zone]');
  const select = document.querySelector<HTMLSelectElement>('select[name=timeZone]');
  if (!button || !select) return;
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (select.value === zone || !Array.from(select.options).some(({ value }) => value === zone)) return;

  button.hidden = false;
  button.append(` (${zone.replace(/_/g, ' ')})`);
  button.addEventListener('click', () => (select.value = zone));
}
