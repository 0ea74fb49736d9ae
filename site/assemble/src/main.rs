//! Puts the static site together. `scripts/site` runs this in the project's root.
//!
//! Nearly all files go in a folder that is named for their contents, so a tab that stays open never
//! mixes its files with those of a later version.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use walkdir::WalkDir;
use wasm_bindgen_cli_support::Bindgen;

/// Contents by address, relative to one folder.
type Files = BTreeMap<String, Vec<u8>>;

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(Into::into).collect();
    let [site, modules @ ..] = &arguments[..] else {
        bail!("give the folder to write, and the WebAssembly modules");
    };
    // The site's `host/` takes the place of the server's.
    let mut app = read_folder("crates/app/web")?;
    app.extend(read_folder("site/web")?);
    for module in modules {
        app.extend(bind(module)?);
    }
    let mut root = read_folder("site/root")?;
    let head = fs::read_to_string("site/head.html")?;

    let mut hasher = DefaultHasher::new();
    (&app, &root, &head).hash(&mut hasher);
    let version = format!("app-{:016x}", hasher.finish());

    let page = page(&app, &head, &version)?;
    root.insert("index.html".into(), page.clone());
    // The copy for offline use, which a host's cache cannot confuse with an earlier one.
    app.insert("index.html".into(), page);
    let files: Vec<_> = app.keys().collect();
    let preamble = format!("const VERSION = {version:?};\nconst FILES = {files:?};\n");
    let worker = root.get_mut("offline.js").context("there is no service worker")?;
    worker.splice(..0, preamble.bytes());

    if site.exists() {
        fs::remove_dir_all(site)?;
    }
    write_folder(site, &root)?;
    write_folder(&site.join(version), &app)
}

fn read_folder(folder: &str) -> Result<Files> {
    let mut files = Files::new();
    for entry in WalkDir::new(folder) {
        let path = entry?.into_path();
        if path.is_file() {
            let address = path.strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
            files.insert(address, fs::read(&path)?);
        }
    }
    Ok(files)
}

fn write_folder(folder: &Path, files: &Files) -> Result<()> {
    for (address, bytes) in files {
        let path = folder.join(address);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, bytes)?;
    }
    Ok(())
}

/// A module as a worker loads it, and the JavaScript that goes with it.
fn bind(module: &Path) -> Result<Files> {
    let name = module.file_stem().context("a module has no name")?.to_string_lossy();
    let mut output = Bindgen::new()
        .input_path(module)
        .web(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate_output()?;
    // The linker lets a missing C function pass as an import, which would fail only in the browser.
    if let Some(import) = output.wasm().imports.iter().find(|import| import.module == "env") {
        bail!("{name} calls `{}`, which nothing defines", import.name);
    }
    Ok(Files::from([
        (format!("worker/{name}.js"), output.js().into()),
        (format!("worker/{name}.wasm"), output.wasm_mut().emit_wasm()),
    ]))
}

/// The server's page, with its files in the version's folder and `head` before them.
fn page(app: &Files, head: &str, version: &str) -> Result<Vec<u8>> {
    let served = str::from_utf8(&app["index.html"])?.replace("=\"./", &format!("=\"{version}/"));
    // Without these, a browser learns of each level of imports only once the last has come.
    let modules = app.keys().filter(|it| it.ends_with(".js") && !it.starts_with("worker/"));
    let preloads =
        modules.map(|it| format!("<link rel=\"modulepreload\" href=\"{version}/{it}\">\n"));
    let core = format!(
        "<link rel=\"preload\" as=\"fetch\" crossorigin href=\"{version}/worker/core.wasm\">\n"
    );
    let added = format!("</title>\n{head}{core}{}", preloads.collect::<String>());
    Ok(served.replacen("</title>", &added, 1).into_bytes())
}
