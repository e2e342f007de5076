export const json = (schema: object) => ({ content: { 'application/json': { schema } } });
export const ERROR_RESPONSE = { $ref: '#/components/responses/Error' };
export const needs = (scope: string) => [{ oauth: [scope] }, { personalToken: [] }];
