/** Ordinary contest habits in the languages that have a runtime. */
import type { HabitProgram } from './habits.js';

export const PYTHON: HabitProgram = {
  file: 'main.py',
  run: 'python3 main.py',
  habits: {
    'text beyond ASCII': 'word = input(); print(len(word), word.upper())',
    'raw input and output': 'os.write(1, b" ".join(open(0, "rb").read().split()))',
    'two opens of /dev/stdout': `for part in 'one', 'two':\n  with open('/dev/stdout', 'w') as out: print(part, file=out)`,
    'lru_cache 100,000 calls deep': `
import functools, threading
sys.setrecursionlimit(1 << 30)
@functools.lru_cache(None)
def depth(n): return n and depth(n - 1) + 1
print(depth(100000))`,
    'the usual modules': `
import array, bisect, collections, copy, dataclasses, datetime, decimal, fractions, hashlib, heapq, itertools
import math, operator, queue, random, re, statistics, string, time, typing
print(decimal.Decimal(1) / 8, fractions.Fraction(2, 4), random.SystemRandom().randrange(1), time.process_time() >= 0)`,
    'an anonymous mmap': 'import mmap; buffer = mmap.mmap(-1, 1 << 20); buffer.write(b"mapped"); print(buffer[:6])',
    'the locale, and a time zone': `
import datetime, locale, zoneinfo
locale.setlocale(locale.LC_ALL, '')
print(datetime.datetime.fromtimestamp(0, zoneinfo.ZoneInfo('Asia/Shanghai')).hour)`,
    'a look for a local input file': 'print(os.path.exists("input.txt"), sys.stdin.isatty(), os.cpu_count() > 0)',
    'a pool of threads':
      'from concurrent.futures import ThreadPoolExecutor; print(sum(ThreadPoolExecutor(4).map(abs, range(9))))',
    'output at exit': 'import atexit; atexit.register(print, "last"); print("first"); exit()',
  },
  source: (bodies) => `import os, sys\nexec(${JSON.stringify(bodies)}[int(os.read(0, 3))])`,
};

/** A call through `lru_cache` takes over 2 KiB of stack in PyPy. */
export const PYPY: HabitProgram = {
  ...PYTHON,
  run: 'pypy3 main.py',
  source: (bodies) => PYTHON.source(bodies.map((body) => body.replace('depth(100000)', 'depth(30000)'))),
};

export const JAVA: HabitProgram = {
  file: 'Main.java',
  build: 'javac Main.java',
  run: 'java Main',
  habits: {
    'text beyond ASCII, and formats':
      'String word = in.next(); System.out.printf("%d %s %.2f", word.length(), word.toUpperCase(), in.nextDouble());',
    'two opens of /dev/stdout':
      'for (int i = 0; i < 2; i++) try (PrintWriter out = new PrintWriter("/dev/stdout")) { out.println(i); }',
    'calendars and time zones': `System.out.println(new GregorianCalendar(2000, 1, 29).get(Calendar.DAY_OF_WEEK));
      System.out.println(java.time.Instant.EPOCH.atZone(java.time.ZoneId.of("Asia/Shanghai")).getHour());`,
    'secure randomness, and primes': `System.out.println(new java.security.SecureRandom().nextInt(1));
      System.out.println(java.math.BigInteger.TEN.pow(30).nextProbablePrime());`,
    'parallel streams, and questions about memory': `System.gc();
      System.out.println(java.util.stream.IntStream.range(0, 9999).parallel().sum() + " " + (Runtime.getRuntime().freeMemory() > 0));`,
    'a look for a local input file': 'System.out.println(new File("input.txt").exists());',
  },
  source: (bodies) => `import java.io.*;
import java.util.*;
public class Main {
  public static void main(String[] args) throws Exception {
    Scanner in = new Scanner(System.in);
    switch (in.nextInt()) { ${bodies.map((body, at) => `case ${at}: { ${body} } break;`).join('\n')} }
  }
}`,
};

export const KOTLIN: HabitProgram = {
  file: 'main.kt',
  build: 'kotlinc -J-XX:TieredStopAtLevel=1 main.kt -include-runtime -d main.jar',
  run: 'java -jar main.jar',
  habits: {
    'text beyond ASCII, and formats':
      'val (word, a) = readLine()!!.split(" "); println("%d %s %.2f".format(word.length, word.reversed(), a.toDouble()))',
    'big integers, collections and a buffered writer': `val out = java.io.PrintWriter(System.out.bufferedWriter())
      out.println(readLine()!!.split(" ").drop(1).map { it.toBigInteger().pow(40) }.sortedDescending()); out.flush()`,
    'a thread, random numbers and an early exit': `kotlin.concurrent.thread { println(kotlin.random.Random.nextInt(1)) }.join()
      java.io.StringReader("").use { kotlin.system.exitProcess(0) }`,
  },
  source: (bodies) =>
    `fun main() { when (readLine()!!.toInt()) { ${bodies.map((body, at) => `${at} -> { ${body} }`).join('\n')} } }`,
};

