//! Shards, their records, and checkpoints.

use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use backtrail::Control;
use backtrail::queens::Size;
use backtrail_queens::Census;
use backtrail_search::Random;
use backtrail_search::stored::{Merge, Part, Shard, Subject};
use backtrail_search::walk::Search;

use crate::cover::{dominoes, queens};
use crate::support::{BACKTRAIL, run, run_in};

fn merged(search: &dyn Search, subject: &Subject, shards: u32) -> u128 {
    let mut merge = Merge::default();
    for number in 1..=shards {
        let part =
            Part { search, subject: subject.clone(), shard: Shard::new(number, shards).unwrap() };
        merge.add(&part.count(&Control::new()).unwrap().to_string(), number.to_string());
    }
    merge.total().unwrap().count.to_u128().unwrap()
}

#[test]
fn shards_add_up() {
    for shards in [1, 7, 64, 500] {
        for (n, count) in [(1, 1), (3, 0), (6, 4), (13, 73_712)] {
            let census = Census::new(Size::new(n).unwrap());
            assert_eq!(merged(&census, &census.subject(), shards), count);
        }
        let free = format!("1:3|a b{}\nb\nb", "\na".repeat(9));
        for (text, count) in [
            (queens(8), 92),
            (dominoes(4, 6), 281),
            (free, 258),
            ("a\na".into(), 1),
            ("a".into(), 0),
        ] {
            let listing = backtrail::cover::read(text.as_bytes()).unwrap();
            let solver = backtrail::cover::Solver::new(listing.cover());
            assert_eq!(merged(&solver, &backtrail_cover::subject(listing.cover()), shards), count);
        }
    }
}

#[test]
fn merge_names_what_is_amiss() {
    let shard = |args: &str| run(&format!("queens count {args}"), "").out;
    let [one, two, three] = [1, 2, 3].map(|i| shard(&format!("9 --shard {i}/3")));
    run("merge", format!("{three}{one}\r\n{two}{one}")).is(0, "352\n");
    run("merge --unique", format!("{one}{two}{three}")).is(0, "46\n");
    let mut forged: backtrail_search::stored::Record = two.parse().unwrap();
    forged.count += &8.into();
    let mut later = forged.clone();
    later.subject.scheme = "queens-join-9".into();
    for (extra, cause) in [
        (forged.to_string(), "<stdin>:4: shard 2/3 disagrees"),
        (later.to_string(), "another scheme (queens-join-9"),
        (shard("8 --shard 1/3"), "another problem (queens 8"),
        (shard("9 --shard 1/2"), "a split into 2, not 3"),
        (two.replace("\"count\":\"", "\"count\":\"1"), ":4: it is damaged"),
        (two.replace("\"version\":1", "\"version\":2"), "version 2"),
        ("stopped".into(), ":4: this is not a shard record"),
    ] {
        let refused = run("merge", format!("{one}{two}{three}{extra}"));
        refused.refuses(cause);
        assert_eq!(refused.out, "");
    }
    run("merge", shard("9 --shard 2/7") + &shard("9 --shard 6/7"))
        .refuses("missing 5 of 7 shards: 1,3-5,7");
    run("merge", "").refuses("no shard record");
    run("queens count 8 --shard 0/3", "").refuses("I from 1");
}

/// Records and checkpoints of version 1 pin the schemes: today's shards must complete them.
#[test]
fn stored_files_of_version_1_still_serve() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("queens.dlx"), queens(13)).unwrap();
    for (name, command, count) in
        [("queens", "queens count 15", "2279184\n"), ("cover", "cover count queens.dlx", "73712\n")]
    {
        let fixture = |kind| {
            Path::new(env!("CARGO_MANIFEST_DIR"))
                .join(format!("tests/fixtures/{name}-{kind}-1.json"))
        };
        let first = fs::read_to_string(fixture("shard")).unwrap();
        let others =
            [2, 3].map(|i| run_in(folder.path(), &format!("{command} --shard {i}/3"), "").out);
        run("merge", first + &others.concat()).is(0, count);
        fs::copy(fixture("checkpoint"), folder.path().join(name)).unwrap();
        run_in(folder.path(), &format!("{command} --checkpoint {name}"), "").is(0, count);
    }
    let halves = include_str!("fixtures/queens-halves-shards-1.json");
    let again = [18, 19].map(|n| run(&format!("queens count {n} --shard 5/2000"), "").out);
    assert_eq!(again.concat(), halves);
    // Here the tree goes on below the borders.
    fs::write(folder.path().join("deep"), include_str!("fixtures/queens-deep-checkpoint-1.json"))
        .unwrap();
    run_in(folder.path(), "queens count 26 --checkpoint deep --node-limit 100000", "")
        .is(3, "stopped\n");
    // The same with all but four of its open leaves taken out, whose count is the first release's.
    let nearly_done = include_str!("fixtures/queens-deep-checkpoint-1-end.json");
    fs::write(folder.path().join("end"), nearly_done).unwrap();
    run_in(folder.path(), "queens count 26 --checkpoint end", "").is(0, "192272\n");
}

