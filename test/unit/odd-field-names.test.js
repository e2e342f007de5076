import { expect } from 'chai';
import { readArguments } from '#services/tracking/tools/every-fault.js';

describe('a field with a made-up name', () => {
  it('is refused, and changes no prototype', async () => {
    // A refusal puts an odd name in quotation marks, so the second name reads as a path through the first.
    const args = { '“a': {}, 'a.__proto__.b': 1 };
    const refusal = await readArguments('list_topics', args, async () => {}).catch((error) => error);
    expect(refusal.data.fields).to.have.length(2);
    expect(Object.keys(Object.prototype)).to.deep.equal([]);
  });
});
