export interface JavaNames {
  /** The class that the file must be named after. */
  readonly fileClass: string;
  /** The full name of the class that holds `main`. */
  readonly entry: string;
  /** The folder that its `package` declaration implies, such as `org/mine/`. */
  readonly packageFolder: string;
}

// Comments and literals are tokens too, so that what is in them is not taken for code.
const TOKEN =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|"""[^]*?(?:"""|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|[\p{L}\p{N}_$.]+|[{}();]/gu;
const TYPE_KEYWORDS = new Set(['class', 'interface', 'enum', 'record']);
const NAME = /^[\p{L}_$][\p{L}\p{N}_$.]*$/u;
// A longer class name can't be a file name; javac is left to report that.
const MAX_NAME_BYTES = 249;

/** Java requires a file to be named after its public class, but a submission may have any file name. */
export function parseJavaNames(source: string): JavaNames {
  const tokens = (source.match(TOKEN) ?? []).filter((token) => !/^["'/]/.test(token));
  const enclosing: (string | undefined)[] = [];
  const mains: string[] = [];
  let prefix = '';
  let isPublic = false;
  let declared: string | undefined;
  let publicClass: string | undefined;

  tokens.forEach((token, index) => {
    const next = tokens[index + 1] ?? '';
    if (token === '{') enclosing.push(declared);
    else if (token === '}') enclosing.pop();
    else if (token === 'public') isPublic = true;
    else if (token === 'package' && NAME.test(next)) prefix = `${next}.`;
    else if (token === 'void' && next === 'main' && enclosing.length > 0) mains.push(enclosing.join('$'));
    else if (TYPE_KEYWORDS.has(token) && NAME.test(next)) {
      declared = next;
      if (isPublic && enclosing.length === 0 && Buffer.byteLength(next) <= MAX_NAME_BYTES) publicClass = next;
    }
    if ('{};'.includes(token)) {
      declared = undefined;
      isPublic = false;
    }
  });

  const main = [publicClass, 'Main'].find((name) => name !== undefined && mains.includes(name)) ?? mains[0];
  return {
    fileClass: publicClass ?? 'Main',
    entry: prefix + (main ?? publicClass ?? 'Main'),
    packageFolder: prefix.replaceAll('.', '/'),
  };
}
