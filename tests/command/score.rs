//! `score`, on records as evaluations store them.

use serde_json::json;

use crate::shell::Shell;

const HEADER: &str = "id,verdict,length,optimum,first_bad_move,remaining\n";

/// A board, a reply, and the rest of their row.
const RECORDS: [(&str, &str, &str); 11] = [
    ("1 2 3/4 5 6/0 7 8", "7, 8", "optimal,2,2,,"),
    ("1 2 3/4 5 6/0 7 8", "7 5\n5 8", "too_long,4,2,2,"),
    ("1 2 3/4 5 6/0 7 8", "", "empty,,2,,"),
    ("1 2 3/4 5 6/0 7 8", "7 1", "illegal,,2,2,"),
    ("1 2 3/4 5 6/0 7 8", "7", "unfinished,,2,,1"),
    ("1 2 3/4 5 6/0 7 8", "I said \"no\"; sorry", "unreadable,,2,,"),
    ("1 2 3/4 5 6/0 7 8", "unsolvable", "wrong_claim,,2,,"),
    ("2 1 3/4 5 6/0 7 8", "Unsolvable", "optimal,,,,"),
    ("2 1 3/4 5 6/0 7 8", " ", "empty,,,,"),
    ("1 2 3/4 5 6/7 8 0", "", "optimal,0,0,,"),
    ("1 2/0 3", "3", "optimal,1,1,,"),
];

#[test]
fn each_record_gets_its_row_in_every_form_of_file() {
    let shell = Shell::new();
    let numbered = || (1..).zip(RECORDS);
    let expected = HEADER.to_owned()
        + &String::from_iter(numbered().map(|(id, (.., row))| format!("{id},{row}\n")));
    let lines = numbered().map(|(_, (board, answer, _))| {
        format!("{}\n\n", json!({"board": board, "answer": answer}))
    });
    let mut files = vec![String::from_iter(lines)];
    for (gap, end) in [(",", "\n"), (";", "\r\n"), ("\t", "\r")] {
        let row = |(id, (board, answer, _)): (u32, (&str, &str, &str))| {
            format!("{id}{gap}{board}{gap}\"{}\"{end}{gap}{gap}{end}", answer.replace('"', "\"\""))
        };
        files.push(
            format!("\u{FEFF}Run 7{end}{end}ID{gap} Board{gap}Answer{end}")
                + &String::from_iter(numbered().map(row)),
        );
    }
    for file in files {
        let outcome = shell.write("file", file).run("slidebase score -q --format csv - < file");
        outcome.exits(0).prints(&expected).says("11 records: 4 optimal (36.3%), 1 too_long");
    }
}

