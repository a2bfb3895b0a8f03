/** The background process that builds a precompiled header. */
import { constants, setPriority } from 'node:os';
import { withWorkspace } from '../workspace.js';
import { precompile, type PrecompileOrder } from './precompiled-header.js';

const { language, options } = JSON.parse(process.argv[2] ?? '') as PrecompileOrder;
setPriority(constants.priority.PRIORITY_LOW);
void withWorkspace(options, [], (workspace) => precompile(workspace, language));
