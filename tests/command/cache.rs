//! Seeing and clearing the stored files.

use crate::shell::Shell;

const BUILD: &str = "slidebase generate --shape 3x3; slidebase generate --shape 3x2
    slidebase generate --patterns --shape 4x3";

#[test]
fn the_list_ends_with_the_total() {
    let shell = Shell::without_tables();
    shell.stdout(BUILD);
    let bytes: f64 = shell.stdout("cat tables/* | wc -c").trim().parse().unwrap();
    let total = format!("total: {:.1} KiB in 4 files\n", bytes / 1024.0);
    shell.run("slidebase table list | tail -n 1").prints(&total);
    shell.run("slidebase table list --shape 3x4").reports("in 2 files");
}

#[test]
fn clearing_removes_our_files_and_no_others() {
    let shell = Shell::without_tables();
    shell.run("slidebase table clear").exits(0).reports("0 files");
    shell.stdout(BUILD);
    shell.stdout(
        "cd tables; cp 3x3-blank8-v1.table 3x3-blank8-v1.table.bak; cp 3x3-blank8-v1.table my.table
         echo mine > 3x3-blank0-v1.table; mkdir 3x3-blank1-v1.table; ln -s my.table 3x3-blank2-v1.table
         touch notes.lock notes.partial 2x2-blank3-v1.table.partial",
    );
    shell.run("slidebase table clear --shape 4x3").exits(0).reports("in 2 files");
    shell.run("ls tables | grep -c '^3x4'").prints("0\n");
    shell.run("slidebase table clear").exits(0).reports("in 2 files").says("3x3-blank0-v1.table");
    shell.run("LC_ALL=C ls tables | xargs").prints(
        "3x3-blank0-v1.table 3x3-blank1-v1.table 3x3-blank2-v1.table 3x3-blank8-v1.table.bak \
         my.table notes.lock notes.partial\n",
    );
    shell.run("slidebase distance 418736052").prints("18\n").says("built");
}
