// Every page works without this script. It only makes them quicker.
import { enableCopyButtons } from './scripts/copy.js';
import { enableForms } from './scripts/forms.js';

enableForms();
enableCopyButtons();
document
  .querySelector('.settings-nav [aria-current]')
  ?.scrollIntoView({ block: 'nearest', inline: 'center' });
