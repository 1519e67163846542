//! The files around a grading: the teacher's, the reports and the chart.

use crate::shell::Shell;

const SOLVE: &str = "slidebase solve -q --shape 3x3";
const GRADE: &str = "slidebase grade --shape 3x3 --distance 1..4 --count 0 --format json";

fn scores(shell: &Shell, arguments: &str) -> Vec<f64> {
    let rows = shell.run(&format!("{GRADE} {arguments}")).exits(0).json_lines();
    rows.iter().map(|row| row["score"].as_f64().unwrap()).collect()
}

#[test]
#[ignore = "slow; needs javac"]
fn a_teacher_s_driver_and_jar_are_added_to_each_submission() {
    let shell = Shell::new().with_other_languages();
    shell.write(
        "lib/Course.java",
        r#"public class Course { public static void solve() throws Exception {
            new ProcessBuilder("slidebase", "solve", "--shape", "3x3").inheritIO().start().waitFor(); } }"#,
    );
    shell.stdout("javac lib/Course.java && jar cf course.jar -C lib Course.class");
    shell.write(
        "Driver.java",
        "class Driver { public static void main(String[] a) throws Exception { Solver.solve(); } }",
    );
    let solver = "public class Solver { static void solve() throws Exception { Course.solve(); }";
    shell.write("class/ann/Solver.java", format!("{solver} }}"));
    shell.write("class/ann/SolverTest.java", "import org.junit.Test; class SolverTest {}");
    let with_main = format!("{solver} public static void main(String[] a) {{}} }} // caf");
    shell.write("class/bo.java", [with_main.as_bytes(), b"\xe9\n"].concat());
    // Java starts anew for each board, so there are only two.
    shell.write("in", "123456708\n123456078\n");
    let grade = "slidebase grade --input in --format json";
    let options = "--with Driver.java --with course.jar class";
    shell.run(&format!("{grade} {options}")).exits(2).says("bo.java is not graded").says("--main");
    for rule in ["", "--run 'java=java {class}'"] {
        let rows =
            shell.run(&format!("{grade} {options} --main Driver {rule}")).exits(0).json_lines();
        assert_eq!(Vec::from_iter(rows.iter().map(|row| row["score"].clone())), [100.0; 2]);
    }
    shell.write("old/Course.java", "public class Course {}");
    shell.stdout("javac old/Course.java && jar cf class/ann/algs.jar -C old Course.class");
    shell.write("class/cy/Solver.java", format!("package hw;\n{solver} }}"));
    shell.write("class/di/Solver.java", "public class Solver {}");
    let outcome = shell.run(&format!("{grade} {options} --main Driver")).exits(2);
    let rows =
        outcome.says("cy is not graded").says("package hw").reports("symbol: method solve()");
    assert_eq!(rows.json_lines()[0]["score"], 100.0);
    let no_driver = "--with course.jar --run 'java=java {class}' --only ann class";
    shell.run(&format!("{grade} --main Solver {no_driver}")).exits(2).says("has no main");
    shell.run(&format!("{grade} {options} --main Drivr")).exits(2).prints("").says("Drivr");
}

