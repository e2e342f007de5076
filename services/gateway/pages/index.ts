// What other features build their pages from. Useful classes: stack, actions, field-row, quiet, small.
export { callTool, webCaller, type SignedIn } from './call-tool.js';
export { form, formFields, formText, sameOrigin, submit, type FormFailure } from './form.js';
export { redirectAfterPost } from './notice-cookie.js';
export { renderPage, type PageOptions } from './render.js';
export { Actions, Badge, Card, Disclosure, EmptyState, List, Notice, Row, TimeAgo } from './ui/blocks.js';
export { Checkbox, Choices, Field, Select } from './ui/fields.js';
export { ActionButton, Button, Form, LinkButton } from './ui/form.js';
export { Icon } from './ui/icon.js';
