/**
 * One program for each language, so that each is compiled once. It reads `HABIT N` from /dev/stdin and writes N to
 * /dev/stdout, after allocating N MiB (`allocate` at once, `grow` in small pieces), recursing N calls deep (`recurse`,
 * or `thread` on a thread with a large stack), throwing (`crash`) or aborting (`abort`).
 */
const C_BODY = String.raw`
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define IS(name) (strcmp(habit, name) == 0)
char habit[16], *volatile kept;
long n;
long depth(long left) { volatile long one = 1; long below = left ? depth(left - 1) : -1; return below + one; }
void take(long bytes) { kept = (char *)memset(ALLOCATE(bytes), 1, bytes); }
int main(void) {
  fscanf(fopen("/dev/stdin", "r"), "%15s %ld", habit, &n);
  if (IS("allocate")) take(n << 20);
  if (IS("grow")) for (long i = 0; i < n << 10; i++) take(1024);
  if (IS("recurse")) n = depth(n);
  if (IS("thread")) on_thread();
  if (IS("crash")) CRASH;
  if (IS("abort")) abort();
  fprintf(fopen("/dev/stdout", "w"), "%ld\n", n);
}`;

const C_THREAD = `
#include <pthread.h>
extern long n;
long depth(long);
void *descend(void *none) { n = depth(n); return none; }
void on_thread(void) {
  pthread_attr_t large; pthread_t thread;
  pthread_attr_init(&large); pthread_attr_setstacksize(&large, 1 << 29);
  pthread_create(&thread, &large, descend, 0); pthread_join(thread, 0);
}`;

const SCRIPT_BODY = String.raw`
const [habit, count] = fs.readFileSync('/dev/stdin', 'utf8').split(' ');
let n = Number(count);
const depth = (left) => (left ? depth(left - 1) + 1 : 0);
const kept = [];
if (habit === 'allocate') kept.push(new Uint8Array(n * 2 ** 20).fill(1));
if (habit === 'grow') for (let i = 0; i < n * 1024; i++) kept.push(new Array(120).fill(0.5));
if (habit === 'recurse') n = depth(n);
if (habit === 'crash') throw new Error('on purpose');
if (habit === 'abort') process.abort();
fs.writeFileSync('/dev/stdout', n + '\n');`;

const PYTHON = `
import os, sys, threading
sys.setrecursionlimit(1 << 30)
habit, n = open('/dev/stdin').read().split()
n = int(n)
def depth(left): return depth(left - 1) + 1 if left else 0
def finish(n):
    with open('/dev/stdout', 'w') as out: print(n, file=out)
if habit == 'allocate': kept = [1] * (n << 17)
if habit == 'grow': kept = [[1] * 120 for _ in range(n << 10)]
if habit == 'recurse': n = depth(n)
if habit == 'crash': raise ValueError('on purpose')
if habit == 'abort': os.abort()
if habit == 'thread':
    threading.stack_size(1 << 29)
    threading.Thread(target=lambda: finish(depth(n))).start()
else: finish(n)
`;