#[test]
fn a_relative_path_in_a_rule_is_found_or_refused() {
    let shell = Shell::new();
    shell.write("class/a.txt", SOLVE).script("tools/run", "sh \"$1\"");
    assert_eq!(scores(&shell, "--run 'txt=tools/run {program}' class"), [100.0]);
    let rule = "--run 'txt=sh tools/run {program}' class";
    shell.run(&format!("{GRADE} {rule}")).exits(2).says("--with");
    assert_eq!(scores(&shell, &format!("--with tools {rule}")), [100.0]);
    shell.write("class/a.txt", format!(r#"[ "$1" = 'C:\course\lib' ] && {SOLVE}"#));
    assert_eq!(scores(&shell, r"--run 'txt=sh {program} C:\course\lib' class"), [100.0]);
}

#[test]
fn a_link_is_no_way_back_to_the_teacher_s_files() {
    let shell = Shell::new();
    shell
        .write("secret/marks", "kept")
        .script("class/a/run", &format!("echo > link; echo > folder/marks; {SOLVE}"));
    shell.stdout("cd class/a; ln -s ../../secret/marks link; ln -s ../../secret folder; ln -s absent broken; ln -s . loop");
    assert_eq!(scores(&shell, "class"), [100.0]);
    assert_eq!(shell.read("secret/marks"), "kept");
    shell.run(&format!("{GRADE} --answer-file ../x class")).exits(2).says("--answer-file");
}

#[test]
fn no_report_and_no_row_is_lost() {
    let shell = Shell::new();
    shell
        .script("a/x", SOLVE)
        .script("b/x", "exit 1")
        .script("a_x", "exit 2")
        .script("a%2Fx", "exit 3");
    assert_eq!(scores(&shell, "--feedback notes a b a_x a%2Fx a/x").len(), 4);
    assert_eq!(shell.stdout("cat notes/* | grep -c 'PASSED\\|FAILED'"), "4\n");

    shell.stdout("mkdir -p blocked/a_x.txt");
    let outcome = shell.run(&format!("{GRADE} --feedback blocked a_x a")).exits(2);
    assert_eq!(outcome.says("exit status: 2").json_lines().len(), 2);
    assert!(shell.read("blocked/x.txt").contains("PASSED"));
}

#[test]
fn the_grading_s_own_files_are_no_students() {
    let shell = Shell::new();
    shell.script("class/a", SOLVE).write("class/tests.in", "123456708\n").write("class/data/x", "");
    shell.write("class/.DS_Store", "").write("class/__MACOSX/x", "");
    // The second time, the reports of the first are there.
    for _ in 0..2 {
        shell.stdout(
            "cd class; slidebase grade -i tests.in --with data --feedback out/notes --format csv . > grades.csv"
        );
        assert_eq!(shell.read("class/grades.csv").lines().count(), 2);
    }
}

#[test]
fn no_report_replaces_a_file_that_was_handed_in() {
    let shell = Shell::new();
    shell.script("class/ann/run", SOLVE).script("class/bo/run", SOLVE).script("away/cy/run", SOLVE);
    shell.stdout("ln -s ../away/cy class");
    for (essay, folder) in [
        ("class/ann.txt", "class"),
        ("class/bo/ann.txt", "class/bo"),
        ("away/cy/ann.txt", "away/cy"),
    ] {
        shell.write(essay, "program: my own essay\n");
        let outcome = shell.run(&format!("{GRADE} --only ann --feedback {folder} class"));
        outcome.exits(2).prints("").says("would be lost");
        assert_eq!(shell.read(essay), "program: my own essay\n");
        shell.stdout(&format!("rm {essay}"));
    }
    for _ in 0..2 {
        assert_eq!(scores(&shell, "--feedback class class"), [100.0; 3]);
    }
}

#[test]
fn a_platform_s_export_is_read_as_its_students() {
    let shell = Shell::new();
    let names = |arguments: &str| -> Vec<String> {
        let rows = shell.run(&format!("{GRADE} --run 'sh=sh {{program}}' {arguments}")).exits(0);
        let rows = rows.json_lines();
        assert!(rows.iter().all(|row| row["score"] == 100.0), "{rows:#?}");
        rows.iter().map(|row| row["name"].as_str().unwrap().to_owned()).collect()
    };
    for (name, text) in [
        ("leeann_11_901_driver.sh", ". ./my_search.txt"),
        ("leeann_11_902_my_search.txt", SOLVE),
        ("raybo_LATE_12_903_driver-2.sh", ". ./search.txt"),
        ("raybo_LATE_12_904_search-1.txt", SOLVE),
        ("wucy_13_905_driver.sh", ". ./part-1.txt; . ./part-2.txt"),
        ("wucy_13_906_part-1.txt", ""),
        ("wucy_13_907_part-2.txt", SOLVE),
        ("wucy_14_908_hw/src/driver.sh", SOLVE),
        ("wucy_14_908_hw.zip", "PK"),
    ] {
        shell.write(&format!("canvas/{name}"), text);
    }
    assert_eq!(names("--main driver.sh canvas"), ["leeann", "raybo", "wucy_13", "wucy_14"]);
    assert_eq!(names("canvas/lee* canvas/ray* --only raybo"), ["raybo"]);

    shell.write("moodle/Bo Roy_7_assignsubmission_file_driver.sh", ". ./search.txt");
    shell.write("moodle/Bo Roy_7_assignsubmission_file_search.txt", SOLVE);
    assert_eq!(names("moodle"), ["Bo Roy"]);
    shell.script("zipped/ann/plot", "echo").write("zipped/ann/hw.zip", "PK");
    shell.run(&format!("{GRADE} zipped")).exits(2).says("its program may be in zipped/ann/hw.zip");

    shell.write("plain/hw_1_2_ann.sh", SOLVE).write("plain/hw_1_2_bo.sh", SOLVE);
    assert_eq!(names("plain"), ["hw_1_2_ann.sh", "hw_1_2_bo.sh"]);
    shell.write("scope/submission_7/a.sh", SOLVE).write("scope/submission_metadata.yml", "---");
    assert_eq!(names("scope"), ["submission_7"]);
}

#[test]
fn the_feedback_counts_as_the_table_does() {
    let shell = Shell::new();
    shell.script("rows", &format!("{SOLVE} --solver rows"));
    for accept in ["shortest", "any", "1.5x", "30"] {
        let grade =
            format!("slidebase grade --shape 3x3 --count 20 --distance 14..16 --accept {accept}");
        let script = format!("{grade} --sweep-boards 0 --format json --feedback notes rows");
        let row = shell.run(&script).exits(0).json();
        assert!(row["too_long"].as_u64() > Some(0));
        let report = shell.read("notes/rows.txt").replace("too long", "too_long");
        let words = |start: &str| {
            let line = report.lines().find(|line| line.trim().starts_with(start));
            Vec::from_iter(line.unwrap().split_whitespace().skip(1))
        };
        for (column, count) in words("distance").into_iter().zip(words("all")) {
            assert_eq!(row[column].to_string(), count, "{column} of {row} in\n{report}");
        }
    }
}

#[test]
fn rows_that_are_no_board_are_quoted_with_their_fault() {
    let shell = Shell::new();
    let grade = "slidebase grade -i in --notation boards a";
    shell.write("in", "123456708\n");
    for (rows, finding) in [
        (r"1 2 3\n4 5 6\n7   8", r#""1 2 3/4 5 6/7   8" as a board: row 3 is a cell short"#),
        (r"1 2 3 4\n5 6 7 0\n8 9 9", r#""1 2 3 4/5 6 7 0/8 9 9" as a board"#),
        (r"1 2 3\n4 5 6 7\n0 8", r#""1 2 3/4 5 6 7/0 8" as a board: its rows differ"#),
    ] {
        shell.script(
            "a",
            &format!(r"printf 'Minimum number of moves = 1\n3\n{rows}\n\n3\n{rows}\n'"),
        );
        shell.run(grade).exits(0).reports(finding).says("pick its answers out");
    }
}

#[test]
fn metrics_have_columns_and_one_chart() {
    let shell = Shell::new();
    for (name, nodes) in [("a<b", 10), ("c", 300)] {
        shell.script(
            &format!("class/{name}"),
            &format!("{SOLVE} | sed 's/$/ nodes {nodes} took 2/'"),
        );
    }
    let metrics = r"--metric 'seconds=took (\d+)' --metric 'nodes=nodes (\d+)'";
    let grade = format!(
        "slidebase grade --shape 3x3 --distance 1..4 {metrics} --svg chart.svg --format csv class"
    );
    let header = "name,boards,optimal,too_long,invalid,failed,score,seconds,finding,unproved,mean_seconds,nodes\n";
    shell
        .run(&grade)
        .exits(0)
        .reports(header)
        .reports(",,0,2.0,10.0\nc,")
        .reports(",,0,2.0,300.0\n");
    let chart = shell.read("chart.svg");
    assert_eq!(chart.matches("<polyline").count(), 2);
    assert!(chart.contains("a&lt;b at 4: 10.0") && chart.contains("c at 1: 300.0"), "{chart}");
}

#[test]
fn an_audit_takes_a_template_and_an_answer_file_where_the_user_is() {
    let shell = Shell::new();
    let audit = r"slidebase audit solver --shape 3x3 --distance 1..3 --spell grid --stdin 'yes\n{board}' --answer-file out";
    shell.script(
        "solver",
        &format!("read word; [ $word = yes ] && tee sent | {SOLVE} > out; echo done"),
    );
    shell.run(&format!("{audit} -- ./solver")).exits(0);
    assert_eq!(shell.read("sent").lines().count(), 3);
    shell.run(&format!("{audit} -- true")).exits(1).reports("the solver wrote no out on");
    shell
        .run("slidebase audit solver --answer-file solver -- ./solver")
        .exits(2)
        .says("would be lost");
    shell.run("slidebase audit solver --stdin yes -- ./solver").exits(2).says("{board}");
}

#[test]
#[ignore = "needs python3 and c++"]
fn a_project_s_leftovers_do_not_cost_its_score() {
    let shell = Shell::new().with_other_languages();
    let solve =
        "#include <stdlib.h>\n#include \"search.h\"\nint solve(void) { return system(COMMAND); }";
    let main = "#include \"search.h\"\nint main() { return solve(); }";
    let header = format!("#define COMMAND \"{SOLVE}\"\nint solve(void);");
    for (student, main_file) in [("c", "src/run.c"), ("mixed", "src/run.cpp")] {
        for (name, text) in [
            (main_file, main),
            ("src/search.c", solve),
            ("old/search.c", solve),
            ("include/search.h", &header),
            ("src/search_test.c", "#include <absent.h>\nint main() {}"),
            ("build/CMakeFiles/id.c", "int main() {}"),
        ] {
            shell.write(&format!("class/{student}/{name}"), text);
        }
    }
    shell.write("class/linked/run.cpp", "extern \"C\" int solve(); int main() { return solve(); }");
    shell.write("class/linked/search.c", solve).write("class/linked/search.h", &header);
    shell.write("class/py/puzzle/__main__.py", "from .search import run\nrun()");
    shell.write(
        "class/py/puzzle/search.py",
        format!("import os\ndef run():\n    os.system('{SOLVE}')"),
    );
    shell.write("class/py/test_search.py", "print(1)");
    shell.write("class/py/env/pyvenv.cfg", "").write("class/py/env/bin/activate.py", "print(1)");
    assert_eq!(scores(&shell, "--feedback notes class"), [100.0; 4]);
    assert!(shell.read("notes/mixed.txt").starts_with("program: src/run.cpp\n"));

    shell.write("own/a/src/main.rs", "fn main() { puzzle::run() }").write("own/a/Cargo.toml", "");
    shell.run(&format!("{GRADE} own")).exits(2).says("its own Cargo.toml");
}

#[test]
fn a_hint_is_true() {
    let shell = Shell::new();
    let grade = "slidebase grade --shape 3x3 --distance 6..7 --count 0";
    shell.script("menu", &format!("head -n 1 | {SOLVE}; exit 1"));
    shell.run(&format!("{grade} --stdin '{{board}}' menu")).says("add the replies to --stdin");
    shell.script("first", &format!("head -n 1 | {SOLVE}"));
    shell.run(&format!("{grade} first")).reports("last of 2 boards").says("--protocol single");
    shell.script("never", "sed 's/.*/unsolvable/'");
    shell.run(&format!("{grade} --expect-unsolvable unsolvable never")).exits(0).says_lines(0);
}
