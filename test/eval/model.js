import OpenAI from 'openai';

const MOST_STEPS = 12;

function asMessages({ name, arguments: args, result }) {
  const call = { id: 'call_tried', type: 'function', function: { name, arguments: JSON.stringify(args) } };
  return [
    { role: 'assistant', tool_calls: [call] },
    { role: 'tool', tool_call_id: call.id, content: result },
  ];
}

/** Plays the assistant with any model that has an OpenAI-compatible endpoint. Gives its last reply. */
export async function converse(model, { client, says, tried }) {
  const provider = new OpenAI();
  const tools = (await client.listTools()).tools.map(({ name, description, inputSchema }) => ({
    type: 'function',
    function: { name, description, parameters: inputSchema },
  }));
  const messages = [{ role: 'system', content: client.getInstructions() }];

  async function answer({ id, function: { name, arguments: text } }) {
    try {
      const { content } = await client.callTool({ name, arguments: JSON.parse(text || '{}') });
      return { role: 'tool', tool_call_id: id, content: content[0].text };
    } catch (error) {
      return { role: 'tool', tool_call_id: id, content: error.message };
    }
  }

  for (const [turn, content] of says.entries()) {
    messages.push({ role: 'user', content });
    if (turn === 0 && tried) messages.push(...asMessages(tried));
    for (let step = 0; step < MOST_STEPS; step++) {
      const { message } = (await provider.chat.completions.create({ model, messages, tools })).choices[0];
      messages.push(message);
      if (!message.tool_calls?.length) break;
      for (const call of message.tool_calls) messages.push(await answer(call));
    }
  }
  return messages.findLast(({ role }) => role === 'assistant').content ?? '';
}