#[test]
fn no_reply_is_an_error_or_a_shift() {
    let shell = Shell::new();
    let replies = [
        (r#""other": 1"#, "empty"),
        (r#""reply": null"#, "empty"),
        (r#""reply": NaN"#, "empty"),
        (r#""reply": {"draft": "<a>RR</a>"}"#, "unreadable"),
        (r#""reply": "I give up""#, "unreadable"),
        (r#""reply": "<a>L</a> no, <a>right, right</a> \ud83d""#, "optimal"),
        (r#""reply": ["<a>R\u2192R</a>"], "odds": [-Infinity]"#, "optimal"),
    ];
    let record = |(reply, _): (&str, _)| {
        format!("{{\"id\": \"=a\", \"start\": [[1,2,3],[4,5,6],[0,7,8]], {reply}}}\n")
    };
    shell.write("file", replies.map(record).concat());
    let score = "slidebase score file --answer-field reply --answer-pattern '<a>(.*?)</a>' --notation blank";
    let rows = shell.run(&format!("{score} --format json")).exits(0).json_lines();
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| &row["verdict"])),
        replies.map(|reply| reply.1)
    );
    assert_eq!(
        rows[5],
        json!({"id": "=a", "verdict": "optimal", "length": 2, "optimum": 2, "first_bad_move": null, "remaining": null})
    );
    shell.run(&format!("{score} --format csv")).reports("\n'=a,optimal");
}

#[test]
fn a_bad_record_keeps_its_row_and_a_wrong_name_is_refused() {
    let shell = Shell::new();
    shell.write("file", "board,answer\n123456708,8\n12345670,8\n123456078,7,8\n123456708,8\n");
    let rows = "1,optimal,1,1,,\n2,bad_record,,,,\n3,bad_record,,,,\n4,optimal,1,1,,\n";
    let outcome = shell.run("slidebase score --format csv file").exits(2);
    outcome.prints(&format!("{HEADER}{rows}")).says("file: line 3").says("line 4: it has 3 fields");
    for (contents, options, cause) in [
        ("board,reply\n123456708,8\n", "", "--answer-field"),
        (r#"{"board": "123456708", "reply": "8"}"#, "", "--answer-field one of: board, reply"),
        (r#"{"grid": "123456708", "answer": "8"}"#, "", "--board-field"),
        ("board,answer\n123456708,8\n", "--optimum-field best", "--optimum-field"),
        ("board,answer\n123456708,\"8\n123456708,8\n", "", "line 2: a quote is not closed"),
        (r#"{"board": "102345678", "target": "012345678", "answer": "1"}"#, "", "--goal-field"),
        ("", "", "no records"),
    ] {
        shell
            .write("file", contents)
            .run(&format!("slidebase score file {options}"))
            .exits(2)
            .prints("")
            .says(cause);
    }
}

#[test]
fn a_record_s_own_goal_counts() {
    let shell = Shell::new();
    shell.write(
        "file",
        "board,goal,answer\n102345678,012345678,1\n102345678,blank-first,1\n123456708,,8\n",
    );
    let outcome =
        shell.run("slidebase score file").exits(2).says("2 optimal (66.6%), 1 bad_record");
    outcome.says("line 4: its goal is empty");
}

#[test]
fn a_given_optimum_spares_the_search_and_is_reported_as_the_user_s() {
    let shell = Shell::new();
    let board = shell.stdout("slidebase sample --shape 7x7 | tee board");
    let answer = shell.stdout("slidebase solve --effort 0.3 < board");
    let length = answer.split(' ').count();
    let record = |best| format!("{}\n", json!({"board": board, "answer": answer, "best": best}));
    let score = "slidebase score file --optimum-field best --time-limit 0.001 --format csv";
    shell.write("file", [Some(length), Some(length - 2)].map(record).concat());
    let rows =
        format!("1,optimal,{length},{length},,user,\n2,too_long,{length},{},,user,\n", length - 2);
    shell.run(score).exits(0).reports(&rows).says("the optimum is the user's");
    shell.write("file", [Some(length + 2), None].map(record).concat());
    shell.run(score).exits(2).reports("1,bad_optimum,").reports("2,unproved,").says("line 1");
}

#[test]
fn an_open_quote_loses_no_row_in_silence() {
    let shell = Shell::new();
    shell.write(
        "file",
        "board,answer\n123456708,8\n123456708,\"8\n123456708,\"8\"\n123456708,8\n123456708,\"8",
    );
    shell
        .run("slidebase score file")
        .exits(2)
        .reports("optimal")
        .says("line 3: a quote is not closed");
}

#[test]
fn nested_fields_have_names_and_a_list_may_hold_text() {
    let shell = Shell::new();
    let goal = ["0 1 2", "3 4 5", "6 7 8"];
    let board = ["1", "2", "0", "3", "4", "5", "6", "7", "8"];
    let record =
        json!({"task": {"start": board, "target": goal}, "choices": [{"text": ["left", "left"]}]});
    let fields = "--board-field task.start --goal-field task.target --answer-field choices.0.text";
    shell
        .write("file", record.to_string())
        .run(&format!("slidebase score file {fields} --notation blank"))
        .exits(0)
        .says("1 optimal");
}

#[test]
fn a_record_s_shape_counts() {
    let shell = Shell::new();
    shell
        .run("slidebase solve --shape 4x3 --format json ABCDEFGHILJK ABCDEFGLIJKH > file")
        .exits(0);
    shell.run("slidebase score --answer-field moves file").exits(0).says("2 optimal");
    shell.write("file", r#"[{"size": "8x2", "board": "1 2 3 4 5 6 7 0 9 10 11 12 13 14 15 8", "answer": 8, "best": 1}]"#);
    shell.run("slidebase score --optimum-field best file").exits(0).says("1 optimal");
}

#[test]
fn replies_are_read_as_evaluations_store_them() {
    let shell = Shell::new();
    let reply = "Let me \"think\".\nAnswer: 7 8\nDone";
    let output = json!([{"type": "reasoning"}, {"content": [{"text": reply}]}]);
    let record = json!({"doc": {"board": "123456078"}, "target": "7 8", "resps": [[reply]], "output": output});
    shell.write("file", record.to_string());
    for field in ["resps", "resps.0.-1", "output.-1.content.0.text"] {
        let options = format!(
            "--board-field doc.board --answer-field {field} --answer-pattern 'Answer:([^.\\n]*)'"
        );
        shell.run(&format!("slidebase score file {options}")).exits(0).says("1 optimal");
    }
    let rows =
        "123456708,8.0\n123456078,\"[np.int64(7), np.int64(8)]\"\n123456078,array([7. 8.])\n";
    shell
        .write("file", format!("board,answer\n{rows}"))
        .run("slidebase score file")
        .exits(0)
        .says("3 optimal");
}
