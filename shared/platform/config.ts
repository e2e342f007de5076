import { z } from 'zod';

const settings = z.object({
  PORT: z.coerce.number().int().min(1).max(65535).default(3000),
  HOST: z.string().default('localhost'),
  PUBLIC_URL: z.url({ protocol: /^https?$/ }).optional(),
  MONGODB_URI: z.string(),
  REDIS_URL: z.string(),
  /** Comma-separated, newest first. The first signs; all of them verify. */
  SECRET_KEYS: z.string().transform((keys) => keys.split(',')),
  TRACKING_URL: z.url().default('http://127.0.0.1:3001'),
  TRACKING_PORT: z.coerce.number().int().min(1).max(65535).default(3001),
  RATE_LIMIT_PER_MINUTE: z.coerce.number().int().positive().default(600),
  LOG_LEVEL: z.enum(['silent', 'error', 'warn', 'info', 'debug']).default('info'),
  SMTP_URL: z.url().optional(),
  MAIL_FROM: z.string().optional(),
  ALLOWED_EMAILS: z.string().optional(),
  OIDC_ISSUER: z.url().optional(),
  OIDC_CLIENT_ID: z.string().optional(),
  OIDC_CLIENT_SECRET: z.string().optional(),
  OIDC_NAME: z.string().optional(),
  PRIVACY_URL: z.url({ protocol: /^https?$/ }).optional(),
  TERMS_URL: z.url({ protocol: /^https?$/ }).optional(),
  STRIPE_SECRET_KEY: z.string().optional(),
  STRIPE_WEBHOOK_SECRET: z.string().optional(),
  STRIPE_API_URL: z.url().optional(),
});

export type Config = Omit<z.output<typeof settings>, 'PUBLIC_URL'> & {
  /** An origin, with no trailing slash. */
  PUBLIC_URL: string;
  /** Whether PUBLIC_URL can be reached from this machine alone. */
  isLoopback: boolean;
};

export function parseConfig(env: NodeJS.ProcessEnv): Config {
  const parsed = settings.parse(env);
  const url = new URL(parsed.PUBLIC_URL ?? `http://localhost:${parsed.PORT}`);
  const isLoopback = ['localhost', '127.0.0.1', '[::1]'].includes(url.hostname);
  return { ...parsed, PUBLIC_URL: url.origin, isLoopback };
}
