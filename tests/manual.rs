//! The README's commands, the help, the completions and the manual pages.

#[cfg(unix)]
use std::{path::Path, process::Command};

#[cfg(unix)]
use crate::support::BACKTRAIL;
use crate::support::{run, run_in};

#[test]
#[cfg(unix)]
fn the_readme_s_commands_work() {
    let folder = tempfile::tempdir().unwrap();
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    std::os::unix::fs::symlink(root.join("examples"), folder.path().join("examples")).unwrap();
    let lines = include_str!("../README.md")
        .split("```sh\n")
        .skip(1)
        .flat_map(|block| block.split("```").next().unwrap().lines());
    let mut ran = 0;
    for line in lines.filter(|line| !line.starts_with("scripts/test")) {
        let line = line.replace("cargo run --release --", "backtrail");
        // The app runs until it is stopped, and has tests of its own.
        let line = line.replace("backtrail app", "backtrail app --help");
        let script = format!("set -o pipefail; backtrail() {{ \"$0\" \"$@\"; }}; {line}");
        let done = Command::new("bash")
            .args(["-c", &script, BACKTRAIL])
            .current_dir(&folder)
            .output()
            .unwrap();
        assert!(done.status.success() && done.stderr.is_empty(), "{line}: {done:?}");
        assert!(!done.stdout.is_empty() || line.contains(" -o "), "{line}");
        ran += 1;
    }
    assert!(ran >= 8);
    let drawn = std::fs::read_to_string(folder.path().join("queens.svg")).unwrap();
    assert!(
        drawn == include_str!("../docs/queens-tree.svg"),
        "the README's picture is out of date"
    );
}

#[test]
fn every_command_has_its_description_an_example_and_a_manual_page() {
    let folder = tempfile::tempdir().unwrap();
    let mut commands = vec![(String::new(), String::new())];
    run_in(folder.path(), "man --into .", "").is(0, "");
    while let Some((command, description)) = commands.pop() {
        let help = run(&format!("{command} --help"), "").out;
        assert!(help.starts_with(&description) && help.contains("Example"), "{command}: {help}");
        assert!(
            folder.path().join(format!("backtrail{}.1", command.replace(' ', "-"))).exists(),
            "{command}"
        );
        let listed = help
            .split("Commands:\n")
            .nth(1)
            .unwrap_or_default()
            .lines()
            .take_while(|line| !line.is_empty());
        for (name, about) in listed.filter_map(|line| line.strip_prefix("  ")?.split_once(' ')) {
            if !["", "help"].contains(&name) {
                commands
                    .push((format!("{command} {name}"), about.trim().chars().take(30).collect()));
            }
        }
    }
    assert!(run("man", "").out.contains(".SH SUBCOMMANDS"));
}

#[test]
#[cfg(unix)]
fn bash_completes_flags() {
    let script = "source <(\"$0\" completions bash); COMP_WORDS=(backtrail cover count --sha); COMP_CWORD=3; \
                  _backtrail backtrail --sha count; echo \"${COMPREPLY[@]}\"";
    assert_eq!(
        Command::new("bash").args(["-c", script, BACKTRAIL]).output().unwrap().stdout,
        b"--shard\n"
    );
}
