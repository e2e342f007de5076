/** The owner sees every card. Links and TVs all see the same: no private topic, and nothing that home added itself. */
export type Audience = 'owner' | 'outsiders';
