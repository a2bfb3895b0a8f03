import { render } from 'preact';
import { LocationProvider } from 'preact-iso/router';
import { App } from './app.js';

render(
  <LocationProvider>
    <App />
  </LocationProvider>,
  document.getElementById('app') as HTMLElement,
);
