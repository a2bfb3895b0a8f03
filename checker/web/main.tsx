import { render } from 'preact';
import { LocationProvider } from 'preact-iso/router';
import { App } from './app.js';
import { languageTag } from './i18n/locale.js';

document.documentElement.lang = languageTag;

render(
  <LocationProvider>
    <App />
  </LocationProvider>,
  document.getElementById('app') as HTMLElement,
);