#[test]
fn queens_are_counted_in_the_scheme_that_is_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let scheme = |args: &str| {
        run_in(folder.path(), &format!("queens count {args} --checkpoint c --node-limit 1"), "")
            .is(3, "stopped\n");
        let path = folder.path().join("c");
        let saved: serde_json::Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        fs::remove_file(path).unwrap();
        saved["scheme"].clone()
    };
    assert_eq!(scheme("26"), "queens-halves-1");
    assert_eq!(scheme("26 --scheme queens-borders-1"), "queens-borders-1");
    run("queens count 12 --shard 1/2 --scheme queens-halves-1", "").refuses("18 to 27 queens");
    run("queens count 12 --scheme queens-borders-1", "").refuses("--shard or --checkpoint");
}

/// The first fixtures are from a release that had one scheme; the others pin the later schemes.
#[test]
fn each_scheme_of_a_cover_resumes_and_merges_by_itself() {
    let folder = tempfile::tempdir().unwrap();
    let here = |args: &str| run_in(folder.path(), args, "");
    fs::write(folder.path().join("strip"), dominoes(6, 14)).unwrap();
    let count = "2720246633\n";
    let shards = |flag: &str| {
        [2, 3].map(|i| here(&format!("cover count strip --shard {i}/3 {flag}")).out).concat()
    };
    let fewest = include_str!("fixtures/cover-strip-fewest-shard-1.json");
    let sweep = include_str!("fixtures/cover-strip-sweep-shard-1.json");
    run("merge", fewest.to_owned() + &shards("--scheme cover-fewest-1")).is(0, count);
    run("merge", sweep.to_owned() + &shards("")).is(0, count);
    run("merge", fewest.to_owned() + &shards("")).refuses("(cover-sweep-1; not cover-fewest-1)");
    for (checkpoint, own, other) in [
        (include_str!("fixtures/cover-strip-fewest-checkpoint-1.json"), "fewest", "sweep"),
        (include_str!("fixtures/cover-strip-sweep-checkpoint-1.json"), "sweep", "fewest"),
    ] {
        fs::write(folder.path().join("c"), checkpoint).unwrap();
        here(&format!("cover count strip --checkpoint c --scheme cover-{other}-1"))
            .refuses("another scheme");
        here("cover count strip --checkpoint c").is(0, count);
        assert!(fs::read_to_string(folder.path().join("c")).unwrap().contains(own));
    }
    here("cover count strip --scheme cover-sweep-1").refuses("--shard or --checkpoint");
}

#[test]
fn a_thin_tree_is_dealt_thriftily_unless_the_first_scheme_is_asked_for() {
    let thin = include_str!("fixtures/cover-thin.dlx");
    let shards = |flag: &str| {
        [1, 2].map(|i| run(&format!("cover count --shard {i}/100 {flag}"), thin).out).concat()
    };
    assert_eq!(shards(""), include_str!("fixtures/cover-thin-shards-2.json"));
    assert_eq!(
        shards("--scheme cover-fewest-1"),
        include_str!("fixtures/cover-thin-shards-1.json")
    );
}

#[test]
fn a_checkpoint_of_a_shard_ends_in_its_record() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("thin"), include_str!("fixtures/cover-thin.dlx")).unwrap();
    for (command, checkpoint, records) in [
        (
            "queens count 18 --shard 5/2000",
            include_str!("fixtures/queens-halves-checkpoint-1.json"),
            include_str!("fixtures/queens-halves-shards-1.json"),
        ),
        (
            "cover count thin --shard 1/100",
            include_str!("fixtures/cover-thin-checkpoint-2.json"),
            include_str!("fixtures/cover-thin-shards-2.json"),
        ),
    ] {
        fs::write(folder.path().join("c"), checkpoint).unwrap();
        let first = records.split_inclusive('\n').next().unwrap();
        run_in(folder.path(), &format!("{command} --checkpoint c"), "").is(0, first);
    }
}

