//! Whom the server answers. The page has its own tests, in `page/`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use crate::support::{run, spawn};
use crate::variant::commands::THERMO;

struct App {
    process: Child,
    host: String,
    folder: tempfile::TempDir,
}

impl App {
    fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut process =
            spawn(&format!("app --no-open --port 0 --db {}/a.sqlite", folder.path().display()));
        let address =
            BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let host = address.strip_prefix("http://").unwrap().trim_end_matches('/').to_owned();
        Self { process, host, folder }
    }

    /// The response to a request line, with these headers and this body.
    fn ask(&self, request: &str, headers: &str, body: &str) -> String {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let headers = headers.replace('@', &self.host);
        let length = body.len();
        let head = format!(
            "{request} HTTP/1.1\r\n{headers}\r\nContent-Length: {length}\r\nConnection: close"
        );
        // The server may hang up on a body that it refuses.
        let _ = stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes());
        let mut response = String::new();
        let _ = stream.read_to_string(&mut response);
        response
    }
}

impl Drop for App {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
fn only_the_apps_own_page_is_answered() {
    let app = App::start();
    assert!(app.host.starts_with("127.0.0.1:"));
    let page = app.ask("GET /", "Host: @", "");
    assert!(
        page.starts_with("HTTP/1.1 200")
            && page.contains("content-security-policy: default-src 'none'")
    );
    assert!(
        app.ask("GET /api/puzzles", "Host: @\r\nOrigin: http://@", "").contains(r#""total":100"#)
    );
    for headers in [
        "Host: example.org",
        "Host: @\r\nOrigin: http://example.org",
        "Host: @\r\nOrigin: null",
        "Host: @\r\nOrigin: http://localhost:1",
        "Host: @\r\nSec-Fetch-Site: cross-site",
    ] {
        for request in ["GET /api/puzzles", "GET /api/solvers", "POST /api/puzzles/import"] {
            assert!(
                app.ask(request, headers, "").starts_with("HTTP/1.1 403"),
                "{request} with {headers}"
            );
        }
    }
}

#[test]
fn bad_requests_are_refused() {
    let app = App::start();
    let status = |request: &str, body: &str| {
        app.ask(request, "Host: @\r\nContent-Type: application/json", body)[9..12].to_owned()
    };
    assert_eq!(status("POST /api/design", &" ".repeat(270_000)), "413");
    assert_eq!(status("POST /api/design", "[1, 2, 3]"), "400");
    assert_eq!(status("POST /api/queens/judge", r#"{"n":99999,"queens":[]}"#), "400");
    assert_eq!(status("GET /api/games/9999", ""), "404");
    assert_eq!(status("GET /../Cargo.toml", ""), "404");
}

#[test]
fn a_port_in_use_is_named() {
    let app = App::start();
    let port = app.host.rsplit(':').next().unwrap();
    run(&format!("app --no-open --port {port} --db {}/b.sqlite", app.folder.path().display()), "")
        .refuses(&format!("port {port} is in use"));
}

#[test]
fn warnings_and_boxes_reach_the_page() {
    let app = App::start();
    let ask = |request: &str, body: &str| {
        app.ask(request, "Host: @\r\nOrigin: http://@\r\nContent-Type: application/json", body)
    };
    let (line, _) = crate::misread::tall(6);
    assert!(ask("POST /api/puzzles/import", &line).contains("with boxes of 3x2"));
    let caged = format!(r#"{{"puzzle":"{line}","boxes":"3x2","cages":[1]}}"#);
    let imported = ask("POST /api/puzzles/import", &caged);
    assert!(imported.contains(r#""added":{"count":1"#) && imported.contains("`cages`"));
    assert!(ask("GET /api/games/101", "").contains(r#""boxRows":3,"boxColumns":2"#));
    let exported = ask("GET /api/puzzles/export?format=opensudoku", "");
    assert!(exported.contains("x-warning: OpenSudoku opens only 9x9"));
    let digits = format!("{:?}", crate::support::puzzle(&line).givens().digits());
    assert!(ask("POST /api/design?boxes=3x2", &digits).contains(r#""verdict":"unique""#));
}

#[test]
fn a_variant_is_kept_but_never_shown_as_a_classic_puzzle() {
    let app = App::start();
    let ask = |request: &str, body: &str| {
        app.ask(request, "Host: @\r\nContent-Type: application/json", body)
    };
    let imported = ask("POST /api/puzzles/import", THERMO);
    assert!(imported.contains(r#""first":null"#), "{imported}");
    let list = ask("GET /api/puzzles", "");
    assert!(list.contains(r#""total":100"#) && list.contains(r#""variants":1"#), "{list}");
    assert!(ask("GET /api/puzzles/export", "").contains(THERMO));
    assert!(ask("GET /api/games/101", "").contains("thermometer"));
    let refusal = ask("POST /api/design/read", &format!("\"{THERMO}\""));
    assert!(refusal.contains("the app cannot show its rules"), "{refusal}");
}

#[test]
#[cfg(unix)]
fn after_ctrl_c_the_file_alone_has_everything() {
    let mut app = App::start();
    let renamed = app.ask("POST /api/puzzles/1/edit", "Host: @", r#"{"title":"Kept","notes":""}"#);
    assert!(renamed.starts_with("HTTP/1.1 200"), "{renamed}");
    let interrupt = ["-INT", &app.process.id().to_string()];
    assert!(std::process::Command::new("kill").args(interrupt).status().unwrap().success());
    app.process.wait().unwrap();
    let copy = app.folder.path().join("copy.sqlite");
    std::fs::copy(app.folder.path().join("a.sqlite"), &copy).unwrap();
    let listed = run(&format!("library list --search Kept --db {}", copy.display()), "");
    assert!(listed.out.ends_with("\tKept\n"), "{}", listed.out);
}
