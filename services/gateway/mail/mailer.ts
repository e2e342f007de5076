import { createTransport } from 'nodemailer';
import type { Config } from '#shared/platform/config.js';

export interface Mail {
  to: string;
  subject: string;
  text: string;
  html?: string;
  headers?: Record<string, string>;
  messageId?: string;
}

export interface Mailer {
  /** `terminal` is for a server that only this machine can reach: there, its reader is the recipient. */
  delivery: 'smtp' | 'terminal' | 'none';
  /** Resolves once the mail server has taken the mail, and rejects if it has not. */
  send(mail: Mail): Promise<void>;
}

const TIMEOUT_MS = 10_000;

export function createMailer(config: Config): Mailer {
  if (config.SMTP_URL) return smtpMailer(config, config.SMTP_URL);
  if (config.isLoopback) return { delivery: 'terminal', send: printMail };
  return { delivery: 'none', send: () => Promise.reject(new Error('SMTP_URL is not set.')) };
}

function smtpMailer(config: Config, url: string): Mailer {
  const transport = createTransport({
    url,
    connectionTimeout: TIMEOUT_MS,
    greetingTimeout: TIMEOUT_MS,
    socketTimeout: TIMEOUT_MS,
    disableFileAccess: true,
    disableUrlAccess: true,
  });
  const from = config.MAIL_FROM ?? `Daymark <daymark@${new URL(config.PUBLIC_URL).hostname}>`;
  return {
    delivery: 'smtp',
    async send({ to, ...mail }) {
      // As an object the address is one recipient, whatever it holds.
      await transport.sendMail({ ...mail, from, to: { name: '', address: to } });
    },
  };
}

function printMail({ to, subject, text }: Mail): Promise<void> {
  const mail = `Mail to ${to} (printed here because SMTP_URL is not set)\n${subject}\n\n${text}`;
  // A topic's name must not be able to steer the terminal.
  process.stdout.write(`\n${mail.replace(/[^\P{Cc}\n]/gu, ' ')}\n\n`);
  return Promise.resolve();
}
