// Every page works without this script. It only makes them quicker.
import { enableCopyButtons } from './scripts/copy.js';
import { noteTravel, offerDeviceZone } from './scripts/device-zone.js';
import { followChanges } from './scripts/follow.js';
import { enableForms } from './scripts/forms.js';
import { enableToast } from './scripts/toast.js';

enableForms();
enableToast();
followChanges();
offerDeviceZone();
noteTravel(document);
enableCopyButtons();
document.querySelector('.strip [aria-current]')?.scrollIntoView({ block: 'nearest', inline: 'center' });
