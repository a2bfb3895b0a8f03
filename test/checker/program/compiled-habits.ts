/** Ordinary contest habits in C, C++, Rust and Go. Each reads what follows its number on stdin, and prints something. */
import type { HabitProgram } from './habits.js';

const C_HABITS = {
  'wide characters in the locale':
    'setlocale(LC_ALL, ""); wchar_t w[9]; wscanf(L"%ls", w); wprintf(L"%d %lc", (int)wcslen(w), towupper(w[0]));',
  'two opens of /dev/stdout': String.raw`for (int i = 0; i < 2; i++) { FILE *out = fopen("/dev/stdout", "w"); fprintf(out, "part %d\n", i); fclose(out); }`,
  'freopen of the standard streams':
    'puts("before"); freopen("/dev/stdout", "w", stdout); freopen("/dev/null", "w", stderr); fputs("lost", stderr); puts("after");',
  'debugging output on /dev/stderr': 'fputs("a", fopen("/dev/stderr", "w")); fprintf(stderr, "b"); puts("quiet");',
  'fread, and write': 'char all[99]; write(1, all, fread(all, 1, sizeof all, stdin));',
  'a shared anonymous buffer': String.raw`char *out = (char *)mmap(0, 1 << 22, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0); write(1, out, sprintf(out, "mapped\n"));`,
  'a sparse table with huge pages': `static int dp[10001][10001];
    madvise((void *)(((size_t)dp + 4095) & ~(size_t)4095), sizeof dp - 4096, MADV_HUGEPAGE);
    for (int i = 1; i <= 10000; i++) ((volatile int *)dp[i])[0] = dp[i - 1][0] + 1;
    printf("%d", dp[10000][0]);`,
  'its own files in /proc': `const char *paths[] = {"/proc/self/maps", "/proc/self/stat", "/proc/self/status", "/proc/cpuinfo"};
    for (int i = 0; i < 4; i++) printf("%d ", fgetc(fopen(paths[i], "r")) != EOF);`,
  'clocks and random seeds': `struct timeval now; struct rusage used; unsigned seed; srand(time(0));
    printf("%d %d %d %d", clock() >= 0, gettimeofday(&now, 0), getrusage(RUSAGE_SELF, &used), (int)fread(&seed, 4, 1, fopen("/dev/urandom", "r")));`,
  'dates in a time zone': `setenv("TZ", "Asia/Shanghai", 1); tzset(); time_t epoch = 0; printf("%d", localtime(&epoch)->tm_hour);`,
  'a timer that ends a search': `signal(SIGALRM, on_alarm); struct itimerval timer = {{0, 0}, {0, 20000}};
    setitimer(ITIMER_REAL, &timer, 0); while (!rang); usleep(1000); puts("rang");`,
  'a large local array':
    'volatile char local[100 << 20]; local[0] = local[sizeof local - 1] = 7; printf("%d", local[0]);',
  'questions about the machine':
    'printf("%d %d", isatty(0), sysconf(_SC_NPROCESSORS_ONLN) > 0); fflush(stdout); _exit(0);',
};

const C_HEADERS = 'locale signal stdio stdlib time unistd wchar wctype sys/mman sys/resource sys/time';

function cProgram(prelude: string, bodies: string[]) {
  return `${C_HEADERS.replaceAll(/(\S+) ?/g, '#include <$1.h>\n')}${prelude}
volatile int rang;
void on_alarm(int number) { rang = number; }
${bodies.map((body, at) => `__attribute__((noinline)) void habit${at}(void) { ${body} }`).join('\n')}
int main(void) {
  char number[4] = {0};
  read(0, number, 3);
  ${bodies.map((_, at) => `if (atoi(number) == ${at}) habit${at}();`).join('\n')}
}`;
}

export const C: HabitProgram = {
  file: 'main.c',
  build: 'gcc -O2 -w main.c -o main',
  run: './main',
  habits: C_HABITS,
  source: (bodies) => cProgram('', bodies),
};

