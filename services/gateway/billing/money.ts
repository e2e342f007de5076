/** As Stripe gives it: in the currency's smallest unit, with a lower-case code. */
export interface Money {
  amount: number;
  currency: string;
}

// Stripe's own lists. They differ from Intl's, as for ISK, which Stripe counts in hundredths.
const NO_DECIMALS = 'bif clp djf gnf jpy kmf krw mga pyg rwf vnd vuv xaf xof xpf'.split(' ');
const THREE_DECIMALS = 'bhd jod kwd omr tnd'.split(' ');

export function decimalsOf(currency: string): number {
  if (NO_DECIMALS.includes(currency)) return 0;
  return THREE_DECIMALS.includes(currency) ? 3 : 2;
}

/** `$4`, `€4.50` or `¥500`. */
export function formatMoney({ amount, currency }: Money): string {
  const decimals = decimalsOf(currency);
  const value = amount / 10 ** decimals;
  const minimumFractionDigits = Number.isInteger(value) ? 0 : decimals;
  return new Intl.NumberFormat('en-US', { style: 'currency', currency, minimumFractionDigits }).format(value);
}
