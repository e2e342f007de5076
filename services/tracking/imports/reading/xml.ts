import { decode, Parser } from 'saxen';
import { Refusal } from '#shared/contracts/refusal.js';
import type { Text } from './text.js';

export interface Element {
  attributes: Record<string, string>;
  /** What it holds in `v` and `t` elements, which is where a workbook keeps values and text. */
  text: string;
  name: string;
}

const LONGEST_ELEMENT = 1024 * 1024;

export function unreadableWorkbook(): never {
  throw new Refusal('invalid_input', 'This workbook cannot be read. Save it again, or save it as CSV.');
}

const withoutPrefix = (name: string): string => name.slice(name.indexOf(':') + 1);

export function attribute({ attributes }: Element, name: string): string {
  return decode(Object.entries(attributes).find(([key]) => withoutPrefix(key) === name)?.[1] ?? '');
}

/** The elements of a workbook's part that have one of these names, in the order in which they end. */
export function* elementsOf(xml: Text, names: string[]): Generator<Element> {
  const open: Element[] = [];
  const ended: Element[] = [];
  let isInValue = false;
  let isInPronunciation = false;
  const addText = (text: string): void => {
    const element = open.at(-1);
    if (element && isInValue && !isInPronunciation) element.text += text;
  };
  const enterOrLeave = (name: string, isEntering: boolean): void => {
    if (name === 'v' || name === 't') isInValue = isEntering;
    if (name === 'rPh') isInPronunciation = isEntering;
  };

  const parser = new Parser()
    .on('error', unreadableWorkbook)
    .on('cdata', addText)
    .on('text', (text) => addText(decode(text)))
    .on('openTag', (tag, attributes) => {
      const name = withoutPrefix(tag);
      enterOrLeave(name, true);
      if (names.includes(name)) open.push({ name, attributes: attributes(), text: '' });
    })
    .on('closeTag', (tag) => {
      const name = withoutPrefix(tag);
      enterOrLeave(name, false);
      if (names.includes(name)) ended.push(...open.splice(-1));
    });

  let unfinished = 0;
  for (const piece of xml) {
    parser.write(piece);
    unfinished = piece.includes('</') || piece.includes('/>') ? 0 : unfinished + piece.length;
    if (Math.max(unfinished, open.at(-1)?.text.length ?? 0) > LONGEST_ELEMENT) unreadableWorkbook();
    yield* ended.splice(0);
  }
  parser.end();
}
