import { tokenGraphs } from 'grundy/generators';
import { spragueGrundy } from 'grundy/reference';

export default tokenGraphs.randomTests(spragueGrundy.vertexValues);
