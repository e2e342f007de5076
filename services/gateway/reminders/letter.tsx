// The frame that both mails share. Mail programs know tables and inline styles, and little else; nothing is
// loaded from anywhere, so a mail cannot tell that it was opened.
import type { ComponentChildren, VNode } from 'preact';
import { renderToString } from 'preact-render-to-string';

/** The app's light theme. */
export const COLOUR = {
  page: '#f5f3ee',
  surface: '#ffffff',
  sunken: '#eeece6',
  line: '#e2dfd7',
  ink: '#171a21',
  soft: '#4b505c',
  faint: '#666b77',
  accent: '#2458d6',
  accentWash: '#e7eefd',
  good: '#0b7a4b',
  bad: '#c62a2f',
  badWash: '#fde9e8',
};

const FONT = "Figtree, -apple-system, 'Segoe UI', Roboto, Helvetica, Arial, sans-serif";

/** One topic. The text version is its words, a line each. */
export interface Item {
  name: string;
  path?: string;
  figure?: string;
  lines: string[];
  /** Drawn between the figure and the lines. It says nothing that the lines do not. */
  picture?: VNode;
}

export interface Letter {
  subject: string;
  date: string;
  heading: string;
  lead?: string;
  items: Item[];
  note?: string;
  button: string;
  /** Why the person gets it. */
  reason: string;
  stop: string;
}

export interface Links {
  site: string;
  unsubscribe: string;
}

export function Table({
  style,
  children,
}: {
  style?: Record<string, string>;
  children: ComponentChildren;
}): VNode {
  return (
    <table role="presentation" style={{ width: '100%', borderSpacing: '0', ...style }}>
      <tbody>
        <tr>{children}</tr>
      </tbody>
    </table>
  );
}

function ItemBlock({ item, site }: { item: Item; site: string }): VNode {
  const { name, path, figure, lines, picture } = item;
  return (
    <div style={{ padding: '18px 0', borderTop: `1px solid ${COLOUR.line}` }}>
      <Table style={{ fontSize: '18px', fontWeight: '700' }}>
        <td style={{ padding: '0 12px 0 0', wordBreak: 'break-word' }}>
          {path ? (
            <a href={site + path} style={{ color: COLOUR.ink, textDecoration: 'none' }}>
              {name}
            </a>
          ) : (
            name
          )}
        </td>
        <td style={{ padding: '0', textAlign: 'right', whiteSpace: 'nowrap' }}>{figure}</td>
      </Table>
      {picture && <div style={{ margin: '10px 0' }}>{picture}</div>}
      {lines.map((line) => (
        <div style={{ color: COLOUR.soft, fontSize: '14px' }}>{line}</div>
      ))}
    </div>
  );
}

function Sheet({ letter, site }: { letter: Letter; site: string }): VNode {
  const button = { padding: '12px 20px', borderRadius: '12px', fontWeight: '600', textDecoration: 'none' };
  return (
    <div style={{ padding: '28px 24px', borderRadius: '20px', background: COLOUR.surface }}>
      <div style={{ color: COLOUR.faint, fontSize: '14px', fontWeight: '600' }}>{letter.date}</div>
      <h1 style={{ margin: '2px 0 6px', fontSize: '26px', lineHeight: '1.2', letterSpacing: '-0.5px' }}>
        {letter.heading}
      </h1>
      <div style={{ marginBottom: '20px', color: COLOUR.soft }}>{letter.lead}</div>
      {letter.items.map((item) => (
        <ItemBlock item={item} site={site} />
      ))}
      {letter.note && (
        <div style={{ marginBottom: '16px', color: COLOUR.faint, fontSize: '14px' }}>{letter.note}</div>
      )}
      <a
        href={`${site}/today`}
        style={{
          ...button,
          display: 'inline-block',
          marginTop: '4px',
          background: COLOUR.accent,
          color: COLOUR.surface,
        }}
      >
        {letter.button}
      </a>
    </div>
  );
}

export function htmlOf(letter: Letter, { site, unsubscribe }: Links): string {
  const quiet = { color: COLOUR.faint };
  return `<!doctype html>${renderToString(
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{letter.subject}</title>
      </head>
      <body style={{ margin: '0', padding: '24px 12px', background: COLOUR.page }}>
        <Table style={{ maxWidth: '520px', margin: '0 auto' }}>
          <td
            style={{ padding: '0', color: COLOUR.ink, fontFamily: FONT, fontSize: '16px', lineHeight: '1.5' }}
          >
            <div
              style={{ padding: '0 24px 14px', color: COLOUR.accent, fontSize: '20px', fontWeight: '700' }}
            >
              Daymark
            </div>
            <Sheet letter={letter} site={site} />
            <div style={{ ...quiet, padding: '16px 24px', fontSize: '13px' }}>
              {letter.reason}
              <br />
              <a href={`${site}/settings/mail`} style={quiet}>
                Mail settings
              </a>
              {' · '}
              <a href={unsubscribe} style={quiet}>
                {letter.stop}
              </a>
            </div>
          </td>
        </Table>
      </body>
    </html>,
  )}`;
}

export function textOf(letter: Letter, { site, unsubscribe }: Links): string {
  const items = letter.items.map(({ name, figure, lines }) =>
    [figure ? `${name}: ${figure}` : name, ...lines].join('\n  '),
  );
  const paragraphs = [
    `${letter.heading} (${letter.date})`,
    letter.lead,
    ...items,
    letter.note,
    `${letter.button}: ${site}/today`,
    `-- \n${letter.reason}\nMail settings: ${site}/settings/mail\n${letter.stop}: ${unsubscribe}`,
  ];
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`;
}
