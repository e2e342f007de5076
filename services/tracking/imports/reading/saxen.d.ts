// The part of saxen that is used here. It ships no types.
declare module 'saxen' {
  export class Parser {
    on(event: 'openTag', handle: (name: string, attributes: () => Record<string, string>) => void): this;
    on(event: 'closeTag' | 'cdata' | 'text', handle: (text: string) => void): this;

    on(event: 'error', handle: () => void): this;
    write(xml: string): this;
    end(): void;
  }

  export function decode(text: string): string;
}
