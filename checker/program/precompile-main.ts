/** The background process that builds a precompiled header. */
import { constants, setPriority } from 'node:os';
import { withWorkspace } from './workspace.js';
import { precompile, type PrecompileRequest } from './precompiled-header.js';

const { language, options } = JSON.parse(process.argv[2] ?? '') as PrecompileRequest;
setPriority(constants.priority.PRIORITY_LOW);
void withWorkspace(options, [], (workspace) => precompile(workspace, language));
