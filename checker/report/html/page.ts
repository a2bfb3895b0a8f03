/** A report as one HTML file, with no script and nothing to fetch. Build its content with hastscript, which keeps text as text. */
import { toHtml } from 'hast-util-to-html';
import { type Child, h } from 'hastscript';

/** The classes good, bad, warn, odd and plain set `--tone` and `--tone-soft`. */
const STYLE = `
:root { color-scheme: light dark; --page: #f7f7f4; --surface: #fff; --sunken: #f2f2ee; --line: #e2e2dc; --text: #1e2229;
  --muted: #626873; --accent: #3155c4; --good: #17703f; --bad: #b42d2d; --warn: #875400; --odd: #7a37b0; }
@media (prefers-color-scheme: dark) {
  :root { --page: #14161a; --surface: #1b1e24; --sunken: #22262d; --line: #2d323b; --text: #e4e6ea;
    --muted: #9ba2af; --accent: #93acff; --good: #6dd296; --bad: #ff9690; --warn: #ecbd62; --odd: #d2a4f7; }
}
.good, .bad, .warn, .odd, .plain { --tone-soft: color-mix(in srgb, var(--tone) 12%, var(--surface)); }
.good { --tone: var(--good); } .bad { --tone: var(--bad); } .warn { --tone: var(--warn); }
.odd { --tone: var(--odd); } .plain { --tone: var(--muted); }
* { box-sizing: border-box; }
body { max-width: 1200px; margin: 0 auto; padding: 24px clamp(14px, 3vw, 32px); background: var(--page); color: var(--text);
  font: 15px/1.5 system-ui, 'PingFang SC', 'Microsoft YaHei', sans-serif; }
h1 { margin: 0; font-size: 1.6em; } h2 { margin: 32px 0 8px; font-size: 1.2em; }
a { color: var(--accent); }
.muted { color: var(--muted); font-weight: normal; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; background: var(--surface); font-variant-numeric: tabular-nums; }
th, td { padding: 5px 12px; border: 1px solid var(--line); text-align: left; vertical-align: top; }
thead th { background: var(--sunken); }
.number { text-align: right; white-space: nowrap; }
pre { margin: 0; padding: 8px 10px; overflow: auto; background: var(--sunken); border-radius: 6px;
  font: 13px/1.45 ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace; }
`;

/** `style` is the report's own CSS. */
export function renderPage(title: string, style: string, content: Child): string {
  const head = h('head', [
    h('meta', { charset: 'utf-8' }),
    h('meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' }),
    h('meta', { httpEquiv: 'Content-Security-Policy', content: "default-src 'none'; style-src 'unsafe-inline'" }),
    h('title', title),
    h('style', STYLE + style),
  ]);
  return `<!doctype html>\n${toHtml(h('html', { lang: 'en' }, head, h('body', h('main', h('h1', title), content))))}\n`;
}
