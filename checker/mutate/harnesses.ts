/**
 * What a schema in Python or Java has in place of the restart shim: code that runs a batch of inputs in one process.
 * It speaks the shim's protocol, which ../program/restart-shim/shim.c describes, and ends at the first timeout.
 */
import type { Mutation } from './mutation.js';

/** The class that runs a batch. Its argument is the program's own main class. */
export const JAVA_BATCH_CLASS = 'GrundyBatch';

/** Each run loads the program's classes anew, which resets their static fields. */
export const JAVA_HARNESS = `
final class GrundyMutant {
  static final int NUMBER = Integer.parseInt(System.getProperty("grundy.mutant", System.getenv("SELECTOR")));
}

final class ${JAVA_BATCH_CLASS} extends ClassLoader {
  static final int FAILED = -1, TIMED_OUT = -2, MAX_OUTPUT = 256 << 10;
  static final java.util.HashMap<String, byte[]> CLASSES = new java.util.HashMap<>();
  static volatile boolean hasFailed;

  ${JAVA_BATCH_CLASS}() { super(getSystemClassLoader().getParent()); }

  protected Class<?> findClass(String name) throws ClassNotFoundException {
    try {
      if (!CLASSES.containsKey(name))
        CLASSES.put(name, getSystemResourceAsStream(name.replace('.', '/') + ".class").readAllBytes());
      return defineClass(name, CLASSES.get(name), 0, CLASSES.get(name).length);
    } catch (java.io.IOException | NullPointerException error) {
      throw new ClassNotFoundException(name);
    }
  }

  static boolean finishes(ThreadGroup group, long microseconds) throws InterruptedException {
    for (Thread[] running = new Thread[1]; group.enumerate(running) > 0;) {
      running[0].join(25);
      if (running[0].isAlive() && java.lang.management.ManagementFactory.getThreadMXBean()
          .getThreadCpuTime(running[0].getId()) > 1000 * microseconds) return false;
    }
    return true;
  }

  public static void main(String[] arguments) throws Exception {
    java.nio.ByteBuffer batch = java.nio.ByteBuffer.wrap(System.in.readAllBytes()).order(java.nio.ByteOrder.LITTLE_ENDIAN);
    java.io.PrintStream results = System.out;
    long runMicroseconds = batch.getInt(), end = System.nanoTime() + 1000L * batch.getInt();
    ThreadGroup group = new ThreadGroup("runs") {
      public void uncaughtException(Thread thread, Throwable error) { hasFailed = true; }
    };
    System.setErr(new java.io.PrintStream(java.io.OutputStream.nullOutputStream()));
    for (batch.position(16); batch.hasRemaining();) {
      byte[] input = new byte[batch.getInt() - 4];
      System.setProperty("grundy.mutant", Integer.toString(batch.getInt()));
      batch.get(input);
      java.io.ByteArrayOutputStream output = new java.io.ByteArrayOutputStream() {
        public synchronized void write(byte[] bytes, int from, int length) {
          if (count + length > MAX_OUTPUT) throw new Error();
          super.write(bytes, from, length);
        }
      };
      System.setIn(new java.io.ByteArrayInputStream(input));
      System.setOut(new java.io.PrintStream(output));
      hasFailed = false;
      new Thread(group, new Runnable() {
        public void run() {
          try {
            java.lang.reflect.Method main = new ${JAVA_BATCH_CLASS}().loadClass(arguments[0]).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) new String[0]);
          } catch (Throwable error) {
            hasFailed = true;
          }
        }
      }).start();
      int result = !finishes(group, runMicroseconds) ? TIMED_OUT : hasFailed ? FAILED : output.size();
      results.write(java.nio.ByteBuffer.allocate(4).order(batch.order()).putInt(result).array());
      if (result >= 0) output.writeTo(results);
      results.flush();
      if (result == TIMED_OUT || System.nanoTime() > end) break;
    }
    Runtime.getRuntime().halt(0);
  }
}
`;

/** Python needs no build, so its schema applies a mutant's edits to the source as it starts. */
const PYTHON_HARNESS = `
def grundy(source, mutants, selector):
    import os, sys
    def compile_mutant(number):
        text = source.encode('utf-16-le')
        for start, end, new in mutants[number]:
            text = text[:2 * start] + new.encode('utf-16-le') + text[2 * end:]
        return compile(text.decode('utf-16-le'), __file__, 'exec')
    if selector in os.environ:
        return exec(compile_mutant(int(os.environ[selector])), globals())

    import builtins, io, signal, struct, threading, time
    FAILED, TIMED_OUT, MAX_OUTPUT = -1, -2, 256 << 10
    class Output(io.BytesIO):
        def close(self): pass
    def send(length, output=b''):
        results.write(struct.pack('<i', length) + output)
        results.flush()
    def time_out(*_):
        send(TIMED_OUT)
        os._exit(0)
    def open_input(file, mode='r', *rest, **options):
        if file not in (0, '/dev/stdin'): return io.open(file, mode, *rest, **options)
        return sys.stdin.buffer if 'b' in mode else sys.stdin
    batch, results, at, codes = sys.stdin.buffer.read(), io.open(1, 'wb'), 16, {}
    run_microseconds, batch_microseconds = struct.unpack_from('<II', batch)
    builtins.open = open_input
    signal.signal(signal.SIGPROF, time_out)
    threading.excepthook = lambda error: errors.append(error.exc_value)
    deadline = time.monotonic() + batch_microseconds / 1e6
    while at < len(batch) and time.monotonic() < deadline:
        length, number = struct.unpack_from('<II', batch, at)
        output, errors = Output(), []
        sys.stdin = io.TextIOWrapper(io.BytesIO(batch[at + 8:at + 4 + length]), 'utf-8')
        sys.stdout, sys.stderr = io.TextIOWrapper(output, 'utf-8', write_through=True), io.StringIO()
        at += 4 + length
        try:
            if number not in codes: codes[number] = compile_mutant(number)
            signal.setitimer(signal.ITIMER_PROF, run_microseconds / 1e6)
            exec(codes[number], {'__name__': '__main__', '__file__': __file__})
        except BaseException as error:
            errors.append(error)
        for thread in threading.enumerate()[1:]: thread.join()
        signal.setitimer(signal.ITIMER_PROF, 0)
        printed = output.getvalue()
        if len(printed) > MAX_OUTPUT or any(type(error) is not SystemExit or error.code for error in errors): send(FAILED)
        else: send(len(printed), printed)
    os._exit(0)
`;

export function writePythonSchema(source: string, mutations: readonly Mutation[], selector: string): string {
  const mutants = [[], ...mutations.map(({ edits }) => edits)].map((edits) =>
    edits.toSorted((a, b) => b.start - a.start).map(({ start, end, text }) => [start, end, text]),
  );
  // Strings and lists are written alike in JSON and in Python.
  const values = [source, mutants, selector].map((value) => JSON.stringify(value));
  return `${PYTHON_HARNESS}\nglobals().pop('grundy')(${values.join(', ')})\n`;
}