export const CPP: HabitProgram = {
  file: 'main.cpp',
  build: 'g++ -std=gnu++17 -w -pthread main.cpp -o main',
  run: './main',
  habits: {
    "the user's locale":
      'locale::global(locale("")); wcin.imbue(locale()); wcout.imbue(locale()); wstring w; wcin >> w; wcout << w.size() << w;',
    'unsynchronised streams':
      'ios::sync_with_stdio(false); cin.tie(0); string w; int a, b; cin >> w >> a >> b; cerr << a; cout << a + b << endl;',
    'two streams on /dev/stdout': 'ofstream("/dev/stdout") << "one "; ofstream("/dev/stdout") << "two";',
    'a look for a local input file': 'cout << ifstream("input.txt").good() << (fopen("in.txt", "r") == 0);',
    'random_device and the clocks':
      'mt19937 random(random_device{}() ^ chrono::steady_clock::now().time_since_epoch().count()); cout << (random() % 1);',
    'futures and condition variables': `mutex lock; condition_variable changed; bool ready = false;
      auto answer = async(launch::async, [&] { unique_lock<mutex> held(lock); changed.wait(held, [&] { return ready; }); return 7; });
      thread([&] { lock_guard<mutex> held(lock); ready = true; changed.notify_all(); }).detach(); cout << answer.get();`,
    'threads and exceptions':
      'int n = 0; thread([&] { try { throw 7; } catch (int thrown) { n = thrown; } }).join(); cout << n << (thread::hardware_concurrency() > 0);',
  },
  source: (bodies) =>
    cProgram(
      `${'chrono fstream future iostream locale random thread'.replaceAll(/(\S+) ?/g, '#include <$1>\n')}using namespace std;`,
      bodies,
    ),
};

export const RUST: HabitProgram = {
  file: 'main.rs',
  build: 'rustc -A warnings --edition 2021 main.rs -o main',
  run: './main',
  habits: {
    'buffered output':
      'let mut out = BufWriter::new(stdout().lock()); writeln!(out, "{}", rest.chars().count()).unwrap();',
    'two writes of /dev/stdout': 'for part in ["one ", "two"] { std::fs::write("/dev/stdout", part).unwrap(); }',
    'a randomly seeded map, and the clock': `let start = std::time::Instant::now();
      let set: std::collections::HashSet<_> = rest.chars().collect(); print!("{} {}", set.len(), start.elapsed().as_secs() / 99);`,
    'threads, and a caught panic': `let failed = std::thread::spawn(|| panic!()).join().is_err();
      print!("{failed} {}", std::thread::available_parallelism().is_ok());`,
  },
  source: (bodies) => `use std::io::*;
fn main() {
  let input = read_to_string(stdin()).unwrap();
  let (number, rest) = input.split_once('\\n').unwrap();
  match number.parse().unwrap() { ${bodies.map((body, at) => `${at} => { ${body} }`).join('\n')} _ => {} }
}`,
};

export const GO: HabitProgram = {
  file: 'main.go',
  build: 'go build -o main main.go',
  run: './main',
  habits: {
    'buffered input and output':
      'var w string; var a, b int; fmt.Fscan(in, &w, &a, &b); out := bufio.NewWriter(os.Stdout); defer out.Flush(); fmt.Fprint(out, len([]rune(w)), a+b)',
    'two writes of /dev/stdout':
      'for _, part := range []string{"one ", "two"} { os.WriteFile("/dev/stdout", []byte(part), 0644) }',
    'goroutines and timers':
      'done := make(chan int); go func() { time.Sleep(time.Millisecond); done <- 7 }(); fmt.Print(<-done)',
    'tuning the collector':
      'debug.SetGCPercent(-1); runtime.GC(); var used runtime.MemStats; runtime.ReadMemStats(&used); fmt.Print(used.Sys > 0)',
    'dates in a time zone': 'zone, _ := time.LoadLocation("Asia/Shanghai"); fmt.Print(time.Unix(0, 0).In(zone).Hour())',
  },
  source: (bodies) => `package main
import ("bufio"; "fmt"; "os"; "runtime"; "runtime/debug"; "time")
func main() {
  in := bufio.NewReader(os.Stdin)
  number, _ := in.ReadString('\\n')
  switch number[:2] {
  ${bodies.map((body, at) => `case "${String(at).padStart(2, '0')}": ${body}`).join('\n')}
  }
}`,
};

export const PASCAL: HabitProgram = {
  file: 'main.pas',
  build: 'fpc -Sgic main.pas',
  run: './main',
  habits: {
    'text beyond ASCII, and formats': "readln(line); writeln(length(line), ' ', line, ' ', pi:0:4, ' привет')",
    'reading to the end': 'while not seekeof do begin read(letter); write(letter) end',
    'the standard files by an empty name':
      "close(output); assign(output, ''); rewrite(output); writeln(high(qword)); close(output)",
    'the usual units':
      "randomize; writeln(max(1, 2), power(2, 10):0:0, IntToStr(random(1)), now > 0, ReverseString('ab'))",
    'C operators, goto and an early exit': 'n := 1; n += 2; goto done; n := 0; done: writeln(n); halt(0)',
    'a look for a local input file': "{$I-} assign(input, 'input.txt'); reset(input); {$I+} writeln(ioresult <> 0)",
  },
  source: (bodies) => `uses Math, StrUtils, SysUtils;
label done;
var n: longint; line: ansistring; letter: char;
begin
  readln(n);
  case n of ${bodies.map((body, at) => `${at}: begin ${body} end;`).join('\n')} end
end.`,
};
