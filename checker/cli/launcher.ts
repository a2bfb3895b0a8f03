/** The `grundy` executable. */
import { loadBundle } from '../base/load-bundle.js';

loadBundle('command');