export const CSHARP: HabitProgram = {
  file: 'main.cs',
  build: 'mcs -r:System.Numerics main.cs',
  run: 'mono main.exe',
  habits: {
    'text beyond ASCII, and formats':
      'var words = Console.ReadLine().Split(); Console.WriteLine($"{words[0].Length} {words[0].ToUpper()} {double.Parse(words[1]) / 3:F2}");',
    'raw streams': `using (var output = new StreamWriter(Console.OpenStandardOutput()))
      output.Write(new StreamReader(Console.OpenStandardInput(), Encoding.UTF8, false, 1 << 16).ReadToEnd());`,
    'big integers, LINQ and tuples': `var (a, b) = (System.Numerics.BigInteger.Pow(7, 99), new SortedSet<int> { 3, 1 });
      Console.WriteLine(a + string.Join(" ", b.Select(n => n * n)) + System.Text.RegularExpressions.Regex.IsMatch("a", "^a"));`,
    'tasks and parallel loops':
      'Console.WriteLine(System.Threading.Tasks.Task.Run(() => Enumerable.Range(0, 9999).AsParallel().Sum()).Result);',
    'clocks, randomness and memory': `GC.Collect(); Console.WriteLine(new Random().Next(1) + " " + (GC.GetTotalMemory(true) > 0)
      + (DateTime.Now.Year > 2000) + System.Diagnostics.Stopwatch.StartNew().IsRunning + Guid.NewGuid().ToString().Length);`,
    'a caught null reference and division by zero': `int[] none = null; int zero = Console.ReadLine().Length / 99;
      try { none[0]++; } catch (NullReferenceException) { Console.WriteLine("null"); }
      try { Console.WriteLine(1 / zero); } catch (DivideByZeroException) { Console.WriteLine("zero"); }`,
    'a look for a local input file, and an early exit':
      'Console.WriteLine(File.Exists("input.txt")); Environment.Exit(0);',
  },
  source: (
    bodies,
  ) => `using System; using System.Collections.Generic; using System.IO; using System.Linq; using System.Text;
class Program {
  static void Main() {
    var stdin = Console.OpenStandardInput();
    var number = new byte[3];
    stdin.Read(number, 0, 3);
    switch (int.Parse(Encoding.ASCII.GetString(number))) { ${bodies.map((body, at) => `case ${at}: { ${body} } break;`).join('\n')} }
  }
}`,
};

export const JAVASCRIPT: HabitProgram = {
  file: 'main.js',
  run: `'${process.execPath}' main.js`,
  habits: {
    readline: `require('readline').createInterface({ input: process.stdin }).on('line', (line) => console.log(line.length));`,
    'events on stdin': `let all = ''; process.stdin.on('data', (part) => (all += part)).on('end', () => process.stdout.write(all));`,
    'two writes of /dev/stdout': `for (const part of ['one ', 'two']) fs.writeFileSync('/dev/stdout', part);`,
    'questions about memory and time':
      "console.log(process.memoryUsage().rss > 0, process.hrtime.bigint() > 0n, process.uptime() > 0, require('os').cpus().length > 0);",
    'locales and time zones': `console.log((1234.5).toLocaleString('en-US'), 'a'.localeCompare('B'),
      new Date(0).toLocaleString('en-GB', { timeZone: 'Asia/Shanghai' }), require('crypto').randomInt(1));`,
    'a worker with a large stack': `new (require('worker_threads').Worker)(
      'const depth = (n) => n && depth(n - 1) + 1; console.log(depth(100000))', { eval: true, resourceLimits: { stackSizeMb: 64 } });`,
  },
  source: (bodies) => `const fs = require('fs');
const number = Buffer.alloc(3);
fs.readSync(0, number);
[${bodies.map((body) => `() => { ${body} }`).join(',\n')}][Number(String(number))]();`,
};

/** The same program, which is also valid TypeScript, through Grundy's bundler. */
export const TYPESCRIPT: HabitProgram = {
  ...JAVASCRIPT,
  file: 'main.ts',
  run: `cp main.ts main.js && ${JAVASCRIPT.run}`,
};
