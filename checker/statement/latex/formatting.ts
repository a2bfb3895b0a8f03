/** Fonts, colours, boxes, and the commands for paper that mean nothing on a page. */
import type { ElementContent } from 'hast';
import { h } from 'hastscript';
import { type Context, type Handler, type Handlers, mapHandlers, shareHandler } from './context.js';
import { type Cursor, toRawText } from './cursor.js';

/** The element, as a selector, for the argument of each command. */
const STYLES = {
  textbf: 'b',
  textit: 'i',
  textsl: 'i',
  emph: 'em',
  underline: 'u',
  uline: 'u',
  ul: 'u',
  sout: 'del',
  st: 'del',
  hl: 'mark',
  texttt: 'code',
  textsc: 'span.small-caps',
  textsuperscript: 'sup',
  textsubscript: 'sub',
  fbox: 'span.framed',
  framebox: 'span.framed',
  centerline: 'center',
  // olymp.sty
  t: 'code',
};

/** The element for the rest of the group. */
const SWITCHES = {
  bf: 'b',
  bfseries: 'b',
  it: 'i',
  itshape: 'i',
  sl: 'i',
  slshape: 'i',
  em: 'em',
  tt: 'code',
  ttfamily: 'code',
  sc: 'span.small-caps',
  scshape: 'span.small-caps',
  centering: 'center',
};

/** Commands that show their last argument as it is, after these others. */
const BOXES = {
  '': 'mbox hbox vbox text textrm textsf textup textmd textnormal smash llap rlap leftline rightline pandocbounded',
  oo: 'makebox',
  m: 'adjustbox foreignlanguage',
  om: 'rotatebox',
  mo: 'scalebox',
  moo: 'raisebox',
  smm: 'resizebox',
  ooom: 'parbox',
};

/** Commands that show nothing, by their arguments. The page has its own title, samples and layout. */
const IGNORED = {
  '': `tightlist Example Examples maketitle noindent indent newpage clearpage cleardoublepage
    samepage nobreak allowbreak tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge rm sf
    rmfamily sffamily upshape mdseries normalfont selectfont raggedright raggedleft arraybackslash relax protect
    leavevmode null strut sloppy fussy frenchspacing makeatletter makeatother begingroup endgroup global long
    ignorespaces ignorespacesafterend unskip FloatBarrier hline endhead endfirsthead endfoot endlastfoot boldmath
    displaystyle qed qedhere plastextrue plastexfalse`,
  o: 'pagebreak nopagebreak nolinebreak toprule midrule bottomrule addlinespace',
  m: `problemname title author date pagestyle thispagestyle usetikzlibrary tikzset pgfplotsset lstset hypersetup sisetup
    urlstyle newlength hyphenation selectlanguage linespread theoremstyle index noalign cline hhline vphantom
    fontfamily DeclareGraphicsExtensions`,
  sm: 'vspace enlargethispage',
  om: 'usepackage documentclass captionsetup setlist arrayrulecolor',
  opm: 'cmidrule',
  mm: 'setlength addtolength settowidth fontsize',
  mom: 'newcolumntype',
};

const LENGTHS = 'vskip hskip kern parindent parskip tabcolsep itemsep baselineskip fboxsep intextsep columnsep';

function bySignature(table: Readonly<Record<string, string>>, create: (signature: string) => Handler): Handlers {
  return Object.fromEntries(
    Object.entries(table).flatMap(([signature, names]) => Object.entries(shareHandler(names, create(signature)))),
  );
}

function toHex(model: string, value: string): string {
  if (model === 'HTML') return `#${value}`;
  const parts = value.split(',').map((part) => Math.round(Number(part) * (model === 'RGB' ? 1 : 255)));
  const channels = model === 'gray' ? [...parts, ...parts, ...parts] : parts;
  return `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}

/** Of a mixture such as `red!50`, only the first colour counts. */
export function readColour(input: Cursor, { document }: Context): string {
  const model = input.readOptional();
  const value = input.readRawArgument();
  const [name = ''] = value.split('!');
  return model ? toHex(toRawText(model), value) : (document.colours.get(name) ?? name);
}

function applyStyle(selector: string, read: (input: Cursor) => Parameters<Context['convert']>[0]): Handler {
  return (input, { convert }): ElementContent =>
    h(selector, convert(read(input), selector === 'code' ? { isMonospace: true } : {}));
}

export const FORMATTING_COMMANDS: Handlers = {
  ...mapHandlers(STYLES, (selector) => applyStyle(selector, (input) => input.skip('oo').readArgument())),
  ...mapHandlers(SWITCHES, (selector) => applyStyle(selector, (input) => input.readRest())),
  ...bySignature(
    BOXES,
    (signature) =>
      (input, { convert }) =>
        convert(input.skip(signature).readArgument()),
  ),
  ...bySignature(IGNORED, (signature) => (input) => {
    input.skip(signature);
    return [];
  }),
  ...shareHandler(LENGTHS, (input) => {
    input.skipLength();
    return ' ';
  }),
  ...shareHandler('hspace phantom hphantom', (input) => {
    input.skip('sm');
    return '\u2002';
  }),
  ...shareHandler('newline break', () => h('br')),
  ...shareHandler('\\ linebreak', (input) => {
    input.skipBreakOptions();
    return h('br');
  }),
  ...shareHandler('par smallskip medskip bigskip vfill', () => h('p')),
  ...shareHandler('hrule hrulefill', () => h('hr')),
  rule(input) {
    const width = input.skip('o').readRawArgument();
    input.skip('m');
    return width.includes('width') ? h('hr') : [];
  },
  enquote: (input, { convert }) => ['“', ...convert(input.readArgument()), '”'],
  textcolor: (input, context) =>
    h('span', { color: readColour(input, context) }, context.convert(input.readArgument())),
  color: (input, context) => h('span', { color: readColour(input, context) }, context.convert(input.readRest())),
  colorbox: (input, context) =>
    h('span', { bgColor: readColour(input, context) }, context.convert(input.readArgument())),
  definecolor(input, { document }) {
    document.colours.set(input.readRawArgument(), toHex(input.readRawArgument(), input.readRawArgument()));
    return [];
  },
};
