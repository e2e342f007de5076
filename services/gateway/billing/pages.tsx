import type { VNode } from 'preact';
import type { PlanUsage } from '#shared/contracts/tracking-api.js';
import { dayAt } from '#shared/domain/calendar.js';
import { formatDay } from '#shared/domain/format.js';
import { gatewayOf, type PageContext } from '../pages/context.js';
import {
  ActionButton,
  Badge,
  Card,
  LinkButton,
  Notice,
  type PageOptions,
  renderPage,
} from '../pages/index.js';
import type { Prices } from './catalog.js';
import { planOf } from './limits.js';
import { formatMoney } from './money.js';
import { CheckoutForm, NEVER_LIMITED, PlanCard, PlusCard, TrialTerms } from './offer.js';
import { ALLOWANCES, allowedOn, type PlanName, PLANS } from './plans.js';
import { standingOf } from './standing.js';
import type { BillingRecord } from './store.js';
import { isLive } from './subscription.js';

const DOWNGRADE =
  'An account that is past a limit keeps all that it has, and every topic can still be logged. Only adding more waits until there is room.';

/** Checkout and the portal may be on the operator's own domain, which no setting names. */
function leadingToStripe(ctx: PageContext): Pick<PageOptions, 'formAction' | 'styles'> {
  const { STRIPE_API_URL } = gatewayOf(ctx).config;
  const standIn = STRIPE_API_URL ? [new URL(STRIPE_API_URL).origin] : [];
  return { formAction: ['https:', ...standIn], styles: ['billing.css'] };
}

function PlusAction({ isSignedIn, record }: { isSignedIn: boolean; record?: BillingRecord }): VNode {
  if (isLive(record?.subscription)) return <LinkButton href="/billing">See your plan</LinkButton>;
  if (isSignedIn) return <CheckoutForm hasTrial={!record?.hadTrial} />;
  return (
    <div class="stack">
      <LinkButton href="/billing">Sign in to try Plus</LinkButton>
      <TrialTerms hasTrial />
    </div>
  );
}

export function showPricing(
  ctx: PageContext,
  prices: Prices,
  isSignedIn: boolean,
  record?: BillingRecord,
): void {
  const currency = (prices.month ?? prices.year)?.currency ?? PLANS.plus.currency;
  const layout = isSignedIn ? 'app' : 'public';
  renderPage(
    ctx,
    { title: 'Pricing', heading: false, layout, ...leadingToStripe(ctx) },
    <div class="pricing stack">
      <header>
        <h1>Start free, and add room when you need it</h1>
        <p class="quiet">{NEVER_LIMITED}</p>
      </header>
      <div class="plans">
        <PlanCard plan="free" price={formatMoney({ amount: 0, currency })} note="For as long as you like.">
          <div class="stack">
            <LinkButton href="/today" variant="secondary">
              {isSignedIn ? 'Go to Today' : 'Start free'}
            </LinkButton>
            <p class="quiet small">No card is needed.</p>
          </div>
        </PlanCard>
        <PlusCard prices={prices}>
          <PlusAction isSignedIn={isSignedIn} record={record} />
        </PlusCard>
      </div>
      <footer class="quiet small">Going back to Free deletes nothing. {DOWNGRADE}</footer>
    </div>,
  );
}

/** The page that ChatGPT may link to: it has no price, offer or way to pay. */
export function showLimits(ctx: PageContext): void {
  renderPage(
    ctx,
    { title: 'Plans and limits', lead: NEVER_LIMITED, layout: 'narrow' },
    <>
      <table>
        <thead>
          <tr>
            <td />
            <th scope="col">{PLANS.free.name}</th>
            <th scope="col">{PLANS.plus.name}</th>
          </tr>
        </thead>
        <tbody>
          {ALLOWANCES.map((allowance) => (
            <tr>
              <th scope="row">{allowance.label}</th>
              <td>{allowedOn('free', allowance)}</td>
              <td>{allowedOn('plus', allowance)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p>An archived topic keeps its history and does not count. {DOWNGRADE}</p>
      <LinkButton href="/billing" variant="secondary">
        See what you use
      </LinkButton>
    </>,
  );
}

function Usage({ plan, used }: { plan: PlanName; used: PlanUsage['used'] }): VNode {
  const isOver = ALLOWANCES.some((allowance) => (used[allowance.key] ?? 0) > allowedOn(plan, allowance));
  return (
    <Card title="What you use" lead={NEVER_LIMITED}>
      <div class="usage">
        {ALLOWANCES.map((allowance) => {
          const [count, most] = [used[allowance.key] ?? 0, allowedOn(plan, allowance)];
          return (
            <label class={count > most ? 'usage-over' : undefined}>
              <span>{allowance.label}</span>
              <strong>{`${count} of ${most}`}</strong>
              <progress value={count} max={most} />
            </label>
          );
        })}
      </div>
      {isOver && <Notice>{DOWNGRADE}</Notice>}
    </Card>
  );
}

export interface BillingView {
  record?: BillingRecord;
  usage: PlanUsage;
  /** Absent while a subscription is live. */
  prices?: Prices;
  /** Why the last button did not work. */
  problem?: string;
}

export function showBilling(ctx: PageContext, { record, usage, prices, problem }: BillingView): void {
  const plan = planOf(record);
  const calendar = { timeZone: usage.timeZone, dayStartHour: 0, weekStart: 'monday' } as const;
  const { badge, text, isTrouble } = standingOf(record, (instant) => formatDay(dayAt(calendar, instant)));
  renderPage(
    ctx,
    { title: 'Plan', layout: 'settings', ...leadingToStripe(ctx) },
    <>
      {problem && <Notice tone="error">{problem}</Notice>}
      <Card id="plan">
        <div class="current-plan">
          <div>
            <h2>
              Daymark {PLANS[plan].name} {badge && <Badge>{badge}</Badge>}
            </h2>
            {!isTrouble && <p class="quiet">{text}</p>}
          </div>
          {record?.subscription && (
            <ActionButton action="/billing/portal" variant={isTrouble ? 'primary' : 'secondary'}>
              {prices ? 'See invoices' : 'Manage billing'}
            </ActionButton>
          )}
        </div>
        {isTrouble && <Notice tone="warning">{text}</Notice>}
      </Card>
      <Usage plan={plan} used={usage.used} />
      {prices && (
        <PlusCard prices={prices}>
          <CheckoutForm hasTrial={!record?.hadTrial} />
        </PlusCard>
      )}
    </>,
  );
}
