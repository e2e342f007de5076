import type { ComponentChildren, JSX } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { assetUrl } from '#shared/platform/assets.js';
import type { Theme } from '../card-catalog.js';

interface DocumentProps {
  title: string;
  theme: Theme;
  stylesheet: string;
  script: string;
  /** Where a browser that runs no script goes next, and after how long. */
  reload?: { seconds: number; url?: string };
}

/** A whole page for outsiders. It asks for nothing but our own styles, script and font. */
export function renderDocument(props: DocumentProps, children: ComponentChildren): string {
  const { title, theme, stylesheet, script, reload } = props;
  const page: JSX.Element = (
    <html lang="en" data-theme={theme === 'auto' ? undefined : theme}>
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="robots" content="noindex, nofollow" />
        <meta name="referrer" content="no-referrer" />
        <title>{`${title} · Daymark`}</title>
        <link rel="icon" href={assetUrl('icon.svg')} />
        <link rel="stylesheet" href={assetUrl(stylesheet)} />
        <script src={assetUrl(script)} defer />
        {reload && (
          <noscript>
            <meta
              http-equiv="refresh"
              content={`${reload.seconds}${reload.url ? `; url=${reload.url}` : ''}`}
            />
          </noscript>
        )}
      </head>
      <body>{children}</body>
    </html>
  );
  return `<!doctype html>${renderToString(page)}`;
}

export function Logo(): JSX.Element {
  return <img src={assetUrl('icon.svg')} alt="" />;
}