export const HABITS = {
  c: `#define ALLOCATE malloc\n#define CRASH assert(!"on purpose")${C_THREAD}${C_BODY}`,
  cpp: `#include <stdexcept>\n#define ALLOCATE operator new\n#define CRASH throw std::runtime_error("on purpose")${C_THREAD}${C_BODY}`,
  python: PYTHON,
  pypy: PYTHON,
  java: `
import java.io.*;
import java.util.*;
public class Main {
  static int n;
  static List<long[]> kept = new ArrayList<>();
  static int depth(int left) { return left == 0 ? 0 : depth(left - 1) + 1; }
  public static void main(String[] words) throws Exception {
    Scanner in = new Scanner(new FileInputStream("/dev/stdin"));
    String habit = in.next();
    n = in.nextInt();
    if (habit.equals("allocate")) { kept.add(new long[n << 17]); Arrays.fill(kept.get(0), 1); }
    if (habit.equals("grow")) for (int i = 0; i < n << 10; i++) kept.add(new long[126]);
    if (habit.equals("recurse")) n = depth(n);
    if (habit.equals("crash")) throw new IllegalStateException("on purpose");
    if (habit.equals("thread")) {
      Thread thread = new Thread(null, () -> n = depth(n), "large", 1 << 29);
      thread.start();
      thread.join();
    }
    new PrintStream(new FileOutputStream("/dev/stdout")).println(n);
  }
}`,
  kotlin: `
import java.io.*
val kept = ArrayList<LongArray>()
fun depth(left: Int): Int = if (left == 0) 0 else depth(left - 1) + 1
fun main() {
  val (habit, count) = File("/dev/stdin").bufferedReader().readLine().split(" ")
  var n = count.toInt()
  when (habit) {
    "allocate" -> kept.add(LongArray(n shl 17) { 1 })
    "grow" -> repeat(n shl 10) { kept.add(LongArray(126)) }
    "recurse" -> n = depth(n)
    "crash" -> error("on purpose")
    "thread" -> Thread(null, { n = depth(n) }, "large", 1L shl 29).apply { start() }.join()
  }
  PrintStream(FileOutputStream("/dev/stdout")).println(n)
}`,
  csharp: `
using System;
using System.Collections.Generic;
class Program {
  static List<long[]> kept = new List<long[]>();
  static long[] garbage;
  static int Depth(int left) => left == 0 ? 0 : Depth(left - 1) + 1;
  static long[] Filled(int length) { var all = new long[length]; for (int i = 0; i < length; i++) all[i] = 1; return all; }
  static void Main() {
    var words = Console.ReadLine().Split();
    int n = int.Parse(words[1]);
    if (words[0] == "allocate") kept.Add(Filled(n << 17));
    if (words[0] == "grow") for (int i = 0; i < n << 10; i++) { kept.Add(Filled(120)); garbage = Filled(120); }
    if (words[0] == "recurse") n = Depth(n);
    if (words[0] == "crash") throw new InvalidOperationException("on purpose");
    if (words[0] == "thread") {
      var thread = new System.Threading.Thread(() => n = Depth(n), 1 << 29);
      thread.Start();
      thread.Join();
    }
    Console.WriteLine(n);
  }
}`,
  pascal: `{$mode objfpc}{$H+}
uses SysUtils;
var line, habit: string; n, i: longint;
function depth(left: longint): longint;
begin if left = 0 then result := 0 else result := depth(left - 1) + 1 end;
procedure take(bytes: longint); begin fillchar(getmem(bytes)^, bytes, 1) end;
begin
  readln(line);
  habit := line.Split(' ')[0];
  n := StrToInt(line.Split(' ')[1]);
  if habit = 'allocate' then take(n shl 20);
  if habit = 'grow' then for i := 1 to n shl 10 do take(980);
  if habit = 'recurse' then n := depth(n);
  if habit = 'crash' then raise Exception.Create('on purpose');
  writeln(n)
end.`,
  rust: String.raw`
use std::hint::black_box;
fn depth(left: usize) -> usize { if left == 0 { 0 } else { black_box(depth(left - 1)) + 1 } }
fn main() {
    let input = std::fs::read_to_string("/dev/stdin").unwrap();
    let (habit, count) = input.trim().split_once(' ').unwrap();
    let mut n: usize = count.parse().unwrap();
    match habit {
        "allocate" => drop(black_box(vec![1u8; n << 20])),
        "grow" => drop(black_box(vec![vec![1u8; 1024]; n << 10])),
        "recurse" => n = depth(n),
        "thread" => n = std::thread::Builder::new().stack_size(1 << 29).spawn(move || depth(n)).unwrap().join().unwrap(),
        "crash" => panic!("on purpose"),
        _ => std::process::abort(),
    }
    std::fs::write("/dev/stdout", format!("{n}\n")).unwrap();
}`,
  go: `
package main
import ("fmt"; "os")
var kept [][]byte
var garbage []byte
func depth(left int) int { if left == 0 { return 0 }; return depth(left-1) + 1 }
func filled(length int) []byte {
	bytes := make([]byte, length)
	for i := 0; i < length; i += 512 { bytes[i] = 1 }
	return bytes
}
func main() {
	in, _ := os.Open("/dev/stdin")
	var habit string
	var n int
	fmt.Fscan(in, &habit, &n)
	switch habit {
	case "allocate": kept = append(kept, filled(n<<20))
	case "grow": for i := 0; i < n<<10; i++ { kept = append(kept, filled(1024)); garbage = filled(1024) }
	case "recurse": n = depth(n)
	case "crash": panic("on purpose")
	}
	out, _ := os.Create("/dev/stdout")
	fmt.Fprintln(out, n)
}`,
  javascript: `const fs = require('fs');${SCRIPT_BODY}`,
  typescript: `import * as fs from 'fs';${SCRIPT_BODY}`,
};

/** Many habits in one program, which runs the one whose two-digit number is the first line of its input. */
export interface HabitProgram {
  readonly file: string;
  /** Shell commands, as a contestant would type them. */
  readonly build?: string;
  readonly run: string;
  /** By name, the code of each habit. */
  readonly habits: Readonly<Record<string, string>>;
  readonly source: (bodies: string[]) => string;
}
