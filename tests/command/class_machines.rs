//! A score does not depend on the grader's machine: not on its compilers' defaults, on what it
//! lacks, or on how busy it is.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use serde_json::Value;

use crate::shell::{SPIN, Shell};

/// The only board is one move from the goal, so a right program prints `8`.
const BOARD: &str = "1 2 3 4 5 6 7 0 8\n";
const JAVA_MAIN: &str = "public static void main(String[] words) throws Exception";

/// What a submission must get.
#[derive(Debug)]
enum Due {
    /// The full score, and feedback with these words.
    Full(&'static str),
    /// No points, and a finding with all these words.
    Zero(&'static [&'static str]),
    /// An empty score, and a finding with these words.
    Ungraded(&'static str),
}

/// Writes the class, and returns each row's name with its due.
fn write_class(shell: &Shell) -> Vec<(&'static str, Due)> {
    use Due::*;
    let cpp = |global: &str, reading: &str| {
        format!(
            "#include <cstdio>\n#include <cstdlib>\n#include <iostream>\n#if __cplusplus >= 202002L\n#include <numbers>\n#endif\nusing namespace std;\n{global}\n\
             int main() {{ char b[99]; {reading}; puts(\"8\"); }}\n"
        )
    };
    let java = |body: &str| format!("public class Eight {{ {JAVA_MAIN} {{ {body} }} }}");
    let eight = "System.out.println(8);";
    let heap = "long mib = Runtime.getRuntime().maxMemory() >> 20;
        if (mib > 256 && mib < 512) System.out.println(8);";
    let hog =
        "java.util.List<int[]> all = new java.util.ArrayList<>(); for (;;) all.add(new int[999]);";
    let utf_16: Vec<u8> =
        format!("\u{FEFF}{}", java(eight)).encode_utf16().flat_map(u16::to_le_bytes).collect();
    shell.write("class/utf16.java", utf_16);
    let version = shell.stdout("javac -version 2>&1");
    let is_new_java = version.split([' ', '.', '\n']).nth(1).unwrap().parse::<u32>().unwrap() >= 25;
    let short_main = || if is_new_java { Full("") } else { Ungraded("needs Java 25") };

    let programs = [
        ("gets.cpp", cpp("", "gets(b)"), Full("gnu++11")),
        ("offset.cpp", cpp("", "cin >> (b + 1)"), Full("gnu++17")),
        ("numbers.cpp", cpp("int numbers;", "numbers = 1"), Full("gnu++17")),
        ("size.cpp", cpp("int size, data;", "size = data"), Full("gnu++14")),
        ("move.cpp", cpp("int move;", "move = 1"), Full("gnu++98")),
        ("headers.cpp", cpp("", "std::priority_queue<int>().size()"), Full("-include")),
        ("local.cpp", cpp("", "\n#ifndef ONLINE_JUDGE\nabort();\n#endif\n"), Full("gnu++20")),
        (
            "inline.c",
            "inline __attribute__((noinline)) eight() { puts(\"8\"); }\nmain() { eight(); }".into(),
            Full(""),
        ),
        (
            "broken.cpp",
            "int main() { return }".into(),
            Zero(&["failed to build: broken.cpp:1:", "; by c++"]),
        ),
        ("header.cpp", "#include <bits/absent.h>\nint main() {}".into(), Ungraded("bits/absent.h")),
        ("own-header.c", "#include \"absent.h\"\nint main() {}".into(), Ungraded("absent.h")),
        (
            "return.cpp",
            "#include <cstdlib>\nint search() { }\nint main() { search(); abort(); }".into(),
            Zero(&["return.cpp:2:", "warning: ", "return statement"]),
        ),
        ("void.c", "#include <stdlib.h>\nvoid main() { exit(9); }".into(), Zero(&["[-Wmain]"])),
        ("clear.py", "import os\nos.system('clear')\nprint(8)".into(), Full("")),
        ("mark.java", format!("\u{FEFF}{}", java(eight)), Full("")),
        ("brace.java", format!("class A {{ }} {JAVA_MAIN} {{ }} }}"), Zero(&["failed to build"])),
        ("heap.java", java(heap), Full("")),
        ("hog.java", java(hog), Zero(&["ran out of memory"])),
        (
            "throws.java",
            java("Integer.parseInt(\"x\");"),
            Zero(&["For input string: \"x\"", "version"]),
        ),
        ("jar.java", format!("import course.In;\n{}", java(eight)), Ungraded("package course")),
        ("no-class.java", format!("void main() {{ {eight} }}"), short_main()),
        ("no-static.java", format!("class A {{ void main() {{ {eight} }} }}"), short_main()),
        ("arrow.py", "import sys\nprint('→', file=sys.stderr)\nprint('8 →')".into(), Full("")),
        (
            "clock.py",
            "import time\ntime.clock()".into(),
            Zero(&["no attribute 'clock'", "run by Python 3."]),
        ),
        ("print.py", "print 8".into(), Zero(&["Missing parentheses", "run by Python 3."])),
        ("module.py", "import absent\nprint(8)".into(), Ungraded("No module named 'absent'")),
        ("slow.py", "import time\nwhile time.process_time() < 1: pass\nprint(8)".into(), Full("")),
        ("sleepy.py", "import time\ntime.sleep(3)\nprint(8)".into(), Full("")),
        (
            "too-slow.py",
            "import time\nwhile time.process_time() < 3: pass\nprint(8)".into(),
            Zero(&["timed out"]),
        ),
    ];
    let mut dues = vec![("utf16.java", Full(""))];
    for (name, source, due) in programs {
        shell.write(&format!("class/{name}"), source);
        dues.push((name, due));
    }
    for (name, source) in [
        ("leeann_LATE_11_901_driver.py", "from search import solve\nprint(solve())"),
        ("leeann_LATE_11_902_search.py", "def solve():\n    return 8"),
        ("leeann_LATE_11_903_testNode.py", "import unittest\nunittest.main()"),
        ("package/puzzle/main.py", "from puzzle.search import MOVE\nprint(MOVE)"),
        ("package/puzzle/search.py", "MOVE = 8"),
        ("copy/main.c", "int solve(void);\nint main() { return solve(); }"),
        ("copy/solve.c", "int solve(void) { return 0; }"),
        ("copy/solve - Copy.c", "int solve(void) { return 1; }"),
        ("ray_12_904_driver.py", "import search"),
        ("ray_12_905_search.py", "print(8)"),
        ("ray_12_906_search-1.py", "print(7)"),
        ("submission_metadata.yml", "---"),
    ] {
        shell.write(&format!("class/{name}"), source);
    }
    shell.script("class/endless", SPIN);
    dues.extend([("leeann", Full("program: driver.py")), ("endless", Zero(&["timed out"]))]);
    dues.extend([("package", Full("")), ("copy", Ungraded("belong together"))]);
    dues.push(("ray", Ungraded("two versions of search.py")));
    dues
}

/// The rows without their seconds. The locale is one in which Python would write only ASCII.
fn grade(shell: &Shell) -> Vec<Value> {
    let script = "TERM=xterm LC_ALL=C PYTHONUTF8=0 PYTHONCOERCECLOCALE=0 slidebase grade -i in --timeout 2 \
        --memory 512 --sweep-time 0.001 --feedback notes --format json class";
    let mut rows = shell.run(script).exits(2).json_lines();
    rows.iter_mut().for_each(|row| drop(row["seconds"].take()));
    rows
}

/// Does `work` while three threads for each core keep the machine busy.
fn under_load<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let is_over = AtomicBool::new(false);
    thread::scope(|scope| {
        for _ in 0..3 * thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while !is_over.load(Ordering::Relaxed) {
                    std::hint::spin_loop();
                }
            });
        }
        let outcome = scope.spawn(work).join();
        is_over.store(true, Ordering::Relaxed);
        outcome.unwrap()
    })
}

#[test]
#[ignore = "slow; needs python3, javac and GNU's c++"]
fn a_class_gets_the_same_rows_idle_and_under_load() {
    let shell = Shell::new().with_other_languages();
    shell.write("in", BOARD);
    let dues = write_class(&shell);
    let rows = grade(&shell);
    assert_eq!(rows.len(), dues.len(), "{rows:#?}");
    for (name, due) in dues {
        let row = rows.iter().find(|row| row["name"] == name).expect(name);
        let finds = |words: &str| row["finding"].as_str().is_some_and(|all| all.contains(words));
        let feedback = shell.read(&format!("notes/{name}.txt"));
        let is_met = match due {
            Due::Full(words) => row["score"] == 100.0 && feedback.contains(words),
            Due::Zero(words) => row["score"] == 0.0 && words.iter().all(|words| finds(words)),
            Due::Ungraded(words) => row["score"].is_null() && finds(words),
        };
        assert!(is_met, "{due:?} is due, not {row}\n{feedback}");
    }
    assert_eq!(under_load(|| grade(&shell)), rows);
}
