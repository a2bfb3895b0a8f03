/** The languages that run on the JVM or on Mono. */
import type { Language } from './language.js';

const JVM = {
  read: ['{prefix}/conf', '{prefix}/release', '/etc/java*', '/etc/crypto-policies/back-ends/java.config'],
  runtime_memory: 44,
  out_of_memory: 'java\\.lang\\.OutOfMemoryError',
};

const COMPILER_JVM_FLAGS = [
  '-XX:+UseSerialGC',
  '-XX:TieredStopAtLevel=1',
  '-XX:-UsePerfData',
  '-Xmx1g',
  '-Xss64m',
  '-XX:ActiveProcessorCount=1',
];

/** The serial collector with a small young generation leaves nearly all the heap for live data. */
const RUN_JVM = [
  'java',
  '-XX:+UseSerialGC',
  '-XX:NewRatio=15',
  '-Xms{heap}m',
  '-Xmx{heap}m',
  '-Xss{stack}m',
  '-XX:-UsePerfData',
  '-XX:ActiveProcessorCount=1',
  '-Xlog:disable',
  '-Dfile.encoding=UTF-8',
  '-DONLINE_JUDGE=true',
];

function toKotlinClassPath(...jars: string[]): string {
  return jars.map((jar) => `{home}/lib/${jar}.jar`).join(':');
}

/** The compiler's jar names the others that it needs, but Debian keeps these two under other names. */
const KOTLIN_COMPILER = toKotlinClassPath('kotlin-compiler', 'trove4j', 'annotations-13.0');
/** Before Kotlin 1.8 the standard library was in three parts. */
const KOTLIN_LIBRARY = toKotlinClassPath('kotlin-stdlib', 'kotlin-stdlib-jdk7', 'kotlin-stdlib-jdk8', 'kotlin-reflect');

export const JAVA: Language = {
  ...JVM,
  id: 'java',
  name: 'Java',
  extensions: ['java'],
  compile: [
    'javac',
    ...COMPILER_JVM_FLAGS.map((flag) => `-J${flag}`),
    '-encoding',
    'UTF-8',
    '-proc:none',
    '-cp',
    '.:{libraries}',
    '{flags}',
    '-d',
    '{output}',
    '{source}',
  ],
  run: [...RUN_JVM, '-cp', '{output}:{libraries}', '{entry}'],
  imports: 'java',
  source_name: '{class}.java',
  install: 'a JDK (default-jdk)',
  self_test: 'class Main { public static void main(String[] args) { System.out.println("ok"); } }',
};

export const KOTLIN: Language = {
  ...JVM,
  id: 'kotlin',
  name: 'Kotlin',
  extensions: ['kt'],
  // kotlinc is a script that needs the user's environment, and takes twice the time with its own flags for the JVM.
  home: { program: 'kotlinc', folders: ['.', 'libexec/kotlin', 'libexec'], file: 'lib/kotlin-compiler.jar' },
  compile: [
    'java',
    ...COMPILER_JVM_FLAGS,
    '-Xlog:disable',
    '-Dfile.encoding=UTF-8',
    '-Dkotlin.colors.enabled=false',
    '-cp',
    KOTLIN_COMPILER,
    'org.jetbrains.kotlin.cli.jvm.K2JVMCompiler',
    '-kotlin-home',
    '{home}',
    '-nowarn',
    '{flags}',
    '-d',
    '{output}',
    '{source}',
  ],
  run: [...RUN_JVM, '-cp', `{output}:${KOTLIN_LIBRARY}`, '{entry}'],
  install: 'Kotlin (kotlin) and a JDK',
  self_test: 'val letters = listOf("o", "k")\nfun main() = println(letters.joinToString("") { it })',
};

export const CSHARP: Language = {
  id: 'csharp',
  name: 'C#',
  extensions: ['cs'],
  compile: [
    'mcs',
    '-codepage:utf8',
    '-warn:0',
    '-unsafe',
    '-d:ONLINE_JUDGE',
    '-r:System.Numerics',
    '{flags}',
    '-out:{output}.exe',
    '{source}',
  ],
  flags: ['-optimize+', '-langversion:latest'],
  define: ['-d:{macro}'],
  run: ['mono', '{output}.exe'],
  environment: {
    // A collector on other threads would add to the CPU time.
    MONO_GC_PARAMS: 'major=marksweep,soft-heap-limit={heap}m',
    MONO_DISABLE_SHARED_AREA: '1',
    MONO_DEBUG: 'no-gdb-backtrace',
    MONO_CRASH_NOFILE: '1',
  },
  read: ['/etc/mono', '{prefix}/etc/mono'],
  runtime_memory: 32,
  out_of_memory: 'System\\.OutOfMemoryException',
  install: 'Mono (mono-mcs and libmono-system-numerics4.0-cil)',
  self_test: 'class Program { static void Main() { System.Console.WriteLine("ok"); } }',
};