fn start(folder: &Path, args: &str) -> Child {
    let mut command = Command::new(BACKTRAIL);
    command.current_dir(folder).args(args.split(' ')).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

/// Waits until the file is there and differs from `old`, unless the process ends first.
fn await_save(path: &Path, old: &[u8], child: &mut Child) {
    while !fs::read(path).is_ok_and(|new| new != old) && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(2));
    }
}

#[test]
fn a_count_survives_twenty_kills() {
    let folder = tempfile::tempdir().unwrap();
    let mut random = Random::new(1);
    fs::write(folder.path().join("queens.dlx"), queens(15)).unwrap();
    for (command, count) in
        [("queens count 18", "666090624\n"), ("cover count queens.dlx", "2279184\n")]
    {
        let path = folder.path().join(&command[..5]);
        let command = format!("{command} --checkpoint {}", &command[..5]);
        for kill in 0..20 {
            let old = fs::read(&path).unwrap_or_default();
            let engine =
                if kill % 3 == 0 && command.starts_with("cover") { " --engine sparse" } else { "" };
            let mut child = start(
                folder.path(),
                &format!("{command} --simd portable --threads {}{engine}", 1 + kill % 4),
            );
            if kill % 2 == 0 {
                await_save(&path, &old, &mut child);
            }
            std::thread::sleep(Duration::from_millis(random.below(70) as u64));
            child.kill().unwrap();
            assert_eq!(String::from_utf8_lossy(&child.wait_with_output().unwrap().stderr), "");
        }
        let saved: serde_json::Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        assert_ne!(saved["count"], "0");
        run_in(folder.path(), &command, "").is(0, count);
        run_in(folder.path(), &format!("{command} --node-limit 5"), "").is(0, count);
    }
}

#[test]
fn a_checkpoint_in_use_can_be_read_but_not_taken() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("c");
    let command = "queens count 26 --checkpoint c --threads 1";
    let mut child = start(folder.path(), command);
    await_save(&path, &[], &mut child);
    let second = run_in(folder.path(), &format!("{command} --node-limit 1"), "");
    let merged = run_in(folder.path(), "merge .", "");
    child.kill().unwrap();
    child.wait().unwrap();
    second.refuses("in use by another process");
    merged.refuses("no shard record");
}

#[test]
#[cfg(unix)]
fn signals_and_limits_save_and_others_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("c");
    let here = |args: &str| run_in(folder.path(), args, "a\na");
    let command = "queens count 22 --checkpoint c";
    for signal in ["-INT", "-TERM"] {
        let old = fs::read(&path).unwrap_or_default();
        let mut child = start(folder.path(), command);
        await_save(&path, &old, &mut child);
        here(command).refuses("in use by another process");
        Command::new("kill").args([signal, &child.id().to_string()]).status().unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(130));
    }
    here(&format!("{command} --time-limit 50ms")).is(3, "stopped\n");
    let good = fs::read_to_string(&path).unwrap();

    // A limit on the size of files fails writes as a full disk does.
    let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {command} --time-limit 200ms");
    let full =
        Command::new("sh").args(["-c", &script, BACKTRAIL]).current_dir(&folder).output().unwrap();
    assert!(
        full.status.code() == Some(2)
            && String::from_utf8_lossy(&full.stderr).contains("c: cannot save")
    );

    here("queens count 21 --checkpoint c").refuses("another problem (queens 22");
    here("cover count --checkpoint c").refuses("another problem");
    here(&format!("{command} --shard 1/2")).refuses("of shard 1/1, not 1/2");
    here(&format!("{command} -o c")).refuses("overwrite the checkpoint");
    here("queens count 22 --checkpoint nowhere/c").refuses("cannot save");
    assert_eq!(fs::read_to_string(&path).unwrap(), good);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    for damaged in [
        good.replace("\"count\":\"", "\"count\":\"1"),
        good[..good.len() / 2].into(),
        String::new(),
    ] {
        fs::write(&path, &damaged).unwrap();
        here(command).refuses("damaged");
        assert_eq!(fs::read_to_string(&path).unwrap(), damaged);
    }
}
